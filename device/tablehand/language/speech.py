"""What the voice plays for an answer: sounds, whole sentences and stories, in their order."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from typing import Any, NamedTuple

from tablehand.games.base import Game
from tablehand.language.text import Language
from tablehand.model.cards import ALL_CARDS
from tablehand.model.events import CardName, Event, Events, Player, Words
from tablehand.model.signals import Cue
from tablehand.model.sounds import ANIMAL_CALLS, Sound, sound_of
from tablehand.table.messages import Say
from tablehand.table.public import Answer, Names

_ACCEPTED, _TICK = sound_of(Cue.ACCEPTED), sound_of(Cue.TICK)
_CALLING = (Say.TURN, Say.SEATED)
_WORDS_BEFORE_A_CALL = 3  # after more, an animal's call would make the turn drag
_LIKELY_COUNTS = range(1, 5)


class Announcement(NamedTuple):
    """A sound, and then phrases and further sounds. Each phrase is synthesised whole."""

    cue: Cue | Sound
    phrases: tuple[str | Sound, ...] = ()
    private: tuple[str, ...] = ()  # spoken last, by the table's own speaker alone; never stored


def main_sound(events: Events) -> Sound:
    """The sound for a whole answer: the last, since a result matters more than its move."""
    sounds = (event.words.sound for event in reversed(events) if not event.again)
    return next(filter(None, sounds), _ACCEPTED)


def holds(answer: Answer, words: Words) -> bool:
    return any(event.words is words for event in answer.events)


def announcement(answer: Answer, names: Names, language: Language) -> Announcement:
    if main_sound(answer.events) == _TICK:
        return Announcement(_TICK)
    sounds = [one.words.sound for one in answer.events if one.words.sound and not one.again]
    first = next((sound for sound in sounds if sound != _ACCEPTED), _ACCEPTED)
    played, parts = {first, _ACCEPTED, _TICK}, list[str | Sound]()

    is_long = holds(answer, Say.TURN) and _length(answer.events[:-1]) > _WORDS_BEFORE_A_CALL

    def tell(after: Event | None) -> None:
        for story in answer.stories:
            if story.after is after:
                parts.extend(story_phrases(story.text, language))

    tell(None)
    for event in answer.events:
        if (sound := event.words.sound) and sound in sounds and sound not in played:
            played.add(sound)
            parts.append(sound)
        if event.words in _CALLING and not is_long:
            parts.append(ANIMAL_CALLS[str(event.fields["who"])])
        if not event.unsaid:
            parts.append(phrase(event, names, language))
        tell(event)
    if any(event.words is Say.ENDED and not event.on_screen for event in answer.events):
        parts.append(phrase(Say.AGAIN(), names, language))  # nobody may be reading the page
    return Announcement(first, tuple(filter(None, parts)))


def reminder(
    player: Player, names: Names, language: Language, events: Events, story: str = ""
) -> Announcement:
    lines = (*story_phrases(story, language), *(phrase(one, names, language) for one in events))
    return Announcement(ANIMAL_CALLS[player], tuple(filter(None, lines)))


def phrase(event: Event, names: Names, language: Language) -> str:
    return _speakable(language.sentence(event, names), language)


def story_phrases(text: str, language: Language) -> list[str]:
    """Splits a story into sentences, so that the first can play while the rest are made."""
    return re.split(r"(?<=[.!?]) ", _speakable(text and language.translate(text), language))


def phrases_of(answers: Iterable[Answer], names: Names, language: Language) -> Iterator[str]:
    for answer in answers:
        parts = announcement(answer, names, language).phrases
        yield from (part for part in parts if isinstance(part, str))


def likely_phrases(
    games: Iterable[Game[Any]], seated: Sequence[Player], names: Names, language: Language
) -> Iterator[str]:
    """What is worth synthesising ahead for these players and games, the likeliest first."""
    members: list[Words] = [Say.TURN, *(words for game in games for words in game.words), *Say]
    for words in members:
        # Anyone may be the next to take a seat.
        players = [*map(Player, names)] if words is Say.SEATED else seated
        for event, wording in product(
            _likely_events(words, players), range(len(words.message.wordings))
        ):
            yield phrase(event.worded(wording), names, language)
    for words in (one for one in members if one.message.undo):
        yield from (phrase(one.undone(), names, language) for one in _likely_events(words, seated))
    of_games = (story for game in games for story in (game.opening, game.turn_story))
    for story in (*of_games, *(words.message.story for words in members)):
        yield from story_phrases(story, language) if story else ()


def _likely_events(words: Words, players: Sequence[Player]) -> list[Event]:
    fields = words.fields
    if not fields:
        return [words()]
    if fields == {"who"}:
        return [words(who=player) for player in players]
    if fields == {"who", "to"}:
        neighbours = list(pairwise([*players, *players[:1]]))
        return [words(who=a, to=b) for pair in neighbours for a, b in (pair, pair[::-1])]
    if fields == {"who", "count"} and words.message.repeatable:
        return [words(who=player, count=count) for player in players for count in _LIKELY_COUNTS]
    if words is Say.ENROL_NEXT:
        return [words(card=CardName(card)) for card in ALL_CARDS]
    return []


def _length(events: Events) -> int:
    """The number of words in English, so that every language plays the same sounds."""
    lines = (line for event in events if not event.unsaid for line in event.lines)
    return sum(len((line if isinstance(line, str) else line[0]).split()) for line in lines)


def _speakable(text: str, language: Language) -> str:
    """Changes OOPS to Oops, since a voice may spell out a word in capitals."""
    return language.control_names.sub(lambda name: name[0].title(), text)
