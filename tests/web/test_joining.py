import re

import pytest

from tablehand.access.pairing import Pairing
from tablehand.model.errors import Forbidden, TooManyTries
from tests.serving import Site
from tests.web.reading import PAGE, with_reader


def cookie_of(answer):
    return {"Cookie": answer.headers["Set-Cookie"].partition(";")[0]}


def may_tap(site, cookie):
    return site.request("/api/taps", {"card": "7H"}, False, cookie).status == 200


def test_the_link_pairs_a_browser_for_good(site):
    answer = site.request(f"/?code={site.code}", control=False)
    assert (answer.status, answer.headers["Location"]) == (303, "/")
    assert re.search("HttpOnly.*SameSite=Lax", answer.headers["Set-Cookie"])
    site.restart()
    assert may_tap(site, cookie_of(answer))


def test_the_code_reaches_no_unpaired_page(site):
    assert site.code in site.request("/join").text
    site.tap("GO")
    for path in (
        "/",
        "/board",
        "/join",
        "/join/tap",
        "/api/state",
        "/settings",
        "/deck",
        "/people",
        "/moves",
        "/?code=1",
    ):
        text = site.request(path, control=False, headers=PAGE).text
        assert site.code not in text, path
        assert site.token not in text, path


def test_guessing_is_stopped_even_for_the_right_code(site):
    statuses = [site.form("/join", False, code=code).status for code in ["1"] * 5 + [site.code]]
    assert statuses == [403] * 5 + [429]


def test_guesses_are_limited_in_all_and_forgotten_after_a_minute(tmp_path):
    now = 0
    pairing = Pairing(tmp_path, clock=lambda: now)
    for address in range(15):
        with pytest.raises(Forbidden):
            pairing.pair("1", f"phone {address}", "")
    with pytest.raises(TooManyTries):
        pairing.pair(pairing.code, "another", "")
    now = 61
    assert pairing.is_paired(pairing.pair(pairing.code, "another", ""))


def test_unpairing_one_phone_keeps_the_other_and_changes_the_code(site):
    first, second = (cookie_of(site.form("/join", False, code=site.code)) for _ in range(2))
    site.form(
        "/settings/unpair",
        phone=re.search(r'name="phone" value="(\w+)"', site.request("/settings").text)[1],
    )
    assert (may_tap(site, first), may_tap(site, second)) == (False, True)
    assert site.form("/join", False, code=site.code).status == 403
    site.form("/settings/unpair")
    assert not may_tap(site, second)


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_a_cross_site_post_is_refused(site, headers):
    assert not may_tap(site, {**cookie_of(site.form("/join", False, code=site.code)), **headers})
    assert site.state()["revision"] == 0


def test_only_the_tables_own_host_names_are_served(data):
    ours = ["localhost", "tablehand.local:8080", "TABLEHAND-2.local.", "[::1]:80", "cards.example"]
    foreign = ["other.example", "tablehand.other.example", "127.0.0.1.example", "other.local"]
    with Site(data, '[web]\nnames = ["cards.example"]') as site:
        statuses = [site.request("/api/state", headers={"Host": h}).status for h in ours + foreign]
        assert statuses == [200] * len(ours) + [403] * len(foreign)
        assert "default-src 'none'" in site.request("/").headers["Content-Security-Policy"]


def test_only_three_goodnights_let_a_waiting_phone_in(data, line):
    with with_reader(data, line) as site:
        site.send(line, "HORSES FOX OWL")
        stranger = cookie_of(site.form("/join/tap", False))
        assert site.form("/join/tap", False).status == 429
        assert "GOODNIGHT" not in site.request("/board").json["said"]
        assert site.send(line, "GO")["phase"] == "playing"
        sleepy = cookie_of(site.form("/join/tap", False))
        site.send(line, "GOODNIGHT GOODNIGHT OOPS GOODNIGHT OOPS")
        cookie = cookie_of(site.form("/join/tap", False))
        assert "wants to join" in site.request("/").text
        site.send(line, "GOODNIGHT GOODNIGHT")
        assert not may_tap(site, cookie)
        assert site.send(line, "GOODNIGHT")["question"] is None
        assert [may_tap(site, one) for one in (cookie, stranger, sleepy)] == [True, False, False]


@pytest.mark.parametrize("headers", [{"Accept": "image/*,*/*"}, {"Sec-Fetch-Dest": "script"}])
def test_a_link_that_another_site_fetches_is_no_try_at_the_code(site, headers):
    for code in ["000000"] * 20 + [site.code]:
        assert site.request(f"/?code={code}", control=False, headers=headers).status == 403
    assert site.request(f"/?code={site.code}", control=False).status == 303


def test_wrong_links_of_any_kind_leave_the_form_its_tries(site):
    statuses = [site.request("/?code=000000", control=False).status for _ in range(6)]
    assert statuses == [403] * 5 + [429]
    assert site.form("/join", False, code=site.code).status == 303
