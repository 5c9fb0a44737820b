"""The process in which Piper runs. It caches each job's phrase, and answers with one byte."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from tablehand.model.errors import TablehandError
from tablehand.outputs.audio.pcm import RATE, silence, trimmed
from tablehand.outputs.speech.accent import respelt
from tablehand.outputs.speech.phrase_cache import PhraseCache
from tablehand.outputs.speech.piper_models import is_damaged, model_path
from tablehand.outputs.speech.piper_voice import DAMAGED, Job, cache_name, check_room

# Less randomness in sound and rhythm than Piper's own 0.667 and 0.8: clearer and steadier.
NOISE, RHYTHM_NOISE = 0.3, 0.2
LONGEST_CLAUSE = 100  # phonemes at the normal speed; the encoder's memory grows with them
WHOLE_MODEL_HOLDS = 360  # megabytes


def load(data: Path, name: str) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or ONNX Runtime reports its use to its makers
    from tablehand.outputs.speech import piper_halves

    is_cut = piper_halves.is_cut(model := model_path(data, name))
    if not is_cut:
        if is_damaged(data, name):  # it might still load, and then make noise
            raise TablehandError(DAMAGED)
        if piper_halves.cut(model):  # start afresh, to give back the memory that this took
            os.execv(sys.executable, sys.orig_argv)
        check_room(WHOLE_MODEL_HOLDS)
    from piper import PiperConfig, PiperVoice

    try:
        config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
        return PiperVoice(piper_halves.Halves(model), config) if is_cut else PiperVoice.load(model)
    except Exception:  # ONNX Runtime's errors share no other base
        raise TablehandError(DAMAGED) from None


def clauses(phonemes: list[str], longest: int) -> Iterator[list[str]]:
    """Breaks a long sentence at a comma if it can, or else between two words."""
    while len(phonemes) > longest:
        spaces = [at for at in range(longest // 3, longest) if phonemes[at] == " "]
        end = max([at for at in spaces if phonemes[at - 1] in ",;:"] or spaces or [longest])
        yield phonemes[:end]
        phonemes = phonemes[end:]
    yield phonemes


def synthesise(piper: Any, job: Job) -> bytes:
    from piper import SynthesisConfig

    slowness = 100 / job.accent.speed
    manner = SynthesisConfig(
        length_scale=piper.config.length_scale * slowness,
        noise_scale=NOISE,
        noise_w_scale=RHYTHM_NOISE,
    )

    def samples(clause: list[str]) -> bytes:
        wave = piper.phoneme_ids_to_audio(piper.phonemes_to_ids(clause), manner)
        return trimmed((wave * (32767 / max(abs(wave).max(), 1e-8))).astype("<i2").tobytes())

    sentences = piper.phonemize(respelt(job.text, job.accent.language))
    longest = int(LONGEST_CLAUSE / max(slowness, 1))
    return silence(0.2).join(
        silence(0.1).join(map(samples, clauses(one, longest))) for one in sentences if one
    )


def serve(data: Path, model: str) -> None:
    piper, cache = load(data, model), PhraseCache(data)
    if piper.config.sample_rate != RATE:
        raise TablehandError(f"{model} does not have {RATE} samples a second.")
    for line in sys.stdin.buffer:
        job = msgspec.json.decode(line, type=Job)
        cache.put(cache_name(job.accent), job.text, synthesise(piper, job))
        print(flush=True)


def main() -> None:
    with suppress(OSError):  # if memory runs out, the kernel takes this process and not the table
        Path("/proc/self/oom_score_adj").write_text("1000")
    data, model = sys.argv[1:]
    try:
        serve(Path(data), model)
    except (TablehandError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
