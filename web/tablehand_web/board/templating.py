"""The Jinja environment, and the templates that games bring with them."""

import logging
from collections.abc import Callable
from typing import Any

from flask import current_app
from flask.sansio.app import App
from flask.templating import Environment
from jinja2 import ChoiceLoader, FunctionLoader, StrictUndefined, Template
from jinja2.environment import TemplateModule
from markupsafe import Markup
from werkzeug.local import LocalProxy

from tablehand.games.base import Game
from tablehand.games.flip.described import DescribedGame
from tablehand.games.flip.game import FlipGame
from tablehand.games.registry import Games
from tablehand.model.cards import ALL_CONTROLS, ANIMALS, CARDS
from tablehand.printing import unprintable
from tablehand_web.board import art
from tablehand_web.http.once import once_field
from tablehand_web.http.screen_language import gettext, ngettext, shown_language
from tablehand_web.http.stale import shown_field

_log = logging.getLogger(__name__)


class Templates(Environment):
    """The Jinja environment. A game's template is named `ID:FILE`, or `./FILE` by its siblings."""

    def __init__(self, app: App, **options: Any) -> None:
        strict = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
        super().__init__(app, **options, **strict, cache_size=-1, extensions=["jinja2.ext.i18n"])
        self.policies["ext.i18n.trimmed"] = True
        self._of_games: dict[str, Template | None] = {}
        self._reported: set[str] = set()

    def set_up(self, games_now: Callable[[], Games]) -> None:
        """Adds the filters and globals. They look up the language and the games on each call."""
        self._games_now, games = games_now, games_now()
        assert self.loader is not None
        self.loader = ChoiceLoader([FunctionLoader(self._source_in_game), self.loader])
        self.newstyle_gettext = True  # `{% trans %}` then passes its fields to `_gettext`
        self.filters["bdi"] = Markup("<bdi>{}</bdi>").format
        self.filters["translated"] = translated
        self.filters["pips"] = art.pips
        self.filters["size_class"] = size_class
        self.filters["date"] = lambda iso: shown_language().date(iso)
        self.filters["language_tag"] = lambda code: code.replace("_", "-")
        self.tests["flip"] = lambda game: isinstance(game, FlipGame)
        self.tests["described"] = lambda game: isinstance(game, DescribedGame)
        self.globals.update(
            _=_gettext,
            gettext=_gettext,
            ngettext=_ngettext,
            games=LocalProxy(games_now),
            styled_games=[game for game in games if (game.folder / "style.css").is_file()],
            all_cards=CARDS,
            control_cards=ALL_CONTROLS,
            animals={token: animal.lower() for token, animal in ANIMALS.items()},
            animal_name=lambda token: shown_language().translate(ANIMALS[token]),
            language=LocalProxy(shown_language),
            translated=translated,
            card_name=art.card_name,
            sprite=art.Sprite(game.folder for game in games),
            icon=art.icon,
            symbol=art.symbol,
            pips=art.pips,
            qr_code=art.qr_code,
            unprintable=unprintable,
            once_field=once_field,
            shown_field=shown_field,
        )

    @property
    def games(self) -> Games:
        return self._games_now()

    def join_path(self, template: str, parent: str) -> str:
        if template.startswith("./"):
            return f"{parent.partition(':')[0]}:{template[2:]}"
        return template

    def of_game(self, game: Game[Any], file: str) -> Template | None:
        """A game's compiled template, or None if it is missing or broken."""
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
        """Renders a game's template. Gives None if it is missing or raises."""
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


def _gettext(text: str, /, **fields: object) -> Markup:
    """Translates a template's line. Jinja's own `_` cannot change "y Inés" into "e Inés"."""
    return Markup(shown_language().fitted(gettext(text), fields)) % fields


def _ngettext(singular: str, plural: str, count: int, /, **fields: object) -> Markup:
    fields = {"num": count, **fields}
    return Markup(shown_language().fitted(ngettext(singular, plural, count), fields)) % fields


def translated(text: str, game: Game[Any] | None = None) -> str:
    """Translates a text. One that belongs to a game is looked up in that game's catalogue first."""
    language = shown_language()
    return (language.for_game(game.id) if game else language).message(text)


def size_class(name: str) -> str:
    """The CSS class that shrinks a long name, so that a word of ten letters fits on a line."""
    longest = max(map(len, name.split()), default=0)
    if longest > 10 or len(name) > 16:
        return "longer"
    return "long" if longest > 7 or len(name) > 10 else "middling" if len(name) > 5 else ""
