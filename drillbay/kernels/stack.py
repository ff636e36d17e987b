"""Solves all the contacts of one cluster together.

Rounds of single impulses would need thousands of turns to carry a load down a tall stack, which
would bend and fall. Here each point is a stiff damper while it presses. One sparse system gives all
the velocities, the pressing points are chosen again, and so on. The impulses then move toward that
answer only as far as it lowers the energy, so a failed search does no harm.
"""

import numpy as np

from drillbay.kernels.blocks import clear_blocks, order_blocks, solve_blocks
from drillbay.kernels.body import CONTACT_POINTS
from drillbay.kernels.contact_rows import apply_impulses, arms_of, is_unsettled, slip_of
from drillbay.kernels.inline import inlined
from drillbay.kernels.jit import NONE, Floats, Record, Table, helper
from drillbay.kernels.vector import (
    ZERO,
    Mat,
    Vec,
    X,
    Y,
    Z,
    across,
    add,
    along,
    cross,
    dot,
    invert_symmetric,
    length,
    mat,
    put,
    scale,
    sub,
    vec,
)

STACK_ROW = np.dtype(
    [
        ("error", "<f8", (CONTACT_POINTS, 3)),  # m/s of slip, less what the point must reach
        ("presses", "<f8", CONTACT_POINTS),  # 1 or 0
        ("sticks", "<f8", CONTACT_POINTS),  # 1, or the share of the damping that friction allows
        ("step", "<f8", (CONTACT_POINTS, 3)),  # N s toward the answer
    ],
    align=True,
)

_STIFFNESS = 2e4  # times the mass that a point meets
_SEARCHES = 8
# Costs are in products of two blocks. A cluster gets as many searches as it can pay for.
_MOST_WORK, _POINT_WORK = 2000, 2


