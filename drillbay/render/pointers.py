"""The hands' rays, and the teleport arc."""

import numpy as np

from drillbay.components.grab import Grip
from drillbay.components.pick import Button, Dwell, Pointer
from drillbay.render.binding import bound
from drillbay.render.kernels.pointers import IN_SCENE, MOST_OF_RAYS, point
from drillbay.render.overlay import Overlay
from drillbay.render.placement import Placement
from drillbay.render.view import View
from drillbay.sim.simulation import Simulation

_NO_ARC = np.zeros((0, 3))


class Pointers:
    def __init__(self, sim: Simulation, placement: Placement, overlay: Overlay) -> None:
        """Make another when the world's version changes."""
        tables = sim.world.tables(Grip, Pointer, Button, Dwell)
        self._overlay = overlay
        self._point = bound(point, placement.hand_rows, *tables, overlay.shapes)

    def add(self, view: View, time: float) -> None:
        arc, allowed, layer = _NO_ARC, False, self._overlay.pointers
        if view.teleport is not None and len(view.teleport.points) > 1:
            arc, allowed = np.array(view.teleport.points, float), bool(view.teleport.allowed)
            layer = self._overlay.marks
        left, right = view.ray_lengths
        lengths = (
            IN_SCENE if left is None else float(left),
            IN_SCENE if right is None else float(right),
        )
        hands, sink = view.player.hand_records, layer.sink(len(arc) + MOST_OF_RAYS)
        self._point(hands, view.hands_shown, lengths, arc, allowed, time, sink)
