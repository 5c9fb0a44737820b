"""Readers that come and go in a stand-in /dev and /sys, and the search for them."""

import sys
import threading
import time
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest

from tablehand.inputs.readers import ReaderError, ReaderSet, parse_spec, probe, reader_set
from tablehand.model.errors import TablehandError
from tests.fakes.pn532_module import Pn532Module
from tests.fakes.rc522_model import Card, Chip, install
from tests.fakes.usb_tree import MEDIA_KEYS, UsbTree
from tests.inputs.readers.rig import resources
from tests.running import wait_for

CLASSIC, TYPED, LINE = "0A:5E:8C:AC", "2894880266\n", b"Card UID: 0A 5E 8C AC\r\n"
FTDI = "dev/serial/by-id/usb-FT232R_USB_UART_A1-if00-port0"

pytestmark = pytest.mark.slow


class Owner:
    """Stands where the table does, and writes down all that it is told."""

    def __init__(self, tree, specs, remembered):
        self.taps, self.stored, self.problems = [], tuple(remembered), {}
        self.set = ReaderSet(
            specs,
            remembered,
            on_tap=lambda tag: self.taps.append(tag.uid),
            on_crowd=lambda: None,
            report=self.problems.__setitem__,
            on_change=lambda active: setattr(self, "active", active),
            on_remember=lambda specs: setattr(self, "stored", specs),
            root=tree.root,
            look_every=0.02,
        )
        self.active = self.set.active
        self.set.start()

    def wait_for_readers(self, *oks):
        """A reader that has not reported yet is neither well nor broken."""

        def health():
            reported = {spec: problem is None for spec, problem in self.problems.copy().items()}
            return tuple(map(reported.get, self.active.readers))

        wait_for(lambda: health() == oks)

    def search(self, listeners=1, device=None):
        self.set.search(device)
        wait_for(lambda: len(self.set.search_status().listening) == listeners)

    def found(self, tap=lambda: None):
        """Taps again each time that the search has had a moment to change its speed."""
        for _ in range(10):
            tap()
            deadline = time.monotonic() + 0.4
            while time.monotonic() < deadline:
                if (status := self.set.search_status()).state == "found":
                    return status.spec
                time.sleep(0.01)
        raise AssertionError(status)

    def tap_until_heard(self, tap):
        self.taps.clear()
        return wait_for(lambda: self.taps or tap(), pause=0.55)[0]


@pytest.fixture
def tree(tmp_path, monkeypatch):
    with closing(UsbTree(tmp_path / "root", monkeypatch)) as tree:
        yield tree


@pytest.fixture
def start(tree):
    def start(*specs, remembered=()):
        owner = Owner(tree, specs, remembered)
        stopping.callback(owner.set.stop)
        return owner

    with ExitStack() as stopping:
        yield start


def test_auto_takes_a_known_reader_as_it_comes_and_goes_and_touches_nothing_else(tree, start):
    keyboard, board = tree.plug_keyboard("Logitech K120", socket=3), tree.plug_serial()
    tree.plug_keyboard("HID 413d:2107", "413d:2107", keys=MEDIA_KEYS, socket=5, by_id=False)
    owner = start("auto")
    assert owner.active[:2] == ((), True)
    reader = tree.plug_keyboard("USB Reader", "ffff:0035")
    owner.wait_for_readers(True)
    wait_for(lambda: not owner.active.practice)
    tree.unplug(reader)
    owner.wait_for_readers(False)
    reader = tree.plug_keyboard("USB Reader", "ffff:0035")
    owner.wait_for_readers(True)
    assert owner.tap_until_heard(lambda: reader.type(TYPED)) == CLASSIC
    assert (keyboard.grabs, board.receive(0), owner.stored) == (0, b"", ())
    assert [(row.name, row.recognised, row.in_use) for row in owner.set.devices()] == [
        ("Logitech K120", False, False),
        ("USB Reader", True, True),
        ("FT232R USB UART", False, False),
    ]


