"""Finds a hand's way round obstacles."""

from collections.abc import Callable, Iterator
from itertools import pairwise, product
from random import Random

from drillbay.kernels.rotation import Frame, slerp
from drillbay.kernels.vector import ZERO, Vec, X, Y, Z, add, along, distance, mix, scale

Clear = Callable[[Frame, Frame], bool]
_Node = tuple[Vec, float]
"""A position, and the share of the turn from the first orientation to the last."""

SIX_WAYS = (Y, Z, X, scale(X, -1.0), scale(Z, -1.0), scale(Y, -1.0))
_STRIDE = 0.08  # m that a tree grows at once
_SEARCH = 1500  # growths before giving up


def find_route(start: Frame, end: Frame, clear: Clear, random: Random) -> list[Frame] | None:
    """Waypoints after `start`, up to `end`. The moves that a person would try come first."""
    if not clear(end, end):
        return None
    if not clear(start, start):
        # It was authored or seated in the way of something, so the first move is out of that.
        ways = (way for by in (0.01, 0.03, 0.06, 0.12) for way in _backed(start, by))
        out = next((way for way in ways if clear(way, way)), None)
        onward = out and find_route(out, end, clear, random)
        return [out, *onward] if out and onward else None
    for route in _simple_routes(start, end, clear):
        if all(clear(a, b) for a, b in pairwise(route)):
            return route[1:]
    found = _search(start, end, clear, random)
    return _shortened(found, clear)[1:] if found else None


def _simple_routes(start: Frame, end: Frame, clear: Clear) -> Iterator[list[Frame]]:
    """Straight there; or out, across and in."""
    yield [start, end]
    for lift in (0.08, 0.2, 0.4):
        outs, ins = (
            [way for way in _backed(frame, lift) if clear(frame, way)] for frame in (start, end)
        )
        for out, back in product(outs, ins):
            yield [start, out, back, end]


def _backed(frame: Frame, by: float) -> Iterator[Frame]:
    return ((along(frame[0], way, by), frame[1]) for way in SIX_WAYS)


def _search(start: Frame, end: Frame, clear: Clear, random: Random) -> list[Frame] | None:
    """Grows a random tree from each end until the two can be joined (RRT-Connect)."""

    def frame(node: _Node) -> Frame:
        return node[0], slerp(start[1], end[1], node[1])

    def apart(a: _Node, b: _Node) -> float:
        return distance(a[0], b[0]) + 0.2 * abs(a[1] - b[1])

    def path(tree: dict[_Node, _Node | None], node: _Node | None) -> list[Frame]:
        frames = []
        while node is not None:
            frames.append(frame(node))
            node = tree[node]
        return frames

    trees: list[dict[_Node, _Node | None]] = [{(start[0], 0.0): None}, {(end[0], 1.0): None}]
    for attempt in range(_SEARCH):
        growing, other = trees[attempt % 2], trees[1 - attempt % 2]
        spread, offset = random.choice((0.05, 0.25, 0.8)), ZERO
        for axis in (X, Y, Z):
            offset = along(offset, axis, random.uniform(-spread, spread))
        around = random.choice(list(growing))
        goal = add(around[0], offset), random.choice((around[1], random.random()))
        nearest = min(growing, key=lambda node: apart(node, goal))
        share = min(1.0, _STRIDE / max(apart(nearest, goal), 1e-9))
        new = mix(nearest[0], goal[0], share), nearest[1] + (goal[1] - nearest[1]) * share
        if new in growing or not clear(frame(nearest), frame(new)):
            continue
        growing[new] = nearest
        meeting = min(other, key=lambda node: apart(node, new))
        if clear(frame(new), frame(meeting)):
            first, second = (new, meeting) if growing is trees[0] else (meeting, new)
            return [*reversed(path(trees[0], first)), *path(trees[1], second)]
    return None


def _shortened(route: list[Frame], clear: Clear) -> list[Frame]:
    kept, index = [route[0]], 0
    while index < len(route) - 1:
        later = range(len(route) - 1, index + 1, -1)
        index = next((far for far in later if clear(route[index], route[far])), index + 1)
        kept.append(route[index])
    return kept
