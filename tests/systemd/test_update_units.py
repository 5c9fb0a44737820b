import shutil

from tablehand.setup.updates import UNIT
from tablehand.system import wifi_cure
from tests.systemd.test_unit import SYSTEMD, analyze


def test_systemd_has_nothing_to_say_about_them(tmp_path):
    units = [shutil.copy(unit, tmp_path) for unit in SYSTEMD.glob("tablehand-*update*.service")]
    assert (len(units), analyze("verify", *units)) == (2, "")


def test_polkit_lets_the_table_start_the_update_and_the_cure_and_no_other_unit(browser):
    asked = [
        ["tablehand", UNIT, "start"],
        ["tablehand", wifi_cure.UNIT, "start"],
        ["tablehand", UNIT, "stop"],
        ["tablehand", "tablehand-update@card.service", "start"],
        ["pi", UNIT, "start"],
    ]
    script = f"""asked => {{
        let rule;
        const polkit = {{addRule: added => rule = added, Result: {{YES: "yes"}}}};
        {(SYSTEMD / "polkit-update.rules").read_text()}
        const id = "org.freedesktop.systemd1.manage-units";
        return asked.map(([user, unit, verb]) =>
            rule({{id, lookup: key => ({{unit, verb}})[key]}}, {{user}}) ?? "no opinion");
    }}"""
    assert browser.new_page().evaluate(script, asked) == ["yes"] * 2 + ["no opinion"] * 3
