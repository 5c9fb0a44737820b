"""Adds the opening scene and the explanations, whenever someone plays who has not heard them."""

from functools import lru_cache

from tablehand.model.events import Words
from tablehand.table.messages import Say
from tablehand.table.public import Story
from tablehand.table.state import Table


def with_stories(table: Table) -> Table:
    match = table.match
    if match is None or not table.settings.now.table.story:
        return table
    game, before = match.game, None
    for event in table.events:
        if event.words is Say.STARTED:
            table = _tell(table, "opening", Story(game.opening))
        elif event.words is Say.JOINED:
            table = _tell(table, "opening", Story(game.opening, event))
        elif event.words is Say.TURN:
            table = _tell(table, "turn", Story(game.turn_story, before))
        elif event.words.message.story and not (event.again or event.unsaid):
            table = _tell(table, _topic(event.words), Story(event.words.message.story, event))
        before = event
    return table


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
    if roster is table.roster:
        return table
    return table._replace(roster=roster, stories=(*table.stories, story))
