"""The language that is being shown: the screen's own, if it has chosen one, or else the table's."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

from flask import Flask, Response, request

from tablehand.language.catalogue import checked_code
from tablehand.language.languages import in_language
from tablehand.language.text import Language
from tablehand.model.errors import TablehandError
from tablehand.table.public import Update
from tablehand_web.services import services

COOKIE, COOKIE_LIFE = "tablehand-language", 400 * 24 * 3600
ARGUMENT = "lang"

_shown: ContextVar[Language] = ContextVar("language")
shown_language = _shown.get


def follow_screens(app: Flask) -> None:
    """Sets each request's language. Call it before other hooks, whose errors need one."""

    @app.before_request
    def choose() -> None:
        viewing = services().viewing
        state = viewing.now().state
        _shown.set(viewing.languages[own_code() or state.language].for_game(state.game))

    @app.after_request
    def remember(response: Response) -> Response:
        if ARGUMENT in request.args and response.mimetype == "text/html":
            code = own_code() or ""
            life = COOKIE_LIFE if code else 0
            response.set_cookie(COOKIE, code, max_age=life, httponly=True, samesite="Lax")
        return response


def own_code() -> str | None:
    """The language that this screen chose, by cookie or `?lang=`. None if it follows the table."""
    if wanted := request.args.get(ARGUMENT, request.cookies.get(COOKIE)):
        with suppress(TablehandError):
            return checked_code(wanted, services().viewing.languages.codes)
    return None


def as_shown(update: Update) -> Update:
    return in_language(update, shown_language())


@contextmanager
def showing(language: Language) -> Iterator[None]:
    """Sets the language for a block. A stream needs this, because it outlives its request."""
    before = _shown.set(language)
    try:
        yield
    finally:
        _shown.reset(before)


def gettext(text: str) -> str:
    return shown_language().translate(text)


def ngettext(singular: str, plural: str, count: int) -> str:
    return shown_language().translations.ngettext(singular, plural, count)
