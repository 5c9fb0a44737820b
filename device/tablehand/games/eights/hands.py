"""The state of a game, and what each tap does to it. Hands are counted, and never known."""

from typing import NamedTuple

from tablehand.games import Card, Event, Player, Term, Words
from tablehand.games.eights.messages import RANK_NAMES, SUIT_NAMES, Eights

DECK = tuple(rank + suit for suit in SUIT_NAMES for rank in RANK_NAMES)
HAND_SIZE, HAND_SIZE_FOR_TWO = 5, 7
_PLAYED = {"8": Eights.EIGHT, "Q": Eights.QUEEN, "A": Eights.ACE, "2": Eights.TWO}


class Hands(NamedTuple):
    seats: tuple[Player, ...]
    turn: int
    sizes: tuple[int, ...]  # by seat
    discards: tuple[Card, ...] = ()  # the top card is last
    suit: str = ""  # the letter of the suit in force
    clockwise: bool = True
    is_choosing: bool = False  # the player on turn has played an eight, and owes a suit
    winner: Player | None = None
    away: frozenset[Player] = frozenset()

    @property
    def who(self) -> Player:
        return self.seats[self.turn]

    @property
    def stock(self) -> int:
        return len(DECK) - sum(self.sizes) - len(self.discards)

    @property
    def suit_name(self) -> Term:
        return Term(SUIT_NAMES[self.suit])

    def fits(self, card: Card) -> bool:
        return card[:-1] in ("8", self.discards[-1][:-1]) or card[-1] == self.suit

    def what_fits(self, words: Words) -> Event:
        rank = Term(RANK_NAMES[self.discards[-1][:-1]])
        return words(who=self.who, suit=self.suit_name, rank=rank)

    def passed_on(self) -> "Hands":
        """The same, with the next player who is present on turn."""
        count, step = len(self.seats), 1 if self.clockwise else -1
        following = ((self.turn + step * far) % count for far in range(1, count + 1))
        turn = next(seat for seat in following if self.seats[seat] not in self.away)
        return self._replace(turn=turn, is_choosing=False)

    def with_more(self, count: int) -> "Hands":
        """The same, with that many more cards in the hand of the player on turn."""
        sizes = list(self.sizes)
        sizes[self.turn] += count
        return self._replace(sizes=tuple(sizes))


def draw(hands: Hands, wanted: int, words: Words = Eights.DRAW) -> tuple[Hands, Event]:
    """The player on turn draws, after a shuffle if the stock is too small."""
    if hands.stock < wanted and len(hands.discards) > 1:
        hands, words = hands._replace(discards=hands.discards[-1:]), Eights.SHUFFLE_AND_DRAW
    count = min(wanted, hands.stock)
    order = (words if count else Eights.NONE_TO_DRAW)(who=hands.who, count=count)
    return hands.with_more(count), order


def choose(hands: Hands, suit: str) -> tuple[Hands, Event]:
    """Sets the suit after an eight. It never gets the card that was shown, so cannot leak it."""
    hands = hands._replace(suit=suit, is_choosing=False)
    return hands, Eights.CHOSEN(who=hands.who, suit=hands.suit_name)


def discard(before: Hands, card: Card) -> tuple[Hands, list[Event]]:
    """Plays a card that fits, with its effect."""
    who, rank = before.who, card[:-1]
    hands = before.with_more(-1)._replace(discards=(*before.discards, card), suit=card[-1])
    cards_left = hands.sizes[hands.turn]
    if not cards_left:
        return hands._replace(winner=who), [Eights.PLAYED(who=who, card=card)]
    events = [_PLAYED.get(rank, Eights.PLAYED)(who=who, card=card)]
    if cards_left == 1:
        events.append(Eights.LAST_CARD(who=who))
    if rank == "8":
        return hands._replace(is_choosing=True), [*events, Eights.SHOW_SUIT(who=who)]
    if rank == "A":
        hands = hands._replace(clockwise=not hands.clockwise)
        events.append(Eights.REVERSED(who=who))
    hands = hands.passed_on()
    if rank == "2":
        hands, order = draw(hands, 2, Eights.DRAW_FOR_TWO)
        hands, events = hands.passed_on(), [*events, order]
    elif rank == "Q":
        hands, events = hands.passed_on(), [*events, Eights.SKIPPED(who=hands.who)]
    elif hands.suit != before.suit and len(events) == 1:
        events.append(Eights.NEW_SUIT(suit=hands.suit_name))
    # The table says who is next only when that changes, which it does not after a skip for two.
    if hands.who == who:
        events.append(Eights.PLAY_AGAIN(who=who))
    return hands, events
