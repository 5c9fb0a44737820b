"""Edits the record of a game: a forgotten flip, a wrong card, or one too many."""

from tablehand.games.base import Ask
from tablehand.games.match import IllegalStep, Match, begin, card_of
from tablehand.model.cards import ANIMALS, GO, Card, card_phrase
from tablehand.model.errors import TablehandError
from tablehand.model.events import Player, Term
from tablehand.model.people import SeatChange
from tablehand.model.wording import worded
from tablehand.table.commands import Mend
from tablehand.table.messages import Say
from tablehand.table.play.scores import changed_scores
from tablehand.table.play.telling import tell
from tablehand.table.play.tokens import plays_already
from tablehand.table.public import MendPreview, Move, NewChair
from tablehand.table.replies import reply
from tablehand.table.state import Table

MOVES_LISTED = 120
_NO_CHANGE_OF_SEATS = worded("that player could not join, go away or come back at that point")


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
    if mended.turn is None:
        return tell(table, mended, *() if mended.over else (Say.MENDED(),))
    orders = [Say.NEW_CHAIR(who=who, other=after) for who, after in _new_chairs(match, mended)]
    news = match.game.mended(match.view, mended.view) or changed_scores(mended)
    return reply(tell(table, mended, *orders), Say.MENDED(), *orders, *news)


def preview(table: Table, command: Mend) -> MendPreview:
    """What a mend would do, without anything that depends on where a face-down card lies."""
    match = _mendable(table, command)
    change = _change_put_in(match, command)
    if match.game.answers_about_deal:  # trying it out would be a free guess at the hidden cards
        return MendPreview({}, (), False, change)
    is_flip = command.card and not command.of_seats
    is_hidden = bool(is_flip and command.card not in match.view.face_up and _on_a_map(match))
    mended = _replayed(match, command, check_reach=not is_hidden)
    standing = dict(zip(map(str, mended.now.seats), mended.standing.values, strict=False))
    return MendPreview(standing, _new_chairs(match, mended), is_hidden, change)


def _mendable(table: Table, command: Mend) -> Match:
    match, card = table.match, command.card
    if match is None or match.is_settled or table.enrolment:
        raise TablehandError(worded("there is no game to mend now"))
    if match.view.dealing:
        # Whether a mend worked would tell which cards have been dealt so far.
        raise TablehandError(worded("finish the deal first, or take it back with OOPS"))
    move = next((move for move in recent_moves(match) if move.step == command.step), None)
    if move is None:
        raise TablehandError(worded("there is no such move"))
    if card is None and not command.remove:
        raise TablehandError(worded("choose a card"))
    if card and command.of_seats:
        if card not in ANIMALS or plays_already(table, card):
            raise TablehandError(_NO_CHANGE_OF_SEATS)
        return match._replace(people={**match.people, card: table.person_id(card)})
    if card and not match.accepts(card):
        raise TablehandError(worded("{card} is not in this game", card=Term(card_phrase(card))))
    if command.remove and card and card == move.card:
        raise TablehandError(worded("that move has that card already, so nothing was changed"))
    return match


def _replayed(match: Match, command: Mend, check_reach: bool) -> Match:
    listed = {move.step: move for move in recent_moves(match)}
    steps = [(listed.get(number), taps) for number, taps in enumerate(match.steps())]
    put_in = Move(-1, Player(""), command.card, 0, _change_put_in(match, command))
    steps[command.step : command.step + command.remove] = (
        [(put_in, command.card)] if command.card else []
    )
    mended = begin(match.game, match.setup, match.number, match.people)
    for move, taps in steps:
        if mended.view.is_final:  # refusing the later moves would tell the secret
            break
        if move is put_in and command.of_seats:
            taps = mended.seat_step(taps) or ""
        is_flip, was_shown = bool(move and move.card and not move.change), move and not move.card
        try:
            if check_reach and is_flip and _is_out_of_reach(mended, taps):
                raise IllegalStep
            mended = mended.play_step(_stand_in(mended, taps) if was_shown else taps)
            if was_shown and not mended.now.is_secret:
                raise IllegalStep  # a card that was only shown must not become a move
        except IllegalStep:
            raise TablehandError(_why_not(match, mended, command, card_of(taps), is_flip)) from None
    if check_reach and _on_a_map(match) and not _on_a_map(mended):
        raise TablehandError(worded("after that change, the table would lose its map. Use OOPS"))
    return mended._replace(
        finished_early=match.finished_early and not mended.view.over,
        unmended=(match, mended.now.steps),
    )


def _change_put_in(match: Match, command: Mend) -> SeatChange | None:
    """What the mend's animal can do at that point of the game: join, go away or come back."""
    if not (command.of_seats and command.card):
        return None
    then = begin(match.game, match.setup, 0, {}).play_steps(match.steps()[: command.step])
    if (change := then.seat_change(command.card)) is None:
        raise TablehandError(_NO_CHANGE_OF_SEATS)
    return change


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
    # The yes to a card that follows itself only said that it was no second tap.
    was_confirmed = "+" in taps and not match.is_repeat(card_of(taps))
    if was_confirmed or match.turn is None or not _on_a_map(match):
        return False
    outcome = match.consider(card_of(taps))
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


def _why_not(match: Match, mended: Match, command: Mend, card: Card, was_a_move: bool) -> str:
    """Explains why a step no longer fits. It never names a dealt card, which may be hidden."""
    if not was_a_move:
        return worded(
            "after that change, a later deal or change of seats would not fit. Use OOPS instead"
        )
    if mended.turn is None:
        return worded("after that change, the last moves would not fit. Take them out first")
    named = Term(card_phrase(card, as_animal=False))
    played = [one for one in recent_moves(match) if one.card == card != GO and not one.change]
    if card == command.card and played and not _on_a_map(match):
        return worded(
            "{card} was played as move {number}. Change or remove that move first",
            card=named,
            number=min(played, key=lambda one: abs(one.step - command.step)).number,
        )
    return worded(
        "after that change, {card} could not be played as move {number}. Mend that move"
        " first, or take it back with OOPS",
        card=named,
        number=mended.now.moves + 1,
    )
