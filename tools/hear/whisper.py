"""Prints what whisper-base hears in each WAV file named, a line for each. It has its own venv."""

import sys
import wave

import numpy
import torch
from scipy.signal import resample_poly
from transformers import WhisperForConditionalGeneration, WhisperProcessor, logging

MODEL = "openai/whisper-base"
RATE = 16_000
AT_A_TIME = 16


def samples(path):
    with wave.open(path) as file:
        sound = numpy.frombuffer(file.readframes(file.getnframes()), numpy.int16) / 32768
        return resample_poly(sound, RATE, file.getframerate())


logging.set_verbosity_error()
logging.disable_progress_bar()
language, *paths = sys.argv[1:]
processor = WhisperProcessor.from_pretrained(MODEL)
model = WhisperForConditionalGeneration.from_pretrained(MODEL)
for first in range(0, len(paths), AT_A_TIME):
    sounds = [samples(path) for path in paths[first : first + AT_A_TIME]]
    features = processor(sounds, sampling_rate=RATE, return_tensors="pt").input_features
    with torch.inference_mode():
        heard = model.generate(features, language=language, task="transcribe", max_new_tokens=160)
    for text in processor.batch_decode(heard, skip_special_tokens=True):
        print(" ".join(text.split()), flush=True)
