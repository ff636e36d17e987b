"""Bodies that touch form an island, which sleeps and wakes as one.

A sleeper is immovable, so one left asleep in a waking pile would swallow its momentum.
"""

from drillbay.kernels.body import ASLEEP, FREE, LINKED, halt
from drillbay.kernels.jit import NONE, Record, Rows, Table, helper, kernel
from drillbay.kernels.scalar import clamp
from drillbay.kernels.vector import Vec, length, vec

SLEEP_SPEED, SLEEP_SPIN, SLEEP_AFTER = 0.005, 0.05, 0.3
"""m/s, rad/s and s: a supported body that stays slower than these for so long may sleep."""
_EARTH = 9.81  # m/s^2, at which those speeds hold


@kernel
def wake_islands(body_rows: Rows, bodies: Table, stirred: Rows) -> None:
    """Wakes all that fell asleep with a body that is asleep no longer."""
    any_stirred = False
    for row in body_rows:
        if bodies[row].island != NONE and bodies[row].mode != ASLEEP:
            stirred[bodies[row].island], any_stirred = 1, True
    if not any_stirred:
        return
    for row in body_rows:
        body = bodies[row]
        if body.island != NONE and stirred[body.island]:
            body.island = NONE
            if body.mode == ASLEEP:
                body.mode = FREE
    for row in range(len(stirred)):
        stirred[row] = 0


@helper
def pace_of(gravity: Vec) -> float:
    """By which to scale a speed that counts as rest: a weak gravity starts a slide more slowly."""
    return clamp(length(gravity) / _EARTH, 0.1, 1.0)


@helper
def grow_still(body: Record, gravity: Vec, dt: float) -> bool:
    """Counts a free body's time at rest, and says whether that is long enough."""
    share = pace_of(gravity)
    slow = length(vec(body.velocity)) < share * SLEEP_SPEED
    slow = slow and length(vec(body.spin)) < share * SLEEP_SPIN
    body.still = body.still + dt if slow and body.holders == 0 and body.impact > 0.0 else 0.0
    return bool(body.still > SLEEP_AFTER)


@helper
def sleep_islands(body_rows: Rows, bodies: Table, contacts: Table, count: int, ties: Rows) -> None:
    """`ties` is scratch for a union-find, whose roots are each island's most restless body."""
    for row in body_rows:
        ties[row] = row
    for index in range(count):
        a, b = contacts[index].pair[0], contacts[index].pair[1]
        if bodies[b].mode in (FREE, LINKED):
            a, b = root_in(ties, a), root_in(ties, b)
            if bodies[a].still < bodies[b].still:
                ties[b] = a
            else:
                ties[a] = b
    for row in body_rows:
        root = root_in(ties, row)
        if bodies[row].mode == FREE and bodies[root].still > SLEEP_AFTER:
            bodies[row].island = root
    for row in body_rows:
        if bodies[row].mode == FREE and bodies[row].island != NONE:
            halt(bodies[row], ASLEEP)


@helper
def root_in(ties: Rows, row: int) -> int:
    while ties[row] != row:
        ties[row] = ties[ties[row]]
        row = ties[row]
    return row
