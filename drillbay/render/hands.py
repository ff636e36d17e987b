"""Draws the player's hands at their newest pose."""

from collections.abc import Callable

import numpy as np

from drillbay.components.grab import Grip
from drillbay.components.hinge import Hinge
from drillbay.kernels.hand import JOINTS
from drillbay.kernels.jit import Rows
from drillbay.render import glove
from drillbay.render.binding import bound
from drillbay.render.kernels.hands import MOST_INSTANCES, dress_hands
from drillbay.render.layer import Layer
from drillbay.render.meshes import MeshLibrary
from drillbay.render.objects import Objects
from drillbay.render.overlay import Overlay
from drillbay.render.placement import Placement
from drillbay.render.view import View
from drillbay.sim.simulation import Simulation


class Hands:
    def __init__(self, library: MeshLibrary, layer: Layer, overlay: Overlay) -> None:
        self._library, self._layer, self._ghosts = library, layer, overlay.ghosts
        models = glove.PALM, glove.CUFF, glove.controller(0), glove.controller(1)
        meshes = overlay.rod, *map(library.mesh, models)
        self._parts = np.array([mesh.number for mesh in meshes], np.int64)
        self._joints = np.zeros((JOINTS, 3))
        self._pinching: dict[int, Rows] = {}
        """For each pair of hands, by the row of the left."""

    def bind(self, sim: Simulation, placement: Placement, objects: Objects) -> None:
        """Call it again when the world's version changes."""
        self._dress = self.dresser(placement.hand_rows, sim, placement, objects)

    def dresser(
        self, hand_rows: Rows, sim: Simulation, placement: Placement, objects: Objects
    ) -> Callable[..., None]:
        """`dress_hands` for any player's."""
        tables = *sim.world.tables(Grip, Hinge), placement.places, objects.slots
        pinching = self._pinching.setdefault(hand_rows.item(0), np.zeros(2, np.int64))
        return bound(dress_hands, hand_rows, *tables, self._parts, self._joints, pinching)

    def add(self, view: View) -> None:
        self._layer.clear()
        gloves, ghosts = self._layer.sink(MOST_INSTANCES), self._ghosts.sink(MOST_INSTANCES)
        self._dress(self._library.table, view.player.hand_records, view.hands_shown, gloves, ghosts)
