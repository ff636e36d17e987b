"""Fingertips, rays and the gaze: pressing buttons, pointing at things and dwelling on them."""

from typing import TypeAlias

from drillbay.kernels.bounds import grown
from drillbay.kernels.collider import bounds_of, cast_at, gap_to, within
from drillbay.kernels.events import DWELT_ON, POINTED_AT, POKED, Events, emit
from drillbay.kernels.hand import HISTORY, past_frame
from drillbay.kernels.jit import NONE, Record, Rows, Table, helper, kernel
from drillbay.kernels.rotation import frame_of
from drillbay.kernels.shapes import MISS
from drillbay.kernels.tree import FOUND, Tree, near_box, near_ray, unsigned
from drillbay.kernels.vector import ZERO, Vec, across, along, dot, length, mix, put, sub, unit, vec

Scenery: TypeAlias = tuple[Table, Table, Table]
"""Colliders, poses and shapes."""

RAY_LENGTH = 6.0
FINGERTIP_RADIUS = 0.008
_LIFTED = 0.02  # m from a button at which the fingertip may press again
_OVERSHOOT = 0.25  # m beyond a button within which the fingertip is still on it
SPRING_SECONDS = 0.3  # for which a pressed button stays down, and ignores other presses
_GLANCE = 0.25  # s for which a ray may slip off a thing without starting its dwell again


@kernel
def pick(
    hand_rows: Rows,
    pointer_rows: Rows,
    button_rows: Rows,
    dwell_rows: Rows,
    tree: Tree,
    hands: Table,
    grips: Table,
    pointers: Table,
    buttons: Table,
    dwells: Table,
    borne: Table,
    colliders: Table,
    poses: Table,
    shapes: Table,
    events: Events,
    dt: float,
) -> None:
    scene = colliders, poses, shapes
    for row in button_rows:
        button = buttons[row]
        button.pressed = max(button.pressed - dt, 0.0)
        if not button.toggle:
            button.on = button.pressed > 0.0

    for row in hand_rows:
        hand, pointer, held = hands[row], pointers[row], grips[row].held
        pointer.target, pointer.distance = NONE, RAY_LENGTH
        if not hand.valid:
            continue
        tip = vec(hand.tip)
        beside = tree[FOUND][: near_box(tree, grown((tip, tip), _LIFTED))]
        beside = beside[: keep_unborne(beside, borne, 1 << hand.side)]
        touched = _touched(tip, pointer.touching, held, beside, buttons, scene)
        if touched not in (NONE, pointer.touching):
            _press(buttons[touched], hand, touched, row, events)
            motion = sub(past_frame(hand, 0)[0], past_frame(hand, HISTORY)[0])
            put(pointer.entry, tip)
            put(pointer.push, vec(pointer.direction) if motion == ZERO else unit(motion))
        if touched != NONE or not _gone_through(pointer, tip):
            pointer.touching = touched

        ahead = tree[FOUND][
            : near_ray(tree, vec(pointer.origin), vec(pointer.direction), 0.0, RAY_LENGTH)
        ]
        ahead = ahead[: keep_unborne(ahead, borne, 1 << hand.side)]
        for only_buttons in (True, False):
            target, distance = _first_hit(pointer, ahead, buttons, only_buttons, held, scene)
            shown = only_buttons and target != NONE
            if shown and not is_hidden(pointer, ahead, target, distance, held, scene):
                break
        pointer.target, pointer.distance = target, distance
        # A pinch that has just picked something up is no click.
        if pointer.clicked and target != NONE and not (hand.tracked and held != NONE):
            if buttons[target].present:
                _press(buttons[target], hand, target, row, events)
            else:
                emit(events, POINTED_AT, target, row)

    asked = False
    for row in dwell_rows:
        if dwells[unsigned(row)].needed != 0.0:
            dwells[unsigned(row)].away += dt
            asked = True
    if not asked:
        return
    for source in pointer_rows:
        held = grips[source].held if grips[source].present else NONE
        if pointers[source].valid:
            row = _looked_at(pointers[source], dwell_rows, dwells, held, tree, scene)
            if row != NONE:
                dwells[row].away = 0.0
    for row in dwell_rows:
        if dwells[unsigned(row)].needed != 0.0:
            time_dwell(dwells[unsigned(row)], row, events, dt)


