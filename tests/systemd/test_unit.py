import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

from tablehand.settings import WebSettings

SYSTEMD = Path(__file__).parents[2] / "systemd"
UNIT = SYSTEMD / "tablehand.service"


def setting(key):
    return " ".join(re.findall(rf"^{key}=(.*)$", UNIT.read_text(), re.M)).split()


def analyze(*arguments):
    done = subprocess.run(
        ["systemd-analyze", *arguments], capture_output=True, text=True, timeout=60
    )
    return done.stdout + done.stderr


def test_systemd_has_nothing_to_say_about_the_unit(tmp_path):
    copy = tmp_path / UNIT.name  # with a program that exists on this machine
    copy.write_text(UNIT.read_text().replace("/opt/tablehand/bin/tablehand", "/bin/true"))
    assert analyze("verify", copy) == ""


def test_systemd_has_nothing_to_say_about_the_hotspots_units():
    units = sorted(SYSTEMD.glob("tablehand-rejoin-wifi.*"))
    assert (len(units), analyze("verify", *units)) == (2, "")


def test_the_sandbox_scores_2_5_or_better():
    report = analyze("security", "--offline=true", UNIT)
    assert float(re.search(r"Overall exposure level for \S+: ([\d.]+)", report)[1]) <= 2.5


def test_nothing_hides_the_devices_the_model_or_the_network():
    hiding = ("PrivateDevices", "DevicePolicy", "DeviceAllow", "ProtectClock", "PrivateUsers")
    assert not any(map(setting, (*hiding, "ProcSubset", "PrivateNetwork", "InaccessiblePaths")))


def test_the_table_is_watched_and_waits_for_no_network():
    assert setting("Type") == ["notify"]
    assert setting("Restart") == ["on-failure"]
    assert setting("WatchdogSec")
    assert "network" not in " ".join(setting("(?:After|Wants|Requires)"))


def test_when_memory_runs_out_the_table_is_the_last_to_go():
    assert (setting("OOMScoreAdjust"), setting("OOMPolicy")) == (["-500"], ["continue"])


def test_lgpio_can_write_to_the_working_directory_and_others_cannot_read_it():
    assert setting("WorkingDirectory") == ["/var/lib/" + setting("StateDirectory")[0]]
    assert setting("StateDirectoryMode") == ["0700"]


def test_the_installer_makes_each_group_that_the_unit_names():
    made = re.findall(r"^m tablehand (\w+)$", (SYSTEMD / "sysusers.conf").read_text(), re.M)
    assert setting("SupplementaryGroups") == made == ["spi", "gpio", "dialout", "audio", "input"]


def granted(browser, user, prefix, actions):
    """Those of the actions that a rule of ours grants this user."""
    script = f"""([user, prefix, actions]) => {{
        const rules = [];
        const polkit = {{addRule: added => rules.push(added), Result: {{YES: "yes"}}}};
        {(SYSTEMD / "polkit.rules").read_text()}
        return actions.filter(name => rules.some(rule => rule({{id: prefix + name}}, {{user}})));
    }}"""
    return browser.new_page().evaluate(script, [user, prefix, actions])


def test_polkit_lets_the_table_power_off_but_not_restart(browser):
    [user], prefix = setting("User"), "org.freedesktop.login1."
    actions = ["power-off", "power-off-multiple-sessions", "power-off-ignore-inhibit", "reboot"]
    assert granted(browser, user, prefix, actions) == actions[:2]
    assert granted(browser, "pi", prefix, actions) == []
    assert "TABLEHAND_POWER_OFF=1" in setting("Environment")


def test_polkit_lets_the_table_change_its_wifi(browser):
    [user], prefix = setting("User"), "org.freedesktop.NetworkManager."
    needed = ["wifi.scan", "network-control", "settings.modify.system", "wifi.share.protected"]
    others = ["wifi.share.open", "settings.modify.hostname", "enable-disable-network", "reload"]
    assert granted(browser, user, prefix, needed + others) == needed
    assert granted(browser, "pi", prefix, needed) == []
    assert "TABLEHAND_WIFI=1" in setting("Environment")


def test_polkit_lets_only_the_table_use_pc_sc_readers(browser):
    prefix, actions = "org.debian.pcsc-lite.", ["access_pcsc", "access_card"]
    assert [granted(browser, user, prefix, actions) for user in ("tablehand", "pi")] == [
        actions,
        [],
    ]


def test_avahi_announces_the_page():
    service = ElementTree.parse(SYSTEMD / "avahi.xml").find("service")
    assert service.findtext("type") == "_http._tcp"
    assert service.findtext("port") == str(WebSettings().port)
