"""Keeps the sorted list of the colliders whose roomy boxes overlap those of seekers."""

from drillbay.kernels.bounds import Bounds, bounds_of, grown, shape_bounds
from drillbay.kernels.inline import inlined
from drillbay.kernels.jit import Floats, Record, Rows, Table, helper, kernel
from drillbay.kernels.meeting import COUNT, ROW_BITS, rows_of
from drillbay.kernels.proxy import LISTED, NEAR, OUTGROWN, UNTIL_REBUILD, Claims, rest, room_of
from drillbay.kernels.rotation import quat
from drillbay.kernels.shapes import placed
from drillbay.kernels.tree import FOUND, Tree, build, move_leaf, near_box, overlap, sort, unsigned
from drillbay.kernels.vector import put, vec

Solids = tuple[Table, Table, Table, Table]
"""Bodies, colliders, poses and shapes."""

_CHANGES_PER_LEAF = 4


@kernel
def start_proxies(rows: Rows, colliders: Table, proxies: Table) -> None:
    for row in rows:
        low, high = rest(proxies[row], colliders[row])
        put(proxies[row].room_low, low)
        put(proxies[row].room_high, high)


@kernel
def plant_tree(rows: Rows, tree: Tree, lows: Floats, highs: Floats, tally: Rows) -> None:
    build(tree, rows, lows, highs)
    tally[UNTIL_REBUILD] = _CHANGES_PER_LEAF * len(rows)


@kernel
def update_pairs(claims: Claims, tree: Tree, solids: Solids, listed: Rows, fresh: Rows) -> bool:
    """Lists the pairs of what has outgrown its box. Returns False if it needs longer lists."""
    proxies, outgrown, tally = claims
    rows = outgrown[: tally[OUTGROWN]]
    for row in rows:
        move_leaf(tree, row, room_of(proxies[row]))
    kept = added = 0
    for index in range(tally[LISTED]):
        a, b = rows_of(listed[index])
        listed[unsigned(kept)] = listed[index]
        kept += not (proxies[unsigned(a)].outgrown | proxies[b].outgrown)
    tally[LISTED] = kept
    for row in rows:
        for other in tree[FOUND][: near_box(tree, room_of(proxies[row]))]:
            # Two that are both new find each other, and each lists only its own pair.
            for side in range(1 if proxies[other].outgrown else 2):
                a, b = (other, row) if side else (row, other)
                if a != b and proxies[a].seeks and reaches(room_of(proxies[a]), b, proxies, solids):
                    fresh[min(added, len(fresh) - 1)] = a << ROW_BITS | b
                    added += 1
    if kept + added > len(listed):
        return False

    sort(fresh, added)
    tally[LISTED] = kept + added
    while added > 0:
        if kept > 0 and listed[kept - 1] > fresh[added - 1]:
            kept -= 1
            listed[kept + added] = listed[kept]
        else:
            added -= 1
            listed[kept + added] = fresh[added]
    for row in rows:
        proxies[row].outgrown = 0
    tally[OUTGROWN] = 0
    tally[UNTIL_REBUILD] -= len(rows)
    return True


@helper
def sift_pairs(listed: Rows, pairs: Rows, tally: Rows, proxies: Table, solids: Solids) -> None:
    """Copies to `pairs` those whose tight boxes overlap."""
    count = 0
    for pair in listed[: tally[LISTED]]:
        a, b = rows_of(pair)
        tight = bounds_of(proxies[unsigned(a)])
        if overlap(tight, bounds_of(proxies[b])) and reaches(tight, b, proxies, solids):
            pairs[count] = pair
            count += 1
    tally[COUNT] = count


@inlined
def reaches(box: Bounds, row: int, proxies: Table, solids: Solids) -> bool:
    """False for a box that is clear of each shape of a fixed compound, such as in a room."""
    bodies, colliders, poses, shapes = solids
    if proxies[row].seeks or colliders[row].count == 1 or bodies[row].present:
        return True
    return _meets_a_shape(grown(box, NEAR), colliders[row], poses[row], shapes)


@helper
def _meets_a_shape(box: Bounds, collider: Record, pose: Record, shapes: Table) -> bool:
    frame = vec(pose.last_position), quat(pose.last_orientation)
    for index in range(collider.first, collider.first + collider.count):
        if overlap(box, shape_bounds(placed(shapes, index, frame))):
            return True
    return False
