"""The page that shows how an update stands, and starts one. It needs control."""

from importlib.metadata import version

from flask import Blueprint, redirect, render_template
from flask.typing import ResponseReturnValue

from tablehand.setup.updates import UpdateStatus
from tablehand_web.http.guard import only_in_control
from tablehand_web.services import services

routes = Blueprint("updates", __name__)
routes.before_request(only_in_control)


@routes.app_template_global()
def update_status() -> UpdateStatus:
    return services().updates.status()


@routes.get("/updates")
def updates() -> str:
    can_check = services().updates.can_check()
    return render_template("box/updates.html", can_check=can_check, version=version("tablehand"))


@routes.post("/updates")
def check() -> ResponseReturnValue:
    services().updates.check()
    return redirect("/updates", 303)
