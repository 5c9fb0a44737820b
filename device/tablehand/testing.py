"""Tests for any game, with no hardware or installation. docs/develop/add-a-game.md shows them."""

import random
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

from tablehand.formats.taplist import AGAIN, RULE, parse_taps, play_taps
from tablehand.games.base import Ask, Game
from tablehand.games.border import describe
from tablehand.games.match import Match, begin
from tablehand.games.registry import Games, check_contract
from tablehand.language.speech import announcement
from tablehand.language.text import Language
from tablehand.model.cards import ALL_CARDS, ANIMALS, GAMES, GO, OOPS, Card
from tablehand.model.errors import GameFailed
from tablehand.table.apply import apply, new_table, table_with_rules
from tablehand.table.commands import ChangeSeat, Tap
from tablehand.table.play.redoing import redo
from tablehand.table.publish import public_state, public_update
from tablehand.table.state import Table

__all__ = ["GameFault", "check_game", "play"]

_MOST_STEPS = 150  # of one game
_EVERY_CARD = 0.08  # the share of steps before which all 57 cards are tried
_OTHER_DEALS = 3
_SEAT_CHANGES = _QUESTIONS = 0.05


class GameFault(AssertionError):
    """The message names the fault, and ends with a tap list that shows it."""


def play(game: Game[Any], taps: str) -> dict[str, Any]:
    """The public state after a tap list, at a table that offers only this game."""
    try:
        _check_it_loads(game)
        games = Games([game])
        *_, table = new_table(games), *play_taps(new_table(games), parse_taps(taps, games))
    except GameFailed as error:
        raise _games_own(error) from None
    return public_state(table, Language(games)).as_dict()


def check_game(
    game: Game[Any], *, games: int = 12, seed: int = 0, revealing_rules: Collection[str] = ()
) -> None:
    """Plays random games, with any players and house rules, and raises GameFault unless:

    - no card raises an exception, some card is always a legal move, and `legal` lists them;
    - every message renders, as text and as speech, scores are whole, and the state is JSON;
    - OOPS restores the game exactly, and the same taps always give the same game;
    - a card that is tapped twice counts once, and a redo brings every move and latecomer back;
    - two deals that differ only in face-down cards give the same output. The house rules in
      `revealing_rules` tell something of hidden cards on purpose, and are spared this check.
    """
    try:
        _check_it_loads(game)
        for words in game.words:
            list(words.fields)  # reading them finds a stray brace
    except Exception as error:
        raise GameFault(f"the game cannot be loaded: {describe(error)}") from error
    chance = random.Random(seed)
    for number in range(games):
        # Each house rule has a game in which it is sure to be on.
        listed = enumerate(game.house_rules, start=1)
        rules = {rule for turn, rule in listed if chance.random() < 0.3 or turn == number}
        trial = _Trial(game, chance, game.players[number % len(game.players)], rules)
        try:
            trial.run(check_hidden=trial.rules.isdisjoint(revealing_rules))
        except GameFault:
            raise
        except Exception as error:
            raise trial.fault(describe(error)) from error


def _games_own(error: GameFailed) -> BaseException:
    """The game's own error, for its traceback, with a note that names the method at fault."""
    if error.__cause__ is None:
        return error
    error.__cause__.add_note(str(error))
    return error.__cause__


def _check_it_loads(game: Game[Any]) -> None:
    given: object = game
    if isinstance(given, type):
        raise TypeError(f"give {given.__name__}(), with the brackets, and not the class")
    check_contract(game)


def _command(word: str) -> Tap | ChangeSeat:
    change, _, card = word.rpartition(":")
    return ChangeSeat(card, change) if change and change != "again" else Tap(card, bool(change))


