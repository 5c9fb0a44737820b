"""The Jinja environment, and the templates that games bring with them."""

import logging
from collections.abc import Callable, Hashable, Iterable, MutableMapping
from functools import lru_cache
from itertools import repeat
from typing import Any

from flask import current_app
from flask.sansio.app import App
from flask.templating import Environment
from jinja2 import ChoiceLoader, FunctionLoader, StrictUndefined, Template
from jinja2.environment import TemplateModule
from markupsafe import Markup
from werkzeug.local import LocalProxy

from tablehand.games.base import Game
from tablehand.games.registry import Games
from tablehand.language.text import Language
from tablehand.model.cards import ANIMALS, CARDS, CONTROLS
from tablehand_web.board import art
from tablehand_web.http.answers import gettext, ngettext
from tablehand_web.http.screen_language import shown_language

_log = logging.getLogger(__name__)
_PICTURES = {token: animal.lower() for token, animal in ANIMALS.items()}


class Templates(Environment):
    """A game's template is named `ID:FILE`. It finds the others in its folder as `./FILE`."""

    def __init__(self, app: App, **options: Any) -> None:
        strict = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
        super().__init__(app, **options, **strict, cache_size=-1, extensions=["jinja2.ext.i18n"])
        self.policies["ext.i18n.trimmed"] = True
        self._of_games: dict[str, Template | None] = {}
        self._reported: set[str] = set()

    def set_up(self, games: Games) -> None:
        """One set of templates serves every language, so each global asks which is shown."""
        self.games = games
        assert self.loader is not None
        self.loader = ChoiceLoader([FunctionLoader(self._source_in_game), self.loader])
        self.install_gettext_callables(  # type: ignore[attr-defined]
            gettext, ngettext, newstyle=True
        )
        self.filters["bdi"] = Markup("<bdi>{}</bdi>").format
        self.filters["size_class"] = size_class
        self.filters["date"] = lambda iso: shown_language().date(iso)
        self.filters["language_tag"] = lambda code: code.replace("_", "-")
        self.globals.update(
            _=_quick_gettext,
            gettext=_quick_gettext,
            ngettext=_ngettext,
            games=games,
            styled_games=[game for game in games if (game.folder / "style.css").is_file()],
            all_cards=CARDS,
            control_cards=CONTROLS,
            animals=_PICTURES,
            animal_name=lambda token: shown_language().translate(ANIMALS[token]),
            language=LocalProxy(shown_language),
            translated=lambda text: shown_language().message(text),
            card_name=lambda card, article=False: shown_language().card(card, article),
            sprite=art.Sprite(game.folder for game in games),
            icon=art.icon,
            pips=lambda card: art.pips(card, shown_language()),
            qr_code=art.qr_code,
            emblem=emblem,
            cached=cached,
            cached_each=cached_each,
        )

    def join_path(self, template: str, parent: str) -> str:
        if template.startswith("./"):
            return f"{parent.partition(':')[0]}:{template[2:]}"
        return template

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own ChainMap is slow to copy, and every render copies it."""
        return {**self.globals, **(d or {})}

    def of_game(self, game: Game[Any], file: str) -> Template | None:
        name = f"{game.id}:{file}"
        if name not in self._of_games:
            try:
                found = self.get_template(name) if (game.folder / file).is_file() else None
            except Exception as error:
                found = None
                self._report(name, error)
            self._of_games[name] = found
        return self._of_games[name]

    def render_of_game(self, game: Game[Any], file: str, **values: Any) -> TemplateModule | None:
        """None if the game has no such template, or if it raises."""
        if template := self.of_game(game, file):
            try:
                return template.make_module({"game": game, "helpers": game.page_helpers, **values})
            except Exception as error:
                self._report(f"{game.id}:{file}", error)
        return None

    def _source_in_game(self, name: str) -> str | None:
        game_id, _, file = name.partition(":")
        game = self.games.find(game_id)
        return (game.folder / file).read_text("utf-8-sig") if game else None

    def _report(self, name: str, error: Exception) -> None:
        if name not in self._reported:
            self._reported.add(name)
            _log.warning("The plain page stands in for %s. %r", name, error)


def templates() -> Templates:
    found = current_app.jinja_env
    assert isinstance(found, Templates)
    return found


def _quick_gettext(text: str, /, **fields: object) -> Markup:
    """Jinja's own `_` is three calls deep, and formats even a line that has no fields."""
    language = shown_language()
    if not fields:
        return _plain(language, text)
    return Markup(language.fitted(language.translate(text), fields)) % fields


def _ngettext(singular: str, plural: str, count: int, /, **fields: object) -> Markup:
    fields = {"num": count, **fields}
    return Markup(shown_language().fitted(ngettext(singular, plural, count), fields)) % fields


@lru_cache(maxsize=512)
def _plain(language: Language, text: str) -> Markup:
    return Markup(language.translate(text)) % {}


def size_class(name: str) -> str:
    """The styles shrink a name by this, so that a word of ten letters stays whole."""
    longest = max(map(len, name.split()), default=0)
    if longest > 10 or len(name) > 16:
        return "longer"
    return "long" if longest > 7 or len(name) > 10 else "middling" if len(name) > 5 else ""


def emblem(game: Game[Any]) -> str:
    return game.cover[len(game.cover) // 2] if game.cover else "card"


def cached(macro: Callable[..., Markup], *arguments: Hashable) -> Markup:
    """Calls an imported macro, or gives what it gave before. A tap changes few pieces."""
    return _called(shown_language(), macro, *arguments)


def cached_each(macro: Callable[..., Markup], items: Iterable[Hashable]) -> Markup:
    return Markup("".join(map(_called, repeat(shown_language()), repeat(macro), items)))


@lru_cache(maxsize=768)
def _called(_: Language, macro: Callable[..., Markup], *arguments: Hashable) -> Markup:
    return macro(*arguments)
