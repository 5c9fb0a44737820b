"""Crack the Safe as the table sees it."""

from collections.abc import Sequence

from tablehand import games
from tablehand.games import Card, Event, Player, Refusal, Row, Step, Tile, View, translatable
from tablehand.games.safe.lock import BIG, SMALL, Clue, Lock, compare
from tablehand.games.safe.messages import OPENING, Safe, ranks
from tablehand.games.safe.teaching import BIG_SAFE, TEACHING, TURN

_WARN_AT = (3, 1)  # guesses left
_SHUT = Tile(picture="safe-shut", label=translatable("A shut safe"))
_OPEN = Tile(picture="safe-open", label=translatable("An open safe, with a cake"))
_CODE, _MARKS = translatable("The code"), (translatable("in place"), translatable("elsewhere"))


class CrackTheSafe(games.Game[Lock]):
    id, title, about = "safe", "Crack the Safe", "Work out my secret code together."
    players, age, minutes, shelf_place = range(1, 7), 7, 5, 30
    cover, tint = ("safe-dial", "safe-shut", "safe-key"), "#dfe6ea"
    cards = (*BIG.spades, *BIG.hearts)
    words, opening, turn_story, teaching = Safe, OPENING, TURN.text, TEACHING
    house_rules = {BIG_SAFE: "A code of four from ace to 9, and twelve guesses."}
    keeps_turn = answers_about_deal = together = True

    def start(self, setup: games.Setup) -> Step:
        size, begin = (BIG, Safe.BEGIN_BIG) if BIG_SAFE in setup.rules else (SMALL, Safe.BEGIN)
        who = setup.seated.who
        return Step(Lock(setup.seated, size), (begin(who=who), Safe.TAP_FIRST(who=who)))

    def play(self, state: Lock, card: Card) -> Step | Refusal:
        if card in self.cards and card[0] not in state.size.ranks:
            return Refusal(Safe.TOO_HIGH())
        return _hide(state, card) if state.is_dealing else _dial(state, card)

    def view(self, state: Lock) -> View:
        board = {
            "code_length": state.size.code_length,
            "dealt": len(state.code),
            "code": list(state.code) if state.is_over else None,
            "guess": list(state.guess),
            "guesses": list(state.clues),
            "guesses_left": state.guesses_left,
        }
        seats = state.seats._replace(scores=(int(state.is_open),) * len(state.seats.players))
        view = View.of(seats, board, state.size.hearts, state.is_over, is_final=state.is_over)
        if state.is_dealing:
            return view._replace(turn=None, dealing=True, waiting_for=Safe.TAP_SPADE(who=seats.who))
        return view

    def parts(self, view: View) -> Sequence[games.Part]:
        board, length = view.board, view.board["code_length"]
        if view.over:
            row = Row(_CODE, [_OPEN if any(view.scores) else _SHUT, *map(Tile, board["code"])])
        elif view.dealing:
            row = Row(_CODE, [_SHUT, *(Tile(faded=at >= board["dealt"]) for at in range(length))])
        else:
            to_come = [Tile(faded=True)] * (length - len(board["guess"]))
            row = Row(translatable("This guess"), [*map(Tile, board["guess"]), *to_come])
        made = [
            games.Guess(one["cards"], (one["placed"], one["elsewhere"])) for one in board["guesses"]
        ]
        limit = len(made) + board["guesses_left"]
        return row, games.Guesses(translatable("Guesses"), made, _MARKS, limit)

    def narrate(self, before: View, after: View, events: tuple[Event, ...]) -> tuple[Event, ...]:
        """Cheers a good clue, unless two counts or a warning fill the turn already."""
        if [event.words for event in events] not in ([Safe.PLACED], [Safe.ELSEWHERE]):
            return events
        *earlier, newest = (2 * one["placed"] + one["elsewhere"] for one in after.board["guesses"])
        if events[0].fields["placed"] == after.board["code_length"] - 1:
            return (*events, Safe.SO_CLOSE().worded(len(earlier)))
        is_best = earlier and newest > max(earlier)
        return (*events, Safe.WARMER().worded(len(earlier))) if is_best else events

    def summary(self, view: View) -> tuple[Event, ...]:
        # After an early finish the code stays secret, since OOPS can still resume the game.
        code = (Safe.CODE(ranks=ranks(view.board["code"])),) if view.over else ()
        if not any(view.scores):
            return (Safe.STAYS_SHUT(), *code)
        count = len(view.board["guesses"])
        return (Safe.OPENED() if view.scores[1:] else Safe.OPENED_ALONE(count=count), *code)

    def solo_result(self, view: View) -> int | None:
        return len(view.board["guesses"]) if any(view.scores) else None

    def describe_player(self, view: View, seat: int, who: Player) -> tuple[Event, ...]:
        return (Safe.GUESSES_LEFT(count=view.board["guesses_left"]),)

    def hint(self, view: View) -> tuple[Event, ...]:
        if view.board["guess"]:
            return (Safe.SO_FAR(ranks=ranks(view.board["guess"])),)
        clues = view.board["guesses"]
        return _retold(clues[-1]) if clues else (self.how_to_move(view),)

    def mended(self, before: View, after: View) -> tuple[Event, ...]:
        new = [clue for clue in after.board["guesses"] if clue not in before.board["guesses"]]
        return _retold(new[0]) if new else self.hint(after)

    def take_back(self, events: tuple[Event, ...]) -> Event | None:
        who, card = events[0].fields["who"], events[0].fields.get("card")
        return Safe.TAKE_BACK(who=who, rank=ranks([str(card)])[0]) if card else None

    def how_to_move(self, view: View) -> Event:
        return Safe.HOW_TO_MOVE(length=view.board["code_length"])

    def in_play(self, state: Lock) -> Sequence[Card]:
        return (*state.size.spades, *state.size.hearts)

    def layout(self, state: Lock) -> Sequence[Card]:
        """Keeps the practice deck's hearts in order. The code has no place on the table."""
        return state.size.hearts

    def undealt(self, state: Lock) -> Sequence[Card]:
        return [card for card in state.size.spades if state.is_dealing and card not in state.code]


