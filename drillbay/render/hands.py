"""Draws the player's hands at their newest pose."""

import numpy as np

from drillbay.components.grab import Grip
from drillbay.components.hinge import Hinge
from drillbay.kernels.hand import JOINTS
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
        self._joints, self._pinching = np.zeros((JOINTS, 3)), np.zeros(2, np.int64)

    def bind(self, sim: Simulation, placement: Placement, objects: Objects) -> None:
        """Call it again when the world's version changes."""
        tables = *sim.world.tables(Grip, Hinge), placement.places, objects.slots
        own = self._parts, self._joints, self._pinching
        self._dress = bound(dress_hands, placement.hand_rows, *tables, *own)

    def add(self, view: View) -> None:
        self._layer.clear()
        gloves, ghosts = self._layer.sink(MOST_INSTANCES), self._ghosts.sink(MOST_INSTANCES)
        self._dress(self._library.table, view.player.hand_records, view.hands_shown, gloves, ghosts)
