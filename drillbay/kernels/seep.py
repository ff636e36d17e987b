"""A mission's leak and its draining part, on fittings that may be spun, slid or carried off.

The jet belongs to the line, and stays at the joint. The streak and the drops go with the fitting.
"""

from drillbay.kernels.jit import NONE, Record, Rows, Table, helper, kernel
from drillbay.kernels.leak import (
    DRIPPING,
    REPAIRED,
    SPRAYING,
    STOPPED,
    follow_stage,
    let_fall,
    run_jet,
    swell,
)
from drillbay.kernels.particle import Particles
from drillbay.kernels.rotation import Frame, frame_of, to_world, unrotate
from drillbay.kernels.scalar import lerp
from drillbay.kernels.vector import ZERO, Vec, along, distance, length, mix, put, sub, vec

BOOST = 2.0
"""The factor by which a running engine raises the jet's flow, and the rate of drops."""
_AT_JOINT = 0.05  # m within which a fitting has not been taken off
_DRAINING = (6.0, 1.5)  # times a leak's rate of drops, as a part starts and ends draining; assumed


@kernel
def run_seeps(
    rows: Rows,
    seeps: Table,
    drains: Table,
    leaks: Table,
    poses: Table,
    bodies: Table,
    buttons: Table,
    fluids: Table,
    swarm: Particles,
    gravity: Vec,
    dt: float,
) -> None:
    fluid = fluids[0]
    for row in rows:
        seep, leak, drain = seeps[row], leaks[row], drains[row]
        if not poses[leak.fitting].present:
            continue
        frame = frame_of(poses[leak.fitting])
        put(leak.outlet, _on_oval(seep, frame, sub(vec(seep.joint), vec(seep.home))))
        put(leak.underside, _on_oval(seep, frame, gravity))
        put(leak.velocity, unrotate(frame[1], vec(seep.jet)))
        if drain.present:
            rate = _drain(drain, leak, bodies[leak.fitting], fluid.time)
        else:
            rate = BOOST if leak.engine != NONE and buttons[leak.engine].on else 1.0
            leak.stage = leak.ordered
            leak.full_flow = rate * seep.flow if leak.stage == SPRAYING else leak.full_flow
            follow_stage(leak, dt)
        if leak.flow > 0.0:
            velocity = mix(vec(seep.drop), vec(seep.jet), leak.flow / leak.full_flow)
            run_jet(leak, vec(seep.joint), velocity, swarm, gravity, dt)
        elif leak.stage == DRIPPING:
            swell(leak, rate * dt)
        fitted = distance(to_world(frame, vec(seep.middle)), vec(seep.home)) < _AT_JOINT
        let_fall(leak, frame, vec(seep.drop) if fitted else ZERO, fluid, swarm)


@helper
def _on_oval(seep: Record, frame: Frame, way: Vec) -> Vec:
    """Where a line from its middle leaves it: in the fitting's frame, for a way in the world."""
    middle, half, way = vec(seep.middle), seep.half, unrotate(frame[1], way)
    scaled = length((way[0] / half[0], way[1] / half[1], way[2] / half[2]))
    return along(middle, way, 1.0 / scaled) if scaled > 0.0 else middle


@helper
def _drain(drain: Record, leak: Record, body: Record, time: float) -> float:
    """Sets the stage, and returns the rate of drops."""
    if drain.on_pickup and body.handled:
        drain.start = min(drain.start, time)
    if not drain.start <= time < drain.start + drain.seconds:
        leak.stage = STOPPED if time < drain.start else REPAIRED
        return 0.0
    leak.stage = DRIPPING
    return lerp(_DRAINING[0], _DRAINING[1], (time - drain.start) / drain.seconds)