def _hide(lock: Lock, card: Card) -> Step | Refusal:
    """Adds a spade to the code. Its event must not hold the card."""
    if card not in lock.size.spades or card in lock.code:
        return Refusal(Safe.HIDDEN_ALREADY() if card in lock.code else Safe.SPADES_FIRST())
    lock, hidden = lock._replace(code=(*lock.code, card)), Safe.HIDDEN(who=lock.seats.who)
    return Step(lock, (hidden,) if lock.is_dealing else (hidden, Safe.LOCKED()))


def _dial(lock: Lock, card: Card) -> Step | Refusal:
    """Adds a heart to the guess, and gives a clue once the guess is whole."""
    who, guess, (rank,) = lock.seats.who, (*lock.guess, card), ranks([card])
    if card not in lock.size.hearts or card in lock.guess:
        return Refusal((Safe.IN_GUESS_ALREADY if card in lock.guess else Safe.HEARTS_ONLY)(who=who))
    if len(guess) < lock.size.code_length:
        words = Safe.THEN if lock.guess else Safe.FIRST
        return Step(lock._replace(guess=guess), (words(who=who, card=card, rank=rank),))
    clue = compare(guess, lock.code)
    lock = lock._replace(seats=lock.seats.passed_on(), clues=(*lock.clues, clue), guess=())
    spoken = _spoken(clue)
    told = Safe.FINAL_GUESS if lock.is_over else spoken.words
    news = told(**{**spoken.fields, "who": who, "card": card})
    if lock.guesses_left in _WARN_AT and not lock.is_over:
        return Step(lock, (news, Safe.GUESSES_LEFT(count=lock.guesses_left)))
    return Step(lock, (news,))


def _spoken(clue: Clue) -> Event:
    placed, elsewhere = clue["placed"], clue["elsewhere"]
    if placed:
        words = Safe.BOTH if elsewhere else Safe.PLACED
    else:
        words = Safe.ELSEWHERE if elsewhere else Safe.NOTHING
    return words(cards=tuple(clue["cards"]), placed=placed, elsewhere=elsewhere)


def _retold(clue: Clue) -> tuple[Event, ...]:
    return Safe.LAST_TRIED(ranks=ranks(clue["cards"])), _spoken(clue)._replace(again=True)
