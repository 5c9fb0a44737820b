import time
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablehand.inputs.readers import ReaderError, parse_spec, probe
from tablehand.inputs.readers.drivers.pn532 import Pn532, cards_in, split_frames
from tests.fakes.pn532_module import ACK, Pn532Module, listing
from tests.inputs.readers.rig import Watched, resources
from tests.running import wait_for

NTAG, CLASSIC, PHONE = "04:A1:B2:C3:D4:E5:80", "0A:5E:8C:AC", "08:EC:94:7F"
ONE_TAG = bytes.fromhex("00 00 FF 0F F1 D5 4B 01 01 00 44 00 07 04 A1 B2 C3 D4 E5 80 40 00")

pytestmark = pytest.mark.slow


@pytest.fixture
def module(line):
    module = Pn532Module(line)
    yield module
    module.close()


def poll(module, times=3):
    goal = module.polls + times
    wait_for(lambda: module.polls >= goal)


def decoded(data, size):
    found, rest = [], b""
    for at in range(0, len(data), size):
        frames, rest = split_frames(rest + data[at : at + size])
        assert len(rest) <= 260
        found += [cards_in(frame[2:]) for frame in frames if frame.startswith(b"\xd5\x4b")]
    return found


def test_probe_names_the_firmware(line, module):
    assert "PN532 with firmware 1.6" in probe(parse_spec(f"pn532:{line.path}"))


def test_a_silent_port_names_the_switches_and_is_closed_again(line):
    before = resources()
    with pytest.raises(ReaderError, match="switches to UART") as caught:
        probe(parse_spec(f"pn532:{line.path}"))
    assert not caught.value.absent
    assert resources() == before


def test_a_resting_card_counts_once_and_two_new_ones_are_a_crowd(line, module):
    with Watched(f"pn532:{line.path}?settle=0") as watched:
        for cards in [(), (NTAG,), (PHONE, CLASSIC)]:
            module.cards = cards
            poll(module)
    assert (watched.taps, len(watched.crowds)) == ([NTAG], 1)


def test_a_resting_sticker_answers_every_poll(line, module):
    module.cards = (NTAG,)
    with closing(Pn532(parse_spec(f"pn532:{line.path}"), time)) as reader:
        assert [reader.read() for _ in range(4)] == [[(NTAG,)]] * 4


def test_a_resting_card_outlasts_bad_answers_and_a_loss_of_power(line, module):
    module.cards = (NTAG,)
    with Watched(f"pn532:{line.path}?settle=0") as watched:
        watched.wait_for_tap(NTAG)
        for mishap in [
            lambda answer: answer.replace(b"\xa1", b"\xa2"),
            lambda answer: b"\x00\xff\xf0\x10" + b"\x55" * 5000 + answer,
            lambda _: bytes.fromhex("00 00 FF 01 FF 7F 81 00"),
        ]:
            module.mishaps.append(mishap)
            poll(module)
        module.lose_power()
        poll(module)
        module.cards = (CLASSIC,)
        watched.wait_for_tap(CLASSIC)
    assert (watched.taps, watched.problems) == ([NTAG, CLASSIC], [None])


def test_no_changed_byte_gives_another_card():
    assert decoded(ONE_TAG, 100) == [(NTAG,)]
    for at in range(len(ONE_TAG)):
        for value in range(256):
            changed = ONE_TAG[:at] + bytes([value]) + ONE_TAG[at + 1 :]
            assert decoded(changed, 100) in ([], [(NTAG,)])


@given(
    st.lists(st.binary(max_size=600) | st.sampled_from([ACK, b"\x00\xff\xf0\x10", ONE_TAG[:12]])),
    st.lists(st.sampled_from([NTAG, CLASSIC, PHONE]), max_size=2, unique=True),
    st.integers(1, 300),
)
def test_an_answer_cut_anywhere_after_noise_is_found(noise, cards, size):
    assert decoded(b"".join(noise) + listing(*cards), size) == [tuple(cards)]


@given(st.sampled_from([b"", b"\1\1\0\0\0\4", b"\2\1\0\0\x20\4"]), st.binary(max_size=40))
def test_any_answer_gives_only_uids_that_stand_in_it(start, rest):
    for uid in cards_in(start + rest) or ():
        data = bytes.fromhex(uid.replace(":", ""))
        assert bytes([len(data)]) + data in start + rest
