"""`tablehand people`, and the commands that erase."""

import io
from contextlib import closing

import pytest

from tablehand.cli import main
from tablehand.table.commands import EditPeople, PersonEdit
from tests.mosquitto import Listener, Mosquitto
from tests.rounds import HORSES_WON_BY_OWL, names, naming
from tests.running import Table, wait_for
from tests.storing import files_holding, opened, send, tap


@pytest.fixture
def run(data, capsys, monkeypatch):
    """Runs a command on a box where Mary Jo has beaten Ben. Gives its status and all it printed."""
    saved = send(opened(data), naming("QS", "Mary Jo"), naming("KS", "Ben"))
    tap(send(saved, EditPeople((PersonEdit(None, "Émile"),))), HORSES_WON_BY_OWL).close()

    def command(line, answer=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(answer))
        return main([*line.split(), "--data", str(data)]), "".join(capsys.readouterr())

    return command


def test_people_are_listed_with_their_animals(run):
    assert run("people")[1].split() == ["Ben", "Fox", "Émile", "Mary", "Jo", "Owl"]


@pytest.mark.parametrize("line", ["people erase mary jo", "people erase --all", "history erase 1"])
@pytest.mark.parametrize("answer", ["", "\n", "no\n"])
def test_nothing_is_erased_without_a_yes(run, line, answer):
    status, printed = run(line, answer)
    assert status == 1 and "cannot be undone" in printed and "--yes" in printed
    assert "Mary Jo wins" in run("history")[1]


def test_a_wrong_name_or_number_is_named_before_any_question(run):
    assert run("people erase Mary") == (1, "tablehand: nobody here is called 'Mary'\n")
    assert run("history erase 2") == (1, "tablehand: there is no finished game number 2\n")


def test_a_folder_with_no_data_is_not_said_to_be_erased(data, capsys):
    assert main(["people", "erase", "--all", "--yes", "--data", str(data)]) == 1
    assert f"nothing to erase in {data}" in capsys.readouterr().err


def erase_one_after_another(run, data):
    assert "Backups that you have made still hold it" in run("people erase mary jo", "y\n")[1]
    assert "Ben 7, Owl 9" in run("history")[1] and files_holding(data, "Mary Jo") == []
    assert run("history erase 1 --yes")[0] == 0
    assert run("history")[1] == "No game has been finished yet.\n"
    assert run("people erase --all --yes")[0] == 0
    assert run("people")[1] == "Nobody has been named yet.\n"


def test_erasing_works_without_a_table(run, data):
    erase_one_after_another(run, data)


@pytest.mark.slow
def test_erasing_works_beside_a_running_table(run, data):
    with Table(data) as table:
        wait_for(lambda: list(data.glob("copies/*.db")))
        erase_one_after_another(run, data)
        assert names(table.tap("HORSES FOX OWL")) == ["Fox", "Owl"]


@pytest.mark.slow
def test_no_retained_message_keeps_an_erased_name(run, data, tmp_path):
    def retained():
        with closing(Listener(broker)) as house:
            wait_for(lambda: house.newest("tablehand/status"))
            return " ".join(house.retained().values())

    with closing(Mosquitto(tmp_path / "broker")) as broker:
        (settings := tmp_path / "settings.toml").write_text(broker.settings())
        with Table(data, "--config", settings):
            wait_for(lambda: "Mary Jo" in retained())
            run("people erase Mary Jo --yes")
            wait_for(lambda: "Ben" in (held := retained()) and "Mary" not in held)
        run(f"people erase Ben --yes --config {settings}")
        assert "Ben" not in retained()
    status, printed = run(f"people erase Émile --yes --config {settings}")
    assert status == 0 and "until the table next connects" in printed
