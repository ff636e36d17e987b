"""Keeps the sorted list of the colliders whose roomy boxes overlap those of seekers."""

from drillbay.kernels.bounds import Bounds, bounds_of
from drillbay.kernels.inline import inlined
from drillbay.kernels.jit import Floats, Record, Rows, Table, helper, kernel
from drillbay.kernels.meeting import COUNT, ROW_BITS, rows_of
from drillbay.kernels.proxy import (
    LISTED,
    OUTGROWN,
    UNTIL_REBUILD,
    Claims,
    Solids,
    rest,
    room_of,
    tight_of,
)
from drillbay.kernels.tree import FOUND, Tree, build, move_leaf, near_box, overlap, sort, unsigned
from drillbay.kernels.vector import put
from drillbay.kernels.wide_bounds import apart

_CHANGES_PER_LEAF = 4


@kernel
def start_proxies(rows: Rows, claims: Claims, solids: Solids) -> None:
    proxies = claims[0]
    for row in rows:
        low, high = rest(claims, row, solids)
        put(proxies[row].room_low, low)
        put(proxies[row].room_high, high)


@kernel
def plant_tree(rows: Rows, tree: Tree, lows: Floats, highs: Floats, tally: Rows) -> None:
    build(tree, rows, lows, highs)
    tally[UNTIL_REBUILD] = _CHANGES_PER_LEAF * len(rows)


@kernel
def update_pairs(claims: Claims, tree: Tree, listed: Rows, fresh: Rows) -> bool:
    """Lists the pairs of what has outgrown its box. Returns False if it needs longer lists."""
    proxies, outgrown, tally, boxes = claims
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
                seeks = a != b and proxies[a].seeks
                if seeks and _reaches(room_of(proxies[a]), proxies[b], boxes):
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
def sift_pairs(listed: Rows, pairs: Rows, claims: Claims) -> None:
    """Copies to `pairs` those whose tight boxes overlap."""
    proxies, _, tally, boxes = claims
    overlapping = count = 0
    for index in range(tally[LISTED]):
        pair = pairs[unsigned(overlapping)] = listed[index]
        a, b = rows_of(pair)
        overlapping += not apart(tight_of(proxies[unsigned(a)]), tight_of(proxies[b]))
    for index in range(overlapping):
        pair = pairs[unsigned(count)] = pairs[index]
        a, b = rows_of(pair)
        count += _reaches(bounds_of(proxies[unsigned(a)]), proxies[b], boxes)
    tally[COUNT] = count


@inlined
def _reaches(box: Bounds, proxy: Record, boxes: Table) -> bool:
    """False for a box that is clear of each shape of a compound that stands still."""
    if proxy.seeks or proxy.boxes[0] == proxy.boxes[1]:
        return True
    reaches = False
    for index in range(proxy.boxes[0], proxy.boxes[1]):
        reaches |= overlap(box, bounds_of(boxes[unsigned(index)]))
    return reaches
