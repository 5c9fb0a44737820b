"""Updates, with the real updater and installer. `make box` adds systemd, polkit and pip.

A real table answers the updater's questions. What a version does to the data when it starts is a
line of shell in its source, which the stand-in for systemctl runs.
"""

import json
import re
import shutil
import subprocess
import threading
from wsgiref.simple_server import make_server

import pytest

from tests.systemd.card import Pi, source
from tests.systemd.installing import contents, install, write

pytestmark = pytest.mark.slow
PYTHON = r"""
for folder; do :; done
mkdir -p "$folder/bin"
cat >"$folder/bin/python" <<'END'
#!/bin/sh
[ "$1" != -I ] || exec echo 8080
[ -z "$OFFLINE" ] || { echo Temporary failure in name resolution; exit 1; }
for source; do :; done
[ -d "$source" ] || exit 0
packages=${0%/bin/python}/lib/python3/site-packages
rm -rf "$packages/tablehand" "$packages"/tablehand-[0-9]*
version=$(sed -n 's/^version = "\(.*\)"/\1/p' "$source/pyproject.toml")
mkdir -p "$packages/tablehand/share" "$packages/tablehand-$version.dist-info"
cp -r "$source/systemd" "$packages/tablehand/share"
{ echo "#!$0"; cat "$source/on-start"; } >"${0%/python}/tablehand"
END
chmod +x "$folder/bin/python"
"""
SYSTEMCTL = """
echo "$*" >>"$TABLEHAND_ROOT/../systemctl.log"
cd "$TABLEHAND_ROOT/var/lib/tablehand" || exit 0
case $1 in
  start) sh "$TABLEHAND_ROOT/opt/tablehand/bin/tablehand"; echo $(($? * 5)) >../../../../restarts ;;
  show) cat ../../../../restarts ;;
esac
"""
CHANGES_THE_FORMAT = "echo format 3 >tablehand.db; rm copies/*; : >tablehand.db-wal"
PLUG_IN = "opt/tablehand/lib/python3/site-packages/tablehand_snap-9.0.dist-info/METADATA"
UNIT = "etc/systemd/system/tablehand.service"


def release(version, on_start=":"):
    files = source(version) | {"on-start": on_start}
    files["systemd/tablehand.service"] += f"# {version}\n"
    return files


def git(folder, *arguments):
    who = ("-c", "user.name=Owl", "-c", "user.email=owl@example.org")
    subprocess.run(["git", *who, "-C", folder, *arguments], check=True, capture_output=True)


def publish(folder, files):
    for name, text in files.items():
        write(folder / name, text)
    git(folder, "init", "--initial-branch=stable")
    git(folder, "add", ".")
    git(folder, "commit", "--message=A version")


@pytest.fixture
def port(site):
    with make_server("127.0.0.1", 0, site.flask) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server.server_port
        server.shutdown()


@pytest.fixture
def pi(root, offline, port, tmp_path):
    """A box that was installed from a clone of 2.0.0, with games, a voice and a plug-in."""
    pi = Pi(root, offline)
    pi.stand_in("stand-in-python", PYTHON)
    pi.stand_in("systemctl", SYSTEMCTL)
    pi.table_listens_on(port)
    publish(tmp_path / "origin", release("2.0.0"))
    git(tmp_path, "clone", "origin", "clone")
    (installer := tmp_path / "clone/systemd/install.sh").chmod(0o755)
    install(root, "--no-piper", installer=installer, **pi.environment)
    for name in ("tablehand.db", "copies/1-daily.db", "voice/model"):
        write(root / "var/lib/tablehand" / name, "Owl won")
    write(root / PLUG_IN, "")
    return pi


def update(pi, way, **environment):
    return pi.run("usr/local/lib/tablehand", "updater.update", way, **environment)


def switch_on(pi):
    """What the two units do at a start."""
    if (pi.root / "var/lib/tablehand-updater/undo").exists():
        assert pi.run("var/lib/tablehand-updater/undo", "updater.switch").returncode == 0
    done = update(pi, "card")
    assert done.returncode == 0, done.stdout


def status(pi):
    found = json.loads((pi.root / "var/lib/tablehand-updater/status.json").read_text())
    return f"{found['stage']} {found['version']}".strip()


