"""Shakes a running engine where it is drawn, and draws its skins as glass."""

import math

from drillbay.kernels.engine import revs
from drillbay.kernels.jit import Rows, Table, kernel
from drillbay.kernels.rotation import frame_of, normalised
from drillbay.kernels.vector import along, mix, put, vec
from drillbay.render.kernels.instance import ONES, Sink, append_placed
from drillbay.render.kernels.palette import ATTENTION, GOOD, linear, pulse

SHAKE = 0.0012
"""Metres to each side, at full speed."""
_RATES = (13.0, 23.0, 17.0)
"""Hz along each axis: under half of any display's rate, so that none shows it as a slow sway."""
_GLASS = linear((0.36, 0.62, 1.0))


@kernel
def shake(
    rows: Rows, control: int, engines: Table, bodies: Table, places: Table, time: float
) -> None:
    """A part that has been taken off is left alone."""
    size, turn = SHAKE * revs(engines[control].spool), 2.0 * math.pi * time
    if size == 0.0:
        return
    way = math.sin(_RATES[0] * turn), math.sin(_RATES[1] * turn), math.sin(_RATES[2] * turn)
    for row in rows:
        if not bodies[row].handled:
            put(places[row].position, along(vec(places[row].position), way, size))
            places[row].moved = True


@kernel
def add_glass(
    rows: Rows,
    meshes: Rows,
    visuals: Table,
    dwells: Table,
    places: Table,
    slots: Table,
    sink: Sink,
    time: float,
) -> None:
    """Glass has no outline, so its own colour says that it is wanted or being inspected."""
    for at, row in enumerate(rows):
        color, dwell = _GLASS, dwells[row]
        if visuals[row].highlight:
            color = mix(color, ATTENTION, pulse(time))
        seen = min(dwell.elapsed / dwell.needed, 1.0) if dwell.needed > 0.0 else 0.0
        color = mix(color, GOOD, max(seen, slots[row].flash))
        position, orientation = frame_of(places[row])
        append_placed(sink, meshes[at], (position, normalised(orientation)), ONES, color, 1.0)
