"""Round-up as the table sees it."""

from tablehand import games
from tablehand.games import Card, Event, Player, Refusal, Step, Tile, View, translatable
from tablehand.games.round_up.messages import OPENING, Say
from tablehand.games.round_up.teaching import END, TEACHING, TURN
from tablehand.games.round_up.turns import CATTLE, GOAL, State, discard_herd, end_turn, flip, pen

_BIG_HERD = 20
_BOX, _PILE = translatable("The box"), translatable("Pile")


class RoundUp(games.Game[State]):
    id, title, about = "round-up", "Round-up", "Gather cattle, and pen them before they stampede."
    players, age, minutes, shelf_place = range(1, 7), 6, 10, 20
    cover, tint = ("round-up-hat", "round-up-cow", "round-up-gate"), "#fcebb6"
    cards, points = tuple(CATTLE), ("cow", "cattle")
    words, opening, turn_story, teaching = Say, OPENING, TURN.text, TEACHING
    takes_go = keeps_turn = True

    def start(self, setup: games.Setup) -> Step:
        return Step(State(setup.seated, rival=None if setup.seats[1:] else 0), (Say.BEGIN(),))

    def play(self, state: State, card: Card) -> Step | Refusal:
        if card == "GO" and state.rivals_turn:
            return Refusal(Say.NOT_DONE())
        if card == "GO":
            return pen(state) if state.herd else Refusal(Say.FLIP_FIRST(who=state.seats.who))
        if card in state.herd or card in state.discards:
            return Refusal(Say.COUNTED() if card in state.herd else Say.DISCARDED())
        return flip(state, card)

    def view(self, state: State) -> View:
        board = {
            **{name: list(getattr(state, name)) for name in ("herd", "last_herd", "discards")},
            **{name: getattr(state, name) for name in ("total", "pile", "rival", "rivals_turn")},
        }
        view = View.of(state.seats, board, state.herd + state.discards, state.over)
        if state.rival is not None:
            view = view._replace(
                rival=games.Runner(_BOX, "round-up-box", state.rival, state.rivals_turn)
            )
        can_pen = state.herd and not state.rivals_turn
        return view._replace(go_label=translatable("Pen them")) if can_pen else view

    def parts(self, view: View) -> list[games.Part]:
        board = view.board
        if board["herd"] or not board["last_herd"]:
            own, boxes = translatable("This turn's herd"), translatable("The box's herd")
            row = games.Row(
                boxes if board["rivals_turn"] else own, [*map(Tile, board["herd"])], board["total"]
            )
        else:  # so that everyone can see which card caused a stampede
            last = [Tile(card, faded=True) for card in board["last_herd"]]
            row = games.Row(translatable("The last turn"), last)
        pile = games.Pile(_PILE, board["pile"], Tile(None, "round-up-cow", _PILE), draws=True)
        return [
            pile,
            row,
            games.Track(END.title, view.scores, GOAL, [view.rival] if view.rival else []),
        ]

    def shuffles(self, state: State) -> int:
        return state.shuffles

    def join(self, state: State, seat: int, player: Player) -> Step:
        who, news = state.seats.who, []
        if state.rival is not None:  # the box plays only while someone is alone
            news.append(Say.I_LEAVE())
            if state.rivals_turn and state.herd:
                state = discard_herd(state)
                news.append(Say.DISCARD_MINE(who=who))
        # A turn that has begun is finished first.
        seats = state.seats.joined(seat, player).turn_of(who if state.herd else player)
        return Step(state._replace(seats=seats, rival=None, rivals_turn=False), tuple(news))

    def leave(self, state: State, seat: int) -> Step:
        state = state._replace(seats=state.seats.without(seat))
        if seat != state.seats.turn:
            return Step(state)
        return pen(state) if state.herd else Step(end_turn(state))

    def narrate(self, before: View, after: View, events: tuple[Event, ...]) -> tuple[Event, ...]:
        """Notices a big herd, one that would decide the game, and a new leader."""
        (news, *rest), seat = events, before.turn or 0
        # Once someone has reached the goal, only passing them is worth a mention.
        needed, words = max(GOAL, max(after.scores) + 1), news.words
        if (
            words is Say.CATTLE
            and before.board["total"] < needed - after.scores[seat] <= after.board["total"]
        ):
            words = Say.ENOUGH if needed == GOAL else Say.ENOUGH_TO_LEAD
        elif words is Say.CATTLE and after.board["total"] >= _BIG_HERD:
            words = Say.BIG_HERD
        elif words is Say.PEN and any(before.scores) and not after.over:
            overtakes = [*self.winners(after)] == [seat] != [*self.winners(before)]
            words = Say.LEADS if overtakes else words
        return (news._replace(words=words), *rest)

    def describe_player(self, view: View, seat: int, who: Player) -> tuple[Event, ...]:
        if view.rival is None:
            return (Say.SCORE(who=who, score=view.scores[seat]),)
        return (Say.BOTH_SCORES(who=who, score=view.scores[seat], rival=view.rival.value),)

    def take_back(self, events: tuple[Event, ...]) -> Event | None:
        """Undoing a shuffle puts its card back too."""
        return next((event.undone() for event in events if event.words is Say.SHUFFLE), None)

    def summary(self, view: View) -> tuple[Event, ...]:
        if view.rival is None:
            return ()
        score, rival = view.scores[0], view.rival.value
        words = Say.LEVEL if score == rival else Say.YOU_WIN if score > rival else Say.I_WIN
        return (words(score=score, rival=rival),)
