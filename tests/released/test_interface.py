"""What programs written against the first release rely on. Add to this; never change it."""

import json
from pathlib import Path

import pytest

import tablehand as package
from tests.released.shapes import only
from tests.rounds import DEAL
from tests.running import Table, tablehand

HERE = Path(__file__).parent
DECK = "card,uid\nGO,04:A1:B2:C3:D4:E5:80\n2H,0A:5E:8C:AC\n2H,61:00:8E:B2:F9\n"
STORED, DEVICES = "--data --config", "--reader --voice --audio-device"
COMMANDS = {
    "run": f"{STORED} {DEVICES} --host --port",
    "replay": "FILE --json --rule",
    "deck import": f"FILE {STORED}",
    "deck export": STORED,
    "history": STORED,
    "history export": f"ID {STORED}",
    "backup": f"FILE {STORED}",
    "restore": f"FILE {STORED}",
    "token": STORED,
    "doctor": f"{STORED} {DEVICES} --json",
    "print-deck": "FILE.pdf --paper",
    "voice download": STORED,
}
HORSES = {
    "revision": 7,
    "phase": "playing",
    "game": "dead-horses",
    "players": [
        {"name": "Fox", "token": "KS", "score": 0, "position": None},
        {"name": "Owl", "token": "QS", "score": 0, "position": None},
    ],
    "turn": "Owl",
    "direction": "counterclockwise",
    "question": None,
    "winners": [],
    "rules": [],
    "board": {
        "cards_left": 25,
        "fiddler": 1,
        "discarded": 0,
        "horses_hidden": 15,
        "played": ["2H", "KH", "JS"],
    },
    "device": {"readers": []},
}


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_keeps_its_flags(command):
    result = tablehand(*command.split(), "--help")
    assert result.returncode == 0
    assert [flag for flag in COMMANDS[command].split() if flag not in result.stdout] == []


def test_replay_in_python():
    states = package.replay(taps="HORSES FOX OWL GO 2H KH JS", rules=())
    assert next(states)["phase"] == "seating"
    *_, state = states
    assert (only(HORSES, state), type(state), type(state["said"])) == (HORSES, dict, str)
    *_, state = package.replay("starter:owl HORSES FOX OWL GO 2H", ["horse-again"])
    assert (state["turn"], state["rules"]) == ("Owl", ["horse-again"])
    *_, state = package.replay(f"PRAIRIE FOX GO {DEAL} AS")
    assert state["players"][0]["position"] == (0, 1)
    with pytest.raises(package.TablehandError):
        package.replay("HORSES FOX 11H")
    assert {"TablehandError", "replay"} <= set(package.__all__)


def test_replay_in_a_shell():
    taps = "HORSES FOX OWL GO 2H KH JS"
    assert len(tablehand("replay", "-", input=taps).stdout.splitlines()) == 7
    last = tablehand("replay", "-", "--json", input=taps).stdout.splitlines()[-1]
    assert only(HORSES, json.loads(last)) == HORSES


def test_the_routes_and_their_statuses(table):
    state = table.tap("HORSES FOX OWL GO 2H KH JS")
    assert (only(HORSES, state), state["device"]["storage"]["ok"]) == (HORSES, True)
    assert table.state() == state
    with table.stream() as stream:
        assert json.loads(stream.readline().removeprefix(b"data: ")) == state
    for path, kind in [("/", "text/html"), ("/api/audio", "audio/wav"), ("/healthz", "app")]:
        answer = table.request(path, control=False)
        assert (answer.status, answer.headers["Content-Type"].startswith(kind)) == (200, True)
    assert "Set-Cookie" in table.request(f"/?code={table.code}", control=False).headers
    for status, body, options in [
        (400, {"card": "11H"}, {}),
        (401, {"card": "GO"}, {"control": False}),
        (403, {"card": "GO"}, {"headers": {"Origin": "http://other.example"}}),
        (409, {"card": "GO", "revision": 1}, {}),
        (413, b" " * 16_001, {}),
    ]:
        answer = table.request("/api/taps", body, **options)
        assert (answer.status, list(answer.json)) == (status, ["error"])

    backup = table.request("/api/backup").body
    assert table.request("/api/deck", DECK).json["imported"] == 3
    assert table.request("/api/deck").text == DECK
    assert table.request("/api/taps", {"uid": "0A:5E:8C:AC"}).json["revision"] == 9
    assert Path(table.request("/api/restore", backup).json["replaced"]).exists()
    assert only(HORSES, table.state()) == {**HORSES, "revision": 10}


def test_the_commands_on_stored_data(data, tmp_path):
    options = ("--data", data, "--config", HERE / "settings.toml")
    assert tablehand("deck", "import", "-", *options, input=DECK).returncode == 0
    with Table(data, "--config", HERE / "settings.toml") as table:
        assert tablehand("token", *options).stdout == table.token + "\n"
        table.tap("HORSES FOX OWL GO 2H HORSES GO")
    assert tablehand("backup", tmp_path / "saved", *options).returncode == 0
    options = ("--data", tmp_path / "other")
    assert tablehand("restore", tmp_path / "saved", *options).returncode == 0
    assert tablehand("deck", "export", *options).stdout == DECK
    assert tablehand("history", *options).stdout.split()[0] == "1"
    assert tablehand("history", "export", 1, *options).stdout == (
        "# Dead Horses\nstarter:KS\nHORSES KS QS GO\n2H\nPRAIRIE GO  # finished early\n"
    )
    report = json.loads(tablehand("doctor", "--json", "--reader", "none", *options).stdout)
    assert report.keys() >= {"ok", "version", "checks"}
    assert report["checks"][0].keys() >= {"part", "status", "detail"}
