"""Applies a command to the table. This is the only way in which the table changes."""

from collections.abc import Iterable
from typing import assert_never

from tablehand.games.registry import Games
from tablehand.model.cards import GAMES, GO, GOODNIGHT, OOPS, Card
from tablehand.model.events import Player
from tablehand.model.signals import VOLUME_STEPS
from tablehand.settings import Choices, Layers
from tablehand.table import commands
from tablehand.table.choosing import made_games, seating, shelf
from tablehand.table.commands import Command, Notice
from tablehand.table.deck import enrolment, setup
from tablehand.table.messages import Say
from tablehand.table.people import editing, erasing
from tablehand.table.play import kinds, mending, redoing, stories, taps, tokens, undoing
from tablehand.table.replies import ask, reply, say
from tablehand.table.state import Enrolment, Question, Table

_NOTICES: dict[Notice, Say] = {
    "match-lost": Say.MATCH_LOST,
    "rules-changed": Say.RULES_CHANGED,
    "data-lost": Say.DATA_LOST,
    "paired": Say.PAIRED,
}
# A tap may be the answer to a question, and the others are no move.
_KEEP_THE_QUESTION = (
    commands.Tap,
    commands.Repeat,
    commands.StepVolume,
    commands.Erase,
    commands.LeaveOut,
    commands.RemoveGame,
)


def new_table(games: Games, settings: Layers | None = None) -> Table:
    return reply(Table(games).with_settings(settings or Layers()), Say.WELCOME())


def table_with_rules(games: Games, rules: Iterable[str]) -> Table:
    return _with_choices(new_table(games), {"table.rules": sorted(games.checked_rules(rules))})


def apply(table: Table, command: Command) -> Table:
    """Gives the table after the command, with its `events`.

    A mistake raises TablehandError, and the old table stays as it was. The tap of a sticker must
    go through `resolved` first.
    """
    after = _change(_cleared_for(table, command), command)
    if isinstance(command, commands.AddRule | commands.SetStarter):
        return after._replace(revision=table.revision)
    if isinstance(command, commands.QUIET):
        after = after._replace(events=tuple(event._replace(again=True) for event in table.events))
    else:
        after = stories.with_stories(after)
    return after if _same_turn(table, after) else after._replace(moved_at=after.revision)


def _cleared_for(table: Table, command: Command) -> Table:
    """The table at its next revision, without what this command makes it forget."""
    table = table._replace(revision=table.revision + 1)
    if isinstance(command, (*commands.QUIET, commands.AddRule, commands.SetStarter)):
        return table
    if isinstance(command, commands.TapTag) and enrolment.takes_as_games_card(table, command):
        table = table._replace(enrolment=Enrolment((GAMES,)))
    if isinstance(command, _KEEP_THE_QUESTION):
        return table._replace(stories=()) if table.stories else table
    return table._replace(stories=(), question=None, just_enrolled=None, repeated=("", 0))


def _same_turn(before: Table, after: Table) -> bool:
    """Whether a card that was chosen on a page before would still mean the same after."""
    old, new = (
        (table.match and id(table.match.now), table.phase, table.game, table.seats, table.asking)
        for table in (before, after)
    )
    return old == new


def resolved(table: Table, command: Command) -> Command:
    """Turns the tap of a known sticker into the tap of its card.

    The log then holds cards, and still makes sense after a sticker is replaced.
    """
    if not isinstance(command, commands.TapTag) or not (card := table.deck.get(command.uid)):
        return command
    if table.enrolment and not enrolment.steers(table, table.enrolment, command.uid):
        return command
    if setup.only_tries(table, card):
        return command
    return (
        commands.TapKind(card, command.uid) if command.uid in table.spares else commands.Tap(card)
    )


