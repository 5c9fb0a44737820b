"""Format N is what the first N migrations make. Add one; never change a released one.

A migration runs on a copy, and uses nothing of today's rules or shapes. It returns the names of
the tables in which it found rows that it could not read.
"""

import sqlite3
from collections.abc import Callable

from tablehand.storage.migrations import format_1, format_2, format_3

MIGRATIONS: list[Callable[[sqlite3.Connection], set[str]]] = [
    format_1.migrate,
    format_2.migrate,
    format_3.migrate,
]
