"""Our RC522 reader beside three libraries' read loops, on a simulated chip in virtual time."""

import importlib.util
import logging
import random
import subprocess
import sys
from bisect import bisect_left
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tests.fakes.rc522_model import COLLPOS, MODELS
from tests.inputs.readers.rig import Simulation

PEERS = Path(__file__).parents[2] / "build" / "peers"
HOLDS = 100
# Two stickers that share their first bytes, and a card from a kit.
UIDS = ("04:A1:B2:C3:D4:E5:80", "04:A1:B2:11:22:33:80", "0A:5E:8C:AC")


class TimeIsUpError(Exception):
    pass


@cache
def peer(requirement, package):
    """Imported under another name, since two of the three call themselves mfrc522."""
    folder = PEERS / requirement
    if not (folder / package).exists():
        install = ["-m", "pip", "install", "--quiet", "--no-deps", "--target", folder, requirement]
        subprocess.run([sys.executable, *install], check=True, timeout=300)
    name = f"peer_{package}"
    spec = importlib.util.spec_from_file_location(name, folder / package / "__init__.py")
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def mfrc522(_chip):
    import mfrc522

    reader = mfrc522.SimpleMFRC522()
    return reader.read_id, reader.read_id_no_block


def mfrc522_python(chip):
    package = peer("mfrc522-python==0.0.9", "mfrc522")
    for name in ("MFRC522", "BasicMFRC522"):
        sys.modules[f"{package.__name__}.{name}"].sleep = chip.clock.sleep
    reader = package.BasicMFRC522()
    return reader.read_id, reader.read_id_no_block


def pi_rc522(chip):
    reader = peer("pi-rc522==2.3.0", "pirc522").RFID()

    def wait(seconds):
        until = chip.clock.monotonic() + seconds
        while not reader.irq.is_set() and chip.clock.monotonic() < until:
            chip.clock.sleep(0.0002)
            chip.catch_up()
        return reader.irq.is_set()

    def blocking():
        reader.wait_for_tag()
        return reader.read_id(as_number=True)

    reader.irq.wait = wait
    return blocking, lambda: reader.read_id(as_number=True)


def peer_loop(library, polled):
    def loop(simulation, until):
        def stop():
            raise TimeIsUpError

        chip, reads = simulation.chip, []
        read = library(chip)[polled]
        chip.at(until, stop)
        with suppress(TimeIsUpError):
            while True:
                if number := read():
                    reads.append((chip.clock.monotonic(), number))
        return reads

    return loop


def ours(simulation, until):
    watched = simulation.run(until)
    return list(zip(watched.times, watched.taps, strict=True))


class Hold(NamedTuple):
    uid: str
    start: float
    reads: list  # of (time, what was read)


def play(loop, seconds, count=HOLDS, rest=0.2, **chip_options):
    simulation, chance, starts = Simulation(**chip_options), random.Random(1), [1.0]
    for number in range(count):
        simulation.hold(UIDS[number % len(UIDS)], starts[-1], seconds)
        starts.append(starts[-1] + seconds + rest + chance.uniform(0.1, 0.3))
    reads = loop(simulation, starts[-1])
    cuts = [bisect_left(reads, start, key=lambda read: read[0]) for start in starts]
    return [
        Hold(UIDS[number % len(UIDS)], starts[number], reads[cuts[number] : cuts[number + 1]])
        for number in range(count)
    ]


def p95_ms(holds):
    waits = sorted(hold.reads[0][0] - hold.start for hold in holds if hold.reads)
    return 1000 * waits[int(0.95 * (len(waits) - 1))] if waits else float("inf")


def exactly_once(holds):
    return sum([uid for _, uid in hold.reads] == [hold.uid] for hold in holds)


class Figures(NamedTuple):
    p95: float
    caught: float
    per_hold: float
    distinct: bool
    idle: float


def measure(loop, model):
    long, quick, idle = play(loop, 0.4, **model), play(loop, 0.06, **model), Simulation(**model)
    loop(idle, 10)
    numbers = {number for hold in long for _, number in hold.reads}
    return Figures(
        p95=p95_ms(long),
        caught=sum(bool(hold.reads) for hold in quick) / HOLDS,
        per_hold=sum(len(hold.reads) for hold in long) / HOLDS,
        distinct=len(numbers) == len(UIDS),
        idle=idle.chip.transfers / idle.chip.clock.monotonic(),
    )


def worst_recovery_ms(model):
    """A card comes at the very moment of each brown-out."""
    simulation = Simulation(power_up=0.005, **model)
    starts = [1 + 0.4007 * n for n in range(HOLDS)]
    for number, start in enumerate(starts):
        simulation.chip.at(start, simulation.chip.brown_out)
        simulation.hold(UIDS[number % len(UIDS)], start, 0.2)
    times = simulation.run(starts[-1] + 1).times
    if len(times) != len(starts):
        return float("inf")
    return 1000 * max(at - start for at, start in zip(times, starts, strict=True))


def compare():
    """Prints every loop on the plain model. Gives the quickest of the other loops."""
    libraries = {"mfrc522": mfrc522, "pi-rc522": pi_rc522, "mfrc522-python": mfrc522_python}
    loops = {"Tablehand": ours} | {
        f"`{name}`, {'polled' if polled else 'blocking'}": peer_loop(library, polled)
        for name, library in libraries.items()
        for polled in (False, True)
    }
    print(f"### RC522 read loops (simulated chip, virtual time, {HOLDS} holds each)\n")
    print(
        "| Loop | Arrival to tap, p95 | 60 ms taps caught | Taps for a 400 ms hold "
        "| Tells similar NTAGs apart | Idle SPI transfers a second |\n|---|---|---|---|---|---|"
    )
    others = {}
    for name, loop in loops.items():
        row = measure(loop, {})
        print(
            f"| {name} | {row.p95:.1f} ms | {row.caught:.0%} | {row.per_hold:.1f} "
            f"| {'yes' if row.distinct else 'no'} | {row.idle:,.0f} |"
        )
        if loop is not ours:
            others[loop] = row.p95
    return min(others, key=others.get)


def holds_on(name, rival):
    model = MODELS[name]
    own, best = measure(ours, model), p95_ms(play(rival, 0.4, **model))
    recovery = worst_recovery_ms(model)
    conditions = [(0.4, {}), (0.4, {"noise": 0.1})]
    conditions += [(0.06, {"collpos": collpos, "power_up": 0.005}) for collpos in COLLPOS]
    right = sum(exactly_once(play(ours, hold, **more, **model)) for hold, more in conditions)
    total = HOLDS * len(conditions)
    held = all([own.p95 < best, own.caught == 1, own.idle <= 500, recovery <= 50, right == total])
    print(
        f"| {name} | {own.p95:.1f} ms | {best:.1f} ms | {own.caught:.0%} | {own.idle:.0f} "
        f"| {recovery:.1f} ms | {right} of {total} | {'yes' if held else 'NO'} |",
        flush=True,
    )
    return held


def run() -> bool:
    logging.disable()  # the libraries log every failed frame
    try:
        rival = compare()
        print(
            "\n| Model | Arrival to tap, p95 | The quickest other loop | 60 ms taps caught "
            "| Idle transfers a second | After a brown-out | One right tap | Holds |\n"
            "|---|---|---|---|---|---|---|---|\n"
            "| Target | below the other | | 100% | 500 | 50 ms | all | |"
        )
        held = [holds_on(name, rival) for name in MODELS]
    finally:
        logging.disable(logging.NOTSET)
    return all(held)
