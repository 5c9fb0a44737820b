"""The page of people: names, pronunciations and animals, and merging two records."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlencode

import msgspec
from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from tablehand.model.cards import Card, parse_card
from tablehand.model.errors import BadField
from tablehand.model.people import (
    NAME_LIMIT,
    SPELLING_LIMIT,
    PersonId,
    alphabetical,
    check_count,
    spoken_name,
    visible,
)
from tablehand.table.commands import EditPeople, MergePeople, PersonEdit, Reseat
from tablehand.table.public import Listed
from tablehand_web.http.guard import only_in_control
from tablehand_web.http.responses import show_errors_on, shown_before, wants_page
from tablehand_web.http.screen_language import gettext, shown_language
from tablehand_web.services import services

routes = Blueprint("people", __name__)
routes.before_request(only_in_control)

_FIELDS = ("person", "name", "say_as", "animal")  # each row has one of each
_NEW_PERSON = PersonEdit(None, "")


class Fault(NamedTuple):
    edit: PersonEdit
    field: str


class Row(NamedTuple):
    edit: PersonEdit
    guest_of: Card | None = None


@routes.get("/people")
def people() -> str:
    return _page()


@routes.post("/people")
def save() -> ResponseReturnValue:
    check_count(len(request.form.getlist("person")) // 2)  # more rows than any real form has
    typed, several = _typed_rows(), request.form.get("several", "")
    show_errors_on(lambda error: _page(typed, several, error=error))
    check_count(len(names := [name for name in several.splitlines() if name.strip()]))
    changes = _changes(typed)
    edits = [*changes, *(PersonEdit(None, name) for name in names if visible(name))]
    try:
        services().controls.send(EditPeople(tuple(edits)))
    except BadField as error:
        if not wants_page():
            raise
        changed = {edit.person for edit in edits}
        suspects = [*(row for row in typed if row.person in changed), *edits[len(changes) :]]
        culprits = [edit for edit in suspects if _same(getattr(edit, error.field), error.value)]
        fault = Fault(culprits[-1], error.field) if culprits else None
        return _page(typed, several, shown_language().message(str(error)), fault=fault), 400
    if "merge" in request.form:  # what was typed is saved first, so that it is not lost
        chosen = {field: request.form.get(field, "") for field in ("keep", "drop")}
        return redirect(f"/people/merge?{urlencode(chosen)}", 303)
    return redirect(f"/people?saved={len(edits)}", 303)


@routes.post("/people/reseat")
def reseat() -> ResponseReturnValue:
    show_errors_on(lambda error: _page(error=error))
    services().controls.send(Reseat(parse_card(request.form.get("token", ""))))
    return redirect("/people?saved", 303)


@routes.get("/people/merge")
def ask_to_merge() -> str:
    show_errors_on(lambda error: _page(merge_error=error))
    keep, drop = _two_people()
    return render_template("people/merge.html", keep=keep, drop=drop)


@routes.post("/people/merge")
def merge() -> ResponseReturnValue:
    show_errors_on(lambda error: _page(merge_error=error))
    keep, drop = _two_people()
    services().controls.send(MergePeople(keep.id, drop.id))
    return redirect("/people?merged", 303)


def _page(
    typed: Sequence[PersonEdit] = (),
    several: str = "",
    error: str = "",
    merge_error: str = "",
    fault: Fault | None = None,
) -> str:
    everyone = sorted(services().controls.people(), key=lambda one: alphabetical(one.name))
    by_person = {edit.person: edit for edit in typed}
    rows = [
        Row(by_person.get(one.id, _as_edit(one)), one.guest_of)
        for one in sorted(everyone, key=lambda one: not one.name)
        if one.name or one.animal
    ]
    newcomers = [Row(edit) for edit in typed if edit.person is None] or [Row(_NEW_PERSON)]
    spellings = services().viewing.now().settings.voice.say_as
    return render_template(
        "people/people.html",
        unsayable=[
            one for one in everyone if one.name and not spoken_name(one.name, one.say_as, spellings)
        ],
        everyone=everyone,
        handed_on=services().controls.handed_on(),
        rows=rows,
        newcomers=newcomers,
        several=several,
        shown=msgspec.json.encode(_shown()).decode(),
        limits={"name": NAME_LIMIT, "say_as": SPELLING_LIMIT},
        fault=fault,
        error=error,
        merge_error=merge_error,
    )


def _changes(typed: Sequence[PersonEdit]) -> list[PersonEdit]:
    """The edits to save: only fields changed on this page, so other phones' changes stay."""
    shown = {row.person: row for row in (_NEW_PERSON, *_shown())}
    current = {one.id: _as_edit(one) for one in services().controls.people()}
    edits = []
    for row in typed:
        before = shown.get(row.person)
        if row == before:
            continue
        if before is None or row.person not in current:
            edits.append(row)
            continue
        changed = {
            one: getattr(row, one) for one in _FIELDS if getattr(row, one) != getattr(before, one)
        }
        edits.append(msgspec.structs.replace(current[row.person], **changed))
    return edits


def _shown() -> list[PersonEdit]:
    """The rows as the page first showed them. Another phone may have changed them since."""
    return shown_before(list[PersonEdit]) or [*map(_as_edit, services().controls.people())]


def _same(typed: str | None, value: str) -> bool:
    return (typed or "").casefold().split() == value.casefold().split()


def _as_edit(person: Listed) -> PersonEdit:
    return PersonEdit(person.id, person.name, person.say_as, person.animal)


def _typed_rows() -> list[PersonEdit]:
    try:
        return [
            PersonEdit(
                PersonId(person) if person else None,
                name.strip(),
                say_as.strip(),
                parse_card(animal) if animal else None,
            )
            for person, name, say_as, animal in zip(
                *map(request.form.getlist, _FIELDS), strict=True
            )
        ]
    except ValueError:
        abort(400, gettext("each row needs a person, a name, a say_as and an animal"))


def _two_people() -> tuple[Listed, Listed]:
    """The two people to merge. The one whose name stays comes first, and is never a guest."""
    known = {str(person.id): person for person in services().controls.people()}
    keep, drop = (known.get(request.values.get(field, "")) for field in ("keep", "drop"))
    if keep is None or drop is None or keep is drop:
        abort(400, gettext("choose two different people to merge"))
    if not (keep.name or drop.name):
        abort(400, gettext("give one of the two a name first"))
    services().controls.check_merge(keep.id, drop.id)
    return (keep, drop) if keep.name else (drop, keep)
