"""Rings at snap zones, and the guides that bring a held part into its seat."""

import numpy as np

from drillbay.components.body import Body
from drillbay.components.grab import Grip
from drillbay.components.pose import Pose
from drillbay.components.snap import Snappable, SnapZone
from drillbay.kernels.vector import Vec
from drillbay.render.binding import bound
from drillbay.render.kernels.snap_guides import MOST_OF_GUIDES, guide_parts
from drillbay.render.objects import Objects
from drillbay.render.overlay import Overlay
from drillbay.render.placement import Placement
from drillbay.sim.simulation import Simulation


class SnapGuides:
    def __init__(
        self, sim: Simulation, placement: Placement, objects: Objects, overlay: Overlay
    ) -> None:
        """Make another when the world's version changes."""
        world, zones = sim.world, sim.world.rows(SnapZone, Pose)
        self._overlay, self._zones = overlay, len(zones)
        unseen, states = (np.zeros(world.capacity, np.int64) for _ in range(2))
        unseen[[sim.cast.rows[zone.id] for zone in sim.cast.scene.zones if not zone.visible]] = True
        rows = placement.hand_rows, zones, world.rows(Snappable)
        tables = world.tables(Grip, SnapZone, Snappable, Body)
        own = placement.places, objects.slots, unseen, states, overlay.shapes
        self._guide = {
            guided: bound(guide_parts, *rows, *tables, asked, *own)
            for guided, asked in objects.asked.items()
        }

    def add(self, viewer: Vec, time: float, guided: bool) -> None:
        overlay, zones = self._overlay, self._zones
        foremost = overlay.foremost.sink(zones + MOST_OF_GUIDES)
        sinks = overlay.marks.sink(zones), overlay.ghosts.sink(2), foremost
        self._guide[guided](viewer, time, *sinks)