def _change(table: Table, command: Command) -> Table:
    match command:
        case commands.Tap(card, again):
            return _tap(*kinds.card_for_tap(table, card), again)
        case commands.Repeat():
            return reply(table, Say.ONCE_IS_ENOUGH())
        case commands.TapKind():
            return _tap(*kinds.card_for_kind(table, command))
        case commands.TapTag():
            if table.setup.stage == "open":
                return setup.try_tag(table, command)
            if table.enrolment:
                return enrolment.meet_tag(table, table.enrolment, command)
            return reply(table, Say.UNKNOWN_TAG())
        case commands.Deal(cards):
            for card in cards:  # a game may deal only some of its cards
                table = _tap(table, card) if table.phase == "dealing" else table
            return table
        case commands.ChooseGame(game_id):
            return shelf.take_from_shelf(table, table.games.named(game_id))
        case commands.ShowShelf():
            return shelf.show(table)
        case commands.SaveGame(game):
            return made_games.save(table, game)
        case commands.RemoveGame(game_id):
            return made_games.remove(table, game_id)
        case commands.TakeBackDeal():
            return undoing.take_back_deal(table)
        case commands.Crowd():
            return reply(table, Say.ONE_AT_A_TIME())
        case commands.ChangeSeat(token, only):
            return tokens.change_seat(table, token, only)
        case commands.Mend():
            return mending.mend(table, command)
        case commands.LeaveOut():
            return redoing.leave_out(table, command.place)
        case commands.Enrol():
            return enrolment.begin(table, command)
        case commands.StopEnrolling():
            return enrolment.stop(table)
        case commands.ImportDeck(stickers):
            return enrolment.import_deck(table, stickers)
        case commands.RemoveSticker(uid):
            return enrolment.remove_sticker(table, uid)
        case commands.ForgetDeck():
            return enrolment.forget_deck(table)
        case commands.EditPeople():
            return editing.edit(table, command)
        case commands.MergePeople():
            return editing.merge(table, command)
        case commands.Erase():
            return erasing.erase(table, command)
        case commands.Choose(choices):
            return _with_choices(table, choices)
        case commands.Reseat(token):
            return editing.reseat(table, token)
        case commands.SeatPerson(person):
            return seating.seat_person(table, person)
        case commands.Reset():
            return seating.reset(table)
        case commands.SetUp(stage):
            return setup.enter(table, stage)
        case commands.Announce(notice):
            return reply(table, *([_NOTICES[notice]()] if notice in _NOTICES else []))
        case commands.StepVolume():
            return _step_volume(table)
        case commands.AddRule(rule):
            rules = sorted(table.rules | table.games.checked_rules([rule]))
            return _with_choices(table, {"table.rules": rules})
        case commands.SetStarter(token):
            return table._replace(starter=Player(token))
        case _:
            assert_never(command)


def _tap(table: Table, card: Card, again: bool = False) -> Table:
    """Handles one card. GO answers a question with yes, OOPS with no, and any other drops it."""
    question, just_enrolled, (last, count) = table.question, table.just_enrolled, table.repeated
    if question and card in (GO, OOPS):
        table = table._replace(question=None, repeated=("", 0))
        if card == GO:
            return _answer_yes(table, question)
        # During a deal GO asks a question, so its no is how the dealer hears the cards again.
        laying = taps.set_up_again(table) if table.phase == "dealing" else ()
        return say(table, Say.NEVER_MIND(), *laying) if laying else reply(table, Say.NEVER_MIND())
    repeated = (card, count + 1 if card == last else 1)
    table = table._replace(question=None, just_enrolled=None, repeated=repeated)
    if card == GOODNIGHT and table.is_walk_up:
        return reply(table, Say.STAYS_ON())
    if card == GOODNIGHT:
        return ask(table, Question("goodnight", (Say.GOODNIGHT(),)))
    if table.enrolment:
        return enrolment.control(table, table.enrolment, card)
    if card == GAMES:
        return shelf.take_from_shelf(table, shelf.next_game(table))
    if just_enrolled and card == OOPS and not table.is_walk_up:
        return enrolment.go_back(table, just_enrolled)
    if (match := table.match) and match.over:
        after = taps.once_over(table, match, card)
    elif match:
        after = taps.while_playing(table, match, card, again)
    elif table.game:
        after = seating.while_seating(table, table.game, card)
    else:
        return seating.at_menu(table, card)
    # A GO that started a game or a day does not count towards "GO twice says the scores".
    return after._replace(repeated=("", 0)) if card == GO and after.match is not match else after


def _answer_yes(table: Table, question: Question) -> Table:
    if question.name == "goodnight" and not question.by_game:
        if table.is_walk_up:  # it was switched on while the question was open
            return reply(table, Say.STAYS_ON())
        return say(table._replace(wins=()), Say.ASLEEP())
    if table.enrolment and table.is_walk_up:  # it was switched on while the question was open
        return reply(table, Say.NEVER_MIND())
    if table.enrolment:
        return enrolment.learn(table, table.enrolment, question.uid)
    assert table.match is not None
    return taps.answer_yes(table, table.match, question)


def _step_volume(table: Table) -> Table:
    """It ends a mute first. In walk-up mode, the volume is not for visitors to change."""
    if table.is_walk_up:
        return reply(table)
    voice = table.settings.now.voice
    louder = (one for one in VOLUME_STEPS if one > voice.volume - voice.mute)
    volume = next(louder, VOLUME_STEPS[0])
    table = _with_choices(table, {"voice.volume": volume, "voice.mute": False})
    return say(table, Say.VOLUME(step=VOLUME_STEPS.index(volume) + 1, steps=len(VOLUME_STEPS)))


def _with_choices(table: Table, choices: Choices) -> Table:
    settings = table.settings.after_choosing(choices)
    table.games.checked_rules(choices.get("table.rules") or ())
    table = table.with_settings(settings)
    # Forget who has heard what, so that a new scene is told, or all of it once it is on again.
    is_same_story = settings.now.table.story and "table.scenes" not in choices
    return table if is_same_story else stories.forget_stories(table)
