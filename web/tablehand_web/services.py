"""The parts of a running table that the pages use. Any call may raise a TablehandError."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from flask import current_app

if TYPE_CHECKING:  # the table hands these in, so the pages cannot reach its private state
    from tablehand.access.pairing import Pairing
    from tablehand.inputs.readers import ReaderSet
    from tablehand.runtime.services.controls import Controls
    from tablehand.runtime.services.finished_games import FinishedGames
    from tablehand.runtime.services.joining import Joining
    from tablehand.runtime.services.safekeeping import Safekeeping
    from tablehand.runtime.services.viewing import Viewing
    from tablehand.setup.checkup import Checkup
    from tablehand.setup.speakers import Speakers
    from tablehand.setup.updates import Updates
    from tablehand.setup.wifi import Wifi
    from tablehand.setup.wiring import Wiring


class Services(NamedTuple):
    viewing: Viewing
    controls: Controls
    safekeeping: Safekeeping
    history: FinishedGames
    pairing: Pairing
    readers: ReaderSet
    speakers: Speakers
    wiring: Wiring
    updates: Updates
    checkup: Checkup
    joining: Joining
    wifi: Wifi


def services() -> Services:
    found: Services = current_app.extensions["services"]
    return found
