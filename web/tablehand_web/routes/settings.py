"""The Settings page and what it leads to: language, paired phones and restoring a backup."""

from importlib.metadata import version
from operator import attrgetter
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from tablehand.language.catalogue import checked_code
from tablehand.model.cards import HORSES
from tablehand.settings.schema import PageField, page_fields
from tablehand.table.commands import Choose
from tablehand.table.public import Update
from tablehand_web.board.house_rules import chosen_rules, way_of, with_way
from tablehand_web.http.guard import in_control, only_in_control, phone_key
from tablehand_web.http.responses import ask_first, show_errors_on, shown_before, uploaded_file
from tablehand_web.http.screen_language import gettext, own_code
from tablehand_web.routes.deck import deck
from tablehand_web.routes.joining import shown_label
from tablehand_web.routes.own_games import own_games
from tablehand_web.services import services

routes = Blueprint("settings", __name__)


@routes.before_request
def guard_pages() -> ResponseReturnValue | None:
    """Anyone may choose the language of their own screen. The rest needs control."""
    return None if request.endpoint == "settings.languages" else only_in_control()


@routes.get("/settings")
def settings(error: str = "") -> str:
    viewing, controls = services().viewing, services().controls
    update = viewing.now()
    rules = chosen_rules(update)
    return render_template(
        "settings/settings.html",
        fields=sorted(page_fields(), key=lambda field: field.control == "switch"),
        version=version("tablehand"),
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
    wanted: dict[str, Any] = {field.path: _submitted(field) for field in page_fields()}
    wanted["table.rules"] = sorted(services().viewing.games.checked_rules(rules))
    wanted["table.hidden_games"] = _ids_among(form.getlist("hide"))
    if "horses_card" in form:
        wanted["table.horses_card"] = services().viewing.games.named(form["horses_card"]).id
    changed = {path: value for path, value in wanted.items() if value != before.get(path, value)}
    services().controls.send(Choose(changed))
    return redirect("/settings?saved", 303)


@routes.get("/language")
def languages(error: str = "") -> str:
    viewing = services().viewing
    return render_template(
        "settings/language.html",
        own_names={code: viewing.languages[code].own_name for code in viewing.languages.codes},
        spoken=viewing.now().state.language,
        on_screen=own_code(),
        control=in_control(),
        error=error,
    )


@routes.post("/language")
def choose_language() -> ResponseReturnValue:
    show_errors_on(languages)
    code = checked_code(request.form.get("language", ""))
    services().controls.send(Choose({"table.language": code}))
    # A screen that had chosen this language for itself follows the table again.
    return redirect("/language?saved&lang=" if own_code() == code else "/language?saved", 303)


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
    """Asks before a restore. With `?copy`, it offers the good copy after damage."""
    update, controls = services().viewing.now(), services().controls
    return render_template(
        "settings/restore.html",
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


@routes.get("/too-large")
def explain_oversized_form() -> ResponseReturnValue:
    """The server sends a browser here when its form was too large to be read."""
    message = gettext("that file is too large, so nothing was changed")
    if request.args.get("path") == "/deck/import":
        return deck(file=message), 413
    if request.args.get("path") == "/maker/import":
        return own_games(message), 413
    if request.args.get("path") != "/settings/restore":
        abort(413, gettext("that was too much to send at once, so nothing was changed"))
    return ask_to_restore(message), 413


def _on_the_page(update: Update) -> dict[str, Any]:
    """The value of each setting in the form, by its path."""
    values = {field.path: attrgetter(field.path)(update.settings) for field in page_fields()}
    hidden = _ids_among([game_id.lower() for game_id in update.settings.table.hidden_games])
    on_horses = services().viewing.games.started_by(HORSES)
    values["table.horses_card"] = on_horses and on_horses.id
    return {**values, "table.rules": sorted(chosen_rules(update)), "table.hidden_games": hidden}


def _ids_among(wanted: list[str]) -> list[str]:
    """Those that name an installed game, in the order of the shelf."""
    return [game.id for game in services().viewing.games if game.id in wanted]


def _submitted(field: PageField) -> bool | int:
    if field.control == "switch":
        return field.name in request.form
    number = request.form.get(field.name, type=int)
    if number is None or not field.least <= number <= field.most:
        message = gettext("{setting}: choose a number from {least} to {most}")
        abort(400, message.format(setting=gettext(field.label), least=field.least, most=field.most))
    return number
