"""What is said for an answer, and in which order."""

import pytest

from tablehand.language.speech import announcement, likely_phrases, reminder, story_phrases
from tablehand.model.cards import ANIMALS
from tablehand.model.events import Player
from tablehand.model.sounds import ANIMAL_CALLS, Sound
from tablehand.settings import Layers, Settings, TableSettings, VoiceSettings
from tablehand.table.apply import apply, new_table, table_with_rules
from tablehand.table.commands import Choose
from tests.rounds import DEAL, ENGLISH, GAMES, HORSES_GAME, after, naming, table_after, update_after

TWO = "HORSES FOX OWL GO"
FOX, OWL = ANIMAL_CALLS["KS"], ANIMAL_CALLS["QS"]
NO_STORY = apply(new_table(GAMES), Choose({"table.story": False}))


def announced(taps, table=None):
    update = update_after(taps, table)
    return announcement(update.answer, update.spoken_names, ENGLISH)


def spoken(taps, table=None):
    return announced(taps, table).phrases


def test_an_explanation_stands_between_the_news_and_who_is_next():
    news, story, name = spoken(f"{TWO} GO JH")  # after an order, the animal's call is left out
    assert ("pass right" in news, "older son" in story, name) == (True, True, "Your turn, Owl.")


def test_the_opening_comes_first_and_a_rematch_has_none():
    assert spoken(TWO)[0].startswith("You are travellers")
    _set_up, *who_is_next = spoken(f"{TWO} GO HORSES GO GO")
    assert who_is_next == ["Your turn, Fox."]


def test_an_ordinary_turn_is_a_call_and_who_is_next_and_a_dealt_card_has_no_words():
    assert spoken(f"{TWO} 2H", NO_STORY) == ("One for Fox!", OWL, "Your turn, Owl.")
    assert spoken("PRAIRIE FOX GO AS") == ()


@pytest.mark.parametrize("token", ANIMALS)
def test_each_animal_is_called_when_it_sits_down_and_when_its_turn_comes(token):
    assert ANIMAL_CALLS[token] in spoken(f"HORSES {token}")
    assert spoken(f"PRAIRIE {token} GO GO GO 2S", NO_STORY)[-2] == ANIMAL_CALLS[token]


def test_a_friend_next_to_the_player_is_heard_only_under_friends_call():
    def sounds(*rules):
        start = table_with_rules(GAMES, set(rules))
        line = announced(f"PRAIRIE FOX GO {DEAL} {DEAL.split()[1]}", start)
        return {part.name for part in (line.cue, *line.phrases) if isinstance(part, Sound)}

    assert sounds("friends-call") - sounds() == {"call"}


def test_a_spelling_on_the_page_overrides_one_in_the_file():
    file = Settings(TableSettings(story=False), voice=VoiceSettings(say_as={"owl": "Howl"}))
    table = new_table(GAMES, Layers(file))
    assert spoken(f"{TWO} 2H", table)[1:] == (OWL, "Your turn, Howl.")
    table = after(table, naming("QS", "Owl", "Ool"))
    assert spoken(f"{TWO} 2H", table)[1:] == (OWL, "Your turn, Ool.")


def test_the_end_says_how_to_play_again():
    result, *_, invitation = spoken(f"{TWO} 2H HORSES GO")
    assert (result.startswith("Fox wins"), invitation) == (True, "Tap Go to play again.")


def test_a_move_that_raises_a_question_keeps_its_own_sound():
    line = announced(f"{TWO} 2H 3H OOPS OOPS 2S", NO_STORY)
    sounds = [part.name for part in (line.cue, *line.phrases) if not isinstance(part, str)]
    assert sounds == ["toll", "question"]


def test_the_reminder_is_the_call_and_whose_turn_it_is():
    events = update_after(f"{TWO} 2H").details.reminder
    assert reminder(Player("QS"), {"QS": "Anna"}, ENGLISH, events) == (
        OWL,
        ("Your turn, Anna.",),
        (),
    )


def test_only_those_seated_get_turns_made_ahead_but_anyone_gets_a_greeting():
    phrases = list(likely_phrases([HORSES_GAME], [Player("QS")], ANIMALS, ENGLISH))
    assert phrases[0] == "Your turn, Owl."
    assert "Your turn, Bear." not in phrases
    assert spoken("HORSES BEAR")[1] in phrases


@pytest.mark.parametrize(
    ("start", "moves"),
    [(TWO, "2H 3H JH KH 2S 4H JS JC OOPS"), (f"PRAIRIE FOX OWL GO {DEAL}", "2S AS AS GO OOPS")],
    ids=["horses", "prairie"],
)
def test_the_moves_of_a_game_need_only_phrases_that_were_made_ahead(start, moves):
    table = table_after(start)
    ready = set(likely_phrases([table.game], table.match.now.seats, ANIMALS, ENGLISH))
    assert {*story_phrases(table.game.turn_story, ENGLISH)} <= ready
    for card in moves.split():
        assert {part for part in spoken(card, table) if isinstance(part, str)} <= ready
        table = table_after(card, table)


def test_the_chosen_games_lines_are_prepared_before_the_tables_own():
    game, seated = GAMES.find("lost-ponies"), [Player("KS"), Player("QS")]
    lines = list(likely_phrases([game], seated, {"KS": "Fox", "QS": "Owl"}, ENGLISH))
    assert lines[:2] == ["Your turn, Fox.", "Your turn, Owl."]
    assert lines.index("A pony for Owl!") < lines.index("Hello, Fox!")
    assert not any("horse!" in line for line in lines)
