"""The steps of the walk. Each does what a family might, and then checks the table."""

import json
import re
import shutil
from collections import Counter
from copy import deepcopy
from typing import NamedTuple

from tablehand.cli import main
from tablehand.formats.deckfile import format_deck
from tablehand.model.cards import ANIMALS
from tablehand.model.people import Person
from tablehand.storage import clock
from tablehand.storage.safety.backups import write_daily_copy
from tablehand.storage.safety.copies import REWRITING, Copies
from tablehand.table.commands import Choose, Reset
from tests.flipping import random_file
from tests.rounds import DECK, UIDS, busy_taps, cards_of, names, play
from tests.running import serial_spec
from tests.serving import Site
from tests.storing import files_holding
from tools.soak.walk.checks import (
    assert_same,
    check_mend,
    check_nobody_has_gone,
    check_stored,
    check_strangers,
    everything,
    saved_values,
)
from tools.soak.walk.onlooker import Onlooker
from tools.soak.walk.phone import RARE_NAMES, Page, Phone

SET_UP = ("/setup", "/setup/sticker", "/setup/way", "/setup/cards", "/setup/cards")
PAGES = (*["/"] * 8, *["/people"] * 12, *["/deck"] * 4, "/settings", "/settings", "/language")


class Remembered(NamedTuple):
    """What the table must be like when it comes back to this moment."""

    everything: dict
    onlooker: Onlooker


