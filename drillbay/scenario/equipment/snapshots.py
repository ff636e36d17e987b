"""A unit's values as a host sees, saves and restores them."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np

from drillbay.errors import UnusableError
from drillbay.formats.equipment.installation import Installation, Setting, Unit
from drillbay.formats.equipment.start import Start
from drillbay.formats.equipment.types import Hotspot, states_of
from drillbay.formats.equipment.values import FALSE, TRUE, Address, as_text, number_in
from drillbay.formats.jsonc import LONGEST_TEXT
from drillbay.formats.problems import quoted
from drillbay.scenario.equipment.values import Values

Plain: TypeAlias = bool | int | float | str


def view_of(unit: Unit, values: Values) -> dict[str, Plain]:
    return {key: _plain(each, values[Address(unit.id, key)]) for key, each in unit.by_key.items()}


def snapshot_of(unit: Unit, values: Values) -> dict[str, Plain]:
    view = view_of(unit, values)
    return {"version": unit.type.snapshot_version, **{key: view[key] for key in _saved(unit)}}


def restored(unit: Unit, values: Values, snapshot: Mapping[str, Any]) -> dict[str, str]:
    """Every key's value once `snapshot` is restored. What no snapshot holds stays as it is."""
    saved, given = set(_saved(unit)), {}
    for key, hotspot in unit.by_key.items():
        if key in saved and snapshot.get(key) is not None:
            given[key] = value_for(unit, hotspot, snapshot[key])
        elif key not in saved and not unit.source_of(key):
            given[key] = values[Address(unit.id, key)]
    presets = tuple(Setting(Address(unit.id, key), value) for key, value in given.items())
    start = Start(Installation((unit,), presets))
    return {key: start(Address(unit.id, key)) for key in unit.by_key}


def value_for(unit: Unit, hotspot: Hotspot, given: object) -> str:
    """Raises `UnusableError` for one that it cannot have."""
    given = given.item() if isinstance(given, np.generic) else given
    usable = isinstance(given, str) and len(given) <= LONGEST_TEXT
    usable = usable or (isinstance(given, int | float) and abs(given) < 1e300)
    if not (usable and isinstance(given, int | float | str)):
        raise UnusableError(
            f"{quoted(hotspot.key)} takes a bool, a finite number or text of at most "
            f"{LONGEST_TEXT:,} characters, and was given a {type(given).__name__} that is none."
        )
    value = hotspot.meant(as_text(given))
    strict = hotspot.is_control or (hotspot.kind == "state" and hotspot.is_two_state)
    allowed = states_of(unit.sharing(hotspot.key))
    if strict and allowed and value not in (*allowed, hotspot.default):
        states = ", ".join(map(quoted, allowed))
        raise UnusableError(
            f"{quoted(value)} is no state of {quoted(hotspot.key)}. Choose from {states}."
        )
    return value


def _saved(unit: Unit) -> list[str]:
    keys = unit.by_key if unit.type.saved is None else unit.type.saved
    return [key for key in keys if key in unit.by_key]


def _plain(hotspot: Hotspot, value: str) -> Plain:
    """What is printed stays text, and so does a number that would not be written back the same."""
    if hotspot.kind in ("display", "screen"):
        return value
    if value in (TRUE, FALSE):
        return value == TRUE
    number = number_in(value)
    if number is None or as_text(number) != value:
        return value
    return int(number) if number.is_integer() else number
