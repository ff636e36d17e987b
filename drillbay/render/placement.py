"""Where every entity is in the frame that is being drawn."""

import math

import numpy as np

from drillbay.components.body import Body
from drillbay.components.grab import Grip
from drillbay.components.hand import Hand, Head
from drillbay.components.input import PoseInput
from drillbay.components.pose import Pose, plain_frame
from drillbay.components.vessel import Vessel
from drillbay.kernels.body import FREE
from drillbay.kernels.hand import LARGEST_INPUT
from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import UPRIGHT, Frame, compose, normalised, relative, slerp
from drillbay.kernels.vector import ZERO, mix
from drillbay.render.view import View
from drillbay.sim.simulation import Simulation


def usable_frame(pose: PoseInput) -> Frame | None:
    """A device's pose, unless it holds a number that cannot be drawn."""
    position, orientation = pose.frame
    if not math.hypot(*position, *orientation) <= LARGEST_INPUT:
        return None
    return position, normalised(orientation)


class Placement:
    """`positions` and `orientations` have a row for each of the world's."""

    def __init__(self, sim: Simulation) -> None:
        """Make another when the world's version changes."""
        world = sim.world
        poses, bodies = world.table(Pose), world.table(Body)
        self._now = poses["position"], poses["orientation"]
        self._last = poses["last_position"], poses["last_orientation"]
        self._modes, self._impacts = bodies["mode"], bodies["impact"]
        self._held, self._valid = world.table(Grip)["held"], world.table(Hand)["valid"]
        self._sealed, self._lids = world.table(Vessel)["sealed"], world.table(Vessel)["lid"]
        heads = world.table(Head)
        self._rig = heads["rig_position"][sim.cast.head], heads["rig_orientation"][sim.cast.head]
        self._hands = sim.cast.hands
        self.positions, self.orientations = self._now[0].copy(), self._now[1].copy()

    def update(self, view: View) -> None:
        self._blend(view.blend)
        carried: dict[int, Frame] = {}
        for side, hand in enumerate(self._hands):
            row = self._held.item(hand)
            if row != NONE and self._modes.item(row) == FREE:
                frame = self._carried(view, side, row)
                if other := carried.get(row):
                    frame = mix(other[0], frame[0], 0.5), slerp(other[1], frame[1], 0.5)
                carried[row] = frame
        for row, frame in carried.items():
            self.positions[row], self.orientations[row] = frame
            if self._sealed.item(row):
                lid = self._lids.item(row)
                seat = relative(self._ticked(row), self._ticked(lid))
                self.positions[lid], self.orientations[lid] = compose(frame, seat)

    def frame(self, row: int) -> Frame:
        """As it is drawn."""
        return plain_frame(self.positions[row], self.orientations[row])

    def _ticked(self, row: int) -> Frame:
        return plain_frame(self._now[0][row], self._now[1][row])

    def _blend(self, share: float) -> None:
        # Written so that what has not moved keeps exactly the same numbers.
        place, now, last = self._now[0].copy(), self._now[1].copy(), self._last[1].copy()
        self.positions = place + (self._last[0] - place) * (1.0 - share)
        # One tick's turn is so small that a straight blend is as good as a spherical one.
        nearer = last * np.copysign(1.0, np.vecdot(now, last))[:, None]
        blended = now + (nearer - now) * (1.0 - share)
        sizes = np.sqrt(np.vecdot(blended, blended))
        self.orientations = blended / np.maximum(sizes, 1e-30)[:, None]

    def _carried(self, view: View, side: int, row: int) -> Frame:
        hand, given = self._hands[side], view.player.hands[side]
        if given.valid and self._valid.item(hand) and self._impacts.item(row) <= 0.0:
            newest = usable_frame(given.grip)
            if newest is not None:
                return compose(newest, relative(self._ticked(hand), self._ticked(row)))
        # It is not free to follow the hand, but a teleport takes it along at the next tick.
        rig = usable_frame(view.player.rig)
        known: Frame = tuple(self._rig[0].tolist()), normalised(tuple(self._rig[1].tolist()))
        jump = (ZERO, UPRIGHT) if rig is None else compose(rig, relative(known, (ZERO, UPRIGHT)))
        return compose(jump, self.frame(row))
