"""espeak-ng: a fast voice for every language, which speaks when no other can."""

import io
import wave

from tablehand.model.errors import TablehandError
from tablehand.model.wording import worded
from tablehand.outputs.audio.children import Children
from tablehand.outputs.audio.pcm import trimmed
from tablehand.outputs.speech.accent import Accent, respelt

PROGRAM = "espeak-ng"
WORDS_A_MINUTE = 165
_CLEARER = ("-g", "2", "-p", "35")  # a gap between words and a lower pitch, chosen by `make hear`
TIMEOUT = 5.0
BACKGROUND_TIMEOUT = 120.0  # at the lowest priority, a busy machine may keep it waiting


def options(accent: Accent) -> list[str]:
    pace = WORDS_A_MINUTE * accent.speed // 100
    return [PROGRAM, "-v", accent.espeak, "-s", str(pace), *_CLEARER, "-b", "1", "-z"]


def cache_name(accent: Accent) -> str:
    return " ".join(options(accent))


def synthesise(text: str, accent: Accent, children: Children, background: bool = False) -> bytes:
    command, text = [*options(accent), "--stdin", "--stdout"], respelt(text, accent.language)
    try:
        output = children.run(
            command, text + "\n", BACKGROUND_TIMEOUT if background else TIMEOUT, background
        )
        with wave.open(io.BytesIO(output)) as file:
            return trimmed(file.readframes(len(output)))  # the length in its header is false
    except TimeoutError:
        raise TablehandError(
            worded(
                "The table left out some words, because this machine was too busy to make them "
                "in time. It tries again by itself."
            )
        ) from None
    except (OSError, EOFError, ValueError, wave.Error) as error:
        raise TablehandError(
            worded(
                "The table cannot speak, because espeak-ng does not work ({error}). Run `sudo "
                "apt install --reinstall espeak-ng`.",
                error=error,
            )
        ) from None
