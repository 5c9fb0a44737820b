"""Crack the Safe as the table sees it."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import TypedDict

from tablehand.games import (
    Card,
    CribColumn,
    Event,
    Game,
    Guess,
    Guesses,
    Part,
    Player,
    Printed,
    Refusal,
    Row,
    Setup,
    Step,
    Tile,
    View,
    in_force,
)
from tablehand.games import translatable as _
from tablehand.games.safe import narration
from tablehand.games.safe.lock import BIG, SMALL, Answer, Lock, compare
from tablehand.games.safe.messages import OPENING, Safe, ranks
from tablehand.games.safe.practice import PRACTICE_WORDS
from tablehand.games.safe.teaching import BIG_SAFE, TEACHING, TURN

_WARN_AT = (3, 1)  # guesses left
_TINT = "#dfe6ea"
_SHUT = Tile(picture="safe-shut", label=_("A shut safe"))
_OPEN = Tile(picture="safe-open", label=_("An open safe, with a cake"))


class Board(TypedDict):
    code_length: int
    dealt: int
    code: list[Card] | None  # only once the game is over
    guess: list[Card]
    guesses: list[Answer]
    guesses_left: int


class CrackTheSafe(Game[Lock]):
    id = "safe"
    title = "Crack the Safe"
    about = "Work out my secret code together."
    players = range(1, 7)
    age = 7
    minutes = 10
    shelf_place = 30
    cover = ("safe-dial", "safe-shut", "safe-key")
    cards = (*BIG.spades, *BIG.hearts)
    words = Safe
    opening = OPENING
    turn_story = TURN.text
    teaching = TEACHING
    practice_words = MappingProxyType(PRACTICE_WORDS)
    house_rules = MappingProxyType({BIG_SAFE: "A code of four from ace to 9, and twelve guesses."})
    keeps_turn = True
    answers_about_deal = True
    drop_in = True

    def start(self, setup: Setup) -> Step:
        size, begin = (BIG, Safe.BEGIN_BIG) if BIG_SAFE in setup.rules else (SMALL, Safe.BEGIN)
        lock = Lock(setup.seats, setup.starter, size)
        return Step(lock, (begin(who=lock.who), Safe.TAP_FIRST(who=lock.who)))

    def play(self, state: Lock, card: Card) -> Step | Refusal:
        if card in self.cards and card[0] not in state.size.ranks:
            return Refusal(Safe.TOO_HIGH())
        return _hide(state, card) if state.is_dealing else _dial(state, card)

    def view(self, state: Lock) -> View:
        board = Board(
            code_length=state.size.code_length,
            dealt=len(state.code),
            code=list(state.code) if state.is_over else None,
            guess=list(state.guess),
            guesses=list(state.answers),
            guesses_left=state.guesses_left,
        )
        scores = (int(state.is_open),) * len(state.seats)
        view = View(scores, state.turn, board, frozenset(state.size.hearts), state.is_over)
        if state.is_dealing:
            return view._replace(turn=None, dealing=True, waiting_for=Safe.TAP_SPADE(who=state.who))
        return view

    def parts(self, view: View) -> Sequence[Part]:
        board, length = view.board, view.board["code_length"]
        if view.over:
            row = Row(
                _("The code"), [_OPEN if any(view.scores) else _SHUT, *map(Tile, board["code"])]
            )
        elif view.dealing:
            hidden = [Tile(faded=place >= board["dealt"]) for place in range(length)]
            row = Row(_("The code"), [_SHUT, *hidden])
        else:
            to_come = [Tile(faded=True)] * (length - len(board["guess"]))
            row = Row(_("This guess"), [*map(Tile, board["guess"]), *to_come])
        made = [Guess(one["cards"], (one["placed"], one["elsewhere"])) for one in board["guesses"]]
        meanings = (_("in place"), _("elsewhere"))
        return row, Guesses(_("Guesses"), made, meanings, len(made) + board["guesses_left"])

    def join(self, state: Lock, seat: int, player: Player) -> Step:
        seats = (*state.seats[:seat], player, *state.seats[seat:])
        return Step(state._replace(seats=seats, turn=seat))

    def leave(self, state: Lock, seat: int) -> Step:
        turn = state.next_turn if seat == state.turn else state.turn
        return Step(state._replace(away=state.away | {state.seats[seat]}, turn=turn))

    def come_back(self, state: Lock, seat: int) -> Step:
        return Step(state._replace(away=state.away - {state.seats[seat]}))

    def narrate(self, before: View, after: View, events: tuple[Event, ...]) -> tuple[Event, ...]:
        return narration.narrate(before, after, events)

    def summary(self, view: View) -> tuple[Event, ...]:
        # After an early finish the code stays secret, since OOPS can still resume the game.
        code = (Safe.CODE(ranks=ranks(view.board["code"])),) if view.over else ()
        if not any(view.scores):
            return (Safe.STAYS_SHUT(), *code)
        if len(view.scores) == 1:
            return (Safe.OPENED_ALONE(count=len(view.board["guesses"])), *code)
        return (Safe.OPENED(), *code)

    def names_winners(self, view: View) -> bool:
        return False

    def solo_result(self, view: View) -> int | None:
        return len(view.board["guesses"]) if any(view.scores) else None

    def describe_solo_result(self, result: int) -> Event:
        return Safe.RECORD(count=result)

    def describe_player(self, view: View, seat: int, who: Player) -> tuple[Event, ...]:
        return (Safe.GUESSES_LEFT(count=view.board["guesses_left"]),)

    def hint(self, view: View) -> tuple[Event, ...]:
        if view.board["guess"]:
            return (Safe.SO_FAR(ranks=ranks(view.board["guess"])),)
        if not view.board["guesses"]:
            return (self.how_to_move(view),)
        last = view.board["guesses"][-1]
        return Safe.LAST_TRIED(ranks=ranks(last["cards"])), _spoken(last)

    def how_to_move(self, view: View) -> Event:
        return Safe.HOW_TO_MOVE(length=view.board["code_length"])

    def take_back(self, events: tuple[Event, ...]) -> Event:
        fields = events[0].fields
        if "card" not in fields:
            return Safe.SPADE_BACK(who=fields["who"])
        return Safe.HEART_BACK(who=fields["who"], rank=ranks([str(fields["card"])])[0])

    def in_play(self, state: Lock) -> Sequence[Card]:
        return state.size.hearts

    def layout(self, state: Lock) -> Sequence[Card]:
        """Keeps the practice deck's hearts in order. The code has no place on the table."""
        return state.size.hearts

    def undealt(self, state: Lock) -> Sequence[Card]:
        return [card for card in state.size.spades if state.is_dealing and card not in state.code]

    def printed(self) -> Printed:
        byline = _("1 to 6 players together. Work out the secret code.")
        crib = CribColumn(self.title, byline, _TINT, in_force(TEACHING))
        return Printed(crib=crib, mark="safe-key", mark_tint=_TINT)


