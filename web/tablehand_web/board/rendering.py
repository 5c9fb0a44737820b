"""Renders an update as the board's HTML."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, NamedTuple, get_args

from markupsafe import Markup

from tablehand.games.base import Game
from tablehand.games.parts import Part, Tile
from tablehand.language.speech import main_sound
from tablehand.model.cards import (
    ALL_CONTROLS,
    ANIMALS,
    CARDS,
    CONTROLS,
    GAMES,
    GO,
    GOODNIGHT,
    OOPS,
    Card,
)
from tablehand.model.events import Event, Player
from tablehand.table.public import STORAGE, Update
from tablehand.table.records import Pupil
from tablehand_web.board.house_rules import way_of
from tablehand_web.board.templating import Templates
from tablehand_web.http.screen_language import gettext, ngettext, shown_language

_IN_GAME = ("dealing", "playing", "over")
_SET_BY_A_GAME = ("headline", "portrait", "go_label", "yes_label", "no_label", "advises_no")
_FINISHING_CARDS = [card for card in CONTROLS if card not in (GO, OOPS, GOODNIGHT)]
# Storage has a notice of its own. Many tables lack the others, so only Settings lists their faults.
_NOT_BESIDE_THE_BOARD = (STORAGE, "voice", "lights", "buzzer", "buttons")


class Seat(NamedTuple):
    """A player as a board shows them."""

    name: str
    token: Card
    animal: str  # the name of its picture, and its class in the styles
    score: int | None  # or its standing; none in a game that is played together
    unit: str  # what the score counts, such as "points"
    on_turn: bool
    away: bool
    leads: bool  # or has won, once the game is over


class BoardRenderer:
    def __init__(self, templates: Templates) -> None:
        self._templates = templates

    def compile_templates(self) -> None:
        """Called while the first page loads, so that the first tap of a phase need not wait."""
        templates = self._templates
        for name in ("board", "banner", "controls", "notices", "phases", "plain", "stock"):
            templates.get_template(f"board/{name}.html")
        for game in templates.games:
            if templates.of_game(game, "board.html"):
                for file in game.folder.glob("*.html"):
                    templates.of_game(game, file.name)

    def render(
        self,
        update: Update,
        control: bool = False,
        address: str = "",
        replaying: bool = False,
        revealed: Sequence[Card] | None = None,
        pupils: Sequence[Pupil] = (),
    ) -> str:
        """The board's HTML. With `control` it has buttons."""
        state, details, templates = update.state, update.details, self._templates
        game = details.game
        seats = self._seats(update, game) if game else ()
        shown = {
            "state": state,
            "turn": next((at for at, one in enumerate(seats) if one.token == details.turn), None),
            "seats": seats,
            "faces": details.faces,
            "practice": details.practice,
            "can_flip": details.practice and control and details.turn is not None,
            "revealed": revealed,
        }
        own = None
        if game and state.phase in _IN_GAME and not details.closed:
            own = templates.render_of_game(game, "board.html", **shown)
        doer, news = self._news(update)
        return templates.get_template("board/board.html").render(
            shown,
            game=game,
            own_board=None if own is None else Markup(own),
            **{name: getattr(own, name, "") for name in _SET_BY_A_GAME},
            details=details,
            stock=_by_kind(details.parts),
            slots=_slots_in_order(details.faces),
            empty_place=Tile(faded=True),
            shelf=templates.games.on_shelf(update.settings.table.hidden_games, details.practice),
            names=update.names,
            prompt=details.enrolment
            and shown_language().sentence(details.enrolment.prompt, update.names),
            on_turn=next((seat for seat in seats if seat.token == details.turn), None),
            doer=doer,
            news=news,
            stories=[story.text for story in update.answer.stories],
            cue=main_sound(update.answer.events).name,
            finishing_card=game and _finishing_card(templates.games.start_card(game)),
            way=way_of(game, templates.games.rules_for(game, state.rules))
            if game and state.phase == "seating"
            else None,
            storage=state.device.parts.get(STORAGE),
            part_faults=[
                (name, part.problem)
                for name, part in state.device.parts.items()
                if part.problem and name not in _NOT_BESIDE_THE_BOARD
            ],
            pupils=pupils,
            walk_up=update.settings.table.walk_up > 0,
            control=control,
            address=address,
            replaying=replaying,
        )

    def line(self, update: Update) -> str:
        """What a screen reader announces."""
        return shown_language().line(update.answer.events, update.names) or update.state.said

    def _seats(self, update: Update, game: Game[Any]) -> tuple[Seat, ...]:
        details = update.details
        (title, values), rival = details.standing, details.rival
        has_company = details.result_kind != "alone" or rival
        return tuple(
            Seat(
                player.name,
                player.token,
                ANIMALS[player.token].lower(),
                value,
                gettext(title) if title else ngettext(*game.points, player.score),
                player.token == details.turn and not (rival and rival.on_turn),
                player.away,
                bool(has_company) and player.token in details.leaders,
            )
            for player, value in zip_longest(update.state.players, values)
        )

    def _news(self, update: Update) -> tuple[Card | None, str]:
        """Who just did something, and the caption for it. It leaves out whose turn it is."""
        caption = shown_language().caption
        events = [one for one in update.answer.events if one.words.message.event != "turn"]
        shown = [one for one, after in zip_longest(events, events[1:]) if not _implied(one, after)]
        lines = filter(None, [caption(event, update.names) for event in shown])
        doers = (one.fields.get("who") for one in events)
        doer = next((who for who in doers if isinstance(who, Player)), None)
        return doer, " ".join(lines) or self.line(update)


def _by_kind(parts: Sequence[Part]) -> dict[str, list[Part]]:
    """The stock parts under the name of their class, since each kind has its place on the board."""
    return {
        kind.__name__: [part for part in parts if isinstance(part, kind)] for kind in get_args(Part)
    }


def _slots_in_order(faces: Sequence[Card | None]) -> list[int]:
    """The practice deck's slots. If all are face up they are sorted, so each is easy to find."""
    if None in faces:
        return list(range(len(faces)))
    return [faces.index(card) for card in CARDS if card in faces]


def _implied(event: Event, after: Event | None) -> bool:
    """Whether a wordless move needs no caption, because the next words name its player."""
    if event.lines or after is None or not after.lines:
        return False
    return "who" in event.fields and event.fields["who"] == after.fields.get("who")


def _finishing_card(start_card: Card | None) -> Card:
    """The card that the Finish button taps. It must be a control card."""
    card = start_card or GAMES
    return card if card in ALL_CONTROLS else _FINISHING_CARDS[0]
