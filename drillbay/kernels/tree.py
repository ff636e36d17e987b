"""A tree of every collider's roomy box, laid out as a heap with its leaves in Morton order.

It only offers candidates, in order of row, so its shape changes no result.
"""

import math
from typing import Final, TypeAlias

from drillbay.kernels.bounds import Bounds, joined, largest
from drillbay.kernels.inline import inlined
from drillbay.kernels.jit import NONE, Floats, Rows, helper
from drillbay.kernels.meeting import ROW_BITS, ROW_MASK
from drillbay.kernels.vector import Vec, mix, put, sub, vec

Tree: TypeAlias = tuple[Floats, Rows, Rows, Rows]
"""The nodes' boxes, a power of two of leaves with a row or -1 in each, each row's node, and room
for the rows that a search finds. There are twice as many nodes as leaves."""

FOUND: Final = 3
NOTHING: Bounds = ((math.inf, math.inf, math.inf), (-math.inf, -math.inf, -math.inf))
_MORTON_BITS = 13
_SLACK = 1e-4  # m round a ray, far above the error of a cast


@helper
def near_box(tree: Tree, box: Bounds) -> int:
    """Lists in `tree[FOUND]` the rows whose boxes overlap `box`, and returns how many."""
    boxes, leaves, _, found = tree
    count, node = 0, 1
    while node > 0:
        if overlap(box, _box(boxes, node)):
            if node < len(leaves):
                node *= 2
                continue
            found[count] = leaves[node - len(leaves)]
            count += found[count] != NONE
        node = _next(node)
    sort(found, count)
    return count


@helper
def near_ray(tree: Tree, origin: Vec, direction: Vec, radius: float, reach: float) -> int:
    """Likewise, those whose boxes a sphere may touch as it travels along a ray."""
    boxes, leaves, _, found = tree
    count, node, radius = 0, 1, radius + _SLACK
    pace = _inverse(direction[0]), _inverse(direction[1]), _inverse(direction[2])
    while node > 0:
        low, high = _box(boxes, node)
        enter, leave = 0.0, reach
        for axis in range(3):
            first = (low[axis] - radius - origin[axis]) * pace[axis]
            second = (high[axis] + radius - origin[axis]) * pace[axis]
            enter = max(enter, first if pace[axis] > 0.0 else second)
            leave = min(leave, second if pace[axis] > 0.0 else first)
        if enter <= leave:
            if node < len(leaves):
                node *= 2
                continue
            found[count] = leaves[node - len(leaves)]
            count += found[count] != NONE
        node = _next(node)
    sort(found, count)
    return count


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
    boxes, node = tree[0], tree[2][row]
    while node > 0 and box != _box(boxes, node):
        _put_box(boxes, node, box)
        box, node = joined(box, _box(boxes, node ^ 1)), node >> 1


@helper
def build(tree: Tree, rows: Rows, lows: Floats, highs: Floats) -> None:
    """`lows` and `highs` have the corners of a box for each row."""
    boxes, leaves, nodes, _ = tree
    span = NOTHING
    for row in rows:
        middle = mix(vec(lows[row]), vec(highs[row]), 0.5)
        span = joined(span, (middle, middle))
    cells = ((1 << _MORTON_BITS) - 1) / max(largest(sub(span[1], span[0])), 1e-9)
    for slot, row in enumerate(rows):
        x, y, z = sub(mix(vec(lows[row]), vec(highs[row]), 0.5), span[0])
        code = _spread(int(x * cells)) | _spread(int(y * cells)) << 1 | _spread(int(z * cells)) << 2
        leaves[slot] = code << ROW_BITS | row
    sort(leaves, len(rows))
    for slot in range(len(leaves)):
        row, node = leaves[slot] & ROW_MASK if slot < len(rows) else NONE, len(leaves) + slot
        leaves[slot] = row
        _put_box(boxes, node, NOTHING if row == NONE else (vec(lows[row]), vec(highs[row])))
        if row != NONE:
            nodes[row] = node
    for node in range(len(leaves) - 1, 0, -1):
        _put_box(boxes, node, joined(_box(boxes, 2 * node), _box(boxes, 2 * node + 1)))


@inlined
def _spread(cell: int) -> int:
    """Puts two zeros between each two bits."""
    cell &= (1 << _MORTON_BITS) - 1
    cell = (cell | cell << 16) & 0x0000FF0000FF
    cell = (cell | cell << 8) & 0x00F00F00F00F
    cell = (cell | cell << 4) & 0x0C30C30C30C3
    return (cell | cell << 2) & 0x249249249249


@inlined
def _next(node: int) -> int:
    """The node that a search goes on to when it has done with one, or 0 after the last."""
    node += 1
    while not node & 1:
        node >>= 1
    return node if node > 1 else 0


@inlined
def _inverse(step: float) -> float:
    return 1.0 / step if abs(step) > 1e-12 else 1e12


@inlined
def _box(boxes: Floats, node: int) -> Bounds:
    return vec(boxes[node, 0]), vec(boxes[node, 1])


@inlined
def _put_box(boxes: Floats, node: int, box: Bounds) -> None:
    put(boxes[node, 0], box[0])
    put(boxes[node, 1], box[1])


@helper
def sort(keys: Rows, count: int) -> None:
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
