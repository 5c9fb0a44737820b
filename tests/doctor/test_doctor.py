import json
import os
import pty
import shutil
import subprocess
import threading

import pytest
from gpiozero import LED

from tablehand.doctor import examine, machine
from tablehand.settings import Pins, Settings, TableSettings, VoiceSettings
from tablehand.system.gpio import open_factory
from tests.fakes.pi import (
    AS_ORDINARY_USER,
    FAILS_ON_A_PI_5,
    ORDINARY_COMMAND,
    with_modules,
    with_program,
    with_rc522,
)
from tests.rounds import DECK, HORSES_GAME
from tests.running import COMMAND, Table, import_deck, serial_spec, tablehand, uid_line, wait_for

pytestmark = pytest.mark.slow


def doctor(data, *options, env=None, **more):
    """What is broken, by part."""
    voice = () if "--voice" in options else ("--voice", "off")
    result = tablehand(
        "doctor",
        "--json",
        "--data",
        data,
        *voice,
        *options,
        env={**os.environ, **(env or {})},
        **more,
    )
    checks = json.loads(result.stdout)["checks"]
    faults = {check["part"]: check["detail"] for check in checks if check["status"] == "broken"}
    assert (result.returncode, result.stderr) == (1 if faults else 0, "")
    return faults


def faults_in(data, root="/", pins=None, readers=("none",)):
    settings = Settings(TableSettings(readers), voice=VoiceSettings("off"), pins=pins or Pins())
    return {
        f.part: f.detail
        for f in examine(data, settings, None, data.parent / root)
        if f.status == "broken"
    }


def test_a_sound_box_has_nothing_broken(data, tmp_path):
    import_deck(data)
    env = {
        **with_rc522(tmp_path),
        **with_program(tmp_path, "vcgencmd", "echo throttled=0x0"),
        "GPIOZERO_PIN_FACTORY": "mock",
    }
    assert (
        doctor(data, "--reader", "rc522", "--voice", "espeak", "--audio-device", "null", env=env)
        == {}
    )


@pytest.mark.parametrize("version", [0x00, 0xFF])
def test_a_silent_chip_names_the_wires(data, tmp_path, version):
    assert "MISO" in doctor(data, env=with_rc522(tmp_path, version))["reader rc522"]


def test_the_old_pin_library_on_a_pi_5_is_named_by_page_and_doctor(data, tmp_path):
    env = with_rc522(tmp_path, then=FAILS_ON_A_PI_5)
    with Table(data, "--reader", "rc522", env=env) as table:
        wait_for(lambda: "rpi-lgpio" in table.request("/").text)
        assert "rpi-lgpio" in doctor(data, env=env)["reader rc522"]
    assert "rpi-lgpio" in doctor(data, "--reader", "rc522", env=env)["reader rc522"]


def test_lgpio_in_a_directory_that_cannot_be_written_names_it(data, tmp_path):
    (locked := tmp_path / "locked").mkdir(mode=0o555)
    env = {
        **with_modules(tmp_path, lgpio="open('.lgd-nfy0', 'w')"),
        "GPIOZERO_PIN_FACTORY": "lgpio",
    }
    assert str(locked) in doctor(data, env=env, cwd=locked, command=ORDINARY_COMMAND)["pin library"]
    with Table(data, env=env, cwd=locked, command=ORDINARY_COMMAND) as table:
        assert str(locked) in wait_for(lambda: table.state()["device"].get("lights"))["problem"]


def test_spi_that_is_off(data, pi):
    assert "dtparam=spi=on to config.txt" in faults_in(data, pi, readers=())["SPI"]
    (pi / "dev/spidev0.0").touch()
    assert "SPI" not in faults_in(data, pi, readers=())


def test_serial_ports_are_listed_by_their_lasting_names(pi):
    def listed():
        return next(f.detail for f in machine.check(pi, False) if f.part == "serial ports")

    (pi / "dev/ttyACM0").touch()
    assert listed() == "/dev/ttyACM0"
    (pi / "dev/serial/by-id").mkdir(parents=True)
    (pi / "dev/serial/by-id/usb-Arduino").touch()
    assert listed() == "/dev/serial/by-id/usb-Arduino"


def test_devices_that_are_closed_name_their_groups(pi):
    for device in ("spidev0.0", "gpiochip0"):
        (pi / "dev" / device).touch(mode=0)
    script = f"from tablehand.doctor.machine import *; print(*check(Path('{pi}'), True))"
    assert (
        "usermod -aG gpio,spi"
        in tablehand("-c", script, command=(*AS_ORDINARY_USER, COMMAND[0])).stdout
    )


@pytest.mark.parametrize(
    ("pins", "readers", "boot", "clash"),
    [
        (Pins(go=17), ("none",), "", "GPIO 17 is used by seat 1 light and GO button"),
        (Pins(status=8), (), "", "status light and SPI"),
        (Pins(buzzer=25), (), "", "buzzer and rc522 reset"),
        (Pins(oops=15), ("rdm6300:/nowhere/serial0",), "", "UART"),
        (Pins(), ("none",), "dtoverlay=max98357a", "GPIO 4 is used by status light and the I2S"),
        (Pins(), ("none",), "dtoverlay=googlevoicehat-soundcard", "GPIO 16"),
        (Pins(go=20), ("none",), "dtoverlay=spi1-1cs", "GPIO 20 is used by"),
        (Pins(), ("none",), "dtoverlay=spi1-1cs\ndtoverlay=hifiberry-dac", "both need GPIO 18"),
        (Pins(), ("none",), "dtoverlay=max98357a,no-sdmode\n#dtoverlay=max98357a", "no clash"),
    ],
)
def test_pins_that_clash(data, pi, pins, readers, boot, clash):
    (pi / "boot/firmware/config.txt").write_text(boot)
    assert clash in faults_in(data, pi, pins, readers).get("pins", "no clash")


