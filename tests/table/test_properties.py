"""What must hold over any evening, with people coming and going and any house rules."""

import random
import re
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tablehand
from tablehand.formats.taplist import format_taps
from tablehand.games.match import PAGE
from tablehand.language.speech import announcement, likely_phrases, phrase
from tablehand.model.cards import ANIMALS, CARDS
from tablehand.model.errors import TablehandError
from tablehand.table.apply import table_with_rules
from tablehand.table.commands import Announce, Mend, Tap
from tablehand.table.messages import Say
from tablehand.table.play.mending import recent_moves
from tablehand.table.publish import public_update
from tests.rounds import (
    ENGLISH,
    GAMES,
    HORSES_GAME,
    PRAIRIE_GAME,
    after,
    busy_taps,
    game_of,
    play,
    state_of,
    table_after,
)

LONGEST = 14  # words
# The rules ask for these lists in full. Each is a line of its own, beside the rest of the answer.
CARD_LISTS = ("USE_CARDS", "TAKE_OUT", "ADD_CARDS")
LISTS = {
    *CARD_LISTS,
    *("REDO", "IN_ORDER", "LAST_CARD", "LAST_CARDS", "CARDS_MISSING"),
    *("OTHER_SCORES", "TALLY", "NO_TALLY", "WHEREABOUTS", "IN_THE_OPEN"),
}
ORDER = re.compile(rf"\b({'|'.join(ANIMALS.values())}), (?:discard|give|take|put|turn|step)\b")


def some_rules(chance):
    return [rule for rule in GAMES.house_rules if chance.random() < 0.4]


@pytest.fixture(scope="module")
def taps():
    """Each tap of many evenings, as the table before it and after it."""
    found = []
    for seed in range(24):
        before = table_with_rules(GAMES, some_rules(random.Random(seed)))
        for _, table in busy_taps(seed, 450, (0.02, 0.1, 0.4)[seed % 3], before):
            found.append((before, table))
            before = table
    return found


def took_a_step(before, table):
    return before.match and table.match and table.match.now.before is before.match.now


def without_question(table):
    return after(table, Announce("restarted"))


def test_the_evenings_meet_every_event_and_question(taps):
    states = [state_of(table) for _, table in taps]
    assert {event["id"] for state in states for event in state["events"]} == {
        *("start", "turn", "undo", "refused", "question", "join", "away", "back", "over"),
        *("horse", "death", "reverse", "pass", "fiddler-takes", "fiddler-gives"),
        *("dealt", "step", "rescue", "call", "dusk"),
    }
    questions = {"same-card", "insist", "another-day", "skip-map", "redo", "finish", "goodnight"}
    assert {state["question"] for state in states} >= questions


@given(
    st.sampled_from(["", "HORSES KS QS GO", "PRAIRIE KS QS GO GO GO"]),
    st.lists(st.sampled_from(CARDS), max_size=300),
)
def test_any_cards_get_an_answer(opening, cards):
    for number, state in enumerate(tablehand.replay(f"{opening} {' '.join(cards)}"), start=1):
        assert state["said"]
        assert state["revision"] == number


def test_each_order_names_the_player_that_the_event_names(taps):
    orders = 0
    for before, table in taps:
        state = state_of(table)
        for event in state["events"]:
            if event["id"] in ("death", "fiddler-takes", "fiddler-gives") and event["count"]:
                assert event["who"] == before.match.now.seats[before.match.turn]
                assert ORDER.findall(state["said"]) == [ANIMALS[event["who"]]]
                orders += 1
            if event["id"] == "undo" and ORDER.search(state["said"]):
                assert event["who"] == before.match.now.mover
                assert ORDER.findall(state["said"]) == [ANIMALS[event["who"]]]
            if event["id"] == "pass":
                assert f"{event['way']}! {ANIMALS[event['who']]} gives to" in state["said"]
    assert orders > 100


def test_no_message_is_over_fourteen_words_and_only_a_list_makes_an_answer_longer(taps):
    def words(events):
        return len(ENGLISH.line(events, ANIMALS).split())

    for _, table in taps:
        events, line = table.events, ENGLISH.line(table.events, ANIMALS)
        assert all(words([one]) <= LONGEST or one.words.name in CARD_LISTS for one in events), line
        if not any(event.words.name in LISTS for event in events):
            assert words(events) <= LONGEST or {Say.CHOOSES, Say.NOT_REPLAYED} & {
                one.words for one in events
            }, line


def test_no_name_stands_alone_and_a_move_ends_with_who_is_next(taps):
    for before, table in taps:
        state = state_of(table)
        line = state["said"]
        assert not set(re.split(r"[.!?] ?", line)).intersection(ANIMALS.values()), line
        if took_a_step(before, table) and state["turn"]:
            assert line.endswith(f"Your turn, {state['turn']}.")
        if any(event.words is Say.NOT_IN_GAME for event in table.events):
            assert not re.search("spades|hearts|diamonds|clubs", line)


def test_horses_always_sum_to_sixteen_and_nobody_moves_while_away(taps):
    for _, table in taps:
        if (match := table.match) and match.turn is not None:
            assert match.now.seats[match.turn] not in match.now.away
        if match and match.game is HORSES_GAME:
            board = match.view.board
            hidden = sum(
                kind == "horse"
                for card, kind in match.game.kinds.items()
                if card not in board["played"]
            )
            assert sum(match.view.scores) + board["fiddler"] + board["discarded"] + hidden == 16


def test_undo_restores_the_game_exactly(taps):
    for before, table in taps:
        if took_a_step(before, table):
            undone = after(without_question(table), Tap("OOPS"))
            assert game_of(state_of(undone)) == game_of(state_of(without_question(before)))
            assert undone.match.now.state == before.match.now.state


