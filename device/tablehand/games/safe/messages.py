"""What Crack the Safe says, and its sounds."""

from collections.abc import Iterable

from tablehand.games import (
    BELL,
    BRASS,
    FLUTE,
    WOOD,
    Card,
    Cue,
    Message,
    Term,
    Words,
    compose,
    translatable,
)
from tablehand.games.safe import teaching
from tablehand.games.safe.lock import RANKS

_CLICK = compose("safe-click", WOOD, 0.04, "E6 C6 E6", (("mover", 0.12), ("none", 0.12)))
_BOLT = compose("safe-bolt", WOOD, 0.08, "G4 E4 - C4*2", (("left", 0.3), ("right", 0.3)))
_COLD = compose("safe-cold", FLUTE, 0.1, "D4 C4*2", (("none", 0.6),))
_RATTLE = compose("safe-rattle", WOOD, 0.05, "A4 C5 A4 C5", (("odd", 0.15), ("even", 0.15)) * 2)
_PING = compose("safe-ping", BELL, 0.07, "E5 B5*3", (("all", 0.2), ("none", 0.15)) * 2)
_OPEN = compose(
    "safe-open", BRASS, 0.09, "C4 G4 C5 E5 G5*2 E5 G5 C6*5", (("all", 0.25), ("none", 0.25)) * 4
)
_SHUT = compose("safe-shut", BELL, 0.2, "G4 E4 C4*2", (("all", 0.8), ("none", 0.5)))

_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine")
_RANK_NAMES = dict(zip(RANKS, (translatable("ace"), *_NUMBERS), strict=True))

OPENING = (
    "Grandma has locked the birthday cake in her safe, and forgotten the code! "
    "Only I know it, and I may only give clues. Crack it together."
)


def ranks(cards: Iterable[Card]) -> tuple[Term, ...]:
    """The cards as they are spoken. The suit is left out, since it never matters."""
    return tuple(Term(_RANK_NAMES[card[0]]) for card in cards)


_DEAL = "Press Deal for me, and I will hide a code."
_DIAL = Message(cue=_CLICK, event="dial")
_CLUE = _DIAL._replace(cue=_PING, story=teaching.ANSWER.text, event="guess")


class Safe(Words):
    BEGIN = Message(
        cue=Cue.START, story=teaching.SET_UP.text, order="{who}, shuffle the ace to six of spades."
    )
    BEGIN_BIG = BEGIN._replace(
        story=teaching.SET_UP_BIG.text, order="{who}, shuffle the ace to nine of spades."
    )
    TAP_FIRST = Message(order="{who}, tap one, face down.", on_screen=_DEAL)
    TAP_SPADE = Message(order="{who}, tap a spade, face down.", on_screen=_DEAL)
    HIDDEN = Message(
        cue=_CLICK,
        order="{who}, put it under the box.",
        undo="{who}, take the last spade back out.",
    )
    LOCKED = Message("Locked! Now guess with the hearts.", _BOLT)
    SPADES_FIRST = Message("The code comes first.", Cue.REFUSED)
    HIDDEN_ALREADY = Message("That one is in the code already.", Cue.REFUSED)
    TOO_HIGH = Message("This safe only goes up to six.", Cue.REFUSED)
    HEARTS_ONLY = Message("{who}, guess with the hearts.", Cue.REFUSED)
    IN_GUESS_ALREADY = Message("I have that one. {who}, choose a different heart.", Cue.REFUSED)
    FIRST = _DIAL._replace(text="First, {rank}.")
    THEN = _DIAL._replace(text="Then {rank}.")
    NOTHING = _CLUE._replace(text="None of those!", cue=_COLD, story="")
    PLACED = _CLUE._replace(text="{placed:Words} in place.")
    ELSEWHERE = _CLUE._replace(text="{elsewhere:Words} elsewhere.", cue=_RATTLE)
    BOTH = _CLUE._replace(text="{placed:Words} in place, {elsewhere:words} elsewhere.")
    FINAL_GUESS = Message(event="guess")  # the result is said in place of its clue
    TAKE_BACK = Message(order="{who}, take back the {rank}.")
    GUESSES_LEFT = Message("Last guess!", plural="{count:Words} guesses left.", minor=True)

    OPENED = Message("The safe is open! Everyone wins!", _OPEN)
    OPENED_ALONE = Message(
        "Open at the first guess!", _OPEN, plural="Open in {count:words} guesses!"
    )
    STAYS_SHUT = Message("The safe stays shut this time.", _SHUT)
    CODE = Message("The code was {ranks:commas}.")
    RECORD = Message("{count} guess", plural="{count} guesses")

    SO_FAR = Message("So far: {ranks:commas}.")
    LAST_TRIED = Message("You tried {ranks:commas}.")
    HOW_TO_MOVE = Message("A guess is {length:words} different hearts, one by one.")
    # The rest are said only while stories are on.
    WARMER = Message("Warmer!", minor=True, also=("It creaks!", "Good clue!"))
    SO_CLOSE = Message("So close!", minor=True, also=("Nearly!", "I smell cake!"))
