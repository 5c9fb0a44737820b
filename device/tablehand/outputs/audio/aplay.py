"""Plays samples through `aplay`."""

import fcntl
import os
import re
import select
import time
from contextlib import closing, suppress

from tablehand.model.wording import worded
from tablehand.outputs.audio.children import Children, error_message
from tablehand.outputs.audio.pcm import RATE

PATIENCE = 3.0  # seconds; a device that takes no samples for this long is hung
CHUNK = 4096  # bytes; a write of this size to a pipe is never split
_ERROR_LINE = re.compile(rb"^aplay: \w+:\d+: (.*)", re.MULTILINE)
_APLAY = ("aplay", "-q", "-t", "raw", "-f", "S16_LE", "-c", "1", "-r", str(RATE), "-B", "120000")


class Stream:
    """Plays raw samples through one aplay process. Any fault of the device raises OSError."""

    def __init__(self, children: Children, device: str, chunks_ahead: int = 4) -> None:
        self._children = children
        self._child = children.start([*_APLAY, f"--device={_converting(device)}"])
        assert self._child.stdin and self._child.stderr
        self._input, self._errors = self._child.stdin, self._child.stderr
        self._error_text = b""
        fcntl.fcntl(self._input, fcntl.F_SETPIPE_SZ, chunks_ahead * CHUNK)

    def write(self, chunk: bytes) -> None:
        if self._wait():
            with suppress(BrokenPipeError):
                self._input.write(chunk)
                return
        self.finish()
        raise OSError(worded("aplay ended early"))

    def finish(self) -> None:
        """Wait until all that was written has been played."""
        self._input.close()
        self._wait()
        if self._child.wait():
            lines = _ERROR_LINE.findall(self._error_text)  # a table of parameters may follow
            raise OSError(error_message(b"\n".join(lines) or self._error_text, self._child))

    def cut(self) -> None:
        """Silence it at once. Safe from any thread."""
        self._child.kill()

    def close(self) -> None:
        self._children.end(self._child)

    def _wait(self) -> bool:
        """True once aplay has room for a chunk, False once it has ended."""
        poll = select.poll()
        poll.register(self._errors, select.POLLIN)
        if not self._input.closed:
            poll.register(self._input, select.POLLOUT)
        deadline = time.monotonic() + PATIENCE
        while (left := deadline - time.monotonic()) > 0 and (ready := dict(poll.poll(left * 1000))):
            if self._errors.fileno() not in ready:
                return True
            if not (more := os.read(self._errors.fileno(), CHUNK)):
                return False
            self._error_text = (self._error_text + more)[-CHUNK:]
        raise OSError(worded("it hangs"))


def speaker_fault(named: str | None, error: OSError) -> str:
    """The message that tells a user why there is no sound, and how to fix it."""
    if isinstance(error, FileNotFoundError):
        return worded(
            "There is no sound, because aplay is missing. Run `sudo apt install alsa-utils`."
        )
    no_sound = (
        worded("The speaker {named} does not play", named=named)
        if named
        else worded("No speaker plays")
    )
    return worded(
        "{no_sound} ({error}). Check that it is plugged in, that no other program holds"
        " it and that this user is in the group audio, or choose another on the page, "
        "under Settings.",
        no_sound=no_sound,
        error=error,
    )


def names_set_up(children: Children) -> list[str]:
    """The names that ALSA lists, without a `default` that nobody has set up.

    A Pi lists that one too, with ALSA's stock description. It is just card 0, which may be HDMI.
    """
    try:
        listing = children.run(["aplay", "-L"], "", PATIENCE).decode(errors="replace")
    except OSError:
        return []
    return re.findall(r"^(\S+)$(?!\n +Default Audio Device$)", listing, re.MULTILINE)


def try_device(device: str, children: Children) -> None:
    """Plays a moment of silence, and raises OSError if the device does not work."""
    # It must be more than ALSA's buffer holds, because aplay ignores errors once its input ends.
    play(bytes(2 * CHUNK), device, children)


def play(samples: bytes, device: str, children: Children) -> None:
    with closing(Stream(children, device)) as stream:
        for start in range(0, len(samples), CHUNK):
            stream.write(samples[start : start + CHUNK])
        stream.finish()


def _converting(device: str) -> str:
    """Wraps the name in ALSA's `plug`, which converts for cards that need stereo or 48 kHz."""
    escaped = device.replace("\\", "\\\\").replace('"', '\\"')
    return f'plug:{{SLAVE="{escaped}"}}'
