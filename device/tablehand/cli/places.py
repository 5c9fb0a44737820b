"""Where a command finds its data, its settings and its input."""

import os
import stat
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

from tablehand.language.catalogue import ENGLISH, checked_code
from tablehand.model.errors import TablehandError
from tablehand.model.text import decode, read_limited, read_stream, too_large
from tablehand.settings import SIZE_LIMIT, Layers, parse_settings, without_password
from tablehand.storage.folder import database_in, hand_back

SERVICE_DATA = Path("/var/lib/tablehand")
SERVICE_SETTINGS = Path("/etc/tablehand/settings.toml")
_FLAGS = {
    "reader": "table.readers",
    "language": "table.language",
    "host": "web.host",
    "port": "web.port",
    "voice": "voice.engine",
    "audio_device": "voice.device",
}


class Place(NamedTuple):
    folder: Path
    settings: Layers
    settings_text: str

    @property
    def database(self) -> Path:
        return database_in(self.folder)


@contextmanager
def place(args: Namespace) -> Iterator[Place]:
    """Gives the data folder and settings. Afterwards, files made under sudo go to its owner."""
    folder = data_folder(args)
    try:
        yield Place(folder, *settings_for(args, folder))
    finally:
        hand_back(folder)


def data_folder(args: Namespace) -> Path:
    if named := getattr(args, "data", None) or os.environ.get("STATE_DIRECTORY", "").split(":")[0]:
        folder = Path(named).expanduser().absolute()
    elif SERVICE_DATA.is_dir():
        folder = SERVICE_DATA
    else:
        folder = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share", "tablehand")
    if folder.exists() and not folder.is_dir():
        raise TablehandError(f"cannot use {folder} for the data: it is a file, not a folder")
    if folder.exists() and not os.access(folder, os.R_OK | os.X_OK):
        raise TablehandError(
            f"the table's data is in {folder}, which you may not read. "
            "Run this command with sudo, or name another folder with --data"
        )
    return folder


def settings_for(args: Namespace, folder: Path) -> tuple[Layers, str]:
    """The settings with the flags laid over them, and the file's text as a backup may hold it."""
    path = getattr(args, "config", None)
    if path is None and folder == SERVICE_DATA and SERVICE_SETTINGS.exists():
        path = SERVICE_SETTINGS
    data = read_limited(path, SIZE_LIMIT, "a settings file") if path else b""
    with naming(path):
        text = decode(data) if path else ""
        settings = parse_settings(text)
        checked_code(settings.table.language)
    given = {setting: getattr(args, flag, None) for flag, setting in _FLAGS.items()}
    flags = {setting: value for setting, value in given.items() if value is not None}
    checked_code(flags.get("table.language", ENGLISH))
    return Layers(settings, flags=flags), without_password(text)


def read_input(name: str, limit: int, what: str) -> bytes:
    if name == "-":
        with naming(name):
            return read_stream(sys.stdin.buffer, limit, what)
    return read_limited(Path(name), limit, what)


@contextmanager
def seekable_input(name: str, limit: int, what: str) -> Iterator[IO[bytes]]:
    """Opens a file or standard input. A pipe is copied to a temporary file to save memory."""
    with ExitStack() as closing:
        try:
            file: IO[bytes] = (
                sys.stdin.buffer if name == "-" else closing.enter_context(Path(name).open("rb"))
            )
        except OSError as error:
            raise TablehandError(f"cannot read {name}: {error.strerror}") from None
        if not stat.S_ISREG(os.fstat(file.fileno()).st_mode) or file.tell():
            pipe, file = file, closing.enter_context(tempfile.SpooledTemporaryFile(1_000_000))
            while file.tell() <= limit and (piece := pipe.read(65_536)):
                file.write(piece)
        if file.seek(0, os.SEEK_END) > limit:
            with naming(name):
                raise too_large(what, limit)
        file.seek(0)
        yield file


@contextmanager
def naming(file: object) -> Iterator[None]:
    """Put a file's name before any message about its content."""
    try:
        yield
    except TablehandError as error:
        raise TablehandError(f"{'standard input' if file == '-' else file}: {error}") from None


def give_to_caller(file: Path) -> None:
    """Gives a file that was made under sudo to the user who typed the command."""
    with suppress(KeyError, ValueError, OSError):
        os.chown(file, int(os.environ["SUDO_UID"]), int(os.environ["SUDO_GID"]))
