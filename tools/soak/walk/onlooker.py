"""Someone who watches the table, and keeps their own list of who sat where and who won."""

from collections import Counter
from typing import NamedTuple

from tablehand.model.cards import ANIMALS


class Result(NamedTuple):
    key: int  # a mend gives the game another
    people: list[int]
    winners: tuple[int, ...]  # their seats
    scores: list[tuple[str, int]]  # with the names that they had then
    tokens: list[str]
    whole_game: list[str] | None  # its steps, if it was played to its end
    kind: str


class Onlooker:
    def __init__(self):
        self._seated = {}  # for each game's number, the person in each animal's seat
        self._results = {}  # by the game's number, in the order played
        self._erased = {}

    def watch(self, table, reseated=False):
        """Called after every change. `reseated` if someone said "that was Dee all along"."""
        if (match := table.match) is None:
            return
        assert table.lent.keys() <= set(match.now.seats), (
            "an animal is still lent to an earlier group"
        )
        roster, before = table.roster, self._seated.get(match.number, {})
        seated = {token: table.person_id(token) for token in match.now.seats}
        assert len(set(seated.values())) == len(seated), "one person has two seats"
        for token, person in seated.items():
            holder = table.lent.get(token, roster.holders[token])
            if token not in before:
                # An animal's holder who has another seat already cannot take this one too.
                assert person == holder or holder in seated.values(), f"{token} seats a stranger"
            elif person != (was := roster.resolve(before[token])):
                was_unnamed = not roster.people[was].name and not match.over
                assert reseated or (was_unnamed and person == holder), f"{token}'s seat changed"
        self._seated[match.number] = seated
        self._note_result(table, list(seated.values()))

    def erase_person(self, person, before):
        """Their names become the animals', also where another record once had one of them."""
        seats = [
            (before.resolve(key), name)
            for result in self._results.values()
            for key, (name, _) in zip(result.people, result.scores, strict=True)
        ]
        seats += [(before.resolve(key), one.name) for key, one in enumerate(before.people)]
        going = {name.lower() for key, name in seats if key == person}
        going -= {
            one.english_name.lower() for key, one in before.current().items() if key != person
        }
        for number, result in self._results.items():
            scores = [
                (
                    ANIMALS[token]
                    if before.resolve(key) == person or name.lower() in going
                    else name,
                    score,
                )
                for token, key, (name, score) in zip(
                    result.tokens, result.people, result.scores, strict=True
                )
            ]
            self._results[number] = result._replace(scores=scores)

    def erase_newest_game(self):
        number, result = self._results.popitem()
        self._erased[number] = result

    def check_history(self, table, history):
        results, resolve = self._results.values(), table.roster.resolve
        recorded = [
            [(player.name.removesuffix(" 2"), player.score) for player in game.players]
            for game in reversed(history.games(None, 10_000))
        ]
        seen = [result.scores for result in results]
        assert recorded == seen, f"the history has {recorded}, and not {seen}"
        played, won = Counter(), Counter()
        for result in results:
            people = list(map(resolve, result.people))
            assert len(set(people)) == len(people), "someone played against themself"
            if result.kind == "against":
                played.update(people)
                won.update(people[seat] for seat in result.winners)
        expected = [
            (table.roster.people[one].english_name, played[one], won[one])
            for one in played
            if not table.roster.people[one].is_erased
        ]
        hall = [
            (one.name, one.played, one.won) for one in history.hall_of_fame()[None] if one.played
        ]
        assert sorted(hall) == sorted(expected), "the hall of fame differs"

    def _note_result(self, table, people):
        """A result stands until its game ends again, and a cut-off piece of it is no new ending."""
        match, roster = table.match, table.roster
        if not (match.over and match.now.moves):
            return
        noted, steps = self._results.get(match.number), match.steps()
        seen = noted or self._erased.get(match.number)
        if seen and (seen.key, [*map(roster.resolve, seen.people)]) == (match.key, people):
            return
        is_a_piece = noted and noted.whole_game and noted.whole_game[: len(steps)] == steps
        if is_a_piece and match.finished_early and not match.just_mended:
            return
        names = [table.person(token).english_name for token in match.now.seats]
        scores = list(zip(names, match.view.scores, strict=True))
        whole = None if match.finished_early else steps
        self._results[match.number] = Result(
            match.key, people, match.winners, scores, match.now.seats, whole, match.result_kind
        )
