"""The form on which a parent makes a flip game. It works without scripts too."""

from typing import Any

from flask import Blueprint, Response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from tablehand.formats import gamefile
from tablehand.games.flip import pictures
from tablehand.games.flip.described import MadeGame
from tablehand.games.flip.description import NOBODY_WINS, USABLE_CARDS, WITH_AMOUNT
from tablehand.games.flip.game import description_of
from tablehand.model.errors import TablehandError
from tablehand.table.commands import SaveGame
from tablehand_web.http.guard import only_in_control
from tablehand_web.http.responses import show_errors_on, wav
from tablehand_web.http.screen_language import shown_language
from tablehand_web.making.draft import Draft, DraftKind, copy_of, draft_of, submitted
from tablehand_web.making.trying import one_flip, seldom_has_a_winner
from tablehand_web.routes.own_games import own_game
from tablehand_web.services import services

routes = Blueprint("maker", __name__)
routes.before_request(only_in_control)


@routes.get("/maker/edit")
def begin() -> str:
    """The form: empty, or filled in from `?game=ID` to change it, or from `?copy=ID`."""
    if game_id := request.args.get("game"):
        return _form(draft_of(own_game(game_id)))
    if game_id := request.args.get("copy"):
        game = services().viewing.games.named(game_id)
        language = None if isinstance(game, MadeGame) else shown_language().for_game(game.id)
        return _form(copy_of(description_of(game), language))
    return _form(Draft(kinds=(DraftKind(count="8"),)))


@routes.post("/maker/edit")
def change() -> ResponseReturnValue:
    """Each button sends the whole form. Only Save stores anything."""
    draft, form = submitted(request.form), request.form
    if "add" in form:
        kinds = (*draft.kinds, DraftKind())[: gamefile.MOST_KINDS]
        return _form(replace(draft, kinds=kinds), focus=len(kinds))
    if (number := form.get("remove", type=int)) is not None:
        kinds = tuple(kind for at, kind in enumerate(draft.kinds, start=1) if at != number)
        return _form(replace(draft, kinds=kinds), focus=min(number, len(kinds)))
    if "save" not in form:
        return _form(draft)
    show_errors_on(lambda error: _form(draft, error=error))
    games = services().viewing.games
    game = draft.checked(draft.id or games.free_id(gamefile.id_for(draft.title), games.made))
    services().controls.send(SaveGame(game))
    return redirect(f"/maker?saved={game.id}", 303)


@routes.post("/maker/outline")
def outline() -> str:
    """The part of the form that says which cards to use, for the script to keep up to date."""
    return render_template("maker/outline.html", **_outline(submitted(request.form)))


@routes.get("/maker/hear")
def hear() -> Response:
    """What the table would say for the one kind in the query."""
    game = MadeGame(submitted(request.args).filled_in().checked("draft"))
    return wav(services().viewing.sample_audio(one_flip(game)))


def _form(draft: Draft, focus: int = 0, error: str = "") -> str:
    return render_template(
        "maker/form.html",
        draft=draft,
        focus=focus,
        error=error,
        limits=gamefile,
        most_cards=len(USABLE_CARDS),
        with_amount=WITH_AMOUNT,
        pictures=pictures,
        **_outline(draft),
    )


def _outline(draft: Draft) -> dict[str, Any]:
    shown: dict[str, Any] = {"game": None, "problem": "", "nobody_wins": NOBODY_WINS}
    try:
        shown["game"] = game = MadeGame(draft.filled_in().checked("draft"))
    except TablehandError as error:
        return shown | {"problem": str(error)}
    enrolled = services().viewing.now().details.enrolled
    lacking = [card for card in game.cards if enrolled and card not in enrolled]
    return shown | {"lacking": lacking, "seldom": seldom_has_a_winner(game)}
