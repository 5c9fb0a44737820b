"""Kills the table at random moments during taps and restores, and checks that nothing is lost."""

import random
import signal
import subprocess
import threading
import time
from collections import Counter
from functools import partial
from http.client import HTTPException

import msgspec

from tablehand.model.cards import CARDS
from tablehand.storage.database import reading
from tablehand.storage.history.reading import History
from tablehand.storage.live.snapshot import ends_with_a_restart
from tablehand.storage.safety.checking import check
from tablehand.table.apply import apply, new_table, resolved
from tablehand.table.commands import Announce, Command, Enrol, TapTag
from tests.rounds import ENGLISH, GAMES, UIDS, random_taps, state_of
from tests.running import COMMAND, Table, as_sent, import_deck, serial_spec, uid_line, wait_for
from tests.storing import stored_table


def comparable(state):
    """The state without the fields that a replay of the log cannot reproduce."""
    return {**state, "said": None, "events": None, "device": None}


def state_and_deck(model):
    return comparable(as_sent(state_of(model))), model.deck


def differences(found, possible):
    state, expected = found[0], (state_and_deck(model)[0] for model in possible)
    return [{k: (state.get(k), v) for k, v in one.items() if state.get(k) != v} for one in expected]


def restarted(model):
    return apply(model, Announce("restarted")) if ends_with_a_restart(model) else model


def replay_log(path):
    """Rebuilds the table and its count of finished games from the log alone.

    A real start reads the snapshot, so this checks that the two agree.
    """
    model, finished = new_table(GAMES), set()
    with reading(path) as connection:
        check(connection)
        for revision, kind, payload in connection.execute("SELECT * FROM log ORDER BY seq"):
            if kind == "Restore":
                model = restarted(model)._replace(revision=revision)
            else:
                model = apply(model, msgspec.json.decode(payload, type=Command))
            assert revision == model.revision, "a row is lost or doubled"
            if (match := model.match) and match.over and match.now.moves:
                finished.add(match.number)  # and it stays in the history if OOPS reopens it
    return model, len(finished)


class Driver:
    """Sends random changes to the running table, and applies each to a model of it too."""

    def __init__(self, table, line, chance):
        self.table, self.line, self.chance = table, line, chance
        self.model = stored_table(table.data)
        self.backups, self.counts = [], Counter()

    def until_killed(self):
        """Sends changes until the table dies, and returns the two possible models.

        The last change had no answer, so it may or may not have been stored.
        """
        while True:
            kind, after, send = self._choose()
            try:
                send()
            except (OSError, HTTPException):
                self.counts[f"killed during {kind}"] += 1
                return [self.model, after]
            self.model = after
            self.counts["answered changes"] += 1

    def _choose(self):
        model, table, luck = self.model, self.table, self.chance.random()
        if luck < 0.02 and self.backups:
            saved, content = self.chance.choice(self.backups)
            after = restarted(saved)._replace(revision=model.revision + 1)
            return "a restore", after, partial(self._post, "/api/restore", content)
        if luck < 0.03 and len(self.backups) < 20:
            return "a backup", model, self._back_up
        if luck < 0.07:
            card = self.chance.choice(CARDS)
            send = partial(table.form, "/deck/enrol", what=card)
            return "enrolment", apply(model, Enrol(card)), send
        if model.enrolment:
            uid = "01:" + self.chance.randbytes(3).hex(":").upper()
            send = partial(self._post, "/api/taps", {"uid": uid})
            return "enrolment", apply(model, resolved(model, TapTag(uid))), send
        card, after = next(random_taps(self.chance.random(), 1, 0.3, model))
        kind = "an undo" if card == "OOPS" else "a tap"
        if luck < 0.5:
            return kind, after, partial(self._post, "/api/taps", {"uid": UIDS[card]})
        return kind, after, partial(self._serial, card, after.revision)

    def _post(self, path, body):
        answer = self.table.request(path, body)
        assert answer.status == 200, answer.body

    def _serial(self, card, revision):
        self.line.send(uid_line(card))
        wait_for(lambda: self.table.state()["revision"] == revision, pause=0)

    def _back_up(self):
        answer = self.table.request("/api/backup")
        assert answer.status == 200, answer.body
        self.backups.append((self.model, answer.body))


def run(folder, line, kills, command=COMMAND):
    chance, data = random.Random(9), folder / "data"
    import_deck(data, command=command)
    with Table(data, "--reader", serial_spec(line), command=command) as table:
        driver = Driver(table, line, random.Random(1))
        for _ in range(kills):
            table.wait_for_reader()
            threading.Timer(chance.uniform(0, 0.25), table.process.kill).start()
            possible = [restarted(model) for model in driver.until_killed()]
            assert table.process.wait() == -signal.SIGKILL
            if chance.random() < 0.1:
                with subprocess.Popen(table.command_line, stdout=subprocess.DEVNULL) as starting:
                    time.sleep(chance.uniform(0.1, 0.5))
                    starting.kill()
                driver.counts["killed again while starting"] += 1
            table.restart()

            found = comparable(table.state()), stored_table(data).deck
            matching = [model for model in possible if state_and_deck(model) == found]
            assert matching, f"a change is lost or doubled: {differences(found, possible)}"
            driver.model = matching[0]
            from_log, finished = replay_log(data / "tablehand.db")
            assert state_and_deck(from_log) == found
            history = History(data / "tablehand.db", GAMES, ENGLISH)
            assert len(list(history.every_game())) == finished
            assert "damaged" not in table.errors
    return dict(sorted(driver.counts.items()))
