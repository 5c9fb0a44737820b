"""Finished games."""

from contextlib import suppress

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from tablehand.model.errors import GameFailed
from tablehand.table.records import Fame
from tablehand_web.board.live import live
from tablehand_web.http.guard import in_control, only_in_control
from tablehand_web.http.responses import download
from tablehand_web.http.screen_language import showing, shown_language
from tablehand_web.services import History, services

PAGE_SIZE = 10

routes = Blueprint("history", __name__)


@routes.before_request
def guard_names() -> ResponseReturnValue | None:
    return only_in_control() if services().viewing.now().settings.web.private_history else None


@routes.before_app_request
def hear_the_time() -> None:
    """Takes the time from a paired phone, so that "today" is right on a box with no clock."""
    if (seconds := request.cookies.get("tablehand-clock", type=int)) and in_control():
        services().controls.tell_the_time(seconds)


@routes.get("/history")
def games() -> str:
    history, before = _history(), request.args.get("before", type=int)
    today = "today" in request.args
    found = history.games(before, PAGE_SIZE + 1, today)
    newest = history.games(None, 1) if before is not None else []
    has_newer = before is not None and newest and before <= newest[0].id
    return render_template(
        "history/history.html",
        records=found[:PAGE_SIZE],
        older=found[PAGE_SIZE - 1].id if found[PAGE_SIZE:] else None,
        newer=(before or 0) + PAGE_SIZE if has_newer else None,
        hall=[] if today else [(fame, _best_alone(fame)) for fame in history.hall_of_fame()],
        today=today,
    )


@routes.get("/history/<int:number>")
def replay(number: int) -> str:
    history = _history()
    record, step = history.game(number), request.args.get("step", type=int)
    moment = history.replay(number, step, in_control()) if record.readable else None
    if moment is None:
        return render_template("history/result.html", record=record)
    with showing(shown_language().for_game(record.game)):
        board = live().renderer.render(moment.update, replaying=True, revealed=moment.revealed)
    return render_template("history/replay.html", record=record, moment=moment, board=Markup(board))


@routes.get("/history/<int:number>.taps")
def taps(number: int) -> Response:
    tap_list = services().history.taps(number, in_control())
    return download(tap_list, f"game-{number}.taps", "text/plain")


@routes.get("/history.csv")
def results() -> Response:
    return download(services().history.results_csv(), "tablehand-games.csv", "text/csv")


def _history() -> History:
    """The history in the screen's language, for pages. Downloads are not translated."""
    return services().history.in_language(shown_language())


def _best_alone(fame: Fame) -> list[tuple[str, str]]:
    """Each game's title, with the person's best result in words."""
    viewing, found = services().viewing, []
    for game_id, result in fame.best_solo.items():
        game, language = viewing.games.find(game_id), shown_language().for_game(game_id)
        text = str(result)
        with suppress(GameFailed):
            if words := game and game.describe_solo_result(result):
                text = language.sentence(words, {})
        found.append((language.translate(game.title) if game else game_id, text))
    return found
