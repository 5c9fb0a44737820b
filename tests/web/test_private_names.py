"""Under the default settings, an unpaired screen names only those who are seated."""

import pytest

from tests.rounds import HORSES_WON_BY_OWL
from tests.serving import Site
from tests.web.reading import PAGE, form_on, next_event, rename, save_settings, words

HISTORY = ("/history", "/history/1", "/history/1.taps", "/history.csv")


@pytest.fixture
def family(site):
    for token, name in (("KS", "Annika"), ("QS", "Boris"), ("KC", "Cyrus")):
        rename(site, token, name)
    form_on(site, "/people").send(several="Dorothy")
    site.tap(HORSES_WON_BY_OWL)
    return site


def seen_unpaired(site):
    paths = ("/", "/?lang=de", "/board", "/api/state", "/moves", "/people", *HISTORY)
    seen = [site.request(path, control=False).text for path in paths]
    for query in ("", "?board"):
        with site.stream(query) as stream:
            seen.append(str(next_event(stream)))
    return {name for name in ("Annika", "Boris", "Cyrus", "Dorothy") if name in "".join(seen)}


def test_history_needs_pairing_until_the_owner_opens_it(family):
    assert {family.request(path, control=False).status for path in HISTORY} == {401}
    assert family.request("/history", None, False, PAGE).headers["Location"] == "/join"
    save_settings(family, private_history=[])
    assert {family.request(path, control=False).status for path in HISTORY} == {200}


@pytest.mark.parametrize(
    ("taps", "seated"),
    [
        ("HORSES", set()),
        ("HORSES FOX BEAR OOPS", {"Annika"}),
        ("GO BEAR", {"Annika", "Boris"}),
        ("GO BEAR BEAR OOPS", {"Annika", "Boris"}),
    ],
)
def test_an_unpaired_screen_names_only_those_who_are_seated(family, taps, seated):
    family.tap(taps)
    assert seen_unpaired(family) == seated
    assert "Cyrus" in words(family)


@pytest.mark.slow
def test_an_unpaired_screen_hears_no_other_name_either(data):
    with Site(data, flags={"voice.engine": "espeak"}) as site:
        site.tap("HORSES FOX OOPS")
        nameless = site.request("/api/audio", control=False).body
        rename(site, "KS", "Annika Magdalena")
        site.tap("FOX OOPS")
        assert site.request("/api/audio").body != nameless
        assert site.request("/api/audio", control=False).body == nameless


def test_a_restore_never_lowers_the_protection(family):
    save_settings(family, private_history=[])
    backup = family.request("/api/backup").body
    save_settings(family, private_history="on", walk_up=120)
    family.request("/api/restore", backup)
    family.restart()
    assert family.request("/history.csv", control=False).status == 401
    assert form_on(family, "/settings").fields["walk_up"] == ["120"]
