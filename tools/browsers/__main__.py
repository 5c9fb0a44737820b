"""`make browsers`: the scoreboard and the maker work in old and other browsers."""

import base64
import sys
import tempfile

from tests.installed import REPOSITORY
from tests.rounds import DEAL
from tests.running import Table, wait_for
from tools.browsers import drivers

PICTURES = REPOSITORY / "build/browsers"
SCENES = {
    "seating": "HORSES FOX OWL BEAR FROG DUCK MOUSE",
    "horses": "GO 2H 3H 4H KH 5H",
    "prairie": f"HORSES GO PRAIRIE FOX OWL BEAR GO {DEAL} 2S AS AS GO",
}
FIELDS = {"title": "Acorn Hunt", "name-1": "acorn", "count-1": "5", "picture-1": "acorn"}


def keep_picture(send, name):
    (PICTURES / f"{name}.png").write_bytes(base64.b64decode(send("picture", None)))


def follow(name, send, table):
    def run(script):
        return send("run", script)

    def caught_up():
        shown = "document.getElementById('board').dataset.revision"
        wait_for(lambda: run(shown) == str(table.state()["revision"]), pause=0.1)

    send("open", table.link)
    wait_for(lambda: run("Boolean((window.wrappedJSObject || window).tableIsLive)"), pause=0.1)
    run("document.body.id = 'never-reloaded'")
    for scene, taps in SCENES.items():
        table.tap(taps)
        caught_up()
        wait_for(lambda: not run("document.body.classList.contains('settling')"), pause=0.5)
        keep_picture(send, f"{name}-{scene}")
    assert run("document.getElementById('map').getBoundingClientRect().height / innerHeight") > 0.5
    assert "Fox" in run("document.getElementById('turn').textContent")
    table.after(lambda: run("document.getElementById('card-OOPS').click()"))
    caught_up()
    assert "Bear" in run("document.getElementById('turn').textContent")
    assert (
        run("document.body.id + document.getElementById('trouble').textContent") == "never-reloaded"
    )
    return run("navigator.userAgent")


def make_a_game(name, send, table):
    def wait_until(script):
        wait_for(lambda: send("run", script), pause=0.1)

    send("open", f"http://127.0.0.1:{table.port}/maker/edit")
    wait_until("Boolean(document.querySelector('.hear:not([hidden])'))")
    for field, value in FIELDS.items():
        send("run", f"document.getElementById('maker').elements['{field}'].value = '{value}'")
    change = "new Event('change', {bubbles: true})"
    send("run", f"document.querySelector('.kind select').dispatchEvent({change})")
    wait_until("document.getElementById('outline').textContent.includes('5 cards')")
    wait_until("document.querySelector('.chosen use').getAttribute('href') === '#flip-acorn'")
    send("run", "document.querySelector('.kind details').open = true")
    send("run", "document.querySelector('.kind').scrollIntoView()")
    keep_picture(send, f"{name}-maker")
    send("run", "document.querySelector('[name=save]').click()")
    wait_for(lambda: 'picture = "acorn"' in table.request("/api/games/acorn-hunt").text)


PICTURES.mkdir(parents=True, exist_ok=True)
for name in sys.argv[1:] or ("chromium_69", "firefox", "webkit"):
    with (
        tempfile.TemporaryDirectory() as data,
        Table(data) as table,
        getattr(drivers, name)() as send,
    ):
        agent = follow(name, send, table)
        make_a_game(name, send, table)
        print(f"ok  {name}: {agent}", flush=True)