def test_each_light_is_lit_and_a_busy_pin_or_stuck_button_is_named(data, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    factory = open_factory()
    factory.reset()
    monkeypatch.setattr(factory.pin(5), "drive_high", factory.pin(5).drive_low)  # wired to ground
    with LED(22, pin_factory=factory):
        faults = faults_in(data)
    assert set(faults) == {"seat 3 light", "GO button"}
    for number in (17, 27, 23, 24, 26, 13, 16, 4):
        assert [moment.state for moment in factory.pin(number).states][-2:] == [True, False]
    factory.reset()


@pytest.mark.parametrize(("flags", "when"), [("0x50005", "now"), ("0x50000", "since")])
def test_under_voltage(data, tmp_path, flags, when):
    env = with_program(tmp_path, "vcgencmd", f"echo throttled={flags}")
    assert f"under-voltage {when}" in doctor(data, env=env)["power"]


@pytest.mark.parametrize(("alarm", "status"), [("1", "broken"), ("0", "ok")])
def test_the_kernel_tells_the_voltage_when_the_firmware_may_not_be_asked(
    tmp_path, monkeypatch, alarm, status
):
    monkeypatch.setenv("PATH", with_program(tmp_path, "vcgencmd", "exit 255")["PATH"])
    (sensor := tmp_path / "sys/class/hwmon/hwmon1").mkdir(parents=True)
    (sensor / "name").write_text("rpi_volt\n")
    (sensor / "in0_lcrit_alarm").write_text(f"{alarm}\n")
    assert list(machine.check(tmp_path, uses_spi=False))[-1][:2] == ("power", status)


def test_a_full_or_read_only_disk(data, monkeypatch):
    data.mkdir(mode=0o555)
    assert "cannot be written" in doctor(data, command=ORDINARY_COMMAND)["disk"]
    data.chmod(0o700)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: shutil._ntuple_diskusage(9, 9, 3_000_000))
    assert "only 3 MB" in faults_in(data)["disk"]


def test_a_damaged_database_is_reported_and_left_alone(data):
    import_deck(data)
    os.truncate(data / "tablehand.db", 5000)
    assert "damaged" in doctor(data)["database"]
    assert (data / "tablehand.db").stat().st_size == 5000


def test_missing_cards_are_broken_only_while_no_game_is_whole(data):
    import_deck(data, {uid: card for uid, card in DECK.items() if card not in ("2H", "AS")})
    assert "AS 2H" in doctor(data)["cards"]
    import_deck(data, {uid: card for uid, card in DECK.items() if card in HORSES_GAME.cards})
    assert doctor(data) == {}


def test_a_broken_plug_in_is_named_by_the_table_and_by_doctor(data, tmp_path):
    (info := tmp_path / "snap-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: snap\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[tablehand.games]\nsnap = snap:Snap\n")
    (tmp_path / "snap.py").write_text("1 / 0")
    env = {"PYTHONPATH": str(tmp_path)}
    assert "snap" in doctor(data, "--reader", "none", env=env)["games"]
    assert "snap" in tablehand("replay", "-", input="GO", env={**os.environ, **env}).stderr
    with Table(data, env=env) as table:
        assert "snap" in table.state()["device"]["games"]["problem"]
        assert table.tap("HORSES FOX OWL GO")["phase"] == "playing"


def test_a_missing_port_speaker_or_setting(data, tmp_path):
    (tmp_path / "settings.toml").write_text("[web]\nprot = 1")
    assert "port" in doctor(data, "--config", tmp_path / "settings.toml")["settings"]
    faults = doctor(data, "--reader", f"serial:{tmp_path}/gone", "--audio-device", "nowhere")
    assert set(faults) == {f"reader serial:{tmp_path}/gone", "speaker"}


def test_the_running_table_misses_no_tap_and_no_secret_is_reported(data, line):
    import_deck(data)
    with Table(data, "--reader", serial_spec(line)) as table:
        table.wait_for_reader()
        revision, sent, done = table.state()["revision"], [], threading.Event()

        def keep_tapping():
            while not done.wait(0.02):
                sent.append(line.send(uid_line(f"{len(sent) % 5 + 2}H")))

        (tapping := threading.Thread(target=keep_tapping, daemon=True)).start()
        result = tablehand(
            "doctor", "--json", "--data", data, "--reader", f"serial:{line.path.resolve()}"
        )
        assert doctor(data.with_name("elsewhere"), "--reader", serial_spec(line)) == {}
        done.set()
        tapping.join()
        wait_for(lambda: table.state()["revision"] == revision + len(sent))
    assert (result.returncode, "table holds this port" in result.stdout) == (0, True)
    assert table.token not in result.stdout
    assert table.code not in result.stdout


def test_at_a_terminal_it_ends_with_a_real_tap(data, line):
    import_deck(data)
    screen, terminal = pty.openpty()
    command = [*COMMAND, "doctor", "--data", data, "--voice", "off", "--reader", serial_spec(line)]
    with subprocess.Popen(command, stdin=terminal, stdout=terminal) as process:
        wait_for(lambda: line.send(uid_line("7H")) or process.poll() is not None, pause=0.2)
    shown = os.read(screen, 10_000).decode()
    for end in (screen, terminal):
        os.close(end)
    assert (process.returncode, "seven of hearts" in shown.partition("Tap any card")[2]) == (
        0,
        True,
    )
