"""A facility's spaces as arrays: which one a point is in, and what can be seen from where."""

import numpy as np
from numpy.typing import NDArray

from drillbay.formats.floorplan import Area
from drillbay.formats.scene import Scene
from drillbay.render.kernels.sightlines import LOOK, OPENING, PLACE, Plan, find_seen

_FINEST, _MOST_CELLS = 0.1, 2048  # m, and along a side
_APRON = 2.0
"""Metres of grid round the spaces."""
_PROBE, _SPARE = 0.15, 0.1  # m: past a doorway, and added to each of its sides
_MOST_LOOKS = 2048


class Spaces:
    def __init__(self, scene: Scene) -> None:
        assert scene.floorplan is not None
        spaces, (low, high) = scene.floorplan.spaces, scene.room
        self.low = np.array(low[::2]) - _APRON
        size = np.array(high[::2]) + _APRON - self.low
        self.cell = max(_FINEST, float(size.max()) / _MOST_CELLS)
        columns, rows = np.ceil(size / self.cell).astype(int).tolist()
        ceilings = scene.ceilings or (high[1],) * len(spaces)
        rooms = [(each, top) for each, top in zip(spaces, ceilings, strict=True) if top is not None]
        # Of two that nest, the inner comes first, and so has the points that both hold.
        rooms.sort(key=lambda room: np.subtract(room[0].high, room[0].low).prod())
        self.places = places = np.zeros(len(rooms) + 1, PLACE)
        """Each room, and then the outdoors."""
        self.cells = np.full((rows, columns), len(rooms), np.uint16)
        places[-1] = (-1e6, -1e6), (1e6, 1e6), 1e6, 0, 0, True
        for number, (room, ceiling) in reversed(list(enumerate(rooms))):
            places[number] = *room.area, ceiling, 0, 0, True
            ends = np.rint((np.array(room.area) - self.low) / self.cell).astype(int)
            self.cells[slice(*ends[:, 1]), slice(*ends[:, 0])] = number
        self.plan: Plan = self.cells, (self.low.item(0), self.low.item(1), self.cell), places
        self._openings = self._link(scene.floorplan.doorways, high[1])
        lows, highs = places["low"][:-1], places["high"][:-1]
        overlaps = (lows[:, None] + _SPARE < highs) & (lows + _SPARE < highs[:, None])
        # Where rooms overlap, doorways are not the only openings. With no looks, all is seen.
        apart = np.triu(overlaps.all(axis=2), 1).sum() == 0
        self._looks = np.zeros(_MOST_LOOKS if apart else 0, LOOK)

    def look(self, eyes: NDArray[np.float64], sides: NDArray[np.float64]) -> None:
        """Marks the places that can be seen from these positions, within these sides."""
        find_seen(self.plan, self._openings, self._looks, eyes, sides)

    def _link(self, doorways: tuple[Area, ...], top: float) -> NDArray[np.void]:
        found = {}
        for doorway in doorways:
            middle, half = np.array(doorway.middle), 0.5 * np.subtract(doorway.high, doorway.low)
            through = np.eye(2)[half.argmin()] * (half.min() + _PROBE)
            for way in (through, -through):
                ends = self._place_at(middle - way), self._place_at(middle + way)
                side = np.sign((-way[1], way[0])) * (half.max() + _SPARE)
                # Each of two rooms may have its own half of one doorway.
                key = *ends, round(float(middle @ side), 2), round(float(middle @ np.sign(way)))
                if ends[0] != ends[1]:
                    found[key] = ends[1], middle - side, middle + side, top
        keys = sorted(found)
        starts = np.searchsorted([key[0] for key in keys], np.arange(len(self.places) + 1))
        self.places["first"], self.places["end"] = starts[:-1], starts[1:]
        return np.array([found[key] for key in keys], OPENING)

    def _place_at(self, spot: NDArray[np.float64]) -> int:
        inside = (self.places["low"] <= spot) & (spot <= self.places["high"])
        return int(inside.all(axis=1).argmax())
