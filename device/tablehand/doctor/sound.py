"""Checks the speaker and the voice."""

from collections.abc import Iterator
from pathlib import Path

from tablehand.doctor.data import chosen_language
from tablehand.doctor.findings import Finding, broken, note, ok, passed_on
from tablehand.model.errors import TablehandError
from tablehand.model.wording import joined, worded
from tablehand.outputs.audio.children import Children
from tablehand.outputs.audio.sound_cards import card_of, sound_cards
from tablehand.outputs.audio.speaker_choice import best_first, check_speaker
from tablehand.outputs.speech import piper_voice
from tablehand.outputs.speech.accent import accent_of
from tablehand.outputs.speech.cache_filler import auto_engine
from tablehand.settings import Settings
from tablehand.system.machine import megabytes


def memory() -> Finding:
    part, total, free = worded("memory"), megabytes("MemTotal"), megabytes("MemAvailable")
    if not piper_voice.fits_this_machine():
        detail = worded(
            "{total} MB is too little for the natural voice, so the plain one speaks", total=total
        )
        return note(part, detail)
    return ok(part, worded("{free} MB free", free=free))


def order_of_speakers(settings: Settings) -> Iterator[Finding]:
    """Lists the sound cards in the order tried. It opens none, so a table may be running."""
    if settings.voice.device or len(cards := sound_cards()) < 2:
        return
    names = best_first(cards, Children())
    titles = dict.fromkeys(card.title if (card := card_of(name, cards)) else name for name in names)
    detail = worded("the first of these that works plays: {names}", names=joined(", ", titles))
    yield ok(worded("sound cards"), detail)


def try_each(folder: Path, settings: Settings) -> Iterator[Finding]:
    """Tries the speaker and voice. Both are optional, so they are broken only if asked for."""
    voice, accent = settings.voice, accent_of(chosen_language(folder, settings))
    if voice.engine != "off" or voice.device:
        try:
            yield ok(worded("speaker"), worded("{name} plays", name=check_speaker(voice.device)))
        except TablehandError as error:
            yield (broken if voice.device else note)(worded("speaker"), passed_on(error))
    part = worded("voice")
    if voice.engine == "off":
        yield ok(part, worded("switched off"))
    elif voice.engine == "piper" and (lack := piper_voice.missing(folder, accent)):
        yield broken(part, passed_on(lack))
    elif best := auto_engine(folder, accent):
        yield ok(part, passed_on(best if voice.engine == "auto" else voice.engine))
    else:
        fault = note if voice.engine == "auto" else broken
        yield fault(part, worded("none is installed. Run `sudo apt install espeak-ng`"))
