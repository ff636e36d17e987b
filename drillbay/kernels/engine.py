"""Spools an engine up and down."""

from drillbay.kernels.jit import Record, Rows, Table, helper, kernel
from drillbay.kernels.scalar import clamp, lerp

SPOOL_UP, SPOOL_DOWN = 3.0, 5.0
"""Seconds from rest to full speed, and back."""


@helper
def revs(spool: float) -> float:
    """The share of its full speed. It starts and ends gently."""
    return spool * spool * (3.0 - 2.0 * spool)


@helper
def clip_speed(idle: float, full: float, spool: float) -> float:
    return lerp(idle, max(full, idle), revs(spool))


@helper
def _spool(engine: Record, on: bool, dt: float) -> None:
    engine.ticked = True
    engine.spool = clamp(engine.spool + (dt / SPOOL_UP if on else -dt / SPOOL_DOWN), 0.0, 1.0)


@kernel
def run_engine(
    row: int, driven: Rows, engines: Table, buttons: Table, gears: Table, motions: Table, dt: float
) -> None:
    engine = engines[row]
    _spool(engine, buttons[row].on != 0, dt)
    for each in driven:
        motion = motions[each]
        motion.speed = clip_speed(gears[each].idle, engine.speed, engine.spool)
        motion.running = motion.speed > 0.0
