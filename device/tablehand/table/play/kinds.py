"""Lets one card stand in for another of its kind.

The horses of a bought deck all look alike, so nobody can say which of them lost its sticker. A
spare sticker or a button on the page therefore plays any horse that is still face down.
"""

from tablehand.model.cards import Card
from tablehand.table.commands import TapKind
from tablehand.table.state import Table

BY_HAND = "page"


def card_for_kind(table: Table, command: TapKind) -> tuple[Table, Card]:
    """Chooses which card a spare sticker, or a button on the page, plays now."""
    return _stand_in(table, command.card, command.sticker or BY_HAND)


def card_for_tap(table: Table, card: Card) -> tuple[Table, Card]:
    """Gives the card that a tap plays: itself, or another if a spare has already played it."""
    if card not in table.stand_ins:
        return table, card
    if table.match and card in table.match.view.face_up:
        return _stand_in(table, card, card)
    others = {played: by for played, by in table.stand_ins.items() if played != card}
    return table._replace(stand_ins=others), card


def _stand_in(table: Table, card: Card, tapped: str) -> tuple[Table, Card]:
    match = table.match
    if match is None or table.phase != "playing" or card not in match.game.kinds:
        return table, card
    kinds, face_up = match.game.kinds, match.view.face_up
    for played, by in table.stand_ins.items():
        if by == tapped != BY_HAND and played in face_up:
            return table, played
    free = [other for other, kind in kinds.items() if kind == kinds[card] and other not in face_up]
    if not free:
        return table, card
    # After OOPS, prefer the card that this sticker played before, and then one not taken back.
    chosen = max(
        reversed(free),
        key=lambda one: (table.stand_ins.get(one) == tapped, one not in match.taken_back),
    )
    return table._replace(stand_ins={**table.stand_ins, chosen: tapped}), chosen
