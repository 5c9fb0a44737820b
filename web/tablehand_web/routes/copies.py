"""Restoring a backup, and the page of the copies that the box has kept."""

from flask import Blueprint, Response, abort, redirect, render_template, request, send_file
from flask.typing import ResponseReturnValue

from tablehand.table.records import Copy
from tablehand_web.http.guard import only_in_control
from tablehand_web.http.responses import ask_on, show_errors_on, uploaded_file
from tablehand_web.http.screen_language import gettext
from tablehand_web.services import services

routes = Blueprint("copies", __name__)
routes.before_request(only_in_control)


@routes.get("/copies")
def copies(error: str = "") -> str:
    return render_template(
        "copies/copies.html", copies=services().safekeeping.copies(), error=error
    )


@routes.get("/copies/<name>")
def download(name: str) -> Response:
    return send_file(services().safekeeping.open_copy(name), as_attachment=True, download_name=name)


@routes.post("/copies/restore")
def restore_copy() -> ResponseReturnValue:
    show_errors_on(copies)
    copy = _chosen_copy()
    ask_on("copies/restore-copy.html", {}, copy=copy, **_what_a_restore_replaces())
    services().safekeeping.restore_copy(copy.file)
    return redirect("/copies?restored", 303)


@routes.post("/copies/delete")
def delete() -> ResponseReturnValue:
    show_errors_on(copies)
    copy = _chosen_copy()
    ask_on("copies/delete.html", {}, copy=copy)
    services().safekeeping.delete_copy(copy.file)
    return redirect("/copies?deleted", 303)


@routes.get("/settings/restore")
def ask_to_restore(error: str = "") -> str:
    limit = services().safekeeping.backup_limit
    return render_template(
        "copies/restore.html", limit=limit, error=error, **_what_a_restore_replaces()
    )


@routes.post("/settings/restore")
def restore() -> ResponseReturnValue:
    show_errors_on(ask_to_restore)
    doubts: list[str] = []
    services().safekeeping.restore(uploaded_file(), doubts.append)
    return redirect("/copies?restored&in-doubt" if doubts else "/copies?restored", 303)


def _chosen_copy() -> Copy:
    found = (one for one in services().safekeeping.copies() if one.file == request.form.get("copy"))
    return next(found, None) or abort(404, gettext("that copy is not on the box any more"))


def _what_a_restore_replaces() -> dict[str, object]:
    controls = services().controls
    return {
        "stickers": len(controls.stickers()),
        "people": sum(bool(person.name) for person in controls.people()),
        "in_progress": services().viewing.now().state.phase in ("dealing", "playing"),
    }
