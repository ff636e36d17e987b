"""Reads the broad phase's pairs. A pair is one integer: a seeker's row, then its neighbour's."""

from drillbay.kernels.body import PASSABLE_LIMIT, is_solved
from drillbay.kernels.bounds import bounds_of, within
from drillbay.kernels.jit import NONE, Record, Table, helper
from drillbay.kernels.vector import length, vec

COUNT = 0
"""In the broad phase's `tally`: how many pairs are near in this tick."""
ROW_BITS = 24
ROW_MASK = (1 << ROW_BITS) - 1


@helper
def rows_of(pair: int) -> tuple[int, int]:
    return pair >> ROW_BITS, pair & ROW_MASK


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
    if body.passable[0] == NONE:
        return False
    passes = False
    for slot in range(PASSABLE_LIMIT):
        passes |= body.passable[slot] == row
    return passes
