"""What each card means during a game, and after it."""

from tablehand.games.match import Match
from tablehand.model.cards import ANIMALS, CONTROLS, GO, OOPS, Card
from tablehand.model.errors import GameFailed
from tablehand.model.events import CardName, Events, Player, Term
from tablehand.table.choosing import sorting
from tablehand.table.choosing.seating import back_to_menu, choose, start
from tablehand.table.messages import Say
from tablehand.table.play import moves, redoing, scores, stories, tokens, undoing
from tablehand.table.play.telling import tell
from tablehand.table.replies import ask, briefly, reply, say
from tablehand.table.state import Question, Table


def while_playing(table: Table, match: Match, card: Card, again: bool) -> Table:
    if match.accepts(card):
        return moves.play(table, match, card, again)
    if card == OOPS:
        return undoing.undo(table, match)
    if card == GO:
        return _say_again(table, match)
    if card in CONTROLS:
        return ask(table, Question("finish", (Say.FINISH(),), (card,)))
    if card in ANIMALS:
        return tokens.answer(table, match, Player(card))
    return reply(table, Say.NOT_IN_GAME())


def once_over(table: Table, match: Match, card: Card) -> Table:
    if card == GO:
        # A family's own game may have been changed or removed since this match began.
        if game := table.games.find(match.game.shelf_id):
            return start(table, game)
        return back_to_menu(table, Say.GAME_REMOVED())
    if card == OOPS and match.is_settled:
        return reply(table, Say.CLOSED() if match.closed else Say.SECRET_IS_OUT())
    if card == OOPS:
        return undoing.undo(table, match)
    if card in ANIMALS:
        return say(table, *scores.final_scores(table, match))
    # The game's own cards are being tidied away, even one that could start another game.
    if card not in match.game.cards and (game := table.games.started_by(card)):
        return choose(table, game)
    return reply(table)


def answer_yes(table: Table, match: Match, question: Question) -> Table:
    if question.makes_a_move:
        return moves.take(table, match, match.play_step(question.cards[0]))
    if question.name == "redo":
        return redoing.redo(table, match, question.cards)
    try:
        finished = tell(table, match.finish())
    except GameFailed:  # a game that cannot work out its result must not keep the table for good
        return reply(table._replace(game=None, match=None, lent={}, earlier=()), Say.MATCH_LOST())
    card = question.cards[0]
    if (other := table.games.started_by(card)) and other.id != match.game.id:
        hint = Say.CHOOSES(card=CardName(card), game=Term(other.title))
        return say(finished, *finished.events, hint)
    return finished


def set_up_again(table: Table) -> Events:
    """Which cards to use and how to lay them, for as long as the game has had no step."""
    if (match := table.match) is None or match.now.steps or match.over:
        return ()
    events = (*sorting.whole_list(table, match.game), *match.now.events)
    return tuple(event._replace(again=True) for event in events)


def _say_again(table: Table, match: Match) -> Table:
    """Answers GO on a turn: the last instruction, the scores, how a turn goes, and the scene."""
    match table.repeated[1] % 4:
        case 1:
            hint = match.game.hint(match.view)
            events = (*briefly(table.instruction), *hint) if hint else table.instruction
            events = set_up_again(table) or events
        case 2 if len(match.now.seats) == len(ANIMALS):
            return say(table, *scores.all_scores(match))  # the GO before said whose turn it is
        case 2:
            events = scores.all_scores(match)
        case 3:
            how = match.game.how_to_move(match.view) or Say.HOW_TO_MOVE()
            return stories.with_rules(reply(table, how._replace(again=True)), match)
        case _:
            return stories.with_scene(reply(table), match.game)
    return reply(table, *(event._replace(again=True) for event in events))
