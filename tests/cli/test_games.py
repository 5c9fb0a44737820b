import pytest

from tablehand.formats.gamefile import parse_game
from tests.flipping import ACORNS, ACORNS_BEGUN, TRICKY, game_file, tricky_file
from tests.printing.reading import cards, read
from tests.running import assert_refused, tablehand

pytestmark = pytest.mark.slow


def test_a_game_is_imported_listed_and_exported_with_or_without_a_running_table(data, request):
    def games(*arguments, **options):
        return tablehand("games", *arguments, "--data", data, **options)

    added = games("import", "-", input=ACORNS).stdout
    assert added == "Added Acorn Hunt (acorn-hunt).\n  acorn: 2H 3H 4H 5H\n  crow: 2S\n"
    assert games().stdout.splitlines()[-1].startswith("acorn-hunt: Acorn Hunt; 2 to 6 players")
    table = request.getfixturevalue("table")
    hopeless = ACORNS.replace('"gain"', '"lose"').replace("Acorn Hunt", "Été")
    replaced = games("import", "-", input=hopeless)
    assert replaced.stdout.startswith("Replaced Été") and "Nobody can win" in replaced.stderr
    assert table.request("/api/taps", {"game": "acorn-hunt"}).json["said"].startswith("Été!")
    assert parse_game(games("export", "acorn-hunt").stdout.encode()) == parse_game(
        hopeless.encode()
    )
    horses = games("export", "dead-horses").stdout
    assert_refused(games("import", "-", input=horses), "'dead-horses' belongs to an installed game")
    assert table.request("/api/games", b"#" * 32_001).status == 413


def test_replay_plays_a_game_file(tmp_path):
    (file := tmp_path / "acorns.toml").write_text(ACORNS)
    done = tablehand("replay", "--game-file", file, "-", input=ACORNS_BEGUN + "2H")
    assert done.stdout.splitlines()[-1] == "An acorn for Fox! Your turn, Owl."
    file.write_text(game_file({"effect": "win", "count": 1}))
    refused = tablehand("replay", "--game-file", file, "-", input="GO")
    assert_refused(refused, "acorns.toml: kind 1: effect: 'win' is unknown")


def test_a_games_own_printout_has_its_cards_as_they_are_now_and_its_words_as_text(site):
    site.request("/api/games", tricky_file().encode())
    pages = read(site.request("/deck.pdf?game=ours").body)
    assert [(card.name, card.title) for card in cards(pages)] == [
        *(("2H", TRICKY), ("3H", TRICKY), ("4H", "Fox"))
    ]
    assert "Your score goes up by 2." in cards(pages)[0].text
    assert pages[-1].text.count(TRICKY) == 2  # as the title, and as a kind
    site.request("/api/games", game_file({"effect": "skip", "count": 1}, title="Łódź 🐿").encode())
    (card,) = cards(read(site.request("/deck.pdf?game=ours").body))
    assert "The next player misses a turn." in card.text
