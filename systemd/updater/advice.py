"""What a parent can do, with no terminal, about a first install that is stuck."""

import re
from contextlib import suppress

from . import system
from .words import Text, worded

INSTALLING = worded("Tablehand is installing itself. Leave the Pi plugged in.")
NOT_YET = worded("Tablehand is not installed yet. It tries again by itself.")
NOT_WHOLE = worded(
    "The copy of Tablehand on the card is not whole. Copy the ZIP to the card again, and eject the "
    "card before you take it out."
)
OFFLINE = worded(
    "The Pi cannot reach the internet. Connect it to the router with a cable. Or put a phone on "
    "the Pi's own Wi-Fi, Tablehand, and choose your network there. Its password is in "
    "tablehand-status.txt on the memory card."
)
CHOOSE_HERE = worded("The Pi cannot reach the internet. Choose your Wi-Fi here.")
_NO_SETTINGS = worded("The card has none of Imager's settings. Imager 1 leaves them out silently.")
# By what apt, pip or the unpacking printed. The first that matches is taken.
_BY_SIGN = {
    "No space left": worded("The memory card is full. Start again with a card of 8 GB or more."),
    "from the card|from a clone": NOT_WHOLE,
    "not valid yet|not yet valid|Not live until": worded(
        "The Pi's clock is wrong. It sets itself from the internet, usually in minutes. If this "
        "stays, the network does not let it: try another network, or a cable to the router."
    ),
    "resolv|name resolution|unreachable|Failed to fetch|timed out|No matching distrib": OFFLINE,
    "": worded(
        "If this stays, write the card again, with the Imager and the system that the manual names."
    ),
}


def about(failure: str, is_online: bool) -> list[Text]:
    sign, advice = next(one for one in _BY_SIGN.items() if re.search(one[0], failure))
    if advice != OFFLINE and (sign or is_online):
        return [advice]
    return [OFFLINE] if _has_imagers_settings() else [_NO_SETTINGS, OFFLINE]


def _has_imagers_settings() -> bool:
    with suppress(OSError):
        return bool(re.search(rb"(?m)^\w", (system.BOOT / "user-data").read_bytes()))
    return False
