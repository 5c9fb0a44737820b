"""The settings page, for a paired phone."""

from collections.abc import Iterable
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from tablehand.model.cards import parse_card
from tablehand.table.commands import Choose, Rename
from tablehand.table.public import Update
from tablehand_web.board.house_rules import chosen_rules, way_of, with_way
from tablehand_web.http.answers import (
    ask_first,
    gettext,
    show_errors_on,
    shown_before,
    uploaded_file,
)
from tablehand_web.http.guard import only_in_control, phone_key
from tablehand_web.routes.joining import shown_label
from tablehand_web.services import services

routes = Blueprint("settings", __name__)
routes.before_request(only_in_control)


@routes.get("/settings")
def settings(error: str = "") -> str:
    viewing, controls = services().viewing, services().controls
    update = viewing.now()
    rules = chosen_rules(update)
    return render_template(
        "settings.html",
        settings=update.settings,
        device=update.state.device,
        rules=rules,
        ways={game.id: way_of(game, rules) for game in viewing.games},
        shown=_on_the_page(update),
        phones={phone: shown_label(label) for phone, label in services().pairing.phones.items()},
        this_phone=services().pairing.phone_of(phone_key()),
        restored_on=controls.day_of_last_restore(),
        error=error,
    )


@routes.post("/settings")
def save() -> ResponseReturnValue:
    """Saves what was changed, so that the rest still follows the file and other phones."""
    show_errors_on(settings)
    form = request.form
    before = shown_before(dict[str, Any]) or _on_the_page(services().viewing.now())
    rules = set(form.getlist("rule"))
    if "way" in form:
        # A way to play replaces the game's saved rules, but not one that was ticked just now.
        saved = before.get("table.rules")
        just_ticked = {rule for rule in rules if isinstance(saved, list) and rule not in saved}
        rules = with_way(rules, form["way"]) | just_ticked
    wanted = {**_rules(rules), **_sound(), "table.reminder": "reminder" in form}
    if "speed" in form:
        wanted["voice.speed"] = form.get("speed", 0, type=int)
    return _choose({path: value for path, value in wanted.items() if value != before.get(path)})


@routes.post("/settings/rules")
def set_rules() -> ResponseReturnValue:
    return _choose(_rules(request.form.getlist("rule")))


@routes.post("/settings/sound")
def set_sound() -> ResponseReturnValue:
    return _choose(_sound())


@routes.post("/settings/name")
def rename() -> ResponseReturnValue:
    form = request.form
    token = parse_card(form.get("token", ""))
    services().controls.send(Rename(token, form.get("name", ""), form.get("say_as")))
    return redirect("/people?saved", 303)


@routes.post("/settings/unpair")
def unpair() -> ResponseReturnValue:
    pairing, phone = services().pairing, request.form.get("phone")
    this_phone = pairing.phone_of(phone_key())
    if phone == this_phone:
        question = gettext("Unpair this phone?")
        effect = gettext("It can then only watch, until you pair it again.")
    else:
        question = gettext("Unpair that phone?") if phone else gettext("Unpair all other phones?")
        effect = gettext("An unpaired phone can only watch, and the control code changes.")
    ask_first(question, effect, gettext("Yes, unpair"), "/settings")
    pairing.revoke(phone, but=this_phone if "others" in request.form else "")
    services().viewing.wake_followers()
    return redirect("/settings?unpaired", 303)


@routes.post("/settings/undo-unpair")
def undo_unpair() -> ResponseReturnValue:
    show_errors_on(settings)
    services().pairing.undo_revoke()
    services().viewing.wake_followers()
    return redirect("/settings?paired", 303)


@routes.get("/settings/restore")
def ask_to_restore(error: str = "") -> str:
    """With `copy`, it asks about the good copy that is on offer after damage."""
    update, controls = services().viewing.now(), services().controls
    return render_template(
        "restore.html",
        good_copy=update.details.good_copy if "copy" in request.args else None,
        stickers=len(controls.stickers()),
        people=sum(bool(person.name) for person in controls.people()),
        in_progress=update.state.phase in ("dealing", "playing"),
        limit=controls.backup_limit,
        error=error,
    )


@routes.post("/settings/restore")
def restore() -> ResponseReturnValue:
    show_errors_on(ask_to_restore)
    doubts: list[str] = []
    services().controls.restore(uploaded_file(), doubts.append)
    return redirect("/settings?restored&copy" if doubts else "/settings?restored", 303)


@routes.post("/settings/undo-restore")
def undo_restore() -> ResponseReturnValue:
    show_errors_on(settings)
    effect = gettext("That brings back what it replaced, and drops what was played since.")
    ask_first(gettext("Undo the restore?"), effect, gettext("Yes, undo it"), "/settings")
    services().controls.undo_restore()
    return redirect("/settings?undone", 303)


def _on_the_page(update: Update) -> dict[str, Any]:
    table, voice = update.settings.table, update.settings.voice
    return {
        **_rules(chosen_rules(update)),
        "voice.volume": voice.volume,
        "voice.speed": voice.speed,
        "voice.mute": voice.mute,
        "table.story": table.story,
        "table.reminder": table.reminder,
    }


def _rules(rules: Iterable[str]) -> dict[str, Any]:
    return {"table.rules": sorted(services().viewing.games.checked_rules(rules))}


def _sound() -> dict[str, Any]:
    form = request.form
    volume = form.get("volume", -1, type=int)
    if not 0 <= volume <= 100:
        abort(400, gettext("the volume is a number from 0 to 100"))
    return {"voice.volume": volume, "voice.mute": "mute" in form, "table.story": "story" in form}


def _choose(choices: dict[str, Any]) -> ResponseReturnValue:
    services().controls.send(Choose(choices))
    return redirect("/settings?saved", 303)
