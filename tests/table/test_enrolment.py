import random

import pytest

from tablehand.model.cards import CONTROLS
from tablehand.model.errors import TablehandError
from tablehand.table.apply import new_table
from tablehand.table.commands import (
    Enrol,
    ImportDeck,
    RemoveSticker,
    StopEnrolling,
    Tap,
    TapKind,
    TapTag,
)
from tests.rounds import DECK, GAMES, HORSES_GAME, UIDS, after, game_of, state_of, table_after

READY = new_table(GAMES)._replace(deck=DECK)
NEW = "01:02:03:04"


def tags(table, cards):
    """Taps the stickers that DECK has for these cards, and any other word as a UID."""
    return after(table, *(TapTag(UIDS.get(card, card)) for card in cards.split()))


def said(table):
    return state_of(table)["said"]


def enrolled(count, what="all"):
    table = after(new_table(GAMES), Enrol(what))
    for _ in range(count):
        table = tags(table, table.enrolment.wanted)
    return table


def test_the_whole_deck_is_learnt_controls_first():
    assert tuple(enrolled(5).deck.values()) == CONTROLS
    assert (enrolled(57).phase, enrolled(57).deck) == ("menu", DECK)


def test_oops_goes_back_and_go_skips():
    back = tags(enrolled(6), "OOPS")
    assert (back.enrolment.wanted, back.deck) == ("KS", enrolled(5).deck)
    skipped = tags(enrolled(6), "GO")
    assert (skipped.enrolment.wanted, skipped.deck) == ("KC", enrolled(6).deck)
    assert tags(skipped, "OOPS").enrolment == enrolled(6).enrolment


@pytest.mark.parametrize(("count", "card", "name"), [(1, "GO", "the GO card"), (7, "KS", "Fox")])
def test_a_tag_that_is_taken_is_refused_by_name(count, card, name):
    table = tags(enrolled(count), card)
    assert f"already {name}" in said(table)
    assert table.enrolment == enrolled(count).enrolment


def test_a_phone_is_refused_with_the_reason():
    table = enrolled(0)
    for uid in ("08:EC:94:7F", "08:4F:86:34", "08:5D:FA:37"):
        table = tags(table, uid)
        assert said(table) == "Phones and bank cards change their number. Tap the GO card."
    assert not table.deck


def test_a_number_that_only_looks_like_a_phones_enrols():
    assert after(enrolled(0), TapTag("08:EC:94:7F", may_be_phone=False)).deck


def test_goodnight_works_while_enrolling():
    asked = tags(enrolled(8), "GOODNIGHT GOODNIGHT")
    assert state_of(asked)["question"] == "goodnight"
    for answer in ("GO", "OOPS"):
        assert game_of(state_of(tags(asked, answer))) == game_of(state_of(enrolled(8)))


def test_one_game_takes_only_its_own_cards():
    table = enrolled(39, "dead-horses")
    assert table.phase == "menu"
    assert set(HORSES_GAME.cards) < set(table.deck.values())


def test_a_real_deck_is_enrolled_by_kind():
    table = after(READY, Enrol("dead-horses", by_kind=True))
    heard = []
    for number in range(28):
        heard.append(said(table))
        table = tags(table, f"01:02:03:{number:02X}")
    assert {"Tap horse 2 of 16.", "Tap the older son.", "Tap fiddler 2 of 2."} < set(heard)
    assert [card for uid, card in table.deck.items() if uid not in DECK] == list(HORSES_GAME.cards)


def test_a_sticker_is_replaced_in_the_middle_of_a_game():
    playing = table_after("HORSES FOX OWL GO 2H", READY)
    mended = tags(after(playing, Enrol("7H")), NEW)
    assert game_of(state_of(mended)) == game_of(state_of(playing))
    assert tags(mended, NEW).match.view.scores == (1, 1)


def test_an_import_ends_the_enrolment_or_shortens_it():
    assert after(enrolled(2), ImportDeck(DECK)).phase == "menu"
    shortened = after(enrolled(2), ImportDeck({UIDS["PRAIRIE"]: "PRAIRIE"}))
    assert shortened.enrolment.wanted == "HORSES"


@pytest.mark.parametrize("what", ["missing", "dead-horses", "nonsense"])
def test_an_enrolment_with_nothing_to_do_is_refused(what):
    with pytest.raises(TablehandError):
        after(READY, Enrol(what))


def test_a_sticker_on_the_wrong_card_is_moved_and_the_other_card_asked_for():
    offered = tags(after(READY, Enrol("6H")), "5H")
    assert said(offered) == "That is already the five of hearts. GO changes it, OOPS keeps it."
    assert tags(offered, "OOPS").deck == DECK
    moved = tags(offered, "GO")
    assert (moved.deck[UIDS["5H"]], said(moved)) == ("6H", "Tap the five of hearts.")
    swapped = tags(moved, "6H GO")
    assert (swapped.phase, swapped.deck) == ("menu", {**DECK, UIDS["5H"]: "6H", UIDS["6H"]: "5H"})


