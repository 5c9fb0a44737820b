"""The contract between the table and a game: frozen state, pure functions and one public view."""

import dataclasses
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from tablehand.games.parts import Part, Runner
from tablehand.games.printed import CribColumn, Printed
from tablehand.games.seats import Seats
from tablehand.model.cards import GO, Card
from tablehand.model.events import Event, Events, Player, Words
from tablehand.model.teaching import Rule, in_force

State = TypeVar("State")
Cell = tuple[int, int]
ResultKind = Literal["against", "together", "alone"]


class Setup(NamedTuple):
    """Who plays, who starts, and the house rules in force."""

    seats: tuple[Player, ...]
    starter: int = 0
    rules: frozenset[str] = frozenset()

    @property
    def seated(self) -> Seats:
        """The seats as the game begins."""
        return Seats(self.seats, (0,) * len(self.seats), self.starter)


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
    legal: bool = False  # the move is allowed, so a redo makes it without asking


class Standing(NamedTuple):
    """How each seat stands where scores do not tell, as in `Standing("Cards in hand", (3, 5))`."""

    title: str
    values: tuple[int, ...]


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
    standing: Standing | None = None
    rival: Runner | None = None  # the box, while it plays too
    is_final: bool = False  # the end has told a secret, so the game cannot be taken back

    @staticmethod
    def of(
        seats: Seats, board: Mapping[str, Any], face_up: Iterable[Card], over: bool, **more: Any
    ) -> "View":
        """A view with the scores, the turn and the direction of these seats."""
        view = View(seats.scores, seats.turn, board, frozenset(face_up), over, seats.clockwise)
        return view._replace(**more) if more else view


class Way(NamedTuple):
    """A named set of house rules, which the page offers as one choice."""

    title: str
    about: str
    rules: frozenset[str] = frozenset()
    shelf_id: str = ""  # with an id, it also stands on the shelf, beside its game
    cover: tuple[str, ...] = ()
    minutes: int | None = None


class Game(ABC, Generic[State]):
    """A card game. Subclass it, set the first five attributes, and write the first three methods.

    The state is any immutable value that you like. The table keeps old states for undo, so never
    change one: make a new one. docs/develop/add-a-game.md has a whole example.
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
    pictures: Mapping[Card, str] = {}  # shown for a card on the page
    needs_card_list = False  # its own first words do not say which cards to use, so the table does
    corner = ""  # the mark on its cards in the printed deck, in words, such as "a horse"
    revision = 1  # raise it when the same taps come to give another result
    opening = ""
    turn_story = ""  # the rules of a turn, told to whoever has not heard them, latecomers too
    teaching: tuple[Rule, ...] = ()
    points = ("point", "points")
    house_rules: Mapping[str, str] = {}
    ways: Mapping[str, Way] = {}
    variant: Way | None = None  # the table sets it, on its copy for a way that is on the shelf
    kinds: Mapping[Card, str] = {}  # cards of one kind stand in for each other
    drop_in: bool | None = None  # whether people may come and go; by default, if it keeps `Seats`
    together = False  # everyone wins or nobody does, so the hall of fame counts it apart
    winner_starts = False  # the next game of its kind, whoever else has come or gone
    cover: tuple[str, ...] = ("card",)  # pictures for the menu; the middle one is its emblem
    tint = "#e3efc8"  # of its printed crib
    page_helpers: Mapping[str, Callable[..., Any]] = {}  # for its templates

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
        top = max(*view.scores, view.rival.value if view.rival else 0)
        return [seat for seat, score in enumerate(view.scores) if score == top > 0]

    def next_starter(self, setup: Setup, winners: Sequence[int]) -> int:
        """The seat that starts the rematch. By default, the next one."""
        return setup.starter if self.winner_starts else (setup.starter + 1) % len(setup.seats)

    def solo_result(self, view: View) -> int | None:
        """What a player alone has achieved, if it is worth a record. Lower is better."""
        return None

    def record_rules(self, rules: frozenset[str]) -> frozenset[str]:
        """Which of these house rules change what a player alone can achieve. By default, all."""
        return rules

    def join(self, state: State, seat: int, player: Player) -> Step:
        """Seats a newcomer, who moves now. Players from this seat on move up by one."""
        return _reseated(state, lambda seats: seats.joined(seat, player))

    def leave(self, state: State, seat: int) -> Step:
        """Skips this seat's turns from now on. Its score stays."""
        return _reseated(
            state, lambda seats: (seats.passed_on() if seat == seats.turn else seats).without(seat)
        )

    def come_back(self, state: State, seat: int) -> Step:
        """Gives this seat its turns again."""
        return _reseated(
            state, lambda seats: seats._replace(away=seats.away - {seats.players[seat]})
        )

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
        """Puts a `solo_result` into words, for the hall of fame. By default, its RECORD."""
        return self._said("RECORD", count=result)

    def hint(self, view: View) -> Events:
        """Helps a player who is stuck: GO says this after the last instruction."""
        return ()

    def how_to_move(self, view: View) -> Event | None:
        """How a turn goes, for the third GO in a row. By default, its HOW_TO_MOVE."""
        return self._said("HOW_TO_MOVE")

    def take_back(self, events: Events) -> Event | None:
        """What must go back on the table when this step is undone, if no message's `undo` says."""
        return None

    def mended(self, before: View, after: View) -> Events:
        """What players must hear after a mend. With no events, the table says how they stand."""
        return ()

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
        """The game's part of the printable deck. By default, a crib of its `teaching`."""
        if not self.teaching:
            return Printed()
        crib = CribColumn(self.title, self.about, self.tint, in_force(self.teaching))
        return Printed(crib=crib, mark="" if self.emblem == "card" else self.emblem)

    @property
    def emblem(self) -> str:
        return self.cover[len(self.cover) // 2] if self.cover else "card"

    @property
    def shelf_id(self) -> str:
        return self.variant.shelf_id if self.variant else self.id

    @property
    def folder(self) -> Path:
        """Where its board.html, rules.html, style.css, art.svg and locale lie, if it has them."""
        return Path(sys.modules[type(self).__module__].__file__ or "").parent

    def _said(self, name: str, **fields: int) -> Event | None:
        words = self.words.__members__.get(name)
        return words(**fields) if words and words.fields <= fields.keys() else None


def _reseated(state: Any, change: Callable[[Seats], Seats]) -> Step:
    replace = dataclasses.replace if dataclasses.is_dataclass(state) else type(state)._replace
    return Step(replace(state, seats=change(state.seats)))