def the_table(pi):
    """The program, its unit and its data."""
    parts = ("opt/", "usr/", UNIT, "var/lib/tablehand/")
    return {name: file for name, file in contents(pi.root).items() if name.startswith(parts)}


def test_a_newer_zip_is_installed_at_the_next_start_and_keeps_the_plug_ins(pi):
    pi.put_zip("tablehand-main.zip", release("2.0.0"))
    switch_on(pi)
    assert "stop tablehand.service" not in pi.calls("systemctl")
    pi.put_zip("tablehand-main (1).zip", release("2.1.0"))
    switch_on(pi)
    assert (status(pi), pi.note[:29]) == ("updated 2.1.0", "Tablehand 2.1.0 is installed.")
    assert (pi.root / UNIT).read_text().endswith("# 2.1.0\n") and (pi.root / PLUG_IN).exists()
    command = (pi.root / "opt/tablehand/bin/tablehand").read_text()
    assert command.startswith(f"#!{pi.root}/opt/tablehand/bin/python\n")
    assert [path.name for path in (pi.root / "opt").iterdir()] == ["tablehand"]
    assert not list(pi.root.glob("var/lib/tablehand-updater/**/*.db")), "a copy of the games stayed"


def test_the_page_fetches_from_the_recorded_address_alone(pi, tmp_path):
    git(tmp_path / "clone", "remote", "set-url", "origin", tmp_path / "elsewhere")
    assert (pi.root / "etc/tablehand/update-source").stat().st_mode & 0o777 == 0o600
    update(pi, "git")
    assert status(pi) == "current"
    publish(tmp_path / "origin", release("2.1.0"))
    update(pi, "git")
    assert status(pi) == "updated 2.1.0"
    shutil.rmtree(tmp_path / "origin")
    update(pi, "git")
    assert status(pi) == "unreachable"


def test_an_update_waits_for_the_end_of_a_game(pi, site):
    for card in ("HORSES", "KS", "QS", "GO"):
        site.request("/api/taps", json.dumps({"card": card}))
    assert site.state()["phase"] == "playing"
    pi.put_zip("tablehand.zip", release("2.1.0"))
    assert update(pi, "card").returncode == 9  # the clock ran out
    assert status(pi) == "waiting 2.1.0" and "stop tablehand.service" not in pi.calls("systemctl")


@pytest.mark.parametrize("on_start", ["false", f"{CHANGES_THE_FORMAT}; false"])
def test_a_version_that_fails_is_undone_and_not_tried_again(pi, on_start):
    before = the_table(pi)
    files = release("2.1.0", on_start)
    files["systemd/updater/switch.py"] = "raise SystemExit(1)"
    pi.put_zip("tablehand.zip", files)
    switch_on(pi)
    assert the_table(pi) == before
    assert status(pi) == "undone 2.1.0" and "2.0.0 is back" in pi.note
    calls = pi.calls("systemctl")
    assert calls[-1] == "start --no-block tablehand.service"
    switch_on(pi)
    assert pi.calls("systemctl") == calls


def test_a_version_that_runs_but_never_answers_is_undone(pi):
    before = the_table(pi)
    elsewhere = json.dumps({"url": f"http://127.0.0.1:{pi.port}"})
    pi.put_zip("tablehand.zip", release("2.1.0", f"echo '{elsewhere}' >running.json"))
    switch_on(pi)
    assert (status(pi), the_table(pi)) == ("undone 2.1.0", before)


def test_with_no_network_or_half_a_zip_nothing_changes_and_the_note_says_why(pi):
    before = the_table(pi)
    write(pi.boot / "tablehand.zip", "PK")
    switch_on(pi)
    assert "tablehand.zip is not whole" in pi.note
    pi.put_zip("tablehand.zip", release("2.1.0"))
    update(pi, "card", OFFLINE="yes")
    assert (status(pi), the_table(pi)) == ("not-built 2.1.0", before)
    assert "needs the internet" in pi.note and "name resolution" in pi.note


def test_with_no_room_for_the_copy_that_version_is_tried_again(pi):
    pi.put_zip("tablehand.zip", release("2.1.0"))
    pi.stand_in(
        "cp", 'case "$*" in *scrap/data) [ -z "$FULL" ] || exit 1;; esac; exec /bin/cp "$@"'
    )
    update(pi, "card", FULL="yes")
    assert status(pi) == "not-built 2.1.0"
    switch_on(pi)
    assert status(pi) == "updated 2.1.0"


