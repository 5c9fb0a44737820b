"""The list of pages that the browser tests visit."""

import re


def other_pages(table):
    """The path of every page but the board. The game on the table must have at least one move."""
    table.form("/people", several="Zed")  # the seventh person, who has played nobody
    moves = table.request("/moves").text
    mend = re.search(r'href="(/moves/[^"]+)"', moves)[1]
    return [
        *("/how/dead-horses", "/how/prairie-rescue", "/history", "/history/1", "/history/2"),
        *("/moves", mend, f"{mend}&how=remove", "/people", "/people/merge?keep=0&drop=6"),
        *("/deck?removed=7H", "/settings", "/settings/restore", "/join", "/language"),
        *("/reader", "/speaker", "/lights", "/setup/sticker", "/setup/way", "/setup/cards"),
        *("/copies", "/people/erase", "/hotspot"),
    ]
