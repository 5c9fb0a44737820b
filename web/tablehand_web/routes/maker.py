"""The form on which a parent makes a flip game. It works without scripts too."""

from collections.abc import Mapping
from typing import Any

from flask import Blueprint, Response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from tablehand.formats import gamefile
from tablehand.games.flip import pictures
from tablehand.games.flip.described import MadeGame
from tablehand.games.flip.description import NOBODY_WINS, USABLE_CARDS, WITH_AMOUNT, Description
from tablehand.games.flip.game import description_of
from tablehand.model.errors import TablehandError
from tablehand.model.events import translatable
from tablehand.model.wording import joined
from tablehand.table.commands import SaveGame
from tablehand_web.http.guard import only_in_control
from tablehand_web.http.responses import show_errors_on, wants_page, wav
from tablehand_web.http.screen_language import gettext, shown_language
from tablehand_web.http.stale import Values, compare, is_now, shown_or
from tablehand_web.making.draft import (
    TEXTS,
    Draft,
    DraftKind,
    copy_of,
    draft_from,
    draft_of,
    submitted,
    values_of,
)
from tablehand_web.making.trying import one_flip, seldom_has_a_winner
from tablehand_web.routes.own_games import own_game
from tablehand_web.services import services

routes = Blueprint("maker", __name__)
routes.before_request(only_in_control)

# The form's own words for the keys of a file, and for the parts of a draft.
_LABELS = {
    "title": translatable("Title"),
    "story": translatable("Story"),
    "thing": translatable("What is collected"),
    "one": translatable("One"),
    "several": translatable("Several"),
    "name": translatable("Name"),
    "count": translatable("Cards"),
    "amount": translatable("How many"),
    "say": translatable("What the table says"),
}


@routes.get("/maker/edit")
def begin() -> str:
    """The form: empty, or filled in from `?game=ID` to change it, or from `?copy=ID`."""
    if game_id := request.args.get("game"):
        return _form(draft_of(own_game(game_id)))
    if game_id := request.args.get("copy"):
        game = services().viewing.games.named(game_id)
        language = None if isinstance(game, MadeGame) else shown_language().for_game(game.id)
        return _form(copy_of(description_of(game), language))
    return _form(Draft(kinds=(DraftKind(count="8"),)))


@routes.post("/maker/edit")
def change() -> ResponseReturnValue:
    """Each button sends the whole form. Only Save stores anything."""
    draft, form = submitted(request.form), request.form
    _first_shown(draft)  # a form that is not whole could not be shown again with the error
    if "add" in form:
        kinds = (*draft.kinds, DraftKind())[: gamefile.MOST_KINDS]
        return _form(replace(draft, kinds=kinds), focus=len(kinds))
    if (number := form.get("remove", type=int)) is not None:
        kinds = tuple(kind for at, kind in enumerate(draft.kinds, start=1) if at != number)
        return _form(replace(draft, kinds=kinds), focus=min(number, len(kinds)))
    if "save" not in form:
        return _form(draft)
    show_errors_on(lambda error: _form(draft, error=error))
    games = services().viewing.games
    try:
        game = draft.checked(draft.id or games.free_id(gamefile.id_for(draft.title), games.made))
    except gamefile.Mistake as mistake:
        if not (wants_page() and (field := _field_of(mistake))):
            raise
        return _form(draft, faults={field: shown_language().message(mistake.problem)}), 400
    _refuse_if_changed(game, draft)
    services().controls.send(SaveGame(game))
    return redirect(f"/maker?saved={game.id}", 303)


@routes.post("/maker/outline")
def outline() -> str:
    """The part of the form that says which cards to use, for the script to keep up to date."""
    return render_template("maker/outline.html", **_outline(submitted(request.form)))


@routes.get("/maker/hear")
def hear() -> Response:
    """What the table would say for the one kind in the query."""
    game = MadeGame(submitted(request.args).filled_in().checked("draft"))
    return wav(services().viewing.sample_audio(one_flip(game)))


def _refuse_if_changed(game: Description, draft: Draft) -> None:
    """If another phone has saved this game meanwhile, shows the form again with both changes."""
    now, sent = _saved_values(draft), values_of(game)
    keys = [*sent, *now, *shown_or(now)]
    changes = compare({key: sent.get(key) for key in keys}, now, relies_on=keys)
    both = draft_from(draft.id, {**dict.fromkeys(sent), **now, **changes.mine}) if now else draft
    show_errors_on(lambda error: _form(both, error=error, shown=now))

    def described(key: str) -> str:
        if not now:
            return gettext("The game is removed.").rstrip(".")
        if key in TEXTS:
            return is_now(_label(key), str(now.get(key, "")))
        return gettext("The kind of card {name} was changed, added or removed").format(
            name=key.partition(" ")[2]
        )

    changes.refuse_clashes(described)


def _first_shown(draft: Draft) -> Values:
    """The game as it was when the form was opened, however often kinds were added since."""
    return shown_or(_saved_values(draft))


def _saved_values(draft: Draft) -> Values:
    return values_of(
        next((one for one in services().viewing.games.made if one.id == draft.id), None)
    )


def _field_of(mistake: gamefile.Mistake) -> str | None:
    """The name of the form's field for a key of the file, if it has one."""
    if mistake.key not in _LABELS:
        return None
    return f"{mistake.key}-{mistake.kind}" if mistake.kind else mistake.key


def _label(key: str) -> str:
    return gettext(_LABELS[key])


def _form(
    draft: Draft,
    focus: int = 0,
    error: str = "",
    faults: Mapping[str, str] | None = None,
    shown: Values | None = None,
) -> str:
    return render_template(
        "maker/form.html",
        draft=draft,
        focus=focus,
        error=error,
        faults=faults or {},
        shown=_first_shown(draft) if shown is None else shown,
        limits=gamefile,
        most_cards=len(USABLE_CARDS),
        with_amount=WITH_AMOUNT,
        pictures=pictures,
        **_outline(draft),
    )


def _outline(draft: Draft) -> dict[str, Any]:
    shown: dict[str, Any] = {"game": None, "problem": "", "nobody_wins": NOBODY_WINS}
    try:
        shown["game"] = game = MadeGame(draft.filled_in().checked("draft"))
    except gamefile.Mistake as mistake:
        kind = mistake.kind and gettext("Kind of card %(number)s") % {"number": mistake.kind}
        place = [kind, mistake.key in _LABELS and _label(mistake.key), mistake.problem]
        return shown | {"problem": joined(": ", filter(None, place))}
    except TablehandError as error:
        return shown | {"problem": str(error)}
    enrolled = services().viewing.now().details.enrolled
    lacking = [card for card in game.cards if enrolled and card not in enrolled]
    return shown | {"lacking": lacking, "seldom": seldom_has_a_winner(game)}
