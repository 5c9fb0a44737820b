"""The board, its buttons, and the pages on how to play."""

from typing import Any

from flask import Blueprint, Response, abort, g, redirect, render_template, request, send_file
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from tablehand.games.base import Game
from tablehand.model.cards import OOPS, parse_card
from tablehand.model.teaching import at_the_table, in_force
from tablehand.table.commands import (
    ChangeSeat,
    ChooseGame,
    LeaveOut,
    SeatPerson,
    ShowShelf,
    StopEnrolling,
    Tap,
    TapKind,
)
from tablehand.table.public import Update
from tablehand_web.board.house_rules import choice_of_way, chosen_rules, way_of
from tablehand_web.board.live import live
from tablehand_web.board.templating import templates
from tablehand_web.http.guard import (
    controls_the_board,
    in_control,
    only_watches,
    phone_key,
    remember_phone,
    require_control,
)
from tablehand_web.http.responses import download, json_bytes, wants_page
from tablehand_web.http.screen_language import gettext, own_code, showing, shown_language
from tablehand_web.routes.joining import pair_by_link
from tablehand_web.services import services

routes = Blueprint("scoreboard", __name__)


@routes.get("/")
def index() -> ResponseReturnValue:
    if "code" in request.args:
        return redirect("/", 303) if in_control() else pair_by_link(request.args["code"])
    update, control = services().viewing.now(), controls_the_board()
    if not control:
        g.may_be_framed_by = update.settings.web.embed
    board = Markup(live().board(update, control, own_code()).html)
    page = render_template("board/page.html", board=board, update=update, watching=only_watches())
    return remember_phone(Response(page), phone_key()) if control and phone_key() else page


@routes.get("/board")
def board() -> Response:
    """The board as JSON, for a browser that polls because it has no stream."""
    update = services().viewing.now()
    return json_bytes(live().board(update, controls_the_board(), own_code()).message())


@routes.post("/play")
def play() -> ResponseReturnValue:
    require_control()
    update = _press(request.form.get("revision", type=int))
    if wants_page():
        return redirect("/", 303)
    return json_bytes(live().board(update, True, own_code()).message())


@routes.get("/how")
def how_to_play_this_game() -> ResponseReturnValue:
    games, update = services().viewing.games, services().viewing.now()
    if (chosen := update.details.game) and (
        games.find(chosen.id) or update.state.phase == "playing"
    ):
        return redirect(f"/how/{chosen.shelf_id}")
    return redirect(f"/how/{_game(next((game.id for game in games), None)).id}")


@routes.get("/how/<game_id>")
def how_to_play(game_id: str) -> str:
    update = services().viewing.now()
    playing = update.details.game if update.state.phase in ("dealing", "playing") else None
    in_progress = playing and playing.shelf_id == game_id
    game = playing if playing and in_progress else _game(game_id)
    start_card = services().viewing.games.start_card(game)
    chosen = update.state.rules if in_progress else chosen_rules(update)
    rules = set(services().viewing.games.rules_for(game, chosen))
    with showing(shown_language().for_game(game.id)):
        own = templates().render_of_game(game, "rules.html", rules=rules)
        return render_template(
            "how.html",
            game=game,
            teaching=in_force(game.teaching, rules),
            at_the_table=at_the_table(start_card, game.cards, game.takes_go, bool(game.drop_in)),
            scene=update.settings.table.scene_for(game.id) or game.opening,
            needed=services().viewing.cards_for(game, frozenset(rules)),
            own_rules=own and Markup(own),
            rules=rules,
            start_card=start_card,
            way=way_of(game, rules),
            practice=update.details.practice,
        )


@routes.get("/games/<game_id>/style.css")
def style(game_id: str) -> Response:
    file = _game(game_id).folder / "style.css"
    return send_file(file) if file.is_file() else abort(404)


@routes.get("/deck.pdf")
def printable_deck() -> Response:
    game = _game(request.args["game"]) if "game" in request.args else None
    pdf = services().viewing.deck_pdf(request.args.get("paper", "a4"), shown_language().code, game)
    return download(pdf, f"{game.id if game else 'tablehand'}-cards.pdf", "application/pdf")


def _press(revision: int | None) -> Update:
    """Does what the pressed button asks for. Each kind of button has its own field name."""
    controls, form = services().controls, request.form
    if (slot := form.get("slot", type=int)) is not None:
        return controls.flip(slot, revision)
    if "deal" in form:
        return controls.deal(revision)
    if "stop-enrolling" in form:
        return controls.send(StopEnrolling(), revision)
    if "damage" in form:
        return services().safekeeping.dismiss_damage()
    if (place := form.get("leave-out", type=int)) is not None:
        return controls.send(LeaveOut(place), revision)
    if (person := form.get("person", type=int)) is not None:
        return controls.send(SeatPerson(person), revision)
    if "game" in form:
        return controls.send(ChooseGame(form["game"]), revision)
    if "shelf" in form:
        return controls.send(ShowShelf(), revision)
    if "seat" in form:
        return controls.send(ChangeSeat(parse_card(form["seat"])), revision)
    if "kind" in form:
        return controls.send(TapKind(parse_card(form["kind"])), revision)
    if "way" in form:
        return controls.send(choice_of_way(form["way"]), revision)
    card = parse_card(form.get("card", ""))
    return controls.undo(revision) if card == OOPS else controls.send(Tap(card), revision)


def _game(game_id: str | None) -> Game[Any]:
    return services().viewing.games.find(game_id) or abort(404, gettext("there is no such game"))
