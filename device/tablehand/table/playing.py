"""Taps during a game, and after it."""

from tablehand.games.base import Refusal, SoloOffer, Step
from tablehand.games.match import Match, begin
from tablehand.model.cards import ANIMALS, CONTROLS, GO, OOPS, Card
from tablehand.model.errors import GameFailed, TablehandError
from tablehand.model.events import CardName, Event, Events, Player, Term
from tablehand.model.people import SeatChange
from tablehand.model.wording import worded
from tablehand.table import scores
from tablehand.table.messages import Say
from tablehand.table.replies import CARDS_NAMED, a_few, ask, awaited, briefly, reply, say
from tablehand.table.seating import back_to_menu, cancel, choose, repeatable, start
from tablehand.table.state import Question, Table

_SEAT_CHANGED = {"join": Say.JOINED, "away": Say.AWAY, "back": Say.BACK}
_SEAT_UNDONE = {"join": Say.JOIN_UNDONE, "away": Say.AWAY_UNDONE, "back": Say.BACK_UNDONE}


def while_playing(table: Table, match: Match, card: Card) -> Table:
    if match.accepts(card):
        return _play(table, match, card)
    if card == OOPS:
        return _undo(table, match)
    if card == GO:
        return _say_again(table, match)
    if card in CONTROLS:
        return ask(table, Question("finish", (Say.FINISH(),), (card,)))
    if card in ANIMALS:
        return _token(table, match, Player(card))
    return reply(table, Say.NOT_IN_GAME())


def once_over(table: Table, match: Match, card: Card) -> Table:
    if card == GO:
        # A family's own game may have been changed or removed since this match began.
        if game := table.games.find(match.game.id):
            return start(table, game)
        return back_to_menu(table, Say.GAME_REMOVED())
    if card == OOPS:
        return reply(table, Say.CLOSED()) if match.closed else _undo(table, match)
    if card in ANIMALS:
        return say(table, *scores.final_scores(table, match))
    # The game's own cards are being tidied away, even one that could start another game.
    if card not in match.game.cards and (game := table.games.started_by(card)):
        return choose(table, game)
    return reply(table)


def answer_yes(table: Table, match: Match, question: Question) -> Table:
    if question.by_game:
        return _take(table, match, match.play_step(question.cards[0]))
    if question.name == "redo":
        return _redo(table, match, question.cards)
    try:
        finished = tell(table, match.finish())
    except GameFailed:  # a game that cannot work out its result must not keep the table for good
        return reply(table._replace(game=None, match=None, lent={}, earlier=()), Say.MATCH_LOST())
    card = question.cards[0]
    if (other := table.games.started_by(card)) and other.id != match.game.id:
        hint = Say.CHOOSES(card=CardName(card), game=Term(other.title))
        return say(finished, *finished.events, hint)
    return finished


def seat_change(table: Table, token: Card) -> SeatChange | None:
    match = table.match
    change = match.seat_change(token) if match and not table.enrolment else None
    # After a swap of animals, a free animal may belong to someone who is playing already.
    seated = map(table.person_id, match.now.seats if match else ())
    return None if change == "join" and table.roster.holders[token] in seated else change


def change_seat(table: Table, token: Card, only: str = "") -> Table:
    match, change = table.match, seat_change(table, token)
    if match is None or change is None or only not in ("", change):
        raise TablehandError(worded("that player cannot join, go away or come back now"))
    if change == "join":
        match = match._replace(people={**match.people, token: table.roster.holders[token]})
    after = match.change_seat(token)
    changed = tell(table._replace(repeated=("", 0)), after, *step_events(table, after))
    return changed._replace(instruction=changed.instruction or table.instruction)


def has_just_dealt(match: Match) -> bool:
    now = match.now
    is_dealt_card = not (now.mover or now.seat_change) and now.card in match.game.cards
    return is_dealt_card and not (match.finished_early or match.just_mended or match.closed)


def take_back_deal(table: Table) -> Table:
    if (match := table.match) is None or not has_just_dealt(match):
        raise TablehandError(worded("there is no deal to take back"))
    while has_just_dealt(match) and (earlier := match.pop()):
        match = earlier
    return tell(table, match, Say.TAKEN_BACK())


def offer_redo(table: Table, cards: tuple[Card, ...], *before: Event) -> Table:
    offer: Events = (Say.REDO(count=len(cards), cards=a_few(cards)),)
    if len(cards) > CARDS_NAMED:
        offer = (Say.REDO_MANY(count=len(cards)), Say.IN_ORDER(cards=a_few(cards)))
    return ask(table, Question("redo", (*offer, *awaited(table)), cards), *briefly(before))


def tell(table: Table, match: Match, *events: Event) -> Table:
    """Puts the match on the table, and says these events and then the result or who is next."""
    table = scores.with_match(table, match)._replace(instruction=repeatable(events))
    if match.over:
        return say(table, *briefly(events), *scores.result(match))
    return reply(table, *events)


def step_events(table: Table, match: Match) -> Events:
    """What the table says for the last step: any change of seats, and then the game's events."""
    now, game = match.now, match.game
    if change := now.seat_change:
        return (_SEAT_CHANGED[change](who=Player(now.card)), *now.events)
    if now.before is None or not table.settings.now.table.story:
        return now.events
    known = table.match if table.match and table.match.now is now.before else match.at(now.before)
    return game.narrate(known.view, match.view, now.events)


