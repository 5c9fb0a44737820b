"""One game in play: its steps, undo, and the cards that were taken back.

A step is written as the taps that make it, joined by `+`: `7H`, or `7H+GO` if it took a yes.
A token twice is a player who joins or comes back, and three times one who goes away. If the game
plays with the animals' cards, those steps are written `join:KS`, `back:KS` and `away:KS` instead.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from tablehand.games.base import Ask, Game, Refusal, ResultKind, Setup, Standing, Step, View
from tablehand.games.border import failure
from tablehand.model.cards import ANIMALS, GO, Card
from tablehand.model.events import Events, Player
from tablehand.model.people import PersonId, SeatChange

PAGE = 32  # how many frames one page of steps holds
NO_REDO = "-"  # stands for a step that no redo may play or name, such as a dealt card


class IllegalStep(ValueError):
    pass


class Moment(NamedTuple):
    """The game after one step."""

    state: Any
    seats: tuple[Player, ...]
    away: frozenset[Player] = frozenset()
    steps: int = 0
    frames: int = 0  # the steps that a replay shows: all but the cards dealt within a deal
    moves: int = 0
    taps: str = ""
    mover: Player | None = None  # nobody moves for a dealt card, a new day or a change of seats
    events: Events = ()
    before: "Moment | None" = None  # None at the start of a page
    seat_change: SeatChange | None = None
    is_secret: bool = False  # its card was only shown to the reader
    last_card: Card = ""  # a second tap of this may be a slip

    @property
    def card(self) -> Card:
        return card_of(self.taps)

    @property
    def present(self) -> tuple[Player, ...]:
        return tuple(player for player in self.seats if player not in self.away)

    def since_page_start(self) -> list["Moment"]:
        moments = [self]
        while before := moments[-1].before:
            moments.append(before)
        return moments[::-1]


class Page(NamedTuple):
    """A run of older steps, kept as text to save memory. Undo plays them again to get back."""

    start: Moment
    steps: str
    before: "Page | None" = None

    @property
    def number(self) -> int:
        return self.start.frames // PAGE


class Result(NamedTuple):
    winners: tuple[int, ...]
    summary: Events


class Match(NamedTuple):
    """One game from its start: where it stands now, and every step that led there."""

    game: Game[Any]
    setup: Setup
    number: int  # never shared with another match; a mended match keeps it
    key: int  # names its stored steps; a mended match gets a new one
    people: Mapping[Card, PersonId]  # who plays each token
    now: Moment
    view: View
    pages: Page | None = None
    taken_back: tuple[str, ...] = ()  # cards and changes such as `join:KS`, in the order played
    finished_early: bool = False
    unmended: "tuple[Match, int] | None" = None  # before a mend, and the step count after it
    closed: Result | None = None  # a stored result that today's rules would not give

    @property
    def over(self) -> bool:
        return self.finished_early or self.view.over

    @property
    def turn(self) -> int | None:
        return None if self.over else self.view.turn

    @property
    def on_turn(self) -> Player:
        """The player on turn. While it is nobody's, as in a deal, it is the one who starts."""
        return self.now.seats[self.setup.starter if self.turn is None else self.turn]

    @property
    def winners(self) -> tuple[int, ...]:
        if self.closed:
            return self.closed.winners
        return tuple(self.game.winners(self.view)) if self.over else ()

    @property
    def summary(self) -> Events:
        return self.closed.summary if self.closed else self.game.summary(self.view)

    @property
    def just_mended(self) -> bool:
        if self.unmended is None:
            return False
        unmended, steps = self.unmended
        finished_then = unmended.finished_early and not self.view.over
        return (steps, finished_then) == (self.now.steps, self.finished_early)

    @property
    def result_kind(self) -> ResultKind:
        if len(self.now.seats) == 1:
            return "alone"
        return "together" if self.game.together else "against"

    @property
    def standing(self) -> Standing:
        """The number to show for each seat. A game that is played together has none."""
        return self.view.standing or Standing("", () if self.game.together else self.view.scores)

    @property
    def is_settled(self) -> bool:
        """Whether neither OOPS nor a mend can change it any more."""
        return bool(self.closed) or self.view.is_final

    def check_game_code(self) -> None:
        """Asks the game all that showing and storing this match will ask. May raise GameFailed."""
        game, state = self.game, self.now.state
        if game.layout(state) is None:
            game.in_play(state)
            game.shuffles(state)
        game.parts(self.view)
        if self.over:
            game.winners(self.view)
            game.summary(self.view)

    def accepts(self, card: Card) -> bool:
        """Whether this card goes to the game, and not to the table."""
        if card == GO:
            return self.game.takes_go or self.view.waiting_for is not None
        return card in self.game.cards

    def consider(self, card: Card) -> Step | Refusal | Ask:
        """What this card would do. Nothing changes."""
        return self.game.play(self.now.state, card)

    def is_repeat(self, card: Card) -> bool:
        """Whether this is the card of the last step, which may only have been tapped twice."""
        return card == self.now.last_card

    def push(self, card: Card, step: Step, confirmed: bool = False) -> "Match":
        """The match after one more step."""
        mover = None if self.view.turn is None else self.now.seats[self.view.turn]
        confirmed = confirmed or (self.is_repeat(card) and not self.game.takes_go)
        taps = f"{card}+{GO}" if confirmed else card
        return self._push(taps, step, mover, self.now.seats, self.now.away)

    def seat_change(self, token: Card) -> SeatChange | None:
        """Whether this token can now join, go away or come back."""
        now, fits = self.now, self.game.players
        if not self.game.drop_in or self.turn is None or token not in ANIMALS:
            return None
        if token not in now.seats:
            return "join" if len(now.seats) < fits[-1] else None
        if token in now.away:
            return "back"
        return "away" if len(now.present) > fits[0] else None

    def seat_step(self, token: Card) -> str | None:
        """How the record writes this token's change of seats, if it can make one now."""
        if (change := self.seat_change(token)) is None:
            return None
        if token in self.game.cards:
            return f"{change}:{token}"
        return "+".join([token] * (3 if change == "away" else 2))

    def change_seat(self, token: Card) -> "Match":
        """The match after this token has joined, gone away or come back."""
        game, player, change = self.game, Player(token), self.seat_change(token)
        state, seats, away = self.now.state, self.now.seats, self.now.away
        if change == "back":
            step, away = game.come_back(state, seats.index(player)), away - {player}
        elif change == "away":
            step, away = game.leave(state, seats.index(player)), away | {player}
        else:
            turn = self.view.turn or 0
            seat = (turn or len(seats)) if self.view.clockwise else turn + 1
            step, seats = game.join(state, seat, player), (*seats[:seat], player, *seats[seat:])
        pushed = self._push(self.seat_step(token) or "", step, None, seats, away)
        return pushed._replace(now=pushed.now._replace(seat_change=change))

    def play_step(self, taps: str) -> "Match":
        """Plays a step from the written record, and confirms any question that it raises."""
        card = card_of(taps)
        if taps == self.seat_step(card):
            return self.change_seat(card)
        is_move = taps in (card, f"{card}+{GO}") and self.accepts(card) and not self.over
        outcome = self.consider(card) if is_move else None
        if isinstance(outcome, Step):
            return self.push(card, outcome)
        if isinstance(outcome, Ask):
            return self.push(card, outcome.yes, confirmed=True)
        raise IllegalStep(f"step {self.now.steps + 1} is not legal")

    def play_steps(self, steps: Iterable[str]) -> "Match":
        match = self
        for taps in steps:
            match = match.play_step(taps)
        return match

    def pop(self) -> "Match | None":
        """The match before its last step, or None if it has had none."""
        if self.unmended and self.just_mended:
            unmended = self.unmended[0]
            seated = {str(token): self.people[token] for token in self.now.seats}
            return unmended._replace(people={**unmended.people, **seated})
        if self.finished_early:
            return self._replace(finished_early=False)
        last = self.now
        if last.before is None:
            return None
        earlier = self.at(last.before, self.pages)
        if last.before.before is None and self.pages:
            earlier = self.unpacked(self.pages)
        if self.game.takes_go:  # GO could not mean yes to a redo
            return earlier
        step = last.card if last.mover and not last.is_secret else NO_REDO
        step = f"{last.seat_change}:{last.card}" if last.seat_change else step
        return earlier._replace(taken_back=(step, *self.taken_back))

    def finish(self) -> "Match":
        return self._replace(finished_early=True, taken_back=())

    def at(self, moment: Moment, pages: Page | None = None) -> "Match":
        """The same match, as it stood at another moment."""
        view = _view_of(self.game, moment.state, moment.seats)
        return self._replace(now=moment, view=view, pages=pages, finished_early=False)

    def unpacked(self, page: Page) -> "Match":
        """The match at the end of that page, with a moment for each of the page's steps."""
        return self.at(page.start, page.before).play_steps(page.steps.split())

    def pages_newest_first(self) -> Iterator[Page]:
        """Every page of steps, beginning with the one that is still being filled."""
        start, *moments = self.now.since_page_start()
        page: Page | None = Page(start, " ".join([one.taps for one in moments]), self.pages)
        while page:
            yield page
            page = page.before

    def steps(self) -> list[str]:
        pages = reversed(list(self.pages_newest_first()))
        return [taps for page in pages for taps in page.steps.split()]

    def _push(
        self,
        taps: str,
        step: Step,
        mover: Player | None,
        seats: tuple[Player, ...],
        away: frozenset[Player],
    ) -> "Match":
        last, pages, view = self.now, self.pages, _view_of(self.game, step.state, seats)
        if last.frames == PAGE * (pages.number + 2 if pages else 1) and last.before:
            pages, last = next(self.pages_newest_first()), last._replace(before=None)
        shown = not (view.dealing and self.view.dealing)
        counts = last.steps + 1, last.frames + shown, last.moves + bool(mover)
        secret = bool(mover) and self.view.secret_move and taps != GO
        card = card_of(taps)
        # A change of seats puts no card down, and neither does a GO that cuts a mapped deal short.
        cuts_short = card == GO and self.view.dealing and self.game.layout(step.state) is not None
        if cuts_short or (seats, away) != (last.seats, last.away):
            card = last.last_card
        now = Moment(step.state, seats, away, *counts, taps, mover, step.events, before=last)
        now = now._replace(is_secret=secret, last_card="" if card == GO else card)
        return self._replace(now=now, view=view, pages=pages, taken_back=())


def card_of(taps: str) -> Card:
    """The card or token that a written step begins with."""
    return taps.partition("+")[0].rpartition(":")[2]


def begin(game: Game[Any], setup: Setup, number: int, people: Mapping[Card, PersonId]) -> Match:
    state, events = game.start(setup)
    now = Moment(state, setup.seats, events=events)
    return Match(game, setup, number, number, people, now, _view_of(game, state, setup.seats))


def _view_of(game: Game[Any], state: Any, seats: tuple[Player, ...]) -> View:
    view = game.view(state)
    if len(view.scores) != len(seats):
        raise failure(game, "view", "it must give a score for each seat")
    return view
