"""The installer, always under a scratch root. The sweeps run pip, and so need its index."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tomllib

import pytest

from tests.systemd.installing import (
    BOOT,
    CLONE,
    EXTRAS,
    KEEP_WIFI,
    PROJECT,
    SETTINGS,
    STOCK_BOOT,
    contents,
    install,
    run,
    write,
)

pytestmark = pytest.mark.slow


def test_shellcheck_passes():
    done = subprocess.run(
        ["shellcheck", *CLONE.glob("systemd/*.sh")], capture_output=True, text=True, timeout=60
    )
    assert (done.returncode, done.stdout) == (0, "")


@pytest.mark.sweep
def test_install_twice_then_upgrade_then_uninstall(tmp_path):
    root, clone = tmp_path / "a pi", tmp_path / "a clone"
    for folder in ("device", "web", "systemd", "hardware"):
        shutil.copytree(CLONE / folder, clone / folder, ignore=shutil.ignore_patterns("__py*"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(CLONE / name, clone)
    installer = clone / "systemd/install.sh"
    write(root / BOOT, STOCK_BOOT)

    # Like the system's packages, these are in the environment's sight without being its own.
    lender = {"PYTHONUSERBASE": str(tmp_path / "system")}
    lent = tmp_path / f"system/lib/python{sysconfig.get_python_version()}/site-packages"
    write(lent / "blinker-1.9.0.dist-info/METADATA", "Name: blinker\nVersion: 1.9.0\n")

    assert "sudo reboot" in install(root, "--no-piper", installer=installer, **lender)
    first = contents(root)
    [packages] = root.glob("opt/tablehand/lib/python*/site-packages")
    assert (packages / "mfrc522").is_dir() and (packages / "blinker").is_dir()
    assert not list(packages.glob("[Rr][Pp][Ii]*"))
    assert "system-site-packages = true" in (root / "opt/tablehand/pyvenv.cfg").read_text()
    program = first["usr/local/bin/tablehand"]
    assert os.access(root / program.relative_to("/"), os.X_OK)
    assert f"ExecStart={program} " in (root / "etc/systemd/system/tablehand.service").read_text()
    assert "etc/systemd/system/multi-user.target.wants/tablehand.service" in first
    assert re.search(r"^spi:.*:tablehand$", (root / "etc/group").read_text(), re.M)
    assert (root / BOOT).read_text().startswith(STOCK_BOOT + "\n[all]\n")
    assert {"dtparam=spi=on", "dtoverlay=spi1-1cs"} <= set((root / BOOT).read_text().split("\n"))

    assert tomllib.loads((root / SETTINGS).read_text())["table"] == {"readers": ["auto"]}

    # Someone followed a tutorial; the second run puts that right too.
    write(packages / "RPi/GPIO/__init__.py", "")
    write(packages / "RPi.GPIO-0.7.1.dist-info/METADATA", "Name: RPi.GPIO\nVersion: 0.7.1\n")
    install(root, "--no-piper", installer=installer)
    assert contents(root) == first

    kept = {SETTINGS: "[web]\nport = 8123\n", "var/lib/tablehand/games": "Owl won"}
    for name, text in kept.items():
        write(root / name, text)
    write(clone / "device/tablehand/newer.py", "")
    assert ".local:8123" in install(root, "--no-piper", installer=installer)
    assert (packages / "tablehand/newer.py").exists()
    assert "<port>8123</port>" in (root / "etc/avahi/services/tablehand.service").read_text()

    install(root, "--uninstall", installer=packages / "tablehand/share/systemd/install.sh")
    install(root, "--uninstall")
    assert {name for name in contents(root) if "tablehand" in name} == set(kept)
    assert {name: (root / name).read_text() for name in kept} == kept


@pytest.mark.parametrize(
    "options", [[], ["--piper"], ["--no-piper"], ["--hotspot"], ["--uninstall"]]
)
def test_a_dry_run_prints_the_steps_and_changes_nothing(tmp_path, options):
    write(tmp_path / BOOT, STOCK_BOOT)
    write(tmp_path / "etc/systemd/system/tablehand.service", "")
    before = set(tmp_path.rglob("*")), contents(tmp_path)
    said = install(tmp_path, "--dry-run", *options)
    assert "tablehand.service" in said
    assert ("[piper]" in said) == (not {"--no-piper", "--uninstall"} & set(options))
    assert (set(tmp_path.rglob("*")), contents(tmp_path)) == before


@pytest.mark.parametrize(
    ("boot", "is_on"),
    [
        ("dtparam=spi=on\r\n", True),
        ("dtparam=i2c_arm=on,spi=on,audio=on\n", True),
        ("[pi4]\narm_boost=1\n[all]\ndtparam=spi=on", True),
        ("#dtparam=spi=on\n", False),
        ("[cm4]\ndtparam=spi=on\n", False),
        ("dtparam=spi=on\ndtparam=spi=off\n", False),
    ],
)
def test_spi_is_switched_on_only_if_it_is_off(tmp_path, boot, is_on):
    write(tmp_path / BOOT, boot)
    assert ("switch_spi_on" not in install(tmp_path, "--dry-run")) == is_on


@pytest.mark.parametrize(
    ("boot", "settings", "is_free"),
    [
        ("#dtoverlay=max98357a", "[pins]\n# go = 20\n[web]\nport = 21", True),
        ("dtoverlay=spi1-1cs", "", False),
        ("dtoverlay=max98357a", "", False),
        ("dtparam=audio=on,i2s=on", "", False),
        ("", "[pins]\nseats = [17, 20]", False),
    ],
)
def test_the_bus_for_colour_lights_takes_no_pin_that_is_in_use(tmp_path, boot, settings, is_free):
    write(tmp_path / BOOT, boot)
    write(tmp_path / SETTINGS, settings)
    assert ("switch_second_bus_on" in install(tmp_path, "--dry-run")) == is_free


def test_the_serial_pins_are_freed_only_on_request(tmp_path):
    assert "raspi-config" not in install(tmp_path, "--dry-run")
    said = install(tmp_path, "--dry-run", "--serial")
    assert "nonint do_serial_hw 0" in said and "nonint do_serial_cons 1" in said


def test_a_mistake_or_a_failed_step_stops_the_installer_and_is_named(tmp_path):
    for done, cause in (
        (run(tmp_path, "--pipper"), "unknown option '--pipper'"),
        (run(tmp_path / "absent"), "--root needs a directory"),
        (run(tmp_path, PYTHON="false"), "this step failed: false -m venv"),
    ):
        assert done.returncode == 1
        assert cause in done.stderr
    assert list(contents(tmp_path)) == [KEEP_WIFI]  # which comes before anything that can fail


def test_what_pip_must_not_build_comes_from_apt(tmp_path):
    steps = [shlex.split(line) for line in install(tmp_path, "--dry-run").splitlines()]
    apt, pico = (step for step in steps if "apt-get" in step and "install" in step)
    assert pico[-1] == "libttspico-utils"  # by itself, since not every system offers it
    assert {"pcscd", "python3-pyscard"} <= set(apt)
    assert {"python3-rpi-lgpio", "python3-lgpio", "python3-spidev", "python3-evdev"} <= set(apt)
    program, driver, voice = (step for step in steps if "--only-binary" in step)
    assert (program[-1], voice[-1]) == (str(CLONE), f"{CLONE}[piper]")
    assert driver[-4:] == ["--only-binary", ":all:", "--no-deps", *EXTRAS["rc522"]]


def test_apts_real_rpi_gpio_is_removed_only_where_it_is_installed(tmp_path):
    assert "python3-rpi.gpio" not in install(tmp_path, "--dry-run")
    status = "Package: python3-rpi.gpio\nStatus: install ok installed\nVersion: 0.7.1\n"
    write(tmp_path / "var/lib/dpkg/status", status + "Architecture: all\n")
    assert "python3-rpi.gpio-" in install(tmp_path, "--dry-run").split()


@pytest.mark.sweep
@pytest.mark.parametrize(("python", "glibc"), [("3.11", 36), ("3.13", 41)])
def test_every_dependency_has_a_wheel_for_bookworm_and_trixie(tmp_path, python, glibc):
    platforms = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, glibc + 1))]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--dry-run", "--report", "-"]
    pip += ["--target", tmp_path, "--only-binary", ":all:", "--python-version", python]
    pip += [f"--platform={platform}_aarch64" for platform in platforms]
    wheels = {}
    for wanted in ([*PROJECT["dependencies"], *EXTRAS["piper"]], ["--no-deps", *EXTRAS["rc522"]]):
        report = json.loads(subprocess.check_output([*pip, *wanted], timeout=500))
        for item in report["install"]:
            wheels[item["metadata"]["name"].lower()] = item["download_info"]["url"]
    assert {"flask", "pillow", "onnxruntime", "onnx", "mfrc522"} <= set(wheels)
    assert not {"rpi.gpio", "rpi-gpio", "lgpio", "spidev"} & set(wheels)
    assert all(url.endswith(("-any.whl", "aarch64.whl")) for url in wheels.values())
