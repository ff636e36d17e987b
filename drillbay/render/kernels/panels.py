"""Moves panels with the entities that they follow."""

from drillbay.kernels.jit import NONE, Table, kernel
from drillbay.render.kernels.instance import Instances

_FOLLOWS, _FACING, _POSITION, _ORIENTATION, _HIDDEN = (2, 3), (2, 2), 3, 4, (3, 3)


@kernel
def follow(placements: Instances, places: Table, visuals: Table) -> None:
    """`placements` has the five vectors of each `ui.panel.Panel.placement`.

    One that is printed on an entity, and so does not turn, is hidden with it.
    """
    for panel in range(len(placements)):
        row = int(placements[panel, _FOLLOWS[0], _FOLLOWS[1]])
        if row != NONE and row < len(places):
            printed = placements[panel, _FACING[0], _FACING[1]] == 0.0
            placements[panel, _HIDDEN[0], _HIDDEN[1]] = printed and visuals[row].model < -1
            for axis in range(3):
                placements[panel, _POSITION, axis] = places[row].position[axis]
            for axis in range(4):
                placements[panel, _ORIENTATION, axis] = places[row].orientation[axis]
