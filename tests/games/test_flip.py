"""The effects of flip games, and that Dead Horses and Lost Ponies play by the same ones."""

from collections import Counter

import msgspec
import pytest

from tablehand.formats.gamefile import format_game, parse_game
from tablehand.games.flip.described import MadeGame
from tablehand.games.flip.description import Description
from tablehand.table.apply import apply, new_table
from tablehand.table.commands import Choose, Mend, Tap
from tablehand.table.publish import public_state
from tablehand.testing import check_game
from tests.flipping import ACORNS, ACORNS_BEGUN, game_file, random_file, with_game
from tests.rounds import (
    GAMES,
    HORSES_GAME,
    HORSES_WON_BY_OWL,
    LANGUAGES,
    after,
    busy_taps,
    heard,
    play,
    scores,
    state_of,
    table_after,
)

EVERY_EFFECT = with_game(
    game_file(
        {"effect": "gain", "cards": ["2H", "3H", "4H", "5H"]},
        {
            "name": "three",
            "effect": "gain",
            "amount": 3,
            "cards": ["2D", "3D", "4D"],
            "say": "Wow!",
        },
        {"effect": "lose", "amount": 2, "cards": ["2S", "3S"]},
        {"effect": "lose-all", "cards": ["4S"]},
        {"effect": "reverse", "cards": ["KH"]},
        {"effect": "pass-left", "cards": ["JD"]},
        {"effect": "pass-right", "cards": ["JH"]},
        {"effect": "hold", "cards": ["2C", "3C", "4C"]},
        {"name": "box", "effect": "hold", "cards": ["5C", "6C"]},
        {"effect": "skip", "cards": ["7C", "8C"]},
        {"effect": "again", "cards": ["9C", "10C", "JC"]},
        {"effect": "steal", "amount": 2, "cards": ["AS", "AC"]},
        thing=["egg", "eggs"],
    )
)
THREE = "game:ours FOX OWL BEAR GO "


@pytest.mark.parametrize(
    ("taps", "after_it", "said"),
    [
        ("2H", (1, 0, 0), "Fox gets one egg! Your turn, Owl."),
        ("2D", (3, 0, 0), "Wow! Fox gets 3 eggs! Your turn, Owl."),
        ("9C", (0, 0, 0), "Another flip! Your turn, Fox."),
        ("2D 9C 2H 3H 2S", (1, 1, 1), "Fox loses 2 eggs. Your turn, Owl."),
        ("2H 3H 4H 2S", (0, 1, 1), "Fox loses 1 egg. Your turn, Owl."),
        ("2S", (0, 0, 0), "Fox has nothing to lose! Your turn, Owl."),
        ("2D 2H 3H 4S", (0, 1, 1), "Fox loses 3 eggs. Your turn, Owl."),
        ("KH", (0, 0, 0), "Other way round! Your turn, Bear."),
        ("2D 2H JD", (0, 3, 1), "All eggs move left! Bear gives to Fox. Your turn, Fox."),
        ("2D 2H JH", (1, 0, 3), "All eggs move right! Bear gives to Owl. Your turn, Fox."),
        ("7C", (0, 0, 0), "Owl misses a turn. Your turn, Bear."),
        ("KH 7C", (0, 0, 0), "Owl misses a turn. Your turn, Fox."),
        ("OWL OWL OWL 7C", (0, 0, 0), "Bear misses a turn. Your turn, Fox."),
        ("2D 2H 3H 2C", (0, 1, 1), "Fox hands over 3 eggs. Your turn, Owl."),
        ("2D 2H 3H 2C 3C", (0, 4, 1), "Owl gets 3 eggs! Your turn, Bear."),
        ("2D 2H 3H 2C 3C 4C", (0, 4, 0), "Bear hands over 1 egg. Your turn, Fox."),
        ("2D 2H 3H 2C 5C", (0, 0, 1), "Owl hands over 1 egg. Your turn, Bear."),
        ("2C 3C", (0, 0, 0), "There is nothing for Owl to collect. Your turn, Bear."),
        ("AS", (0, 0, 0), "There is nothing for Fox to take. Your turn, Owl."),
        ("2H AS", (0, 1, 0), "Owl takes 1 egg from Fox! Your turn, Bear."),
        ("2D 2H AS", (1, 1, 2), "Bear takes 2 eggs from Fox! Your turn, Fox."),
        ("2D 2H 3H AS", (4, 0, 1), "Fox takes 1 egg from Owl! Your turn, Owl."),
        ("2D 3D KH AS", (1, 5, 0), "Owl takes 2 eggs from Fox! Your turn, Fox."),
        ("2H 3H 4H KH AS", (1, 0, 2), "Bear takes 1 egg from Owl! Your turn, Owl."),
        ("2D FOX FOX FOX 2H AS", (3, 0, 1), "Bear takes 1 egg from Owl! Your turn, Owl."),
        ("2H 2H", (1, 0, 0), "That card is played already. Your turn, Owl."),
        ("2H AH", (1, 0, 0), "Not in this game. Your turn, Owl."),
    ],
)
def test_each_effect_changes_the_scores_and_the_turn_and_says_so(taps, after_it, said):
    state = play(THREE + taps, EVERY_EFFECT)
    assert (tuple(scores(state).values()), state["said"]) == (after_it, said)


def test_a_game_of_acorns_from_its_story_to_its_winner():
    table = table_after(ACORNS_BEGUN, with_game(ACORNS))
    assert heard(table).startswith(
        "Winter is coming. Who can gather the most acorns? "
        "Use the two through five of hearts, the two of spades."
    )
    first = play("2H", table)
    assert first["said"] == "An acorn for Fox! Your turn, Owl."
    assert [first["events"][0][key] for key in ("id", "who", "kind")] == ["gain", "KS", "acorn"]
    assert play("2H GO", table)["said"] == first["said"]
    assert play("2H 3H GO", table)["said"].count("Cards left: four of hearts, five of") == 1
    over = play("2H 3H 2S 4H 5H", table)
    assert (over["winners"], scores(over)) == (["Owl"], {"Fox": 1, "Owl": 2})
    assert [over["board"][key] for key in ("cards_left", "held", "discarded")] == [0, {}, 1]


