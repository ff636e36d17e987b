"""Scaffold."""

from drillbay.kernels.vector import Vec
from drillbay.render.meshes import MeshLibrary
from drillbay.render.objects import Objects
from drillbay.render.overlay import Overlay
from drillbay.render.placement import Placement
from drillbay.render.view import View
from drillbay.sim.simulation import Simulation


class Guidance:
    def __init__(
        self,
        sim: Simulation,
        placement: Placement,
        objects: Objects,
        overlay: Overlay,
        library: MeshLibrary,
    ) -> None:
        """Scaffold."""

    def add(self, view: View, viewer: Vec) -> None:
        """Scaffold."""
