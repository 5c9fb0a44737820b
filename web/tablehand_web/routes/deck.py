"""The page of cards and their stickers, for a paired phone."""

import hashlib

from flask import Blueprint, abort, current_app, redirect, render_template, request
from flask.typing import ResponseReturnValue

from tablehand.model.cards import ALL_CARDS, parse_card
from tablehand.model.uids import parse_uid
from tablehand.table.commands import Enrol, ForgetDeck, RemoveSticker, Tap, TapKind
from tablehand.table.public import Imported, Sticker
from tablehand_web.http.guard import only_in_control
from tablehand_web.http.responses import ask_first, show_errors_on, uploaded_file, wants_page
from tablehand_web.http.screen_language import as_shown, gettext, ngettext, shown_language
from tablehand_web.services import services

routes = Blueprint("deck", __name__)
routes.before_request(only_in_control)


@routes.get("/deck")
def deck(imported: Imported | None = None, /, **errors: str) -> str:
    """The Cards page. Each keyword names the form beside which its error is shown."""
    viewing, controls = services().viewing, services().controls
    update = as_shown(viewing.now())
    return render_template(
        "deck.html",
        state=update.state,
        game=update.details.game,
        enrolled=update.details.enrolled,
        stickers=sorted(controls.stickers(), key=lambda sticker: ALL_CARDS.index(sticker.card)),
        limit=controls.deck_limit,
        errors=errors,
        just_imported=imported,
    )


@routes.post("/deck/play")
def play() -> ResponseReturnValue:
    show_errors_on(lambda error: deck(play=error))
    update, form = services().viewing.now(), request.form
    if form.get("revision", 0, type=int) < update.details.moved_at:
        abort(409, gettext("play has moved on, so nothing was changed. Check whose turn it is"))
    card = parse_card(form.get("kind") or form.get("card", ""))
    services().controls.send(TapKind(card) if "kind" in form else Tap(card))
    return redirect("/", 303)


@routes.post("/deck/enrol")
def enrol() -> ResponseReturnValue:
    show_errors_on(lambda error: deck(enrol=error))
    services().controls.send(chosen_enrolment())
    return redirect("/", 303)


@routes.post("/deck/remove")
def remove_sticker() -> ResponseReturnValue:
    show_errors_on(lambda error: deck(remove=error))
    sticker = _chosen_sticker()
    effect = gettext("That sticker then no longer plays {card}.")
    effect = effect.format(card=shown_language().card(sticker.card, article=True))
    ask_first(gettext("Remove this sticker?"), effect, gettext("Yes, remove it"), "/deck")
    services().controls.send(RemoveSticker(sticker.uid))
    return redirect(f"/deck?removed={sticker.card}", 303)


@routes.post("/deck/replace")
def replace_sticker() -> ResponseReturnValue:
    show_errors_on(lambda error: deck(remove=error))
    old = _chosen_sticker()
    services().controls.send(Enrol(old.card, by_kind=old.spare, replaces=old.uid))
    return redirect("/", 303)


@routes.post("/deck/import")
def import_deck() -> ResponseReturnValue:
    show_errors_on(lambda error: deck(file=error))
    imported = import_upload()
    if imported.notes:  # too long for an address
        return deck(imported)
    return redirect(f"/deck?imported={imported.stickers}", 303)


@routes.post("/deck/forget")
def forget_deck() -> ResponseReturnValue:
    show_errors_on(lambda error: deck(file=error))
    forget_every_sticker(back="/deck")
    return redirect("/deck?forgotten", 303)


def forget_every_sticker(back: str) -> None:
    effect = gettext("You must then enrol every card again, or import a deck file.")
    ask_first(gettext("Forget every sticker?"), effect, gettext("Yes, forget them"), back)
    if "sure" not in request.form:
        abort(400, gettext("confirm that the table should forget every card"))
    services().controls.send(ForgetDeck())


def chosen_enrolment() -> Enrol:
    form = request.form
    what = form.get("by-kind") or form.get("what") or form.get("card", "")
    return Enrol(what, by_kind="by-kind" in form)


def _chosen_sticker() -> Sticker:
    controls, uid = services().controls, parse_uid(request.form.get("uid", ""))
    sticker = next((sticker for sticker in controls.stickers() if sticker.uid == uid), None)
    if sticker is None:
        abort(400, gettext("the deck has no such sticker; it may be removed already"))
    return sticker


def import_upload() -> Imported:
    if "upload" in request.form:
        return services().controls.import_deck(_asked_about(request.form["upload"]))
    controls, data = services().controls, uploaded_file().read()
    if wants_page() and (count := controls.count_changed_stickers(data)):
        effect = ngettext(
            "The file moves {count} known sticker to another card.",
            "The file moves {count} known stickers to other cards.",
            count,
        )
        question = gettext("Change stickers that the table knows?")
        yes = gettext("Yes, import it")
        ask_first(question, effect.format(count=count), yes, "/deck", upload=_keep(data))
    return controls.import_deck(data)


def _keep(data: bytes) -> str:
    """Holds an upload while its question is open, since a browser cannot send it again."""
    name = hashlib.sha256(data).hexdigest()
    current_app.extensions["deck_upload"] = {name: data}
    return name


def _asked_about(name: str) -> bytes:
    kept: dict[str, bytes] = current_app.extensions.get("deck_upload", {})
    return kept.get(name) or abort(400, gettext("choose a file first"))
