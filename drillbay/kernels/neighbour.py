"""Which colliders may meet in this tick, and which sleepers that wakes."""

from drillbay.kernels.body import (
    ASLEEP,
    FREE,
    PARKED,
    PASSABLE_LIMIT,
    centre_of_mass,
    is_solved,
)
from drillbay.kernels.bounds import bounds_of, grown, joined, within
from drillbay.kernels.collider import fit_bounds
from drillbay.kernels.jit import NONE, Record, Rows, Table, helper, kernel
from drillbay.kernels.pairs import COUNT, rows_of
from drillbay.kernels.proxy import claim, swept_bounds
from drillbay.kernels.rotation import frame_of
from drillbay.kernels.vector import ZERO, length, scale, vec

_NEAR = 0.002  # m round each collider, beyond what its speed covers: gravity and a hand add to that


@kernel
def claim_space(
    rows: Rows,
    bodies: Table,
    colliders: Table,
    poses: Table,
    shapes: Table,
    proxies: Table,
    dt: float,
) -> bool:
    """Boxes where each collider just was and is about to be. Returns whether pairs have changed."""
    stale = False
    for row in rows:
        body, collider, proxy = bodies[row], colliders[row], proxies[row]
        tight = tumbling = bounds_of(collider)
        shift, angle = ZERO, 0.0
        if body.mode != PARKED and body.mode != ASLEEP:
            if body.disturbed:  # A teleport carries it off with no motion.
                fit_bounds(collider, frame_of(poses[row]), shapes)
            shift, angle = scale(vec(body.velocity), dt), length(vec(body.spin)) * dt
            centre, arm = centre_of_mass(body, poses[row]), arm_of(body, collider)
            tumbling = grown((centre, centre), arm)
            tight = swept_bounds(collider, tumbling, shift, angle * arm)
        if collider.stirred:
            tight = joined(tight, (vec(collider.last_low), vec(collider.last_high)))
        seeks = is_solved(body) or body.mode == ASLEEP
        if seeks != proxy.seeks:
            proxy.seeks, proxy.outgrown = seeks, 1
        stale |= claim(proxy, grown(tight, _NEAR), tumbling, shift, angle)
    return stale


@kernel
def wake_sleepers(
    pairs: Rows, tally: Rows, bodies: Table, colliders: Table, proxies: Table
) -> None:
    for index in range(tally[COUNT]):
        a, b = rows_of(pairs[index])
        if colliders[b].stirred and bodies[a].mode == ASLEEP:
            near = within(bounds_of(proxies[a]), bounds_of(proxies[b]), 0.0)
            bodies[a].mode = FREE if near else ASLEEP


@helper
def arm_of(body: Record, collider: Record) -> float:
    """From its centre of mass to beyond its furthest point."""
    return float(collider.radius + length(vec(body.centre)))


@helper
def may_meet(a: int, b: int, bodies: Table, proxies: Table) -> bool:
    """Whether a solved body is near something in this tick, and cannot pass through it."""
    if not within(bounds_of(proxies[a]), bounds_of(proxies[b]), 0.0):
        return False
    if _same_linkage(bodies[a], bodies[b]):
        return False
    return not (_passes(bodies[a], b) or (is_solved(bodies[b]) and _passes(bodies[b], a)))


@helper
def _same_linkage(a: Record, b: Record) -> bool:
    return bool(a.linkage != NONE and b.linkage == a.linkage)


@helper
def _passes(body: Record, row: int) -> bool:
    passes = False
    for slot in range(PASSABLE_LIMIT):
        passes |= body.passable[slot] == row
    return passes
