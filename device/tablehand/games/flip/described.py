"""A flip game that needs nothing but its description: words, board and cards all follow from it."""

import re
from collections.abc import Mapping, Sequence
from itertools import cycle
from types import MappingProxyType
from typing import Any, TypedDict

from tablehand.games import (
    Card,
    CardName,
    CribColumn,
    Event,
    Face,
    Grid,
    Message,
    Part,
    Player,
    Printed,
    Row,
    Rule,
    Tile,
    View,
    Words,
)
from tablehand.games import translatable as _
from tablehand.games.flip import teaching
from tablehand.games.flip.description import Description, Kind
from tablehand.games.flip.effects import Outcome, Spread
from tablehand.games.flip.game import CARDS_NAMED, FlipGame
from tablehand.games.flip.messages import Flip
from tablehand.games.flip.pictures import symbol_of
from tablehand.model.events import OwnText, Unit

_TINTS = ("#d8ebf5", "#fcebb6", "#fadfd6", "#e2def0", "#e3efc8")
_COLUMNS = 10
_WHO = re.compile(r"\{who\}", re.IGNORECASE)
_SIDES = {"pass-left": "left", "pass-right": "right"}


class Board(TypedDict):
    cards_left: int
    held: dict[str, int]  # by the name of each kind that holds
    discarded: int
    played: list[Card]


class DescribedGame(FlipGame):
    about = teaching.ABOUT
    turn_story = teaching.TURN.text
    set_up = teaching.SET_UP
    text: type[str] = str  # the type that the description's texts are given
    messages: Mapping[str, Message] = MappingProxyType({})  # more, or in place of those in `Flip`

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
        first, *more = dict.fromkeys(map(symbol_of, sorted(kinds, key=_is_no_gain)))
        self.cover = (more[0], first, more[1]) if more[1:] else (first,)
        self.teaching = (self.set_up, teaching.TURN, *map(self.rule_for, kinds), teaching.END)
        own = {
            _own_name(one): Message(text(_template(one.say)), repeatable=True)
            for one in kinds
            if one.say
        }
        stock = {words.name: words.message for words in Flip}
        self.words = Words("Said", {**stock, **self.messages, **own})  # type: ignore[assignment]
        self.practice_words = {
            self.words["BEGIN"]: _("Press a card to flip it."),
            self.set_up.text: "",
            self.words["PUT_BACK"]: _("Taken back."),
            self.turn_story: _("Take turns, one card each. The highest score wins."),
        }

    def rule_for(self, kind: Kind) -> Rule:
        return Rule(symbol_of(kind), self.text(kind.name), teaching.explained(kind))

    def tell(self, who: Player, kind: Kind, outcome: Outcome, after: Spread) -> tuple[Event, ...]:
        """The kind's own sentence, if it has one, and then what the card did."""
        name = "GIVE" if outcome.gave_back else kind.effect.upper().replace("-", "_")
        if not outcome.moved and f"{name}_NONE" in self.words.__members__:
            name += "_NONE"
        if kind.effect in ("skip", "again", "reverse") and not self.cards_left(after):
            name = "NO_MORE"
        if kind.say and (kind.effect, kind.amount) == ("gain", 1):
            name = "GAIN_UNSAID"  # of any other card, players must also hear what it did
        fields: dict[str, Any] = {"who": who, "kind": kind.name, "count": outcome.moved}
        if kind.effect in _SIDES:
            fields |= {"way": _SIDES[kind.effect], "things": self._things}
        elif outcome.moved:
            fields["unit"] = Unit(*self.points, outcome.moved)
        fields |= {"to": outcome.other} if outcome.other else {}
        did = self.words[name](**fields)
        return (self.words[_own_name(kind)](who=who), did) if kind.say else (did,)

    def board(self, spread: Spread) -> Board:
        holders = (kind.name for kind in self.description.kinds if kind.effect == "hold")
        return Board(
            cards_left=self.cards_left(spread),
            held=dict.fromkeys(holders, 0) | dict(spread.held),
            discarded=spread.discarded,
            played=list(spread.played),
        )

    def parts(self, view: View) -> Sequence[Part]:
        kinds, left = self.description.kinds, self.face_down(view)
        parts: list[Part] = [Row(_("Last card"), [Tile(one) for one in view.board["played"][-1:]])]
        if any(kind.effect == "reverse" for kind in kinds):
            way = _("Play goes clockwise") if view.clockwise else _("Play goes counterclockwise")
            picture = "flip-again" if view.clockwise else "flip-back"
            parts.append(Row(_("Direction"), [Tile(picture=picture, label=way)]))
        if held := view.board["held"]:
            holders = [
                Tile(None, symbol_of(kind), self.text(kind.name), faded=not held[kind.name])
                for kind in kinds
                if kind.name in held
            ]
            parts.append(Row(_("Held"), holders, sum(held.values())))
        tiles = [Tile(card, faded=card not in left) for card in self.cards]
        columns = min(round((2 * len(tiles)) ** 0.5), _COLUMNS)
        return [*parts, Grid(_("Cards"), tiles, columns)]

    def hint(self, view: View) -> tuple[Event, ...]:
        left = tuple(map(CardName, self.face_down(view)))
        return (self.words["LAST_CARDS"](cards=left),) if len(left) <= CARDS_NAMED else ()

    def take_back(self, events: tuple[Event, ...]) -> Event | None:
        did = events[-1]
        if not did.fields["count"] or did.words.message.event == "gain":
            return None  # the table's own "turn that card face down" says it all
        return self.words["PUT_BACK"](who=did.fields["who"], things=self._things)

    def printed(self) -> Printed:
        faces: list[Face] = []
        for kind, tint in zip(self.description.kinds, cycle(_TINTS)):
            rule = self.rule_for(kind)
            faces += (Face(card, rule.title, rule.picture, rule.text, tint) for card in kind.cards)
        crib = CribColumn(self.title, self.about, _TINTS[-1], self.teaching)
        return Printed(tuple(faces), crib, self.cover[len(self.cover) // 2])

    @property
    def _things(self) -> Unit:
        """The plural alone, which a catalogue files under the singular."""
        return Unit(*self.points, 2)


class MadeGame(DescribedGame):
    """A family's own game. Its texts are shown as they were typed, in every language."""

    shelf_place = 200
    text = OwnText


def _is_no_gain(kind: Kind) -> bool:
    return kind.effect != "gain"


def _own_name(kind: Kind) -> str:
    """The name of a kind's own sentence among the game's words. No two kinds share a card."""
    return f"SAY_{kind.cards[0]}"


def _template(say: str) -> str:
    """Doubles every brace but those of `{who}`, so that the rest is only ever text."""
    parts = [part.replace("{", "{{").replace("}", "}}") for part in _WHO.split(say)]
    lacks_a_stop = not parts[-1] or parts[-1][-1].isalnum()  # another sentence follows this one
    return "{who}".join(parts) + ("." if lacks_a_stop else "")
