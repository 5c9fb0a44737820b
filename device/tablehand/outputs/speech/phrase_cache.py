"""Synthesised phrases on disk, one file each. A file that fails its checksum is a miss."""

import errno
import hashlib
import shutil
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tablehand.model.errors import TablehandError
from tablehand.model.wording import worded

SIZE_LIMIT = 400_000_000
FILE_LIMIT = 4_000_000
SPARE_DISK = 20_000_000  # bytes that are left free for saving games


class PhraseCache:
    def __init__(self, data: Path) -> None:
        self._folder = data / "voice" / "phrases"

    def get(self, voice: str, text: str) -> bytes | None:
        return read_phrase(self.path(voice, text))

    def make_room(self, keep: Iterable[tuple[str, str]]) -> None:
        """Deletes the oldest phrases if the cache is too large. Those in `keep` go last."""
        with suppress(OSError):  # `put` will say what is wrong with the folder
            files = {path: path.stat() for path in self._folder.iterdir()}
            size = sum(one.st_size for one in files.values())
            if size > SIZE_LIMIT:
                kept = {self.path(*entry) for entry in keep}
                for path in sorted(files, key=lambda one: (one in kept, files[one].st_mtime)):
                    if size > SIZE_LIMIT * 3 // 4:
                        path.unlink()
                        size -= files[path].st_size

    def clear(self) -> None:
        with suppress(OSError):  # the folder may not exist yet
            for path in self._folder.iterdir():
                path.unlink(missing_ok=True)

    def put(self, voice: str, text: str, samples: bytes) -> None:
        path = self.path(voice, text)
        content = _checksum(path, samples) + samples
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            if shutil.disk_usage(self._folder).free < SPARE_DISK:
                raise OSError(errno.ENOSPC, "the disk is nearly full")
            path.write_bytes(content)  # no sync is needed: a partial file fails its checksum
        except OSError as error:
            with suppress(OSError):
                path.unlink()
            raise TablehandError(
                worded(
                    "Phrases cannot be saved in {folder} ({error}), so speech may start later. Make"
                    " room there, and check that it can be written to.",
                    folder=self._folder,
                    error=error.strerror,
                )
            ) from None

    def path(self, voice: str, text: str) -> Path:
        return self._folder / hashlib.sha256(f"{voice}\n{text}".encode()).hexdigest()[:32]


def read_phrase(path: Path) -> bytes | None:
    """The samples in a file, or None if it is missing, damaged or still being written."""
    try:
        with path.open("rb") as file:
            checksum, samples = file.read(4), file.read(min(path.stat().st_size, FILE_LIMIT))
    except OSError:
        return None
    return samples if checksum == _checksum(path, samples) else None


def _checksum(path: Path, samples: bytes) -> bytes:
    return zlib.crc32(samples, zlib.crc32(path.name.encode())).to_bytes(4)
