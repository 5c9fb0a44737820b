"""Records how the last update stands. The page reads it: see tablehand/setup/updates.py."""

import json
from typing import Literal, NamedTuple

from . import system

FILE = system.WORK / "status.json"
UNDER_WAY = ("checking", "building", "waiting", "switching")
Stage = Literal[
    "checking",
    "building",
    "waiting",
    "switching",
    "updated",
    "current",
    "unreachable",
    "not-built",
    "undone",
    "interrupted",
]


class Status(NamedTuple):
    stage: Stage
    version: str = ""  # the new one


def write(stage: Stage, version: str = "") -> None:
    print(stage, version)
    system.write(FILE, json.dumps(Status(stage, version)._asdict()))


def read() -> Status:
    return Status(**json.loads(FILE.read_text())) if FILE.exists() else Status("current")
