"""Moves panels with the entities that they follow."""

from drillbay.kernels.jit import NONE, Table, kernel
from drillbay.render.kernels.instance import Instances

_FOLLOWS, _POSITION, _ORIENTATION = (2, 3), 3, 4


@kernel
def follow(placements: Instances, places: Table) -> None:
    """`placements` has the five vectors of each `ui.panel.Panel.placement`."""
    for panel in range(len(placements)):
        row = int(placements[panel, _FOLLOWS[0], _FOLLOWS[1]])
        if row != NONE and row < len(places):
            for axis in range(3):
                placements[panel, _POSITION, axis] = places[row].position[axis]
            for axis in range(4):
                placements[panel, _ORIENTATION, axis] = places[row].orientation[axis]
