"""Installs Tablehand from the boot drive, keeps trying until that works, and says how it stands."""

from importlib import invalidate_caches
from importlib.util import find_spec

from . import advice, boot_drive, note, system
from .advice import INSTALLING
from .first_network import FirstNetwork, is_online
from .progress_page import ProgressPage
from .words import Text, worded

NO_CLOUD_INIT = system.ROOT / "etc/cloud/cloud-init.disabled"
FIRST_PAUSE, LONGEST_PAUSE = 30, 600  # seconds between tries
START_UP, IMAGERS_SETTINGS = 120, 900  # seconds that each may take
FIRST_STEP = worded("Step 1 of 4: waiting for the Pi to finish starting.")
# Each further step of the page, by a word in the command that begins it.
STEPS = {
    "apt-get update": worded("Step 2 of 4: fetching the system's parts."),
    "-m venv": worded("Step 3 of 4: installing the program."),
    "[piper]": worded("Step 3 of 4: fetching the voices."),
    "enable tablehand.service": worded(
        "Step 4 of 4: starting. The set-up opens here in a few minutes."
    ),
}


def install_until_it_works() -> None:
    network, pause = FirstNetwork(), FIRST_PAUSE
    page = ProgressPage(network)
    # A power cut near the end can leave a table that starts, and takes the page's ports.
    system.attempt("systemctl", "stop", "tablehand.service")
    page.show(INSTALLING, FIRST_STEP)
    _note_the_beginning()
    network.prepare_hotspot()
    _note_the_beginning()  # again, now with the hotspot's password
    network.wait()
    if not is_online():
        _report(page, network, "")
    _wait_for_imagers_settings()
    while True:
        page.show(INSTALLING)
        network.mark()
        try:
            _finish(*_install(page))
            return
        except (system.Failed, OSError) as error:
            system.attempt("systemctl", "stop", "tablehand.service")
            _report(page, network, str(error))
            network.listen()
            system.wait_for(network.has_a_new_one, pause)
            pause = min(pause * 2, LONGEST_PAUSE)


def _note_the_beginning() -> None:
    unfinished = worded(
        "If you are reading this, it had not finished. Put the card back into the Pi and switch it "
        "on, and it starts again."
    )
    note.leave(INSTALLING, worded("Watch it at {page}", page=system.page_address()), unfinished)


def _report(page: ProgressPage, network: FirstNetwork, failure: str) -> None:
    news = [advice.NOT_YET, *advice.about(failure, is_online())]
    page.show(*news)
    note.leave(*news, *network.news(), details=failure)


def _wait_for_imagers_settings() -> None:
    """They come at the very end of the start, and may use apt themselves."""
    system.attempt("systemctl", "is-system-running", "--wait", seconds=START_UP)
    # If Imager named no user, this dialog asks for one on a screen, and so the start never ends.
    system.attempt("systemctl", "stop", "userconfig.service", seconds=START_UP)
    system.attempt("systemctl", "is-system-running", "--wait", seconds=IMAGERS_SETTINGS)


def _install(page: ProgressPage) -> list[Text]:
    """Runs the installer from the start, and returns the news for the note."""
    if not find_spec("packaging"):  # it tells which version on the card is the newest
        system.attempt("dpkg", "--configure", "-a")
        system.run("apt-get", "update")
        patient = ("apt-get", "-o", "DPkg::Lock::Timeout=600")
        system.run(*patient, "install", "--yes", "--fix-broken", "python3-packaging")
        invalidate_caches()
    copy, skipped = boot_drive.newest()
    if not copy:
        raise system.Failed("No ZIP of Tablehand could be read from the card.")
    boot_drive.unpack(copy)
    # After a power cut, pip would take empty files for installed ones.
    system.remove(system.PROGRAM)

    def follow(line: str) -> None:
        for sign, step in STEPS.items():
            if line.startswith("+") and sign in line:
                page.show(INSTALLING, step)
        if "systemctl restart tablehand.service" in line:
            page.close()

    system.install(system.SOURCE / "systemd", "--hotspot", follow)
    return [worded("Tablehand {version} is ready.", version=copy.version), *skipped]


def _finish(*news: Text) -> None:
    where = worded("On a phone on the same Wi-Fi, open {page}/setup", page=system.page_address())
    note.leave(*news, where)
    system.remove(system.SOURCE)
    system.run("sync")
    # cloud-init has done its work, and would hold up the table at every later start. One rename
    # switches it off and marks the install as finished, so no power cut can come between the two.
    NO_CLOUD_INIT.parent.mkdir(exist_ok=True)
    system.UNFINISHED.rename(NO_CLOUD_INIT)
    system.attempt("systemctl", "reboot")  # SPI, which an RC522 needs, is on from the next start
