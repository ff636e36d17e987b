"""A hotspot's value. It is always kept as text, so `true` equals "true", and 22 equals "22"."""

import re
from typing import NamedTuple

from drillbay.formats.fields import Value

TRUE, FALSE = "true", "false"
SWITCHED = {TRUE: True, FALSE: False}
_LEADING_NUMBER = re.compile(r"\s*[-+]?(?:[0-9]{1,30}(?:\.[0-9]{0,30})?|\.[0-9]{1,30})")


class Address(NamedTuple):
    """Where one value is."""

    unit: str
    key: str

    def __str__(self) -> str:
        return f"{self.unit}.{self.key}"


def as_text(value: bool | float | str) -> str:
    if isinstance(value, bool):
        return TRUE if value else FALSE
    return value if isinstance(value, str) else f"{value + 0.0:.15g}"


def is_truthy(value: str) -> bool:
    return value.casefold() not in ("", FALSE, "0", "off")


def number_in(value: str) -> float | None:
    """The number that it starts with, as in "85%"."""
    found = _LEADING_NUMBER.match(value)
    return float(found.group()) if found else None


def read_value(value: Value) -> str | None:
    written = value.node.value
    if isinstance(written, float) and abs(written) >= 1e15:
        value.error("a number of over 15 digits is not kept exactly. Put it in double quotes.")
    if isinstance(written, bool | float):
        return as_text(written)
    if isinstance(written, str):
        return value.string(None)
    value.expected("text, a number, true or false")
    return None