def _play(table: Table, match: Match, card: Card) -> Table:
    outcome = match.consider(card)
    if isinstance(outcome, Step):
        return _take(table, match, match.push(card, outcome))
    if isinstance(outcome, Refusal):
        return reply(table, Say.REFUSED(), outcome.why)
    return ask(table, Question(outcome.question, (outcome.event,), (card,), by_game=True))


def _take(table: Table, match: Match, after: Match) -> Table:
    """Makes a move. If it looks like a flip that was forgotten, offers to replay the later ones."""
    events, missed = step_events(table, after), match.taken_back
    # Whether an offer came would tell of a card that was only shown, and GO must stay a move.
    can_offer = after.turn is not None and not (after.now.is_secret or after.view.secret_move)
    if len(missed) >= 2 and after.now.card not in missed and can_offer:
        return offer_redo(tell(table, after, *after.now.events), missed, *after.now.events)
    told = tell(table, after, *events)
    turn_is_kept = match.game.keeps_turn and after.now.mover and after.turn == match.turn
    if turn_is_kept or (after.view.dealing and not match.view.dealing):
        return say(told, *events)
    return told


def _redo(table: Table, match: Match, cards: tuple[Card, ...]) -> Table:
    match, count = match.redo(cards)
    if match.turn is None:
        return tell(table, match)
    if count < len(cards):
        return tell(table, match, Say.PARTLY_REDONE(count=count, total=len(cards)))
    return tell(table, match, Say.REDONE(), scores.changed_scores(match))


def _undo(table: Table, match: Match) -> Table:
    earlier = match.pop()
    if earlier is None:
        return cancel(table, match)
    order = _what_goes_back(match)
    if order is None:
        return tell(table, earlier, Say.TAKEN_BACK())
    undone = Say.UNDONE(who=order.fields["who"]) if "who" in order.fields else Say.UNDONE()
    orders: Events = (order,)
    if match.now.seat_change == "join" and not (match.just_mended or match.finished_early):
        orders += tuple(filter(None, [match.game.take_back_join(match.now.events)]))
    return tell(table, earlier, undone, *orders)._replace(instruction=orders)


def _what_goes_back(match: Match) -> Event | None:
    """The instruction that puts the real cards back as they were before the last step."""
    now = match.now
    if match.just_mended:
        return Say.UNMENDED()
    if match.finished_early:
        return Say.UNFINISHED()
    if now.seat_change:
        return _SEAT_UNDONE[now.seat_change](who=Player(now.card))
    return match.game.take_back(now.events) or (Say.FLIP_BACK(who=now.mover) if now.mover else None)


def _say_again(table: Table, match: Match) -> Table:
    """Answers GO on a turn: the last instruction, then the scores, then how a turn goes."""
    match table.repeated[1] % 3:
        case 1:
            hint = match.game.hint(match.view)
            events = (*briefly(table.instruction), *hint) if hint else table.instruction
        case 2 if len(match.now.seats) == len(ANIMALS):
            return say(table, scores.all_scores(match))  # the GO before said whose turn it is
        case 2:
            events = (scores.all_scores(match),)
        case _:
            events = (match.game.how_to_move(match.view) or Say.HOW_TO_MOVE(),)
    return reply(table, *(event._replace(again=True) for event in events))


def _token(table: Table, match: Match, player: Player) -> Table:
    """Answers an animal's card: it says the score, and when repeated it changes the seat."""
    change, taps = seat_change(table, player), table.repeated[1]
    if taps > 1 and player in match.now.seats and (offer := match.solo_offer):
        return _take_solo_offer(table, match, offer)
    if change is None and player not in match.now.seats:
        if len(match.now.seats) >= match.game.players[-1]:
            return reply(table, Say.NO_SEAT_LEFT())
        later = match.game.drop_in and match.turn is None
        return reply(table, Say.JOIN_LATER(who=player) if later else Say.NOT_IN_GAME())
    if match.turn is None and match.view.question:
        # The whole question after the scores would be too much to follow.
        question = (event.without_words() for event in awaited(table))
        return say(table, *scores.standing(match, player), *question, Say.CARRY_ON())
    if change is None or (change, taps) == ("away", 1):
        # GO would be a move in this game, so the animal says the last instruction again instead.
        again = table.instruction if match.game.takes_go else ()
        standing = scores.standing(match, player)
        return reply(table, *standing, *(event._replace(again=True) for event in again))
    if (change, taps) == ("join", 1):
        return say(table, Say.JOIN_HINT(who=player))
    if (change, taps) == ("back", 1):
        return say(table, scores.standing(match, player)[0], Say.BACK_HINT(who=player))
    if (change, taps) == ("away", 2):
        return reply(table, Say.AWAY_HINT(who=player))
    return change_seat(table, player)


def _take_solo_offer(table: Table, match: Match, offer: SoloOffer) -> Table:
    """The second tap says what one more will do, and the third switches the rule on."""
    player = match.now.seats[0]
    if table.repeated[1] == 2:
        return say(table, offer.once_more(who=player))
    setup = match.setup._replace(rules=match.setup.rules | {offer.rule})
    again = begin(match.game, setup, match.number, match.people)
    told = tell(table._replace(repeated=("", 0)), again, offer.taken(who=player))
    return told._replace(instruction=table.instruction)
