"""Doctor's checks and mends, for a paired phone."""

from flask import Blueprint, render_template

from tablehand_web.http.guard import only_in_control
from tablehand_web.services import services

routes = Blueprint("doctor", __name__)
routes.before_request(only_in_control)


@routes.get("/doctor")
def doctor() -> str:
    findings = services().checkup.examine()
    # Doctor hears of the table's own faults as plain English. Here they can still be translated.
    device = services().viewing.now().state.device
    faults = {part.problem: part.problem for part in (*device.readers, *device.parts.values())}
    findings = [one._replace(detail=faults.get(one.detail) or one.detail) for one in findings]
    return render_template("doctor.html", findings=findings)
