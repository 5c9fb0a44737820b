"""Rewords answers for the practice deck, where nobody taps, deals or puts back a real card."""

from typing import Any

from tablehand.games.base import Game
from tablehand.model.events import Event, Words
from tablehand.model.events import translatable as _
from tablehand.table.messages import Say
from tablehand.table.public import Answer, Story

_TABLE: dict[Words | str, str] = {
    Say.CHOOSE: _("Choose a game."),
    Say.CHOOSES: "",
    Say.TAKE_SEATS: _("Choose an animal for each player."),
    Say.SEATS_OR_SAME: _("Choose your animals, or press Start for the same players."),
    Say.NEXT_OR_GO: _("Choose another animal, or press Start."),
    Say.NEXT_ANIMAL: _("Choose the next animal."),
    Say.TABLE_FULL: _("Press Start."),
    Say.FREE_A_SEAT: _("Back frees a seat."),
    Say.HOW_TO_MOVE: _("Press a card to flip it."),
    Say.FLIP_BACK: _("Taken back."),
    Say.REDO: _("Replay the later flips too?"),
    Say.REDO_MANY: _("Replay the later flips too?"),
    Say.ASK_FOR_SCORES: "",
    Say.FINISH: _("Finish this game now?"),
    Say.PLAY_AGAIN: _("Play again, or start a new game."),
    Say.GOODNIGHT: _("Say goodnight?"),
    Say.AWAY.message.story: "",
}


def for_practice(answer: Answer, game: Game[Any] | None) -> Answer:
    words = {**_TABLE, **game.practice_words} if game else _TABLE
    events: dict[int, Event] = {
        id(event): event._replace(instead=words.get(event.words)) for event in answer.events
    }
    stories = (
        Story(words.get(story.text, story.text), events.get(id(story.after)))
        for story in answer.stories
    )
    return Answer(
        tuple(events[id(event)] for event in answer.events),
        tuple(story for story in stories if story.text),
        practice=True,
    )
