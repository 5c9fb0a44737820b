"""Installing from two files on the boot drive. `make box` adds cloud-init, systemd and pip."""

import re
import subprocess
import sys

import pytest

from tests.systemd.card import Pi, source
from tests.systemd.installing import CLONE, write

pytestmark = pytest.mark.slow
MAC_FILE = "\x00\x05\x16\x07Mac OS X"
FOLDER = "run/tablehand-install"


@pytest.fixture
def pi(root, offline):
    return Pi(root, offline)


def switch_on(pi, **environment):
    """Does what cloud-init does with `vendor-data`, and then what that asked of systemd."""
    kind, _, script = (CLONE / "vendor-data").read_text().partition("\n")
    assert kind == "#cloud-boothook" and script.startswith("#!/usr/bin/python3\n")
    subprocess.run([sys.executable, "-c", script], env=pi.environment, check=True, timeout=60)
    if started := pi.calls("systemd-run"):
        assert f"--working-directory={pi.root / FOLDER} " in started[-1]
        return pi.run(FOLDER, started[-1].split()[-1], **environment)
    return None


def test_two_files_make_a_table_and_the_note_says_where_it_is(pi):
    pi.put_zip("tablehand-main.zip", source("2.9.0"))
    pi.put_zip("tablehand-main (1).ZIP", source("2.10.0"), folder="")
    pi.put_zip("photos.zip", {"cat.jpg": ""})
    write(pi.boot / "._tablehand-main.zip", MAC_FILE)
    pi.put_folder(".Trashes/501", source("3.0.0"))
    journal = switch_on(pi).stdout
    assert pi.note.startswith("Tablehand 2.10.0 is ready.")
    assert pi.note.count(f".local:{pi.port}/setup") == 4 and "2.10.0 ist bereit." in pi.note
    password = re.search(r"password: (\w{12})\n", pi.note)[1]
    [profile] = pi.root.glob("etc/NetworkManager/system-connections/*")
    assert f"psk={password}" in profile.read_text() and password not in journal
    assert (pi.root / "etc/cloud/cloud-init.disabled").exists()
    assert pi.calls("systemctl")[-1] == "reboot"


@pytest.mark.parametrize("folder", ["tablehand-main", "tablehand-main (1)/tablehand-main"])
def test_a_zip_that_safari_or_windows_has_unpacked_will_do(pi, folder):
    pi.put_folder(folder, source("2.1.0") | {"systemd/updater/._system.py": MAC_FILE})
    switch_on(pi)
    assert pi.note.startswith("Tablehand 2.1.0 is ready.")
    assert not list((pi.root / "usr").rglob("._*"))


def test_half_a_zip_is_explained_and_a_whole_one_then_installs(pi):
    pi.put_zip("tablehand.zip", source("2.1.0"))
    whole = (pi.boot / "tablehand.zip").read_bytes()
    (pi.boot / "tablehand.zip").write_bytes(whole[: len(whole) // 2])
    assert switch_on(pi) is None
    assert "Copy its ZIP here" in pi.note
    (pi.boot / "tablehand.zip").write_bytes(whole)
    switch_on(pi)
    assert "is ready" in pi.note


@pytest.mark.parametrize(
    ("complaint", "advice"),
    [
        ("Temporary failure in name resolution", "cannot reach the internet"),
        ("certificate is not yet valid. No matching distribution found", "clock is wrong"),
        pytest.param("No space left on device", "card is full", marks=pytest.mark.sweep),
    ],
)
def test_it_says_what_is_wrong_and_tries_again_by_itself(pi, tmp_path, complaint, advice):
    pi.put_zip("tablehand.zip", source("2.1.0"))
    mended = tmp_path / "mended"
    pi.stand_in(
        "fails-once", f'[ -e {mended} ] && exec stand-in-python "$@"; echo {complaint}; false'
    )
    look = f"curl -s --noproxy '*' 127.0.0.1:{pi.port}/setup >{tmp_path}/page"
    switch_on(
        pi, PYTHON="fails-once", ON_PAUSE=f"{look}; cp {pi.boot}/*.txt {tmp_path}; : >{mended}"
    )
    assert advice in (tmp_path / "page").read_text()
    note = (tmp_path / "tablehand-status.txt").read_text()
    assert advice in note and complaint in note
    assert "is ready" in pi.note


def test_after_a_pulled_plug_it_starts_again_from_nothing(pi):
    pi.put_zip("tablehand.zip", source("2.1.0"))
    pi.stand_in("loses-power", 'stand-in-python "$@"; : >"$4/half-written"; pkill -9 -s 0')
    assert switch_on(pi, PYTHON="loses-power").returncode == -9
    assert "it had not finished" in pi.note and (pi.root / "opt/tablehand/half-written").exists()
    assert not (pi.root / "etc/cloud/cloud-init.disabled").exists()
    switch_on(pi)
    assert "is ready" in pi.note and not (pi.root / "opt/tablehand/half-written").exists()


def test_a_table_that_was_installed_by_ssh_is_left_alone(pi):
    write(pi.root / "opt/tablehand/plug-in", "")
    pi.put_zip("tablehand.zip", source("2.1.0"))
    assert switch_on(pi).returncode == 0
    assert (pi.root / "opt/tablehand/plug-in").exists() and pi.calls("systemctl") == []


def test_it_needs_no_library_before_it_has_a_network():
    paths = f"import sys; sys.path[:0] = ['{CLONE}/systemd', '{CLONE}/device']"
    subprocess.run([sys.executable, "-ISBc", f"{paths}; import updater.installing"], check=True)


def test_a_dialog_that_holds_up_the_start_does_not_hold_up_the_install(pi):
    pi.put_zip("tablehand.zip", source("2.1.0"))
    # Whatever has no limit, or waits for the dialog, never ends. The rest runs as it is.
    pi.stand_in("systemctl", '[ "$2" != userconfig.service ] || : >"$TABLEHAND_ROOT/dialog-ended"')
    pi.stand_in(
        "timeout",
        'shift; [ "$1" -le 14400 ] || exit 1; shift\n'
        'case $* in *--wait) [ -e "$TABLEHAND_ROOT/dialog-ended" ] || exit 124 ;; esac; exec "$@"',
    )
    journal = switch_on(pi).stdout
    assert "is ready" in pi.note and (pi.root / "dialog-ended").exists(), journal


def test_a_card_from_imager_1_gets_its_name_and_its_hotspot_and_is_told_so(pi, tmp_path):
    pi.put_zip("tablehand.zip", source("2.1.0"))
    write(pi.boot / "user-data", "#cloud-config\n\n#hostname: raspberrypi\n")
    write(pi.root / "etc/hostname", "raspberrypi\n")
    write(pi.root / "etc/hosts", "127.0.1.1\traspberrypi\n")
    write(pi.root / "proc/net/route", "")
    journal = switch_on(pi, PYTHON="false", ON_PAUSE=f"! grep -q 'not inst' {pi.boot}/*.txt").stdout
    assert "Imager 1 leaves them out" in pi.note and "Imager 1 les omet" in pi.note
    assert "choose your network there" in pi.note and re.search(r"password: \w{12}", pi.note)
    assert "nmcli radio wifi on" in journal and "connection reload" not in journal
    assert (pi.root / "etc/hosts").read_text() == "127.0.1.1\ttablehand\n"
