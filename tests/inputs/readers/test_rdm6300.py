import pickle
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablehand.inputs.readers.drivers.rdm6300 import FrameDecoder
from tests.inputs.readers.rig import SteppedClock, Watched

GHOST = b"\x02000000078F88\x03"
RDM, RDM_UID = b"\x0261008EB2F9A4\x03", "61:00:8E:B2:F9"
ID12, ID12_UID = b"\x020C000621A58E\r\n\x03", "0C:00:06:21:A5"


@pytest.mark.slow
def test_a_lone_frame_is_no_tap_but_a_repeated_one_and_an_id12s_are(line):
    clock = SteppedClock()
    with Watched(f"rdm6300:{line.path}", clock) as watched:
        clock.deliver(line, GHOST, at=1)
        for repeat in range(5):
            clock.deliver(line, RDM, at=3 + 0.065 * repeat)
        clock.deliver(line, ID12, at=5.3)
    assert watched.taps == [RDM_UID, ID12_UID]


@pytest.mark.slow
def test_split_glued_corrupt_and_endless_frames_on_a_port(line):
    with Watched(f"rdm6300:{line.path}?settle=0&gone_after=0", SteppedClock()) as watched:
        line.send(GHOST + b"\x02" + b"6" * 100_000 + RDM.replace(b"A4", b"A5") * 2 + RDM[:9])
        for byte in RDM * 2:
            line.send(bytes([byte]))
        line.send(b"\x02000000000000\x03" * 2 + ID12)
        watched.wait_for_tap(ID12_UID)
    assert watched.taps == [RDM_UID, ID12_UID]


@pytest.mark.parametrize(
    ("data", "words"),
    [(b"0A5E8CAC\r\n", "'0A5E8CAC.*serial:"), (RDM.replace(b"A4", b"A5"), "A5.*check the wires")],
)
def test_what_is_no_sound_frame_is_quoted_until_a_tag_is_read(data, words):
    decoder = FrameDecoder()
    assert decoder.feed(data, 1) + decoder.feed(b"", 2) == []
    assert re.search(words, decoder.trouble(2))
    decoder.feed(ID12, 3)
    assert decoder.trouble(3) is None


def test_the_same_ghost_now_and_then_never_confirms_itself():
    decoder = FrameDecoder()
    assert [uid for second in range(10) for uid in decoder.feed(GHOST, second)] == []


def test_a_ghost_between_two_frames_does_not_hide_the_tag():
    assert FrameDecoder().feed(RDM + GHOST + RDM, 0) == [RDM_UID]


def test_no_changed_byte_gives_another_tag():
    for at in range(len(ID12)):
        for value in range(256):
            changed = ID12[:at] + bytes([value]) + ID12[at + 1 :]
            assert set(FrameDecoder().feed(changed * 2, 0)) <= {ID12_UID}


@given(st.lists(st.just(ID12) | st.just(ID12[:7]) | st.binary(max_size=2000)), st.integers(1, 500))
def test_frames_cut_anywhere_among_noise_are_all_found_in_little_room(parts, size):
    data, decoder = b"".join(parts), FrameDecoder()
    uids = [uid for at in range(0, len(data), size) for uid in decoder.feed(data[at:][:size], 0)]
    assert uids == [ID12_UID] * data.count(ID12)
    assert len(pickle.dumps(decoder)) < 800
