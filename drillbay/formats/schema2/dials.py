"""A test console's dials, and where they go in its head."""

from typing import NamedTuple

from drillbay.formats.bounds import Box
from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.scene import Text
from drillbay.formats.schema1.limits import SHARE
from drillbay.formats.station import DialKind, DialSpec
from drillbay.kernels.scalar import clamp

_USUAL: dict[DialKind, DialSpec] = {
    "psi": DialSpec("psi", Text("FUEL PRESS", "ضغط الوقود"), Text("psi"), (0.0, 60.0), None),
    "ng": DialSpec("ng", Text("Ng", "سرعة الضاغط"), Text("%"), (0.0, 110.0), None),
    "bus": DialSpec("bus", Text("DC BUS", "جهد الناقل"), Text("V"), (0.0, 32.0), None),
}
_MOST = 6
_READING, _NARROWEST = Span(-1e6, 1e6), 0.001
_LARGEST, _PITCH = 0.075, 2.7
"""A face's radius in m, and the room that its case takes, in radii."""
_MARGIN = 0.025  # m at each end of the head, where its screws are
READABLE = 0.03
"""The least radius of a face, in m."""


def read_dials(value: Value) -> list[DialSpec]:
    return [_read(fields) for fields in value.records(_MOST)]


def _read(fields: Fields) -> DialSpec:
    kind = fields["id"].required('"psi", "ng" or "bus"').choice(_USUAL, None)
    usual = _USUAL[kind or "psi"]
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


class DialRow(NamedTuple):
    """In metres from the middle of the head."""

    radius: float
    us: list[float]
    v: float


def best_row(count: int, width: float, height: float, screen: Box | None) -> DialRow:
    """Beside the screen, above it or below it: wherever the dials can be largest."""
    end, top = 0.5 * width - _MARGIN, 0.5 * height
    whole = (-end, end), (end, end)
    if screen is None:
        return _spread(count, *whole, (-top, top))
    start, stop = (clamp(corner[0], -end, end) for corner in screen)
    under, over = (clamp(corner[1], -top, top) for corner in screen)
    rows = (
        _spread(count, (-end, start), (stop, end), (-top, top)),
        _spread(count, *whole, (over, top)),
        _spread(count, *whole, (-top, under)),
    )
    return max(rows, key=lambda row: row.radius)


def _spread(
    count: int, left: tuple[float, float], right: tuple[float, float], heights: tuple[float, float]
) -> DialRow:
    """Over two stretches of one row."""

    def shared(on_left: int) -> DialRow:
        middles, pitch = [], min(heights[1] - heights[0], _PITCH * _LARGEST)
        for (start, end), held in ((left, on_left), (right, count - on_left)):
            middles += [start + (end - start) * (index + 0.5) / held for index in range(held)]
            pitch = min(pitch, (end - start) / held) if held else pitch
        return DialRow(pitch / _PITCH, middles, 0.5 * (heights[0] + heights[1]))

    return max(map(shared, range(count, -1, -1)), key=lambda row: row.radius)