@helper
def time_dwell(dwell: Record, row: int, events: Events, dt: float) -> None:
    if dwell.away > _GLANCE:
        dwell.elapsed = 0.0
    elif dwell.away == 0.0:
        dwell.elapsed += dt
    if dwell.elapsed >= dwell.needed - 1e-9:
        dwell.needed = dwell.elapsed = 0.0
        emit(events, DWELT_ON, row, NONE)


@helper
def keep_unborne(rows: Rows, borne: Table, sides: int) -> int:
    """Moves to the front those that these hands' rays do not pass through, and counts them."""
    count = 0
    for row in rows:
        if not borne[row].sides & sides:
            rows[count] = row
            count += 1
    return count


@helper
def _press(button: Record, hand: Record, row: int, hand_row: int, events: Events) -> None:
    if button.pressed == 0.0:
        button.pressed = SPRING_SECONDS
        button.on = not button.on if button.toggle else True
        hand.buzz = max(hand.buzz, 0.6)
        emit(events, POKED, row, hand_row)


@helper
def _touched(tip: Vec, touching: int, held: int, rows: Rows, buttons: Table, scene: Scenery) -> int:
    """The button under the fingertip. It stays on one until it has lifted clear of it."""
    colliders, poses, shapes = scene
    chosen, best = NONE, FINGERTIP_RADIUS
    for row in rows:
        near = within((tip, tip), bounds_of(colliders[row]), _LIFTED)
        if near and row != held and buttons[row].present:
            gap = gap_to(colliders[row], frame_of(poses[row]), shapes, tip)[0]
            if row == touching and gap < _LIFTED:
                return touching
            if gap <= best:
                chosen, best = row, gap
    return chosen


@helper
def _gone_through(pointer: Record, tip: Vec) -> bool:
    """Nothing stops a finger at a button. Coming back out through it must not press it again."""
    offset, push = sub(tip, vec(pointer.entry)), vec(pointer.push)
    depth = dot(offset, push)
    return 0.0 < depth < _OVERSHOOT and length(across(offset, push)) < _LIFTED + 0.5 * depth


@helper
def _hit(pointer: Record, row: int, radius: float, reach: float, scene: Scenery) -> float:
    colliders, poses, shapes = scene
    ray = vec(pointer.origin), vec(pointer.direction)
    return cast_at(colliders[row], frame_of(poses[row]), shapes, ray, radius, reach)


@helper
def _first_hit(
    pointer: Record, rows: Rows, buttons: Table, only_buttons: bool, held: int, scene: Scenery
) -> tuple[int, float]:
    chosen, best = NONE, RAY_LENGTH
    for row in rows:
        if row != held and (buttons[row].present or not only_buttons):
            distance = _hit(pointer, row, 0.0, best, scene)
            if distance < best:
                chosen, best = row, distance
    return chosen, best


@helper
def is_hidden(
    pointer: Record, rows: Rows, target: int, distance: float, held: int, scene: Scenery
) -> bool:
    """Whether something is in the way. What the target was authored inside of never is."""
    colliders, poses, shapes = scene
    point = along(vec(pointer.origin), vec(pointer.direction), distance)
    for row in rows:
        if row not in (target, held) and 0.0 < _hit(pointer, row, 0.0, distance, scene) < distance:
            around = gap_to(colliders[row], frame_of(poses[row]), shapes, point)[0]
            if around > pointer.width:
                return True
    return False


@helper
def _looked_at(
    pointer: Record, rows: Rows, dwells: Table, held: int, tree: Tree, scene: Scenery
) -> int:
    """Of the things that are asked for and under the ray, the one whose middle is nearest to it."""
    chosen, best = NONE, MISS
    for row in rows:
        asked = dwells[unsigned(row)].needed != 0.0 and row != held
        if asked and rests_on(pointer, row, held, tree, scene):
            low, high = bounds_of(scene[0][row])
            aside = across(sub(mix(low, high, 0.5), vec(pointer.origin)), vec(pointer.direction))
            if length(aside) < best:
                chosen, best = row, length(aside)
    return chosen


@helper
def rests_on(pointer: Record, row: int, held: int, tree: Tree, scene: Scenery) -> bool:
    distance = _hit(pointer, row, pointer.width, RAY_LENGTH, scene)
    if distance == MISS:
        return False
    ahead = tree[FOUND][
        : near_ray(tree, vec(pointer.origin), vec(pointer.direction), 0.0, distance)
    ]
    return not is_hidden(pointer, ahead, row, distance, held, scene)
