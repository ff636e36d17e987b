"""The rig: where the trainee's real floor lies in the scene, and how the controls move it."""

import math
from typing import Literal

import numpy as np

from drillbay.components.input import LEFT, HandInput, Input
from drillbay.devices.barriers import Barriers
from drillbay.devices.comfort import Comfort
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
from drillbay.kernels.scalar import clamp
from drillbay.kernels.vector import FORWARD, ZERO, Vec, X, Y, Z
from drillbay.render.view import TeleportArc

SNAP_TURN = math.pi / 4
HEIGHT_STEP = 0.05
LIFT_LIMITS = (-1.0, EYE_HEIGHT)
"""How far the real floor may be put above the scene's, in metres."""
STICK_ON, STICK_OFF = 0.7, 0.3
WALK_SPEED, TURN_SPEED = 1.6, math.radians(90.0)  # m/s and rad/s, with the stick at its end
_DEAD_ZONE = 0.2  # of a stick's travel: a worn one does not come back to its middle
_LONGEST_FRAME = 0.1  # s: a stall must not become a leap
_CLOSING, _OPENING = 0.15, 0.4  # s that the vignette takes
_NO_PUSH = 1e-9  # m of rounding, which must not move the rig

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

    def __init__(self, scene: Scene, comfort: Comfort | None = None) -> None:
        self._comfort = comfort or Comfort()
        self.vignette = 0.0
        self._roaming = False
        self._barriers: Barriers | None = None
        self._take(scene)
        self._x, _, self._z = self._spawn
        self._yaw = self._lift = 0.0
        # The tracker's space within the rig. It takes up the runtime's moves of its own origin,
        # so that the head and hands only ever jump together with the rig.
        self._tracker = _ORIGIN
        self._head: Frame | None = None  # the last valid one, within the rig
        self._sticks: list[Literal["rest", "aiming", "spent"]] = ["rest", "rest"]
        self._arc: TeleportArc | None = None
        self._height_buttons = (False, False)
        self._origin_moved = self._calibrating = False
        self._bound_for: Frame | None = None
        self._settle()

    def change_scene(self, scene: Scene) -> None:
        """The trainee stays where they are, on the new scene's floor."""
        self._take(scene)
        self._settle()
        if footing := self._ground.footing:
            self._jump(*(footing.nearest_clear(self._eyes[::2]) or self._spawn[::2]), self._yaw)

    @property
    def fade(self) -> float:
        return self._barriers.fade if self._barriers else 0.0

    def recentre(self) -> None:
        """At the next valid head: puts it over the start, facing the work, at the same height."""
        self._bound_for = self._spawn, UPRIGHT

    def go_to(self, head: Frame) -> None:
        """At the next valid head: puts it there and facing that way, at its own height."""
        self._bound_for = head

    def roam(self) -> None:
        """The left stick then walks in any scene, and nothing stops it or the head."""
        self._roaming, self._barriers = True, None

    def calibrate_height(self) -> None:
        """At the next valid head: puts it at a standing eye height."""
        self._calibrating = True

    def forget_trainee(self) -> None:
        self._set_lift(0.0)
        self.recentre()

    def origin_moved(self) -> None:
        """The next poses are from a new origin, because the user recentred the headset."""
        self._origin_moved = True
        self.recentre()

    def update(self, player: Input, seconds: float = 0.0) -> TeleportArc | None:
        """Obeys the sticks and A and B, then moves all of `player` into pack coordinates."""
        seconds, pace = min(seconds, _LONGEST_FRAME), 0.0
        if player.head_valid:
            self._follow(player.head.frame)
            self._hold_back()
        walks = (self._roaming or self._ground.footing) and not self._comfort.teleport_only
        for side, hand in enumerate(player.hands):
            if side == LEFT and walks:
                pace = max(pace, self._walk(hand, seconds if player.head_valid else 0.0))
            else:
                pace = max(pace, self._read_stick(side, hand, seconds))
        self._read_height_buttons(player.right)
        if self._comfort.vignette:
            wanted = math.sqrt(pace) - self.vignette  # A slow drift is felt too.
            self.vignette += clamp(wanted, -seconds / _OPENING, seconds / _CLOSING)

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

    @property
    def _eyes(self) -> Vec:
        return to_world(self.rig, self._head[0] if self._head else ZERO)

    def _take(self, scene: Scene) -> None:
        self._spawn, self._ground = scene.spawn, Ground(scene)
        self._barriers = None
        if footing := self._ground.footing:
            x, z = footing.nearest_clear(scene.spawn[::2]) or scene.spawn[::2]
            self._spawn = x, scene.spawn[1], z
            self._barriers = Barriers(scene, footing, self._ground.solids)
            self._barriers.put((x, z))

    def _settle(self) -> None:
        self.rig: Frame = (self._x, self._spawn[1] + self._lift, self._z), about(Y, self._yaw)
        self._to_pack = compose(self.rig, self._tracker)
        self._axes = np.array([rotate(self._to_pack[1], axis) for axis in (X, Y, Z)])

    def _follow(self, tracked: Frame) -> None:
        if self._origin_moved and self._head is not None:
            # The event's own account of the move is optional, but the head has hardly moved.
            self._tracker = compose(_underfoot(self._head), relative(_underfoot(tracked), _ORIGIN))
        self._head = head = compose(self._tracker, tracked)
        if self._bound_for:
            (x, _, z), facing = self._bound_for
            self._jump(x, z, heading(facing) - heading(head[1]))
        if self._calibrating:
            self._set_lift(EYE_HEIGHT - head[0][1])
        self._origin_moved, self._calibrating, self._bound_for = False, False, None

    def _stand(self, x: float, z: float, yaw: float) -> None:
        """Turns the rig to `yaw`, and slides it until the head is over (x, z)."""
        offset = rotate(about(Y, yaw), self._head[0] if self._head else ZERO)
        self._x, self._z, self._yaw = x - offset[0], z - offset[2], math.remainder(yaw, math.tau)
        self._settle()

    def _jump(self, x: float, z: float, yaw: float) -> None:
        self._stand(x, z, yaw)
        if self._barriers:
            self._barriers.put((x, z))

    def _turn(self, angle: float) -> None:
        x, _, z = self._eyes
        self._stand(x, z, self._yaw + angle)

    def _hold_back(self) -> None:
        """Moves the rig against a head that goes into a wall, or is raised into a ceiling."""
        if self._barriers:
            spot = self._barriers.follow(eyes := self._eyes)
            if math.dist(spot, eyes[::2]) > _NO_PUSH:
                self._stand(*spot, self._yaw)
            if self._lift > 0.0 and (over := eyes[1] - self._barriers.highest) > _NO_PUSH:
                self._set_lift(max(self._lift - over, 0.0))

    def _walk(self, hand: HandInput, seconds: float) -> float:
        """Ahead is where the head faces. Returns the share of full speed that was made."""
        x, y = hand.stick.tolist()
        push, footing = math.hypot(x, y), None if self._roaming else self._ground.footing
        if not (self._head and seconds and push > _DEAD_ZONE):
            return 0.0
        stride = WALK_SPEED * seconds * _share(push) / push
        step = rotate(about(Y, self._yaw + heading(self._head[1])), (x * stride, 0.0, -y * stride))
        start = self._eyes[::2]
        end = start[0] + step[0], start[1] + step[2]
        self._stand(*(footing.slide(start, end) if footing else end), self._yaw)
        self._hold_back()
        return min(math.dist(start, self._eyes[::2]) / (WALK_SPEED * seconds), 1.0)

    def _set_lift(self, lift: float) -> None:
        self._lift = min(max(lift, LIFT_LIMITS[0]), LIFT_LIMITS[1])
        self._settle()

    def _read_stick(self, side: int, hand: HandInput, seconds: float) -> float:
        """Teleports and turns. Returns the share of full speed at which it turns smoothly."""
        x, y = hand.stick.tolist()
        push, state = math.hypot(x, y), self._sticks[side]
        if state == "aiming" and (not hand.valid or push < STICK_OFF):
            # A hand that was lost did not choose the place.
            if hand.valid and self._arc is not None and self._arc.allowed:
                landing = self._arc.points[-1]
                self._jump(landing[0], landing[2], self._yaw)
            self._arc, state = None, "spent"
        if push < STICK_OFF:
            state = "rest"
        elif state == "rest" and push >= STICK_ON and hand.valid:
            state = "aiming" if y > abs(x) and self._arc is None else "spent"
            if abs(x) > abs(y) and not self._comfort.smooth_turn:
                self._turn(-math.copysign(SNAP_TURN, x))
        self._sticks[side] = state
        if state == "aiming":
            self._arc = self._ground.arc(self.place(hand.aim.frame), self._eyes)
        elif self._comfort.smooth_turn and abs(x) > max(abs(y), _DEAD_ZONE):
            self._turn(-math.copysign(TURN_SPEED * seconds * _share(abs(x)), x))
            return _share(abs(x))
        return 0.0

    def _read_height_buttons(self, hand: HandInput) -> None:
        (was_down, was_up), down, up = self._height_buttons, hand.secondary, hand.primary
        self._height_buttons = down, up
        steps = (up and not was_up) - (down and not was_down)
        if steps:
            self._set_lift(self._lift + steps * HEIGHT_STEP)
            self._hold_back()


def _share(push: float) -> float:
    return min((push - _DEAD_ZONE) / (1.0 - _DEAD_ZONE), 1.0)


def _underfoot(head: Frame) -> Frame:
    """The level frame on the floor under a head."""
    return (head[0][0], 0.0, head[0][2]), about(Y, heading(head[1]))
