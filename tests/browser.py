"""Drives Debian's Chromium against a table.

The browser reaches loopback by the name tablehand.local. It then treats the page as insecure, as a
phone on plain HTTP does.
"""

import shutil
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

HOST = "tablehand.local"
PHONE, TABLET, TV = (360, 640), (1024, 768), (1920, 1080)
# The headless shell has the same engine, and is quicker because it has no toolbar to load.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")
_FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
]

expect.set_options(timeout=20_000)


@contextmanager
def chromium():
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_FLAGS)
        yield browser
        browser.close()


def open_page(browser, table, screen=TABLET, paired=True, port=None, **options):
    """Opens the scoreboard in a new browser profile. Console errors collect in `page.errors`."""
    size = {"width": screen[0], "height": screen[1]}
    base = f"http://{HOST}:{port or table.port}"
    page = browser.new_context(viewport=size, base_url=base, **options).new_page()
    page.errors = []
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("console", lambda line: line.type == "error" and page.errors.append(line.text))
    page.goto(f"/?code={table.code}" if paired else "/")
    return page


def caught_up(page, table):
    """Waits until the page shows the table's newest state."""
    revision = str(table.state()["revision"])
    expect(page.locator("#board")).to_have_attribute("data-revision", revision)


def settled(page):
    """Waits until the page accepts presses.

    A page ignores them for a moment after it has loaded, or after its buttons have changed.
    """
    covers = "document.getAnimations().filter(one => one.animationName == 'settle')"
    page.evaluate(f"Promise.allSettled({covers}.map(one => one.finished))")
    expect(page.locator(".settling")).to_have_count(0)


def violations(page):
    """The accessibility faults that axe-core finds. Loading axe is slow, so a page keeps it."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    return page.evaluate("""async () => {
        const { violations } = await axe.run({ resultTypes: ["violations"] });
        return violations.map(found => [found.id, found.nodes[0].html.slice(0, 150)]);
    }""")
