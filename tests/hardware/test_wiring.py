import re
import runpy
from pathlib import Path

import pytest
from msgspec.structs import astuple, replace

from tablehand.settings import Pins

HARDWARE = Path(__file__).parents[2] / "hardware"
documents = runpy.run_path(HARDWARE / "wiring.py")["documents"]


def rows(pins):
    found = re.findall(r"^\| (.+?) \| (\d+) \| (\w+) \|", documents(pins)["wiring.md"], re.M)
    return {part: (int(pin), name) for part, pin, name in found}


@pytest.mark.parametrize(("name", "content"), documents(Pins()).items(), ids=documents(Pins()))
def test_the_files_have_not_drifted_from_the_default_pins(name, content):
    assert (HARDWARE / name).read_text("utf-8") == content, "run: make -C hardware wiring"


def test_the_reader_has_the_usual_physical_pins_and_3_3_volts():
    table = rows(Pins())
    reader = [table[name][0] for name in ("SDA", "SCK", "MOSI", "MISO", "RST")]
    assert reader == [24, 23, 19, 21, 22]
    assert [table[name][1] for name in ("3.3V", "GND", "Ground rail")] == ["3V3", "GND", "GND"]


def test_the_ring_is_on_the_second_spi_bus_and_5_volts():
    table = rows(Pins())
    assert [table[name][0] for name in ("Data", "Clock")] == [38, 40]
    assert [table[name][1] for name in ("5V", "Ring ground")] == ["5V", "GND"]


def test_every_default_pin_is_wired_and_none_twice():
    table = rows(Pins())
    seats, *others = astuple(Pins())
    assert {f"GPIO{gpio}" for gpio in (*seats, *others)} <= {name for _, name in table.values()}
    assert len({pin for pin, _ in table.values()}) == len(table)


def test_moving_a_pin_changes_the_table_and_the_pictures():
    moved = replace(Pins(), go=21, rc522_reset=20)
    assert rows(moved)["GO button"] == (40, "GPIO21")
    same = dict(documents(moved).items() & documents(Pins()).items())
    assert list(same) == ["wiring-ring.svg"]  # whose pins the Pi fixes
