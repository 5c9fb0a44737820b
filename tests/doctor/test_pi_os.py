"""Doctor on what a new Raspberry Pi OS has set otherwise than the table needs."""

import pytest

from tablehand.doctor import examine
from tablehand.settings import Settings, TableSettings, VoiceSettings
from tests.fakes.pi import with_memory, with_program
from tests.fakes.sound_cards import SoundCards
from tests.systemd.installing import write

pytestmark = pytest.mark.slow

TIMER = "tablehand-rejoin-wifi.timer"


@pytest.fixture
def finding(data, pi):
    def about(part, reader="none"):
        settings = Settings(TableSettings((reader,)), voice=VoiceSettings("off"))
        found = {one.part: one for one in examine(data, settings, None, pi)}
        return f"{found[part].status}: {found[part].detail}" if part in found else "not checked"

    write(pi / "sys/class/net/wlan0/operstate", "up\n")
    return about


def test_wifi_that_a_power_cut_can_erase(pi, finding):
    assert finding("saved Wi-Fi").startswith("ok")
    write(pi / "etc/netplan/90-NM-0b0e2c54.yaml", "network: {}")
    assert finding("saved Wi-Fi") == "broken: a power cut can erase it. Run the installer again"


@pytest.mark.parametrize(
    ("iw", "status"),
    [("echo Power save: on", "broken"), ("echo Power save: off", "ok"), ("exit 237", "note")],
)
def test_a_radio_that_sleeps(finding, tmp_path, monkeypatch, iw, status):
    monkeypatch.setenv("PATH", with_program(tmp_path, "iw", iw)["PATH"])
    assert finding("Wi-Fi power saving").startswith(status)


def test_a_hotspot_that_does_not_open(pi, finding):
    assert finding("hotspot") == "not checked"
    write(timer := pi / "etc/systemd/system" / TIMER, "")
    assert finding("hotspot").startswith("broken: its timer")
    (wanted := timer.with_name("timers.target.wants")).mkdir()
    (wanted / TIMER).symlink_to(timer)
    assert finding("hotspot").startswith("ok")
    write(pi / "sys/class/net/wlan0/operstate", "dormant\n")
    assert "Restart the box" in finding("hotspot")


def test_serial_pins_that_are_off_or_hold_a_login(pi, finding):
    on_the_pins = f"pn532:{pi}/dev/serial0"
    assert finding("serial pins") == "not checked"
    assert finding("serial pins", "auto").startswith("note")
    assert finding("serial pins", on_the_pins).startswith("broken")
    (pi / "dev/ttyS0").touch()
    (pi / "dev/serial0").symlink_to("ttyS0")
    write(pi / "proc/cmdline", "console=ttyS0,115200 console=tty1 rootwait\n")
    assert "--serial" in finding("serial pins", on_the_pins)
    write(pi / "proc/cmdline", "console=tty1 rootwait\n")
    assert finding("serial pins", on_the_pins).startswith("ok")


def test_a_pi_5_may_keep_the_login_on_its_debug_socket(pi, finding):
    write(pi / "sys/firmware/devicetree/base/model", "Raspberry Pi 5 Model B\0")
    write(pi / "proc/cmdline", "console=ttyAMA10,115200 console=tty1\n")
    (pi / "dev/ttyAMA0").touch()
    assert finding("serial pins", f"pn532:{pi}/dev/ttyAMA0").startswith("ok")


def test_a_library_that_the_system_lends(finding, tmp_path, monkeypatch):
    assert finding("libraries").startswith("ok")
    write(tmp_path / "system/blinker-1.9.0.dist-info/METADATA", "Name: blinker\nVersion: 1.9.0\n")
    monkeypatch.syspath_prepend(tmp_path / "system")
    assert finding("libraries").startswith("broken") and ": blinker. " in finding("libraries")


def test_it_says_how_much_memory_is_free(finding, tmp_path, monkeypatch):
    with_memory(tmp_path, monkeypatch, total=905, available=700)
    assert finding("memory") == "ok: 700 MB free"


def test_the_order_in_which_speakers_are_tried(finding, tmp_path, monkeypatch):
    with SoundCards(tmp_path / "cards", monkeypatch) as cards:
        cards.plug_in("vc4hdmi0")
        cards.plug_in("Headphones")
        assert "plays: bcm2835 Headphones, vc4-hdmi-0" in finding("sound cards")


def test_a_pc_sc_reader_and_the_kernels_driver_that_would_take_it(pi, finding, pcscd):
    assert "pcscd does not answer" in finding("reader pcsc", "pcsc")
    pcscd.start()
    assert finding("reader pcsc", "pcsc").startswith("ok: ACS ACR122U")
    assert finding("PC/SC", "pcsc") == "not checked"
    (pi / "sys/module/pn533_usb").mkdir(parents=True)
    assert finding("PC/SC", "pcsc").startswith("broken") and finding("PC/SC") == "not checked"
