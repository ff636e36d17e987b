"""Sorts contacts into bundles that share no movable body, so that each can be solved at once.

Each contact takes the first colour that neither of its bodies has yet. Those of one colour are cut
into bundles, in the order of their numbers of points. Spare lanes repeat a bundle's last contact,
and so write the same numbers again.
"""

import numpy as np

from drillbay.kernels.body import CONTACT_POINTS
from drillbay.kernels.inline import inlined
from drillbay.kernels.jit import Floats, Record, Rows, Table, helper
from drillbay.kernels.vector import ZERO, Vec, sub, vec
from drillbay.kernels.wide import WIDTH

BUNDLE = np.dtype(
    [
        ("contact", "<i8", WIDTH),
        ("own", "<i8", WIDTH),  # rows of the first bodies
        ("other", "<i8", WIDTH),
        ("first", "<i8"),  # index of its first point
        ("end", "<i8"),
        ("spare", "<i8", WIDTH - 2),  # so that no wide number straddles two cache lines
        ("inverse_mass", "<f8", (2, WIDTH)),
        ("axes", "<f8", (3, 3, WIDTH)),  # the normal and two tangents
        ("friction", "<f8", WIDTH),
        ("rolling_arm", "<f8", WIDTH),
        ("restitution", "<f8", WIDTH),
        ("load", "<f8", WIDTH),  # N s that it carried into the move
        ("rolling", "<f8", (3, WIDTH)),
        ("inverse_inertia", "<f8", (2, 3, 3, WIDTH)),
    ],
    align=True,
)
BUNDLE_WATCH = np.dtype(
    [
        ("rows", "<u4", 2 * WIDTH),  # of its bodies
        ("struck", "<i8"),  # it has several points, and one is fast enough to bounce
        ("seen", "<f8"),  # m/s: the sum of its movers' jolts before it was last solved
    ],
    align=True,
)
"""All that a round reads of a bundle that has settled. Kept apart, these stay in the cache."""
BUNDLE_POINT = np.dtype(
    [
        *((name, "<f8", WIDTH) for name in ("least", "most_bounce", "striking", "gap")),
        ("arms", "<f8", (2, 3, WIDTH)),  # m from each centre of mass
        ("impulse", "<f8", (3, WIDTH)),  # N s, world, as the tick starts and ends
    ],
    align=True,
)
BUNDLE_LINE = np.dtype(
    [
        # Of a point, along one of the axes:
        ("mass", "<f8", WIDTH),  # kg
        ("impulse", "<f8", WIDTH),  # N s
        ("levers", "<f8", (2, 3, WIDTH)),  # m: each body's arm across the axis
        ("turns", "<f8", (2, 3, WIDTH)),  # rad/s that 1 N s gives each body
    ],
    align=True,
)

COLOURS = 62
"""Each is a bit in a mask."""
COLOUR_SLOTS = COLOURS * CONTACT_POINTS + 1
FEWEST_BUNDLED = 32
"""Fewer contacts would leave too many lanes empty to gain anything."""
NO_POINT = 1e9
"""m: the gap in a lane whose contact has fewer points."""


@helper
def choose_bundles(
    contacts: Table, rows: Table, movers: Table, sorting: Table, bundles: Table
) -> tuple[Rows, Table]:
    """Returns the indices of the contacts that are left single, and the bundles of the rest.

    `sorting` is scratch: four lists, each as long as the contacts and as `COLOUR_SLOTS`.
    """
    singles, chosen, left, taken = sorting[0], sorting[1], 0, 0
    for index in range(len(contacts)):
        if rows[index].jointed or rows[index].stacked:
            singles[left], left = index, left + 1
        else:
            chosen[taken], taken = index, taken + 1
    count = 0
    if taken >= FEWEST_BUNDLED:
        count = _sort(chosen[:taken], contacts, rows, movers, sorting[2], sorting[3], bundles)
    if count == 0:
        left = len(contacts)
        for index in range(left):
            singles[index] = index
    return singles[:left], bundles[:count]


