"""Looks at the installed table from outside: its version, its health, and whether a game is on."""

import json
import subprocess
import time
from http.client import HTTPConnection, HTTPException
from typing import Any

from . import system

UNIT = "tablehand.service"
PAUSE = 5  # seconds between looks
QUIET = 60  # seconds without a tap before an update may interrupt
SILENT = 300  # seconds without an answer after which the table counts as broken, and not as busy
PROVEN = 20  # seconds for which a new version must stay healthy
PATIENCE = 600  # seconds that it has to get there, since it may first upgrade years of games


def version() -> str:
    found = system.PROGRAM.glob("lib/python*/site-packages/tablehand-*.dist-info")
    return max((path.stem.partition("-")[2] for path in found), key=system.in_order, default="0")


def stop() -> None:
    system.run("systemctl", "stop", UNIT)


def start() -> None:
    system.run("systemctl", "start", "--no-block", UNIT)


def wait_until_unused() -> None:
    """Returns once no game is on, and nobody has tapped for a while."""
    revision, since = None, time.monotonic()
    while True:
        state = _ask("/api/state")
        if state and (_is_playing(state) or state["revision"] != revision):
            revision, since = state["revision"], time.monotonic()
        if time.monotonic() - since >= (QUIET if state else SILENT):
            return
        time.sleep(PAUSE)


def _is_playing(state: dict[str, Any]) -> bool:
    # A game may be waiting while a lost card's sticker is replaced.
    is_waiting = state["phase"] == "enrolling" and state["turn"] is not None
    return is_waiting or state["phase"] in ("dealing", "playing")


def prove_healthy() -> None:
    began = unhealthy_at = time.monotonic()
    while time.monotonic() - unhealthy_at < PROVEN:
        time.sleep(1)  # the table takes no tap until it has passed, so no second is wasted
        show = ["systemctl", "show", "--value", "--property=NRestarts", UNIT]
        if int(subprocess.run(show, capture_output=True, timeout=300).stdout or 0) > 1:
            raise system.Failed("The new version keeps stopping.")
        if not (_ask("/healthz") and _ask("/api/state")):
            unhealthy_at = time.monotonic()
        if unhealthy_at - began > PATIENCE:
            raise system.Failed("The new version did not become healthy.")


def _ask(path: str) -> dict[str, Any] | None:
    connection = HTTPConnection(*system.table_address(), timeout=30)
    try:
        connection.request("GET", path, headers={"Host": "localhost"})
        answer = connection.getresponse()
        return dict(json.load(answer)) if answer.status == 200 else None
    except (OSError, HTTPException, ValueError):
        return None
    finally:
        connection.close()
