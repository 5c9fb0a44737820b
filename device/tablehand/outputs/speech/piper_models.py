"""Downloads Piper's voice models, and checks them against their checksums."""

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import IO

import msgspec

from tablehand.model.errors import TablehandError

_HUB = os.environ.get("HF_ENDPOINT") or "https://huggingface.co"  # the usual way to name a mirror
SOURCE = f"{_HUB.rstrip('/')}/rhasspy/piper-voices/resolve/main"
INDEX_LIMIT = 5_000_000


class ModelFile(msgspec.Struct):
    size_bytes: int
    md5_digest: str


class Listing(msgspec.Struct):
    """A voice's entry in voices.json. A copy is kept, since a retrained voice keeps its name."""

    files: dict[str, ModelFile]  # by their paths at the source


def model_path(data: Path, voice: str) -> Path:
    return data / "voice" / f"{voice}.onnx"


def is_damaged(data: Path, voice: str) -> bool:
    """Whether the model fails its checksums. One that was copied in by hand has none."""
    listing = _kept_listing(data, voice)
    return bool(listing and _faulty_files(data, listing))


def download(data: Path, voice: str, progress: Callable[[int, int], None]) -> Path:
    """Fetch what is missing or damaged of the model. `progress` gets bytes done and in all."""
    if _kept_listing(data, voice) is None or is_damaged(data, voice):
        listing = _fetch_listing(voice)
        wanted = _faulty_files(data, listing)
        done, total = 0, sum(file.size_bytes for file in wanted.values())
        for path, file in wanted.items():
            for size in _fetch(path, file, _place(data, path)):
                progress(done + size, total)
            done += file.size_bytes
        _listing_path(data, voice).write_bytes(msgspec.json.encode(listing))
    return model_path(data, voice)


def _listing_path(data: Path, voice: str) -> Path:
    return data / "voice" / f"{voice}.files.json"


def _place(data: Path, path: str) -> Path:
    return data / "voice" / PurePosixPath(path).name


def _kept_listing(data: Path, voice: str) -> Listing | None:
    try:
        return msgspec.json.decode(_listing_path(data, voice).read_bytes(), type=Listing)
    except (OSError, msgspec.DecodeError):
        return None


def _faulty_files(data: Path, listing: Listing) -> dict[str, ModelFile]:
    files = listing.files.items()
    return {path: file for path, file in files if _digest(_place(data, path)) != file.md5_digest}


def _digest(path: Path) -> str | None:
    try:
        with path.open("rb") as content:
            return hashlib.file_digest(content, "md5").hexdigest()
    except OSError:
        return None


def _fetch_listing(voice: str) -> Listing:
    with _opened("voices.json") as response:
        index = response.read(INDEX_LIMIT)
    try:
        listed = msgspec.json.decode(index, type=dict[str, Listing])[voice].files
    except (msgspec.DecodeError, KeyError):
        listed = {}
    # The model comes last, so that a table never finds it without its settings.
    names = (f"/{voice}.onnx.json", f"/{voice}.onnx")
    files = {path: listed[path] for name in names for path in listed if path.endswith(name)}
    if len(files) != len(names):
        raise TablehandError(f"{SOURCE}/voices.json does not list the voice {voice}")
    return Listing(files)


def _fetch(path: str, file: ModelFile, target: Path) -> Iterator[int]:
    partial = target.with_name(f"{target.name}.{os.getpid()}.part")
    try:
        with _opened(path) as response:
            target.parent.mkdir(parents=True, exist_ok=True)
            with partial.open("wb") as output:
                while output.tell() <= file.size_bytes and (block := response.read(1 << 18)):
                    output.write(block)
                    yield min(output.tell(), file.size_bytes)
                output.flush()
                os.fsync(output.fileno())
        if _digest(partial) != file.md5_digest:
            raise TablehandError(
                f"{SOURCE}/{path} came cut short or changed: its checksum is wrong"
            )
        partial.replace(target)
    finally:
        with suppress(OSError):
            partial.unlink()


@contextmanager
def _opened(path: str) -> Iterator[IO[bytes]]:
    from http.client import HTTPException
    from urllib.request import urlopen

    try:
        with urlopen(f"{SOURCE}/{path}", timeout=30) as response:
            yield response
    except (OSError, HTTPException) as error:
        raise TablehandError(f"cannot download {SOURCE}/{path}: {error}") from None
