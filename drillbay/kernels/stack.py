"""Solves all the contacts of one cluster together.

Rounds of single impulses would need thousands of turns to carry a load down a tall stack, which
would bend and fall. Here each point is a stiff damper while it presses. One banded system gives all
the velocities, the pressing points are chosen again, and so on. The impulses then move toward that
answer only as far as it lowers the energy, so a failed search does no harm.
"""

import numpy as np

from drillbay.kernels.body import CONTACT_POINTS
from drillbay.kernels.cluster import MOST
from drillbay.kernels.contact_rows import arms_of, exchange, slip_of
from drillbay.kernels.jit import NONE, Floats, Record, Table, helper
from drillbay.kernels.matrix import factorise, substitute
from drillbay.kernels.vector import (
    ZERO,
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

_SIZE = 6 * MOST
STACK_SYSTEM = np.dtype(
    [
        ("matrix", "<f8", (_SIZE, _SIZE)),  # its lower triangle, from `first` on in each row
        ("first", "<i8", _SIZE),
        ("change", "<f8", _SIZE),  # the right-hand side, then each body's velocity and spin
    ],
    align=True,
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
_SOLVED = 1e-7  # m/s of error under which a cluster is left alone
_MOST_WORK = 400_000  # multiplications in one factorisation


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
    size = 6 * cluster.size
    if not _begin(cluster, lists, contacts, rows, work, movers, system):
        return
    for _ in range(_SEARCHES):
        _load_masses(cluster, lists, movers, system)
        index = cluster.first_contact
        while index != NONE:
            _load_contact(contacts[index], rows[index], work[index], lists, movers, system)
            index = lists[index].next_contact
        factorise(system.matrix, size, system.first)
        substitute(system.matrix, size, system.first, system.change)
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
) -> bool:
    """Guesses which points press and stick. Returns whether a search is needed, and affordable."""
    first, worst = system.first, 0.0
    for row in range(6 * cluster.size):
        first[row] = row - row % 6
    index = cluster.first_contact
    while index != NONE:
        contact, own, normal = contacts[index], work[index], vec(contacts[index].normal)
        for slot in range(contact.count):
            error, impulse = _error(contact, rows[index], slot, movers), vec(contact.impulse[slot])
            pressing, parting = dot(impulse, normal), dot(error, normal)
            put(own.error[slot], error)
            own.presses[slot] = own.sticks[slot] = 1.0 if pressing > 0.0 or parting < 0.0 else 0.0
            worst = max(worst, own.presses[slot] * abs(parting))
            grip = rows[index].friction * pressing
            if pressing > 0.0 and length(across(impulse, normal)) >= 0.999 * grip:
                pull = along(impulse, error, -_STIFFNESS * rows[index].normal_mass[slot])
                own.sticks[slot] = _share(across(pull, normal), grip)
        if movers[contact.pair[1]].inverse_mass > 0.0:
            a, b = lists[contact.pair[0]].place, lists[contact.pair[1]].place
            for row in range(6 * max(a, b), 6 * max(a, b) + 6):
                first[row] = min(first[row], 6 * min(a, b))
        index = lists[index].next_contact
    cost = 0
    for row in range(6 * cluster.size):
        cost += (row - first[row]) * (row - first[row]) // 2
    return worst > _SOLVED and cost < _MOST_WORK


@helper
def _share(pull: Vec, grip: float) -> float:
    return 1.0 if length(pull) < grip else grip / max(length(pull), 1e-300)


@helper
def _load_masses(cluster: Record, lists: Table, movers: Table, system: Record) -> None:
    row = cluster.first_body
    while row != NONE:
        at, inertia = 6 * lists[row].place, invert_symmetric(mat(movers[row].inverse_inertia))
        for i in range(at, at + 6):
            system.change[i] = 0.0
            for j in range(system.first[i], i + 1):
                system.matrix[i, j] = 0.0
        for i in range(3):
            system.matrix[at + i, at + i] = 1.0 / movers[row].inverse_mass
            for j in range(i + 1):
                system.matrix[at + 3 + i, at + 3 + j] = inertia[i][j]
        row = lists[row].next_body


@helper
def _allowed(impulse: Vec, normal: Vec, presses: float, sticks: float) -> Vec:
    return along(scale(impulse, sticks), normal, (presses - sticks) * dot(impulse, normal))


@helper
def _load_contact(
    contact: Record, row: Record, own: Record, lists: Table, movers: Table, system: Record
) -> None:
    a, b, normal = movers[contact.pair[0]], movers[contact.pair[1]], vec(contact.normal)
    sides = 2 if b.inverse_mass > 0.0 else 1
    for slot in range(contact.count):
        presses, sticks = own.presses[slot], own.sticks[slot]
        stiffness, impulse = _STIFFNESS * row.normal_mass[slot], vec(contact.impulse[slot])
        pull = along(impulse, vec(own.error[slot]), -stiffness)
        step, arms = (
            sub(_allowed(pull, normal, presses, sticks), impulse),
            arms_of(contact, slot, a, b),
        )
        for side in range(sides):
            at, other = 6 * lists[contact.pair[side]].place, 6 * lists[contact.pair[1 - side]].place
            _add(system.change, at, 6, arms[side], scale(step, 1.0 - 2.0 * side))
            for i in range(6 if presses > 0.0 else 0):
                motion = (X, Y, Z)[i] if i < 3 else cross((X, Y, Z)[i - 3], arms[side])
                force = scale(_allowed(motion, normal, presses, sticks), stiffness)
                _add(system.matrix[at + i], at, i + 1, arms[side], force)
                if sides == 2 and other < at:
                    _add(system.matrix[at + i], other, 6, arms[1 - side], scale(force, -1.0))


@helper
def _add(values: Floats, at: int, count: int, arm: Vec, force: Vec) -> None:
    """Adds the first `count` of a force's and its moment's six numbers."""
    wrench = force + cross(arm, force)
    for k in range(count):
        values[at + k] += wrench[k]


@helper
def _moved(change: Floats, at: int, arm: Vec) -> Vec:
    velocity, spin = vec(change[at:]), vec(change[at + 3 :])
    return add(velocity, cross(spin, arm))


@helper
def _choose(
    contact: Record, row: Record, own: Record, lists: Table, movers: Table, system: Record
) -> bool:
    """Works out each point's impulse within its limits. Returns whether that changes the guess."""
    a, b, normal = movers[contact.pair[0]], movers[contact.pair[1]], vec(contact.normal)
    changed = False
    for slot in range(contact.count):
        arms, impulse = arms_of(contact, slot, a, b), vec(contact.impulse[slot])
        error = _moved(system.change, 6 * lists[contact.pair[0]].place, arms[0])
        if b.inverse_mass > 0.0:
            error = sub(error, _moved(system.change, 6 * lists[contact.pair[1]].place, arms[1]))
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
        contact = contacts[index]
        a, b = movers[contact.pair[0]], movers[contact.pair[1]]
        for slot in range(contact.count):
            step = scale(vec(work[index].step[slot]), share)
            exchange(a, b, arms_of(contact, slot, a, b), step)
            put(contact.impulse[slot], add(vec(contact.impulse[slot]), step))
        index = lists[index].next_contact
