"""A test console's dials, and where they go in its head."""

from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.scene import Text
from drillbay.formats.schema1.limits import SHARE
from drillbay.formats.station import DialKind, DialSpec

_USUAL: dict[DialKind, DialSpec] = {
    "psi": DialSpec("psi", Text("FUEL PRESS", "ضغط الوقود"), Text("psi"), (0.0, 60.0), None),
    "ng": DialSpec("ng", Text("Ng", "سرعة الضاغط"), Text("%"), (0.0, 110.0), None),
    "bus": DialSpec("bus", Text("DC BUS", "جهد الناقل"), Text("V"), (0.0, 32.0), None),
}
_MOST = 6
_READING, _NARROWEST = Span(-1e6, 1e6), 0.001
_LARGEST, _PITCH = 0.075, 2.55
"""A face's radius in m, and the room that its case takes, in radii."""
READABLE = 0.03
"""The least radius of a face, in m."""


def read_dials(value: Value) -> list[DialSpec]:
    return [_read(fields) for fields in value.records(_MOST)]


def _read(fields: Fields) -> DialSpec:
    usual = _USUAL[fields["id"].required('"psi", "ng" or "bus"').choice(_USUAL, None) or "psi"]
    return DialSpec(
        id=usual.id,
        name=_symbol(fields["name"]) or usual.name,
        unit=_symbol(fields["unit"]) or usual.unit,
        range=_read_ends(fields["range"], _READING) or usual.range,
        band=_read_ends(fields["band"], SHARE),
    )


def _symbol(value: Value) -> Text:
    """A plain string, such as "psi", lacks no translation."""
    return Text(value.string("")) if isinstance(value.node.value, str) else value.text()


def _read_ends(value: Value, span: Span) -> tuple[float, float] | None:
    if (ends := value.numbers(span, "low", "high")) is None:
        return None
    if ends[1] - ends[0] < _NARROWEST:
        value.error(f"the second number must be above the first, by {_NARROWEST:g} or more.")
        return None
    return ends[0], ends[1]


def spread(
    count: int, left: tuple[float, float], right: tuple[float, float], height: float
) -> tuple[list[float], float]:
    """The middles of `count` dials in two stretches of a row, and the largest radius that fits."""

    def shared(on_left: int) -> tuple[list[float], float]:
        middles, pitch = [], min(height, _PITCH * _LARGEST)
        for (start, end), held in ((left, on_left), (right, count - on_left)):
            middles += [start + (end - start) * (index + 0.5) / held for index in range(held)]
            pitch = min(pitch, (end - start) / held) if held else pitch
        return middles, pitch / _PITCH

    return max(map(shared, range(count, -1, -1)), key=lambda layout: layout[1])
