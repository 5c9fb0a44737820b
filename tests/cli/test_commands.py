import json
import os
import resource
import shutil
import socket
import subprocess
from importlib.metadata import version

import pytest

from tablehand.cli import main, places
from tablehand.formats.deckfile import parse_deck
from tests.fakes.pi import ORDINARY_COMMAND
from tests.rounds import DECK, HORSES_WON_BY_OWL, PRAIRIE_WON_BY_FOX, game_of
from tests.running import COMMAND, Table, assert_refused, import_deck, tablehand
from tests.web.reading import rename, save_settings

pytestmark = pytest.mark.slow


def exported(data):
    text = tablehand("deck", "export", "--data", data).stdout
    return parse_deck(text.encode()).cards if text.count("\n") > 1 else {}


def test_the_version_is_printed_and_is_the_first_finding_of_doctor(data):
    expected = f"tablehand {version('tablehand')}"
    assert tablehand("--version").stdout == f"{expected}\n"
    report = tablehand("doctor", "--data", data, "--reader", "none", "--voice", "off").stdout
    assert report.splitlines()[0] == f"ok      version: {expected}"


def test_games_lists_the_shelf_with_the_ids_and_rules_that_settings_need(capsys):
    assert main(["games"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[2] == "dead-horses: Dead Horses; 2 to 6 players; house rules: horse-again"
    assert (
        " ".join(line.partition(":")[0] for line in lines[1:])
        == "prairie-detective dead-horses lost-ponies pairs round-up safe eights"
    )


def test_replay_prints_a_line_or_a_state_for_each_tap():
    taps = "HORSES FOX OWL GO 2H"
    assert (
        tablehand("replay", "-", input=taps).stdout.splitlines()[-1]
        == "One for Fox! Your turn, Owl."
    )
    states = tablehand("replay", "-", "--json", "--rule", "horse-again", input=taps).stdout
    assert [json.loads(line)["turn"] for line in states.splitlines()] == [None] * 3 + ["Fox"] * 2


def test_replay_names_the_line_of_a_mistake_and_plays_nothing():
    result = tablehand("replay", "-", input="HORSES\nFOX 1X")
    assert_refused(result, "line 2", "1X")
    assert result.stdout == ""


def test_replay_says_when_it_skips_a_title():
    result = tablehand("replay", "-", input="Friday night\nHORSES")
    assert (result.returncode, result.stderr) == (0, "tablehand: line 1 was skipped as a title\n")


def test_replay_ends_quietly_when_its_reader_does():
    command = f"yes 7H | head -n 9000 | {' '.join(COMMAND)} replay - --json | head -n 1"
    assert subprocess.run(command, shell=True, capture_output=True, timeout=60).stderr == b""


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("replay nowhere.taps", "nowhere.taps"),
        ("replay - --rule horse", "horse-again"),
        ("run --reader serail:/dev/x", "serial"),
        ("run --port 99999", "99999"),
        ("run --config nowhere.toml", "nowhere.toml"),
        ("run --data /dev/null", "not a folder"),
        ("history export 3", "no finished game number 3"),
        ("backup saved", "nothing to back up"),
        ("restore nowhere", "nowhere"),
        ("restore /etc/passwd", "not a sound backup"),
        ("print-deck nowhere/deck.pdf", "nowhere/deck.pdf"),
    ],
)
def test_a_mistake_gets_one_line_that_names_it(tmp_path, arguments, cause):
    env = {**os.environ, "STATE_DIRECTORY": str(tmp_path / "data")}
    assert_refused(tablehand(*arguments.split(), cwd=tmp_path, env=env), cause)


@pytest.mark.parametrize(
    ("arguments", "limit"),
    [
        ("replay", "10 MB"),
        ("deck import", "1 MB"),
        ("restore", "1 GB"),
        ("run --config", "64 kB"),
    ],
)
def test_input_past_a_limit_is_refused_under_a_memory_cap(tmp_path, arguments, limit):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(8_000_000_000)
    env = {**os.environ, "STATE_DIRECTORY": str(tmp_path / "data")}
    assert_refused(run_capped(100, *arguments.split(), tmp_path / "huge", env=env), limit)


def run_capped(megabytes, *arguments, **options):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 10**6,) * 2)

    return tablehand(*arguments, preexec_fn=cap, **options)


def test_a_settings_file_of_one_endless_key_is_refused_quickly(data, tmp_path):
    (settings := tmp_path / "settings.toml").write_text("a." * 31_000 + "a=1")
    assert_refused(run_capped(400, "run", "--data", data, "--config", settings), "line 1", "dots")


def test_a_long_tap_list_is_played_without_being_held_in_memory(tmp_path):
    (taps := tmp_path / "taps").write_text("7H\n" * 3_000_000)
    command = f"ulimit -d 50000; {' '.join(COMMAND)} replay {taps} | head -n 1"
    done = subprocess.run(command, shell=True, capture_output=True, text=True, timeout=120)
    assert ("seven of hearts" in done.stdout, done.stderr) == (True, "")


