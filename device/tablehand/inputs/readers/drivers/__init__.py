"""One file for each kind of reader. This module finds them, and parses the specs that name them."""

import pkgutil
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields
from functools import cache
from importlib import import_module
from typing import Any

from tablehand.inputs.readers.driver import Driver, Option, ReaderSpec
from tablehand.model.errors import TablehandError, nearest, quoted

LENGTH_LIMIT = 1000
DEFAULT_KIND = "rc522"  # tried under `auto`, and when no reader is named
_PC_SC = re.compile(r"acr ?-?\d{2}|acs|pc[/-]?sc|ccid|omnikey|scl ?3711|cyberjack|smart ?card")


@cache
def all_drivers() -> dict[str, Driver]:
    modules = [import_module(f"{__name__}.{file.name}") for file in pkgutil.iter_modules(__path__)]
    return {module.DRIVER.kind: module.DRIVER for module in modules}


def default_reader(auto: ReaderSpec | None = None) -> ReaderSpec:
    """The spec of the default reader, with the options that were given to `auto`."""
    _, mark, options = (auto.text.strip() if auto else "").partition("?")
    return parse_spec(f"{DEFAULT_KIND}{mark}{options}")


def parse_spec(text: str) -> ReaderSpec:
    """Parses `KIND[:TARGET][?OPTION=VALUE&…]`, or raises an error that names the mistake."""
    try:
        if len(text) > LENGTH_LIMIT or not text.isprintable():
            raise TablehandError(f"a spec is one line of at most {LENGTH_LIMIT} characters")
        device, _, query = text.strip().partition("?")
        kind, target = _kind_and_target(device)
        values = dict(_option(kind, pair) for pair in re.split("[&?]", query) if pair)
    except TablehandError as error:
        raise TablehandError(f"reader {quoted(text, 80)}: {error}") from None
    if driver := all_drivers().get(kind):
        values = {**driver.defaults, **values, "uses_spi": driver.uses_spi}
    shared = {
        each.name: values.pop(each.name) for each in fields(ReaderSpec) if each.name in values
    }
    return ReaderSpec(text, kind, target, **shared, own=values)


def _options_by_kind() -> dict[str, Mapping[str, Option]]:
    """`auto` and `none` have no driver. `auto` takes the default reader's own options."""
    options = {kind: driver.options for kind, driver in all_drivers().items()}
    own = {name: options[DEFAULT_KIND][name] for name in all_drivers()[DEFAULT_KIND].defaults}
    return {"auto": own, **options, "none": {}}


def _kind_and_target(device: str) -> tuple[str, str]:
    if device.startswith("/"):
        kind = "keyboard" if device.startswith("/dev/input/") else "serial"
        raise TablehandError(f"the kind comes first; did you mean {kind}:{device}?")
    name, _, target = (part.strip() for part in device.partition(":"))
    kind, kinds = name.lower(), _options_by_kind()
    if kind not in kinds:
        meant = "pcsc" if _PC_SC.search(kind) else nearest(kind, kinds)
        raise TablehandError(
            f"unknown kind; did you mean {meant}? The kinds are {', '.join(kinds)}"
        )
    if not (driver := all_drivers().get(kind)):
        if target:
            raise TablehandError(f"{kind} stands alone")
    elif driver.uses_spi:
        target = target or "0.0"
        if not re.fullmatch(r"[0-9]{1,2}\.[0-9]", target):
            raise TablehandError(f"name the SPI bus and device, like {kind}:0.1")
    elif driver.listed_as == "serial" and not target:
        raise TablehandError(f"name its port, like {kind}:/dev/ttyUSB0")
    return kind, target


def _option(kind: str, pair: str) -> tuple[str, Any]:
    name, _, text = (part.strip() for part in pair.partition("="))
    name, known = name.lower(), _options_by_kind()[kind]
    if name not in known:
        hint = f"did you mean {nearest(name, known)}? It has {', '.join(known)}" if known else ""
        raise TablehandError(f"{kind} has no option {quoted(name)}; {hint or 'it takes none'}")
    with suppress(ValueError):
        if known[name].is_valid(value := known[name].convert(text)):
            return name, value
    raise TablehandError(f"{name} must be {known[name].expected}, not {quoted(text)}")
