"""Finds the rectangles near a place, without looking at them all."""

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from drillbay.formats.floorplan import Area, Spot

_LEAF = 6


class _Node(NamedTuple):
    bounds: Area
    branches: tuple["_Node", ...] = ()
    numbers: tuple[int, ...] = ()


class AreaTree:
    def __init__(self, areas: Iterable[Area]) -> None:
        self.areas = tuple(areas)
        self._middles = [area.middle for area in self.areas]
        self._roots = [self._node(list(range(len(self.areas))))] if self.areas else []

    def meeting(self, area: Area) -> list[int]:
        """The numbers of those that overlap or touch it, in order."""
        found, pending = list[int](), list(self._roots)
        while pending:
            node = pending.pop()
            if area.meets(node.bounds):
                pending += node.branches
                found += [number for number in node.numbers if area.meets(self.areas[number])]
        return sorted(found)

    def near(self, spot: Spot, margin: float = 0.0) -> list[int]:
        return self.meeting(Area(spot, spot).grown(margin))

    def _node(self, numbers: list[int]) -> _Node:
        if len(numbers) <= _LEAF:
            bounds = reduce(Area.joined, (self.areas[number] for number in numbers))
            return _Node(bounds, numbers=tuple(numbers))
        xs, zs = zip(*(self._middles[number] for number in numbers), strict=True)
        axis, half = int(max(zs) - min(zs) > max(xs) - min(xs)), len(numbers) // 2
        numbers.sort(key=lambda number: self._middles[number][axis])
        first, second = self._node(numbers[:half]), self._node(numbers[half:])
        return _Node(first.bounds.joined(second.bounds), (first, second))
