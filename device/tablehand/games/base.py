"""The contract between the table and a game: frozen state, pure functions and one public view."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, TypeVar

from tablehand.games.parts import Part
from tablehand.games.printed import Printed
from tablehand.model.cards import GO, Card
from tablehand.model.events import Event, Events, Player, Words
from tablehand.model.teaching import Rule

State = TypeVar("State")
Cell = tuple[int, int]


class Setup(NamedTuple):
    """Who plays, who starts, and the house rules in force."""

    seats: tuple[Player, ...]
    starter: int = 0
    rules: frozenset[str] = frozenset()


class Step(NamedTuple):
    """The result of a card that took effect: the new state, and what to say about it.

    For example `Step(state._replace(score=1), (Say.SCORED(who=player),))`. The table adds who is
    next.
    """

    state: Any
    events: Events = ()


class Refusal(NamedTuple):
    """The result of a card that changes nothing, with the reason to say."""

    why: Event


class Ask(NamedTuple):
    """The result of a card that takes effect only after GO. `event` asks, and `yes` is the step."""

    question: str
    event: Event
    yes: Step
    legal: bool = False  # the move is allowed, and is only asked about in case of a double tap


class View(NamedTuple):
    """All that anyone may know about a game.

    Every output reads only this, so a card that is not in it stays hidden.
    """

    scores: tuple[int, ...]
    turn: int | None
    board: Mapping[str, Any]
    face_up: frozenset[Card]
    over: bool = False
    clockwise: bool = True
    dealing: bool = False
    positions: tuple[Cell | None, ...] = ()
    # While it is nobody's turn, the game says what it waits for, and GO is handed to it.
    waiting_for: Event | None = None
    question: str | None = None
    go_label: str = ""  # what the page's GO button says now, such as "Draw a card"
    secret_move: bool = False  # the next card is only shown to the reader, and is never listed


class Way(NamedTuple):
    """A named set of house rules, which the page offers as one choice."""

    title: str
    about: str
    rules: frozenset[str] = frozenset()


class SoloOffer(NamedTuple):
    """A house rule for one player, who takes it with three taps of their animal at the start."""

    rule: str
    story: str  # explains the offer, to whoever has not heard it
    once_more: Words  # said after the second tap, with `who`
    taken: Words  # said after the third, with `who`


class Game(ABC, Generic[State]):
    """A card game. Subclass it, set the first five attributes, and write the first three methods.

    The state is any immutable value that you like. The table keeps old states for undo, so never
    change one: make a new one. docs/add-a-game.md has a whole example.
    """

    id: str
    title: str
    players: range
    cards: tuple[Card, ...]
    words: type[Words]
    start_card: Card | None = None  # a card that chooses it, besides GAMES and the page
    about = ""  # one short sentence, said and shown when the game is chosen from the shelf
    age: int | None = None  # of the youngest child who can play
    minutes: int | None = None  # that a game usually takes
    shelf_place = 100  # games with a lower number come first
    takes_go = False  # whether `play` also gets GO on a turn, such as to stop or to draw
    keeps_turn = False  # whether the table says who is next only when that changes
    needs_real_cards = False  # players hold hidden hands, which the practice deck cannot do
    answers_about_deal = False  # its answers depend on hidden cards on purpose
    pictures: Mapping[Card, str] = MappingProxyType({})  # shown for a card on the page
    revision = 1  # raise it when the same taps come to give another result
    opening = ""
    turn_story = ""  # the rules of a turn, told to whoever has not heard them, latecomers too
    teaching: tuple[Rule, ...] = ()
    # With the practice deck: what is said instead of a message, or of a story with this text.
    practice_words: Mapping[Words | str, str] = MappingProxyType({})
    points = ("point", "points")
    house_rules: Mapping[str, str] = MappingProxyType({})
    ways: Mapping[str, Way] = MappingProxyType({})
    solo_offer: SoloOffer | None = None
    kinds: Mapping[Card, str] = MappingProxyType({})  # cards of one kind stand in for each other
    drop_in = False  # whether it has `join`, `leave` and `come_back`
    cover: tuple[str, ...] = ("card",)  # pictures for the menu; the middle one is its emblem
    page_helpers: Mapping[str, Callable[..., Any]] = MappingProxyType({})  # for its templates

    @abstractmethod
    def start(self, setup: Setup) -> Step:
        """Gives the first state, and what to say before the first turn."""

    @abstractmethod
    def play(self, state: State, card: Card) -> Step | Refusal | Ask:
        """Decides what a tapped card does. It is only called with the game's own cards, or GO."""

    @abstractmethod
    def view(self, state: State) -> View:
        """Gives the public side of a state: scores, whose turn it is, and the board."""

    def legal(self, state: State) -> Sequence[Card]:
        """The taps that are a move now, GO included. By default, each one is tried with `play`."""
        cards = (*self.cards, GO) if self.takes_go or self.view(state).waiting_for else self.cards
        tried = ((card, self.play(state, card)) for card in cards)
        return [
            card
            for card, outcome in tried
            if isinstance(outcome, Step) or (isinstance(outcome, Ask) and outcome.legal)
        ]

    def parts(self, view: View) -> Sequence[Part]:
        """The board, made of stock parts. A game with a board.html of its own needs none."""
        return ()

    def winners(self, view: View) -> Sequence[int]:
        """The winning seats. By default, all that have the top score, if it is above zero."""
        top = max(view.scores)
        return [seat for seat, score in enumerate(view.scores) if score == top > 0]

    def next_starter(self, setup: Setup, winners: Sequence[int]) -> int:
        """The seat that starts the rematch. By default, the next one."""
        return (setup.starter + 1) % len(setup.seats)

    def solo_result(self, view: View) -> int | None:
        """What a player alone has achieved, if it is worth a record. Lower is better."""
        return None

    def join(self, state: State, seat: int, player: Player) -> Step:
        """Seats a newcomer, who moves now. Players from this seat on move up by one."""
        raise NotImplementedError

    def leave(self, state: State, seat: int) -> Step:
        """Skips this seat's turns from now on. Its score stays."""
        raise NotImplementedError

    def come_back(self, state: State, seat: int) -> Step:
        """Gives this seat its turns again."""
        raise NotImplementedError

    def narrate(self, before: View, after: View, events: Events) -> Events:
        """Retells a step more richly. It is used in place of `events` while stories are on.

        It gets only public views, so it cannot hint at a hidden card. Choose between wordings by
        what the views hold, and a replay will say the same.
        """
        return events

    def summary(self, view: View) -> Events:
        """What is said at the end, before the winners."""
        return ()

    def names_winners(self, view: View) -> bool:
        """Whether the table announces the winners after the summary."""
        return True

    def describe_player(self, view: View, seat: int, who: Player) -> Events:
        """What a player's token says. With no events, the table says the score."""
        return ()

    def describe_solo_result(self, result: int) -> Event | None:
        """Puts a `solo_result` into words, for the hall of fame."""
        return None

    def hint(self, view: View) -> Events:
        """What GO adds to the last instruction."""
        return ()

    def how_to_move(self, view: View) -> Event | None:
        """How a turn goes, for the third GO in a row."""
        return None

    def take_back(self, events: Events) -> Event | None:
        """What must go back on the table when the step that had these events is undone."""
        return None

    def take_back_join(self, events: Events) -> Event | None:
        """What a latecomer must put back when the `join` that had these events is undone."""
        return None

    def in_play(self, state: State) -> Sequence[Card]:
        """Secret: the cards on the table, in any fixed order."""
        return self.cards

    def shuffles(self, state: State) -> int:
        """How often the cards have been shuffled again since the game began."""
        return 0

    def undealt(self, state: State) -> Sequence[Card]:
        """Secret: the cards that the dealer still holds."""
        return ()

    def layout(self, state: State) -> Sequence[Card] | None:
        """Secret: the cards as they were dealt, or None if the table does not know their places."""
        return None

    def printed(self) -> Printed:
        """The game's cards and crib for the printable deck."""
        return Printed()

    @property
    def folder(self) -> Path:
        """Where its board.html, rules.html, style.css, art.svg and locale lie, if it has them."""
        return Path(sys.modules[type(self).__module__].__file__ or "").parent
