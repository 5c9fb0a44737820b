"""Buttons on a Pi. The kernel's side is a pipe, and its records are made by C from linux/gpio.h."""

import errno
import fcntl
import os
import subprocess
import time
from types import SimpleNamespace

import pytest

from tablehand.inputs.buttons import Buttons
from tablehand.settings import Pins
from tests.outputs.watching import Reports
from tests.running import wait_for

pytestmark = pytest.mark.slow

KERNEL = r"""
#include <linux/gpio.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(int count, char **words) {
    if (!strcmp(words[1], "edge")) {
        struct gpio_v2_line_event event = {.timestamp_ns = atoll(words[3])};
        event.id = atoi(words[2])
            ? GPIO_V2_LINE_EVENT_RISING_EDGE : GPIO_V2_LINE_EVENT_FALLING_EDGE;
        return !fwrite(&event, sizeof event, 1, stdout);
    }
    struct gpio_v2_line_request request;
    if (atoll(words[2]) != GPIO_V2_GET_LINE_IOCTL || !fread(&request, sizeof request, 1, stdin)
        || request.num_lines != 1 || request.config.num_attrs
        || request.config.flags != (GPIO_V2_LINE_FLAG_INPUT | GPIO_V2_LINE_FLAG_BIAS_PULL_UP
            | GPIO_V2_LINE_FLAG_EDGE_RISING | GPIO_V2_LINE_FLAG_EDGE_FALLING)) return 1;
    request.fd = atoi(words[3]);
    fprintf(stderr, "%u", request.offsets[0]);
    return !fwrite(&request, sizeof request, 1, stdout);
}
"""


class Chip:
    def __init__(self, folder):
        self.program, self.lines, self.busy = folder / "kernel", {}, set()
        (folder / "gpiochip4").touch()
        subprocess.run(["gcc", "-xc", "-o", self.program, "-"], input=KERNEL.encode(), check=True)

    def ioctl(self, _device, code, request):
        ours, theirs = os.pipe()[::-1]
        command = [self.program, "request", str(code), str(theirs)]
        done = subprocess.run(command, input=bytes(request), capture_output=True, check=True)
        if int(done.stderr) in self.busy:
            raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
        request[:], self.lines[int(done.stderr)] = done.stdout, ours

    def edges(self, number, *levels_and_times):
        records = (
            subprocess.check_output([self.program, "edge", str(level), str(round(at * 1e9))])
            for level, at in levels_and_times
        )
        os.write(self.lines[number], b"".join(records))


@pytest.fixture
def rig(tmp_path, monkeypatch):
    chip, cards, reports = Chip(tmp_path), [], Reports()
    monkeypatch.setattr("tablehand.inputs.buttons.DEVICES", tmp_path)
    monkeypatch.setattr(fcntl, "ioctl", chip.ioctl)
    buttons = Buttons(Pins(), lambda: SimpleNamespace(chip=4), cards.append, reports)
    yield chip, buttons, cards, reports
    buttons.stop()


def test_a_bouncing_press_counts_once_on_release_and_stopping_frees_the_pins(rig):
    chip, buttons, cards, reports = rig
    buttons.start()
    assert reports.nth("buttons", 1) is None
    now = time.monotonic()
    chip.edges(6, (0, now), (1, now + 0.001), (0, now + 0.002))
    chip.edges(6, (1, now + 0.1))
    wait_for(lambda: cards == ["OOPS"])
    chip.edges(5, (0, now + 0.2), (1, now + 0.3))
    wait_for(lambda: cards == ["OOPS", "GO"])
    buttons.stop()
    with pytest.raises(BrokenPipeError):
        chip.edges(5, (0, now))


def test_a_busy_pin_is_named_and_the_other_button_works(rig):
    chip, buttons, cards, reports = rig
    chip.busy.add(6)
    buttons.start()
    assert "GPIO 6 cannot be used" in reports.nth("buttons", 1)
    chip.edges(5, (0, time.monotonic() - 0.1), (1, time.monotonic()))
    wait_for(lambda: cards == ["GO"])
