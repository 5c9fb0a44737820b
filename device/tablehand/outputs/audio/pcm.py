"""Makes and edits audio samples: mono, 16 bits, 22,050 a second."""

import io
import math
import wave
from array import array
from collections.abc import Iterable, Iterator
from functools import cache

from tablehand.model.sounds import Sound, Timbre

RATE = 22_050
BYTES_A_SECOND = RATE * 2
PEAK = 18_000
GRAIN = 0.008
RELEASE = 0.025


def silence(seconds: float) -> bytes:
    return bytes(2 * round(RATE * seconds))


def at_volume(samples: bytes, volume: int) -> bytes:
    gain = volume * volume * 4096 // 10_000  # squared, so that the steps sound even
    return array("h", [sample * gain >> 12 for sample in array("h", samples)]).tobytes()


def trimmed(samples: bytes, quiet: int = 100) -> bytes:
    """Cuts the silence from both ends, so that joined phrases keep an even pace."""
    values = array("h", samples)
    places = range(len(values))
    first = next((i for i in places if abs(values[i]) > quiet), len(values))
    last = next((i for i in reversed(places) if abs(values[i]) > quiet), 0)
    return values[first : last + 1].tobytes()


def resampled(samples: bytes, rate: int) -> bytes:
    """Converts samples from `rate` to RATE, by drawing a straight line between neighbours."""
    values = array("h", samples)
    places = (divmod(place, RATE) for place in range(0, (len(values) - 1) * RATE, rate))
    between = [values[i] + (values[i + 1] - values[i]) * part // RATE for i, part in places]
    return array("h", between).tobytes()


def to_wav(clips: Iterable[bytes]) -> bytes:
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        for clip in clips:
            file.writeframesraw(clip)
    return buffer.getvalue()


def sound(tune: Sound) -> Iterator[bytes]:
    """Yields the samples of each note, so that the first can play while the next is made."""
    for hertz, seconds in tune.notes:
        yield silence(seconds) if hertz is None else _note(tune.timbre, hertz, seconds)


@cache
def _note(timbre: Timbre, hertz: float, seconds: float) -> bytes:
    """The samples of one note. It repeats a short piece of wave (a grain), softer each time.

    That is much faster than a sine for each sample. A grain is a whole number of cycles, so the
    loudness changes only where the wave is at zero, which makes no click.
    """
    grain = _grain(timbre, hertz)
    samples = array("h")
    while (age := len(samples) / RATE) < seconds:
        loudness = math.exp(-age / timbre.fade) * min(1, (seconds - age) / RELEASE)
        samples.extend([int(value * loudness) for value in grain])
    return samples.tobytes()


def _grain(timbre: Timbre, hertz: float) -> list[float]:
    cycles = math.ceil(GRAIN * hertz)
    length = round(cycles * RATE / hertz)
    turn = math.tau * cycles / length
    shape = [
        sum(level * math.sin(turn * i * n) for n, level in enumerate(timbre.harmonics, start=1))
        for i in range(length)
    ]
    scale = PEAK / max(map(abs, shape))
    return [value * scale for value in shape]
