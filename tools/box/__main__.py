"""Tests an installed table on an emulated Pi: `python -m tools.box [PART ...]`, as root."""

import argparse
import os
import shutil
import signal
import sys
import time
import traceback
from contextlib import suppress
from functools import partial

from tools.box import evening, first_boot, host, imager, installing, layers, updating, wifi
from tools.box.idle import idle
from tools.box.machine import Machine
from tools.box.pcsc import pcsc
from tools.box.power_cuts import power_cuts
from tools.box.voices import voices

UPGRADED = partial(layers.upgraded, 2)
# In the order in which they run. Parts on one layer share a memory card.
PARTS = {
    "install": (layers.fresh, installing.install),
    "boot": (layers.fresh, evening.boot),
    "reader": (layers.fresh, evening.reader),
    "game": (layers.fresh, evening.game),
    "replug": (layers.fresh, evening.replug),
    "doctor": (layers.fresh, evening.doctor),
    "idle": (layers.fresh, idle),
    "pcsc": (layers.fresh, pcsc),
    "goodnight": (layers.fresh, evening.goodnight),
    "cuts": (layers.fresh, power_cuts),
    "upgrade": (UPGRADED, partial(installing.upgrade, 2)),
    "voices": (UPGRADED, voices),
    "upgrade1": (partial(layers.upgraded, 1), partial(installing.upgrade, 1)),
    "wifi": (wifi.layer, wifi.wifi),
    "first-boot": (imager.layer, first_boot.by_cable),
    "starts": (imager.layer, first_boot.starts),
    "no-network": (imager.layer, first_boot.with_a_wrong_password_and_no_user),
    "update": (layers.outdated, updating.update),
    "rollback": (layers.cloned, updating.rollback),
}
# The power cuts are compared with a replay on a new table, so no earlier game may be stored.
ON_A_NEW_CARD = ("cuts", "no-network")


def run_on(layer, names):
    """Runs the named parts on one emulated machine, and returns how many failed."""
    folder = host.CACHE / f"run-{names[0]}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    box, failed = Machine(layer(), folder), 0
    try:
        for name in names:
            began = time.monotonic()
            try:
                verdict, figures = "ok", PARTS[name][1](box)
            except Exception:
                traceback.print_exc()
                verdict, figures, failed = "FAILED", f"logs are in {folder}", failed + 1
                keep_journal(box, folder / f"{name}.journal")
            seconds = time.monotonic() - began
            print(f"{verdict:6} {name:10} {seconds:4.0f} s  {figures or ''}", flush=True)
    finally:
        box.cut_power()
    return failed


def keep_journal(box, path):
    if box.is_on:
        with suppress(OSError, AssertionError):
            path.write_text(box.shell("journalctl --no-pager -o short-monotonic", seconds=60))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    wanted = parser.parse_args().parts or list(PARTS)
    if unknown := [name for name in wanted if name not in PARTS]:
        parser.error(f"unknown part {unknown[0]}; the parts are {', '.join(PARTS)}")
    if os.geteuid():
        parser.error("building the images needs root: run this with sudo")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that QEMU is stopped too
    host.CACHE.mkdir(parents=True, exist_ok=True)
    cards, failed = {}, 0
    for name, (layer, _) in PARTS.items():
        if name in wanted:
            cards.setdefault((layer, name in ON_A_NEW_CARD), []).append(name)
    for (layer, _), names in cards.items():
        with host.locked(f"run-{names[0]}"):
            failed += run_on(layer, names)
    return 1 if failed else 0


sys.exit(main())
