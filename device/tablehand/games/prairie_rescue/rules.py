"""Prairie Rescue as the table sees it, with the one view that leaves hidden cards out."""

from collections.abc import Sequence

from tablehand import games
from tablehand.games import Ask, Card, Event, Player, Refusal, Step, Term, View, Way, translatable
from tablehand.games.prairie_rescue import drawing, narration
from tablehand.games.prairie_rescue.board import public_board
from tablehand.games.prairie_rescue.dealing import deal, first_day, next_day
from tablehand.games.prairie_rescue.messages import HOW_TO_SEARCH, Prairie
from tablehand.games.prairie_rescue.moving import FULL_PARTY, move, offers_another_day, pass_turn
from tablehand.games.prairie_rescue.state import ACES, DECK, Search
from tablehand.games.prairie_rescue.teaching import SCENE, TEACHING

HOUSE_RULES = {
    "keep-searching": "Another day is offered whenever a friend is still lost.",
    "small-prairie": "A new day deals only the cards that are still face down.",
    "no-map": "Nobody taps the deal. The table trusts your steps, and draws no map.",
    "same-prairie": "A new day has no deal. The cards and the map stay as they are.",
    "friends-call": "With a map, you hear a lost friend who is next to you, but not from where.",
}
WAYS = {
    "book": Way("By the book", "Tap each card as you deal, and the table draws the map."),
    "quick": Way("Quick", "Lay the cards and start. No tapping, no map.", frozenset({"no-map"})),
    "detective": Way(
        "Prairie Detective",
        "Deal once. Lost friends call out when you are next to them.",
        frozenset({"friends-call", "same-prairie"}),
        shelf_id="prairie-detective",
        cover=("friend-d", "prairie-glass", "friend-c"),
        minutes=10,
    ),
}
COMPASS = {
    (-1, 0): translatable("north"),
    (1, 0): translatable("south"),
    (0, 1): translatable("east"),
    (0, -1): translatable("west"),
}


class PrairieRescue(games.Game[Search]):
    id, title, about = (
        "prairie-rescue",
        "Prairie Rescue",
        "Find your lost friends before night falls.",
    )
    players, age, minutes, start_card = range(1, 5), 7, 15, "PRAIRIE"
    cover, cards, points = ("friend-h", "prairie", "friend-s"), DECK, ("rescue", "rescues")
    words, opening, turn_story, teaching = Prairie, SCENE.text, HOW_TO_SEARCH, TEACHING
    house_rules, ways, corner = HOUSE_RULES, WAYS, translatable("a sun")
    page_helpers = {"map": drawing.prairie_map, "sun_at": drawing.sun_at}

    def start(self, setup: games.Setup) -> Step:
        return first_day(setup)

    def play(self, state: Search, card: Card) -> Step | Refusal | Ask:
        if state.dealing:
            return deal(state, card)
        if state.to_move:
            return move(state, card)
        return next_day(state) if card == "GO" else Refusal(Prairie.TOO_DARK())

    def view(self, state: Search) -> View:
        board = public_board(state)
        positions = tuple(trail[-1] if trail else None for trail in board["trails"])
        view = View.of(state.seats, board, state.face_up, over=False, positions=positions)
        if state.to_move:
            return view
        view = view._replace(turn=None)
        if state.dealing:
            return view._replace(
                dealing=True, waiting_for=Prairie.DEAL_NEXT(number=len(state.dealt) + 1)
            )
        if offers_another_day(state):
            return view._replace(waiting_for=Prairie.DUSK(), question="another-day")
        return view._replace(over=True)

    def solo_result(self, view: View) -> int | None:
        return view.board["day"] if len(view.board["rescued"]) == len(ACES) else None

    def record_rules(self, rules: frozenset[str]) -> frozenset[str]:
        return rules - {
            "no-map",
            "keep-searching",
            "small-prairie" if "same-prairie" in rules else "",
        }

    def join(self, state: Search, seat: int, player: Player) -> Step:
        """Someone who joins before a round's first move opens the later rounds too."""
        joined = state._replace(seats=state.seats.joined(seat, player))
        if state.round_begun:
            return Step(joined.with_movers((player, *state.to_move)), (Prairie.NEWCOMER(),))
        return Step(joined._replace(opener=player).new_round(), (Prairie.NEWCOMER(),))

    def leave(self, state: Search, seat: int) -> Step:
        state = state._replace(seats=state.seats.without(seat))
        return pass_turn(state) if seat == state.seats.turn else Step(state)

    def narrate(self, before: View, after: View, events: tuple[Event, ...]) -> tuple[Event, ...]:
        return narration.narrate(before, after, events)

    def summary(self, view: View) -> tuple[Event, ...]:
        home, lost = len(view.board["rescued"]), view.board["lost"]
        many_scores_follow = len(view.scores) == FULL_PARTY
        if not home:
            return ((Prairie.NONE_HOME if lost else Prairie.NOBODY_LOST)(),)
        if lost:
            words = Prairie.SOME_HOME_BRIEFLY if many_scores_follow else Prairie.SOME_HOME
            return (words(count=home, total=home + lost),)
        if len(view.scores) == 1:
            return (Prairie.ALL_HOME_ALONE(count=view.board["day"]),)
        brief = many_scores_follow or home < 3
        return (Prairie.ALL_HOME_BRIEFLY() if brief else Prairie.ALL_HOME(count=home),)

    def names_winners(self, view: View) -> bool:
        return any(view.scores)

    def describe_player(self, view: View, seat: int, who: Player) -> tuple[Event, ...]:
        count, position = view.scores[seat], view.positions[seat]
        score = (Prairie.SCORE if count else Prairie.NO_SCORE)(who=who, count=count)
        if position is None or view.turn is None:
            return (score,)
        (row, column), grid = position, view.board["grid"]
        ways = tuple(
            Term(name)
            for (down, right), name in COMPASS.items()
            if 0 <= row + down < len(grid) and 0 <= column + right < len(grid[row + down])
        )
        words = Prairie.IN_THE_OPEN if len(ways) == len(COMPASS) else Prairie.WHEREABOUTS
        news = score, words(row=row + 1, column=column + 1, ways=ways)
        calling = view.board.get("calling")
        return (*news, Prairie.STILL_CALLING()) if calling and calling[seat] else news

    def how_to_move(self, view: View) -> Event:
        entered = view.turn is None or view.board["standing_on"][view.turn]
        return Prairie.HOW_TO_MOVE() if entered else Prairie.HOW_TO_ENTER()

    def in_play(self, state: Search) -> Sequence[Card]:
        return sorted(state.deck)

    def shuffles(self, state: Search) -> int:
        return 0 if "same-prairie" in state.rules else state.day - 1

    def undealt(self, state: Search) -> Sequence[Card]:
        return sorted(state.deck.difference(state.dealt)) if state.dealing else ()

    def layout(self, state: Search) -> Sequence[Card] | None:
        return state.dealt if state.mapped else None

    def printed(self) -> games.Printed:
        from tablehand.games.prairie_rescue.faces import PRINTED  # only print-deck needs it

        return PRINTED
