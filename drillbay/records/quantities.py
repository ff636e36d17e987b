"""A measurement and its limit, in words and real units. The Arabic is model-written."""

import math
from collections.abc import Mapping
from typing import Any

from drillbay.formats.scene import Text
from drillbay.records.wording import fill
from drillbay.scenario.goals import AT_LEAST
from drillbay.ui.figures import about, exact, figure, under, within

_AT_LEAST = Text("at least {}", "{} على الأقل")
_AT_MOST = Text("at most {}", "{} كحد أقصى")
_UNDER = Text("under {}", "أقل من {}")
_OVER = Text("more than {}", "أكثر من {}")
_ANY = 1e-9
"""The least that a gate asks for, where it asks only that there be some."""
UNITS = {
    "m": Text("m", "م"),
    "cm": Text("cm", "سم"),
    "mm": Text("mm", "مم"),
    "m/s": Text("m/s", "م/ث"),
    "s": Text("s", "ث"),
    "kg": Text("kg", "كغ"),
    "g": Text("g", "غ"),
    "N": Text("N", "نيوتن"),
    "N s": Text("N·s", "نيوتن·ث"),
    "N m": Text("N·m", "نيوتن·م"),
    "J": Text("J", "جول"),
    "rad": Text("rad", "راديان"),
    "bar": Text("bar", "بار"),
    "ml": Text("ml", "مل"),
}
_SHOWN = {
    "distance": ("mm", 1000.0, 1),
    "pressure": ("bar", 1.0, 3),
    "mass": ("g", 1000.0, 1),
    "force": ("N", 1.0, 1),
    "rise": ("cm", 100.0, 1),
    "climb": ("m/s", 1.0, 2),
    "catches": ("", 1.0, 0),
}
"""What a quantity is shown in, how many of those make the log's unit, and the decimals."""


def amount(number: str, unit: str) -> Text:
    """A count or a share has no unit. The marks keep a sign or an exponent with its number."""
    if unit in ("", "count", "share"):
        return Text(number)
    name = UNITS.get(unit, Text(unit))
    return Text(f"{number}\u00a0{name.en}", f"\u200f\u200e{number}\u200f\u00a0{name.get('ar')}")


def against_limit(fields: Mapping[str, Any]) -> tuple[Text, Text]:
    """What a `stepFailed` measured and required. Rounding never carries one across the other."""
    quantity, measured, required = fields.get("quantity"), fields["measured"], fields["required"]
    if quantity == "angle":
        value, aim, slack = map(math.degrees, (measured, required, fields["tolerance"]))
        degrees = about(value, aim, slack, 1)
        was, target, tolerance = (f"{figure(each, 1)}°" for each in degrees)
        return Text(was), Text(f"{target} ± {tolerance}")
    if quantity == "alignment":
        angle, most = within(math.degrees(measured), math.degrees(required), 1)
        return Text(f"{figure(angle, 1)}°"), fill(_AT_MOST, f"{figure(most, 1)}°")
    if fields.get("reason") in ("tooFar", "timeExceeded"):
        value, most = within(measured, required, 2)
        limit = amount(exact(most), fields["unit"])
        return amount(figure(value, 2), fields["unit"]), fill(_AT_MOST, limit)
    if quantity not in _SHOWN:  # a plugin's, whose sense is not known
        unit = str(fields.get("unit") or "")
        return _any(measured, unit), _any(required, unit)
    unit, factor, decimals = _SHOWN[quantity]
    shown = figure(under(measured * factor, required * factor, decimals), decimals)
    bound = _AT_LEAST if quantity in AT_LEAST else _UNDER
    return amount(shown, unit), fill(bound, amount(exact(required * factor), unit))


def against_gate(fields: Mapping[str, Any]) -> tuple[Text, Text]:
    """The same of a robot's `gateChecked`."""
    bound, words = ("most", _AT_MOST) if "most" in fields else ("least", _AT_LEAST)
    unit = fields["unit"]
    if bound == "least" and 0.0 < fields[bound] <= _ANY:
        return _any(fields["measured"], unit), fill(_OVER, amount("0", unit))
    return _any(fields["measured"], unit), fill(words, _any(fields[bound], unit))


def _any(value: object, unit: str) -> Text:
    if value is None:
        return Text()
    return amount(f"{value:.5g}" if isinstance(value, float) else str(value), unit)
