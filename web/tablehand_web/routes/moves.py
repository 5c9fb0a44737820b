"""This game's moves, and mending one of them."""

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from tablehand.model.cards import parse_card
from tablehand.table.commands import Mend
from tablehand.table.public import Moves, Update
from tablehand_web.http.guard import for_this_screen, in_control, only_in_control, require_control
from tablehand_web.http.responses import show_errors_on
from tablehand_web.http.screen_language import as_shown, gettext
from tablehand_web.services import services

routes = Blueprint("moves", __name__)


@routes.get("/moves")
def listing(error: str = "") -> str:
    return _page("moves/moves.html", services().viewing.moves(), control=in_control(), error=error)


@routes.get("/moves/<int:step>")
def choose(step: int) -> ResponseReturnValue:
    """Asks how to mend a move. Once `how` is given, previews the new scores."""
    if refusal := only_in_control():
        return refusal
    show_errors_on(listing)
    moves = services().viewing.moves()
    if _has_moved_on(moves.update):  # such as by this very mend, before someone pressed Back
        return redirect("/moves", 303)
    move = next((move for move in moves.moves if move.step == step), None)
    if move is None:
        abort(404, gettext("there is no such move"))

    def choice(error: str = "") -> str:
        return _page("moves/mend.html", moves, move=move, error=error)

    if "how" not in request.args:
        return choice()
    show_errors_on(choice)
    mend = _mend(step)
    preview = services().controls.preview(mend)
    return _page("moves/mend-question.html", moves, move=move, mend=mend, preview=preview)


@routes.post("/moves/<int:step>")
def agree(step: int) -> ResponseReturnValue:
    require_control()
    show_errors_on(listing)
    update = services().viewing.now()
    if _has_moved_on(update):
        abort(409, gettext("the game has moved on, so nothing was changed. Choose the move again"))
    services().controls.send(_mend(step), update.state.revision)
    return redirect("/", 303)


def _page(template: str, moves: Moves, **values: object) -> str:
    update = as_shown(for_this_screen()(moves.update))
    game = update.details.game
    return render_template(template, update=update, moves=moves.moves, game=game, **values)


def _has_moved_on(update: Update) -> bool:
    """Whether a move was made since the page that sent this request was shown."""
    revision = request.values.get("revision", type=int)
    if revision is None:
        abort(400, gettext("choose the move from the list"))
    return revision < update.details.moved_at


def _mend(step: int) -> Mend:
    how, card = request.values.get("how"), request.values.get("card")
    if how == "remove":
        return Mend(step, remove=True)
    if how == "seats":
        return Mend(step, parse_card(request.values.get("animal", "")), of_seats=True)
    if how not in ("insert", "replace"):
        abort(400, gettext("choose what to do with that move"))
    if not card:
        abort(400, gettext("choose a card first"))
    return Mend(step, parse_card(card), remove=how == "replace")
