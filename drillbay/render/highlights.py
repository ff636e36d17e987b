"""Outlines and glows that say what to use next, and what the hands are about to use."""

from drillbay.components.grab import Grip
from drillbay.components.pick import Button, Dwell, Pointer
from drillbay.components.visual import Visual
from drillbay.formats.scene import Color
from drillbay.kernels.jit import NONE
from drillbay.render.kernels.instance import TINT
from drillbay.render.objects import Objects
from drillbay.render.overlay import Overlay
from drillbay.render.palette import ATTENTION, GOOD, NEUTRAL, pulse
from drillbay.render.view import View
from drillbay.sim.simulation import Simulation


class Highlights:
    def __init__(self, sim: Simulation, objects: Objects, overlay: Overlay) -> None:
        """Make another when the world's version changes."""
        self._objects, self._overlay = objects, overlay
        table = sim.world.table
        grips, buttons, dwells = table(Grip), table(Button), table(Dwell)
        self._hands = sim.cast.hands
        self._wanted = table(Visual)["highlight"]
        self._held, self._hover = grips["held"], grips["hover"]
        self._targets = table(Pointer)["target"]
        self._buttons, self._on = buttons["present"], buttons["on"]
        self._toggles, self._pressed = buttons["toggle"], buttons["pressed"]
        self._elapsed, self._needed = dwells["elapsed"], dwells["needed"]

    def add(self, view: View, time: float) -> None:
        # For each row, the colour, the outline's opacity, and the strength of the glow.
        marked: dict[int, tuple[Color, float, float]] = {}
        beat = pulse(time)
        for row in self._wanted.nonzero()[0].tolist():
            marked[row] = ATTENTION, 0.55 + 0.45 * beat, 0.1 + 0.2 * beat
        for side, hand in enumerate(self._hands):
            if (row := self._offered(hand, view.ray_lengths[side] is None)) != NONE:
                marked[row] = NEUTRAL, 0.95 if row in marked else 0.4, 0.2
        for hand in self._hands:
            # It has been found, and an outline would hide the fit.
            marked.pop(self._held.item(hand), None)
        for row in self._elapsed.nonzero()[0].tolist():
            if (needed := self._needed.item(row)) > 0.0:
                share = min(self._elapsed.item(row) / needed, 1.0)
                marked[row] = GOOD, 0.4 + 0.6 * share, 0.1 + 1.4 * share
        for row in (self._on & self._toggles).nonzero()[0].tolist():
            self._objects.shine(row, 1.2)
        for row in (self._pressed > 0.0).nonzero()[0].tolist():
            self._objects.shine(row, 3.0)
        for row, (color, opacity, strength) in marked.items():
            if mesh := self._objects.mesh(row):
                red, green, blue = color
                self._objects.glow(row, (red * strength, green * strength, blue * strength, 0.06))
                instance = self._objects.instance(row).copy()
                self._overlay.outlined.extend(mesh, instance)
                instance[0, TINT] = (*color, opacity)
                self._overlay.outlines.extend(mesh, instance)

    def _offered(self, hand: int, ray_in_scene: bool) -> int:
        """What squeezing would take or, failing that, what the trigger would press."""
        if self._held.item(hand) != NONE:
            return NONE
        if (hover := int(self._hover.item(hand))) != NONE:
            return hover
        target = int(self._targets.item(hand))
        return target if target != NONE and ray_in_scene and self._buttons.item(target) else NONE
