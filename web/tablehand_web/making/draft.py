"""A game as it stands in the maker's form: all text, and perhaps unfinished."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace
from werkzeug.datastructures import MultiDict

from tablehand.formats.gamefile import MOST_KINDS, checked_game
from tablehand.games.flip.description import WITH_AMOUNT, Description, Kind
from tablehand.language.text import Language
from tablehand_web.http.stale import Value

TEXTS = ("title", "story", "one", "several")


class DraftKind(Struct, frozen=True):
    name: str = ""
    count: str = "2"
    effect: str = "gain"
    amount: str = "1"
    picture: str = ""
    say: str = ""
    cards: str = ""  # those that it has had so far, which it keeps as far as its count allows

    def fields(self) -> dict[str, Any]:
        count = int(self.count) if self.count.isdecimal() and len(self.count) < 9 else 0
        amount = self.amount if self.effect in WITH_AMOUNT else 1
        return {**asdict(self), "cards": self.cards.split()[:count], "amount": amount}


class Draft(Struct, frozen=True):
    id: str = ""  # empty until it has been saved
    title: str = ""
    story: str = ""
    one: str = ""
    several: str = ""
    kinds: tuple[DraftKind, ...] = ()

    def checked(self, game_id: str) -> Description:
        fields = {"id": game_id, "title": self.title, "story": self.story}
        kinds, taken = [kind.fields() for kind in self.kinds], set[str]()
        for kind in kinds:  # two phones may have given one free card to two kinds
            kind["cards"] = [card for card in kind["cards"] if card not in taken]
            taken.update(kind["cards"])
        return checked_game({**fields, "thing": [self.one, self.several], "kinds": kinds})

    def filled_in(self) -> "Draft":
        """With a stand-in for each name that has not been typed yet, so that it can be tried."""
        kinds = tuple(
            replace(kind, name=kind.name.strip() or f"#{number}")
            for number, kind in enumerate(self.kinds, start=1)
        )
        return replace(self, title=self.title.strip() or "?", kinds=kinds)


def submitted(form: MultiDict[str, str]) -> Draft:
    """A kind's fields are named like `effect-2`. One more than the limit is read, to refuse it."""
    kinds = tuple(
        DraftKind(*(form.get(f"{field}-{number}", "") for field in DraftKind.__struct_fields__))
        for number in range(1, MOST_KINDS + 2)
        if f"effect-{number}" in form
    )
    texts = {field: form.get(field, "") for field in ("id", *TEXTS)}
    return Draft(**texts, kinds=kinds)


def draft_of(game: Description) -> Draft:
    one, several = game.thing or ("", "")
    return Draft(game.id, game.title, game.story, one, several, tuple(map(_kind, game.kinds)))


def values_of(game: Description | None) -> dict[str, Value]:
    """The game in parts, each of which one phone can change without the others."""
    if game is None:
        return {}
    draft = draft_of(game)
    kinds = {f"kind {kind.name}": msgspec.json.encode(kind).decode() for kind in draft.kinds}
    return {**{field: getattr(draft, field) for field in TEXTS}, **kinds}


def draft_from(game_id: str, values: Mapping[str, Any]) -> Draft:
    kinds = (one for key, one in values.items() if key not in TEXTS and one)
    texts = {field: values.get(field) or "" for field in TEXTS}
    return Draft(
        game_id, **texts, kinds=tuple(msgspec.json.decode(one, type=DraftKind) for one in kinds)
    )


def copy_of(game: Description, language: Language | None) -> Draft:
    """A new game like this one, which needs a title. A built-in one is copied in this language."""
    draft = replace(draft_of(game), id="", title="")
    if language is None:
        return draft
    one, several = (language.translations.ngettext(draft.one, draft.several, n) for n in (1, 2))
    kinds = tuple(replace(kind, name=language.message(kind.name)) for kind in draft.kinds)
    story = language.message(draft.story)
    return replace(draft, story=story, one=one, several=several, kinds=kinds)


def _kind(kind: Kind) -> DraftKind:
    count, amount, cards = str(len(kind.cards)), str(kind.amount), " ".join(kind.cards)
    return DraftKind(kind.name, count, kind.effect, amount, kind.picture, kind.say, cards)
