import select
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablehand.inputs.readers import ReaderError, parse_spec, probe
from tablehand.inputs.readers.driver import Host
from tablehand.inputs.readers.drivers import keyboard
from tests.fakes.keyboard_device import KEYPAD, Kernel
from tests.inputs.readers.rig import SteppedClock, Watched, resources
from tests.running import wait_for

FOB, CLASSIC = "F9:B2:8E:00", "90:D7:52:C5"

pytestmark = pytest.mark.slow


@pytest.fixture
def kernel(tmp_path, monkeypatch):
    monkeypatch.setattr(keyboard, "INPUT_DIRECTORY", tmp_path)
    kernel = Kernel(tmp_path, monkeypatch)
    yield kernel
    kernel.close()


def typed(device, options, *bursts):
    """The UIDs from bursts of keys, each followed by silence."""
    reader, uids = keyboard.Keyboard(parse_spec(f"keyboard:{device.path}?{options}"), Host()), []
    for burst in bursts:
        device.type(*burst)
        while select.select([device.fd], [], [], 0)[0]:
            uids += reader.read()
        uids += reader.read()
    reader.close()
    return [uid for (uid,) in uids]


def test_no_enter_a_keypad_and_a_fragment(kernel):
    bursts = [["0009351929"], ["0009351929\n", KEYPAD], ["00093"], ["0009351929\n"]]
    assert typed(kernel.add(), "", *bursts) == [FOB] * 3


@pytest.mark.parametrize(
    ("options", "keys", "uids"),
    [
        ("", "3310540688\n", [CLASSIC]),
        ("order=forward", "0009351929\n", ["00:8E:B2:F9"]),
        ("", "90^D752^C5\n61008EB2F9\n", [CLASSIC, "61:00:8E:B2:F9"]),
        ("", "04^Q1B2C3D4E580", ["04:A1:B2:C3:D4:E5:80"]),
        ("order=reversed", "C552D790\n", [CLASSIC]),
        ("digits=hex", "0100123456\n12345678", ["01:00:12:34:56", "12:34:56:78"]),
        ("digits=decimal", "362441111\n99361111\n", ["97:69:9A:15", "57:21:EC:05"]),
        ("digits=decimal", "33105406", []),
        ("", "36281498998055172\n", ["04:A1:B2:C3:D4:E5:80"]),
        ("", "90^;D7^;52^;C5\n90 D7 52 C5\n", [CLASSIC] * 2),
        ("", ";0009351929^/\n142,45817\n", [FOB] * 2),
        ("", "33105406", []),
        ("", "33105X40688\n\n0000000000\n" + "1" * 40, []),
    ],
)
def test_ways_of_typing(kernel, options, keys, uids):
    assert typed(kernel.add(), options, [keys]) == uids


@pytest.mark.parametrize(
    ("keys", "mend"),
    [("362441111\n", "digits=decimal"), ("33105406", "digits=hex"), ("12AB\n", "ten digits")],
)
def test_a_number_that_is_no_card_is_quoted_with_its_mend(kernel, keys, mend):
    device = kernel.add()
    with Watched(f"keyboard:{device.path}?settle=0") as watched:
        device.type(keys)
        watched.wait_until_ok(False)
        device.type("90D752C5\n")
        watched.wait_until_ok()
    assert repr(keys.strip()) in watched.problems[1] and mend in watched.problems[1]


@pytest.mark.parametrize(
    ("options", "keys", "may_be_phone"),
    [("", "0009351688", False), ("order=reversed", "0009351688", True), ("", "08B28E00", True)],
)
def test_a_number_in_an_unknown_byte_order_is_never_a_phones(kernel, options, keys, may_be_phone):
    device = kernel.add()
    with Watched(f"keyboard:{device.path}?settle=0&{options}") as watched:
        device.type(keys + "\n")
        assert wait_for(lambda: watched.tags) == [("08:B2:8E:00", may_be_phone)]


@pytest.mark.parametrize("name", ["HID 413d:2107", "Barcode Reader "])
def test_readers_under_other_names_are_known(kernel, name):
    kernel.add(name)
    assert name in probe(parse_spec("keyboard"))


def test_keys_that_the_kernel_dropped_spoil_the_number(kernel):
    device = kernel.add()
    device.type("33105")
    device.emit((0, 3, 0))
    assert typed(device, "", ["51929\n3310540688\n"]) == [CLASSIC]


def test_unplugged_in_mid_number_and_back_as_another_device(kernel, tmp_path):
    first, second, link = kernel.add(), kernel.add(), tmp_path / "reader"
    link.symlink_to(first.path)
    with Watched(f"keyboard:{link}?settle=0", SteppedClock()) as watched:
        first.type("3310")
        wait_for(lambda: not select.select([first.fd], [], [], 0)[0])
        first.unplug()
        watched.wait_until_ok(False)
        link.unlink()
        link.symlink_to(second.path)
        watched.wait_until_ok()
        second.type("3310540688\n")
        watched.wait_for_tap(CLASSIC)
    assert (watched.taps, second.grabs, len(watched.problems)) == ([CLASSIC], 1, 3)


def test_with_no_path_only_a_device_that_calls_itself_a_reader_is_grabbed(kernel):
    owners = kernel.add("Logitech USB Keyboard")
    keyless = kernel.add(keys=[113, 114])
    with pytest.raises(ReaderError, match="/dev/input/by-id"):
        probe(parse_spec("keyboard"))
    reader = kernel.add()
    assert "Sycreader" in probe(parse_spec("keyboard"))
    assert (owners.grabs, keyless.grabs, reader.grabs) == (0, 0, 1)


def test_a_device_held_elsewhere_or_with_no_digits_is_named_and_closed(kernel):
    held, keyless = kernel.add(), kernel.add(keys=[113])
    held.held_elsewhere, before = True, resources()
    with pytest.raises(ReaderError, match="another program") as caught:
        probe(parse_spec(f"keyboard:{held.path}"))
    with pytest.raises(ReaderError, match="no digit keys"):
        probe(parse_spec(f"keyboard:{keyless.path}"))
    assert caught.value.busy
    assert resources() == before


def test_a_plain_file_is_no_input_device(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ReaderError, match="not an input device"):
        probe(parse_spec(f"keyboard:{tmp_path}/file"))


def test_a_missing_package_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "evdev", None)
    with pytest.raises(ReaderError, match="evdev") as caught:
        probe(parse_spec("keyboard"))
    assert caught.value.absent


@given(st.binary(min_size=4, max_size=4).filter(any))
def test_a_typed_number_is_the_uid_that_other_readers_give(uid):
    number = f"{int.from_bytes(uid, 'little'):010}"
    assert keyboard.uid_typed(number, parse_spec("keyboard"), False) == uid.hex(":").upper()
