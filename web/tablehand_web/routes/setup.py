"""The step-by-step set-up of a new box. While its cookie is set, pages show Back and Next."""

from contextlib import suppress
from typing import NamedTuple

from flask import Blueprint, current_app, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from tablehand.model.errors import TablehandError
from tablehand.model.events import translatable
from tablehand_web.board.house_rules import choice_of_way, chosen_rules, rules_now, way_of
from tablehand_web.http.guard import COOKIE_LIFE, in_control, only_in_control, phone_key
from tablehand_web.http.responses import show_errors_on
from tablehand_web.http.stale import compare
from tablehand_web.routes.deck import chosen_enrolment, forget_every_sticker
from tablehand_web.services import services

routes = Blueprint("setup", __name__)

COOKIE = "tablehand-setup"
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


class _Arrival(NamedTuple):
    """The step that a phone is on, and the table's revision when it got there."""

    step: int
    revision: int


def setting_up() -> bool:
    return COOKIE in request.cookies


def current_step() -> SetupStep | None:
    paths = list(STEPS)
    here = next((n for n, path in enumerate(paths) if request.path.startswith(path)), None)
    # The set-up may have ended without this phone, as by a restore. Pairing comes before it opens.
    is_open = services().viewing.now().details.setup.stage != "finished" or not in_control()
    if here is None or not ((setting_up() and is_open) or request.blueprint == routes.name):
        return None
    ahead = paths[here + 1] if paths[here + 1 :] and in_control() else None
    back = paths[here - 1] if here > 1 else None
    return SetupStep(here + 1, len(paths), back, ahead, STEPS[ahead] if ahead else "")


@routes.app_context_processor
def show_step() -> dict[str, object]:
    return {"setup_step": current_step()}


@routes.before_app_request
def note_arrival() -> None:
    """Notes which step a phone has come to. That opens a set-up that is unfinished."""
    if (step := current_step()) and in_control():
        update = services().viewing.now()
        if _arrivals().get(phone_key(), _Arrival(0, 0)).step != step.number:
            _arrivals()[phone_key()] = _Arrival(step.number, update.state.revision)
        if update.details.setup.stage == "unfinished" and request.method == "GET":
            _open()


@routes.before_request
def guard_steps() -> ResponseReturnValue | None:
    return None if request.path == "/setup" else only_in_control()


@routes.get("/setup")
def begin() -> ResponseReturnValue:
    if in_control() or not services().pairing.phones:
        _open()
    _arrivals().pop(phone_key(), None)
    response = make_response(redirect("/language" if in_control() else "/join", 303))
    response.set_cookie(COOKIE, "on", max_age=COOKIE_LIFE, httponly=True, samesite="Lax")
    return response


@routes.get("/setup/sticker")
def sticker() -> str:
    setup = services().viewing.now().details.setup
    tag = setup.tried if setup.tried_at > _arrivals()[phone_key()].revision else None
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
    return render_template("setup/way.html", ways=ways, rules=sorted(rules), error=error)


@routes.post("/setup/way")
def choose_way() -> ResponseReturnValue:
    show_errors_on(way)
    choice, now = (
        choice_of_way(request.form.get("way", "")),
        sorted(chosen_rules(services().viewing.now())),
    )
    changes = compare(choice.choices, {"table.rules": now}, relies_on=["table.rules"])
    changes.refuse_clashes(lambda _: rules_now(now))
    services().controls.send(choice)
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


def _arrivals() -> dict[str, _Arrival]:
    found: dict[str, _Arrival] = current_app.extensions.setdefault("setup_arrivals", {})
    return found


def _open() -> None:
    with suppress(TablehandError):  # the steps must work on a box that cannot save, too
        services().controls.change_setup("open")
