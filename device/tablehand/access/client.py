"""Lets a `tablehand` command ask the running table for a change, since only it may write."""

import json
import os
import time
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import IO, Any
from urllib.parse import urlsplit

from tablehand.access.pairing import stored_token
from tablehand.model.errors import TablehandError
from tablehand.storage.folder import running_table

STARTING_UP, LONGEST_RESTORE = 5.0, 3600.0


def running_url(folder: Path) -> str | None:
    """The address of the table that is running on this data, or None if none is."""
    deadline = time.monotonic() + STARTING_UP
    while (table := running_table(folder)) is not None:
        if "url" in table:
            return str(table["url"])
        if time.monotonic() > deadline:
            raise TablehandError(
                f"the data in {folder} is in use, by a table that cannot be reached"
            )
        time.sleep(0.1)
    return None


def call(folder: Path, url: str, path: str, body: bytes | IO[bytes] | None = None) -> Any:
    headers = {"Authorization": f"Bearer {stored_token(folder)}", "Host": "localhost"}
    if body is not None and not isinstance(body, bytes):
        headers["Content-Length"] = str(body.seek(0, os.SEEK_END))
        body.seek(0)
    connection = HTTPConnection(urlsplit(url).netloc, timeout=LONGEST_RESTORE if body else 10)
    try:
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        answer = json.load(response)
    except (OSError, HTTPException, ValueError) as error:
        raise TablehandError(f"the running table at {url} does not answer: {error}") from None
    finally:
        connection.close()
    if response.status != 200:
        raise TablehandError(answer["error"])
    return answer
