"""Measures the idle table's use of the processor, with the real lgpio library.

It is compared with a program that does nothing but let lgpio watch one button.
"""

import time

from tools.box.evening import with_reader
from tools.box.page import wait_for

SECONDS = 20
FREE_PIN = 20
WATCHER = (
    f"import gpiozero, time; button = gpiozero.Button({FREE_PIN}); "
    "open('watching', 'w'); time.sleep(600)"
)


def idle(box):
    with_reader(box)
    table = box.shell("systemctl show --value -p MainPID tablehand")
    assert "_lgpio" in box.shell(f"grep lgpio /proc/{table}/maps")

    def is_quiet():
        """No phrase is being made or spoken: neither starts a process for a while."""
        children = f"cat /proc/{table}/task/*/children"
        return not box.shell(f"for _ in 1 2 3 4 5; do {children}; sleep 1; done")

    wait_for(is_quiet, "the voice to have made its phrases", 1200, pause=10)
    ours = _threads_at_rest(box, table)
    watcher = box.shell(
        f'cd /tmp; /opt/tablehand/bin/python -c "{WATCHER}" >/dev/null 2>&1 & echo $!'
    )
    wait_for(lambda: "watching" in box.shell("ls /tmp"), "the baseline to start", pause=2)
    baseline = _threads_at_rest(box, watcher)
    box.shell(f"kill {watcher}")
    figures = f"{_worded(ours)}; lgpio watching one button: {_worded(baseline)}"
    # The shares swing with the host's load. The wake-ups are what a real Pi would have too.
    assert sum(rate for _, rate in ours) < sum(rate for _, rate in baseline) / 5, figures
    return figures


def _threads_at_rest(box, process):
    """Each thread's share of a core, and its wake-ups a second."""

    def counters():
        text = box.shell(f"cat /proc/uptime; grep . /proc/{process}/task/*/schedstat")
        uptime, *threads = (line.replace(":", " ").split() for line in text.splitlines())
        return float(uptime[0]), {one[0]: (int(one[1]) / 1e9, int(one[3])) for one in threads}

    began, before = counters()
    time.sleep(SECONDS)
    ended, after = counters()
    return [
        tuple((b - a) / (ended - began) for a, b in zip(before[key], after[key], strict=True))
        for key in after.keys() & before.keys()
    ]


def _worded(threads):
    busiest = ", ".join(f"{share:.1%} at {rate:.0f}/s" for share, rate in sorted(threads)[:-6:-1])
    return f"{sum(share for share, _ in threads):.1%} of a core (threads: {busiest})"
