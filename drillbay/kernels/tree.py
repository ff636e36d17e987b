"""A tree of every collider's roomy box, laid out as a heap with four children to a node.

It only offers candidates, in order of row, so its shape changes no result. A search goes breadth
first, so that it has no branch which depends on a box.
"""

import math
from typing import Final, TypeAlias

import numpy as np

from drillbay.kernels.bounds import Bounds, bounds_of, joined, largest
from drillbay.kernels.inline import inlined
from drillbay.kernels.jit import NONE, Floats, Record, Rows, Table, helper
from drillbay.kernels.meeting import ROW_BITS, ROW_MASK
from drillbay.kernels.vector import Vec, add, mix, put, sub, vec

BOX = np.dtype([("low", "<f8", 3), ("high", "<f8", 3)], align=True)

Tree: TypeAlias = tuple[Table, Rows, Rows, Rows]
"""The nodes; a row or -1 for each of the last ones, which are the leaves; each row's node; and room
for the rows that a search finds."""

FOUND: Final = 3
NOTHING: Bounds = ((math.inf, math.inf, math.inf), (-math.inf, -math.inf, -math.inf))
_WAYS = 4
_CELLS = float(1 << 20)  # along a node's longest side, for ordering its rows
_SLACK = 1e-4  # m round a ray, far above the error of a cast


def empty_tree(count: int, capacity: int) -> Tree:
    """For `count` colliders, whose rows are all below `capacity`. It must then be built."""
    inner, leaves = 1, count + _WAYS - count % _WAYS
    while (_WAYS - 1) * inner + 1 < leaves:  # The nodes above the leaves are a full tree.
        inner = _WAYS * inner + 1
    rows, node_of, found = (np.zeros(n, np.int64) for n in (leaves, capacity, inner + leaves + 1))
    return np.zeros(inner + leaves, BOX), rows, node_of, found


@inlined
def unsigned(index: int) -> int:
    """The same index. It tells the compiler that it does not count from the end."""
    return index & ROW_MASK


@helper
def near_box(tree: Tree, box: Bounds) -> int:
    """Lists in `tree[FOUND]` the rows whose boxes overlap `box`, and returns how many."""
    nodes, leaves, _, queue = tree
    queue[0], done, end = 0, 0, 1
    while done < end and queue[unsigned(done)] < len(nodes) - len(leaves):
        first = _first_child(queue[unsigned(done)])
        for way in range(_WAYS):
            queue[unsigned(end)] = first + way
            end += overlap(box, bounds_of(nodes[first + way]))
        done += 1
    return _list_rows(tree, done, end)


@helper
def near_ray(tree: Tree, origin: Vec, direction: Vec, radius: float, reach: float) -> int:
    """Likewise, those whose boxes a sphere may touch as it travels along a ray."""
    nodes, leaves, _, queue = tree
    pace = _inverse(direction[0]), _inverse(direction[1]), _inverse(direction[2])
    margin = radius + _SLACK, radius + _SLACK, radius + _SLACK
    sphere = sub(origin, margin), add(origin, margin)
    queue[0], done, end = 0, 0, 1
    while done < end and queue[unsigned(done)] < len(nodes) - len(leaves):
        first = _first_child(queue[unsigned(done)])
        for way in range(_WAYS):
            queue[unsigned(end)] = first + way
            end += _runs_into(sphere, pace, reach, bounds_of(nodes[first + way]))
        done += 1
    return _list_rows(tree, done, end)


@inlined
def _runs_into(moving: Bounds, pace: Vec, reach: float, box: Bounds) -> bool:
    """`pace` is the way that it must go to move by one along each axis."""
    enter, leave = 0.0, reach
    behind, ahead = sub(box[0], moving[1]), sub(box[1], moving[0])
    for axis in range(3):
        first, second = behind[axis] * pace[axis], ahead[axis] * pace[axis]
        enter, leave = max(enter, min(first, second)), min(leave, max(first, second))
    return (enter <= leave) & (box[0][0] <= box[1][0])


@inlined
def _list_rows(tree: Tree, start: int, end: int) -> int:
    """Replaces a search's queue, which ends with the leaves that it met, by their rows."""
    nodes, leaves, _, found = tree
    for index in range(end - start):
        found[index] = leaves[found[start + index] - (len(nodes) - len(leaves))]
    sort(found, end - start)
    return end - start


