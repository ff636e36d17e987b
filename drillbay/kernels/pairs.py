"""Keeps the list of colliders whose roomy boxes overlap.

A pair is one integer: the row of a seeker, then the row of its neighbour. The list is sorted.
New neighbours are found in a tree of boxes, laid out as a heap with its leaves in Morton order.
"""

import math

from drillbay.kernels.bounds import Bounds, joined, largest, within
from drillbay.kernels.jit import NONE, Floats, Rows, Table, helper, kernel
from drillbay.kernels.proxy import room_of
from drillbay.kernels.vector import mix, put, sub, vec

COUNT, UNTIL_REBUILD = 0, 1
"""In `tally`: the pairs in use, and how many more boxes may change before the tree is made anew."""
_ROW_BITS = 24
_ROW_MASK = (1 << _ROW_BITS) - 1
_MORTON_BITS = 13
_CHANGES_PER_LEAF = 4
_NOTHING: Bounds = ((math.inf, math.inf, math.inf), (-math.inf, -math.inf, -math.inf))


@helper
def rows_of(pair: int) -> tuple[int, int]:
    return pair >> _ROW_BITS, pair & _ROW_MASK


@kernel
def update_pairs(
    rows: Rows, proxies: Table, tree: Floats, leaves: Rows, pairs: Rows, fresh: Rows, tally: Rows
) -> bool:
    """Lists the pairs of what has outgrown its box. Returns False if it needs a longer list.

    `leaves` has a power of two of places for the rows, and `tree` twice as many boxes.
    """
    for row in rows:
        tally[UNTIL_REBUILD] -= proxies[row].outgrown
    if tally[UNTIL_REBUILD] < 0:
        _build(rows, proxies, tree, leaves)
        tally[UNTIL_REBUILD] = _CHANGES_PER_LEAF * len(rows)
    else:
        for row in rows:
            if proxies[row].outgrown:
                _refit(tree, proxies[row].leaf, room_of(proxies[row]))
    kept = added = 0
    for index in range(tally[COUNT]):
        a, b = rows_of(pairs[index])
        if not (proxies[a].outgrown or proxies[b].outgrown):
            pairs[kept] = pairs[index]
            kept += 1
    tally[COUNT] = kept
    for row in rows:
        if proxies[row].outgrown:
            added = _find_neighbours(row, proxies, tree, leaves, fresh, added)
    if kept + added > len(pairs):
        return False

    _sort(fresh, added)
    tally[COUNT] = kept + added
    while added > 0:
        if kept > 0 and pairs[kept - 1] > fresh[added - 1]:
            kept -= 1
            pairs[kept + added] = pairs[kept]
        else:
            added -= 1
            pairs[kept + added] = fresh[added]
    for row in rows:
        proxies[row].outgrown = 0
    return True


@helper
def _find_neighbours(
    row: int, proxies: Table, tree: Floats, leaves: Rows, fresh: Rows, added: int
) -> int:
    """Counts on where `fresh` is full."""
    room, node = room_of(proxies[row]), 1
    while node > 0:
        if within(room, _box(tree, node), 0.0):
            if node < len(leaves):
                node *= 2
                continue
            other = leaves[node - len(leaves)]
            # Two that are both new find each other, and only the first lists them.
            if other > row or (other != NONE and not proxies[other].outgrown):
                for a, b in ((row, other), (other, row)):
                    if proxies[a].seeks:
                        fresh[min(added, len(fresh) - 1)] = a << _ROW_BITS | b
                        added += 1
        while node & 1:
            node >>= 1
        node += node > 0
    return added


@helper
def _build(rows: Rows, proxies: Table, tree: Floats, leaves: Rows) -> None:
    span = _NOTHING
    for row in rows:
        middle = mix(vec(proxies[row].room_low), vec(proxies[row].room_high), 0.5)
        span = joined(span, (middle, middle))
    cells = ((1 << _MORTON_BITS) - 1) / max(largest(sub(span[1], span[0])), 1e-9)
    for slot, row in enumerate(rows):
        x, y, z = sub(mix(vec(proxies[row].room_low), vec(proxies[row].room_high), 0.5), span[0])
        i, j, k, code = int(x * cells), int(y * cells), int(z * cells), 0
        for bit in range(_MORTON_BITS):
            code |= ((i >> bit & 1) | (j >> bit & 1) << 1 | (k >> bit & 1) << 2) << 3 * bit
        leaves[slot] = code << _ROW_BITS | row
    _sort(leaves, len(rows))
    for slot in range(len(leaves)):
        if slot < len(rows):
            leaves[slot] &= _ROW_MASK
            proxies[leaves[slot]].leaf = len(leaves) + slot
            _put_box(tree, len(leaves) + slot, room_of(proxies[leaves[slot]]))
        else:
            leaves[slot] = NONE
            _put_box(tree, len(leaves) + slot, _NOTHING)
    for node in range(len(leaves) - 1, 0, -1):
        _put_box(tree, node, joined(_box(tree, 2 * node), _box(tree, 2 * node + 1)))


@helper
def _refit(tree: Floats, node: int, box: Bounds) -> None:
    while node > 0:
        _put_box(tree, node, box)
        box, node = joined(box, _box(tree, node ^ 1)), node >> 1


@helper
def _box(tree: Floats, node: int) -> Bounds:
    return vec(tree[node, 0]), vec(tree[node, 1])


@helper
def _put_box(tree: Floats, node: int, box: Bounds) -> None:
    put(tree[node, 0], box[0])
    put(tree[node, 1], box[1])


@helper
def _sort(keys: Rows, count: int) -> None:
    """A heapsort, since numba's own sort allocates."""
    start, end = count // 2, count
    while end > 1:
        if start > 0:
            start -= 1
        else:
            end -= 1
            keys[0], keys[end] = keys[end], keys[0]
        parent = start
        while 2 * parent + 1 < end:
            child = 2 * parent + 1
            child += child + 1 < end and keys[child + 1] > keys[child]
            if keys[child] <= keys[parent]:
                break
            keys[parent], keys[child], parent = keys[child], keys[parent], child
