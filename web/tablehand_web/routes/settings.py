"""The Settings page and what it leads to: the language and the paired phones."""

from collections.abc import Mapping
from importlib.metadata import version
from operator import attrgetter
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from tablehand.language.catalogue import checked_code
from tablehand.model.cards import HORSES
from tablehand.model.typed import folded
from tablehand.settings.schema import SCENE_LIMIT, PageField, page_fields
from tablehand.table.commands import Choose
from tablehand.table.public import Update
from tablehand_web.board.house_rules import chosen_rules, rules_now, way_of, with_way
from tablehand_web.board.templating import translated
from tablehand_web.http.guard import in_control, only_in_control, phone_key
from tablehand_web.http.responses import ask_first, show_errors_on
from tablehand_web.http.screen_language import gettext, own_code, shown_language
from tablehand_web.http.stale import Values, compare, is_now, shown_or
from tablehand_web.routes.copies import ask_to_restore
from tablehand_web.routes.deck import deck
from tablehand_web.routes.joining import shown_label
from tablehand_web.routes.own_games import own_games
from tablehand_web.services import services

_SCENE = "scene-"  # and a game's id

routes = Blueprint("settings", __name__)


@routes.before_request
def guard_pages() -> ResponseReturnValue | None:
    """Anyone may choose the language of their own screen. The rest needs control."""
    return None if request.endpoint == "settings.languages" else only_in_control()


@routes.get("/settings")
def settings(error: str = "", unsaved: Values | None = None) -> str:
    viewing = services().viewing
    update = viewing.now()
    shown = _on_the_page(update)
    values: dict[str, Any] = {**shown, **(unsaved or {})}
    return render_template(
        "settings/settings.html",
        fields=sorted(page_fields(), key=lambda field: field.control == "switch"),
        version=version("tablehand"),
        device=update.state.device,
        prepared=services().speakers.percent_prepared(),
        ways={game.id: way_of(game, values["table.rules"]) for game in viewing.games},
        scene_limit=SCENE_LIMIT,
        shown=shown,
        values=values,
        phones={phone: shown_label(label) for phone, label in services().pairing.phones.items()},
        this_phone=services().pairing.phone_of(phone_key()),
        error=error,
    )


@routes.post("/settings")
def save() -> ResponseReturnValue:
    """Saves what was changed, so that the rest still follows the file and other phones."""
    show_errors_on(settings)
    form, games, now = (
        request.form,
        services().viewing.games,
        _on_the_page(services().viewing.now()),
    )
    rules = set(form.getlist("rule"))
    if "way" in form:
        # A way to play replaces the game's saved rules, but not one that was ticked just now.
        saved = shown_or(now).get("table.rules")
        just_ticked = {rule for rule in rules if isinstance(saved, list) and rule not in saved}
        rules = with_way(rules, form["way"]) | just_ticked
    wanted: dict[str, Any] = {field.path: _submitted(field) for field in page_fields()}
    wanted["table.rules"] = sorted(games.checked_rules(rules))
    wanted["table.hidden_games"] = _ids_among(form.getlist("hide"))
    wanted["table.own_decks"] = _ids_among(form.getlist("own_deck"))
    for key in now.keys() & form.keys():
        if key.startswith(_SCENE):
            wanted[key] = " ".join(form[key].split())
    if "horses_card" in form:
        wanted["table.horses_card"] = games.named(form["horses_card"]).id
    changes = compare(wanted, now)
    show_errors_on(lambda error: settings(error, changes.mine))
    changes.refuse_clashes(lambda path: _described(path, now[path]))
    scenes = services().viewing.now().settings.table.scenes
    services().controls.send(Choose(_with_scenes(changes.mine, scenes)))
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
    viewing = services().viewing
    now = viewing.now().state.language
    changes = compare({"language": code}, {"language": now}, relies_on=["language"])
    changes.refuse_clashes(lambda _: is_now(gettext("Language"), viewing.languages[now].own_name))
    services().controls.send(Choose({"table.language": code}))
    # A screen that had chosen this language for itself follows the table again.
    return redirect("/language?saved&lang=" if own_code() == code else "/language?saved", 303)


