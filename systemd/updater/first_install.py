"""Begins the install on a new Pi. The file `vendor-data` starts this, until it has finished."""

import sys

from . import boot_drive, note, system
from .advice import NOT_WHOLE, NOT_YET


def main() -> None:
    if system.PROGRAM.exists() and not system.UNFINISHED.exists():
        return  # a table that is in use is changed only by an update, which can be undone
    system.write(system.UNFINISHED, "Tablehand's install from the card made this file.\n")
    if not boot_drive.unpack_own_copy():
        note.leave(NOT_YET, NOT_WHOLE)
        return
    # The rest uses the table's own code for Wi-Fi, which needs no library.
    sys.path.insert(0, str(system.OWN_COPY / "device"))
    try:
        from .installing import install_until_it_works
    except (ImportError, SyntaxError) as error:
        note.leave(NOT_YET, NOT_WHOLE, details=str(error))
        return
    install_until_it_works()


if __name__ == "__main__":
    main()