@helper
def solve_stack(
    root: int,
    lists: Table,
    contacts: Table,
    rows: Table,
    work: Table,
    movers: Table,
    system: Record,
) -> None:
    cluster = lists[root]
    if not _any_unsettled(cluster, lists, contacts, rows, movers):
        return
    points = _begin(cluster, lists, contacts, rows, work, movers, system)
    cost = order_blocks(system, cluster.size) + _POINT_WORK * points
    if cost > _MOST_WORK:
        return
    for _ in range(min(_SEARCHES, _MOST_WORK // cost)):
        clear_blocks(system, cluster.size)
        _load_masses(cluster, lists, movers, system)
        index = cluster.first_contact
        while index != NONE:
            _load_contact(contacts[index], rows[index], work[index], lists, movers, system)
            index = lists[index].next_contact
        solve_blocks(system, cluster.size)
        index, changed = cluster.first_contact, False
        while index != NONE:
            changed |= _choose(contacts[index], rows[index], work[index], lists, movers, system)
            index = lists[index].next_contact
        if not changed:
            break
    # The energy is a parabola along the step, so its slopes at the two ends give its lowest point.
    before = _slope(cluster, lists, contacts, rows, work, movers)
    if before < 0.0:
        _take(1.0, cluster, lists, contacts, work, movers)
        after = _slope(cluster, lists, contacts, rows, work, movers)
        if after > 0.0:
            _take(-after / (after - before), cluster, lists, contacts, work, movers)


@helper
def _any_unsettled(
    cluster: Record, lists: Table, contacts: Table, rows: Table, movers: Table
) -> bool:
    index = cluster.first_contact
    while index != NONE:
        pair = contacts[index].pair
        if is_unsettled(rows[index], movers[pair[0]], movers[pair[1]]):
            return True
        index = lists[index].next_contact
    return False


@inlined
def _error(contact: Record, row: Record, slot: int, movers: Table) -> Vec:
    a, b = movers[contact.pair[0]], movers[contact.pair[1]]
    slip = slip_of(a, b, arms_of(contact, slot, a, b))
    return along(slip, vec(contact.normal), -row.least[slot])


@helper
def _begin(
    cluster: Record,
    lists: Table,
    contacts: Table,
    rows: Table,
    work: Table,
    movers: Table,
    system: Record,
) -> int:
    """Guesses which points press and stick, and ties the bodies. Returns the number of points."""
    for place in range(cluster.size):
        system.ties[place] = 0
    index, points = cluster.first_contact, 0
    while index != NONE:
        contact, own, normal = contacts[index], work[index], vec(contacts[index].normal)
        for slot in range(contact.count):
            error, impulse = _error(contact, rows[index], slot, movers), vec(contact.impulse[slot])
            pressing, parting = dot(impulse, normal), dot(error, normal)
            put(own.error[slot], error)
            own.presses[slot] = own.sticks[slot] = 1.0 if pressing > 0.0 or parting < 0.0 else 0.0
            grip = rows[index].friction * pressing
            if pressing > 0.0 and length(across(impulse, normal)) >= 0.999 * grip:
                pull = along(impulse, error, -_STIFFNESS * rows[index].normal_mass[slot])
                own.sticks[slot] = _share(across(pull, normal), grip)
        if movers[contact.pair[1]].inverse_mass > 0.0:
            a, b = lists[contact.pair[0]].place, lists[contact.pair[1]].place
            system.ties[a] |= 1 << b
            system.ties[b] |= 1 << a
        index, points = lists[index].next_contact, points + contact.count
    return points


@helper
def _share(pull: Vec, grip: float) -> float:
    return 1.0 if length(pull) < grip else grip / max(length(pull), 1e-300)


@helper
def _load_masses(cluster: Record, lists: Table, movers: Table, system: Record) -> None:
    row = cluster.first_body
    while row != NONE:
        at, mover = system.rank[lists[row].place], movers[row]
        block, inertia = system.blocks[at, at], invert_symmetric(mat(mover.inverse_inertia))
        for i in range(3):
            block[i, i] = 1.0 / mover.inverse_mass
            put(block[3 + i, 3:], inertia[i])
        row = lists[row].next_body


@inlined
def _allowed(impulse: Vec, normal: Vec, presses: float, sticks: float) -> Vec:
    return along(scale(impulse, sticks), normal, (presses - sticks) * dot(impulse, normal))


@helper
def _load_contact(
    contact: Record, row: Record, own: Record, lists: Table, movers: Table, system: Record
) -> None:
    a, b, normal = movers[contact.pair[0]], movers[contact.pair[1]], vec(contact.normal)
    blocks, (i, j) = system.blocks, _ranks(contact, lists, movers, system)
    for slot in range(contact.count):
        presses, sticks = own.presses[slot], own.sticks[slot]
        stiffness, impulse = _STIFFNESS * row.normal_mass[slot], vec(contact.impulse[slot])
        pull = along(impulse, vec(own.error[slot]), -stiffness)
        step = sub(_allowed(pull, normal, presses, sticks), impulse)
        arm_a, arm_b = arms_of(contact, slot, a, b)
        _add(system.values[i], arm_a, step)
        if j != NONE:
            _add(system.values[j], arm_b, scale(step, -1.0))
        if presses == 0.0:
            continue
        damper = _damper(normal, stiffness * presses, stiffness * sticks)
        _couple(blocks[i, i], arm_a, arm_a, damper)
        if j != NONE:
            _couple(blocks[j, j], arm_b, arm_b, damper)
            arms = (arm_a, arm_b) if i > j else (arm_b, arm_a)
            opposed = _damper(normal, -stiffness * presses, -stiffness * sticks)
            _couple(blocks[min(i, j), max(i, j)], arms[0], arms[1], opposed)


@inlined
def _ranks(contact: Record, lists: Table, movers: Table, system: Record) -> tuple[int, int]:
    """Its bodies' turns in the system. The second is NONE for one that cannot be pushed."""
    a, b = contact.pair[0], contact.pair[1]
    second = system.rank[lists[b].place] if movers[b].inverse_mass > 0.0 else NONE
    return system.rank[lists[a].place], second


@inlined
def _damper(normal: Vec, pressing: float, sticking: float) -> Mat:
    """The impulse for a point's slip."""
    return (
        _allowed(X, normal, pressing, sticking),
        _allowed(Y, normal, pressing, sticking),
        _allowed(Z, normal, pressing, sticking),
    )


@helper
def _couple(block: Floats, moved: Vec, pushed: Vec, damper: Mat) -> None:
    """Adds what a body's motion does to another, through a damper at these arms from each."""
    x, y, z = damper
    _add(block[0], pushed, x)
    _add(block[1], pushed, y)
    _add(block[2], pushed, z)
    _add(block[3], pushed, along(scale(z, moved[1]), y, -moved[2]))
    _add(block[4], pushed, along(scale(x, moved[2]), z, -moved[0]))
    _add(block[5], pushed, along(scale(y, moved[0]), x, -moved[1]))


@inlined
def _add(values: Floats, arm: Vec, force: Vec) -> None:
    """Adds a force and its moment."""
    put(values, add(vec(values), force))
    put(values[3:], add(vec(values[3:]), cross(arm, force)))


@inlined
def _moved(values: Floats, arm: Vec) -> Vec:
    return add(vec(values), cross(vec(values[3:]), arm))


@helper
def _choose(
    contact: Record, row: Record, own: Record, lists: Table, movers: Table, system: Record
) -> bool:
    """Works out each point's impulse within its limits. Returns whether that changes the guess."""
    a, b, normal = movers[contact.pair[0]], movers[contact.pair[1]], vec(contact.normal)
    changed, (i, j) = False, _ranks(contact, lists, movers, system)
    for slot in range(contact.count):
        arms, impulse = arms_of(contact, slot, a, b), vec(contact.impulse[slot])
        error = _moved(system.values[i], arms[0])
        if j != NONE:
            error = sub(error, _moved(system.values[j], arms[1]))
        pull = along(impulse, add(error, vec(own.error[slot])), -_STIFFNESS * row.normal_mass[slot])
        pressing = max(dot(pull, normal), 0.0)
        presses = 1.0 if pressing > 0.0 else 0.0
        sticks = _share(across(pull, normal), row.friction * pressing)
        changed |= presses != own.presses[slot] or abs(sticks - own.sticks[slot]) > 0.05 * sticks
        own.presses[slot], own.sticks[slot] = presses, sticks
        put(
            own.step[slot],
            sub(_allowed(pull, normal, presses, sticks) if presses else ZERO, impulse),
        )
    return changed


@helper
def _slope(
    cluster: Record, lists: Table, contacts: Table, rows: Table, work: Table, movers: Table
) -> float:
    slope, index = 0.0, cluster.first_contact
    while index != NONE:
        for slot in range(contacts[index].count):
            error = _error(contacts[index], rows[index], slot, movers)
            slope += dot(vec(work[index].step[slot]), error)
        index = lists[index].next_contact
    return slope


@helper
def _take(
    share: float, cluster: Record, lists: Table, contacts: Table, work: Table, movers: Table
) -> None:
    index = cluster.first_contact
    while index != NONE:
        contact, steps = contacts[index], work[index].step
        a, b = movers[contact.pair[0]], movers[contact.pair[1]]
        apply_impulses(contact, a, b, steps, ZERO, share)
        for slot in range(contact.count):
            put(contact.impulse[slot], along(vec(contact.impulse[slot]), vec(steps[slot]), share))
        index = lists[index].next_contact
