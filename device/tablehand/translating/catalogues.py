"""Brings one catalogue up to date with its English lines, and compiles it."""

import re
from collections.abc import Iterator, Sequence
from io import BytesIO, StringIO
from pathlib import Path
from string import Formatter
from typing import NamedTuple

from babel import Locale, UnknownLocaleError
from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po, write_po

from tablehand.language.catalogue import path_of
from tablehand.model.errors import TablehandError, quoted
from tablehand.model.text import decode, read_limited
from tablehand.printing import unprintable
from tablehand.translating.lines import Line

SIZE_LIMIT = 2_000_000
_PERCENT_FIELD = re.compile(r"%\(\w+\)s")
_TAG = re.compile(r"<[^>]*>")
_COUNT = {"count", "%(num)s"}


class Updated(NamedTuple):
    source: bytes  # the .po file
    compiled: bytes  # the .mo file, without the lines that are missing or faulty
    missing: list[str]
    faulty: list[str]
    unprintable: set[str]


def source_of(folder: Path, code: str) -> Path:
    return path_of(folder, code).with_suffix(".po")


def updated(folder: Path, code: str, lines: Sequence[Line]) -> Updated:
    """Merges the English lines into a catalogue. Unused translations stay as comments."""
    old = _read(source_of(folder, code), code)
    catalogue = _ShortHeaderCatalog(code, header_comment=old.header_comment, fuzzy=False)
    catalogue.mime_headers = [("Plural-Forms", old.plural_forms)]
    for one in (*old, *old.obsolete.values()):  # Babel would not bring an unused one back
        if one.id and any(_forms(one.string)):
            catalogue[one.id] = one
    template = Catalog()
    for english, notes in lines:
        template.add(english, auto_comments=notes)
    catalogue.update(template, no_fuzzy_matching=True)
    messages = [one for one in catalogue if one.id]
    for one in messages:
        one.flags &= {"fuzzy"}  # other tools would misread a style such as {count:words}
    source, compiled = BytesIO(), BytesIO()
    write_po(source, catalogue, width=0, no_location=True)

    missing, faulty, letters = [], [], set()
    for one in messages:
        forms = _forms(one.string)
        if one.fuzzy or not all(forms):
            missing.append(_key(one))
            del catalogue[one.id]
        elif found := list(faults(_forms(one.id), forms)):
            faulty.append(f"{_key(one)} ({'; '.join(found)})")
            del catalogue[one.id]
        else:
            letters.update(unprintable(forms))
    write_mo(compiled, catalogue)
    return Updated(source.getvalue(), compiled.getvalue(), missing, faulty, letters)


def save(folder: Path, code: str, catalogue: Updated) -> None:
    path_of(folder, code).parent.mkdir(parents=True, exist_ok=True)
    source_of(folder, code).write_bytes(catalogue.source)
    path_of(folder, code).write_bytes(catalogue.compiled)


def known_code(text: str) -> str:
    try:
        return str(Locale.parse(text.replace("-", "_")))
    except (ValueError, UnknownLocaleError):
        raise TablehandError(f"{quoted(text)} is no language code, such as it or pt_BR") from None


def _read(path: Path, code: str) -> Catalog:
    if not path.exists():
        return Catalog(code, header_comment="")
    text = decode(read_limited(path, SIZE_LIMIT, "a catalogue"))
    try:
        return read_po(StringIO(text, newline=None), code, abort_invalid=True)
    except (PoFileError, ValueError) as error:
        raise TablehandError(f"{path} was left as it is, and cannot be read: {error}") from None


class _ShortHeaderCatalog(Catalog):
    """Its header holds no dates and no placeholder names, so that equal lines give equal files."""

    def _headers(self) -> list[tuple[str, str]]:
        return [
            ("Language", str(self.locale)),
            ("Plural-Forms", self.plural_forms),
            ("Content-Type", "text/plain; charset=utf-8"),
        ]

    mime_headers = vars(Catalog)["mime_headers"].getter(_headers)


def _key(message: Message) -> str:
    return message.id if isinstance(message.id, str) else message.id[0]


def _forms(text: str | Sequence[str] | None) -> Sequence[str]:
    return [text or ""] if text is None or isinstance(text, str) else text


def faults(english: Sequence[str], forms: Sequence[str]) -> Iterator[str]:
    """What stops a translation from being used. One plural form may omit the count."""
    wanted = set().union(*map(_fields, english))
    try:
        found = [_fields(form) for form in forms]
    except ValueError:
        yield "a brace is not closed"
        return
    if extra := set().union(*found) - wanted:
        yield f"the English has no {', '.join(sorted(extra))}"
    optional = _COUNT if len(english) > 1 else set()
    lacking = set().union(*(wanted - optional - fields for fields in found))
    if lacking := lacking | (wanted - set().union(*found)):
        yield f"it lacks {', '.join(sorted(lacking))}"
    if any(sorted(_TAG.findall(form)) != sorted(_TAG.findall(english[-1])) for form in forms):
        yield "its HTML tags are not those of the English"
    if any("%" in _PERCENT_FIELD.sub("", form.replace("%%", "")) for form in forms):
        yield "a % is no field; write it as %%"
    if any('"' in _TAG.sub("", form) for form in forms) and '"' not in _TAG.sub("", english[-1]):
        yield "a straight quotation mark would end an HTML attribute; use curly ones"


def _fields(text: str) -> set[str]:
    named = (name for _, name, _, _ in Formatter().parse(text) if name is not None)
    return {*named, *_PERCENT_FIELD.findall(text)}