class Evening:
    def __init__(self, folder, line, chance):
        folder.mkdir()
        fixed = {"token": "token", "code": "123456", "seed": str(chance.random()), "phones": {}}
        (folder / "access.json").write_text(json.dumps(fixed))  # the practice deck's shuffle
        self.site = Site(folder, flags={"table.readers": [serial_spec(line)]} if line else {})
        self.chance, self.done, self.counts = chance, [], Counter()
        self.phone, self.onlooker = Phone(self.site, chance, self.done.append), Onlooker()
        self.left_open = []  # forms that were opened some steps ago
        self.backups, self.copies = [], {}  # each with what it must bring back
        self.erased = set()  # names that no file may hold
        self.people = self.table.roster  # nobody of these may go without a reason
        self.weights = {
            self.play: 30,
            self.finish_early: 5,
            self.start_any_game: 4,
            self.make_a_game: 5,
            self.tap_stickers: 5,
            self.use_a_page: 30,
            self.use_an_old_page: 4,
            self.set_up: 2,
            self.mend: 12,
            self.look_back: 3,
            self.import_deck: 1,
            self.pick_from_the_class_list: 5,
            self.reset_for_visitors: 2,
            self.edit_on_two_phones: 4,
            self.erase: 3,
            self.let_a_day_pass: 1,
            self.back_up: 1,
            self.restore: 3,
            self.restore_a_copy: 3,
            self.restart: 3,
        }

    def step(self):
        (action,) = self.chance.choices([*self.weights], [*self.weights.values()])
        action()
        check_stored(self.table, self.site.data)
        check_strangers(self.site, self.table)
        check_nobody_has_gone(self.people, self.table.roster)
        self.people = self.table.roster
        self.erased = {name for name in self.erased if name.lower() not in self.phone.typed}
        with REWRITING:  # so that no file moves while it is searched
            assert files_holding(self.site.data, *self.erased) == [], (
                f"{self.erased} is still there"
            )
        self.onlooker.check_history(self.table, self._services.history)

    @property
    def table(self):
        """With its hidden cards, which it takes to choose a legal step."""
        return self._services.controls._table

    def play(self):
        if self.table.enrolment and self.chance.random() < 0.7:
            self.done.append("stop enrolling")
            self.site.form("/play", stop__enrolling="now")
        count = 45 if self.table.phase == "dealing" else self.chance.randint(1, 8)
        table = self.table
        game = table._replace(enrolment=None, question=None) if table.enrolment else table
        self._tap(card for card, _ in busy_taps(self.chance.random(), count, 0.08, game))

    def finish_early(self):
        players = " ".join(self.chance.sample(list(ANIMALS), self.chance.randint(2, 4)))
        next_game = self.chance.choice(["", "", "GO", f"HORSES {players} GO", "OOPS"])
        self._tap(cards_of(f"HORSES GO {next_game}"))

    def start_any_game(self):
        if self.table.phase in ("dealing", "playing"):
            self._tap(["GAMES", "GO"])
        players = self.chance.sample(list(ANIMALS), self.chance.randint(1, 4))
        self._tap([*["GAMES"] * self.chance.randint(1, 8), *players, "GO"])

    def make_a_game(self):
        """Saves a game of the family's own, perhaps over the one in play, or removes it."""
        file, removes = random_file(self.chance.random()), self.chance.random() < 0.25
        self.done.append("remove our game" if removes else f"save our game as {file!r}")
        if removes:
            assert self.site.form("/maker/remove", game="ours").status in (303, 404)
            return
        assert self.site.request("/api/games", file.encode()).status == 200
        self.counts["games made"] += 1
        if self.table.phase in ("menu", "seating", "over"):
            self.site.request("/api/taps", {"game": "ours"})
            self._tap([*self.chance.sample(list(ANIMALS), 3), "GO"])

    def tap_stickers(self):
        """Mostly the one that the table asks for, else any, or a new one."""
        for _ in range(self.chance.randint(1, 4)):
            asked = self.site.state().get("enrolling", {}).get("card")
            new = "01:" + self.chance.randbytes(3).hex(":").upper()
            uid = self.chance.choice([UIDS.get(asked, new), self.chance.choice([*DECK]), new])
            self.done.append(f"tap {uid}, made for {DECK.get(uid)}")
            assert self.site.request("/api/taps", {"uid": uid}).status == 200
            self.onlooker.watch(self.table)

    def use_a_page(self, pages=PAGES):
        path = self.chance.choice(pages)
        self.done.append(f"open {path}")
        if forms := self.phone.open(path).forms:
            self.left_open = [*self.left_open[-2:], self.chance.choice(forms)]
            self._use(self.chance.choice(forms))

    def use_an_old_page(self):
        if self.left_open:
            self.done.append("go back to a page that was left open")
            self._use(self.left_open.pop(0))

    def set_up(self):
        self.use_a_page(SET_UP)

    def mend(self):
        if links := [link for link in self.phone.open("/moves").links if "/moves/" in link]:
            link = self.chance.choice(links[: self.chance.choice([2, 200])])
            for form in self.phone.open(link).forms[:1]:
                self._use(form)

    def look_back(self):
        """A finished game can be watched, and its tap list gives its result."""
        for game in self._services.history.games(None, 2):
            self.done.append(f"look at game {game.id}")
            page = self.phone.request(f"/history/{game.id}?step={self.chance.randrange(30)}")
            if page.status == 409:
                assert self.table.match and not self.table.match.over, "it was not reopened"
                continue
            assert "?step=" in page.text, "the game cannot be watched"
            if game.is_made:
                continue  # its tap list needs the game as it was then
            state = play(self.site.request(f"/history/{game.id}.taps").text)
            replayed = [(player["token"], player["score"]) for player in state["players"]]
            assert replayed == [(player.token, player.score) for player in game.players]

    def import_deck(self):
        self.done.append("import the deck")
        assert self.site.request("/api/deck", format_deck(DECK)).status == 200

    def pick_from_the_class_list(self):
        if self.table.phase not in ("menu", "seating", "over"):
            return
        self._tap(["HORSES"])
        pupils = self._services.history.class_list()
        for pupil in self.chance.sample(pupils, min(len(pupils), 3)):
            self.done.append(f"pick {pupil.name}")
            holders, had_room = self.table.roster.holders, len(self.table.seats) < len(ANIMALS)
            self.site.form("/play", person=pupil.id)
            assert self.table.roster.holders == holders, "an animal was given, and not lent"
            assert pupil.name in names(self.site.state()) or not had_room
            self.counts["picks"] += 1
        self._tap(cards_of(self.chance.choice(["GO", "GO", "OOPS GO", "OOPS OOPS OOPS GO"])))

    def reset_for_visitors(self):
        """Someone presses OOPS and walks away. The walk does not wait for the timer."""
        self._tap(["OOPS"] * self.chance.randrange(8))
        self.done.append("reset in walk-up mode")
        for command in (Choose({"table.walk_up": 3600}), Reset(), Choose({"table.walk_up": None})):
            self.site.app.dispatcher.send(command)
        assert not (self.table.lent or self.table.game)
        self.counts["resets"] += 1

    def edit_on_two_phones(self):
        """Both open the same page. What the first one saves, the second does not undo."""
        path = self.chance.choice(["/people", "/people", "/settings"])
        self.done.append(f"two phones open {path}")
        (form,) = (one for one in self.phone.open(path).forms if one.action == path)
        seen = [saved_values(self.table)]
        for _ in range(2):
            self.phone.send("post", *self.phone.fill_in(form))
            self.onlooker.watch(self.table)
            seen.append(saved_values(self.table))
        before, first, second = seen
        for key, value in first.items():
            assert value in (before.get(key, ""), second.get(key)), f"the second phone undid {key}"
        self.counts["edits on two phones"] += 1

    def erase(self):
        """Mostly someone who has a name; else the newest game, or everything."""
        before, games = self.table.roster, self._services.history.games(None, 1)
        named = [key for key, person in before.current().items() if person.name]
        what = self.chance.choice(
            [*["person"] * 6 * bool(named), *["game"] * len(games), "everything"]
        )
        going = {"person": self.chance.sample(named, min(len(named), 1)), "everything": named}.get(
            what, []
        )
        value = (
            games[0].id if what == "game" else what == "everything" or before.people[going[0]].name
        )
        self.done.append(f"erase {what}: {value}")
        assert self.site.request("/api/erase", {what: value, "copies": True}).status == 200
        if what == "person":
            self.onlooker.erase_person(going[0], before)
        elif what == "game":
            self.onlooker.erase_newest_game()
        else:
            self.onlooker = Onlooker()
        self.onlooker.watch(self.table)
        for key in going:
            self.people = self.people.changed(key, Person())
        spoken = {one.say_as.lower() for one in self.table.roster.people}
        self.erased -= {name for name in self.erased if name.lower() in spoken}
        self.erased |= {
            name
            for key in going
            if (name := before.people[key].name) in RARE_NAMES and name.lower() not in spoken
        }
        self.copies, self.phone.typed = {}, set()
        self.counts["erasings"] += 1

    def let_a_day_pass(self):
        self.done.append("a day passes")
        with REWRITING:
            write_daily_copy(self.site.data, self.table.games)
            todays = Copies(self.site.data).todays()
            self.copies[todays.rename(todays.with_name(f"{todays.name[:13]}2020-01-01.db"))] = (
                self._remembered()
            )

    def back_up(self):
        self.done.append(f"make backup {len(self.backups)}")
        self.backups.append((self.phone.request("/api/backup").body, self._remembered()))

    def restore(self):
        """On the page, or with the command after a power cut."""
        if not self.backups:
            self.back_up()
            return
        number = self.chance.randrange(len(self.backups))
        (backup, then), now = self.backups[number], self._remembered()
        self.done.append(f"restore backup {number}")
        if self.chance.random() < 0.5:
            assert self.phone.upload("/settings/restore", backup).status == 200
        else:
            self._cut_the_power()
            (file := self.site.data.with_suffix(".backup")).write_bytes(backup)
            assert main(["restore", str(file), "--data", str(self.site.data)]) == 0
            self.site.start()
        self.erased = {name for name in self.erased if name.encode().lower() not in backup.lower()}
        self._check_restored(now, then, "restores")

    def restore_a_copy(self):
        """On the Copies page, or by downloading it and restoring that file."""
        if not (kept := [copy for copy in self.copies if copy.exists()]):
            return
        copy, now = self.chance.choice(kept), self._remembered()
        self.done.append(f"restore copy {kept.index(copy)} of {len(kept)}")
        if self.chance.random() < 0.5:
            answer = self.phone.send("post", "/copies/restore", {"copy": copy.name, "sure": "yes"})
        else:
            answer = self.phone.upload(
                "/settings/restore", self.phone.request(f"/copies/{copy.name}").body
            )
        assert answer.status == 200
        self._check_restored(now, self.copies[copy], "restored copies")

    def restart(self):
        state, then = self.site.state(), self._remembered()
        self.done.append("restart")
        self._cut_the_power() if self.chance.random() < 0.5 else self.site.stop()
        self.site.start()
        if (now := self.site.state())["revision"] == state["revision"]:
            assert_same(now, state | {"device": now["device"]}, "the same revision differs")
        assert now["revision"] >= state["revision"]
        self._check_back_at(then, "restarts")

    def _tap(self, cards):
        self.done.append("tap")
        for card in cards:
            self.done[-1] += f" {card}"
            answer = self.site.request("/api/taps", {"card": card})
            assert answer.status == 200, answer.text
            self.onlooker.watch(self.table)
            self.counts["taps"] += 1

    def _use(self, form):
        """If the answer is a question, it mostly says yes."""
        before, (action, fields) = self.table, self.phone.fill_in(form)
        answer = self.phone.send(form.method, action, fields)
        self.onlooker.watch(self.table, reseated=action == "/people/reseat")
        if self.table.revision > before.revision:
            self.counts[re.sub(r"/\d+", "", action)] += 1
            if step := re.fullmatch(r"/moves/(\d+)", action):
                sent = dict(fields)
                check_mend(before, self.table, int(step[1]), sent)
        forms = Page(answer.text).forms
        if len(forms) == 1 and forms[0].is_question and self.chance.random() < 0.9:
            self._use(forms[0])

    def _cut_the_power(self):
        """The files stay as they were while it ran, with the newest changes in the log alone."""
        self.done.append("(the power is cut)")
        data, unfinished = (
            self.site.data,
            shutil.ignore_patterns("*.partial*", f"*-daily-{clock.today()}*"),
        )
        frozen = shutil.copytree(data, data.with_suffix(".frozen"), ignore=unfinished)
        self.site.stop()
        shutil.rmtree(data)
        frozen.rename(data)

    def _remembered(self):
        return Remembered(everything(self.site), deepcopy(self.onlooker))

    def _check_restored(self, now, then, kind):
        self.copies[Copies(self.site.data).newest("replaced")] = now
        self.people = self.table.roster
        self._check_back_at(then, kind)

    def _check_back_at(self, then, kind):
        assert self.site.state()["device"]["storage"] == {"ok": True}
        assert_same(everything(self.site), then.everything, f"one of the {kind} changed something")
        self.onlooker = deepcopy(then.onlooker)
        self.counts[kind] += 1

    @property
    def _services(self):
        return self.site.flask.extensions["services"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.site.stop()
