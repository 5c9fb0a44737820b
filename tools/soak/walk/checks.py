"""What must hold of a table, whatever was done to it."""

from tablehand.games.base import Ask
from tablehand.games.registry import Games
from tablehand.model.cards import GO
from tablehand.storage.live.snapshot import ends_with_a_restart
from tablehand.table.apply import new_table
from tests.rounds import game_of, names, play, state_of, table_after
from tests.storing import stored_table
from tests.web.reading import words
from tools.soak.walk.phone import RARE_NAMES, Page

NOT_RESTORED = ("once", "shown", "private_history", "walk_up")
PUBLIC = (
    "/",
    "/board",
    "/api/state",
    "/moves",
    "/history",
    "/history.csv",
    "/history/1",
    "/people",
)
FUTURES = ("", "OOPS", "OOPS OOPS OOPS OOPS", "GO", "HORSES GO GO")


def everything(site):
    """All that a phone can see, but for an open question, which a restart drops."""
    forms = Page(site.request("/settings").text).forms
    (settings,) = (form for form in forms if form.action == "/settings")
    game, controls = game_of(site.state()), site.flask.extensions["services"].controls
    if "enrolling" in game and not game["game"] and not controls.stickers():
        # With a reader and no deck, the table rightly leaves the menu to ask for cards.
        del game["enrolling"]
        game["phase"] = "menu"
    return {
        "game": game | {"question": None},
        "settings": [field for field in settings.fields if field.name not in NOT_RESTORED],
        "people": controls.people(),
        **{path: site.request(path).text for path in ("/api/deck", "/history.csv")},
        **{path: words(site, path) for path in ("/history", "/moves", "/maker")},
    }


def assert_same(found, expected, what):
    different = {key: (found[key], one) for key, one in expected.items() if found[key] != one}
    assert not different, f"{what}; found, and expected: {different}"


def check_stored(table, folder):
    """A table that started now would be the same, and would go on in the same way."""
    stored = stored_table(folder)
    for part in ("revision", "roster", "lent", "deck", "spares", "enrolment"):
        assert getattr(stored, part) == getattr(table, part), f"the stored {part} differs"
    if ends_with_a_restart(table):
        return
    for taps in FUTURES:
        found, expected = (game_of(play(taps, one)) for one in (stored, table))
        assert_same(found, expected, f"a restart changes what follows from {taps!r}")


def saved_values(table):
    """What the People page and the Settings page save."""
    people = table.roster.current().items()
    names = {
        (key, field): getattr(one, field)
        for key, one in people
        for field in ("name", "say_as")
        if one.name
    }
    settings = dict(table.settings.page)
    scenes = settings.pop("table.scenes", {})  # each is a field of its own
    return names | settings | {("scene", game): text for game, text in scenes.items()}


def check_strangers(site, table):
    """No unpaired route names someone who has no seat."""
    if table.settings.now.web.private_history:
        seated = " ".join(names(site.state())).lower()
        seen = " ".join(site.request(path, control=False).text for path in PUBLIC).lower()
        leaked = [one for one in map(str.lower, RARE_NAMES) if one in seen and one not in seated]
        assert not leaked, f"an unpaired screen can read {leaked}"


def check_nobody_has_gone(before, after):
    """Everyone who had a name still has one, if only that of the record they were merged into."""
    for key, person in before.current().items():
        assert not person.name or after.people[after.resolve(key)].name, f"{person.name} has gone"


def check_mend(before, after, step, sent):
    """The mended game is the one that a new table gives, if everything is tapped as it happened."""
    match, steps = before.match, before.match.steps()
    if (how := sent["how"]) == "seats":
        steps.insert(step, after.match.steps()[step])
        assert sent["animal"] in steps[step], "the mend put in someone else's change of seats"
    else:
        steps[step : step + (how != "insert")] = [] if how == "remove" else [sent["card"]]
    setup = match.setup
    rules = " ".join(f"rule:{rule}" for rule in setup.rules)
    seats = " ".join(setup.seats)
    right = table_after(
        f"{rules} starter:{setup.seats[setup.starter]} game:{match.game.shelf_id} {seats} GO",
        new_table(Games([match.game])),
    )
    for taps in steps:
        if right.match.is_settled:
            break
        card, *more = taps.split("+")
        if not right.match.accepts(card):  # a change of seats
            right = table_after(" ".join((card, *more)), right)
            continue
        asked, before_tap = right.match.consider(card), right.match.now.steps
        right = table_after(card, right)
        if right.asking == "same-card":
            right = table_after(GO, right)
        elif right.match.is_repeat(card) and right.match.now.steps == before_tap:
            right = table_after(f"again:{card} {GO if isinstance(asked, Ask) else ''}", right)
        elif isinstance(asked, Ask):
            assert asked.legal or more or card == GO, f"the mend insists on {card} unasked"
            right = table_after(GO, right)
    if match.finished_early and not right.match.over:
        right = table_after("HORSES GO", right)
    assert_same(_position(after), _position(right), "the mended game differs")
    undone = table_after("OOPS", after)
    assert_same(_position(undone), _position(before), "one OOPS does not take the mend back")


def _position(table):
    """The game without the players' names."""
    state = state_of(table)
    players = [player | {"name": None} for player in state["players"]]
    kept = {key: state[key] for key in ("phase", "board", "direction")}
    return kept | {"players": players, "turn": table.match.turn, "won": table.match.winners}
