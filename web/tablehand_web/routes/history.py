"""Finished games."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from tablehand.model.errors import GameFailed
from tablehand.table.records import Fame, SoloRecord
from tablehand_web.board.live import live
from tablehand_web.http.guard import in_control, only_in_control
from tablehand_web.http.responses import download
from tablehand_web.http.screen_language import gettext, showing, shown_language
from tablehand_web.services import services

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
    history = services().history.in_language(shown_language())
    before = request.args.get("before", type=int)
    today = "today" in request.args
    if "game" in request.args or "person" in request.args:
        return _one_hall(history.hall_of_fame())
    found = history.games(before, PAGE_SIZE + 1, today)
    newest = history.games(None, 1) if before is not None else []
    has_newer = before is not None and newest and before <= newest[0].id
    return render_template(
        "history/history.html",
        records=found[:PAGE_SIZE],
        older=found[PAGE_SIZE - 1].id if found[PAGE_SIZE:] else None,
        newer=(before or 0) + PAGE_SIZE if has_newer else None,
        halls={None: []} if today else history.hall_of_fame(),
        in_words=_in_words,
        today=today,
    )


@routes.get("/history/<int:number>")
def replay(number: int) -> str:
    history = services().history.in_language(shown_language())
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


def _one_hall(halls: Mapping[str | None, Sequence[Fame]]) -> str:
    """The hall of fame of one game, or one person's line from that of each game."""
    game_id, number = request.args.get("game"), request.args.get("person", type=int)
    person = next((one for one in halls[None] if one.person == number), None)
    if not (person or (game_id and game_id in halls)):
        abort(404, gettext("the hall of fame has nothing on that"))
    own = {game: one for game in halls for one in halls[game] if game and one.person == number}
    return render_template(
        "history/one-hall.html",
        halls=halls,
        game_id=game_id,
        person=person,
        by_game=own,
        in_words=_in_words,
    )


def _in_words(record: SoloRecord) -> str:
    game = services().viewing.games.find(record.game)
    with suppress(GameFailed):
        if words := game and game.describe_solo_result(record.best):
            return shown_language().for_game(record.game).sentence(words, {})
    return str(record.best)
