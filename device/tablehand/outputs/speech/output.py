"""Speaks each update, reminds the player on turn, and prepares the phrases that may come next."""

import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from tablehand.games.registry import Games
from tablehand.language import speech
from tablehand.language.languages import Languages
from tablehand.language.speech import Announcement, holds
from tablehand.language.text import Language
from tablehand.model.devices import SpeakerInfo
from tablehand.model.events import Events, Player
from tablehand.model.signals import Cue
from tablehand.outputs.audio.buzzer import Buzzer
from tablehand.outputs.contract import Output
from tablehand.outputs.speech.accent import accent_of
from tablehand.outputs.speech.voice import Voice
from tablehand.table.messages import Say
from tablehand.table.public import Answer, Names, Rehearsal, Update

PREPARE_AFTER = 0.2  # seconds; by then the tap has been answered


class VoiceQueries(NamedTuple):
    """How the voice asks the table for what is not in the public update."""

    private: Callable[[], Events] = tuple  # the address and the code
    next_answers: Callable[[], Iterable[Answer]] = tuple  # every answer that the next tap may get
    greeting: Callable[[], Events] = tuple  # follows the first line after a start
    rehearsals: Callable[[], Sequence[Rehearsal | None]] = tuple


class VoiceOutput(Output):
    name = "voice"

    def __init__(
        self,
        voice: Voice,
        buzzer: Buzzer,
        games: Games,
        languages: Languages,
        queries: VoiceQueries,
        reminder: float,
    ) -> None:
        self._voice, self._buzzer = voice, buzzer
        self._games, self._languages, self._queries = games, languages, queries
        self._reminder = reminder
        self._owes_reminder = self._has_greeted = False
        self._prepared_for: object = None  # the game, seats, names and accent
        self._prepare_at = math.inf
        self._language = languages["en"]
        self._last_audio: tuple[object, bytes] | None = None
        self._rendering = threading.Lock()

    def start(self, first: Update) -> None:
        self._apply_settings(first)
        self._buzzer.start()
        self._voice.start()

    def show(self, update: Update) -> None:
        is_new = update.number != self._update.number
        if update.details.erased_at > self._update.details.erased_at:
            self._voice.forget_phrases()
            self._prepared_for = None
        self._apply_settings(update)
        if not is_new:
            return
        self._owes_reminder = not holds(update.answer, Say.ASLEEP)
        private = () if self._has_greeted else self._queries.greeting()
        self._has_greeted = True
        if holds(update.answer, Say.ADDRESS_ALOUD) or holds(update.answer, Say.CODE_ALOUD):
            private = self._queries.private()
        secrets = tuple(speech.phrase(event, {}, self._language) for event in private)
        self._voice.say(self._announcement(update)._replace(private=secrets))

    def tick(self, now: float) -> float:
        if now >= self._prepare_at:
            self._prepare_at = math.inf
            self._prepare()
        return min(self._prepare_at, self._remind(now))

    def stop(self) -> None:
        self._voice.stop()
        self._buzzer.stop()

    def audio(self, update: Update) -> bytes:
        """The update as a WAV file. All the phones that ask for it share one rendering."""
        line = self._announcement(update)
        wanted = update.number, update.settings.voice, line
        with self._rendering:
            if self._last_audio is None or self._last_audio[0] != wanted:
                self._last_audio = (wanted, self._voice.render(line))
            return self._last_audio[1]

    def sample(self, events: Events, update: Update) -> bytes:
        """These events as a WAV file, in the voice and with the names that the table has now."""
        line = speech.announcement(Answer(events), update.spoken_names, self._language_of(update))
        with self._rendering:
            return self._voice.render(line)

    def speakers(self) -> list[SpeakerInfo]:
        """Safe from any thread, as are the next three."""
        return self._voice.speakers()

    def has_taken_up(self, choice: str | None) -> bool:
        return self._voice.has_taken_up(choice)

    def share_prepared(self) -> float:
        """How far the natural voice has got with what it makes in advance."""
        return self._voice.share_prepared

    def test_speaker(self, name: str) -> None:
        words = speech.phrase(Say.SPEAKER_TEST(), {}, self._language)
        self._voice.test_speaker(name, Announcement(Cue.CHIME, (words,)))

    def _announcement(self, update: Update) -> Announcement:
        return speech.announcement(update.answer, update.spoken_names, self._language_of(update))

    def _language_of(self, update: Update) -> Language:
        return self._languages[update.state.language].for_game(update.state.game)

    def _apply_settings(self, update: Update) -> None:
        self._update, self._language = update, self._language_of(update)
        self._accent = accent_of(self._language, update.settings.voice.speed)
        self._voice.set_accent(self._accent)
        self._voice.choose_speaker(update.settings.voice.device)
        self._voice.set_volume(update.settings.voice.volume, update.settings.voice.mute)
        self._prepare_at = min(self._prepare_at, time.monotonic() + PREPARE_AFTER)

    def _prepare(self) -> None:
        state, names, language = self._update.state, self._update.spoken_names, self._language
        if is_natural := self._voice.is_natural:
            answers = self._queries.next_answers()
            self._voice.prepare(speech.phrases_of(answers, names, language), next_turn=True)
        seated, game = [Player(one.token) for one in state.players], self._update.details.game
        is_between_games = is_natural and state.phase == "over"
        situation = (game, seated, names, self._accent, is_natural, is_between_games)
        if situation == self._prepared_for:
            return
        self._prepared_for = situation
        games = [game] if game else [one for one in self._games if one.start_card]
        likely = speech.likely_phrases(games, seated, names, language)
        if not is_natural:
            self._voice.follow(())
            self._voice.prepare(likely)
            return
        own_words = speech.likely_phrases([], seated, names, language)
        rehearsals = self._queries.rehearsals()
        plan = [self._phrases_in(one, names) if one else own_words for one in rehearsals]
        self._voice.follow([*plan, likely])

    def _phrases_in(self, rehearsal: Rehearsal, names: Names) -> Iterator[str]:
        """Each step gives at least an empty phrase, so that the work can rest between steps."""
        language = self._languages[self._accent.language].for_game(rehearsal.game.id)
        for answer in rehearsal.answers:
            yield from ("", *speech.phrases_of([answer], names, language))

    def _remind(self, now: float) -> float:
        """Say whose turn it is, once it has been quiet long enough. Returns when to look again."""
        update, state = self._update, self._update.state
        wanted = self._owes_reminder and update.settings.table.reminder
        if (
            not wanted
            or state.question
            or state.device.pairing
            or not (token := update.details.turn)
        ):
            return math.inf
        # While a line is being spoken its end is not known yet, but it cannot be before now.
        due = self._voice.quiet_from + self._reminder
        if now < due:
            return due if due < math.inf else now + max(self._reminder, 0.05)
        self._owes_reminder = False
        details, names = update.details, update.spoken_names
        story = "" if details.practice else details.reminder_story
        line = speech.reminder(Player(token), names, self._language, details.reminder, story)
        self._voice.say(line, speech_only=True)
        return math.inf
