"""The languages of one table, each loaded when it is first wanted."""

from dataclasses import replace

import msgspec

from tablehand.games.registry import Games
from tablehand.language import catalogue
from tablehand.language.text import Language
from tablehand.model.errors import TablehandError
from tablehand.settings import Settings
from tablehand.table.public import Update


class Languages:
    def __init__(self, games: Games) -> None:
        self._games = games
        self.codes = catalogue.codes()
        self._loaded: dict[str, Language] = {}

    def __getitem__(self, code: str) -> Language:
        """The language with this code, or English if its catalogue has gone."""
        if code not in self._loaded:
            try:
                known = catalogue.checked_code(code)
            except TablehandError:
                known = catalogue.ENGLISH
            self._loaded[code] = Language(self._games, code) if code == known else self[known]
        return self._loaded[code]

    def chosen_in(self, settings: Settings) -> Language:
        return self[settings.table.language]


def in_language(update: Update, language: Language) -> Update:
    """Translates an update for a screen whose language is not the table's."""
    state = update.state
    if state.language == language.code:
        return update
    names = language.names(update.people)
    reworded = msgspec.structs.replace(
        state,
        players=[msgspec.structs.replace(one, name=names[one.token]) for one in state.players],
        turn=update.details.turn and names[update.details.turn],
        winners=[names[token] for token in update.details.leaders] if state.winners else [],
        said=language.for_game(state.game).line(update.said_events, names),
        language=language.code,
    )
    return replace(update, state=reworded, names=names)
