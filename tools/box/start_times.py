"""How long a start took, by the emulated Pi's own clock."""

import re

from tools.box.page import wait_for


def start_times(box):
    def reached(unit):
        show = f"systemctl show --value -p ActiveEnterTimestampMonotonic {unit}"
        return wait_for(lambda: int(box.shell(show)), unit) / 1e6

    def page_opened():
        said = box.shell("journalctl --no-pager -b -o short-monotonic -u tablehand")
        return re.search(r"([\d.]+)\].*Tablehand is ready", said)

    basic, ready = reached("basic.target"), reached("tablehand.service")
    page = float(wait_for(page_opened, "the page", pause=3)[1])
    return (
        f"basic.target after {basic:.1f} s, taps after {ready:.1f} s ({ready / basic:.2f} times), "
        f"the page after {page:.1f} s ({page / basic:.2f} times)"
    )
