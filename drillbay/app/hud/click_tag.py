"""The word that flashes under a nut as the torque wrench clicks."""

from drillbay.app.hud.words import Voice
from drillbay.formats.scene import Text
from drillbay.kernels.rotation import UPRIGHT
from drillbay.kernels.vector import add
from drillbay.sim.simulation import Simulation
from drillbay.ui import theme, widgets
from drillbay.ui.panel import ON_TOP, Facing, Panel

CLICK = Text("CLICK", "طَقّة")
SECONDS = 1.2
_BELOW = (0.0, -0.15, 0.0)  # m: clear of the flash, and of the next task's tags, which are above


class ClickTag:
    def __init__(self, sim: Simulation, say: Voice, facing: Facing) -> None:
        self._sim, self._facing = sim, facing
        clicks = any(step.goal.torque for step in sim.pack.steps)
        self._face = widgets.tag(say(CLICK), say.rtl, theme.WARN) if clicks else None
        self._heard, self._until = 0, 0.0
        self._shown: list[Panel] = []

    def panels(self) -> list[Panel]:
        if self._face is None:
            return []
        events, now = self._sim.events, self._sim.time
        if self._heard != (count := len(events)):
            self._heard, self._shown = count, []
            for event in reversed(events):
                if now - event.t > SECONDS:
                    break
                if event.type == "torqueClick":
                    frame = add(event.fields["position"], _BELOW), UPRIGHT
                    self._shown = [
                        Panel(self._face, frame, 0.002, facing=self._facing, lead=ON_TOP)
                    ]
                    self._until = event.t + SECONDS
                    break
        return self._shown if now < self._until else []