@inlined
def overlap(a: Bounds, b: Bounds) -> bool:
    return (
        (a[0][0] <= b[1][0]) & (a[0][1] <= b[1][1]) & (a[0][2] <= b[1][2])
        & (b[0][0] <= a[1][0]) & (b[0][1] <= a[1][1]) & (b[0][2] <= a[1][2])
    )  # fmt: skip


@inlined
def contains(outer: Bounds, inner: Bounds) -> bool:
    return overlap((outer[0], outer[1]), (inner[1], inner[0]))


@helper
def move_leaf(tree: Tree, row: int, box: Bounds) -> None:
    nodes, node = tree[0], tree[2][row]
    while node > 0 and box != bounds_of(nodes[unsigned(node)]):
        put_box(nodes[unsigned(node)], box)
        node = (node - 1) // _WAYS
        box = _round_children(nodes, node)


@helper
def build(tree: Tree, rows: Rows, lows: Floats, highs: Floats) -> None:
    """`lows` and `highs` have the corners of a box for each row."""
    nodes, leaves, node_of, _ = tree
    inner, count = len(nodes) - len(leaves), len(rows)
    for slot in range(len(leaves)):
        leaves[slot] = rows[slot] if slot < count else NONE
    half = ((_WAYS - 1) * inner + 1) // 2
    while half >= _WAYS:
        for start in range(0, count - half, 2 * half):
            _split(leaves[start : min(start + 2 * half, count)], half, lows, highs)
        half //= 2
    for slot, row in enumerate(leaves):
        put_box(nodes[inner + slot], NOTHING if row == NONE else (vec(lows[row]), vec(highs[row])))
        if row != NONE:
            node_of[row] = inner + slot
    for node in range(inner - 1, 0, -1):
        used = _first_child(node) < len(nodes)
        put_box(nodes[node], _round_children(nodes, node) if used else NOTHING)


@helper
def _split(rows: Rows, count: int, lows: Floats, highs: Floats) -> None:
    """Puts first the `count` rows that lie lowest along the axis on which they spread most."""
    span = NOTHING
    for row in rows:
        middle = mix(vec(lows[row]), vec(highs[row]), 0.5)
        span = joined(span, (middle, middle))
    size = sub(span[1], span[0])
    axis = 0 if size[0] == largest(size) else 1 if size[1] == largest(size) else 2
    for slot, row in enumerate(rows):
        share = (0.5 * (lows[row, axis] + highs[row, axis]) - span[0][axis]) / (size[axis] + 1e-9)
        rows[slot] = int(share * _CELLS) << ROW_BITS | row
    _select(rows, count)
    for slot in range(len(rows)):
        rows[slot] &= ROW_MASK


@inlined
def _select(keys: Rows, count: int) -> None:
    """Puts the `count` least first, by Hoare's quickselect. No two are equal."""
    start, end = 0, len(keys)
    while start < count < end:
        middle, last = (start + end) // 2, end - 1
        pivot, keys[middle], split = keys[middle], keys[last], start
        for index in range(start, last):
            key, keys[index] = keys[index], keys[split]
            keys[split] = key
            split += key < pivot
        keys[last], keys[split] = keys[split], pivot
        start, end = (split + 1, end) if split < count else (start, split)


@inlined
def _first_child(node: int) -> int:
    return _WAYS * unsigned(node) + 1


@inlined
def _round_children(nodes: Table, node: int) -> Bounds:
    box = NOTHING
    for way in range(_WAYS):
        box = joined(box, bounds_of(nodes[_first_child(node) + way]))
    return box


@inlined
def _inverse(step: float) -> float:
    return 1.0 / step if abs(step) > 1e-12 else 1e12


@inlined
def put_box(node: Record, box: Bounds) -> None:
    put(node.low, box[0])
    put(node.high, box[1])


@helper
def sort(keys: Rows, count: int) -> None:
    """Shell's sort, which is quick on short or nearly sorted lists. Numba's own allocates."""
    gap = 1
    while 6 * gap < count:
        gap = 3 * gap + 1
    while gap > 0:
        for end in range(gap, count):
            key, place = keys[end], end
            while place >= gap and keys[place - gap] > key:
                keys[place] = keys[place - gap]
                place -= gap
            keys[place] = key
        gap //= 3
