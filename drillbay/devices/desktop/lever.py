"""Turns a lever by moving the hand round its hinge, to the point that looks nearest the cursor."""

import numpy as np

from drillbay.components.hinge import Hinge
from drillbay.devices.desktop.camera import Ray
from drillbay.devices.desktop.sight import frame_at, touches
from drillbay.kernels.hinge import FULL_LAG
from drillbay.kernels.rotation import Frame, about, multiply, rotate, to_local
from drillbay.kernels.scalar import clamp
from drillbay.kernels.vector import Vec, across, add, along, cross, length, sub, unit
from drillbay.sim.simulation import Simulation

_SPEED, _SPIN = 0.8, 4.0  # m/s, rad/s
_LEAD, _LEAD_ANGLE = 0.12, 0.8
"""How far the hand may be ahead of a lever that resists, in metres and in radians."""
_SEARCH = np.linspace(-1.6, 1.6, 257)
"""Radians either side of the last answer. A cursor that goes round and round turns a wheel."""
_RELUCTANCE = 0.03
"""The cost of a move along the arc, against the same miss of the cursor. Where the arc is seen
edge-on, two of its points lie under the cursor, and this picks the nearer way round."""
_HAND_WIDTH = 0.08  # m
_STALL_SECONDS = 0.5


class Lever:
    def __init__(self, sim: Simulation, row: int, hand: Frame) -> None:
        self._sim, self._row = sim, row
        hinge = sim.world.table(Hinge)[row]
        self._axis: Vec = tuple(hinge["axis"].tolist())
        self._limits = float(hinge["low"]), float(hinge["high"])
        self._pivot = frame_at(sim, row)[0]
        self._start = self._wanted = self._angle = float(hinge["angle"])
        self._first = hand
        self._spoke = across(sub(hand[0], self._pivot), self._axis)
        self._radius = max(length(self._spoke), 0.01)
        inward = along(hand[0], unit(self._spoke), -_HAND_WIDTH)
        outward = along(hand[0], unit(self._spoke), _HAND_WIDTH)
        room = [outward, inward] if self._radius > 2.0 * _HAND_WIDTH else [outward]
        room.sort(key=lambda point: to_local(hand, point)[0])  # The left, so as not to cross arms.
        self._beside = next((point for point in room if touches(sim, row, point)), hand[0])
        self._stalled = 0.0
        self.arrived = False
        """The hand is where the cursor asks, or the lever will follow it no further."""

    @property
    def hand(self) -> Frame:
        return self._swung(self._first, self._angle)

    def other_hand(self, taking: bool) -> Frame:
        """Beside the first hand: on the lever while `taking` hold, then level with that hand."""
        angle = self._hinge_angle() if taking else self._angle
        return self._swung((self._beside, self._first[1]), angle)

    def follow(self, ray: Ray, dt: float) -> None:
        self._wanted = self._nearest_angle(ray)
        hinge, lead = self._hinge_angle(), min(_LEAD / self._radius, _LEAD_ANGLE)
        step = clamp(self._wanted, hinge - lead, hinge + lead) - self._angle
        most = min(_SPEED / self._radius, _SPIN) * dt
        self._angle += clamp(step, -most, most)
        moving = self._sim.world.table(Hinge)["speed"][self._row] != 0.0
        there = abs(self._wanted - self._angle) < 0.002
        self._stalled = 0.0 if moving or there else self._stalled + dt
        self.arrived = there or self._stalled > _STALL_SECONDS + self._sim.delay

    def _hinge_angle(self) -> float:
        return float(self._sim.world.table(Hinge)["angle"][self._row])

    def _swung(self, frame: Frame, angle: float) -> Frame:
        turn = about(self._axis, angle - self._start)
        return add(self._pivot, rotate(turn, sub(frame[0], self._pivot))), multiply(turn, frame[1])

    def _nearest_angle(self, ray: Ray) -> float:
        """Compares directions from the eye: a ray misses a plane that it sees edge-on."""
        past_stop = FULL_LAG / self._radius  # With more, the grip would slip.
        angles = (self._wanted + _SEARCH).clip(
            self._limits[0] - past_stop, self._limits[1] + past_stop
        )
        turns = angles - self._start
        centre = sub(sub(self._first[0], self._spoke), ray.origin)
        points = np.outer(np.cos(turns), self._spoke) + centre
        points += np.outer(np.sin(turns), cross(self._axis, self._spoke))
        points /= np.maximum(np.linalg.norm(points, axis=1, keepdims=True), 1e-9)
        miss = np.linalg.norm(points - ray.direction, axis=1) * max(length(centre), self._radius)
        cost = miss + _RELUCTANCE * self._radius * np.abs(angles - self._wanted)
        return float(angles[cost.argmin()])
