import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.browser import PHONE, open_page, violations
from tests.fakes.pi import with_program
from tests.language.english import english_words_in, one_language_and_sweep
from tests.rounds import DECK
from tests.running import Table, import_deck, serial_spec, wait_for
from tests.systemd.installing import write
from tests.web.reading import PAGE, words


def test_it_is_for_those_in_control(site):
    assert site.request("/doctor", control=False).status == 401
    assert site.request("/doctor", control=False, headers=PAGE).headers["Location"] == "/join"


def test_a_child_that_dies_gives_a_message(site, monkeypatch):
    killed = subprocess.CompletedProcess([], -9, b"", b"")
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: killed)
    answer = site.request("/doctor")
    assert (answer.status, "cut off" in answer.text) == (503, True)


@pytest.mark.slow
def test_it_gives_faults_with_their_fixes_while_play_goes_on(data, line, tmp_path):
    import_deck(data)
    (config := tmp_path / "settings.toml").write_text("[pins]\nstatus = 17\n")
    asked, go_on = tmp_path / "asked", tmp_path / "go-on"
    script = f"touch {asked}; until [ -e {go_on} ]; do sleep 0.05; done; echo throttled=0x1"
    options = ("--config", config, "--reader", serial_spec(line))
    with (
        Table(data, *options, env=with_program(tmp_path, "vcgencmd", script)) as table,
        ThreadPoolExecutor() as pool,
    ):
        table.wait_for_reader()
        page = pool.submit(words, table, "/doctor")
        wait_for(asked.exists)
        assert table.tap("HORSES")["phase"] == "seating"
        assert not page.done()
        go_on.touch()
        faults, _, rest = page.result().partition("Worth knowing")
    assert "2 things need fixing" in faults
    assert "official power supply" in faults and "GPIO 17 is used by" in faults
    assert "the running table holds this port" in rest


@pytest.mark.slow
@one_language_and_sweep
def test_a_box_with_many_faults_has_no_english_left(data, tmp_path, code):
    import_deck(data, {uid: card for uid, card in DECK.items() if card not in ("AS", "PRAIRIE")})
    write(tmp_path / "pi/proc/device-tree/model", "Raspberry Pi 4\0")
    write(tmp_path / "pi/sys/class/net/wlan0/operstate", "up\n")
    write(tmp_path / "pi/etc/netplan/90-NM-1.yaml", "")
    write(config := tmp_path / "settings.toml", "[pins]\nstatus = 17\n")
    env = with_program(tmp_path, "vcgencmd", "echo throttled=0x10000")
    env |= {"TABLEHAND_ROOT": str(tmp_path / "pi")}
    env |= {"GPIOZERO_PIN_FACTORY": "mock"}  # whose plain pins refuse the buzzer
    unplugged = f"pn532:{tmp_path}/serial0"
    with Table(
        data, "--config", config, "--reader", unplugged, "--language", code, env=env
    ) as table:
        wait_for(lambda: table.state()["device"]["readers"][0].get("problem"))
        wait_for(lambda: table.state()["device"].get("buzzer", {}).get("problem"))
        page = words(table, "/doctor")
    assert "GPIO 17" in page and "--serial" in page and unplugged in page
    assert english_words_in(page.replace(str(tmp_path), ""), code) == set()


def test_the_three_pages_work_on_a_phone(browser, data):
    with Table(data, env={"GPIOZERO_PIN_FACTORY": "mock"}) as table:
        page = open_page(browser, table, PHONE)
        for name in ("Speaker", "Lights and buttons", "Doctor"):
            page.goto("/settings")
            page.get_by_role("link", name=name).click()
            page.get_by_role("heading", name=name, exact=True).wait_for()
            assert violations(page) == []
            assert page.evaluate("document.documentElement.scrollWidth") <= PHONE[0]
        assert page.errors == []
