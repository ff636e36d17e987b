"""What a hand would take if it closed."""

from drillbay.kernels.bounds import grown
from drillbay.kernels.collider import bounds_of, cast_at, gap_to, within
from drillbay.kernels.hand import PALM
from drillbay.kernels.jit import NONE, Record, Rows, Table, helper
from drillbay.kernels.rotation import Frame, frame_of
from drillbay.kernels.shapes import MISS
from drillbay.kernels.tree import FOUND, Tree, near_box, near_ray, unsigned
from drillbay.kernels.vector import ZERO, Vec, along, distance, dot, mix, sub, vec

PALM_RADIUS = 0.08
FINGER_RADIUS = 0.012
OVERLAP = 0.015
"""Metres by which the palm's sphere or a finger's capsule must be inside a thing to grab it."""
_HAND_SPAN = 0.25  # m from the palm, beyond any finger
_TIPS = (5, 10, 15, 20, 25)
_SAMPLES = 6  # along a bone, which puts them under 1 cm apart


@helper
def furthest_reach(rows: Rows, grabbables: Table) -> tuple[float, float]:
    """The greatest reach, and the greatest radius, with which anything can be taken."""
    reach = radius = 0.0
    for row in rows:
        thing = grabbables[unsigned(row)]
        if thing.reach > reach or thing.radius > radius:  # Seldom, so no row waits for the last.
            reach, radius = max(reach, thing.reach), max(radius, thing.radius)
    return reach, radius


@helper
def reach_with_controller(
    grip: Vec,
    pointer: Record,
    furthest: tuple[float, float],
    tree: Tree,
    grabbables: Table,
    bodies: Table,
    colliders: Table,
    poses: Table,
    shapes: Table,
) -> tuple[int, Vec]:
    """The thing and the point on it. What the grab sphere touches wins over what it is cast at.

    From inside two things it takes the inner, whose surface is nearer.
    """
    # On a real controller the ray passes some centimetres from the grip. The cast follows the ray.
    aim = vec(pointer.direction)
    start = along(vec(pointer.origin), aim, dot(sub(grip, vec(pointer.origin)), aim))
    chosen, best, point = NONE, (MISS, MISS, MISS), ZERO
    # Wider by the grip's distance from the ray, the cast holds the sphere at the grip too.
    reach, radius = furthest[0], furthest[1] + distance(grip, start)
    for row in tree[FOUND][: near_ray(tree, start, aim, radius, reach)]:
        thing, collider = grabbables[row], colliders[row]
        near = within((start, start), bounds_of(collider), thing.reach + thing.radius)
        beside = within((grip, grip), bounds_of(collider), thing.radius)
        if not ((near or beside) and thing.enabled and bodies[row].present):
            continue
        frame = frame_of(poses[row])
        if beside and gap_to(collider, frame, shapes, grip)[0] <= thing.radius:
            travel, centre = -1.0, grip
        else:
            travel = cast_at(collider, frame, shapes, (start, aim), thing.radius, thing.reach)
            centre = along(start, aim, travel)
        if travel <= min(best[0], thing.reach):
            gap, normal = gap_to(collider, frame, shapes, centre)
            rank = travel, max(gap, 0.0), abs(gap)
            if rank < best:
                chosen, best, point = row, rank, along(centre, normal, -rank[1])
    return chosen, point


@helper
def reach_with_hand(
    hand: Record,
    tree: Tree,
    grabbables: Table,
    bodies: Table,
    colliders: Table,
    poses: Table,
    shapes: Table,
) -> tuple[int, Vec]:
    """The thing and the point on it. Of those overlapped, the nearest to the flesh wins."""
    palm = vec(hand.joints[PALM])
    chosen, best, point = NONE, MISS, ZERO
    for row in tree[FOUND][: near_box(tree, grown((palm, palm), _HAND_SPAN))]:
        collider = colliders[row]
        near = within((palm, palm), bounds_of(collider), _HAND_SPAN)
        if not (near and grabbables[row].enabled and bodies[row].present):
            continue
        frame = frame_of(poses[row])
        gap, normal = gap_to(collider, frame, shapes, palm)
        finger_gap, on_finger = _nearest_finger(hand, collider, frame, shapes)
        overlapped = PALM_RADIUS - gap >= OVERLAP or FINGER_RADIUS - finger_gap >= OVERLAP
        if overlapped and min(gap, finger_gap) < best:
            chosen, best = row, min(gap, finger_gap)
            point = along(palm, normal, -max(gap, 0.0)) if gap <= finger_gap else on_finger
    return chosen, point


@helper
def _nearest_finger(
    hand: Record, collider: Record, frame: Frame, shapes: Table
) -> tuple[float, Vec]:
    """The least gap from the axes of the fingers' outer bones, and that point of the thing."""
    best, point = MISS, ZERO
    for tip in _TIPS:
        for joint in range(tip - 2, tip + 1):
            for sample in range(1, _SAMPLES + 1):
                at = mix(vec(hand.joints[joint - 1]), vec(hand.joints[joint]), sample / _SAMPLES)
                if within((at, at), bounds_of(collider), PALM_RADIUS):
                    gap, normal = gap_to(collider, frame, shapes, at)
                    if gap < best:
                        best, point = gap, along(at, normal, -max(gap, 0.0))
    return best, point
