"""What X would take, and what a tool in a hand touches or is aimed at."""

from drillbay.kernels.bounds import bounds_of, grown, ray_meets, within
from drillbay.kernels.cargo import IN_HAND, ON_BELT, ON_RAY, STOWED
from drillbay.kernels.collider import cast_at, gap_to
from drillbay.kernels.jit import NONE, Record, Rows, Table, helper, kernel
from drillbay.kernels.pick import FINGERTIP_RADIUS, RAY_LENGTH, is_hidden, keep_unborne
from drillbay.kernels.resting import Site, crosses_wall
from drillbay.kernels.rotation import frame_of, to_local, to_world, unrotate
from drillbay.kernels.shapes import MISS
from drillbay.kernels.tree import FOUND, near_box, near_ray
from drillbay.kernels.vector import (
    ZERO,
    Vec,
    across,
    along,
    dot,
    length,
    mix,
    put,
    scale,
    sub,
    unit,
    vec,
)

USE_RANGE = 2.0
"""Metres within which a trigger uses a tool."""
_TOUCH = 0.03  # m from the grip to what it touches
_FORGIVENESS = 0.015  # m by which a ray may miss what it takes
_IN_LINE = 0.002  # m
_SKIN, _PARTING = 0.008, 0.02  # m within which a tool touches, and further until it has left


@kernel
def watch_hands(
    given: Table,
    hand_rows: Rows,
    head_row: int,
    porters: Table,
    wields: Table,
    cargo: Table,
    borne: Table,
    hands: Table,
    grips: Table,
    pointers: Table,
    site: Site,
) -> bool:
    """Returns whether there is anything to act on."""
    porter, poses, gaze = porters[head_row], site[2], pointers[head_row]
    x, y = given[0].primary > 0.5, given[0].secondary > 0.5
    porter.taking, porter.dropping = x and not porter.x_down, y and not porter.y_down
    porter.x_down, porter.y_down = x, y
    porter.offered = porter.offered_to = NONE
    busy, best, eyes = porter.taking or porter.dropping, -MISS, vec(poses[head_row].position)
    for row in hand_rows:
        hand, pointer, held, wield = hands[row], pointers[row], grips[row].held, wields[row]
        found, point = _on_offer(row, hand, pointer, held, cargo, borne, site)
        if found != NONE and not (gaze.valid and crosses_wall(eyes, point, site[4])):
            # An idle hand often hangs by the belt, so the gaze decides between the two.
            rank = 2.0 if held != NONE else dot(unit(sub(point, eyes)), vec(gaze.direction))
            if rank >= best:
                porter.offered, porter.offered_to, best = found, row, rank

        tool = held
        if hand.side == 1 and porter.in_use != NONE and held == NONE:
            tool = porter.in_use if cargo[porter.in_use].place in (IN_HAND, ON_RAY) else NONE
        if tool != NONE and not cargo[tool].tool:
            tool = NONE
        if tool != wield.tool:
            wield.tool, wield.clear, wield.aiming = tool, 0, 0
        _meet(wield, hand, pointer, cargo, borne, site)
        if wield.met != NONE and gaze.valid and crosses_wall(eyes, vec(wield.point), site[4]):
            wield.met = NONE
        busy = busy or wield.met != NONE or wield.using != NONE
    if porter.offered != NONE:
        row = porter.offered_to
        grip, pointer = grips[row], pointers[row]
        if grip.hover == NONE and grip.held == NONE and not hands[row].tracked:
            grip.hover = porter.offered
        if pointer.clicked and cargo[porter.offered].place == ON_BELT and _is_cursor(pointer, gaze):
            porter.taking, wields[row].aiming, wields[row].met, busy = True, 0, NONE, True
    return bool(busy)


@helper
def _is_cursor(pointer: Record, gaze: Record) -> bool:
    """A ray that runs from the eyes cannot be meant for what a belt's item hides from them."""
    aside = across(sub(vec(pointer.origin), vec(gaze.origin)), vec(pointer.direction))
    return bool(gaze.valid and length(aside) < _IN_LINE)


@helper
def _on_offer(
    row: int, hand: Record, pointer: Record, held: int, cargo: Table, borne: Table, site: Site
) -> tuple[int, Vec]:
    """What the hand holds, or else touches, or else points at, and where."""
    tree, colliders, poses, shapes, _ = site
    at = vec(poses[row].position)
    if held != NONE or not hand.valid:
        return held if held != NONE and cargo[held].present else NONE, at
    chosen, best = NONE, _TOUCH
    for other in tree[FOUND][: near_box(tree, grown((at, at), _TOUCH))]:
        near = within((at, at), bounds_of(colliders[other]), _TOUCH)
        if near and _is_free(other, cargo, borne):
            gap = gap_to(colliders[other], frame_of(poses[other]), shapes, at)[0]
            if gap < best:
                chosen, best = borne[other].unit, gap
    return (chosen, at) if chosen != NONE else _pointed_at(pointer, cargo, borne, site)


