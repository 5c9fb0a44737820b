"""What the installer fetches on each kind of system, and what it does when that fails."""

from pathlib import Path

import pytest

from tests.systemd.installing import EXTRAS, install, run, write

pytestmark = pytest.mark.slow

MISSING = "var/lib/tablehand-updater/voices-missing"
ENABLED = "etc/systemd/system/multi-user.target.wants/tablehand.service"


@pytest.mark.parametrize(
    ("bits", "options", "wanted"),
    [("64", [], True), ("64", ["--piper"], True), ("64", ["--no-piper"], False), ("32", [], False)],
)
def test_the_natural_voice_comes_by_default_on_64_bits(root, offline, bits, options, wanted):
    said = install(root, *options, BITS=bits, **offline)
    log = Path(offline["LOG"]).read_text()
    assert (
        ("[piper]" in log) == (f"voice download --data {root}/var/lib/tablehand" in log) == wanted
    )
    assert ("python3-pil" in said) == (bits == "32")
    assert "gcc" not in said and "could not be fetched" not in said


@pytest.mark.parametrize("options", [[], ["--piper"]])
@pytest.mark.parametrize("failing", [r"\[piper\]", "voice download"])
def test_a_failed_voice_is_no_failed_install(root, offline, options, failing):
    assert "could not be fetched" in install(root, *options, FAILING=failing, **offline)
    assert (root / ENABLED).is_symlink() and (root / MISSING).read_text() == "piper\n"
    install(root, *options, **offline)
    assert not (root / MISSING).exists()


def test_piper_joins_a_program_in_use_and_replaces_nothing_of_it(root, offline):
    packages = root / "opt/tablehand/lib/python3/site-packages"
    write(packages / "typing_extensions.py", "the table's")
    write(root / MISSING, "piper\n")
    pip = f'echo "$*" >>"$LOG"; cd {root}/opt/tablehand; mkdir -p piper.new/piper piper.new/onnx\n'
    write(root / "opt/tablehand/bin/python", f"#!/bin/sh\n{pip}: >piper.new/typing_extensions.py")
    write(root / "opt/tablehand/bin/tablehand", '#!/bin/sh\n[ -z "$FAILING" ]')
    for program in root.glob("opt/tablehand/bin/*"):
        program.chmod(0o755)
    assert run(root, "--voices-only", FAILING="yes", **offline).returncode == 1
    assert (root / MISSING).exists()
    install(root, "--voices-only", **offline)
    [asked] = Path(offline["LOG"]).read_text().splitlines()
    assert asked.split()[-2:] == EXTRAS["piper"] and not (root / MISSING).exists()
    assert (packages / "piper").is_dir() and (packages / "onnx").is_dir()
    assert (packages / "typing_extensions.py").read_text() == "the table's"


@pytest.mark.parametrize("is_from_the_card", [True, False])
def test_an_update_brings_the_natural_voice_unless_someone_left_it_out(
    root, offline, is_from_the_card
):
    install(root, "--no-piper", **offline)
    (root / "opt/tablehand").rename(root / "opt/tablehand.new")
    mark = "Tablehand's install from the card made this file." if is_from_the_card else ""
    write(root / "etc/cloud/cloud-init.disabled", mark)
    install(root, "--build-beside", **offline)
    assert (root / MISSING).exists() == is_from_the_card


def test_asking_for_the_voice_on_32_bits_is_refused_before_any_change(root, offline):
    done = run(root, "--piper", BITS="32", **offline)
    assert (done.returncode, list(root.iterdir())) == (1, [])
    assert "64-bit" in done.stderr


def test_only_a_32_bit_system_compiles_what_has_no_wheel(root, offline):
    failing = "--only-binary :all: /"
    assert run(root, FAILING=failing, **offline).returncode == 1
    assert "gcc libc6-dev python3-dev" in install(root, BITS="32", FAILING=failing, **offline)
    assert Path(offline["LOG"]).read_text().count("--prefer-binary") == 1


def test_a_zero_2_w_gets_the_natural_voice(root, offline):
    write(root / "proc/meminfo", "MemTotal:  427000 kB\nMemFree:  200000 kB\n")
    install(root, **offline)
    assert "[piper]" in Path(offline["LOG"]).read_text()


def test_a_32_bit_system_shows_pip_apts_pillow_and_nothing_else(root, offline):
    for name in ("pillow-11.1.0.egg-info", "jinja2-3.1.6.dist-info"):
        write(root / "usr/lib/python3/dist-packages" / name / "METADATA", "")
    install(root, BITS="32", **offline)
    shown = root / "opt/tablehand/seen-by-pip"
    assert [path.name for path in shown.iterdir()] == ["pillow-11.1.0.egg-info"]


@pytest.mark.parametrize("bits", ["64", "32"])
def test_pico_is_asked_for_alone_since_apt_may_not_have_it(root, offline, bits):
    (step,) = (line for line in install(root, BITS=bits, **offline).splitlines() if "pico-" in line)
    assert step.endswith("Lock::Timeout=600 install --yes --no-install-recommends libttspico-utils")