DOUBTFUL = [("HID 413d:2107", "413d:2107"), ("Barcode Reader", "ffff:0035")]


@pytest.mark.parametrize(("name", "usb"), DOUBTFUL)
def test_what_may_be_a_thermometer_or_a_scanner_counts_once_it_reads_a_card(tree, start, name, usb):
    device = tree.plug_keyboard(name, usb)
    owner = start("auto")
    wait_for(lambda: device.grabs)
    assert (owner.active[:2], owner.problems) == (((), True), {})
    assert not owner.set.devices()[0].in_use
    assert owner.tap_until_heard(lambda: device.type(TYPED)) == CLASSIC
    wait_for(lambda: not owner.active.practice)
    owner.wait_for_readers(True)
    owner.set.stop()
    assert not start("auto", remembered=owner.stored).active.practice


def test_a_search_finds_a_reader_that_may_be_a_thermometer(tree, start):
    device = tree.plug_keyboard(*DOUBTFUL[0])
    owner = start("auto")
    owner.search()
    assert (owner.found(lambda: device.type(TYPED)),) == owner.stored
    owner.wait_for_readers(True)


def test_the_serial_pins_are_not_offered_while_they_hold_a_login(tree, start):
    (tree.root / "dev/ttyS0").touch()
    (tree.root / "dev/serial0").symlink_to("ttyS0")
    assert [row.kind for row in start("auto").set.devices()] == ["pins"]
    (tree.root / "proc").mkdir()
    (tree.root / "proc/cmdline").write_text("console=ttyS0,115200 console=tty1")
    assert start("auto").set.devices() == []


def test_a_reader_that_reports_just_after_a_look_ends_the_practice_deck(tree, start, monkeypatch):
    class AlwaysJustLate(threading.Event):
        """A wait that begins unset times out, and the call comes before the waiter runs again."""

        def wait(self, timeout=None):
            was_set = self.is_set()
            super().wait(timeout)
            return was_set

        def set(self):
            time.sleep(0.01)  # so that the wait has begun
            super().set()

    slow_to_wake = SimpleNamespace(**vars(threading) | {"Event": AlwaysJustLate})
    monkeypatch.setattr(reader_set, "threading", slow_to_wake)
    owner = start("auto")
    tree.plug_keyboard("USB Reader", "ffff:0035")
    wait_for(lambda: not owner.active.practice)


def test_a_keyboard_in_the_socket_of_an_unplugged_reader_is_not_grabbed(tree, start):
    reader = tree.plug_keyboard("RFID Reader", "ffff:0035", by_id=False)
    owner = start("auto")
    owner.wait_for_readers(True)
    tree.unplug(reader)
    owner.wait_for_readers(False)
    keyboard = tree.plug_keyboard("Logitech K120")
    with pytest.raises(ReaderError, match="no reader at"):
        probe(parse_spec(owner.active.readers[0]), root=tree.root)
    assert (keyboard.path, keyboard.grabs) == (reader.path, 0)


@pytest.mark.parametrize("specs", [(), ("auto",), ("auto?gain=48",)])
def test_an_spi_device_that_appears_late_is_taken_up(tree, start, monkeypatch, specs):
    install(chip := Chip())
    node, spi = tree.root / "dev/spidev0.0", sys.modules["spidev"].SpiDev
    real = spi.open
    monkeypatch.setattr(spi, "open", lambda *args: (node.stat(), real(*args)))
    owner = start(*specs)
    assert owner.active.practice and "dtparam=spi=on" in owner.active.finding
    node.touch()
    owner.wait_for_readers(True)
    assert owner.active[:2] == (("".join(specs).replace("auto", "rc522") or "rc522",), False)
    time.sleep(0.55)  # a card that comes sooner was lying there
    chip.place(Card(CLASSIC))
    assert wait_for(lambda: owner.taps) == [CLASSIC]


