"""What the table says of the scores, during a game and after it."""

from collections import Counter
from collections.abc import Iterable

from tablehand.games.match import Match
from tablehand.model.events import Events, Player, Term, Unit
from tablehand.table.messages import Say
from tablehand.table.state import Table

WINS_KEPT = 200
SCORES_AFTER_A_CHANGE = 4  # any more, and the line grows too long to follow


def all_scores(match: Match) -> Events:
    """How everyone stands. Those who play together all stand alike, so one answer does for all."""
    title, values = match.standing
    if not values:
        return match.game.describe_player(match.view, match.turn or 0, match.on_turn)
    items = _items(zip(match.now.seats, values, strict=True))
    return (Say.STANDING(title=Term(title), scores=items) if title else Say.SCORES(scores=items),)


def changed_scores(match: Match) -> Events:
    """The scores after a redo or a mend, so that players can put their own cards right."""
    can_ask = len(match.now.seats) > SCORES_AFTER_A_CHANGE and not match.accepts(match.on_turn)
    return (Say.ASK_FOR_SCORES(),) if can_ask and not match.game.together else all_scores(match)


def own_score(match: Match, player: Player) -> Events:
    """One player's score, and who leads."""
    seat, scores = match.now.seats.index(player), match.view.scores
    unit = Unit(*match.game.points, scores[seat])
    own = match.game.describe_player(match.view, seat, player) or (
        Say.SCORE(who=player, count=scores[seat], unit=unit),
    )
    leaders = tuple(match.now.seats[seat] for seat in match.game.winners(match.view))
    if not leaders or match.result_kind != "against":
        return own
    if len(leaders) == len(scores):
        return (*own, Say.ALL_LEVEL())
    return (*own, Say.LEADS(leaders=leaders, count=len(leaders)))


def result(match: Match) -> Events:
    """What the table says when a game ends."""
    seats, summary = match.now.seats, match.summary
    winners = tuple(seats[seat] for seat in match.winners)
    if match.result_kind == "alone":
        verdict = () if summary else (Say.SOLO_END(who=seats[0]), *all_scores(match))
    elif match.result_kind == "together":
        verdict = () if summary else (Say.WON_TOGETHER() if winners else Say.NO_WINNER(),)
    else:
        verdict = _winners(match, winners) if match.game.names_winners(match.view) else ()
        verdict += all_scores(match) if match.view.standing else ()
    return (Say.ENDED(winners=winners), *summary, *verdict)


def final_scores(table: Table, match: Match) -> Events:
    """The last game's scores, and the evening's wins if it was played against each other."""
    if match.result_kind != "against":
        return tuple(event._replace(again=True) for event in result(match)[1:])
    wins = Counter(table.roster.resolve(person) for _, person in table.wins)
    counts = [(player, wins[table.person_id(player)]) for player in match.now.seats]
    items = _items(sorted((pair for pair in counts if pair[1]), key=lambda pair: -pair[1]))
    return *all_scores(match), Say.TALLY(scores=items) if items else Say.NO_TALLY()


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
    if match.result_kind == "against":
        wins += [(match.number, match.people[match.now.seats[seat]]) for seat in match.winners]
    return table._replace(match=match, wins=tuple(wins[-WINS_KEPT:]))


def _winners(match: Match, winners: tuple[Player, ...]) -> Events:
    if not winners:
        return (Say.NO_WINNER(),)
    scores = dict(zip(match.now.seats, match.view.scores, strict=True))
    count = scores[winners[0]]
    if match.view.standing or any(scores[one] != count for one in winners):
        named = Say.WINNERS(winners=winners, count=len(winners))
        return (named,) if match.view.standing else (named, *all_scores(match))
    if winners == match.now.seats:
        return (Say.ALL_WIN(count=count),)
    others = Say.OTHER_SCORES(scores=_items(one for one in scores.items() if one[0] not in winners))
    if len(winners) == 1:
        return Say.WINS(who=winners[0], count=count), others
    return Say.SHARE_THE_WIN(winners=winners, count=count), others


def _items(pairs: Iterable[tuple[Player, int]]) -> Events:
    return tuple(Say.SCORE_ITEM(who=player, count=count) for player, count in pairs)
