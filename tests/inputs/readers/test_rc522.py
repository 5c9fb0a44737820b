"""The real mfrc522 package on a simulated chip, in virtual time."""

import logging
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablehand.inputs.readers import ReaderError, parse_spec, probe
from tests.fakes.rc522_model import COLLPOS, MODELS, Card, Chip, install
from tests.inputs.readers.rig import Simulation, resources

NTAG, TWIN, CLASSIC = "04:A1:B2:C3:D4:E5:80", "04:A1:B2:11:22:33:80", "0A:5E:8C:AC"
ALL_SIZES = [NTAG, TWIN, CLASSIC, "88:04:A1:B3", "01:02:03:04:05:06:07:08:09:0A"]
every_collpos = pytest.mark.parametrize("collpos", COLLPOS)


@every_collpos
@pytest.mark.parametrize("power_up", [0, 0.005])
def test_quick_taps_of_every_size_give_the_whole_uid(collpos, power_up):
    simulation = Simulation(collpos=collpos, power_up=power_up)
    for number, uid in enumerate(ALL_SIZES):
        simulation.hold(uid, 1 + 0.2 * number, 0.06)
    assert simulation.run(3).taps == ALL_SIZES


@pytest.mark.parametrize("model", MODELS)
def test_every_model_of_the_chip_gives_quick_taps_and_a_crowd(model):
    simulation = Simulation(power_up=0.005, **MODELS[model])
    for number, uid in enumerate(ALL_SIZES):
        simulation.hold(uid, 1 + 0.2 * number, 0.06)
    for uid in (NTAG, TWIN):
        simulation.hold(uid, 3, 0.3)
    watched = simulation.run(3.5)
    assert (watched.taps, len(watched.crowds)) == (ALL_SIZES, 1)


@pytest.mark.parametrize("late", [0.002, 0.008])
def test_a_chip_far_later_than_one_look_is_still_read(late):
    simulation = Simulation(latching=True, late=(late, late))
    simulation.hold(NTAG, 1, 2)
    assert simulation.run(4).taps == [NTAG]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_each_hold_is_one_right_tap_with_one_frame_in_ten_spoilt(seed):
    simulation = Simulation(noise=0.1, seed=seed)
    for number, uid in enumerate(ALL_SIZES * 2):
        simulation.hold(uid, 1 + 1.2 * number, 1)
    watched = simulation.run(14)
    assert (watched.taps, watched.crowds) == (ALL_SIZES * 2, [])


@pytest.mark.slow
def test_a_resting_tag_that_ignores_every_second_request_counts_once_for_each_arrival():
    class Sulky(Card):
        requests = 0

        def hear(self, frame):
            self.requests += len(frame) == 7
            return [] if len(frame) == 7 and self.requests % 2 else super().hear(frame)

    simulation, card = Simulation(), Sulky(NTAG)
    chip = simulation.chip
    for at, action in [(1, chip.place), (11, chip.remove), (13, chip.place)]:
        chip.at(at, lambda action=action: action(card))
    assert simulation.run(14).taps == [NTAG, NTAG]


@every_collpos
@pytest.mark.parametrize("noise", [0, 0.1])
@pytest.mark.parametrize("uids", [(NTAG, TWIN), (NTAG, CLASSIC), ALL_SIZES[:3]])
def test_new_cards_together_are_a_crowd_and_no_move(collpos, noise, uids):
    simulation = Simulation(collpos=collpos, noise=noise)
    for uid in uids:
        simulation.hold(uid, 1, 1.5)
    watched = simulation.run(3)
    assert (watched.taps, len(watched.crowds)) == ([], 1)


def test_a_pair_of_which_one_is_hard_to_read_at_first_is_still_a_crowd():
    class Weak(Card):
        selects = 0

        def hear(self, frame):
            self.selects += len(frame) == 72
            return super().hear([] if len(frame) == 72 and self.selects < 10 else frame)

    simulation = Simulation()
    simulation.hold(NTAG, 1, 1)
    simulation.chip.at(1, lambda: simulation.chip.place(Weak(CLASSIC)))
    watched = simulation.run(2)
    assert (watched.taps, len(watched.crowds)) == ([], 1)


@given(
    st.sampled_from(COLLPOS),
    st.sampled_from([NTAG, CLASSIC]),
    st.lists(st.integers(0, 31), min_size=2, max_size=2, unique=True),
)
@pytest.mark.slow
def test_cards_one_bit_apart_laid_on_a_pile_each_count_once(collpos, first, bits):
    data = bytes.fromhex(first.replace(":", ""))
    others = [(int.from_bytes(data) ^ 1 << bit).to_bytes(len(data)) for bit in bits]
    uids = [first] + [other.hex(":").upper() for other in others]
    simulation = Simulation(collpos=collpos)
    for number, uid in enumerate(uids):
        simulation.hold(uid, 0.1 + 0.1 * number, 1)
    watched = simulation.run(0.7, "rc522?settle=0")
    assert (watched.taps, watched.crowds) == (uids, [])


def test_no_command_touches_a_cards_memory():
    commands = set()

    class Listening(Card):
        def hear(self, frame):
            commands.add(sum(bit << place for place, bit in enumerate(frame[:8])))
            return super().hear(frame)

    simulation = Simulation()
    simulation.chip.place(Listening(NTAG))
    simulation.run(0.2)
    assert commands == {0x52, 0x93, 0x95, 0x50}