def test_a_silent_rc522_is_a_fault_by_default_but_only_listed_under_auto(start):
    install(chip := Chip())
    chip.unplug()
    auto = start("auto")
    assert auto.active.readers == () and "check its wires" in auto.set.devices()[0].problem
    auto.set.stop()
    default = start()
    assert default.active[:2] == (("rc522",), True)
    chip.plug()
    wait_for(lambda: not default.active.practice)


@pytest.mark.parametrize(
    ("baud", "sent", "spec"),
    [
        (9600, LINE, "serial:{}"),
        (115200, b"CARD ID: 2894880266\r\n", "serial:{}?baud=115200"),
        (57600, LINE, "serial:{}?baud=57600"),
        (115200, b"UID Value: 0xA 0x5E 0x8C 0xAC\r\n", "serial:{}?baud=115200&gone_after=1.5"),
        (9600, b"362441111\r\n", "serial:{}?digits=decimal"),
        (9600, b"1432811111\r\n", "serial:{}?digits=decimal"),
        (9600, b"\x0261008EB2F9A4\x03" * 2, "rdm6300:{}"),
    ],
)
def test_a_search_finds_the_speed_and_format_without_writing(tree, start, baud, sent, spec):
    owner = start("auto")
    owner.search(listeners=0)
    board = tree.plug_serial(baud=baud)
    wait_for(lambda: owner.set.search_status().listening and (tree.root / FTDI).exists())
    found = owner.found(lambda: board.say(sent))
    assert found == spec.format(tree.root / FTDI)
    assert (owner.stored, owner.active.readers) == ((found,), (found,))
    owner.wait_for_readers(True)
    assert (owner.taps, board.receive(0)) == ([], b"")


def test_a_remembered_reader_comes_back_under_another_number_until_it_is_forgotten(tree, start):
    spec = f"serial:{tree.root / FTDI}?settle=0"
    owner = start("auto", remembered=["nonsense", spec])
    owner.wait_for_readers(False)
    assert [(row.plugged_in, row.remembered) for row in owner.set.devices()] == [(False, True)]
    tree.plug_serial("2341:0043", "Uno", socket=3)
    board = tree.plug_serial()
    owner.wait_for_readers(True)
    board.say(LINE)
    assert wait_for(lambda: owner.taps) == [CLASSIC]
    owner.set.forget(spec)
    assert (owner.stored, owner.active[:2]) == ((), ((), True))
    assert "9600 baud" in probe(parse_spec(spec))
    with pytest.raises(TablehandError, match="not chosen"):
        owner.set.forget(spec)


def test_a_device_that_udev_names_late_is_remembered_by_that_name(tree, start):
    board = tree.plug_serial()
    (tree.root / "dev/serial").rename(tree.root / "later")
    owner = start("auto")
    owner.search()
    (tree.root / "later").rename(tree.root / "dev/serial")
    assert owner.found(lambda: board.say(LINE)) == f"serial:{tree.root / FTDI}"


def test_two_boards_with_one_name_go_by_their_sockets(tree, start):
    boards = [tree.plug_serial("1a86:7523", "USB Serial", "", socket=n) for n in (1, 2)]
    owner = start("auto")
    owner.search(listeners=2)
    found = owner.found(lambda: boards[1].say(LINE))
    assert found.endswith("by-path/platform-usb-0:1.2:1.0-port0?usb=1a86:7523")
    owner.wait_for_readers(True)


def test_a_pn532_is_found_only_when_named(tree, start):
    with closing(Pn532Module(tree.plug_serial())) as module:
        module.cards = (CLASSIC,)
        owner = start("auto")
        owner.set.search(seconds=0.3)
        wait_for(lambda: owner.set.search_status().state == "not-found")
        assert module.polls == 0
        owner.set.search(owner.set.devices()[0].id)
        assert owner.found() == f"pn532:{tree.root / FTDI}"
        polls = module.polls
        wait_for(lambda: module.polls > polls + 3)
        owner.set.stop()
    assert owner.taps == []


