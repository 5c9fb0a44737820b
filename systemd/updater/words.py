"""Words the news of an install or an update in each language, from the table's own catalogues."""

import gettext
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from . import system


class Text(NamedTuple):
    """An English line, under which the catalogues file it, and what to fill in."""

    template: str
    fields: Mapping[str, object]


def worded(template: str, /, **fields: object) -> Text:
    return Text(template, fields)


def languages() -> dict[str, gettext.NullTranslations]:
    """English first. It is the only one while there is no whole copy of Tablehand."""
    found = {"en": gettext.NullTranslations()}
    for package in [system.OWN_COPY / "device/tablehand", *system.installed_package()]:
        for path in sorted(package.glob("language/locale/*/LC_MESSAGES/messages.mo")):
            with suppress(OSError), path.open("rb") as file:
                found.setdefault(path.parents[1].name, gettext.GNUTranslations(file))
    return found


def say(text: Text, language: gettext.NullTranslations) -> str:
    return language.gettext(text.template).format_map(text.fields)