@routes.post("/settings/unpair")
def unpair() -> ResponseReturnValue:
    pairing, phone = services().pairing, request.form.get("phone")
    this_phone = pairing.phone_of(phone_key())
    spared = this_phone if "others" in request.form else ""
    staying = [one for one in pairing.phones if one == spared or phone not in (one, None)]
    keeps_control = this_phone in staying or (staying and this_phone not in pairing.phones)
    if services().viewing.now().settings.table.walk_up and not keeps_control:
        show_errors_on(settings)
        abort(409, gettext("switch walk-up mode off first, or no phone could pair again"))
    if phone == this_phone:
        question = gettext("Unpair this phone?")
        effect = gettext("It can then only watch, until you pair it again.")
    else:
        question = gettext("Unpair that phone?") if phone else gettext("Unpair all other phones?")
        effect = gettext("An unpaired phone can only watch, and the control code changes.")
    ask_first(question, effect, gettext("Yes, unpair"), "/settings")
    pairing.revoke(phone, but=spared)
    services().viewing.wake_followers()
    return redirect("/settings?unpaired", 303)


@routes.post("/settings/undo-unpair")
def undo_unpair() -> ResponseReturnValue:
    show_errors_on(settings)
    services().pairing.undo_revoke()
    services().viewing.wake_followers()
    return redirect("/settings?paired", 303)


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
    hidden = _ids_among(list(map(folded, update.settings.table.hidden_games)))
    on_horses = services().viewing.games.started_by(HORSES)
    values["table.horses_card"] = on_horses and on_horses.id
    values["table.own_decks"] = _ids_among(list(map(folded, update.settings.table.own_decks)))
    for game in services().viewing.games:
        if game.start_card:
            values[_SCENE + game.id] = str(update.settings.table.scene_for(game.id))
    return {**values, "table.rules": sorted(chosen_rules(update)), "table.hidden_games": hidden}


def _with_scenes(changes: dict[str, Any], saved: Mapping[str, str]) -> dict[str, Any]:
    """The form has a field for each game's scene, and the settings keep them all in one."""
    typed = {key.removeprefix(_SCENE): changes[key] for key in changes if key.startswith(_SCENE)}
    scenes = {key: text for key, text in {**saved, **typed}.items() if text}
    others = {key: value for key, value in changes.items() if not key.startswith(_SCENE)}
    return {**others, "table.scenes": scenes} if typed else others


def _described(path: str, value: Any) -> str:
    """Tells this phone what another has chosen."""
    if path == "table.rules":
        return rules_now(value)
    if path.startswith(_SCENE):
        return is_now(gettext("A scene of your own"), value)
    if path == "table.own_decks":
        return is_now(gettext("Games with a deck of their own"), ", ".join(value))
    if path in ("table.hidden_games", "table.horses_card"):
        ids = value if isinstance(value, list) else [value]
        titles = (
            translated(game.title, game)
            for game in services().viewing.games.shelf
            if game.shelf_id in ids
        )
        what = (
            gettext("The choice of hidden games") if ids is value else shown_language().card(HORSES)
        )
        return is_now(what, ", ".join(titles))
    label = next(field.label for field in page_fields() if field.path == path)
    return is_now(gettext(label), str(value))


def _ids_among(wanted: list[str]) -> list[str]:
    """Those that name a game of this table."""
    return sorted(one.shelf_id for one in services().viewing.games.shelf if one.shelf_id in wanted)


def _submitted(field: PageField) -> bool | int:
    if field.control == "switch":
        return field.name in request.form
    number = request.form.get(field.name, type=int)
    if number is None or not field.least <= number <= field.most:
        message = gettext("{setting}: choose a number from {least} to {most}")
        abort(400, message.format(setting=gettext(field.label), least=field.least, most=field.most))
    return number
