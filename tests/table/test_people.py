import pytest

from tablehand.model.errors import TablehandError
from tablehand.table.commands import EditPeople, MergePeople, PersonEdit, Reseat
from tablehand.table.publish import public_update
from tests.rounds import ENGLISH, after, names, naming, play, said, state_of, table_after

TWO = "HORSES FOX OWL GO "
FAMILY = after(table_after(""), naming("KS", "Anna"), naming("QS", "Ben"))
ANNA, BEN = FAMILY.roster.named("Anna"), FAMILY.roster.named("Ben")
SWAP = EditPeople((PersonEdit(ANNA, "Anna", animal="QS"), PersonEdit(BEN, "Ben", animal="KS")))


def added(*people):
    return EditPeople(tuple(PersonEdit(None, name) for name in people))


def test_a_class_of_forty_takes_turns_with_the_animals():
    table = after(table_after(""), added(*(f"Child {number}" for number in range(40))))
    for number in range(0, 40, 2):
        pair = [f"Child {number}", f"Child {number + 1}"]
        table = after(table, naming("KS", pair[0]), naming("QS", pair[1]))
        table = table_after(TWO + "2H HORSES GO", table)
        assert names(state_of(table)) == pair
    assert sum(bool(person.name) for person in table.roster.people) == 40
    assert len({person for _, person in table.wins}) == 20


def test_a_rename_keeps_the_record_and_the_pronunciation():
    won = table_after(TWO + "2H HORSES GO")
    table = after(won, naming("KS", "anna", "Ah-na"), naming("KS", "Anna"))
    assert said("FOX", table) == "Scores: Anna 1, Owl 0. Wins tonight: Anna 1."
    assert public_update(table, ENGLISH).spoken_names["KS"] == "Ahna"


def test_a_game_keeps_its_people_when_they_swap_animals():
    swapped = after(table_after(TWO + "2H HORSES GO", FAMILY), SWAP)
    assert play("OOPS HORSES GO", swapped)["winners"] == ["Anna"]
    rematch = play("GO", swapped)["players"]
    assert [(one["name"], one["token"]) for one in rematch] == [("Anna", "QS"), ("Ben", "KS")]


def test_a_swap_in_the_middle_of_a_game_moves_no_score():
    state = state_of(after(table_after(TWO + "2H", FAMILY), SWAP))
    assert (names(state), state["turn"]) == (["Anna", "Ben"], "Ben")


def test_nobody_gets_two_seats_by_picking_a_free_animal():
    moved = EditPeople((PersonEdit(ANNA, "Anna", animal="KC"),))
    assert names(play("BEAR BEAR", after(table_after(TWO, FAMILY), moved))) == ["Anna", "Ben"]


def test_a_finished_game_keeps_who_played_it_when_the_animal_is_handed_on():
    table = after(table_after(TWO + "2H HORSES GO", FAMILY), added("Cleo"), naming("KS", "Cleo"))
    assert state_of(table)["winners"] == ["Anna"]
    assert names(play("GO", table)) == ["Cleo", "Ben"]


def test_merged_records_count_as_one_person():
    table = table_after(TWO + "2H HORSES GO", FAMILY)
    table = after(table, added("Annie"), naming("KS", "Annie"))
    table = table_after(TWO + "2H HORSES GO", table)
    table = after(table, MergePeople(keep=ANNA, drop=table.roster.named("Annie")))
    assert said("FOX", table) == "Scores: Anna 1, Ben 0. Wins tonight: Anna 2."
    assert (table.roster.named("Annie"), table.roster.animal_of(ANNA)) == (None, "KS")


def test_a_guests_games_can_be_given_to_a_person():
    table = after(table_after("HORSES BEAR OWL GO 2H HORSES GO", FAMILY), MergePeople(2, ANNA))
    assert state_of(table)["winners"] == ["Anna"]
    assert names(play("HORSES BEAR FOX", table)) == ["Bear", "Anna"]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (naming("KC", "anna"), "called 'anna' already"),
        (EditPeople((PersonEdit(None, "Cleo", animal="7H"),)), "not a player's token"),
        (added("Cleo", "CLEO"), "already"),
        (added("bear"), "already"),
        (added(" "), "needs a name"),
        (added(*map(str, range(199))), "at most 200"),
        (EditPeople((PersonEdit(99, "Cleo"),)), "merged meanwhile"),
        (
            EditPeople((PersonEdit(ANNA, "Anna", "", "KC"), PersonEdit(BEN, "Ben", "", "KC"))),
            "Anna and Ben cannot both be Bear",
        ),
        (MergePeople(ANNA, ANNA), "two different people"),
        (MergePeople(ANNA, BEN), "both in the game"),
        (MergePeople(2, 3), "a name first"),
    ],
)
def test_a_change_that_cannot_be_made_says_why(command, message):
    with pytest.raises(TablehandError, match=message):
        after(table_after(TWO, FAMILY), command)


def handed_to_cy_and_dee(table):
    return after(table, added("Cy", "Dee"), naming("KS", "Cy"), naming("QS", "Dee"))


def test_a_seat_stays_with_its_person_and_the_new_holders_are_another_party():
    table = table_after("HORSES GO", handed_to_cy_and_dee(table_after(TWO + "2S 2H", FAMILY)))
    assert state_of(table)["winners"] == ["Ben"]
    assert [play(taps, table)["turn"] for taps in ("GO", TWO)] == ["Cy", "Cy"]


def test_a_seat_can_be_given_to_whoever_sat_there_all_along():
    table = handed_to_cy_and_dee(table_after(TWO + "2S 2H", FAMILY))
    assert play("HORSES GO", after(table, Reseat("QS")))["winners"] == ["Dee"]
    swapped = after(table_after(TWO + "2H HORSES GO", FAMILY), SWAP, Reseat("KS"))
    assert said("FOX", swapped) == "Scores: Ben 1, Anna 0. Wins tonight: Ben 1."


def test_taking_an_unnamed_animal_counts_at_once():
    table = after(table_after(TWO + "2H"), added("Cy"), naming("KS", "Cy"), naming("QS", "Dee"))
    assert names(state_of(table)) == ["Cy", "Dee"]


@pytest.mark.parametrize("first", [FAMILY, table_after("")], ids=["named", "guests"])
def test_a_reopened_game_stays_with_those_who_played_it(first):
    finished = table_after(TWO + "2H HORSES GO", first)
    reopened = after(table_after("OOPS", handed_to_cy_and_dee(finished)), added("Zed"))
    assert names(state_of(reopened)) == names(state_of(finished))


def test_a_join_that_was_taken_back_keeps_no_seat_for_anyone():
    table = table_after(TWO + "BEAR BEAR OOPS", after(FAMILY, naming("KC", "Cy")))
    assert said("BEAR", after(table, added("Dee"), naming("KC", "Dee"))).startswith("Joining, Dee?")


def test_two_hundred_named_people_fit_and_no_more():
    full = after(FAMILY, added(*map(str, range(198))))
    with pytest.raises(TablehandError, match="at most 200"):
        after(full, naming("KC", "One more"))
    assert after(full, naming("KS", "Annie")).roster.named("Annie") == ANNA