def test_a_wrong_sticker_that_shows_on_the_last_card_is_put_right():
    last_but_one, last = enrolled(55).enrolment.cards[-2:]
    assert tags(enrolled(55), f"{last} {last} GO {last_but_one}").deck == DECK


def test_oops_takes_back_the_moving_of_a_sticker():
    asked = after(READY, Enrol("6H"))
    back = tags(asked, "5H GO OOPS")
    assert (back.deck, back.enrolment) == (DECK, asked.enrolment)


def test_any_one_sticker_can_be_removed():
    table = after(READY, RemoveSticker(UIDS["GO"]))
    assert DECK.keys() - table.deck.keys() == {UIDS["GO"]}
    with pytest.raises(TablehandError, match="no sticker"):
        after(table, RemoveSticker(UIDS["GO"]))


def test_oops_after_an_enrolment_takes_back_the_sticker_and_no_move():
    playing = table_after("HORSES FOX OWL GO 2H", READY)
    table = tags(after(playing, Enrol("7H")), f"{NEW} OOPS")
    assert (table.deck, table.enrolment.wanted, table.match) == (DECK, "7H", playing.match)
    assert game_of(state_of(tags(table, "OOPS"))) == game_of(state_of(playing))


@pytest.mark.parametrize("dead", ["2H", "6D", "9D"])
@pytest.mark.parametrize("seed", range(5))
def test_a_spare_sticker_stands_for_whichever_horse_lost_its_own(dead, seed):
    table = tags(after(READY, Enrol("2H", by_kind=True)), NEW)
    table = table_after("HORSES FOX OWL", table)
    for _ in range(2):
        cards = [NEW if card == dead else card for card in HORSES_GAME.cards]
        random.Random(seed).shuffle(cards)
        table = tags(table, "GO")
        for played, card in enumerate(cards, start=1):
            table = tags(table, f"{card} {card}" if played % 2 else f"{card} OOPS {card}")
            assert table.match.view.board["cards_left"] == 28 - played
        assert (table.phase, table.match.view.board["horses_hidden"]) == ("over", 0)


def test_the_page_plays_a_horse_without_knowing_which():
    table = after(table_after("HORSES FOX OWL GO 2H"), TapKind("2H"), TapKind("2H"))
    assert table.match.view.scores == (2, 1)


def test_a_forgotten_spare_is_none_of_the_cards_taken_back():
    table = after(table_after("HORSES FOX OWL GO 9D 2S OOPS OOPS"), TapKind("2H"))
    assert table.asking == "redo"
    assert table_after("GO", table).match.view.board["cards_left"] == 25


@pytest.mark.parametrize(
    ("table", "news"),
    [
        (after(enrolled(0), StopEnrolling()), "No cards were saved."),
        (tags(after(READY, Enrol("7H")), "GO"), "No cards were saved."),
        (after(READY, ImportDeck({})), "No cards were saved."),
        (after(tags(enrolled(6), "GO"), StopEnrolling()), "6 cards saved! One skipped."),
        (
            enrolled(57),
            "57 cards saved! For more games, write GAMES on one more card, and tap it now.",
        ),
    ],
)
def test_the_end_of_an_enrolment_says_what_happened(table, news):
    assert said(table) == f"{news} Tap PRAIRIE or HORSES to choose a game."


def test_a_sticker_that_was_enrolled_as_goodnight_can_be_moved():
    off_by_one = tags(enrolled(4), "KS")
    offered = tags(off_by_one, "KS")
    assert offered.asking == "move-sticker"
    assert tags(offered, "GO").deck[UIDS["KS"]] == "KS"


def test_swapped_jokers_are_put_right_from_the_page():
    swapped = READY._replace(deck={**DECK, UIDS["GO"]: "OOPS", UIDS["OOPS"]: "GO"})
    offered = tags(after(swapped, Enrol("GO")), "GO GO")  # tapped twice, it is not its own "no"
    assert said(offered) == "That is already the OOPS card. You can change it on the page."
    next_offer = tags(after(offered, Tap("GO")), "OOPS")
    assert after(next_offer, Tap("GO")).deck == DECK


def test_a_new_oops_sticker_takes_back_the_move():
    playing = table_after("HORSES FOX OWL GO 2H", READY)
    table = tags(after(playing, Enrol("OOPS")), f"{NEW} {NEW}")
    assert (table.deck[NEW], table.match.view.scores) == ("OOPS", (0, 0))


def test_moving_a_sticker_keeps_the_counts_and_the_kinds_true():
    table = after(new_table(GAMES), Enrol("dead-horses", by_kind=True))
    table = tags(table, " ".join(table.enrolment.cards[:12]))
    offered = tags(table, "2H")
    assert said(offered) == "I know that card already: horse. GO changes it, OOPS keeps it."
    table = tags(offered, "GO")
    assert said(table) == "Tap horse 3 of 16."
    assert state_of(table)["enrolling"] == {"card": "4H", "done": 12, "total": 39}
    table = tags(table, " ".join(table.enrolment.to_come[:-1]))
    assert said(tags(table, NEW)).startswith("39 cards saved!")
