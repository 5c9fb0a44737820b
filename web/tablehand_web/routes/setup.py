"""The step-by-step set-up of a new box. While its cookie is set, pages show Back and Next."""

from contextlib import suppress
from typing import NamedTuple

from flask import Blueprint, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from tablehand.model.errors import TablehandError
from tablehand.model.events import translatable
from tablehand_web.board.house_rules import choice_of_way, chosen_rules, way_of
from tablehand_web.http.guard import in_control, only_in_control
from tablehand_web.http.responses import show_errors_on
from tablehand_web.routes.deck import chosen_enrolment, forget_every_sticker
from tablehand_web.services import services

routes = Blueprint("setup", __name__)

COOKIE, COOKIE_LIFE = "tablehand-setup", 4 * 3600
STEPS = {
    "/join": translatable("Pair this phone"),
    "/language": translatable("Language"),
    "/reader": translatable("Card reader"),
    "/speaker": translatable("Speaker"),
    "/lights": translatable("Lights and buttons"),
    "/setup/sticker": translatable("One sticker"),
    "/setup/way": translatable("Way to play"),
    "/setup/cards": translatable("Cards"),
}


class SetupStep(NamedTuple):
    number: int
    total: int
    back: str | None
    next: str | None
    next_title: str


def setting_up() -> bool:
    return COOKIE in request.cookies


def current_step() -> SetupStep | None:
    paths = list(STEPS)
    here = next((n for n, path in enumerate(paths) if request.path.startswith(path)), None)
    if here is None or not (setting_up() or request.blueprint == routes.name):
        return None
    ahead = paths[here + 1] if paths[here + 1 :] and in_control() else None
    back = paths[here - 1] if here > 1 else None
    return SetupStep(here + 1, len(paths), back, ahead, STEPS[ahead] if ahead else "")


@routes.app_context_processor
def show_step() -> dict[str, object]:
    return {"setup_step": current_step()}


@routes.before_app_request
def keep_open() -> None:
    """Keeps the set-up open during a visit, and reopens one that was left unfinished."""
    if current_step() and request.method == "GET":
        services().controls.note_setup_visit()
        if services().viewing.now().details.setup.stage == "unfinished" and in_control():
            _open()


@routes.before_request
def guard_steps() -> ResponseReturnValue | None:
    return None if request.path == "/setup" else only_in_control()


@routes.get("/setup")
def begin() -> ResponseReturnValue:
    if in_control() or not services().pairing.phones:
        _open()
    response = make_response(redirect("/language" if in_control() else "/join", 303))
    response.set_cookie(COOKIE, "on", max_age=COOKIE_LIFE, httponly=True, samesite="Lax")
    return response


@routes.get("/setup/sticker")
def sticker() -> str:
    tag = services().viewing.now().details.setup.tried
    return render_template(
        "setup/sticker.html",
        tag=tag,
        is_phone=bool(tag and tag.is_phone),
        is_ntag=bool(tag and tag.uid.count(":") == 6),
        readers=[device for device in services().readers.devices() if device.in_use],
    )


@routes.get("/setup/way")
def way(error: str = "") -> str:
    viewing = services().viewing
    rules = chosen_rules(viewing.now())
    ways = {game.id: way_of(game, rules) for game in viewing.games}
    return render_template("setup/way.html", ways=ways, error=error)


@routes.post("/setup/way")
def choose_way() -> ResponseReturnValue:
    show_errors_on(way)
    services().controls.send(choice_of_way(request.form.get("way", "")))
    return redirect("/setup/way?saved", 303)


@routes.get("/setup/cards")
def cards(error: str = "") -> str:
    update = services().viewing.now()
    return render_template(
        "setup/cards.html",
        enrolled=update.details.enrolled,
        stickers=services().controls.stickers(),
        has_reader=bool(update.state.device.readers),
        error=error,
    )


@routes.post("/setup/cards")
def finish() -> ResponseReturnValue:
    """Ends the set-up, and starts enrolling if any cards were chosen."""
    show_errors_on(cards)
    if (enrolment := chosen_enrolment()).what:
        services().controls.send(enrolment)
    services().controls.change_setup("finished")
    response = make_response(redirect("/", 303))
    response.delete_cookie(COOKIE)
    return response


@routes.post("/setup/cards/afresh")
def start_afresh() -> ResponseReturnValue:
    show_errors_on(cards)
    forget_every_sticker(back="/setup/cards")
    return redirect("/setup/cards", 303)


def _open() -> None:
    with suppress(TablehandError):  # the steps must work on a box that cannot save, too
        services().controls.change_setup("open")