class _Trial:
    """Plays one random game, and checks it at each step."""

    def __init__(
        self, game: Game[Any], chance: random.Random, players: int, rules: set[str]
    ) -> None:
        self.game, self.chance, self.rules = game, chance, rules
        self.first = self.table = table_with_rules(Games([game]), self.rules)
        self.language = Language(self.first.games)
        self.seating = [game.start_card or GAMES, *list(ANIMALS)[:players], GO]
        self.taps: list[Card] = []
        self.dealt: set[Card] = set()
        self.turned_at: dict[Card, int] = {}  # the tap at which a card was first played or seen

    @property
    def match(self) -> Match:
        assert self.table.match is not None
        return self.table.match

    def fault(self, what: str) -> GameFault:
        taps = [*(RULE + rule for rule in sorted(self.rules)), *self.taps]
        return GameFault(f"{what}, after: {' '.join(taps)}")

    def run(self, check_hidden: bool) -> None:
        self.tap(self.seating)
        while not self.match.over and self.match.now.steps < _MOST_STEPS:
            self.step()
        self.try_every_card()
        match = self.match
        match.game.next_starter(match.setup, [0])
        if len(match.now.seats) == 1 and match.over:
            match.game.solo_result(match.view)
        if begin(match.game, match.setup, 0, {}).play_steps(match.steps()).view != match.view:
            raise self.fault("the same taps gave another game; use no clock and no chance")
        if check_hidden and self.dealt and not self.game.answers_about_deal:
            self.compare_with_another_deal()

    def tap(self, cards: Iterable[Card]) -> None:
        for card in cards:
            self.taps.append(card)
            self.table = apply(self.table, _command(card))
            self.output(self.table)

    def step(self) -> None:
        taps_before, view = len(self.taps), deepcopy(self.match.view)
        if self.chance.random() < _EVERY_CARD:
            self.try_every_card()
        taps = self.choose_step()
        played = taps[0].removeprefix(AGAIN)
        if view.dealing and played != GO:
            self.dealt.add(played)
        elif played in self.game.cards:
            self.turned_at.setdefault(played, taps_before)
        self.tap(taps)
        self.match.check_game_code()
        for card in self.match.view.face_up:
            self.turned_at.setdefault(card, taps_before)
        stepped = self.match
        with self.aside():
            self.tap([OOPS])
            if self.match.view != view and not stepped.is_settled:
                raise self.fault(
                    "OOPS did not restore the game; never change a state, make a new one"
                )
        if played in self.game.cards:
            with self.aside():
                self.tap([played])
                if self.match.view != stepped.view:
                    raise self.fault("a card that was tapped twice counted twice")
        if stepped.now.seat_change and stepped.turn is not None:
            with self.aside():
                self.check_seats()

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Forgets the taps of a `with` block afterwards."""
        table, count = self.table, len(self.taps)
        yield
        self.table = table
        del self.taps[count:]

    def check_seats(self) -> None:
        """Checks the change of seats that was just made, and that a redo can carry it."""
        changed = self.match
        if changed.on_turn in changed.now.away:
            raise self.fault("it is the turn of someone who has gone away")
        step = f"{changed.now.seat_change}:{changed.now.card}"
        again = redo(self.table, changed.pop() or changed, (step,)).match
        if again is None or again.view != changed.view:
            raise self.fault("a redo did not give the same change of seats")

    def choose_step(self) -> list[Card]:
        match, token = self.match, self.chance.choice(list(ANIMALS))
        if self.chance.random() < _SEAT_CHANGES and (change := match.seat_step(token)):
            return change.split("+")
        outcomes = {}
        for card in filter(match.accepts, [*self.game.cards, GO]):
            self.taps.append(card)  # so that a fault names the card
            outcomes[card] = match.consider(card)
            self.taps.pop()
        asked = [card for card, outcome in outcomes.items() if isinstance(outcome, Ask)]
        legal = match.game.legal(match.now.state)
        if set(legal) != set(Game.legal(match.game, match.now.state)):
            raise self.fault("`legal` does not list the same cards that `play` accepts")
        if not (legal or asked):
            raise self.fault("the game is not over, but no card is a legal move")
        share = _QUESTIONS / 10 if match.view.dealing else _QUESTIONS  # a yes may end a long deal
        is_bold = asked and (not legal or self.chance.random() < share)
        card = self.chance.choice(asked if is_bold else legal)
        tap = AGAIN + card if match.is_repeat(card) else card
        return [tap, GO] if card in asked else [tap]

    def try_every_card(self) -> None:
        for taps in (*([card] for card in ALL_CARDS), [GO] * 3, [GAMES, GO]):
            with self.aside():
                self.tap(taps)

    def compare_with_another_deal(self) -> None:
        """Checks that swapping face-down cards changes no output.

        It uses only the first half of the game, while there are still cards to swap.
        """
        turns = sorted(self.turned_at.values())
        del self.taps[turns[len(turns) // 2] if turns else len(self.taps) :]
        end = len(self.taps)
        dealt = self.dealt.intersection(self.taps[len(self.seating) :])
        hidden = sorted(card for card in dealt if self.turned_at.get(card, end) >= end)
        ours = list(self.outputs(self.taps))
        for _ in range(_OTHER_DEALS):
            self.compare(ours, hidden)

    def compare(self, ours: list[object], hidden: list[Card]) -> None:
        swaps = dict(zip(hidden, self.chance.sample(hidden, len(hidden)), strict=True))
        others = [*self.seating, *(swaps.get(one, one) for one in self.taps[len(self.seating) :])]
        pairs = zip(ours, self.outputs(others), strict=True)
        for count, (one, other) in enumerate(pairs, start=1):
            if one != other:
                self.taps = self.taps[:count]
                rival = " ".join(others[:count])
                raise self.fault(f"a hidden card shows: the output differs from that of {rival}")

    def outputs(self, cards: Iterable[Card]) -> Iterator[object]:
        return map(self.output, play_taps(self.first, map(_command, cards)))

    def output(self, table: Table) -> object:
        for event in table.events:
            if any(isinstance(line, tuple) for line in event.lines) and not isinstance(
                event.fields.get("count"), int
            ):
                raise self.fault(f"{event.words.name} has a plural, so it needs the field count")
        update = public_update(table, self.language)
        captions = [self.language.caption(event, update.names) for event in table.events]
        speech = announcement(update.answer, update.names, self.language)
        return update.json, captions, speech, update.details, repr(table.events)
