"""A family's own games: the list, passing them on as files, and removing one."""

from flask import Blueprint, Response, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue

from tablehand.formats import gamefile
from tablehand.games.flip.description import NOBODY_WINS, Description
from tablehand.games.flip.game import description_of
from tablehand.games.registry import MOST_MADE
from tablehand.model.errors import NotFound, quoted
from tablehand.model.wording import worded
from tablehand.table.commands import RemoveGame, SaveGame
from tablehand_web.http.guard import only_in_control
from tablehand_web.http.responses import ask_first, ask_on, download, show_errors_on, uploaded_file
from tablehand_web.http.screen_language import gettext
from tablehand_web.services import services

routes = Blueprint("own_games", __name__)
routes.before_request(only_in_control)


@routes.get("/maker")
def own_games(error: str = "") -> str:
    return render_template(
        "maker/games.html",
        saved=services().viewing.games.find(request.args.get("saved")),
        update=services().viewing.now(),
        nobody_wins=NOBODY_WINS,
        most=MOST_MADE,
        limit=gamefile.SIZE_LIMIT,
        error=error,
    )


@routes.post("/maker/import")
def import_from_page() -> ResponseReturnValue:
    show_errors_on(own_games)
    # After the question, the file comes back as text.
    text = request.form.get("text")
    game = gamefile.parse_game(text.encode() if text else uploaded_file().read())
    games = services().viewing.games
    game = games.as_imported(game)
    old = next((one for one in games.made if one.id == game.id), game)
    if old != game:
        ask_on("maker/replace.html", {"text": gamefile.format_game(game)}, old=old, new=game)
        if request.form.get("sure") == "both":
            game = games.beside_the_others(game)
    services().controls.send(SaveGame(game))
    return redirect(f"/maker?saved={game.id}", 303)


@routes.post("/maker/remove")
def remove() -> ResponseReturnValue:
    show_errors_on(own_games)
    game = own_game(request.form.get("game", ""))
    question = gettext("Remove {game}?").format(game=game.title)
    effect = gettext("Its finished games stay in History. To keep the game, export it first.")
    ask_first(question, effect, gettext("Yes, remove it"), "/maker")
    services().controls.send(RemoveGame(game.id))
    return redirect("/maker?removed", 303)


@routes.post("/api/games")
def import_game() -> Response:
    game = services().viewing.games.as_imported(gamefile.parse_game(request.get_data()))
    services().controls.send(SaveGame(game))
    return jsonify(id=game.id, **({} if game.can_be_won else {"notes": [NOBODY_WINS]}))


@routes.get("/api/games/<game_id>")
def export_game(game_id: str) -> Response:
    game = services().viewing.games.find(game_id)
    description = description_of(game) if game else own_game(game_id)
    return download(gamefile.format_game(description), f"{description.id}.toml", "application/toml")


def own_game(game_id: str) -> Description:
    for game in services().viewing.games.made:
        if game.id == game_id:
            return game
    raise NotFound(worded("there is no game of your own called {id}", id=quoted(game_id)))
