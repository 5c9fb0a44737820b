"""Adds a game to the history and the totals when it ends, and replaces it if it ends again."""

import sqlite3
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice, repeat
from typing import Any

from msgspec.structs import replace

from tablehand.games.match import Match
from tablehand.model.errors import GameFailed
from tablehand.model.people import PersonId, Roster
from tablehand.storage import clock, stored
from tablehand.storage.events import dump_events
from tablehand.storage.live.matches import delete_steps, dump_setup, made_from, read_steps
from tablehand.storage.live.snapshot import read_roster, read_totals
from tablehand.storage.rows import GAMES, TOTALS
from tablehand.table.play import scores
from tablehand.table.state import Table


def update_history(connection: sqlite3.Connection, before: Table, after: Table) -> None:
    was, match = before.match, after.match
    if not (was and match and was.number == match.number and match.over and match.now.moves):
        return
    if (was.over, was.key, was.people) == (match.over, match.key, match.people):
        return
    totals = read_totals(connection)
    if found := _record_of(connection, match):
        game_id, old = found
        if _was_abandoned(connection, old, match):
            return
        count(totals, old, -1)
        if old.play and old.play.key not in {one.key for one in after.matches()}:
            delete_steps(connection, old.play.key)
    else:
        game_id = totals.last_id = last_id(connection) + 1
    GAMES.put(connection, game_id, record := _record(after, match))
    count(totals, record)
    TOTALS.put(connection, totals)


def last_id(connection: sqlite3.Connection) -> int:
    """The highest number that a finished game has ever had."""
    return max(read_totals(connection).last_id, GAMES.last_key(connection))


def _record_of(connection: sqlite3.Connection, match: Match) -> tuple[int, stored.Game] | None:
    """The result that this match had before. OOPS reaches only the last few, so this ends soon."""
    for row in connection.execute("SELECT * FROM games ORDER BY key DESC"):
        if (game := GAMES.read(row)) and game.number <= match.number:
            return (row[0], game) if game.number == match.number else None
    return None


def _was_abandoned(connection: sqlite3.Connection, old: stored.Game, match: Match) -> bool:
    """Whether a game that was played to its end was reopened, and then finished with no new move.

    That is how people clear the table after a stray OOPS, and it must not cost them the result.
    """
    if not (old.play and match.finished_early) or old.play.finished_early or match.just_mended:
        return False
    steps = match.steps()
    return steps == list(islice(read_steps(connection, old.play.key), len(steps)))


def how_it_went(match: Match) -> dict[str, Any]:
    """The fields of a finished game's record that come from the match alone."""
    game, now, solo, rules = match.game, match.now, None, frozenset[str]()
    with suppress(GameFailed):  # the game still ends, and only its record is missing
        if match.result_kind == "alone":
            solo, rules = game.solo_result(match.view), game.record_rules(match.setup.rules)
    setup, early = dump_setup(match.setup), match.finished_early
    return {
        "play": stored.Play(game.start_card, match.key, setup, now.steps, now.frames, early),
        "solo": solo,
        "solo_rules": tuple(sorted(match.setup.rules.intersection(rules))),
        "together": game.together,
        "standing": match.standing.title,
        "counts": bool(now.moves),
    }


def with_standings(players: Iterable[stored.Player], match: Match) -> tuple[stored.Player, ...]:
    values = match.view.standing.values if match.view.standing else repeat(None)
    return tuple(replace(one, standing=value) for one, value in zip(players, values, strict=False))


def _record(table: Table, match: Match) -> stored.Game:
    game, names = match.game, {one: table.person(one).english_name for one in match.now.seats}
    players = (
        stored.Player(names[token], token, score, table.person_id(token), seat in match.winners)
        for seat, (token, score) in enumerate(zip(match.now.seats, match.view.scores, strict=True))
    )
    return stored.Game(
        game=game.id,
        title=game.title,
        rules_revision=game.revision,
        finished=clock.now().isoformat(sep=" ", timespec="minutes"),
        number=match.number,
        players=with_standings(players, match),
        result=dump_events(scores.result(match)),
        made=made_from(game),
        way=game.shelf_id if game.variant else "",
        **how_it_went(match),
    )


def count(totals: stored.Totals, game: stored.Game | None, times: int = 1) -> None:
    """Adds a game to the totals, or subtracts it if `times` is -1. Solo games are never won."""
    totals.games = max(totals.games + times, 0)
    if game is None or not game.counts:
        return
    for player in game.players:
        tally = totals.tallies.setdefault(player.person, {}).setdefault(game.game, stored.Tally())
        if len(game.players) > 1 and game.together:
            tally.played_together = max(tally.played_together + times, 0)
            tally.won_together = max(tally.won_together + times * player.won, 0)
        elif len(game.players) > 1:
            tally.played = max(tally.played + times, 0)
            tally.won = max(tally.won + times * player.won, 0)
        elif game.solo is not None:
            results = Counter(tally.solo.get(rules := " ".join(game.solo_rules)))
            results[game.solo] += times
            tally.solo[rules] = dict(+results)


def recount(connection: sqlite3.Connection) -> None:
    totals = stored.Totals(last_id=last_id(connection))
    for _, game in GAMES.between(connection):
        count(totals, game)
    TOTALS.put(connection, totals)


def seat_texts(roster: Roster, person: PersonId) -> list[str]:
    """How a stored game names this person, under each id that has been merged into theirs."""
    return [f'"person":{key}{end}' for key in roster.ids_of(person) for end in ",}"]


def game_with_both(connection: sqlite3.Connection, one: PersonId, other: PersonId) -> int | None:
    """The number of a finished game in which these two played each other, if there is one."""
    roster = read_roster(connection)
    seats = (seat_texts(roster, person) for person in (one, other))
    for number, game in GAMES.holding(connection, *seats):
        if game and {one, other} <= {roster.resolve(player.person) for player in game.players}:
            return number
    return None
