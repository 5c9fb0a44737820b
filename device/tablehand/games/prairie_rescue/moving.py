"""Walking the prairie: what a tapped card means, and what a step brings about."""

from tablehand.games import Ask, Card, Event, Refusal, Step
from tablehand.games.prairie_rescue.messages import Prairie
from tablehand.games.prairie_rescue.state import ACES, ROUNDS, Rescue, Search

FULL_PARTY = 4
FEW_CARDS = 10


def move(search: Search, card: Card) -> Step | Refusal | Ask:
    """What a tapped card means for the player on turn."""
    seat = search.to_move[0]
    if cell := _legal_cell(search, seat, card):
        step = _step(search, card, cell)
        if card != search.last_tapped:
            return step
        return Ask("same-card", Prairie.SAME_CARD(who=search.setup.seats[seat]), step, legal=True)
    if card == search.last_tapped:
        return Refusal(Prairie.COUNTED())
    if card == search.standing_on(seat):
        return Refusal(Prairie.STANDING_THERE(who=search.setup.seats[seat]))
    if card in search.deck or card in search.missing:
        return _insist(search, seat, card)
    if card in search.rescues:
        return Refusal(Prairie.WHICH_HOLE(who=search.setup.seats[seat]))
    return Refusal(Prairie.NOT_TODAY())


def offers_another_day(search: Search) -> bool:
    if not search.lost:
        return False
    if "keep-searching" in search.setup.rules:
        return True
    present = len(search.trails) - len(search.away)
    return present < FULL_PARTY and len(search.deck - search.face_up) > FEW_CARDS


def pass_turn(search: Search, others: list[int]) -> Step:
    """Hands the turn to the first of the others, or else ends the round."""
    search = search.with_movers(seat for seat in others if search.lost or _can_help(search, seat))
    if search.to_move:
        return Step(search, () if search.lost else (Prairie.LAST_STEP(),))
    if not search.lost:
        return Step(search)
    if search.round == ROUNDS:
        return Step(search, (Prairie.NIGHTFALL(),))
    search = search._replace(round=search.round + 1, round_begun=False)
    hour = {ROUNDS // 2 + 1: Prairie.HALFWAY, ROUNDS: Prairie.LAST_ROUND}.get(search.round)
    return Step(search.with_movers(search.turn_order), (hour(),) if hour else ())


def _legal_cell(search: Search, seat: int, card: Card) -> Card | None:
    steps = search.steps(seat)
    if card in steps:
        return card
    if search.mapped and card in search.rescues:
        holes = [cell for cell in steps if cell in search.rescues]
        if len(holes) == 1:
            return holes[0]
    return None


def _insist(search: Search, seat: int, card: Card) -> Ask:
    """Asks about a step that is out of reach, since the deal may have been tapped wrongly."""
    # On a map the words are the same wherever the card lies, or if it was never dealt.
    if not search.mapped:
        why = Prairie.NEVER_DEALT
    else:
        why = Prairie.TOO_FAR if search.trails[seat] else Prairie.NOT_AN_EDGE
    trusted = search._replace(
        insisted=True,
        mapped=search.mapped and not search.insisted and card not in search.missing,
        deck=search.deck | {card},
        missing=search.missing - {card},
    )
    state, events = _step(trusted, card, card)
    if search.mapped and not trusted.mapped and state.to_move:
        events = (*events, Prairie.MAP_DROPPED())
    return Ask("insist", why(who=search.setup.seats[seat]), Step(state, events))


def _step(search: Search, tapped: Card, cell: Card) -> Step:
    seat, *others = search.to_move
    search, events = _look(search, seat, cell)
    trails = list(search.trails)
    trails[seat] += (cell,)
    search = search._replace(
        trails=tuple(trails), face_up=search.face_up | {cell}, last_tapped=tapped, round_begun=True
    )
    state, later = pass_turn(search, others)
    if search.hears_call(seat):
        state = state._replace(calls=state.calls | {cell})
        # A rescue, a call and the question at dusk are too many words for one line.
        crowded = cell in ACES and not state.to_move
        events = (*events, Prairie.CALL(who=search.setup.seats[seat])._replace(unsaid=crowded))
    if not state.to_move and not offers_another_day(state):
        # The result leads with the team's, so the last step of a game has no words of its own.
        events = tuple(one.without_words() for one in events)
    return Step(state, (*events, *later))


def _look(search: Search, seat: int, cell: Card) -> tuple[Search, tuple[Event, ...]]:
    """What the player finds on this cell: a friend, a friend's hole, or only prairie."""
    who, flipped = search.setup.seats[seat], cell not in search.face_up
    if cell in ACES and cell not in search.rescues:
        rescue = Rescue(search.day, search.round, (seat,))
        words = Prairie.FOUND_LAST if search.lost == 1 else Prairie.FOUND
        if search.mapped:
            # Clear every mark beside it: keeping one would show that another friend is near.
            search = search._replace(calls=search.calls.difference(search.beside(cell)))
    elif search.found_this_round(cell):
        rescue = search.rescues[cell]._replace(seats=(*search.rescues[cell].seats, seat))
        words = Prairie.HELPED
    else:
        return search, (Prairie.STEP(who=who, flipped=flipped),)
    events = (Prairie.STEP_ONTO_ACE(who=who, flipped=flipped), words(who=who))
    return search._replace(rescues={**search.rescues, cell: rescue}), events


def _can_help(search: Search, seat: int) -> bool:
    """Whether this player could still share a rescue that was made in this round."""
    return not search.mapped or any(map(search.found_this_round, search.steps(seat)))
