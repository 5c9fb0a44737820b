"""Who may control the table: the API token, the control code, and paired phones."""

import hashlib
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from tablehand.model.errors import Forbidden, TablehandError, TooManyTries
from tablehand.model.typed import plain
from tablehand.model.wording import worded
from tablehand.storage.database import cannot_save
from tablehand.storage.folder import read_json, refuse_on_trial, write_json

FILE_NAME = "access.json"
PHONES_KEPT = 50
GUESSES_EACH, GUESSES_IN_ALL, GUESS_WINDOW = 5, 15, 60.0
APPROVAL_WINDOW = 60.0


class _Tries:
    """Limits how often the control code can be guessed, from one address and from all."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._made: deque[tuple[float, str]] = deque(maxlen=GUESSES_IN_ALL)

    def allow(self, address: str) -> None:
        recent = [who for when, who in self._made if self._clock() - when < GUESS_WINDOW]
        if len(recent) >= GUESSES_IN_ALL or recent.count(address) >= GUESSES_EACH:
            raise TooManyTries(worded("too many tries; wait a minute"))

    def count(self, address: str) -> None:
        self._made.append((self._clock(), address))


def stored_token(folder: Path) -> str | None:
    return _load(folder / FILE_NAME).get("token")


class Pairing:
    """Keeps the token, the code and the paired phones, in a file that no backup includes.

    The caller must hold the data folder's lock.
    """

    def __init__(self, folder: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self._path, self._clock = folder / FILE_NAME, clock
        self._lock = threading.RLock()
        self._tries, self._link_tries = _Tries(clock), _Tries(clock)
        self._revoked: tuple[dict[str, str], str] | None = None  # the phones, and their code
        self._waiting: tuple[str, str, float] | None = None
        stored = _load(self._path)
        self.token: str = stored.get("token") or secrets.token_hex(20)
        self.code: str = stored.get("code") or _new_code()
        self.seed: str = stored.get("seed") or secrets.token_hex(16)  # of the practice deck
        self.phones: dict[str, str] = stored.get("phones", {})  # a label for each key's hash
        if not stored:
            with suppress(TablehandError):
                self.save()

    def is_token(self, token: str) -> bool:
        return secrets.compare_digest(_hashed(token), _hashed(self.token))

    def is_paired(self, key: str) -> bool:
        return _hashed(key) in self.phones

    def phone_of(self, key: str) -> str:
        """The name under which a phone's key is listed in `phones`."""
        return _hashed(key)

    def pair(self, code: str, address: str, label: str, by_link: bool = False) -> str:
        """Pairs a phone that gives the right code. Returns the key for its cookie."""
        with self._lock:
            tries = self._link_tries if by_link else self._tries
            tries.allow(address)
            typed = "".join(plain(code).replace("-", " ").split())
            if not secrets.compare_digest(_hashed(typed), _hashed(self.code)):
                tries.count(address)
                raise Forbidden(worded("that is not the control code"))
            return self.add_phone(label)

    def add_phone(self, label: str) -> str:
        """Pairs a phone without any proof. Returns the key for its cookie."""
        refuse_on_trial(self._path.parent)
        with self._lock:
            key = secrets.token_urlsafe(24)
            self._add_phone(_hashed(key), label)
            return key

    def count_try(self, address: str) -> None:
        """Counts a stranger's request to make the table speak against the limit on guesses."""
        with self._lock:
            self._tries.allow(address)
            self._tries.count(address)

    def request_approval(self, address: str, label: str) -> str:
        """Gives a key that works once someone at the table has approved it."""
        refuse_on_trial(self._path.parent)
        with self._lock:
            if self.awaits_approval():
                raise TooManyTries(
                    worded("another phone is waiting for its tap; try again in a minute")
                )
            self.count_try(address)
            key = secrets.token_urlsafe(24)
            self._waiting = (_hashed(key), label, self._clock() + APPROVAL_WINDOW)
            return key

    def awaits_approval(self, key: str | None = None) -> bool:
        waiting = self._waiting
        if waiting is None or self._clock() > waiting[2]:
            return False
        return key is None or waiting[0] == _hashed(key)

    def settle_approval(self, approved: bool) -> None:
        with self._lock:
            if approved and self._waiting:
                self._add_phone(*self._waiting[:2])
            self._waiting = None

    def revoke(self, phone: str | None, but: str = "") -> None:
        """Unpairs one phone, or all. The code changes too, or the phone could pair again."""
        refuse_on_trial(self._path.parent)
        with self._lock:
            gone = {k: v for k, v in self.phones.items() if phone in (k, None) and k != but}
            self._revoked = gone, self.code
            self.phones = {key: label for key, label in self.phones.items() if key not in gone}
            self.code = _new_code()
            self.save()

    def undo_revoke(self) -> None:
        with self._lock:
            if self._revoked is None:
                raise TablehandError(worded("there is no unpairing to undo"))
            (gone, self.code), self._revoked = self._revoked, None
            self.phones = {**gone, **self.phones}
            self.save()

    def save(self) -> None:
        data = {"token": self.token, "code": self.code, "seed": self.seed, "phones": self.phones}
        try:
            write_json(self._path, data)
        except OSError as error:
            raise cannot_save(self._path, error) from None

    def _add_phone(self, hashed: str, label: str) -> None:
        self.phones = dict([*self.phones.items(), (hashed, label)][-PHONES_KEPT:])
        with suppress(TablehandError):  # on a full disk it stays paired until the next restart
            self.save()


def _load(path: Path) -> dict[str, Any]:
    stored = read_json(path) or {}
    texts = all(isinstance(stored.get(key), str) for key in ("token", "code", "seed"))
    return stored if texts and isinstance(stored.get("phones"), dict) else {}


def _new_code() -> str:
    return f"{secrets.randbelow(900_000) + 100_000}"


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
