"""A flip game that needs nothing but its description: words, board and cards all follow from it."""

import re
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

from tablehand.games import Event, Face, Grid, Message, Part, Printed, Row, Rule, Tile, View, Words
from tablehand.games import translatable as _
from tablehand.games.flip import teaching
from tablehand.games.flip.description import Description, Kind
from tablehand.games.flip.effects import Outcome, Spread
from tablehand.games.flip.game import FlipGame
from tablehand.games.flip.messages import Flip
from tablehand.games.flip.pictures import symbol_of
from tablehand.games.parts import direction
from tablehand.model.events import OwnText, Unit

_TINTS = ("#d8ebf5", "#fcebb6", "#fadfd6", "#e2def0", "#e3efc8")
_COLUMNS = 10
_WHO = re.compile(r"\{who\}", re.IGNORECASE)


class DescribedGame(FlipGame):
    about = teaching.ABOUT
    turn_story = teaching.TURN.text
    text: type[str] = str  # the type that the description's texts are given
    messages: Mapping[str, Message] = {}  # more, or in place of those in `Flip`

    def __init__(self, description: Description) -> None:
        super().__init__(description)
        text, kinds = self.text, description.kinds
        self.id, self.title = description.id, text(description.title)
        self.opening, self.minutes = text(description.story), description.minutes
        if description.thing:
            self.points = text(description.thing[0]), text(description.thing[1])
        self.kinds = {card: text(name) for card, name in self.kinds.items()}
        self.pictures = {card: symbol_of(kind) for card, kind in self.kind_of.items()}
        # What is collected goes in the middle of the cover.
        first, *more = dict.fromkeys(
            map(symbol_of, sorted(kinds, key=lambda one: one.effect != "gain"))
        )
        self.cover = (more[0], first, more[1]) if more[1:] else (first,)
        self.teaching = (teaching.SET_UP, teaching.TURN, *map(self.rule_for, kinds), teaching.END)
        own = {
            _own_name(one): Message(text(_template(one.say)), repeatable=True)
            for one in kinds
            if one.say
        }
        stock = {words.name: words.message for words in Flip}
        self.words = Words("Said", {**stock, **self.messages, **own})  # type: ignore[assignment]

    def rule_for(self, kind: Kind) -> Rule:
        return Rule(symbol_of(kind), self.text(kind.name), teaching.explained(kind))

    def tell(self, before: Spread, kind: Kind, outcome: Outcome) -> tuple[Event, ...]:
        """The kind's own sentence, if it has one, and then what the card did."""
        (did,) = super().tell(before, kind, outcome)
        # A catalogue files the plural under the singular, so "things" is a unit too.
        units = {"unit": Unit(*self.points, outcome.moved), "things": Unit(*self.points, 2)}
        fields = {name: unit for name, unit in units.items() if name in did.words.fields}
        did = did._replace(
            fields={**did.fields, "kind": kind.name, "count": outcome.moved, **fields}
        )
        if not kind.say:
            return (did,)
        # Of any other card, players must also hear what it did, and whose score has changed.
        says_it_all = (kind.effect, kind.amount) == ("gain", 1) and _WHO.search(kind.say)
        own = self.words[_own_name(kind)](who=before.seats.who)
        return own, did._replace(words=self.words["GAIN_UNSAID"]) if says_it_all else did

    def board(self, spread: Spread) -> dict[str, Any]:
        holders = (kind.name for kind in self.description.kinds if kind.effect == "hold")
        return {
            "cards_left": self.cards_left(spread),
            "held": dict.fromkeys(holders, 0) | dict(spread.held),
            "discarded": spread.discarded,
            "played": list(spread.played),
        }

    def parts(self, view: View) -> Sequence[Part]:
        kinds = self.description.kinds
        parts: list[Part] = [Row(_("Last card"), [Tile(one) for one in view.board["played"][-1:]])]
        if any(kind.effect == "reverse" for kind in kinds):
            parts.append(direction(view.clockwise))
        if held := view.board["held"]:
            holders = [
                Tile(None, symbol_of(kind), self.text(kind.name), faded=not held[kind.name])
                for kind in kinds
                if kind.name in held
            ]
            parts.append(Row(_("Held"), holders, sum(held.values())))
        tiles = [Tile(card, faded=card in view.face_up) for card in self.cards]
        columns = min(round((2 * len(tiles)) ** 0.5), _COLUMNS)
        return [*parts, Grid(_("Cards"), tiles, columns)]

    def printed(self) -> Printed:
        faces: list[Face] = []
        for kind, tint in zip(self.description.kinds, cycle(_TINTS)):
            rule = self.rule_for(kind)
            faces += (Face(card, rule.title, rule.picture, rule.text, tint) for card in kind.cards)
        return super().printed()._replace(faces=tuple(faces))


class MadeGame(DescribedGame):
    """A family's own game. Its texts are shown as they were typed, in every language."""

    shelf_place = 200
    text = OwnText


def _own_name(kind: Kind) -> str:
    """The name of a kind's own sentence among the game's words. No two kinds share a card."""
    return f"SAY_{kind.cards[0]}"


def _template(say: str) -> str:
    """Doubles every brace but those of `{who}`, so that the rest is only ever text."""
    parts = [part.replace("{", "{{").replace("}", "}}") for part in _WHO.split(say)]
    lacks_a_stop = not parts[-1] or parts[-1][-1].isalnum()  # another sentence follows this one
    return "{who}".join(parts) + ("." if lacks_a_stop else "")
