"""Scaffold."""

from drillbay.app.hud.words import Voice
from drillbay.sim.simulation import Simulation
from drillbay.ui.panel import Panel


class InstrumentFaces:
    def __init__(self, sim: Simulation, say: Voice) -> None:
        """Scaffold: every pack has one."""

    def panels(self) -> list[Panel]:
        return []
