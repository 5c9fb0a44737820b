"""One language's translations: catalogues for the table, for each game, and for flip games."""

import gettext
import struct
from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import copy
from pathlib import Path

from tablehand.model.errors import TablehandError, quoted
from tablehand.model.events import OwnText

ENGLISH = "en"
TABLE_FOLDER = Path(__file__).parent
FLIP_FOLDER = TABLE_FOLDER.parent / "games/flip"
_DAMAGED = (OSError, ValueError, LookupError, struct.error)


class _Catalogue(gettext.GNUTranslations):
    def gettext(self, message: str) -> str:
        """Also finds a word that is filed with a plural, which early Python 3.11 misses."""
        found = message if isinstance(message, OwnText) else super().gettext(message)
        return self.ngettext(message, message, 1) if found is message else found

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        if isinstance(msgid1, OwnText):
            return msgid1 if n == 1 else msgid2
        return super().ngettext(msgid1, msgid2, n)


def path_of(folder: Path, code: str) -> Path:
    return folder / "locale" / code / "LC_MESSAGES/messages.mo"


def codes() -> list[str]:
    """English, and each language that the table has a catalogue for."""
    folders = sorted((TABLE_FOLDER / "locale").glob("*"))
    return [ENGLISH, *(one.name for one in folders if path_of(TABLE_FOLDER, one.name).is_file())]


def checked_code(text: str, among: Sequence[str] = ()) -> str:
    """The language meant by `es`, `ES` or `es-MX`, out of `among` or all on the disk."""
    known = {code.lower(): code for code in among or codes()}
    wanted = text.strip().lower().replace("-", "_")
    if code := known.get(wanted) or known.get(wanted.partition("_")[0]):
        return code
    raise TablehandError(f"unknown language {quoted(text)}; choose {', '.join(known.values())}")


def load(code: str, folder: Path) -> gettext.NullTranslations:
    """Loads one catalogue. If it is missing or damaged, its lines stay English."""
    with suppress(*_DAMAGED), path_of(folder, code).open("rb") as file:
        return _Catalogue(file)
    return gettext.NullTranslations()


def chained(catalogues: Iterable[gettext.NullTranslations]) -> gettext.NullTranslations:
    """Looks a line up in each catalogue in turn."""
    translations = gettext.NullTranslations()
    for one in catalogues:
        translations.add_fallback(copy(one))  # a copy, since a catalogue has only one fallback
    return translations