@helper
def _sort(
    chosen: Rows, contacts: Table, rows: Table, movers: Table, ends: Rows, order: Rows, out: Table
) -> int:
    """Returns how many bundles the chosen contacts make: none, if the colours run out."""
    for slot in range(COLOUR_SLOTS):
        ends[slot] = 0
    for index in chosen:
        contact = contacts[index]
        a, b = movers[contact.pair[0]], movers[contact.pair[1]]
        taken = a.colours | b.colours
        colour = _bit_number(~taken & (taken + 1))
        if colour == COLOURS:
            return 0
        a.colours |= 1 << colour
        b.colours |= (b.inverse_mass > 0.0) << colour
        rows[index].bucket = colour * CONTACT_POINTS + max(contact.count - 1, 0)
        ends[rows[index].bucket + 1] += 1
    for slot in range(1, COLOUR_SLOTS):
        ends[slot] += ends[slot - 1]
    for index in chosen:
        order[ends[rows[index].bucket]] = index
        ends[rows[index].bucket] += 1
    count = start = points = 0
    for colour in range(COLOURS):
        end = ends[(colour + 1) * CONTACT_POINTS - 1]
        for first in range(start, end, WIDTH):
            bundle = out[count]
            for lane in range(WIDTH):
                bundle.contact[lane] = order[min(first + lane, end - 1)]
            bundle.first, points = points, points + contacts[bundle.contact[WIDTH - 1]].count
            bundle.end, count = points, count + 1
        start = end
    return count


@inlined
def _bit_number(bit: int) -> int:
    return int(np.float64(bit).view(np.int64) >> 52) - 1023


@helper
def fill_bundle(bundle: Record, points: Table, contacts: Table, rows: Table, movers: Table) -> None:
    for lane in range(WIDTH):
        contact, row = contacts[bundle.contact[lane]], rows[bundle.contact[lane]]
        bundle.own[lane], bundle.other[lane] = contact.pair[0], contact.pair[1]
        bundle.friction[lane], bundle.restitution[lane] = row.friction, row.restitution
        bundle.rolling_arm[lane] = row.rolling_arm
        _put_lane(bundle.axes[0], lane, vec(contact.normal))
        _put_lane(bundle.rolling, lane, vec(contact.rolling))
        for side in range(2):
            mover = movers[contact.pair[side]]
            bundle.inverse_mass[side, lane] = mover.inverse_mass
            for axis in range(3):
                _put_lane(
                    bundle.inverse_inertia[side, axis], lane, vec(mover.inverse_inertia[axis])
                )
        centres = vec(movers[contact.pair[0]].centre), vec(movers[contact.pair[1]].centre)
        for slot, point in enumerate(points[bundle.first : bundle.end]):
            used, place = slot < contact.count, vec(contact.point[slot])
            point.gap[lane] = contact.gap[slot] if used else NO_POINT
            _put_lane(point.impulse, lane, vec(contact.impulse[slot]) if used else ZERO)
            _put_lane(point.arms[0], lane, sub(place, centres[0]) if used else ZERO)
            _put_lane(point.arms[1], lane, sub(place, centres[1]) if used else ZERO)


@inlined
def _put_lane(lanes: Floats, lane: int, value: Vec) -> None:
    lanes[0, lane], lanes[1, lane], lanes[2, lane] = value


@helper
def empty_bundle(bundle: Record, points: Table, contacts: Table) -> None:
    """Gives the contacts their impulses."""
    for lane in range(WIDTH):
        contact = contacts[bundle.contact[lane]]
        for axis in range(3):
            contact.rolling[axis] = bundle.rolling[axis, lane]
        for slot, point in enumerate(points[bundle.first : bundle.end]):
            for axis in range(3):
                contact.impulse[slot, axis] = point.impulse[axis, lane]
