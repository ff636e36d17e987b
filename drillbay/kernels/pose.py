"""Opens a tick: takes note of what moved in the last one."""

from drillbay.kernels.body import ASLEEP, FREE, SNAPPED
from drillbay.kernels.bounds import Bounds, bounds_of, joined
from drillbay.kernels.collider import fit_bounds
from drillbay.kernels.jit import NONE, Rows, Table, helper, kernel
from drillbay.kernels.proxy import MOVED, Claims, Solids, give_room, has_moved, room_of
from drillbay.kernels.rotation import frame_of, put_quat
from drillbay.kernels.tree import Tree, contains, move_leaf, unsigned
from drillbay.kernels.vector import put, vec


@kernel
def follow_poses(
    rows: Rows,
    pieces: tuple[Rows, Rows],
    moved: Rows,
    claims: Claims,
    tree: Tree,
    solids: Solids,
    event_count: Rows,
) -> None:
    """Refits the bounds of what moved, lists it, marks it as stirred, and remembers every pose.

    Every pose of `rows` is compared with the last, so whoever writes one need tell nobody. Of the
    pieces of equipment, only those are that `pieces` lists and counts.
    """
    (proxies, _, tally, _), (bodies, colliders, poses, shapes) = claims, solids
    event_count[0] = 0
    for row in moved[: tally[MOVED]]:
        colliders[unsigned(row)].stirred = 0
    count = 0
    for index in range(len(rows) + pieces[1][0]):
        row = unsigned(rows[index] if index < len(rows) else pieces[0][index - len(rows)])
        pose = poses[row]
        if not has_moved(pose):
            continue
        collider, frame = colliders[row], frame_of(pose)
        put(pose.last_position, frame[0])
        put_quat(pose.last_orientation, frame[1])
        if collider.present:
            put(collider.last_low, vec(collider.low))
            put(collider.last_high, vec(collider.high))
            fit_bounds(collider, frame, shapes)
            # A body that is itself about to sleep leaves its neighbours in peace.
            collider.stirred = bodies[row].mode != ASLEEP and bodies[row].still == 0.0
            moved[count] = row
            count += 1
            if not contains(room_of(proxies[row]), bounds_of(collider)):
                _widen(row, bounds_of(collider), claims, tree)
    tally[MOVED] = count


@helper
def _widen(row: int, bounds: Bounds, claims: Claims, tree: Tree) -> None:
    """Hands and rays search the tree before the broad phase brings it up to date."""
    room = joined(room_of(claims[0][row]), bounds)
    give_room(claims, row, room)
    move_leaf(tree, row, room)


@kernel
def free_the_unsupported(
    rows: Rows, bodies: Table, colliders: Table, snappables: Table, zones: Table
) -> None:
    """After a change of structure: lets fall what rested on, or sat in, something that is gone."""
    for row in rows:
        body, part = bodies[row], snappables[row]
        if body.support != NONE and not colliders[body.support].present:
            body.support = NONE
            if body.mode == ASLEEP:
                body.mode = FREE
        if (
            body.mode == SNAPPED
            and part.present
            and part.zone != NONE
            and not zones[part.zone].present
        ):
            body.mode, part.zone = FREE, NONE
