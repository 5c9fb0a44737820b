"""A family with one ordinary deck and no screen sorts it by what the table says."""

import random
import re

import pytest

from tablehand.cli import main
from tablehand.model.cards import CARDS, RANKS, SUITS
from tablehand.table.commands import Choose, Enrol, TapTag
from tests.rounds import DECK, GAMES, HORSES_GAME, after, heard, play, said, state_of, table_after

WORDS = list(RANKS.values())
GROUP = re.compile(rf"the ((?:{'|'.join(WORDS)})[a-z ]*?) of (.*?)(?=, the |\.)")
HORSES = "HORSES FOX OWL GO 2H HORSES GO "


def cards_in(sentence):
    """The cards that a listener takes this sentence to mean."""
    found = set()
    for ranks, suits in GROUP.findall(sentence):
        places = [WORDS.index(word) for word in ranks.split() if word in WORDS]
        places = range(places[0], places[1] + 1) if "through" in ranks else places
        letters = [suit for suit, name in SUITS.items() if name in suits or "every" in suits]
        found |= {list(RANKS)[place] + suit for place in places for suit in letters}
    return found


def sorted_by_ear(pile, speech):
    for sentence in re.findall(r"[^.!?]*\.", speech):
        if sentence.strip().startswith("Use"):
            pile = set(CARDS[5:]) if "52" in sentence else cards_in(sentence)
        elif "take out" in sentence:
            pile = pile - cards_in(sentence)
        elif sentence.strip().startswith("Add"):
            pile = pile | cards_in(sentence)
    return pile


def test_a_fifth_evening_is_sorted_and_played_from_the_transcript_alone(tmp_path, capsys):
    taps, chance = [], random.Random(5)

    def tap(*cards):
        taps.extend(cards)
        (tmp_path / "taps").write_text(" ".join(taps))
        assert main(["replay", "--spoken", str(tmp_path / "taps")]) == 0
        return capsys.readouterr().out.splitlines()[-1]

    # On four earlier evenings they have heard all that is told only once.
    tap(*f"{HORSES} PRAIRIE GAMES GO GO GO 2S GAMES GO game:pairs GO AH GAMES GO".split())
    pile = set(GAMES.find("pairs").cards[::4] + GAMES.find("pairs").cards[1::4])

    pile = sorted_by_ear(pile, speech := tap("HORSES", "GO"))
    assert "barn" not in speech
    assert re.search("wins?|No winner", tap(*chance.sample(sorted(pile), len(pile))))

    assert "Prairie Detective" in tap("PRAIRIE", "GAMES")
    pile = sorted_by_ear(pile, tap("GO"))
    aces = sorted(card for card in pile if card[0] == "A")
    assert "start on any edge" in tap(*aces, *sorted(pile.difference(aces)))
    assert "All four friends are home!" in tap(aces[0], aces[3], aces[1], aces[2])

    while not tap("GAMES").startswith("Pairs"):
        pass
    pile = sorted_by_ear(pile, tap("GO"))
    assert "wins with 10!" in tap(*sorted(pile))


@pytest.mark.parametrize("first", GAMES.shelf, ids=lambda game: game.shelf_id)
def test_from_any_game_to_any_other_what_is_said_gives_the_right_cards(first):
    begun = table_after(f"game:{first.shelf_id} FOX OWL GO")
    out = set(first.in_play(begun.match.now.state))
    for game in GAMES.shelf:
        table = table_after(f"GAMES GO game:{game.shelf_id} GO", begun)
        assert sorted_by_ear(out, heard(table)) == set(game.in_play(table.match.now.state))


def test_a_rematch_needs_no_sorting_and_a_new_evening_gets_the_whole_list():
    assert "the two" not in said(HORSES + "GO")
    assert cards_in(said("GO", table_after(HORSES)._replace(new_evening=True))) == {
        *HORSES_GAME.cards
    }


def test_the_printed_deck_is_sorted_by_the_mark_in_the_corner():
    table = after(table_after(HORSES), Choose({"table.printed_deck": True}))
    assert said("PRAIRIE GO", table).startswith("Use the cards with a sun in the corner.")


def test_a_bought_deck_is_never_sorted_and_leaves_the_other_cards_as_they_were():
    table = after(table_after("")._replace(deck=DECK), Enrol("dead-horses", by_kind=True))
    table = after(table, *(TapTag(f"04:00:00:{number:02}") for number in range(28)))
    prairie = "PRAIRIE FOX OWL GO GO GO 2S PRAIRIE GO "
    assert said(prairie + "HORSES GO", table).startswith("Everyone, shuffle")
    assert said(prairie + "HORSES GO GO", table).startswith("Use this game's own deck.")
    assert said(prairie + HORSES + "PRAIRIE GO", table).startswith("Dealer,")


def test_a_card_is_checked_in_a_word_after_the_animals_are_put_aside():
    assert said("game:pairs 7H") == "To sort by ear, first put the six animals aside. Keep."
    assert [said(f"game:pairs 7H {card}") for card in ("7D", "7S")] == ["Keep.", "Out."]


def test_after_the_57th_card_one_more_sticker_can_be_games():
    table = after(table_after(""), Enrol("all"))
    table = after(table, *(TapTag(f"04:00:00:{number:02}") for number in range(57)))
    assert (table.phase, "write GAMES" in state_of(table)["said"]) == ("menu", True)
    assert state_of(after(table, TapTag("04:00:00:99")))["said"].endswith(
        "or GAMES to choose a game."
    )
    later = after(table_after("7H", table), TapTag("04:00:00:99"))
    assert (len(later.deck), play("", later)["said"][:16]) == (57, "An unknown card.")
