"""One evening on a newly installed box. Each part starts the machine if it finds it off."""

import json
import re
import time

from tools.box.cards import DECK_FILE, HORSES_GAME
from tools.box.page import wait_for
from tools.box.start_times import start_times

SEATS = (17, 27, 22, 23, 24, 26)
DIRECTIONS = {"clockwise": 13, "counterclockwise": 16}
BUZZER, BUTTONS = 12, (5, 6)
AUDIBLE = 8000  # of 32,767. A card left at -20 dB stays below it.


def switched_on(box):
    if not box.is_on:
        box.switch_on()
    if not (box.page.token or box.page.cookie):
        box.page.request("/join/claim", "")
        box.page.request("/api/deck", DECK_FILE)


def with_reader(box):
    switched_on(box)
    if "reader" not in box.plugged:
        box.plug_in("reader")
    if not box.page.state()["device"]["readers"]:
        find_reader(box)
    wait_for(box.page.reader_works, "the reader")
    time.sleep(4)  # a card that is reported sooner counts as one that was lying there


def find_reader(box):
    """Runs the page's search for a reader. Until then, the table must not use the port."""
    wait_for(lambda: "QEMU" in box.page.request("/reader"), "the reader to be listed")
    assert not box.page.reader_works()
    box.page.request("/reader/search", "")

    def found():
        return "Your reader is found" in box.page.request("/reader") or box.send_card("2H")

    wait_for(found, "the search", 90, pause=4)


def with_speaker(box):
    if "speaker" not in box.plugged:
        box.plug_in("speaker")
        # The table tries a new speaker with silence, which shows in the recording's length.
        wait_for(lambda: box.sound_mark() > 1000, "the table to try the USB speaker")


def tap(box, card):
    """Taps a card on the USB reader, and returns the state that answers it."""
    before = box.page.state()["revision"]
    box.send_card(card)
    return wait_for(lambda: (now := box.page.state())["revision"] > before and now, card, pause=0.1)


def hear(box, card):
    mark = box.sound_mark()
    state = tap(box, card)
    wait_for(lambda: box.loudness_since(mark) > AUDIBLE, f"{card} on the USB speaker", pause=1)
    return state


def boot(box):
    box.switch_on()
    wait_for(lambda: "ActiveState=active" in box.shell("systemctl show tablehand"), "READY=1")
    status = box.shell("cat /proc/$(systemctl show --value -p MainPID tablehand)/status")
    assert re.search(r"NoNewPrivs:\s+1", status) and re.search(r"Seccomp:\s+2", status), status
    assert re.search(r"CapBnd:\s+0+400\n", status), status  # only that for low ports
    assert not re.search(r"Uid:\s+0\s", status), status
    assert box.shell("systemctl show --value -p NRestarts tablehand") == "0"
    assert box.shell("systemctl --failed --no-legend") == ""
    assert "Set it up" in box.page.request("/")
    switched_on(box)
    box.plain_page.cookie = box.page.cookie  # a browser sends it to every port of a host
    assert "GOODNIGHT" in box.plain_page.request("/api/deck")
    join = box.plain_page.request("/join")
    assert "http://10.0.2.15" in join and ":8080" not in join, join
    parts = ("storage", "lights", "buzzer", "buttons")
    wait_for(lambda: all(box.page.state()["device"].get(p, {}).get("ok") for p in parts), parts)
    pins = box.pins()
    assert all(re.match(r"in .*IRQ", pins[button]) for button in BUTTONS), pins
    return start_times(box)


def reader(box):
    switched_on(box)
    assert box.page.state()["device"]["readers"] == []
    with_reader(box)
    assert tap(box, "HORSES")["phase"] == "seating"


def game(box):
    with_reader(box)
    with_speaker(box)
    assert re.match(r"0 \[Headphones", box.shell("cat /proc/asound/cards"))
    mark, checked = box.sound_mark(), set()
    for card in HORSES_GAME.split():
        state = tap(box, card)
        if state["phase"] == "playing":
            seat = [player["name"] for player in state["players"]].index(state["turn"])
            wanted = {SEATS[seat], DIRECTIONS[state["direction"]]}
            wait_for(lambda wanted=wanted: _lit(box) == wanted, f"GPIO {wanted} after {card}", 30)
            checked |= wanted
    assert checked == {*SEATS[:2], *DIRECTIONS.values()}
    assert (state["phase"], state["winners"]) == ("over", [state["players"][1]["name"]])
    wait_for(lambda: _lit(box) == {SEATS[1]}, "the winner's light", 30)
    wait_for(lambda: box.loudness_since(mark) > AUDIBLE, "sound on the USB speaker", pause=2)
    return f"loudest sample {box.loudness_since(mark)} of 32767"


def replug(box):
    with_reader(box)
    with_speaker(box)
    process = box.shell("systemctl show --value -p MainPID tablehand")
    box.unplug("reader")
    box.unplug("speaker")
    wait_for(lambda: not box.page.reader_works(), "the reader to be missed")
    box.page.tap("HORSES")
    with_reader(box)
    with_speaker(box)
    assert len(hear(box, "KS")["players"]) >= 1
    assert box.shell("systemctl show --value -p MainPID tablehand") == process


def doctor(box):
    with_reader(box)
    command = "runuser -u parent -- sudo tablehand doctor --json"
    beside = json.loads(box.shell(command))
    box.shell("systemctl stop tablehand")
    try:
        alone = json.loads(box.shell(f"{command}; [ $? = 1 ]"))
    finally:
        box.shell("systemctl start tablehand")
    assert beside["ok"] and beside["checks"]
    # QEMU has no pull-up resistors, so doctor is right that both buttons are held down.
    broken = [check["part"] for check in alone["checks"] if check["status"] == "broken"]
    assert broken == ["GO button", "OOPS button"], alone
    assert box.shell("find /var/lib/tablehand ! -user tablehand") == ""
    assert "Nothing is broken" in box.page.request("/doctor")
    return f"{len(beside['checks'])} checks beside the table, {len(alone['checks'])} alone"


def goodnight(box):
    with_reader(box)
    assert tap(box, "GOODNIGHT")["question"] == "goodnight"
    box.send_card("GO")
    # The kernel's last words. The emulated board has no way to cut its own power.
    console = box.folder / "console.log"
    wait_for(lambda: b"reboot: Power " in console.read_bytes()[-200:], "the power-off", 300)
    box.cut_power()


def _lit(box):
    pins = box.pins()
    return {pin for pin in (*SEATS, *DIRECTIONS.values()) if pins[pin] == "out hi"}
