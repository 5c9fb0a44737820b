"""Measuring processor time, and printing a table of results."""

import os
import statistics
import subprocess
from contextlib import suppress
from pathlib import Path


def p95(values):
    return statistics.quantiles(values, n=20)[-1]


def show(title, rows):
    """Prints rows of measure, figure, baseline, target and verdict. Gives whether all held."""
    print(
        f"### {title}\n\n| Measure | Tablehand | Baseline | Target | Holds |\n|---|---|---|---|---|"
    )
    for *cells, holds in rows:
        print(f"| {' | '.join(cells)} | {'yes' if holds else '**no**'} |")
    print(flush=True)
    return all(row[-1] for row in rows)


def processor_ms(pid):
    """The processor time that a running process's threads have used, which other work on the
    machine hardly changes."""
    total = 0
    for thread in Path(f"/proc/{pid}/task").iterdir():
        with suppress(OSError):  # the thread has just ended
            total += int((thread / "schedstat").read_text().split()[0])
    return total / 1e6


def processor_ms_of(command, **options):
    """Runs a command to its end, and gives the processor time that it took."""
    process = subprocess.Popen(command, **options)
    _, status, used = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode == 0
    return (used.ru_utime + used.ru_stime) * 1000


def cost_of_page(table, path, times=10):
    """The processor time that a running table spends on one request for this page."""
    before = processor_ms(table.process.pid)
    for _ in range(times):
        assert table.request(path).status == 200, path
    return (processor_ms(table.process.pid) - before) / times


def ratio_row(measure, ours, baseline, limit):
    """Compares two series of times that were taken in turns.

    It takes the median of the ratios of each pair, so a slow spell of the machine cancels out.
    """
    ratio = statistics.median(a / b for a, b in zip(ours, baseline, strict=True))
    figure = f"{statistics.median(ours):.1f} ms ({ratio:.2f}×)"
    return measure, figure, f"{statistics.median(baseline):.1f} ms", f"{limit}×", ratio <= limit
