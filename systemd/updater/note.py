"""Leaves a note on the card's boot drive, which any computer can read, in every language."""

import re
from collections.abc import Sequence
from contextlib import suppress

from . import system
from .words import Text, languages, say, worded

FILE = system.BOOT / "tablehand-status.txt"


def leave(*news: Text, details: str = "") -> None:
    _write("\n\n".join(filter(None, [_in_every_language(news), details.strip()])))


def refresh() -> None:
    """Keeps the news, and brings the ways in up to date."""
    if old := _read():
        _write(re.split(r"\n\n(?:To reach|Where) the box", old)[0].rstrip())
    else:
        leave(worded("Tablehand is installed."))


def _ways_in() -> list[Text]:
    ways = []
    # Whoever holds the card owns the box, and in walk-up mode has no other way to a lost code.
    if re.fullmatch(r"\d{6}", code := system.table_says("access.json", "code")):
        ways.append(worded("At its last start, the control code was {code}.", code=code))
    with suppress(OSError, KeyError):
        profile = dict(re.findall(r"(?m)^(ssid|psk)=(.*)$", system.HOTSPOT.read_text()))
        ways += [
            worded("Where the box finds no Wi-Fi that it knows, it opens its own:"),
            worded("network: {name}", name=profile["ssid"]),
            worded("password: {password}", password=profile["psk"]),
            worded("page: {page}", page=system.page_address("10.42.0.1")),
        ]
    return [worded("To reach the box"), *ways] if ways else []


def _in_every_language(lines: Sequence[Text]) -> str:
    blocks = ("\n".join(say(line, language) for line in lines) for language in languages().values())
    return "\n\n".join(blocks).strip()


def _read() -> str:
    with suppress(OSError):
        return FILE.read_text(encoding="utf-8", errors="replace")
    return ""


def _write(news: str) -> None:
    text = f"{news}\n\n{_in_every_language(_ways_in())}".rstrip() + "\n"
    with suppress(OSError, system.Failed):  # a full drive must not stop an install
        if _read() != text:  # the drive has no journal, so each needless write is a needless risk
            system.write(FILE, text)
