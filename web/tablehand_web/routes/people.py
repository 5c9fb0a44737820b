"""The page of people: names, pronunciations and animals, and merging two records."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple
from urllib.parse import urlencode

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from tablehand.formats.classlist import parse_names
from tablehand.model.cards import ANIMALS, Card, parse_card
from tablehand.model.errors import BadField
from tablehand.model.people import (
    NAME_LIMIT,
    SPELLING_LIMIT,
    PersonId,
    alphabetical,
    check_count,
    spoken_name,
)
from tablehand.model.typed import folded
from tablehand.table.commands import EditPeople, MergePeople, PersonEdit, Reseat
from tablehand.table.public import Listed
from tablehand_web.http.guard import only_in_control
from tablehand_web.http.responses import show_errors_on, wants_page
from tablehand_web.http.screen_language import gettext, shown_language
from tablehand_web.http.stale import Comparison, Value, compare, is_now, shown_or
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
    comparison = _compared(typed)
    typed = _on_top_of_the_others(typed, comparison)
    show_errors_on(lambda error: _page(typed, several, error=error))
    comparison.refuse_clashes(partial(_described, comparison))
    check_count(len(names := parse_names(several)))
    changes = [row for row in typed if row not in (_NEW_PERSON, *_rows_now().values())]
    edits = [*changes, *(PersonEdit(None, name) for name in names)]
    try:
        services().controls.send(EditPeople(tuple(edits)))
    except BadField as error:
        if not wants_page():
            raise
        culprits = [edit for edit in edits if _same(getattr(edit, error.field), error.value)]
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
    return render_template("people/merge.html", keep=keep, drop=drop, shown=_names(keep, drop))


@routes.post("/people/merge")
def merge() -> ResponseReturnValue:
    show_errors_on(lambda error: _page(merge_error=error))
    keep, drop = _two_people()
    comparison = compare({}, now := _names(keep, drop), relies_on=now)
    comparison.refuse_clashes(partial(_described, comparison))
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
        shown=_values(_rows_now().values()),
        limits={"name": NAME_LIMIT, "say_as": SPELLING_LIMIT},
        fault=fault,
        error=error,
        merge_error=merge_error,
    )


def _rows_now() -> dict[PersonId | None, PersonEdit]:
    return {one.id: _as_edit(one) for one in services().controls.people()}


def _values(rows: Iterable[PersonEdit]) -> dict[str, Value]:
    """The rows under keys such as `name 7`, and who holds each animal under `holder KS`."""
    values: dict[str, Value] = {}
    for row in rows:
        values |= {f"{field} {row.person}": getattr(row, field) for field in _FIELDS[1:]}
        values |= {f"holder {row.animal}": row.person} if row.animal else {}
    return values


def _names(*people: Listed) -> dict[str, Value]:
    return {f"name {one.id}": one.name for one in people}


def _compared(typed: Sequence[PersonEdit]) -> Comparison:
    """Giving out an animal relies on who has it, and on the row still being the same person."""
    now = _values(_rows_now().values())
    shown, relied_on = shown_or(now), []
    for row in typed:
        names_a_guest = row.name and not shown.get(f"name {row.person}")
        if row.animal and (names_a_guest or row.animal != shown.get(f"animal {row.person}")):
            relied_on += [f"holder {row.animal}", f"name {row.person}"]
    sent = _values(row for row in typed if row.person is not None)
    return compare({key: one for key, one in sent.items() if "holder" not in key}, now, relied_on)


def _on_top_of_the_others(typed: Sequence[PersonEdit], comparison: Comparison) -> list[PersonEdit]:
    """The rows as they are now, with what this phone has changed and no other phone has.

    A name that was meant for an animal which someone else has taken becomes a new person.
    """
    now, rows = _rows_now(), []
    for row in typed:
        keys = {field: f"{field} {row.person}" for field in _FIELDS[1:]}
        mine = {
            field: comparison.mine[key] for field, key in keys.items() if key in comparison.mine
        }
        clashes = {f"holder {row.animal}", *keys.values()}.intersection(comparison.clashes)
        if row.person is None or (row.person not in now and not clashes and mine):
            rows.append(replace(row, animal=None) if clashes else row)
        elif clashes and row.name and not comparison.shown.get(keys["name"]):
            rows.append(PersonEdit(None, row.name, row.say_as))
        elif row.person in now:
            rows.append(now[row.person] if clashes else replace(now[row.person], **mine))
    return rows


def _described(comparison: Comparison, key: str) -> str:
    """Tells this phone what another has changed."""
    shown, now, (field, _, whose) = comparison.shown, comparison.now, key.partition(" ")

    def animal(token: Value) -> str:
        return gettext(ANIMALS.get(str(token), "None"))

    if field == "holder":
        return is_now(animal(whose), str(now.get(f"name {now.get(key)}") or ""))
    name = str(shown.get(f"name {whose}") or animal(shown.get(f"animal {whose}")))
    if key not in now:
        return gettext("{name} has been erased or merged").format(name=name)
    if field == "say_as":
        name = f"{name}, {gettext('Say it like this')}"
    return is_now(name, animal(now[key]) if field == "animal" else str(now[key]))


def _same(typed: str | None, value: str) -> bool:
    return folded(typed or "") == folded(value)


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
    services().history.check_merge(keep.id, drop.id)
    return (keep, drop) if keep.name else (drop, keep)
