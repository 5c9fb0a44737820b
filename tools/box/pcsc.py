"""A PC/SC reader, through Debian's pcscd and polkit, from inside the service's sandbox.

QEMU's USB smart card reader has no card, so the cards lie on vpcd, pcscd's virtual reader.
"""

import json
import time
from contextlib import contextmanager

from tools.box import host
from tools.box.cards import UIDS
from tools.box.evening import with_reader
from tools.box.page import wait_for

VPCD_PORT = 35963
STRANGER = "from smartcard.scard import *; print(hex(SCardEstablishContext(0)[0] % 2**32))"


def pcsc(box):
    with_reader(box)
    box.write("/run/card.py", (host.REPOSITORY / "tests/fakes/virtual_card.py").read_text())
    refusal = box.shell(f"runuser -u parent -- python3 -c '{STRANGER}'")
    assert refusal == "0x8010006a", f"polkit should refuse anyone else, but: {refusal}"
    box.plug_in("smart-card-reader")
    wait_for(lambda: "Smart card reader" in box.page.request("/reader"), "the reader to be listed")
    box.page.request("/reader/search", "")
    time.sleep(10)
    with _lying(box, "2H"):
        wait_for(lambda: "Your reader is found" in box.page.request("/reader"), "the search", 60, 2)
        wait_for(lambda: _works(box), "the reader")
        before = box.page.state()["revision"]
        time.sleep(5)
    assert box.page.state()["revision"] == before, "the card of the search was a tap"

    time.sleep(3)
    with _lying(box, "GOODNIGHT"):
        wait_for(lambda: box.page.state()["question"] == "goodnight", "the tap")
        before = box.page.state()["revision"]
        time.sleep(10)  # longer than pcscd leaves an unused card switched on
    assert box.page.state()["revision"] == before, "a resting card was a second tap"
    box.shell("systemctl restart pcscd")
    time.sleep(10)
    wait_for(lambda: _works(box), "the reader, after pcscd's restart")
    time.sleep(3)
    with _lying(box, "OOPS"):
        wait_for(lambda: box.page.state()["question"] is None, "the next tap")
    checks = json.loads(box.shell("tablehand doctor --json"))["checks"]
    assert [one["status"] for one in checks if one["part"] == "reader pcsc"] == ["ok"], checks


def _works(box):
    return any(one["ok"] for one in box.page.state()["device"]["readers"] if one["spec"] == "pcsc")


@contextmanager
def _lying(box, card):
    process = box.shell(
        f"python3 -IS /run/card.py {VPCD_PORT} {UIDS[card]} >/dev/null 2>&1 & echo $!"
    )
    yield
    box.shell(f"kill {process} || true")
