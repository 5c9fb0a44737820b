"""Hands the table to the Flask app, and gives each of its errors an HTTP status."""

from collections.abc import Mapping, Sequence

from flask import Flask, Response

from tablehand.formats import deckfile
from tablehand.model.errors import GameFailed, TablehandError
from tablehand.model.people import NAME_LIMIT, PEOPLE_LIMIT, SPELLING_LIMIT
from tablehand.runtime.dispatcher import Stale
from tablehand.runtime.finished_games import Sealed
from tablehand.runtime.first_phone import NotClaimable
from tablehand.runtime.pairing import Pairing, TooManyGuesses, WrongCode
from tablehand.runtime.queue import Unavailable
from tablehand.storage import backups
from tablehand.storage.database import CannotRead, CannotSave, Damaged
from tablehand.storage.history import NoSuchGame
from tablehand_web import create_app, error_response, grants_control
from tablehand_web.services import Services

_FORM = 2000  # what a browser wraps around a file
_BODY_LIMIT = 16_000
# In a form, a four-byte character takes 12 bytes. The rest is for the fields' names and the animal.
_PERSON = 12 * (NAME_LIMIT + SPELLING_LIMIT) + 280
_UPLOADS = {
    "/api/deck": deckfile.SIZE_LIMIT,
    "/deck/import": deckfile.SIZE_LIMIT + _FORM,
    "/api/restore": backups.SIZE_LIMIT,
    "/settings/restore": backups.SIZE_LIMIT + _FORM,
    "/people": 2 * PEOPLE_LIMIT * _PERSON,  # each row comes as it was shown and as it was typed
}
_STATUS = {
    Sealed: 401,
    WrongCode: 403,
    NotClaimable: 403,
    NoSuchGame: 404,
    Stale: 409,
    TooManyGuesses: 429,
    CannotRead: 503,
    CannotSave: 503,
    Damaged: 503,
    GameFailed: 503,
    Unavailable: 503,
}


def body_limit(pairing: Pairing, path: str, headers: Mapping[str, str]) -> int:
    """An upload waits on the disk, so only someone in control may send a large one."""
    credentials = headers.get("AUTHORIZATION", ""), headers.get("COOKIE", "")
    return (
        _UPLOADS[path]
        if path in _UPLOADS and grants_control(pairing, *credentials)
        else _BODY_LIMIT
    )


def build_app(services: Services, host_names: Sequence[str]) -> Flask:
    app = create_app(services, host_names)

    @app.errorhandler(TablehandError)
    def explain(error: TablehandError) -> Response:
        return error_response(str(error), _STATUS.get(type(error), 400))

    return app
