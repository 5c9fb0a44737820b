"""One running table, with all of its parts wired together."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tablehand.access.pairing import Pairing
from tablehand.access.without_code import TapApproval
from tablehand.games.registry import Games
from tablehand.inputs.buttons import Buttons
from tablehand.inputs.practice import PracticeOffer
from tablehand.inputs.readers import ReaderSet, parse_spec
from tablehand.language.languages import Languages
from tablehand.model.events import Event, Events
from tablehand.model.wording import joined
from tablehand.outputs.installed import Outputs, OutputWaits
from tablehand.outputs.speech.output import VoiceQueries
from tablehand.runtime.dispatcher import Dispatcher
from tablehand.runtime.health import Health
from tablehand.runtime.publisher import Publisher
from tablehand.runtime.queue import JobQueue
from tablehand.runtime.rehearsal import rehearsals
from tablehand.runtime.requests import ButtonPress, Request
from tablehand.runtime.services.controls import Controls
from tablehand.runtime.services.finished_games import FinishedGames
from tablehand.runtime.services.joining import Joining
from tablehand.runtime.services.safekeeping import Safekeeping
from tablehand.runtime.services.viewing import Viewing
from tablehand.runtime.upkeep import Upkeep
from tablehand.settings import Layers, Settings
from tablehand.setup.checkup import Checkup
from tablehand.setup.speakers import Speakers
from tablehand.setup.updates import Updates
from tablehand.setup.wifi import Wifi
from tablehand.setup.wiring import Wiring
from tablehand.storage.folder import DATABASE, RUNNING, locked, write_json
from tablehand.storage.live.saved_table import SavedTable
from tablehand.storage.safety.daily_copy import DailyCopier
from tablehand.system import network, signs_of_life
from tablehand.system.gpio import open_factory
from tablehand.system.machine import importing
from tablehand.system.watchdog import Watchdog
from tablehand.table.choosing.shelf import horses_card_fault
from tablehand.table.commands import Choose, Crowd
from tablehand.table.messages import Say

if TYPE_CHECKING:
    from flask import Flask


class Waits(NamedTuple):
    """In seconds. Tests shorten them."""

    beat: float = 1.0
    patience: float = 10.0  # for the queue to take a request
    heartbeat: float = 15.0  # of an event stream
    check_after: float = 3.0  # a large database is not checked while the first page loads
    button_trial: float = 30.0
    claim: float = 600.0  # after the machine starts
    outputs: OutputWaits = OutputWaits()


class App:
    def __init__(
        self,
        folder: Path,
        games: Games,
        settings: Layers,
        settings_text: str = "",
        waits: Waits | None = None,
    ) -> None:
        self._folder, self._games, self._waits = folder, games, waits or Waits()
        self._layers, self._settings, self._settings_text = settings, settings.now, settings_text
        self._watchdog = Watchdog()
        self.queue = JobQueue(self._watchdog, self._waits.beat, self._waits.patience)
        self.port = self.public_port = self._settings.web.port
        self._is_listed = True  # there is nothing to list until the server listens

    def run(self, on_ready: Callable[["App"], None]) -> None:
        """Returns after `queue.stop()`. `on_ready` runs once the page answers too."""
        with self.holding_data():
            listeners = network.listen(self._settings.web.host, self.port)
            self.port, self.public_port = (listeners[at].getsockname()[1] for at in (0, -1))

            def open_page() -> None:
                try:
                    with importing():
                        from tablehand_web.http import server

                        server.serve(make_page(), listeners)
                    on_ready(self)
                except BaseException:
                    self.queue.stop()
                    raise

            # The page takes two fifths of a start, and a game need not wait for it.
            with self.started() as make_page, ThreadPoolExecutor(1, "page") as aside:
                self._is_listed = False
                self._list_as_running()
                self._watchdog.ready()
                opening = aside.submit(open_page)
                self.take_requests()
                opening.result()

    @contextmanager
    def holding_data(self) -> Iterator[None]:
        # Patient, because commands such as `token` hold the lock for a moment.
        with locked(self._folder, patience=1.5):
            for text in self._settings.table.readers:  # a mistake is named before data is made
                parse_spec(text)
            yield

    @contextmanager
    def started(self) -> Iterator[Callable[[], "Flask"]]:
        """Starts the game's parts, gives a function that makes the page, and stops them after."""
        folder, games, waits, queue = self._folder, self._games, self._waits, self.queue
        languages = Languages(games)
        with ExitStack() as closing:
            signs_of_life.send_to(queue.alive)
            saved = SavedTable(folder, games, self._layers)
            closing.callback(saved.close)
            self.pairing = Pairing(folder)
            self.readers = self._reader_set(saved.table.settings.now)
            health = Health(self.readers.active.readers)
            if problems := (
                *games.problems,
                *saved.table.game_faults,
                *horses_card_fault(saved.table),
            ):
                health.note("games", joined(" ", problems))
            queries = VoiceQueries(
                self._address_aloud,
                lambda: publisher.possible_answers(),
                self._greeting,
                lambda: rehearsals(publisher.newest.table),
            )
            outputs = Outputs(
                folder, self._settings, games, languages, self._report, queries, waits.outputs
            )
            closing.callback(outputs.stop)
            copier = DailyCopier(
                folder,
                saved.table,
                lambda: queue.post(lambda: upkeep.check_storage(thoroughly=True)),
            )
            closing.callback(copier.stop)
            practice = PracticeOffer(self.pairing.seed, self.readers.active.practice)
            publisher = Publisher(saved, languages, health, self.pairing, practice, outputs, copier)
            closing.callback(publisher.feed.close)
            self._publisher, self.saved, approval = publisher, saved, TapApproval(self.pairing)
            self.dispatcher = dispatcher = Dispatcher(queue, saved, publisher, approval)
            self._upkeep = upkeep = Upkeep(dispatcher, saved, publisher)
            outputs.start(publisher.newest.update)
            upkeep.wake(saved.notice, bool(self.pairing.phones))
            copier.start(None if saved.checked else waits.check_after)
            wiring = Wiring(
                self._settings.pins,
                outputs.lights.light_alone,
                [lights.try_out for lights in outputs.colour],
                lambda card: dispatcher.post(ButtonPress(card)),
                waits.button_trial,
            )
            buttons = Buttons(self._settings.pins, open_factory, wiring.pressed, self._report)
            for part in (self.readers, buttons):
                part.start()
                closing.callback(part.stop)
            finished = FinishedGames(folder / DATABASE, publisher, languages["en"])
            text, adopt = self._settings_text, self.readers.adopt
            parts = (
                Viewing(
                    publisher,
                    queue,
                    languages,
                    self.public_url,
                    outputs.voice,
                    folder,
                    waits.heartbeat,
                ),
                Controls(queue, dispatcher, upkeep, publisher),
                Safekeeping(queue, dispatcher, upkeep, saved, publisher, text, adopt),
                finished,
                self.pairing,
                self.readers,
                Speakers(outputs.voice, self._settings.voice.device),
                wiring,
                Updates(),
                Checkup(folder, text, lambda: publisher.newest.update.settings),
                Joining(self.pairing, approval, publisher, queue, finished, waits.claim),
                Wifi(),
            )

            def make_page() -> "Flask":
                from tablehand_web import Services, create_app

                web = self._settings.web
                return create_app(Services(*parts), (*web.names, web.host))

            yield make_page

    def take_requests(self) -> None:
        def on_beat() -> None:
            self._list_as_running()
            self._upkeep.on_beat()

        signs_of_life.send_to(self.queue.alive)
        self.queue.run(on_beat)

    def public_url(self) -> str:
        return network.url(network.public_host(self._settings.web.host), self.public_port)

    @property
    def local_url(self) -> str:
        return network.url(network.local_host(self._settings.web.host), self.port)

    def _list_as_running(self) -> None:
        """Tells `tablehand` commands where this table listens. A full disk is tried again later."""
        if not self._is_listed:
            with suppress(OSError):
                write_json(
                    self._folder / RUNNING, {"url": self.local_url, "public_port": self.public_port}
                )
                self._is_listed = True

    def _reader_set(self, settings: Settings) -> ReaderSet:
        def post(request: Request) -> None:
            self.dispatcher.post(request)  # it is made after the readers, but before they start

        return ReaderSet(
            settings.table.readers,
            settings.table.found_readers,
            on_tap=post,
            on_crowd=partial(post, Crowd()),
            report=self._report,
            on_change=lambda active: self.queue.post(
                lambda: self._upkeep.change_readers(active.readers, active.practice)
            ),
            on_remember=lambda specs: post(Choose({"table.found_readers": list(specs)})),
            reset_pin=settings.pins.rc522_reset,
        )

    def _address_aloud(self) -> Events:
        host = network.public_host(self._settings.web.host)
        return self._where(host), Say.CODE(code=", ".join(self.pairing.code))

    def _where(self, host: str) -> Event:
        if self.public_port == network.PLAIN_PORT:
            return Say.ADDRESS(address=host)
        return Say.ADDRESS_AND_PORT(address=host, port=self.public_port)

    def _greeting(self) -> Events:
        """A new box has no terminal to print its address on, so it says it.

        It gives its name, since the network may not have given it a number yet.
        """
        is_new = self._publisher.newest.update.details.setup.is_new_box and not self.pairing.phones
        if not (self._watchdog.is_a_service and is_new):
            return ()
        return Say.READY(), self._where(network.local_name())

    def _report(self, part: str, problem: str | None) -> None:
        self.queue.post(lambda: self._publisher.note(part, problem))