def _hide(lock: Lock, card: Card) -> Step | Refusal:
    """Adds a spade to the code. Its event must not hold the card."""
    if card not in lock.size.spades:
        return Refusal(Safe.SPADES_FIRST())
    if card in lock.code:
        return Refusal(Safe.HIDDEN_ALREADY())
    lock = lock._replace(code=(*lock.code, card))
    return Step(lock, ((Safe.HIDDEN if lock.is_dealing else Safe.LOCKED)(who=lock.who),))


def _dial(lock: Lock, card: Card) -> Step | Refusal:
    """Adds a heart to the guess, and answers the guess once it is whole."""
    who, guess = lock.who, (*lock.guess, card)
    if card not in lock.size.hearts:
        return Refusal(Safe.HEARTS_ONLY(who=who))
    if card in lock.guess:
        return Refusal(Safe.IN_GUESS_ALREADY(who=who))
    if len(guess) < lock.size.code_length:
        words = Safe.THEN if lock.guess else Safe.FIRST
        return Step(lock._replace(guess=guess), (words(who=who, card=card, rank=ranks([card])[0]),))
    answer = compare(guess, lock.code)
    lock = lock._replace(answers=(*lock.answers, answer), guess=(), turn=lock.next_turn)
    spoken = _spoken(answer)
    news = (Safe.FINAL_GUESS if lock.is_over else spoken.words)(who=who, card=card, **spoken.fields)
    if lock.guesses_left in _WARN_AT and not lock.is_over:
        return Step(lock, (news, Safe.GUESSES_LEFT(count=lock.guesses_left)))
    return Step(lock, (news,))


def _spoken(answer: Answer) -> Event:
    placed, elsewhere = answer["placed"], answer["elsewhere"]
    if placed:
        words = Safe.BOTH if elsewhere else Safe.PLACED
    else:
        words = Safe.ELSEWHERE if elsewhere else Safe.NOTHING
    return words(cards=tuple(answer["cards"]), placed=placed, elsewhere=elsewhere)
