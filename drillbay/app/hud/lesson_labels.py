"""Scaffold."""

from drillbay.app.hud.words import Voice
from drillbay.kernels.rotation import Frame
from drillbay.sim.simulation import Simulation
from drillbay.ui.panel import Facing, Panel


class LessonLabels:
    def __init__(self, sim: Simulation, say: Voice, facing: Facing) -> None:
        """Scaffold."""

    def panels(self, head: Frame) -> list[Panel]:
        return []
