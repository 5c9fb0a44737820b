"""What only the real HTTP server does."""

import json
import socket

import pytest

from tablehand.model.people import NAME_LIMIT, PEOPLE_LIMIT, SPELLING_LIMIT
from tests.running import Table, wait_for
from tests.web.reading import form_on, words

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def playing(tmp_path_factory):
    """Shared by the tests that must change nothing."""
    with Table(tmp_path_factory.mktemp("data")) as table:
        before = table.tap("HORSES FOX OWL GO 2H")
        yield table
        assert table.state() == before


def next_event(stream):
    line, blank = stream.readline(), stream.readline()
    assert (line[:6], blank) == (b"data: ", b"\n")
    return json.loads(line[6:])


@pytest.mark.parametrize(
    ("path", "size"), [("/api/taps", 16_001), ("/api/taps", 5_000_000), ("/api/deck", 1_000_001)]
)
def test_an_oversized_body_gets_413_as_json(playing, path, size):
    answer = playing.request(path, b" " * size)
    assert (answer.status, "at most" in answer.json["error"]) == (413, True)


@pytest.mark.parametrize("expect", [b"", b"Expect: 100-continue\r\n"])
def test_an_oversized_body_is_refused_before_it_is_sent(playing, expect):
    with socket.create_connection(("127.0.0.1", playing.port), timeout=10) as connection:
        connection.sendall(
            b"POST /api/restore HTTP/1.1\r\nContent-Length: 9000000000\r\n" + expect + b"\r\n"
        )
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_a_stranger_cannot_make_the_table_hold_an_upload(playing):
    assert playing.request("/api/restore", b" " * 20_000, control=False).status == 413
    assert "not a sound backup" in playing.request("/api/restore", b" " * 20_000).json["error"]


def test_surplus_streams_are_turned_away_and_taps_still_answer(table):
    streams = [table.stream() for _ in range(200)]
    assert [stream.status for stream in streams] == [200] * 40 + [503] * 160
    assert "poll /api/state" in json.load(streams[-1])["error"]
    assert (table.tap("HORSES")["phase"], table.request("/healthz").status) == ("seating", 200)
    for stream in streams:
        stream.close()
    again = [
        wait_for(lambda: (stream := table.stream()).status == 200 and stream) for _ in range(40)
    ]
    assert [next_event(stream)["phase"] for stream in again] == ["seating"] * 40
    assert table.stop() == 0


def test_the_people_form_fits_when_everyone_has_the_longest_name(table):
    letters = [chr(0x20000 + number) for number in range(PEOPLE_LIMIT)]  # of four bytes each
    added = table.form(
        "/people",
        person=[""] * PEOPLE_LIMIT,
        name=[letter * NAME_LIMIT for letter in letters],
        say_as=[letter * SPELLING_LIMIT for letter in letters],
        animal=[""] * PEOPLE_LIMIT,
    )
    assert added.status == 303, added.text
    saved = form_on(table, "/people").send()
    assert "Nothing had changed" in words(table, saved.headers["Location"])
