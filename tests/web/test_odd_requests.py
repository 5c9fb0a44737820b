"""No request gives a 500 or a dropped connection.

For a long search, in more phases, name a number of seeds:
`ODD_SEEDS=20 pytest tests/web/test_odd_requests.py`.
"""

import os
import random
from http.client import HTTPException

import pytest

from tablehand.formats.deckfile import format_deck
from tests.rounds import DEAL, DECK, HORSES_WON_BY_OWL
from tests.running import Table
from tests.serving import Site
from tests.web.odd_requests import OddRequests, exchange, forms_on
from tests.web.reading import PAGE
from tests.web.test_joining import cookie_of

pytestmark = pytest.mark.slow

PHASES = {
    "menu": "",
    "playing": f"{HORSES_WON_BY_OWL} HORSES FOX OWL GO 2H 3H",
    "on a map": f"PRAIRIE FOX OWL GO {DEAL} 2S 5D",
}
if SEEDS := int(os.environ.get("ODD_SEEDS", "0")):
    PHASES |= {"seating": "HORSES FOX", "dealing": "PRAIRIE FOX GO 2S", "over": HORSES_WON_BY_OWL}
SLOW_PAGES = ("/doctor", "/deck.pdf")  # these take a second or more, so they are asked less often


@pytest.fixture(scope="module")
def routes(tmp_path_factory):
    """Every method of every route, from the app's own map."""
    with Site(tmp_path_factory.mktemp("data")) as site:
        rules = site.flask.url_map.iter_rules()
        return sorted((how, rule.rule) for rule in rules for how in rule.methods & {"GET", "POST"})


@pytest.fixture(scope="module")
def playing(tmp_path_factory):
    with Table(tmp_path_factory.mktemp("data")) as table:
        table.tap(PHASES["playing"])
        yield table


def requests_for(table, routes, chance):
    """Those that only read come first, while the table is still in its phase."""
    phone = {"Cookie": cookie_of(table.form("/join", False, code=table.code))["Cookie"].encode()}
    token = {"Authorization": f"Bearer {table.token}".encode()}
    odd = OddRequests(chance, [{}, phone, token, phone | token])
    pages = [path for how, path in routes if how == "GET" and "<" not in path]
    pages = [path for path in pages if path not in SLOW_PAGES and not path.startswith("/api/")]
    pages += ["/history/1", f"/moves/0?revision={table.state()['revision']}"]
    forms = [
        form
        for path in pages
        for form in forms_on(table.request(path, headers=PAGE).text, path.partition("?")[0])
    ]
    assert len(forms) > 10
    asked = [(how, path) for how, path in routes if path not in SLOW_PAGES or chance.random() < 0.2]
    requests = [odd.to_route(*route) for route in asked * 2]
    requests += [odd.from_form(*form) for form in forms for _ in range(min(len(form[2]) + 1, 12))]
    requests += [odd.garbled(request) for request in chance.sample(requests, 40)]
    chance.shuffle(requests)
    return sorted(requests, key=lambda request: not request.startswith(b"GET"))


def fault_in(table, request):
    logged = len(table.errors)
    try:
        status = exchange(table.port, request).status
    except (OSError, HTTPException) as error:
        return f"dropped: {error!r}\n{table.errors[logged:][-600:]}"
    if status == 500 or "Traceback" in table.errors[logged:]:
        return f"{status}\n{table.errors[logged:][-600:]}"
    return None


@pytest.mark.parametrize("seed", range(SEEDS or 1))
@pytest.mark.parametrize(
    "phase",
    [pytest.param(one, marks=() if one == "playing" else pytest.mark.sweep) for one in PHASES],
)
def test_every_odd_request_gets_a_proper_answer(table, routes, phase, seed):
    if taps := PHASES[phase]:
        table.request("/api/deck", format_deck(DECK))
        table.form("/people", several="Ada\nBo")
        table.tap(taps)
    faults = [
        f"{request[:700]!r}\n{fault}"
        for request in requests_for(table, routes, random.Random(f"{phase} {seed}"))
        if (fault := fault_in(table, request))
    ]
    assert not faults, "\n\n".join(faults)
    table.restart()  # nothing was stored that cannot be read
    assert table.request("/healthz").status == table.request("/api/backup").status == 200


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (b"GET http://[/ HTTP/1.1", 400),
        (b"GET //?\xff HTTP/1.1", 200),
        (b"POST /play HTTP/1.1\r\nContent-Length: " + b"9" * 5000, 400),
        (b"GET /api/audio HTTP/1.1\r\nIf-Modified-Since: 1 Jan 1 0:0:0 +99999999999999999", 400),
        (b"POST /people HTTP/1.1\r\nCookie: name=Zo\xeb", 401),
        (b"GET / HTTP/1.1\r\nX-Forwarded-For: 10.0.0.1, :1.5", 200),
        (b'GET / HTTP/1.1\r\nX-Forwarded-For: " "', 200),
    ],
    ids=["address", "query", "length", "date", "cookie", "only a port", "blank phone"],
)
def test_what_the_libraries_cannot_read_is_answered_too(playing, sent, status):
    assert exchange(playing.port, sent + b"\r\n\r\n").status == status


@pytest.mark.parametrize(
    "jar",
    [
        "name=Zo\xeb; {}",
        '{}; a="\\777"',
        'a="b; {}; c=d"',
        'a={{"b": [1, 2]}}; =; ;{}',
        "a\xff; {}",
    ],
    ids=["latin-1", "escape", "quotes", "json", "no value"],
)
def test_cookies_of_another_program_on_the_host_do_no_harm(playing, jar):
    own = cookie_of(playing.form("/join", False, code=playing.code))["Cookie"]
    headers = {"Cookie": jar.format(f"{own}; tablehand-language=de"), **PAGE}
    page = playing.request("/people", control=False, headers=headers)
    assert (page.status, 'lang="de"' in page.text) == (200, True)
    assert playing.form("/people", False, headers, several=" " * 20_000).status == 303
