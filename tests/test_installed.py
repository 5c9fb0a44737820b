import pytest
from playwright.sync_api import expect

from tests.browser import open_page
from tests.installed import REPOSITORY, install, install_wheel
from tests.rounds import HORSES_WON_BY_OWL, PRAIRIE_WON_BY_FOX
from tests.running import Table, import_deck, serial_spec, tablehand

pytestmark = pytest.mark.slow


def test_the_wheel_plays_both_games_from_a_serial_port_to_a_browser(tmp_path, data, line, browser):
    command = install_wheel(tmp_path)
    import_deck(data, command=command)
    with Table(data, "--reader", serial_spec(line), command=command, cwd=tmp_path) as table:
        page = open_page(browser, table, paired=False)
        page.evaluate("window.neverReloaded = true")
        table.wait_for_reader()
        table.send(line, HORSES_WON_BY_OWL)
        expect(page.locator("h1")).to_have_text("The winner Owl")
        table.send(line, PRAIRIE_WON_BY_FOX)
        expect(page.locator("#said")).to_contain_text("All four friends are home! Fox wins with 4!")
        assert (page.evaluate("window.neverReloaded"), page.errors) == (True, [])
        assert table.stop() == 0
    assert list(tmp_path.glob("venv/lib/*/site-packages/tablehand/share/systemd/tablehand.service"))


@pytest.mark.sweep
def test_it_installs_from_a_git_url(tmp_path):
    command = install(tmp_path, f"git+{REPOSITORY.as_uri()}")
    result = tablehand("replay", "-", input=HORSES_WON_BY_OWL, command=command, cwd=tmp_path)
    assert result.stdout.splitlines()[-1] == "Owl wins with 9! Fox 7."
