"""Someone who watches the table, and keeps their own list of who sat where and who won."""

from collections import Counter
from typing import NamedTuple

from tablehand.model.cards import ANIMALS
from tablehand.table.erasing import seats_without


class Result(NamedTuple):
    key: int  # a mend gives the game another
    people: list[int]
    winners: tuple[int, ...]  # their seats
    scores: list[tuple[str, int]]  # with the names that they had then


class Onlooker:
    def __init__(self):
        self._seated = {}  # for each game's number, the person in each animal's seat
        self._results = {}  # by the game's number, in the order played

    def watch(self, table, reseated=False):
        """Called after every change. `reseated` if someone said "that was Dee all along"."""
        if (match := table.match) is None:
            return
        roster, before = table.roster, self._seated.get(match.number, {})
        seated = {token: table.person_id(token) for token in match.now.seats}
        assert len(set(seated.values())) == len(seated), "one person has two seats"
        for token, person in seated.items():
            holder = roster.holders[token]
            if token not in before:
                # An animal's holder who has another seat already cannot take this one too.
                assert person == holder or holder in seated.values(), f"{token} seats a stranger"
            elif person != (was := roster.resolve(before[token])):
                was_unnamed = not roster.people[was].name and not match.over
                assert reseated or (was_unnamed and person == holder), f"{token}'s seat changed"
        self._seated[match.number] = seated
        self._note_result(table, list(seated.values()))

    def erase(self, people, names_left, roster):
        """Their seats pass to the guests, and the names in their games become the animals'."""
        for number, before in self._seated.items():
            after = self._seated[number] = seats_without(before, people, roster)
            if result := self._results.get(number):
                scores = [
                    (name if after[at] == before[at] and name in names_left else ANIMALS[at], score)
                    for at, (name, score) in zip(after, result.scores, strict=True)
                ]
                self._results[number] = result._replace(people=[*after.values()], scores=scores)

    def check_history(self, table, history):
        results, resolve = self._results.values(), table.roster.resolve
        recorded = [
            [(player.name, player.score) for player in game.players]
            for game in reversed(history.games(None, 10_000))
        ]
        assert recorded == [result.scores for result in results], "the history differs"
        played, won = Counter(), Counter()
        for result in results:
            people = list(map(resolve, result.people))
            assert len(set(people)) == len(people), "someone played against themself"
            if len(people) > 1:
                played.update(people)
                won.update(people[seat] for seat in result.winners)
        expected = [
            (table.roster.people[one].english_name, played[one], won[one]) for one in played
        ]
        hall = [(one.name, one.played, one.won) for one in history.hall_of_fame() if one.played]
        assert sorted(hall) == sorted(expected), "the hall of fame differs"

    def _note_result(self, table, people):
        match, roster = table.match, table.roster
        noted = self._results.get(match.number)
        if not (match.over and match.now.moves):
            self._results.pop(match.number, None)
        elif not noted or (noted.key, [*map(roster.resolve, noted.people)]) != (match.key, people):
            names = [roster.people[one].english_name for one in people]
            scores = list(zip(names, match.view.scores, strict=True))
            self._results[match.number] = Result(match.key, people, match.winners, scores)