def test_a_port_in_use_and_a_second_table_are_refused(table, data, tmp_path):
    options = ("run", "--reader", "none", "--voice", "off", "--host", "127.0.0.1", "--port")
    assert_refused(tablehand(*options, 0, "--data", data), "already running", str(data))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert_refused(
            tablehand(*options, port, "--data", tmp_path / "other"), f"{port} is already in use"
        )
    assert table.tap("HORSES")["phase"] == "seating"


def test_the_token_is_the_same_before_and_during_a_run_and_private(data):
    token = tablehand("token", "--data", data).stdout
    with Table(data) as table:
        assert token == tablehand("token", "--data", data).stdout == table.token + "\n"
        assert table.token not in table.output
    assert (data / "access.json").stat().st_mode & 0o77 == data.stat().st_mode & 0o77 == 0


def test_import_adds_to_the_deck_and_is_all_or_nothing(data):
    import_deck(data)
    moved = next(iter(DECK))
    with Table(data):
        import_deck(data, {moved: "7H", "01:02:03:04": "7H"})
        broken = "card,uid\n8H,0A0B0C0D\n9H,4.1E+13\n"
        assert_refused(tablehand("deck", "import", "-", "--data", data, input=broken), "row 3")
        assert exported(data) == {**DECK, moved: "7H", "01:02:03:04": "7H"}


def test_an_exported_game_replays_to_the_same_result(table, data):
    save_settings(table, rule="horse-again")
    final = table.tap(HORSES_WON_BY_OWL + " GO 2H 2S OOPS 3H 4S HORSES GO")
    taps = tablehand("history", "export", 2, "--data", data).stdout
    last = tablehand("replay", "-", "--json", input=taps).stdout.splitlines()[-1]
    assert game_of(json.loads(last)) == game_of(final)
    assert tablehand("history", "--data", data, "export", 2).stdout == taps


def test_backup_wipe_restore_gives_the_same_table(data, tmp_path):
    saved, settings = tmp_path / "saved", tmp_path / "settings.toml"
    settings.write_text("[voice]\nvolume = 3\n")
    import_deck(data)
    with Table(data) as table:
        rename(table, "KS", name="Ada")
        save_settings(table, rule="small-prairie")
        state = table.tap(f"{HORSES_WON_BY_OWL} {PRAIRIE_WON_BY_FOX} GO 2S 3S")
        assert tablehand("backup", saved, "--data", data, "--config", settings).returncode == 0
        assert table.token.encode() not in saved.read_bytes()
    games = tablehand("history", "--data", data).stdout
    shutil.rmtree(data)
    assert "settings-from-backup.toml" in tablehand("restore", saved, "--data", data).stdout
    assert (data / "settings-from-backup.toml").read_text() == settings.read_text()
    with Table(data) as table:
        assert table.state() == state
    assert (tablehand("history", "--data", data).stdout, exported(data)) == (games, DECK)


def test_a_restore_while_running_keeps_what_it_replaces_and_the_revision_grows(
    table, data, tmp_path
):
    early = table.tap("HORSES FOX OWL GO")
    tablehand("backup", tmp_path / "saved", "--data", data)
    late = table.tap("2H 3H")
    replaced = tablehand("restore", tmp_path / "saved", "--data", data).stdout.split()[-1][:-1]
    assert (game_of(table.state()), table.state()["revision"]) == (
        game_of(early),
        late["revision"] + 1,
    )
    tablehand("restore", replaced, "--data", data)
    assert game_of(table.state()) == game_of(late)


def test_a_shell_command_finds_the_services_data(data, monkeypatch, capsys):
    token = tablehand("token", "--data", data).stdout
    monkeypatch.setattr(places, "SERVICE_DATA", data)
    monkeypatch.delenv("STATE_DIRECTORY", raising=False)
    assert (main(["token"]), capsys.readouterr().out) == (0, token)


def test_data_that_may_not_be_read_asks_for_sudo(data):
    data.mkdir(mode=0)
    assert_refused(tablehand("history", "--data", data, command=ORDINARY_COMMAND), "sudo")
    data.chmod(0o700)


def test_files_made_under_sudo_belong_to_the_folders_owner(data):
    data.mkdir()
    owner = os.geteuid() or 12345
    os.chown(data, owner, -1)
    (data / "notes.partial").touch()
    import_deck(data)
    assert {path.stat().st_uid for path in data.glob("tablehand*")} == {owner}
    assert (data / "notes.partial").stat().st_uid == os.geteuid()


def test_print_deck_writes_a_pdf(tmp_path):
    assert tablehand("print-deck", tmp_path / "deck.pdf", "--paper", "Letter").returncode == 0
    assert (tmp_path / "deck.pdf").read_bytes().startswith(b"%PDF")