def test_the_last_card_promises_no_further_turn():
    file = game_file({"effect": "gain", "cards": ["2H"]}, {"effect": "again", "cards": ["3H"]})
    said = play("game:ours FOX OWL GO 2H 3H", with_game(file))["said"]
    assert said == "That was the last card. Fox wins with 1! Owl 0."


def test_oops_says_what_goes_back_and_a_late_mistake_is_mended():
    table = table_after(THREE + "2D AS", EVERY_EFFECT)
    undone = play("OOPS", table)
    assert undone["said"].startswith("Owl, turn that card face down. All eggs go back")
    assert scores(undone) == {"Fox": 3, "Owl": 0, "Bear": 0}
    mended = state_of(after(table, Mend(0, "2H", remove=True)))
    assert scores(mended) == {"Fox": 0, "Owl": 1, "Bear": 0}


@pytest.mark.parametrize(
    "seed", [*range(4), *(pytest.param(one, marks=pytest.mark.sweep) for one in range(4, 60))]
)
def test_random_files_pass_the_checker_and_survive_an_export(seed):
    game = parse_game(random_file(seed).encode())
    check_game(MadeGame(game), games=5 if seed > 3 else 2, seed=seed)
    assert parse_game(format_game(game).encode()) == game


HORSES_AS_A_FILE = game_file(
    {"effect": "gain", "cards": [rank + suit for suit in "HD" for rank in "23456789"]},
    {"effect": "lose-all", "cards": [rank + "S" for rank in "234567"]},
    {"effect": "reverse", "cards": ["KH", "QH"]},
    {"effect": "pass-right", "cards": ["JH"]},
    {"effect": "pass-left", "cards": ["JD"]},
    {"effect": "hold", "cards": ["JS", "JC"]},
)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", ["ours", "lost-ponies"])
def test_the_same_taps_give_the_same_scores_and_turns_as_dead_horses(game, seed):
    def standing(table):
        state = state_of(table)
        return [state[key] for key in ("phase", "players", "turn", "direction", "winners")]

    other = after(with_game(HORSES_AS_A_FILE), Choose({"table.horses_card": game}))
    games = Counter()
    for card, horses in busy_taps(seed, 700):
        other = apply(other, Tap(card))
        assert standing(other) == standing(horses)
        games[horses.game and horses.game.id, other.game and other.game.id, horses.phase] += 1
    assert games["dead-horses", game, "playing"] > 50


def test_one_setting_lets_the_horses_card_start_lost_ponies():
    assert play("HORSES")["game"] == "dead-horses"
    gentle = after(new_table(GAMES), Choose({"table.horses_card": "Lost-Ponies"}))
    assert play("HORSES", gentle)["game"] == "lost-ponies"
    assert play("game:dead-horses", gentle)["game"] == "dead-horses"
    assert (
        play("HORSES", after(gentle, Choose({"table.horses_card": None})))["game"] == "dead-horses"
    )


@pytest.mark.parametrize(
    ("code", "thunder", "grim"),
    [
        ("en", "thunder", "dea"),
        ("es", "trueno", "muer"),
        ("fr", "tonnerre", "mort"),
        ("de", "donner", "tod"),
    ],
)
def test_nothing_dies_in_lost_ponies_in_any_language(code, thunder, grim):
    table, lines = table_after("game:lost-ponies FOX OWL GO"), []
    for card in HORSES_GAME.cards:
        table = apply(table, Tap(card))
        lines.append(public_state(table, LANGUAGES[code]).said.lower())
    assert thunder in lines[16] and not any(thunder in line for line in lines[:16])
    assert any("ponies" in line for line in lines) == (code == "en")
    assert not any(grim in line for line in lines)
    assert max(Counter(line.partition("!")[0] for line in lines[:16]).values()) <= 3


def test_lost_ponies_ends_as_dead_horses_does():
    ponies = play(HORSES_WON_BY_OWL.replace("HORSES", "game:lost-ponies"))
    assert (ponies["winners"], scores(ponies)) == (["Owl"], scores(play(HORSES_WON_BY_OWL)))


def test_a_changed_games_story_is_told_again_but_not_in_the_game_in_play():
    playing = table_after(ACORNS_BEGUN + "2H", with_game(ACORNS))
    changed = with_game(ACORNS.replace("Winter", "Spring"), playing)
    assert heard(table_after("3H", changed)) == "An acorn for Owl! Your turn, Fox."
    assert "is coming" not in heard(table_after("GAMES GO GO", playing))
    assert heard(table_after("GAMES GO GO", changed)).startswith("Spring is coming.")


@pytest.mark.parametrize("cards", [(), ("KS",), ("2H", "2H")])
def test_a_stored_game_that_cannot_be_played_is_not_loaded(cards):
    kind = {"name": "egg", "cards": cards, "effect": "gain"}
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert({"id": "ours", "title": "Ours", "kinds": [kind]}, Description)


@pytest.mark.parametrize(
    ("say", "said"), [("One for {WHO}", "One for Fox."), ("Yum", "Yum. Fox gets one acorn!")]
)
def test_a_sentence_without_a_full_stop_does_not_run_into_the_next(say, said):
    table = with_game(ACORNS.replace("An acorn for {who}!", say))
    assert play(ACORNS_BEGUN + "2H", table)["said"] == f"{said} Your turn, Owl."
