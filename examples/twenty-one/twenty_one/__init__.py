"""Twenty-one: each player flips cards or stops with GO, and then the box tries to beat them."""

from typing import NamedTuple

from tablehand import games
from tablehand.games import Cue, Game, Message, Refusal, Step, Tile, View, Words

VALUES = {"A": 1, **{str(rank): rank for rank in range(2, 11)}, "J": 10, "Q": 10, "K": 10}
GOAL, BOX_STOPS_AT = 21, 17
HOW = "Flip cards to get near 21, but not over. Picture cards count ten, and aces one or eleven."


class Say(Words):
    BEGIN = Message(cue=Cue.START, order="Everyone, shuffle all the cards into one face-down pile.")
    TOTAL = Message(
        "That makes {total}.",
        order="Flip again, or tap GO to stop.",
        on_screen="Flip again, or press Stop.",
        repeatable=True,
    )
    BUST = Message("That makes {total}. Too many!", Cue.TOLL)
    EXACTLY = Message("Exactly 21!", Cue.RESCUE)
    STOP = Message(
        "{who} stops at {total}.", Cue.CHIME, undo="{who}, you have not stopped after all."
    )
    BOX_HAS = Message("The box has {total}.")
    FOR_BOX = Message("{who}, flip a card for the box.", repeatable=True)
    WON = Message("{who} beats the box!", plural="{who} beat the box!")
    LOST = Message("Nobody beats the box this time.")
    PLAYED = Message("That one is face up. Flip another.", Cue.REFUSED)
    MUST_FLIP = Message("You cannot stop yet. Flip a card.", Cue.REFUSED)


class State(NamedTuple):
    seats: tuple
    hands: tuple  # one for each seat, and then the box's
    to_play: tuple  # the hands that are still to be played, in order
    turn: int  # the last player stays on turn, and flips for the box


def total(hand):
    low = sum(VALUES[card[:-1]] for card in hand)
    has_ace = any(card[0] == "A" for card in hand)
    return low + 10 if has_ace and low + 10 <= GOAL else low


def next_hand(state, *events):
    """Ends the hand that is being played. The box need not play if everyone has too many."""
    state, box = state._replace(to_play=state.to_play[1:]), len(state.seats)
    if not state.to_play or all(total(hand) > GOAL for hand in state.hands[:box]):
        return Step(state._replace(to_play=()), events)
    if state.to_play[0] == box:
        return Step(state, (*events, Say.FOR_BOX(who=state.seats[state.turn])))
    return Step(state._replace(turn=state.to_play[0]), events)


class TwentyOne(Game):
    id = "twenty-one"
    title = "Twenty-one"
    about = "Get closer to 21 than the box."
    players = range(1, 7)
    cards = tuple(rank + suit for suit in "SHDC" for rank in VALUES)
    words = Say
    takes_go = keeps_turn = True
    turn_story = HOW
    teaching = (
        games.Rule("card", "Your turn", HOW),
        games.Rule("card", "The box", "The box plays last and stops at 17 or more. It wins a tie."),
    )

    def start(self, setup):
        box = len(setup.seats)
        to_play = (*range(setup.starter, box), *range(setup.starter), box)
        return Step(State(setup.seats, ((),) * (box + 1), to_play, setup.starter), (Say.BEGIN(),))

    def play(self, state, card):
        hands, place, who = list(state.hands), state.to_play[0], state.seats[state.turn]
        for_box = place == len(state.seats)
        if card == "GO":
            if for_box or not hands[place]:
                return Refusal(Say.MUST_FLIP())
            return next_hand(state, Say.STOP(who=who, total=total(hands[place])))
        if any(card in hand for hand in hands):
            return Refusal(Say.PLAYED())
        hands[place] += (card,)
        state, now = state._replace(hands=tuple(hands)), total(hands[place])
        if for_box and now < BOX_STOPS_AT:
            return Step(state, (Say.BOX_HAS(total=now), Say.FOR_BOX(who=who)))
        if for_box:
            return next_hand(state, Say.BOX_HAS(total=now))
        if now == GOAL:
            return next_hand(state, Say.EXACTLY())
        if now > GOAL:
            return next_hand(state, Say.BUST(total=now))
        return Step(state, (Say.TOTAL(total=now),))

    def view(self, state):
        *scores, box = map(total, state.hands)
        hand = state.hands[-1] or state.hands[state.turn]
        board = {"seats": state.seats, "hand": hand, "box": box}
        face_up = frozenset(card for hand in state.hands for card in hand)
        go_label = "Stop" if state.to_play[1:] and hand else ""
        over = not state.to_play
        return View(tuple(scores), state.turn, board, face_up, over, go_label=go_label)

    def winners(self, view):
        if not view.over:  # it was finished early, before the box had played
            return []
        to_beat = view.board["box"] if view.board["box"] <= GOAL else 0
        return [seat for seat, score in enumerate(view.scores) if to_beat < score <= GOAL]

    def summary(self, view):
        who = tuple(view.board["seats"][seat] for seat in self.winners(view))
        return (Say.WON(who=who, count=len(who)) if who else Say.LOST(),)

    def names_winners(self, view):
        return False  # the summary names them

    def parts(self, view):
        hand, box = view.board["hand"], games.Runner("The box", "reader", view.board["box"])
        title = "The box" if box.value else "Your cards"
        return [
            games.Pile("The pile", len(self.cards) - len(view.face_up), draws=True),
            games.Row(title, [Tile(card) for card in hand], total(hand)),
            games.Track("Near 21, but not over", view.scores, GOAL, [box]),
        ]
