"""Builds and runs all the outputs. To add one, put it in the list in `Outputs`."""

from pathlib import Path
from typing import NamedTuple

from tablehand.games.registry import Games
from tablehand.language.languages import Languages
from tablehand.model.signals import Report
from tablehand.outputs.audio.buzzer import Buzzer
from tablehand.outputs.colour.output import ColourLights
from tablehand.outputs.colour.wires import KINDS
from tablehand.outputs.contract import Problems, Runner, stop_all
from tablehand.outputs.lights.output import Lights
from tablehand.outputs.power import PowerOutput
from tablehand.outputs.speech.accent import accent_of
from tablehand.outputs.speech.output import VoiceOutput, VoiceQueries
from tablehand.outputs.speech.voice import Voice
from tablehand.settings import Settings
from tablehand.system.gpio import open_factory
from tablehand.table.public import Update


class OutputWaits(NamedTuple):
    """In seconds."""

    reminder: float = 30  # of quiet, before the table says whose turn it is
    farewell: float = 4  # for saying goodnight, before the power goes
    hung: float = 5  # that an output may spend on one update
    broker: float = 5  # that an MQTT broker may take to answer


class Outputs:
    def __init__(
        self,
        folder: Path,
        settings: Settings,
        games: Games,
        languages: Languages,
        report: Report,
        queries: VoiceQueries,
        waits: OutputWaits = OutputWaits(),  # noqa: B008 (it is immutable)
    ) -> None:
        problems = Problems(report)
        of_runners, of_parts = problems.source(), problems.source()
        buzzer = Buzzer(settings.pins.buzzer, open_factory, of_parts)
        accent = accent_of(languages.chosen_in(settings), settings.voice.speed)
        voice = Voice(settings.voice, folder, of_parts, buzzer.play, accent)
        self.voice = VoiceOutput(voice, buzzer, games, languages, queries, waits.reminder)
        self.lights = Lights(settings.pins, open_factory, of_parts)
        self.colour = [ColourLights(name, of_parts) for name in KINDS]
        outputs = [
            self.voice,  # first, since it has a program to start
            self.lights,
            *self.colour,
            PowerOutput(of_parts, waits.farewell),
        ]
        if settings.mqtt.url:
            # Imported late, so that a table without a broker does not carry the library.
            from tablehand.outputs.mqtt.output import MqttOutput

            outputs.append(MqttOutput(settings.mqtt, games, of_parts, waits.broker))
        self._runners = [Runner(output, of_runners, waits.hung) for output in outputs]

    def start(self, first: Update) -> None:
        """Starts each output from the current state, without announcing it."""
        for runner in self._runners:
            runner.start(first)

    def post(self, update: Update) -> None:
        """Hands an update to each output. Never blocks."""
        for runner in self._runners:
            runner.post(update)

    def check(self) -> None:
        """Reports any output that hangs. Call it about once a second."""
        for runner in self._runners:
            runner.check()

    def stop(self) -> None:
        stop_all(self._runners)