@pytest.mark.parametrize("seed", range(6))
def test_undo_walks_back_through_every_page_of_a_long_game(seed):
    rules = ["keep-searching", *some_rules(random.Random(seed))]
    table = table_after("PRAIRIE FOX OWL GO", table_with_rules(GAMES, rules))
    chance, earlier = random.Random(seed), []
    while table.match.now.frames < 3 * PAGE + 2:
        match = table.match
        state = match.now.state
        if match.turn is None:
            taps = chance.choice(match.game.undealt(state) or ["GO"])
        elif chance.random() < 0.1 and match.seat_change(token := chance.choice(["KS", "KC"])):
            taps = match.seat_step(token)
        else:
            steps = [card for card in sorted(state.steps(match.on_turn)) if card[0] != "A"]
            taps = chance.choice(steps)
        earlier.append(table)
        stepped = match.play_step(taps)._replace(people=table.roster.holders)
        table = table._replace(match=stepped)
    for before in reversed(earlier):
        table = after(table, Tap("OOPS"))
        assert game_of(state_of(table)) == game_of(state_of(before))
        assert table.match.now.state == before.match.now.state
    assert after(table, Tap("OOPS")).phase == "seating"


def exported(match):
    game = match.game
    return format_taps(
        game.title, game.start_card, match.setup, match.steps(), match.finished_early
    )


def test_an_exported_game_replays_to_the_same_result(taps):
    ended = [table for before, table in taps if table.phase == "over" != before.phase]
    assert len(ended) > 50
    for table in ended:
        assert game_of(play(exported(table.match))) == game_of(state_of(table))


@pytest.mark.slow
def test_a_mended_game_equals_the_same_game_played_right(taps):
    """Spoils a game that was played right, and then makes the mend that undoes the harm."""
    chance, mends = random.Random(1), 0
    for _, table in taps[::25]:
        match = table.match
        moves = [move for move in recent_moves(match) if not move.change] if match else []
        if not moves or match.view.dealing:
            continue
        move, other = chance.choice(moves), chance.choice(match.game.cards)
        harm, cure = chance.choice(
            [
                (Mend(move.step, remove=True), Mend(move.step, move.card)),
                (Mend(move.step, other), Mend(move.step, remove=True)),
                (Mend(move.step, other, remove=True), Mend(move.step, move.card, remove=True)),
            ]
        )
        try:
            spoilt = table_after(exported(after(table, harm).match))
        except TablehandError:
            continue
        if spoilt.match.view.over or cure.step not in [m.step for m in recent_moves(spoilt.match)]:
            continue
        mended = after(spoilt, cure)
        assert game_of(state_of(mended)) == game_of(play(exported(match))), (harm, exported(match))
        assert game_of(play("OOPS", mended)) == game_of(state_of(spoilt))
        mends += 1
    assert mends > 60


def outputs(table, mend_cards, chance):
    """All that leaves the table after a tap, and what it would answer to a mend."""
    update = public_update(table, ENGLISH)
    moves = recent_moves(table.match) if table.match else []
    voice = announcement(update.answer, update.spoken_names, ENGLISH)
    found = [update.json, repr(update.answer), update.details, voice, moves]
    if moves and chance.random() < 0.3:
        card = chance.choice([None, *mend_cards])
        mend = Mend(chance.choice(moves).step, card, not card or chance.random() < 0.5)
        try:
            found.append(state_of(after(table, mend)))
        except TablehandError as error:
            found.append(str(error))
    return found


@pytest.mark.parametrize("seed", range(30))
def test_deals_that_differ_only_face_down_give_identical_output(seed):
    chance = random.Random(seed)
    rules = set(some_rules(chance)) - {"friends-call", "no-map"}
    players, short = " ".join(list(ANIMALS)[: seed % 4 + 1]), chance.choice([0, 0, 1, 3])
    start = table_after(f"PRAIRIE {players} GO", table_with_rules(GAMES, rules))
    deal = chance.sample(PRAIRIE_GAME.cards, 40)

    def dealt(cards):
        return [*cards[: 40 - short], *(["GO", "GO"] if short else [])]

    moves = []
    for card, table in busy_taps(seed, 60, 0.1, after(start, *map(Tap, dealt(deal)))):
        if table.phase not in ("playing", "over"):
            break
        moves.append(card)
    mend_cards = chance.sample(deal, 3)
    # A short deal tells how many aces it lacks, so an ace may not swap with a card that is missing.
    untouched = [
        place
        for place, card in enumerate(deal)
        if card not in (*moves, *mend_cards) and not (short and card[0] == "A")
    ]
    other = list(deal)
    for place, source in zip(untouched, chance.sample(untouched, len(untouched)), strict=True):
        other[place] = deal[source]
    assert other != deal

    first = second = start
    for count, cards in enumerate(zip(dealt(deal) + moves, dealt(other) + moves, strict=True)):
        first, second = after(first, Tap(cards[0])), after(second, Tap(cards[1]))
        assert outputs(first, mend_cards, random.Random(count)) == outputs(
            second, mend_cards, random.Random(count)
        )


def test_what_is_spoken_on_most_moves_can_be_synthesised_ahead(taps):
    @cache
    def known(game, seats):
        return set(likely_phrases([game], seats, ANIMALS, ENGLISH))

    for before, table in taps:
        moved = took_a_step(before, table) and table.match.now.mover and before.asking != "redo"
        if moved and table.phase == "playing":
            for event in table.events:
                offer = event.words in (Say.REDO, Say.REDO_MANY, Say.IN_ORDER)
                if not offer and event.fields.get("count", 1) in range(5):
                    spoken = phrase(event, ANIMALS, ENGLISH)
                    assert not spoken or spoken in known(table.game, table.match.now.present)