def test_a_search_takes_a_reader_that_types_but_not_a_person(tree, start):
    keyboard = tree.plug_keyboard("Logitech K120", "046d:c31c", socket=3)
    reader = tree.plug_keyboard("Mystery")
    owner = start()
    owner.search(listeners=2)
    for key in TYPED:
        keyboard.type(key)
        time.sleep(0.1)
    assert (owner.set.search_status().state, reader.grabs) == ("searching", 0)
    assert owner.found(lambda: reader.type(TYPED)).endswith("by-id/usb-Mystery-event-kbd")
    owner.wait_for_readers(True)
    assert (owner.taps, keyboard.grabs, reader.grabs) == ([], 0, 1)


def test_a_card_on_a_running_reader_ends_the_search_and_is_no_tap(tree, start):
    board, spec = tree.plug_serial(), f"serial:{tree.root / FTDI}?settle=0&gone_after=0"
    owner = start(spec)
    owner.wait_for_readers(True)
    owner.search(listeners=0)
    board.say(LINE)
    assert (owner.found(), owner.taps, owner.stored) == (spec, [], ())
    board.say(LINE)
    assert wait_for(lambda: owner.taps) == [CLASSIC]


def test_a_search_mends_a_remembered_reader_whose_speed_has_changed(tree, start):
    board = tree.plug_serial(baud=115200)
    owner = start("auto", remembered=[f"serial:{tree.root / FTDI}?settle=0"])
    owner.wait_for_readers(True)
    board.say(LINE)
    owner.wait_for_readers(False)
    owner.search()
    owner.found(lambda: board.say(LINE))
    assert owner.stored == (f"serial:{tree.root / FTDI}?baud=115200",)


def test_a_search_quotes_what_it_cannot_use_and_leaves_nothing_behind(tree, start):
    board, owner = tree.plug_serial(), start("auto")
    before = resources()
    owner.search()
    board.say(b"Card read previously.\r\n")
    assert "'Card read previously.'" in wait_for(lambda: owner.set.search_status().problem)
    owner.set.cancel_search()
    assert owner.set.search_status().state == "idle"
    wait_for(lambda: all(now <= then for now, then in zip(resources(), before, strict=True)))
    with pytest.raises(TablehandError, match="no longer plugged in"):
        owner.set.search("/dev/ttyUSB9")


def test_none_runs_nothing(tree, start):
    reader = tree.plug_keyboard("RFID Reader")
    tree.plug_smart_card_reader("ACR122U PICC Interface")
    owner = start("none", remembered=[f"keyboard:{reader.path}"])
    assert (owner.active, reader.grabs) == (((), True, "none"), 0)
    assert owner.set.devices()[-1].kind == "pcsc"
    with pytest.raises(TablehandError, match="no reader"):
        owner.set.search()


def test_auto_takes_a_contactless_pc_sc_reader_when_it_is_plugged_in(tree, start, pcscd):
    owner = start("auto")
    pcscd.start()
    tree.plug_smart_card_reader("ACR122U PICC Interface")
    owner.wait_for_readers(True)
    assert (owner.active.readers, owner.active.practice) == (("pcsc",), False)
    assert [row.in_use for row in owner.set.devices()] == [True]


def test_any_other_pc_sc_reader_waits_for_a_search_and_is_remembered(tree, start, pcscd):
    pcscd.start()
    tree.plug_smart_card_reader("uTrust 3700 F")
    owner = start("auto")
    assert owner.active.readers == ()
    owner.search()
    with pcscd.card(CLASSIC):
        wait_for(lambda: owner.set.search_status().state == "found")
        owner.wait_for_readers(True)
        time.sleep(3)
    assert (owner.stored, owner.taps) == (("pcsc",), [])
    assert start("auto", remembered=owner.stored).active.readers == ("pcsc",)
