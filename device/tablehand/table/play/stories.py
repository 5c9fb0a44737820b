"""Adds the opening scene and the explanations, whenever someone plays who has not heard them."""

from functools import lru_cache
from typing import Any

from tablehand.games.base import Game
from tablehand.games.match import Match
from tablehand.model.events import Words
from tablehand.table.messages import Say
from tablehand.table.public import Story
from tablehand.table.state import Table

_SHORT_SCENE = 200  # characters


def with_stories(table: Table) -> Table:
    match = table.match
    if match is None or not table.settings.now.table.story:
        return table
    game, before = match.game, None
    for event in table.events:
        if event.words is Say.STARTED:
            table = _tell(table, "opening", Story(scene_of(table, game)))
        elif event.words is Say.JOINED:
            table = _tell(table, "opening", Story(scene_of(table, game), event))
        elif event.words is Say.TURN and not _has_long_scene(table):
            table = _tell(table, "turn", Story(game.turn_story, before))
        elif event.words.message.story and not (event.again or event.unsaid):
            table = _tell(table, _topic(event.words), Story(event.words.message.story, event))
        before = event
    return table


def _has_long_scene(table: Table) -> bool:
    """After one, the rules of a turn would be too much. They wait for the reminder, or a tap."""
    return any(one.after is None and len(one.text) > _SHORT_SCENE for one in table.stories)


def scene_of(table: Table, game: Game[Any]) -> str:
    return table.settings.now.table.scene_for(game.id) or game.opening


def with_scene(table: Table, game: Game[Any]) -> Table:
    """Tells the scene again, because someone has asked for it."""
    scene = scene_of(table, game)
    return table._replace(stories=(Story(scene),)) if scene else table


def with_rules(table: Table, match: Match) -> Table:
    """Tells the rules of a turn again, and those of the last card, after the first event."""
    texts = (match.game.turn_story, *(event.words.message.story for event in match.now.events))
    return table._replace(stories=tuple(Story(text, table.events[0]) for text in texts if text))


def forget_stories(table: Table) -> Table:
    people = tuple(person._replace(heard=frozenset()) for person in table.roster.people)
    return table._replace(roster=table.roster._replace(people=people))


def take_back_stories(table: Table) -> Table:
    """Forgets what was told at the start of a game, when that start is taken back."""
    roster = table.roster
    for key, topic in table.told_at_start:
        person = roster.people[key]
        roster = roster.changed(key, person._replace(heard=person.heard - {topic}))
    return table._replace(roster=roster, told_at_start=())


@lru_cache(maxsize=256)
def _topic(told: Words) -> str:
    """The name under which a story counts as heard. Messages that share a story share it."""
    story = told.message.story
    return next(words.name for words in type(told) if words.message.story == story)


def _tell(table: Table, topic: str, story: Story) -> Table:
    assert table.match is not None
    if not story.text:
        return table
    roster, topic, told = table.roster, f"{table.match.game.id}/{topic}", []
    for key in map(table.person_id, table.match.now.present):
        if topic not in (person := roster.people[key]).heard:
            roster = roster.changed(key, person._replace(heard=person.heard | {topic}))
            told.append((key, topic))
    if told and not table.match.now.moves:
        table = table._replace(told_at_start=(*table.told_at_start, *told))
    if roster is table.roster or story.text in (one.text for one in table.stories):
        return table._replace(roster=roster)
    return table._replace(roster=roster, stories=(*table.stories, story))
