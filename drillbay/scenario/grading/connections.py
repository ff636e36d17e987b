"""The rules that follow connectors from item to item."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

import numpy as np
from scipy.spatial import KDTree

from drillbay.formats.facility.builds import BuildRule, Filter
from drillbay.formats.facility.layout import Item
from drillbay.scenario.grading.finding import SLACK, Finding, listed

_Touch: TypeAlias = tuple[int, int]
"""A connector, and the number of its point. Along the connector backward, that is negated."""
_Run: TypeAlias = tuple[int, int]
"""A connector, and 1 or -1 for the way along it."""


def connected(rule: BuildRule, items: Sequence[Item]) -> Finding:
    start, end = rule.filters
    starts = [item.id for item in items if start.matches(item)]
    linked = _Wiring(rule, items).reached((end, start))
    by = f"a {end} by a {rule.style or 'connector'}"
    if not starts:
        return Finding(False, f"There is no {start} to link to {by}.")
    if failing := tuple(id for id in starts if id not in linked):
        return Finding(False, f"Not linked to {by}: {listed(failing)}.", failing)
    return Finding(True, f"Each {start} is linked to {by}.")


def in_sequence(rule: BuildRule, items: Sequence[Item]) -> Finding:
    *before, last = rule.filters
    ends = [item.id for item in items if last.matches(item)]
    reached = _Wiring(rule, items).reached(rule.filters)
    path = f"{rule.style or 'connector'} path runs from {' to '.join(map(str, before))} to"
    failing = tuple(id for id in ends if id not in reached)
    if not ends:
        return Finding(False, f"There is no {last} for the path to end at.")
    if not reached or (failing and rule.mode == "each"):
        return Finding(False, f"No {path} {listed(failing)}.", failing)
    return Finding(True, f"A {path} {listed([id for id in ends if id in reached])}.")


class _Wiring:
    def __init__(self, rule: BuildRule, items: Sequence[Item]) -> None:
        self._items, self._tolerance = items, rule.distance + SLACK
        connectors = [
            item.points for item in items if item.points and rule.style in ("", item.style)
        ]
        self._points = [(c, at) for c, points in enumerate(connectors) for at in range(len(points))]
        places = [point for points in connectors for point in points]
        self._tree = KDTree(np.array(places, np.float64).reshape(-1, 3))

    def reached(self, filters: Sequence[Filter]) -> set[str]:
        """The last filter's items that a path comes to through one of each filter, in order.

        A path may run either way along a connector, and change to another at each of its items.
        """
        leaving = [
            (id, (connector, way), way * at)
            for id, touches in self._touches(filters[0])
            for connector, at in touches
            for way in (1, -1)
        ]
        found: set[str] = set()
        for each in filters[1:]:
            starts, leaving, found = _earliest(leaving), [], set()
            for id, touches in self._touches(each):
                arrivals = [
                    ((connector, way), way * at)
                    for connector, at in touches
                    for way in (1, -1)
                    if any(a <= way * at and b != id for a, b in starts.get((connector, way), ()))
                ]
                if arrivals:
                    found.add(id)
                    leaving += ((id, *exit) for exit in _exits(arrivals, touches))
        return found

    def _touches(self, wanted: Filter) -> list[tuple[str, list[_Touch]]]:
        items = [item for item in self._items if wanted.matches(item) and not item.points]
        places = np.array([item.position for item in items], np.float64).reshape(-1, 3)
        near = self._tree.query_ball_point(places, self._tolerance)
        return [
            (item.id, [self._points[point] for point in points])
            for item, points in zip(items, near, strict=True)
        ]


def _exits(arrivals: list[tuple[_Run, int]], touches: list[_Touch]) -> list[tuple[_Run, int]]:
    """Onward, or along another connector. Turning back would pass items in the wrong order."""
    came_by = {run[0] for run, _ in arrivals}
    others = (touch for touch in touches if len(came_by) > 1 or touch[0] not in came_by)
    return arrivals + [((connector, way), way * at) for connector, at in others for way in (1, -1)]


def _earliest(leaving: Iterable[tuple[str, _Run, int]]) -> dict[_Run, list[tuple[int, str]]]:
    """For each run, where its first two items join it: the second, in case the first is the end."""
    starts: dict[_Run, list[tuple[int, str]]] = {}
    for id, run, at in leaving:
        first, *rest = sorted([*starts.get(run, ()), (at, id)])
        starts[run] = [first, *[other for other in rest if other[1] != first[1]][:1]]
    return starts
