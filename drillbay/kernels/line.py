"""Pressure lines: a valve that throttles and isolates, and a bleed that vents what is trapped."""

from drillbay.kernels.events import VENTED, Events, emit
from drillbay.kernels.jit import NONE, Rows, Table, kernel
from drillbay.kernels.scalar import exp


@kernel
def update_lines(rows: Rows, lines: Table, hinges: Table, events: Events, dt: float) -> None:
    for row in rows:
        line = lines[row]
        valve = hinges[line.valve]
        if not valve.present:
            continue
        line.isolated = valve.latched if valve.seat_tolerance >= 0.0 else valve.angle >= valve.high
        venting = False
        if line.bleed != NONE and hinges[line.bleed].present:
            bleed = hinges[line.bleed]
            venting = abs(bleed.angle) > 0.5 * max(bleed.high, -bleed.low)
        if venting and not line.venting:
            emit(events, VENTED, line.bleed, row)
        line.venting = venting
        if not line.isolated:
            line.remaining = 1.0  # The supply makes up whatever is bled.
        elif venting:
            line.remaining *= exp(-line.bleed_rate * dt) if line.remaining > 1e-12 else 0.0
        line.pressure = line.supply * exp(-line.falloff * valve.angle) * line.remaining
