"""Works the hall of fame out from the running totals."""

from collections import defaultdict

from tablehand.language.text import Language
from tablehand.model.people import PersonId, Roster, alphabetical
from tablehand.storage import stored
from tablehand.table.records import Fame, SoloRecord

Tallies = list[tuple[str, stored.Tally]]  # each with its game; merged people have several for one


def halls_of_fame(
    totals: stored.Totals, roster: Roster, language: Language
) -> dict[str | None, list[Fame]]:
    """One hall for each game, and under None one for all, which also has everyone with a name."""
    by_game: dict[str | None, dict[PersonId, Tallies]] = defaultdict(lambda: defaultdict(list))
    people = roster.current()
    by_game[None].update({key: [] for key in people})
    for key, tallies in totals.tallies.items():
        for game, tally in tallies.items() if roster.resolve(key) in people else ():
            for hall in (None, game):
                by_game[hall][roster.resolve(key)].append((game, tally))
    halls = {}
    for hall, by_person in by_game.items():
        everyone = (_fame(key, found, roster, language) for key, found in by_person.items())
        listed = [one for one in everyone if not (one.is_empty and (hall or one.guest))]
        halls[hall] = sorted(
            listed, key=lambda one: (-one.won, not one.played, one.played, alphabetical(one.name))
        )
    return halls


def _fame(key: PersonId, tallies: Tallies, roster: Roster, language: Language) -> Fame:
    results = defaultdict[tuple[str, str], list[int]](list)
    for game, tally in tallies:
        for rules, counts in tally.solo.items():
            results[game, rules] += counts
    person = roster.people[key]
    return Fame(
        person=key + 1,
        name=language.name(person),
        animal=roster.animal_of(key),
        guest=not person.name,
        played=sum(tally.played for _, tally in tallies),
        won=sum(tally.won for _, tally in tallies),
        played_together=sum(tally.played_together for _, tally in tallies),
        won_together=sum(tally.won_together for _, tally in tallies),
        alone=[
            SoloRecord(game, tuple(rules.split()), min(found))
            for (game, rules), found in sorted(results.items())
            if found
        ],
    )