@pytest.mark.slow
def test_100_brown_outs_lose_no_card_and_leave_nothing_behind():
    simulation, before = Simulation(power_up=0.005), resources()
    for number in range(100):
        simulation.chip.at(1 + 0.9 * number, simulation.chip.brown_out)
        simulation.hold(NTAG, 1.2 + 0.9 * number, 0.06)
    watched = simulation.run(92)
    assert (watched.taps, watched.problems) == ([NTAG] * 100, [None])
    assert resources() == before


@pytest.mark.slow
def test_a_resting_card_makes_no_move_through_brown_outs_and_200_replugs():
    simulation = Simulation()
    chip = simulation.chip
    chip.place(Card(CLASSIC))
    chip.at(1, chip.brown_out)
    for number in range(200):
        chip.at(2 + 1.3 * number, chip.unplug)
        chip.at(2.9 + 1.3 * number, chip.plug)
    simulation.hold(NTAG, 264, 0.2)
    watched = simulation.run(265)
    assert watched.taps == [NTAG]
    assert [problem is None for problem in watched.problems] == [True] + [False, True] * 200
    assert logging.getLogger("mfrc522Logger").handlers == []


def test_a_surprise_from_the_library_is_reported_and_outlived(monkeypatch):
    simulation = Simulation()
    spi = sys.modules["spidev"].SpiDev
    real = spi.xfer2

    def fail_once(*_):
        monkeypatch.setattr(spi, "xfer2", real)
        raise TimeoutError("the bus hangs")

    simulation.chip.at(1, lambda: monkeypatch.setattr(spi, "xfer2", fail_once))
    simulation.hold(NTAG, 3, 0.1)
    watched = simulation.run(4)
    assert "the bus hangs" in watched.problems[1]
    assert (watched.taps, watched.problems[2:]) == ([NTAG], [None])


@pytest.mark.parametrize("version", [0x91, 0x88, 0x12, 0x15])
def test_clones_work(version):
    simulation = Simulation(version=version)
    simulation.hold(NTAG, 1, 0.1)
    assert simulation.run(2).taps == [NTAG]


def test_gain_is_set_and_no_reset_pin_is_needed():
    simulation, seen = Simulation(), []
    simulation.hold(NTAG, 1, 0.1)
    simulation.chip.at(1.5, lambda: seen.append(sys.modules["RPi.GPIO"].getmode()))
    assert simulation.run(2, "rc522?gain=48", reset_pin=None).taps == [NTAG]
    assert simulation.chip.xfer([0x80 | 0x26 << 1, 0])[1] & 0x70 == 0x70
    assert seen == [None]


def test_pins_are_numbered_as_bcm_and_only_the_reset_pin_is_freed(monkeypatch):
    install(Chip(version=0x88))
    gpio, freed = sys.modules["RPi.GPIO"], []
    monkeypatch.setattr(gpio, "cleanup", lambda *pins: freed.append(pins))
    assert "version 88 (an FM17522 clone)" in probe(parse_spec("rc522"))
    assert (gpio.getmode(), freed) == (gpio.BCM, [(25,)])


def refusal():
    with pytest.raises(ReaderError) as caught:
        probe(parse_spec("rc522"))
    return caught.value


@pytest.mark.parametrize("version", [0x00, 0xFF])
def test_no_contact_names_the_wires(version):
    install(Chip(version=version))
    error = refusal()
    assert f"version {version:02X}" in str(error)
    assert "SDA to GPIO 8" in str(error)
    assert not error.absent


def test_a_version_that_keeps_changing_names_the_power():
    class Shaky(Chip):
        def _read(self, address):
            self.version ^= 1
            return super()._read(address)

    install(Shaky())
    assert "3.3 V supply" in str(refusal())


@pytest.mark.parametrize(
    ("call", "fault", "mend", "absent"),
    [
        ("open", FileNotFoundError(2, "No such file"), "dtparam=spi=on", True),
        ("open", PermissionError(13, "Permission denied"), "group spi", False),
        ("setup", RuntimeError("Cannot determine SOC peripheral base address"), "rpi-lgpio", False),
        ("setup", RuntimeError("No access to /dev/mem."), "group gpio", False),
        ("setup", Exception("'GPIO not allocated'"), "another program holds", False),
    ],
)
def test_faults_on_opening_name_their_mend(call, fault, mend, absent, monkeypatch):
    def fail(*_):
        raise fault

    install(Chip())
    owner = sys.modules["spidev"].SpiDev if call == "open" else sys.modules["RPi.GPIO"]
    monkeypatch.setattr(owner, call, fail)
    error = refusal()
    assert mend in str(error)
    assert error.absent == absent


@pytest.mark.parametrize(
    ("source", "mend", "absent"),
    [
        ("import no_such_lgpio", "needs the package no_such_lgpio", True),
        ("raise RuntimeError('This module can only be run on a Raspberry Pi!')", "Pi's pins", True),
        ("open('.lgd-nfy0')", "working directory {cwd}", False),
        ("import os; os.SET_PULL_NONE", "python3-lgpio", False),
    ],
)
def test_faults_on_importing_name_their_mend(source, mend, absent, tmp_path, monkeypatch):
    (tmp_path / "RPi").mkdir()
    (tmp_path / "RPi" / "GPIO.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    error = refusal()
    assert mend.format(cwd=tmp_path) in str(error)
    assert error.absent == absent
