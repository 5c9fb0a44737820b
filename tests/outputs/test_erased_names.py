"""The voice keeps nothing of a name that has been erased."""

from tablehand.outputs.speech import espeak
from tablehand.outputs.speech.accent import accent_of
from tablehand.outputs.speech.output import VoiceOutput, VoiceQueries
from tablehand.outputs.speech.phrase_cache import PhraseCache
from tablehand.outputs.speech.voice import Voice
from tablehand.settings import VoiceSettings
from tablehand.table.apply import new_table
from tablehand.table.commands import Erase
from tablehand.table.publish import public_update
from tests.rounds import (
    ENGLISH,
    GAMES,
    LANGUAGES,
    after,
    naming,
    table_after,
)
from tests.running import wait_for


def test_the_voice_drops_the_phrases_that_it_had_still_to_make(data):
    accent, cache = accent_of(ENGLISH), PhraseCache(data)
    voice = Voice(VoiceSettings(engine="espeak"), data, print, print, accent)
    output = VoiceOutput(voice, None, GAMES, LANGUAGES, VoiceQueries(), reminder=60)
    before = table_after("HORSES FOX", after(new_table(GAMES), naming("KS", "Philippa")))
    output._apply_settings(public_update(before, ENGLISH))
    voice.prepare(["Your turn, Philippa."], next_turn=True)
    output.show(public_update(after(before, Erase("person", 0)), ENGLISH))
    voice.prepare(["Your turn, Fox."])
    voice.start()
    try:
        wait_for(lambda: cache.get(espeak.cache_name(accent), "Your turn, Fox."))
    finally:
        voice.stop()
    assert cache.get(espeak.cache_name(accent), "Your turn, Philippa.") is None
