import errno
import os
import subprocess
import sys

import pytest

from tablehand.inputs.readers import ReaderError, parse_spec, probe
from tests.fakes.serial_line import SerialLine
from tests.inputs.readers.rig import SteppedClock, Watched, resources

CARD = "0A:5E:8C:AC"

pytestmark = pytest.mark.slow


def test_200_replugs_make_no_tap_and_leave_nothing_behind(line):
    before, clock = resources(), SteppedClock()
    with Watched(f"serial:{line.path}", clock) as watched:
        running = resources()
        for _ in range(200):
            line.send(b"0A5E8CAC\r\n04A1B2")  # a resting card, then half a line
            line.unplug()
            watched.wait_until_ok(False)
            clock.now += 100
            line.plug()
            watched.wait_until_ok()
        assert resources() == running
        clock.deliver(line, b"01020304\r\n", at=clock.now + 4)
    assert watched.taps == ["01:02:03:04"]
    assert resources() == before


def test_a_reader_plugged_in_late_is_found_and_reported_only_on_change(line):
    line.unplug()
    with Watched(f"serial:{line.path}?settle=0", SteppedClock()) as watched:
        line.plug()
        watched.wait_until_ok()
        line.send(b"0A5E8CAC\n")
        watched.wait_for_tap(CARD)
    assert watched.problems == [
        f"there is no reader at {line.path}: plug it in, or check the path",
        None,
    ]


def test_two_readers_run_at_once_and_one_outlives_the_other(line, tmp_path):
    floor_line = SerialLine(tmp_path / "floor")
    with (
        Watched(f"serial:{line.path}?settle=0") as table,
        Watched(f"serial:{floor_line.path}?settle=0") as floor,
    ):
        floor_line.close()
        floor.wait_until_ok(False)
        line.send(b"0A5E8CAC\n")
        table.wait_for_tap(CARD)
    assert (table.problems, floor.taps) == ([None], [])


def test_probing_a_held_port_says_so_and_takes_no_tap_away(line):
    spec = f"serial:{line.path}?settle=0&gone_after=0"
    with Watched(spec) as watched:
        for _ in range(20):
            line.send(b"0A5E8CAC\n")
            with pytest.raises(ReaderError, match="another program holds") as caught:
                probe(parse_spec(spec))
            assert (caught.value.busy, caught.value.absent) == (True, False)
        line.send(b"01020304\n")
        watched.wait_for_tap("01:02:03:04")
    assert len(watched.taps) == 21
    assert "9600 baud" in probe(parse_spec(spec))


@pytest.mark.parametrize(("kind", "group"), [("serial", "dialout"), ("keyboard", "input")])
def test_wrong_permissions_name_the_group(kind, group, line, monkeypatch):
    def refuse(*_):  # root passes any file mode
        raise PermissionError(errno.EACCES, "Permission denied")

    with monkeypatch.context() as patch, pytest.raises(ReaderError, match=f"usermod -aG {group}"):
        patch.setattr(os, "open", refuse)
        probe(parse_spec(f"{kind}:{line.path}"))


def test_a_file_or_a_directory_is_no_port(tmp_path):
    (tmp_path / "file").touch()
    for path in (tmp_path, tmp_path / "file"):
        with pytest.raises(ReaderError, match="not a serial port"):
            probe(parse_spec(f"serial:{path}"))


def test_none_is_always_well():
    with Watched("none") as watched:
        assert watched.problems == [None]
    assert "practice deck" in probe(parse_spec("none"))


def test_no_device_library_is_imported_until_its_reader_opens():
    code = "import sys, tablehand.inputs.readers as r; r.parse_spec('auto'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True, timeout=60).split()
    assert "tablehand.inputs.readers.drivers.rc522" in modules
    assert not {"serial", "evdev", "mfrc522", "spidev"} & set(modules)
