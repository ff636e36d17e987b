"""The hands' rays, and the teleport arc."""

import itertools

from drillbay.components.grab import Grip
from drillbay.components.pick import Button, Dwell, Pointer
from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import rotate
from drillbay.kernels.vector import FORWARD, Y, along, dot, sub
from drillbay.render.instances import rod
from drillbay.render.overlay import Overlay
from drillbay.render.palette import ATTENTION, NEUTRAL, WRONG, pulse
from drillbay.render.placement import usable_frame
from drillbay.render.view import TeleportArc, View
from drillbay.sim.simulation import Simulation

_GAP = 0.06
"""Metres past the grip at which a ray starts to show, which clears the finger."""
_STUB = 0.16
"""Metres of ray that show while it is on nothing that answers."""


class Pointers:
    def __init__(self, sim: Simulation, overlay: Overlay) -> None:
        """Make another when the world's version changes."""
        table = sim.world.table
        self._overlay, self._hands = overlay, sim.cast.hands
        self._held, self._hover = table(Grip)["held"], table(Grip)["hover"]
        self._targets, self._distances = table(Pointer)["target"], table(Pointer)["distance"]
        self._buttons, self._asked = table(Button)["present"], table(Dwell)["needed"]

    def add(self, view: View, time: float) -> None:
        if view.teleport is not None and len(view.teleport.points) > 1:
            self._arc(view.teleport, time)
            return
        for side, hand in enumerate(view.player.hands):
            if view.hands_shown[side] and hand.valid:
                self._ray(view, side)

    def _ray(self, view: View, side: int) -> None:
        row, reach = self._hands[side], view.ray_lengths[side]
        aim = usable_frame(view.player.hands[side].aim)
        if aim is None or (reach is None and self._held.item(row) != NONE):
            return
        lands = answers = reach is not None
        if reach is None:
            target, reach = self._targets.item(row), self._distances.item(row)
            lands = target != NONE
            answers = lands and bool(
                self._buttons.item(target)
                or self._asked.item(target) > 0.0
                or target == self._hover.item(row)
            )
        layer, mesh = self._overlay.pointers, self._overlay.rod
        origin, direction = aim[0], rotate(aim[1], FORWARD)
        hand = view.player.hands[side]
        # A real controller's aim starts well ahead of its grip.
        gap = _GAP + min(dot(sub(hand.grip.frame[0], origin), direction), 0.0)
        shown = reach if answers else min(reach if lands else 1.0, gap + _STUB)
        if shown > gap:
            start, end = along(origin, direction, gap), along(origin, direction, shown)
            radius, tint = (0.0011, (*ATTENTION, 0.7)) if answers else (0.0007, (*NEUTRAL, 0.2))
            layer.add(mesh, rod(start, end, radius, tint))
        if lands:
            spot = along(origin, direction, reach)
            size = (0.002 + 0.003 * reach) * (1.0 if answers else 0.6)
            layer.add(mesh, rod(spot, spot, size, (*NEUTRAL, 1.0 if answers else 0.45)))

    def _arc(self, arc: TeleportArc, time: float) -> None:
        overlay, color = self._overlay, ATTENTION if arc.allowed else WRONG
        for start, end in itertools.pairwise(arc.points):
            overlay.marks.add(overlay.rod, rod(start, end, 0.004, (*color, 1.0)))
        landing = along(arc.points[-1], Y, 0.01)
        if arc.allowed:
            overlay.marks.add(*overlay.ring(landing, Y, 0.28, 0.012, (*color, 0.95)))
            inner = 0.17 + 0.04 * pulse(time)
            overlay.marks.add(*overlay.ring(landing, Y, inner, 0.005, (*color, 0.5)))
        else:
            overlay.marks.add(*overlay.ring(landing, Y, 0.08, 0.008, (*color, 0.95)))
