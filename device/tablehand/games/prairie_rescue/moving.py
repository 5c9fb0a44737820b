"""Walking the prairie: what a tapped card means, and what a step brings about."""

from tablehand.games import Ask, Card, Event, Player, Refusal, Step
from tablehand.games.prairie_rescue.messages import Prairie
from tablehand.games.prairie_rescue.state import ACES, ROUNDS, Rescue, Search

FULL_PARTY = 4
FEW_CARDS = 10


def move(search: Search, card: Card) -> Step | Refusal | Ask:
    """What a tapped card means for the player on turn."""
    who = search.seats.who
    if cell := _legal_cell(search, card):
        return _step(search, cell)
    if card == search.standing_on(who):
        return Refusal(Prairie.STANDING_THERE(who=who))
    if card in search.deck or card in search.missing:
        return _insist(search, card)
    return Refusal(Prairie.WHICH_HOLE(who=who) if card in search.rescues else Prairie.NOT_TODAY())


def offers_another_day(search: Search) -> bool:
    if not search.lost:
        return False
    if "keep-searching" in search.rules:
        return True
    present = len(search.seats.players) - len(search.seats.away)
    return present < FULL_PARTY and len(search.deck - search.face_up) > FEW_CARDS


def pass_turn(search: Search) -> Step:
    """Hands the turn to the next player of this round, or else ends the round."""
    search = search.with_movers(
        one for one in search.to_move[1:] if search.lost or _can_help(search, one)
    )
    if search.to_move:
        return Step(search, () if search.lost else (Prairie.LAST_STEP(),))
    if not search.lost:
        return Step(search)
    if search.round == ROUNDS:
        return Step(search, (Prairie.NIGHTFALL(),))
    search = search._replace(round=search.round + 1)
    hour = {ROUNDS // 2 + 1: Prairie.HALFWAY, ROUNDS: Prairie.LAST_ROUND}.get(search.round)
    return Step(search.new_round(), (hour(),) if hour else ())


def _legal_cell(search: Search, card: Card) -> Card | None:
    steps = search.steps(search.seats.who)
    if card in steps:
        return card
    if search.mapped and card in search.rescues:
        holes = [cell for cell in steps if cell in search.rescues]
        if len(holes) == 1:
            return holes[0]
    return None


def _insist(search: Search, card: Card) -> Ask:
    """Asks about a step that is out of reach, since the deal may have been tapped wrongly."""
    # On a map the words are the same wherever the card lies, or if it was never dealt.
    if not search.mapped:
        why = Prairie.NEVER_DEALT
    else:
        why = Prairie.TOO_FAR if search.seats.who in search.trails else Prairie.NOT_AN_EDGE
    trusted = search._replace(
        insisted=True,
        mapped=search.mapped and not search.insisted and card not in search.missing,
        deck=search.deck | {card},
        missing=search.missing - {card},
    )
    state, events = _step(trusted, card)
    if search.mapped and not trusted.mapped and state.to_move:
        events = (*events, Prairie.MAP_DROPPED())
    return Ask("insist", why(who=search.seats.who), Step(state, events))


def _step(search: Search, cell: Card) -> Step:
    who = search.seats.who
    search, events = _look(search, cell)
    trails = {**search.trails, str(who): (*search.trails.get(who, ()), cell)}
    search = search._replace(trails=trails, face_up=search.face_up | {cell}, round_begun=True)
    state, later = pass_turn(search)
    if search.hears_call(who):
        state = state._replace(calls=state.calls | {cell})
        call = Prairie.CALL(who=who).worded(int(len(events) > 1))  # a rescue has named the player
        # A rescue, a call and the question at dusk are too many words for one line.
        events += (call._replace(unsaid=cell in ACES and not state.to_move),)
    if not state.to_move and not offers_another_day(state):
        # The result leads with the team's, so the last step of a game has no words of its own.
        events = tuple(one.without_words() for one in events)
    return Step(state, (*events, *later))


def _look(search: Search, cell: Card) -> tuple[Search, tuple[Event, ...]]:
    """What the player finds on this cell: a friend, a friend's hole, or only prairie."""
    who, flipped = search.seats.who, cell not in search.face_up
    if cell in ACES and cell not in search.rescues:
        rescue = Rescue(search.day, search.round, (who,))
        words = Prairie.FOUND_LAST if search.lost == 1 else Prairie.FOUND
        if search.mapped:
            # Clear every mark beside it: keeping one would show that another friend is near.
            search = search._replace(calls=search.calls.difference(search.beside(cell)))
    elif search.found_this_round(cell):
        rescue = search.rescues[cell]._replace(by=(*search.rescues[cell].by, who))
        words = Prairie.HELPED
    else:
        return search, ((Prairie.STEP if flipped else Prairie.CROSS)(who=who, flipped=flipped),)
    step = (Prairie.ONTO_ACE if flipped else Prairie.ONTO_HOLE)(who=who, flipped=flipped)
    rescues = {**search.rescues, cell: rescue}
    return search._replace(seats=search.seats.scored(1), rescues=rescues), (step, words(who=who))


def _can_help(search: Search, player: Player) -> bool:
    """Whether this player could still share a rescue that was made in this round."""
    return not search.mapped or any(map(search.found_this_round, search.steps(player)))
