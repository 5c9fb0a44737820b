"""Edits the record of a game: a forgotten flip, a wrong card, or one too many."""

from tablehand.games.base import Ask
from tablehand.games.match import IllegalStep, Match, begin, card_of
from tablehand.model.cards import Card, card_phrase
from tablehand.model.errors import TablehandError
from tablehand.model.events import Player, Term
from tablehand.model.wording import worded
from tablehand.table.commands import LeaveOut, Mend
from tablehand.table.messages import Say
from tablehand.table.playing import offer_redo, tell
from tablehand.table.public import MendPreview, Move, NewChair
from tablehand.table.replies import reply
from tablehand.table.scores import changed_scores
from tablehand.table.state import Table

MOVES_LISTED = 120


def recent_moves(match: Match) -> list[Move]:
    """Moves, joins and leaves, oldest first. Dealt cards are left out, since they are hidden."""
    moments, page = match.now.since_page_start()[1:], match.pages
    while page and len(moments) < MOVES_LISTED:
        moments[:0] = match.unpacked(page).now.since_page_start()[1:]
        page = page.before
    return [
        Move(
            one.steps - 1,
            one.mover or Player(one.card),
            None if one.is_secret else one.card,
            one.moves,
            one.seat_change,
        )
        for one in moments
        if one.mover or one.seat_change
    ]


def mend(table: Table, command: Mend) -> Table:
    """Plays the game again with the change."""
    match = _mendable(table, command)
    mended = _replayed(match, command, check_reach=True)._replace(key=table.next_number)
    table = table._replace(next_number=table.next_number + 1)
    if mended.over:
        return tell(table, mended)
    if mended.turn is None:
        return tell(table, mended, Say.MENDED())
    orders = [Say.NEW_CHAIR(who=who, other=after) for who, after in _new_chairs(match, mended)]
    told = tell(table, mended, Say.MENDED(), *orders)
    return reply(told, Say.MENDED(), *orders, changed_scores(mended))


def preview(table: Table, command: Mend) -> MendPreview:
    """What a mend would do, without anything that depends on where a face-down card lies."""
    match = _mendable(table, command)
    if match.game.answers_about_deal:  # trying it out would be a free guess at the hidden cards
        now = zip(map(str, match.now.seats), match.view.scores, strict=True)
        return MendPreview(dict(now), (), False)
    is_hidden = bool(command.card) and command.card not in match.view.face_up and _on_a_map(match)
    mended = _replayed(match, command, check_reach=not is_hidden)
    scores = dict(zip(map(str, mended.now.seats), mended.view.scores, strict=True))
    return MendPreview(scores, _new_chairs(match, mended), is_hidden)


def _mendable(table: Table, command: Mend) -> Match:
    match = table.match
    if match is None or match.closed or table.enrolment:
        raise TablehandError(worded("there is no game to mend now"))
    if match.view.dealing:
        # Whether a mend worked would tell which cards have been dealt so far.
        raise TablehandError(worded("finish the deal first, or take it back with OOPS"))
    if command.step not in {move.step for move in recent_moves(match)}:
        raise TablehandError(worded("there is no such move"))
    if command.card is None and not command.remove:
        raise TablehandError(worded("choose a card"))
    if command.card and not match.accepts(command.card):
        raise TablehandError(
            worded("{card} is not in this game", card=Term(card_phrase(command.card)))
        )
    return match


def _replayed(match: Match, command: Mend, check_reach: bool) -> Match:
    moves = {move.step for move in recent_moves(match) if move.card and not move.change}
    secrets = {move.step for move in recent_moves(match) if not move.card}
    steps = [(number, taps, number in moves) for number, taps in enumerate(match.steps())]
    steps[command.step : command.step + command.remove] = (
        [(-1, command.card, True)] if command.card else []
    )
    mended = begin(match.game, match.setup, match.number, match.people)
    for number, taps, is_move in steps:
        try:
            if check_reach and is_move and _is_out_of_reach(mended, taps):
                raise IllegalStep
            mended = mended.play_step(_stand_in(mended, taps) if number in secrets else taps)
            if number in secrets and not mended.now.is_secret:
                raise IllegalStep  # a card that was only shown must not become a move
        except IllegalStep:
            raise TablehandError(_why_not(mended, card_of(taps), is_move)) from None
    if check_reach and _on_a_map(match) and not _on_a_map(mended):
        raise TablehandError(worded("after that change, the table would lose its map. Use OOPS"))
    return mended._replace(
        finished_early=match.finished_early and not mended.view.over,
        unmended=(match, mended.now.steps),
    )


def _stand_in(match: Match, shown: Card) -> Card:
    """A card that was only shown, or another of its suit if the mend has used that one.

    Refusing the mend would give the card away.
    """
    alike = [card for card in match.game.legal(match.now.state) if card[-1] == shown[-1]]
    return shown if shown in alike or not alike else alike[0]


def _on_a_map(match: Match) -> bool:
    return match.game.layout(match.now.state) is not None


def _is_out_of_reach(match: Match, taps: str) -> bool:
    """Whether the game would question this move, which nobody confirmed when it was made."""
    if "+" in taps or match.turn is None or not _on_a_map(match):
        return False
    outcome = match.consider(taps)
    return isinstance(outcome, Ask) and not outcome.legal


def _new_chairs(before: Match, after: Match) -> tuple[NewChair, ...]:
    """The latecomers who have another neighbour in the mended game."""
    old = [player for player in before.now.seats if player in after.now.seats]
    new = [player for player in after.now.seats if player in old]
    return tuple(
        NewChair(player, new[seat - 1])
        for seat, player in enumerate(new)
        if player not in after.setup.seats and new[seat - 1] != old[old.index(player) - 1]
    )


def _why_not(mended: Match, card: Card, was_a_move: bool) -> str:
    """Explains why a step no longer fits. It never names a dealt card, which may be hidden."""
    if not was_a_move:
        return worded(
            "after that change, a later deal or change of seats would not fit. Use OOPS instead"
        )
    if mended.turn is None:
        return worded("after that change, the last moves would not fit. Take them out first")
    return worded(
        "after that change, {card} could not be played as move {number}. Mend that move"
        " first, or take it back with OOPS",
        card=Term(card_phrase(card, as_animal=False)),
        number=mended.now.moves + 1,
    )


def leave_out(table: Table, command: LeaveOut) -> Table:
    """Takes one flip out of the offer to replay."""
    question = table.question
    if not question or question.name != "redo" or command.place not in range(len(question.cards)):
        raise TablehandError(worded("the table is not offering to replay that flip"))
    cards = question.cards[: command.place] + question.cards[command.place + 1 :]
    table = table._replace(question=None)
    return offer_redo(table, cards) if cards else reply(table, Say.NEVER_MIND())