def with_header_bytes(path, place, value):
    """Sets one field of every entry in a ZIP's directory: see section 4.3.12 of its APPNOTE."""
    data = bytearray(path.read_bytes())
    for entry in re.finditer(b"PK\x01\x02", bytes(data)):
        data[entry.start() + place] = value
    path.write_bytes(data)


def test_a_zip_that_cannot_be_used_is_skipped_and_the_note_says_why(pi):
    for name, version in (("locked", "3.0"), ("windows", "3.1"), ("odd", "new"), ("cut", "3.2")):
        pi.put_zip(f"tablehand-{name}.zip", release(version, "echo hello"))
    with_header_bytes(pi.boot / "tablehand-locked.zip", 8, 1)  # encrypted
    with_header_bytes(pi.boot / "tablehand-windows.zip", 10, 9)  # Deflate64
    (cut := pi.boot / "tablehand-cut.zip").write_bytes(cut.read_bytes().replace(b"hello", b"jello"))
    pi.put_zip(
        "tablehand-number.zip",
        release("3.3") | {"pyproject.toml": "[project]\nname = 'tablehand'\nversion = 4"},
    )
    for version in ("2.1.0", "2.1.0rc2", "2.1.0.dev7"):
        pi.put_zip(f"tablehand-{version}.zip", release(version))
    switch_on(pi)
    assert status(pi) == "updated 2.1.0"
    for why in (
        "locked.zip has a password",
        "windows.zip is packed in a way",
        "cut.zip is not whole",
        "odd.zip has a faulty version",
        "number.zip has a faulty version",
    ):
        assert why in pi.note


def test_the_card_gives_a_locked_out_owner_the_control_code(pi):
    for code in ("123456", "654321"):
        write(
            pi.root / "var/lib/tablehand/access.json", json.dumps({"code": code, "token": "secret"})
        )
        switch_on(pi)
    assert re.findall(r"\d{6}|secret", pi.note) == ["654321"]


def test_a_copy_of_the_data_that_a_power_cut_left_goes_at_the_next_start(pi):
    write(pi.root / "var/lib/tablehand-updater/scrap/data/tablehand.db", "Owl won")
    switch_on(pi)
    assert not list(pi.root.glob("var/lib/tablehand-updater/**/*.db"))


CUTS = [cut if cut % 6 == 0 else pytest.param(cut, marks=pytest.mark.sweep) for cut in range(1, 19)]


@pytest.mark.parametrize("cut", CUTS)
def test_a_power_cut_leaves_the_old_table_or_the_new(pi, tmp_path, cut):
    """The power goes just before each flush to the card in turn."""
    before = the_table(pi)
    pi.put_zip("tablehand.zip", release("2.1.0", CHANGES_THE_FORMAT))
    count = tmp_path / "flushes"
    pi.stand_in("sync", f'echo >>{count}; [ "$(wc -l <{count})" != {cut} ] || pkill -9 -s 0')
    assert update(pi, "card").returncode == -9
    (pi.boot / "tablehand.zip").unlink()
    switch_on(pi)
    assert not list(pi.root.glob("var/lib/tablehand-updater/**/*.db")), "a copy of the games stayed"
    if (pi.root / UNIT).read_text().endswith("# 2.1.0\n"):
        assert status(pi) == "updated 2.1.0"
        assert (pi.root / "var/lib/tablehand/tablehand.db").read_text() == "format 3\n"
    else:
        assert the_table(pi) == before


def test_voices_that_are_missing_are_fetched_after_a_start_with_several_tries(pi, tmp_path):
    (pi.root / "opt/tablehand/lib/python3/site-packages/piper").mkdir()
    fails_twice = f'#!/bin/sh\necho >>{tmp_path}/tries; [ "$(wc -l <{tmp_path}/tries)" = 3 ]'
    write(command := pi.root / "opt/tablehand/bin/tablehand", fails_twice)
    command.chmod(0o755)
    write(missing := pi.root / "var/lib/tablehand-updater/voices-missing", "piper\n")
    switch_on(pi)
    assert not missing.exists() and (tmp_path / "tries").read_text() == "\n" * 3
