"""The state of a game, and what each tap does to it. Hands are counted, and never known."""

from typing import NamedTuple

from tablehand.games import Card, Event, Player, Seats, Term, Words
from tablehand.games.eights.messages import RANK_NAMES, SUIT_NAMES, Eights

DECK = tuple(rank + suit for suit in SUIT_NAMES for rank in RANK_NAMES)
HAND_SIZE, HAND_SIZE_FOR_TWO = 5, 7
_PLAYED = {"8": Eights.EIGHT, "Q": Eights.QUEEN, "A": Eights.ACE, "2": Eights.TWO}


class Hands(NamedTuple):
    seats: Seats  # a score here is the number of cards in that hand
    discards: tuple[Card, ...] = ()  # the top card is last
    suit: str = ""  # the letter of the suit in force
    is_choosing: bool = False  # the player on turn has played an eight, and owes a suit
    winner: Player | None = None

    @property
    def who(self) -> Player:
        return self.seats.who

    @property
    def stock(self) -> int:
        return len(DECK) - sum(self.seats.scores) - len(self.discards)

    @property
    def suit_name(self) -> Term:
        return Term(SUIT_NAMES[self.suit])

    def fits(self, card: Card) -> bool:
        return card[:-1] in ("8", self.discards[-1][:-1]) or card[-1] == self.suit

    def what_fits(self, words: Words) -> Event:
        rank = Term(RANK_NAMES[self.discards[-1][:-1]])
        return words(who=self.who, suit=self.suit_name, rank=rank)

    def passed_on(self) -> "Hands":
        return self._replace(seats=self.seats.passed_on(), is_choosing=False)


def draw(hands: Hands, wanted: int, words: Words = Eights.DRAW) -> tuple[Hands, Event]:
    """The player on turn draws, after a shuffle if the stock is too small."""
    if hands.stock < wanted and len(hands.discards) > 1:
        hands, words = hands._replace(discards=hands.discards[-1:]), Eights.SHUFFLE_AND_DRAW
    count = min(wanted, hands.stock)
    order = (words if count else Eights.NONE_TO_DRAW)(who=hands.who, count=count)
    return hands._replace(seats=hands.seats.scored(count)), order


def discard(before: Hands, card: Card) -> tuple[Hands, list[Event]]:
    """Plays a card that fits, with its effect."""
    who, rank = before.who, card[:-1]
    hands = before._replace(
        seats=before.seats.scored(-1), discards=(*before.discards, card), suit=card[-1]
    )
    cards_left = hands.seats.score
    if not cards_left:
        return hands._replace(winner=who), [Eights.PLAYED(who=who, card=card).worded(0)]
    events = [_PLAYED.get(rank, Eights.PLAYED)(who=who, card=card).worded(0)]
    if cards_left == 1:
        events.append(Eights.LAST_CARD(who=who))
    if rank == "8":
        return hands._replace(is_choosing=True), [*events, Eights.SHOW_SUIT(who=who)]
    if rank == "A":
        hands = hands._replace(seats=hands.seats.reversed())
        events.append(Eights.REVERSED(who=who))
    hands = hands.passed_on()
    if rank == "2":
        hands, order = draw(hands, 2, Eights.DRAW_FOR_TWO)
        hands, events = hands.passed_on(), [*events, order]
    elif rank == "Q":
        hands, events = hands.passed_on(), [*events, Eights.SKIPPED(who=hands.who)]
    elif hands.suit != before.suit and len(events) == 1:
        events.append(Eights.NEW_SUIT(suit=hands.suit_name))
    elif len(events) == 1:  # only a card with no other news is praised
        events = [Eights.PLAYED(who=who, card=card)]
    # The table says who is next only when that changes, which it does not after a skip for two.
    if hands.who == who:
        events.append(Eights.PLAY_AGAIN(who=who))
    return hands, events
