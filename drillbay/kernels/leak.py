"""A leak's stages: its jet, the jet dying away, and its pendant drops."""

import math

from drillbay.kernels.jit import NONE, Record, Rows, Table, helper, kernel
from drillbay.kernels.particle import DROP_RATE, MOST_HAZARDS, Particles, draw, spawn
from drillbay.kernels.rotation import Frame, frame_of, put_frame, quat, rotate, to_local, to_world
from drillbay.kernels.runoff import underside_of
from drillbay.kernels.scalar import exp, lerp
from drillbay.kernels.vector import ZERO, Vec, add, along, dot, length, put, scale, sub, unit, vec

SPRAYING, DRIPPING, STOPPED, REPAIRED = range(4)
DROP = 5e-8
"""m^3 in a pendant drop as it falls. Assumed."""
PERIODS = (0.7, 1.2)
"""s between two of them."""
BREAK_FALLS = (0.39, 0.5)
"""m below the outlet by which a jet has broken up. It necks from about 0.3 m."""
_DECAY = 1.0  # s in which an isolated jet falls by a factor of e; assumed
_LEAST_JET = 0.1  # of the full flow, under which it only drips
_JETS_SHARE = 0.9  # of the swarm, so that what spills or runs off always finds room
_JUMP = 20.0  # m/s, beyond which a fitting was teleported
_WETTING = 2.0  # s in which the streak runs down the fitting


@kernel
def run_leaks(
    rows: Rows,
    leaks: Table,
    poses: Table,
    lines: Table,
    buttons: Table,
    hazards: Table,
    colliders: Table,
    shapes: Table,
    fluids: Table,
    swarm: Particles,
    gravity: Vec,
    dt: float,
) -> None:
    """It runs after the particles have flown, so each new one is placed for the tick's end."""
    fluid = fluids[0]
    fluid.time += dt
    for row in rows:  # First, since two leaks may share a zone.
        _set_hazards(leaks[row], hazards, False)
    for row in rows:
        leak = leaks[row]
        if not poses[leak.fitting].present:
            continue
        isolated = leak.line != NONE and lines[leak.line].isolated
        leak.stage = max(leak.ordered, DRIPPING if isolated else SPRAYING)
        fitting = poses[leak.fitting]
        frame = frame_of(fitting)
        outlet = to_world(frame, vec(leak.outlet))
        carried = scale(sub(outlet, vec(poses[row].position)), 1.0 / dt)
        put_frame(poses[row], (outlet, frame[1]))
        if leak.stage == SPRAYING:
            _set_hazards(leak, hazards, True)
        if fluid.time == dt or frame != (
            vec(fitting.last_position),
            quat(fitting.last_orientation),
        ):
            under = underside_of(colliders[leak.fitting], frame, shapes, outlet, unit(gravity))
            put(leak.underside, to_local(frame, under))
        follow_stage(leak, dt)
        if leak.flow > 0.0:
            velocity = scale(rotate(frame[1], vec(leak.velocity)), leak.flow / leak.full_flow)
            velocity = add(velocity, carried if length(carried) < _JUMP else ZERO)
            run_jet(leak, outlet, velocity, swarm, gravity, dt)
        elif leak.stage == DRIPPING:
            running = leak.engine != NONE and buttons[leak.engine].on
            swell(leak, (2.0 if running else 1.0) * dt)
        let_fall(leak, frame, ZERO, fluid, swarm)


@helper
def follow_stage(leak: Record, dt: float) -> None:
    """Sets the streak and the jet's flow."""
    leak.streak = 0.0 if leak.stage == REPAIRED else min(leak.streak + dt / _WETTING, 1.0)
    leak.flow = leak.full_flow if leak.stage == SPRAYING else leak.flow * exp(-dt / _DECAY)
    if leak.stage >= STOPPED or leak.flow < _LEAST_JET * leak.full_flow:
        leak.flow = 0.0


@helper
def let_fall(leak: Record, fitting: Frame, velocity: Vec, fluid: Record, swarm: Particles) -> None:
    """The pendant drop goes once it is full, or the dripping has ended."""
    if leak.swell >= 1.0 or (leak.hanging > 0.0 and leak.stage != DRIPPING):
        under = to_world(fitting, vec(leak.underside))
        if spawn(swarm, under, velocity, leak.hanging + leak.backlog, leak.fitting) != NONE:
            leak.hanging = leak.backlog = leak.swell = 0.0
            leak.period = lerp(PERIODS[0], PERIODS[1], draw(fluid))


@helper
def _set_hazards(leak: Record, hazards: Table, live: bool) -> None:
    for slot in range(MOST_HAZARDS):
        if leak.hazards[slot] != NONE:
            hazards[leak.hazards[slot]].radius = leak.hazard_radii[slot] if live else -1.0


@helper
def swell(leak: Record, seconds: float) -> None:
    share = seconds / leak.period
    leak.swell += share
    leak.hanging += DROP * share
    leak.emitted += DROP * share


@helper
def run_jet(
    leak: Record,
    outlet: Vec,
    velocity: Vec,
    swarm: Particles,
    gravity: Vec,
    dt: float,
) -> None:
    """Each parcel has flown for its own part of the tick, so the stream is even at any rate."""
    volume, in_drop = leak.flow / leak.parcel_rate, leak.parcel_rate / DROP_RATE
    leak.due += leak.parcel_rate * dt
    while leak.due >= 1.0:
        leak.due -= 1.0
        age = leak.due / leak.parcel_rate
        position = along(along(outlet, velocity, age), gravity, 0.5 * age * age)
        leak.emitted += volume
        leak.backlog += volume
        drop = int((leak.parcels + 0.5) / in_drop)
        if swarm.count[0] < _JETS_SHARE * len(swarm.x):
            row = spawn(swarm, position, along(velocity, gravity, age), leak.backlog, leak.fitting)
            leak.backlog, parcel = 0.0, swarm.details[row]
            parcel.born, parcel.flow = swarm.clock[0] - age, leak.flow
            parcel.lead = ((drop + 0.5) * in_drop - leak.parcels - 0.5) / leak.parcel_rate
            # A drop's parcels must agree, so its number stands in for chance.
            fall = lerp(BREAK_FALLS[0], BREAK_FALLS[1], (drop * 0.6180339887498949) % 1.0)
            parcel.breaks = time_to_fall(velocity, gravity, fall * leak.flow / leak.full_flow)
        leak.parcels += 1


@helper
def time_to_fall(velocity: Vec, gravity: Vec, height: float) -> float:
    pull = max(length(gravity), 0.01)
    sinking = dot(velocity, gravity) / pull
    return (math.sqrt(sinking * sinking + 2.0 * pull * height) - sinking) / pull
