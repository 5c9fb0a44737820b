"""The process in which Piper runs. It caches each job's phrase, and answers with one byte."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import msgspec

from tablehand.model.errors import TablehandError
from tablehand.outputs.audio.pcm import RATE, silence, trimmed
from tablehand.outputs.speech.accent import respelt
from tablehand.outputs.speech.phrase_cache import PhraseCache
from tablehand.outputs.speech.piper_models import is_damaged, model_path
from tablehand.outputs.speech.piper_voice import DAMAGED, Job, cache_name

# Less randomness in sound and rhythm than Piper's own 0.667 and 0.8: clearer and steadier.
NOISE, RHYTHM_NOISE = 0.3, 0.2


def serve(data: Path, model: str) -> None:
    if is_damaged(data, model):  # it might still load, and then make noise
        raise TablehandError(DAMAGED)
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or ONNX Runtime reports its use to its makers
    from piper import PiperVoice, SynthesisConfig

    try:
        piper = PiperVoice.load(model_path(data, model))
    except Exception:  # ONNX Runtime's errors share no other base
        raise TablehandError(DAMAGED) from None
    if piper.config.sample_rate != RATE:
        raise TablehandError(f"{model} does not have {RATE} samples a second.")
    cache = PhraseCache(data)
    for line in sys.stdin.buffer:
        job = msgspec.json.decode(line, type=Job)
        manner = SynthesisConfig(
            length_scale=piper.config.length_scale * 100 / job.accent.speed,
            noise_scale=NOISE,
            noise_w_scale=RHYTHM_NOISE,
        )
        text = respelt(job.text, job.accent.language)
        sentences = (trimmed(part.audio_int16_bytes) for part in piper.synthesize(text, manner))
        cache.put(cache_name(job.accent), job.text, silence(0.2).join(sentences))
        print(flush=True)


def main() -> None:
    with suppress(OSError):  # if memory runs out, the kernel takes this process and not the table
        Path("/proc/self/oom_score_adj").write_text("1000")
    data, model = sys.argv[1:]
    try:
        serve(Path(data), model)
    except TablehandError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
