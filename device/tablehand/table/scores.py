"""What the table says of the scores, during a game and after it."""

from collections import Counter
from collections.abc import Iterable

from tablehand.games.match import Match
from tablehand.model.events import Event, Events, Player, Unit
from tablehand.table.messages import Say
from tablehand.table.state import Table

WINS_KEPT = 200
SCORES_AFTER_A_CHANGE = 4  # any more, and the line grows too long to follow


def all_scores(match: Match) -> Event:
    return Say.SCORES(scores=_items(zip(match.now.seats, match.view.scores, strict=True)))


def changed_scores(match: Match) -> Event:
    """The scores after a redo or a mend, so that players can put their own cards right."""
    few = len(match.now.seats) <= SCORES_AFTER_A_CHANGE
    return all_scores(match) if few else Say.ASK_FOR_SCORES()


def standing(match: Match, player: Player) -> Events:
    """One player's score, and who leads."""
    seat, scores = match.now.seats.index(player), match.view.scores
    unit = Unit(*match.game.points, scores[seat])
    own = match.game.describe_player(match.view, seat, player) or (
        Say.SCORE(who=player, count=scores[seat], unit=unit),
    )
    leaders = tuple(match.now.seats[seat] for seat in match.game.winners(match.view))
    if not leaders or len(scores) == 1:
        return own
    if len(leaders) == len(scores):
        return (*own, Say.ALL_LEVEL())
    return (*own, Say.LEADS(leaders=leaders, count=len(leaders)))


def result(match: Match) -> Events:
    """What the table says when a game ends."""
    seats, scores, winners = match.now.seats, match.view.scores, match.winners
    news = (Say.ENDED(winners=tuple(seats[seat] for seat in winners)), *match.summary)
    if len(seats) == 1:
        return news if match.summary else (*news, Say.SOLO_END(who=seats[0]), all_scores(match))
    if not match.game.names_winners(match.view):
        return news
    if not winners:
        return (*news, Say.NO_WINNER())
    names, count = tuple(seats[seat] for seat in winners), scores[winners[0]]
    if any(scores[seat] != count for seat in winners):
        return (*news, Say.WINNERS(winners=names, count=len(names)), all_scores(match))
    if names == seats:
        return (*news, Say.ALL_WIN(count=count))
    others = _items(pair for pair in zip(seats, scores, strict=True) if pair[0] not in names)
    if len(names) == 1:
        return (*news, Say.WINS(who=names[0], count=count), Say.OTHER_SCORES(scores=others))
    return (*news, Say.SHARE_THE_WIN(winners=names, count=count), Say.OTHER_SCORES(scores=others))


def final_scores(table: Table, match: Match) -> Events:
    """The last game's scores, and the evening's wins unless one played alone."""
    if len(match.now.seats) == 1:
        summary = tuple(event._replace(again=True) for event in match.summary)
        return summary or (all_scores(match),)
    wins = Counter(table.roster.resolve(person) for _, person in table.wins)
    counts = [(player, wins[table.person_id(player)]) for player in match.now.seats]
    items = _items(sorted((pair for pair in counts if pair[1]), key=lambda pair: -pair[1]))
    return all_scores(match), Say.TALLY(scores=items) if items else Say.NO_TALLY()


def with_match(table: Table, match: Match) -> Table:
    """Puts the match on the table, and keeps the evening's wins in step with it.

    A result stands until the game ends again, so a reopened game goes on under a new key, and
    leaves the finished game's stored steps alone.
    """
    was = table.match
    if was and was.over and not match.over and was.key == match.key:
        return table._replace(
            match=match._replace(key=table.next_number), next_number=table.next_number + 1
        )
    if not (match.over and match.now.moves):
        return table._replace(match=match)
    wins = [win for win in table.wins if win[0] != match.number]
    if len(match.now.seats) > 1:
        wins += [(match.number, match.people[match.now.seats[seat]]) for seat in match.winners]
    return table._replace(match=match, wins=tuple(wins[-WINS_KEPT:]))


def _items(pairs: Iterable[tuple[Player, int]]) -> Events:
    return tuple(Say.SCORE_ITEM(who=player, count=count) for player, count in pairs)
