"""Damage, backups and restores, as the page shows them."""

import re
from datetime import date

from tablehand.storage.safety.backups import write_daily_copy
from tests.rounds import GAMES, HORSES_WON_BY_OWL, PRAIRIE_WON_BY_FOX, game_of
from tests.serving import Site
from tests.storing import flip_bit, saved_after
from tests.web.reading import PAGE, TWO, press, rename, restore_copy, words


def upload(site, content):
    head = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'
    headers = {**PAGE, "Content-Type": "multipart/form-data; boundary=x"}
    return site.request("/settings/restore", head + content + b"\r\n--x--\r\n", headers=headers)


def after_a_loss(data):
    saved = saved_after(data, HORSES_WON_BY_OWL)
    write_daily_copy(data, GAMES)
    saved.close()
    saved.writer.path.unlink()
    return Site(data)


def test_a_backup_has_the_day_in_its_name(site):
    before = date.today()
    name = site.request("/api/backup").headers["Content-Disposition"]
    day = date.fromisoformat(re.search(r"tablehand-(.*)\.backup", name)[1])
    assert before <= day <= date.today()


def test_a_restore_says_what_it_replaces_and_can_be_undone(site):
    backup = site.request("/api/backup").body
    rename(site, "KS", name="Ada")
    playing = site.tap(TWO + "2H")
    question = words(site, "/settings/restore")
    assert "1 named person" in question and "The game that is being played now" in question
    done = upload(site, backup).headers["Location"]
    assert ("It is restored" in words(site, done), site.state()["phase"]) == (True, "menu")
    restore_copy(site, "replaced")
    assert game_of(site.state()) == game_of(playing)


def test_a_file_that_is_no_backup_is_refused_on_the_same_page(site):
    before = site.tap(TWO)
    answer = upload(site, b"a holiday picture")
    assert (answer.status, site.state()) == (400, before)
    assert re.search(r'(?s)not a sound backup.*type="file"', answer.text)


def test_damage_is_shown_to_all_and_the_good_copy_is_restored_after_a_question(data):
    with after_a_loss(data) as site:
        playing = site.tap("PRAIRIE FOX")
        notice = words(site, control=False)
        assert "has gone" in notice and "There is a good copy from" in notice
        assert "Restore" not in notice
        link = re.search(r'href="([^"]+)">Restore that copy', site.request("/").text)[1]
        assert "the last good copy 1 finished game" in words(site, link.partition("#")[0])
        restore_copy(site, "offered")
        assert (site.state()["winners"], "good copy" in words(site)) == (["Owl"], False)
        restore_copy(site, "replaced")
        assert game_of(site.state()) == game_of(playing)


def test_the_family_can_carry_on_without_the_copy(data):
    with after_a_loss(data) as site:
        assert press(site, "Carry on")["phase"] == "menu"
        site.restart()
        assert "has gone" not in words(site)


def test_an_unreadable_game_keeps_its_place_in_history(data):
    saved = saved_after(data, f"{HORSES_WON_BY_OWL} {PRAIRIE_WON_BY_FOX} {TWO} 2H")
    saved.close()
    path = saved.writer.path
    flip_bit(path, path.read_bytes().index(b'"score":9') + len('"score":'))
    with Site(data) as site:
        shown = words(site, "/history")
        assert re.search("Game 2: Prairie Rescue.*Game 1 This game's record is damaged", shown)
        assert "damaged" in words(site, "/history/1")
        assert "step 3 of" in words(site, "/history/2?step=3")
