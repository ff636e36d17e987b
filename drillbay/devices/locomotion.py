"""The rig: where the trainee's real floor lies in the scene, and how the controls move it."""

import math
from typing import Literal

import numpy as np

from drillbay.components.input import HandInput, Input
from drillbay.devices.teleport import Ground
from drillbay.formats.scene import EYE_HEIGHT, Scene
from drillbay.kernels.rotation import (
    UPRIGHT,
    Frame,
    Quat,
    about,
    compose,
    relative,
    rotate,
    to_world,
)
from drillbay.kernels.vector import FORWARD, ZERO, X, Y, Z
from drillbay.render.view import TeleportArc

SNAP_TURN = math.pi / 4
HEIGHT_STEP = 0.05
LIFT_LIMITS = (-1.0, EYE_HEIGHT)
"""How far the real floor may be put above the scene's, in metres."""
STICK_ON, STICK_OFF = 0.7, 0.3

_ORIGIN: Frame = (ZERO, UPRIGHT)


def heading(orientation: Quat) -> float:
    """The turn about Y that a head faces, also when it looks straight up or down."""
    forward, up = rotate(orientation, FORWARD), rotate(orientation, Y)
    # Looking down, the top of the head points the way; looking up, it points back. The power
    # keeps that out of ordinary poses, where a tilted head would bend it.
    x, z = (forward[axis] - up[axis] * forward[1] ** 5 for axis in (0, 2))
    return math.atan2(-x, -z)


class Locomotion:
    """Takes poses in the tracker's space, whose floor is y = 0, to pack coordinates."""

    def __init__(self, scene: Scene) -> None:
        self._spawn = scene.spawn
        self._ground = Ground(scene)
        self._x, _, self._z = scene.spawn
        self._yaw = self._lift = 0.0
        # The tracker's space within the rig. It takes up the runtime's moves of its own origin,
        # so that the head and hands only ever jump together with the rig.
        self._tracker = _ORIGIN
        self._head: Frame | None = None  # the last valid one, within the rig
        self._sticks: list[Literal["rest", "aiming", "spent"]] = ["rest", "rest"]
        self._arc: TeleportArc | None = None
        self._height_buttons = (False, False)
        self._origin_moved = self._recentring = self._calibrating = False
        self._settle()

    def change_scene(self, scene: Scene) -> None:
        """The trainee stays where they are, on the new scene's floor."""
        self._spawn, self._ground = scene.spawn, Ground(scene)
        self._settle()

    def recentre(self) -> None:
        """At the next valid head: puts it over the start, facing the work, at the same height."""
        self._recentring = True

    def calibrate_height(self) -> None:
        """At the next valid head: puts it at a standing eye height."""
        self._calibrating = True

    def forget_trainee(self) -> None:
        self._set_lift(0.0)
        self.recentre()

    def origin_moved(self) -> None:
        """The next poses are from a new origin, because the user recentred the headset."""
        self._origin_moved = self._recentring = True

    def update(self, player: Input) -> TeleportArc | None:
        """Obeys the sticks and A and B, then moves all of `player` into pack coordinates."""
        if player.head_valid:
            self._follow(player.head.frame)
        for side, hand in enumerate(player.hands):
            self._read_stick(side, hand)
        self._read_height_buttons(player.right)

        player.rig.frame = self.rig
        if player.head_valid:
            player.head.frame = self.place(player.head.frame)
        for hand in player.hands:
            if hand.valid:
                hand.grip.frame = self.place(hand.grip.frame)
                hand.aim.frame = self.place(hand.aim.frame)
                if hand.tracked:
                    hand.joints = hand.joints @ self._axes + self._to_pack[0]
        return self._arc

    def place(self, tracked: Frame) -> Frame:
        return compose(self._to_pack, tracked)

    def _settle(self) -> None:
        self.rig: Frame = (self._x, self._spawn[1] + self._lift, self._z), about(Y, self._yaw)
        self._to_pack = compose(self.rig, self._tracker)
        self._axes = np.array([rotate(self._to_pack[1], axis) for axis in (X, Y, Z)])

    def _follow(self, tracked: Frame) -> None:
        if self._origin_moved and self._head is not None:
            # The event's own account of the move is optional, but the head has hardly moved.
            self._tracker = compose(_footing(self._head), relative(_footing(tracked), _ORIGIN))
        self._head = head = compose(self._tracker, tracked)
        if self._recentring:
            self._stand(self._spawn[0], self._spawn[2], -heading(head[1]))
        if self._calibrating:
            self._set_lift(EYE_HEIGHT - head[0][1])
        self._origin_moved = self._recentring = self._calibrating = False

    def _stand(self, x: float, z: float, yaw: float) -> None:
        """Turns the rig to `yaw`, and slides it until the head is over (x, z)."""
        offset = rotate(about(Y, yaw), self._head[0] if self._head else ZERO)
        self._x, self._z, self._yaw = x - offset[0], z - offset[2], math.remainder(yaw, math.tau)
        self._settle()

    def _set_lift(self, lift: float) -> None:
        self._lift = min(max(lift, LIFT_LIMITS[0]), LIFT_LIMITS[1])
        self._settle()

    def _read_stick(self, side: int, hand: HandInput) -> None:
        x, y = hand.stick.tolist()
        push, state = math.hypot(x, y), self._sticks[side]
        if state == "aiming" and (not hand.valid or push < STICK_OFF):
            # A hand that was lost did not choose the place.
            if hand.valid and self._arc is not None and self._arc.allowed:
                landing = self._arc.points[-1]
                self._stand(landing[0], landing[2], self._yaw)
            self._arc, state = None, "spent"
        if push < STICK_OFF:
            state = "rest"
        elif state == "rest" and push >= STICK_ON and hand.valid:
            state = "aiming" if y > abs(x) and self._arc is None else "spent"
            if abs(x) > abs(y):
                head = to_world(self.rig, self._head[0] if self._head else ZERO)
                self._stand(head[0], head[2], self._yaw - math.copysign(SNAP_TURN, x))
        if state == "aiming":
            self._arc = self._ground.arc(self.place(hand.aim.frame))
        self._sticks[side] = state

    def _read_height_buttons(self, hand: HandInput) -> None:
        (was_down, was_up), down, up = self._height_buttons, hand.primary, hand.secondary
        self._height_buttons = down, up
        steps = (up and not was_up) - (down and not was_down)
        if steps:
            self._set_lift(self._lift + steps * HEIGHT_STEP)


def _footing(head: Frame) -> Frame:
    """The level frame on the floor under a head."""
    return (head[0][0], 0.0, head[0][2]), about(Y, heading(head[1]))