@helper
def _is_free(row: int, cargo: Table, borne: Table) -> bool:
    return bool(borne[row].present and cargo[borne[row].unit].place < STOWED)


@helper
def _pointed_at(pointer: Record, cargo: Table, borne: Table, site: Site) -> tuple[int, Vec]:
    """Of the belt's items, the one whose middle is nearest to the ray. Else the first thing met."""
    tree, colliders, poses, shapes, _ = site
    origin, direction = vec(pointer.origin), vec(pointer.direction)
    ahead = tree[FOUND][: near_ray(tree, origin, direction, _FORGIVENESS, RAY_LENGTH)]
    belted, aside, first, travel = NONE, MISS, NONE, RAY_LENGTH
    for row in ahead:
        if not _is_free(row, cargo, borne):
            continue
        thing, frame = cargo[row], frame_of(poses[row])
        if thing.place != ON_BELT and cargo[borne[row].unit].place != ON_BELT:
            way = cast_at(colliders[row], frame, shapes, (origin, direction), _FORGIVENESS, travel)
            if way < travel:
                first, travel = row, way
        elif ray_meets(bounds_of(colliders[row]), origin, direction, _FORGIVENESS, RAY_LENGTH):
            start, aim = to_local(frame, origin), unrotate(frame[1], direction)
            miss = length(across(sub(mix(vec(thing.low), vec(thing.high), 0.5), start), aim))
            hit = thing.present and ray_meets(bounds_of(thing), start, aim, _FORGIVENESS, 2.0)
            if hit and miss < aside:
                belted, aside = row, miss
    if belted != NONE:
        return belted, origin
    if first == NONE:
        return NONE, ZERO
    scene = colliders, poses, shapes
    if is_hidden(pointer, ahead[: keep_unborne(ahead, borne, 3)], first, travel, NONE, scene):
        return NONE, ZERO
    return borne[first].unit, along(origin, direction, travel)


@helper
def _meet(
    wield: Record, hand: Record, pointer: Record, cargo: Table, borne: Table, site: Site
) -> None:
    """A bare hand pinches to hold, so it has no trigger."""
    margin, wield.met = _SKIN + (_PARTING if wield.met != NONE else 0.0), NONE
    if wield.tool == NONE or not hand.valid:
        return
    wield.aiming = pointer.pulled and (wield.aiming or pointer.clicked) and not hand.tracked
    if wield.aiming and pointer.target != NONE and pointer.distance <= USE_RANGE:
        wield.met = pointer.target
        put(wield.point, along(vec(pointer.origin), vec(pointer.direction), pointer.distance))
        return
    thing, frame = cargo[wield.tool], frame_of(site[2][wield.tool])
    low, high = vec(thing.low), vec(thing.high)
    (x, y, z), half = mix(low, high, 0.5), scale(sub(high, low), 0.5)
    radius = min(half[0], half[1], half[2])
    met, best, point = _touched(vec(hand.tip), FINGERTIP_RADIUS + margin, wield.tool, borne, site)
    for height in (high[1] - radius, y, low[1] + radius):
        if thing.place != ON_RAY:
            found = _touched(
                to_world(frame, (x, height, z)), radius + margin, wield.tool, borne, site
            )
            if found[1] < best:
                met, best, point = found
    wield.clear = wield.clear or met == NONE
    if wield.clear and met != NONE:
        wield.met = met
        put(wield.point, point)


@helper
def _touched(
    centre: Vec, radius: float, tool: int, borne: Table, site: Site
) -> tuple[int, float, Vec]:
    """What a ball is deepest in, how far from touching that is, and the point of it."""
    tree, colliders, poses, shapes, _ = site
    chosen, best, point = NONE, 0.0, ZERO
    for row in tree[FOUND][: near_box(tree, grown((centre, centre), radius))]:
        collider = colliders[row]
        own = borne[row].present and (borne[row].unit == tool or borne[row].sides > 1)
        if not (own or collider.ground) and within((centre, centre), bounds_of(collider), radius):
            gap, normal = gap_to(collider, frame_of(poses[row]), shapes, centre)
            if gap - radius < best:
                chosen, best, point = row, gap - radius, along(centre, normal, -gap)
    return chosen, best, point
