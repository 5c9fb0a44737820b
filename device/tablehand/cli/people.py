"""The commands that list the people, and that erase people and games."""

import json
from argparse import Namespace
from contextlib import suppress

from tablehand.access import client
from tablehand.cli.data import history_in, readable_database, send_while_stopped
from tablehand.cli.places import data_folder, place
from tablehand.model.cards import ANIMALS
from tablehand.model.errors import TablehandError
from tablehand.model.people import Roster, alphabetical
from tablehand.settings import MqttSettings
from tablehand.storage.database import reading
from tablehand.storage.folder import COPIES
from tablehand.storage.live.snapshot import read_roster
from tablehand.storage.safety import contents
from tablehand.storage.safety.checking import in_use
from tablehand.table.commands import Erase
from tablehand.table.records import Copy


def list_people(args: Namespace) -> None:
    roster = _roster(args)
    named = {person.name: key for key, person in roster.current().items() if person.name}
    for name in sorted(named, key=alphabetical):
        print(f"{name:<20}  {ANIMALS.get(roster.animal_of(named[name]) or '', '')}".rstrip())
    if not named:
        print("Nobody has been named yet.")


def erase_people(args: Namespace) -> None:
    if args.all:
        question = "Erase all people and finished games? The cards and the settings stay."
        _erase(args, question, Erase("everything"), {"everything": True})
        return
    roster = _roster(args)
    key = contents.person_called(data_folder(args), roster, " ".join(args.name))
    name = roster.people[key].name
    question = f"Erase {name}? The games stay, under the animal's name."
    _erase(args, question, Erase("person", key), {"person": name})
    with readable_database(args) as database:
        for note in contents.mentions(database, name):
            print(note)


def erase_game(args: Namespace) -> None:
    with readable_database(args) as database:
        game = history_in(database).game(args.id)
    scores = ", ".join(f"{player.name} {player.score}" for player in game.players)
    question = f"Erase game {game.id} ({scores or 'it cannot be read'})?"
    _erase(args, question, Erase("game", game.id), {"game": game.id})


def _roster(args: Namespace) -> Roster:
    with readable_database(args) as database:
        if not database.exists():
            return Roster()
        with reading(database) as connection:
            return read_roster(connection)


def _erase(args: Namespace, question: str, command: Erase, request: dict[str, object]) -> None:
    if copies := contents.list_copies(data_folder(args)):
        print(
            f"Erasing deletes these copies in {data_folder(args) / COPIES}, and makes a fresh one:"
        )
        for copy in copies:
            print(f"  {copy.file}  {_in_short(copy)}")
    if not (args.yes or _agrees(f"{question} This cannot be undone. [y/N] ")):
        raise TablehandError("nothing was erased. Answer y, or add --yes in a script")
    with place(args) as here:
        if not in_use(here.folder):  # saying "Erased" of the wrong folder would mislead
            raise TablehandError(f"there is nothing to erase in {here.folder}")
        if url := client.running_url(here.folder):
            client.call(
                here.folder, url, "/api/erase", json.dumps(request | {"copies": True}).encode()
            )
        else:
            send_while_stopped(here, command)
    print("Erased. Backups that you have made still hold it, as may a say_as in the settings file.")
    if not url and here.settings.now.mqtt.url:
        _clear_retained_names(here.settings.now.mqtt)


def _in_short(copy: Copy) -> str:
    if copy.holds is None:
        return "cannot be read"
    return f"finished games: {copy.holds.games}; people: {', '.join(copy.holds.names) or 'none'}"


def _clear_retained_names(settings: MqttSettings) -> None:
    from tablehand.outputs.mqtt.output import clear_state  # paho is slow to import

    if problem := clear_state(settings):
        print(f"{problem} It keeps the last players' names until the table next connects to it.")


def _agrees(question: str) -> bool:
    with suppress(EOFError):
        return input(question).strip().lower() in ("y", "yes")
    return False
