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
from tablehand.outputs.speech import pico, piper_voice
from tablehand.outputs.speech.accent import accent_of
from tablehand.outputs.speech.engines import chosen_but_missing, engine_in_use, prefers_pico
from tablehand.settings import Settings
from tablehand.system.machine import megabytes


def memory() -> Finding:
    return ok(worded("memory"), worded("{free} MB free", free=megabytes("MemAvailable")))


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
    voice = settings.voice
    if voice.engine != "off" or voice.device:
        try:
            yield ok(worded("speaker"), worded("{name} plays", name=check_speaker(voice.device)))
        except TablehandError as error:
            yield (broken if voice.device else note)(worded("speaker"), passed_on(error))
    yield voice_in_use(folder, settings)


def voice_in_use(folder: Path, settings: Settings) -> Finding:
    """Names the voice that speaks, and says how to get a clearer one if it is hard to follow."""
    part, engine = worded("voice"), settings.voice.engine
    accent = accent_of(chosen_language(folder, settings))
    if engine == "off":
        return ok(part, worded("switched off"))
    if lack := chosen_but_missing(engine, folder, accent):
        return broken(part, passed_on(lack))
    in_use = engine_in_use(engine, folder, accent)
    if in_use is None:
        fault = note if engine == "auto" else broken
        return fault(part, worded("none is installed. Run `sudo apt install espeak-ng`"))
    if in_use == "espeak" and prefers_pico("auto", accent):
        advice = pico.missing(accent) or worded("Choose the voice `auto`.")
        detail = worded("espeak-ng is hard to follow in this language. {advice}", advice=advice)
        return note(part, detail)
    if in_use != "piper" and accent.piper:
        advice = piper_voice.missing(folder, accent) or worded("Choose the voice `auto`.")
        detail = worded("{name}. For a natural voice: {advice}", name=in_use, advice=advice)
        return ok(part, detail)
    return ok(part, passed_on(in_use))
