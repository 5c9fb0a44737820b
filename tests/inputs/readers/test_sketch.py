import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablehand.inputs.readers.drivers.serial_lines import LineDecoder
from tests.inputs.readers.rig import SteppedClock, Watched
from tests.running import wait_for

NTAG, CLASSIC = "04:A1:B2:C3:D4:E5:80", "0A:5E:8C:AC"
UID_LINES = {
    b"04A1B2C3D4E580": NTAG,
    b"  04:a1:b2:c3:d4:e5:80\t": NTAG,
    b" 0A 5E 8C AC": CLASSIC,
    b"0x0A5E8CAC": CLASSIC,
    b"Card UID: 04 A1 B2 C3 D4 E5 80": NTAG,
    b"In hex:  0A 5E 8C AC": CLASSIC,
    b"Reader 0: Card UID: 0A 5E 8C AC": CLASSIC,
    b"UID tag : 0A 5E 8C AC": CLASSIC,
    b"UID tag :A 5E 8C AC ": CLASSIC,
    b"UID tag :0A5E8CAC": CLASSIC,
    b"  UID Value: 0x0A 0x5E 0x8C 0xAC": CLASSIC,
    b"UID Value:  0xA 0x5E 0x8C 0xAC": CLASSIC,
    b"\xff\x00Card UID: 0A 5E 8C AC": CLASSIC,
}
LOOK_ALIKES = [
    b" 12   03 00 FE 00",
    b"  0   04 A1 B2 9F",
    b"  15     63   00 00 00 00  00 00 FF 07  80 69 FF FF  FF FF FF FF  [ 0 0 1 ] ",
    b"03 00 FE 00  ....",
    b"20 20 20 20      ",
    b"41 42 20 20  AB  ",
    b"In dec:  10 94 14 72",
    b"10 94 140 172",
    b"Using the following key: FF FF FF FF",
    b"Firmware Version: 0x92 = v2.0",
    b"Card SAK: 00",
    b"  UID Length: 4 bytes",
    b"The NUID tag is:",
    b"Message : Authorized access",
    b"UID tag :A5E8CAC",
    b"Card UID: 00 00 00 00",
    b"Card UID: 04 A1 B2 C3 \xff4 E5 80",
    b"\xff\xff\xff\xff\xff\xffC3D4E580",
    b"04A1B2C3D4E5",
]


@pytest.mark.parametrize("text", UID_LINES)
def test_uid_lines(text):
    assert LineDecoder().feed(text + b"\r\n", 0) == [UID_LINES[text]]


@pytest.mark.parametrize("text", LOOK_ALIKES)
def test_look_alikes(text):
    assert LineDecoder().feed(text + b"\r\n", 0) == []


@pytest.mark.parametrize(
    ("before", "after", "uids"),
    [
        (b"Card UID: 0A 5E", b" 8C AC\n", [CLASSIC]),
        (b"\xfe\xfe", b"0A5E8CAC\n", [CLASSIC]),
        (b"A" * 5000, b"0A5E8CAC\n", [CLASSIC]),
        (b"04A1B2", b"0A5E8CAC\n", []),
    ],
)
def test_a_pause_in_mid_line(before, after, uids):
    decoder = LineDecoder()
    assert decoder.feed(before, 0) + decoder.feed(after, 2) == uids


def test_an_endless_line_takes_no_room_and_its_tail_is_no_card():
    decoder = LineDecoder()
    for _ in range(1000):
        assert decoder.feed(b"AB" * 2000, 0) == []
    assert len(pickle.dumps(decoder)) < 3000
    assert decoder.feed(b"UID: 01020304\n0A5E8CAC\n", 0) == [CLASSIC]


@given(
    st.lists(
        st.sampled_from([*UID_LINES, *LOOK_ALIKES]) | st.binary(max_size=300).map(b"%b\x80".__mod__)
    ),
    st.sampled_from([b"\n", b"\r", b"\r\n"]),
    st.integers(1, 100),
)
def test_lines_cut_anywhere_among_noise_give_exactly_their_cards(lines, end, size):
    data, decoder = b"".join(text + end for text in lines), LineDecoder()
    uids = [uid for at in range(0, len(data), size) for uid in decoder.feed(data[at:][:size], 0)]
    assert uids == [UID_LINES[text] for text in lines if text in UID_LINES]


@pytest.mark.slow
def test_split_glued_corrupt_and_endless_lines_on_a_port(line):
    with Watched(f"serial:{line.path}?settle=0&gone_after=0", SteppedClock()) as watched:
        for byte in b"Card UID: 04 A1 B2 C3 D4 E5 80\r\n":
            line.send(bytes([byte]))
        line.send(b"0A5E8CAC\r\n0A5E8CAC\r\n0A5\xffCAC\r\n" + b"7" * 200_000 + b"\n01020304\n")
        watched.wait_for_tap("01:02:03:04")
    assert watched.taps == [NTAG, CLASSIC, CLASSIC, "01:02:03:04"]


@pytest.mark.slow
def test_a_sketch_that_repeats_each_second_gives_a_tap_for_each_arrival(line):
    clock = SteppedClock()
    with Watched(f"serial:{line.path}?gone_after=1.5", clock) as watched:
        for at in [4 + 1.1 * n for n in range(10)] + [17]:
            clock.deliver(line, b"UID Value:  0x4 0xA1 0xB2 0xC3 0xD4 0xE5 0x80\r\n", at)
    assert (watched.taps, watched.times) == ([NTAG, NTAG], [4, 17])


@pytest.mark.slow
def test_a_card_reported_as_the_arduino_restarts_was_lying_there(line):
    clock = SteppedClock()
    with Watched(f"serial:{line.path}", clock) as watched:
        clock.deliver(line, b"\xff" * 50 + b"\n0A5E8CAC\n", at=2.5)
        clock.deliver(line, b"0A5E8CAC\n", at=6)
    assert (watched.times, watched.problems) == ([6], [None])


@pytest.mark.slow
def test_a_b_a_in_one_read_is_three_taps(line):
    clock = SteppedClock()
    with Watched(f"serial:{line.path}?settle=0", clock) as watched:
        clock.deliver(line, b"0A5E8CAC\n04A1B2C3D4E580\n0A5E8CAC\n", at=1)
        clock.now = 2
        watched.wait_for_tap(CLASSIC)
    assert watched.taps == [CLASSIC, NTAG, CLASSIC]


@pytest.mark.slow
def test_noise_is_reported_until_a_card_comes_or_it_has_long_stopped(line):
    clock = SteppedClock()
    with Watched(f"serial:{line.path}?settle=0", clock) as watched:
        line.send(b"\xf8" * 16)
        watched.wait_until_ok(False)
        assert "9600 baud" in watched.problems[-1]
        line.send(b"\n0A5E8CAC\n")
        watched.wait_until_ok()
        line.send(b"\xf8" * 16)
        watched.wait_until_ok(False)
        clock.now = 11
        wait_for(lambda: len(watched.problems) == 5)
    assert (watched.taps, watched.problems[-1]) == ([CLASSIC], None)
