"""`make browsers`: the scoreboard follows both games, live, in old and other browsers."""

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
        (PICTURES / f"{name}-{scene}.png").write_bytes(base64.b64decode(send("picture", None)))
    assert run("document.getElementById('map').getBoundingClientRect().height / innerHeight") > 0.5
    assert "Fox" in run("document.getElementById('turn').textContent")
    table.after(lambda: run("document.getElementById('card-OOPS').click()"))
    caught_up()
    assert "Bear" in run("document.getElementById('turn').textContent")
    assert (
        run("document.body.id + document.getElementById('trouble').textContent") == "never-reloaded"
    )
    return run("navigator.userAgent")


PICTURES.mkdir(parents=True, exist_ok=True)
for name in sys.argv[1:] or ("chromium_69", "firefox", "webkit"):
    with (
        tempfile.TemporaryDirectory() as data,
        Table(data) as table,
        getattr(drivers, name)() as send,
    ):
        print(f"ok  {name}: {follow(name, send, table)}", flush=True)
