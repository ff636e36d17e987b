"""The autopilot's body in a facility: it teleports in short hops, turns, crouches and points."""

import math
from typing import NamedTuple

from drillbay.autopilot.figure import Moves, facing
from drillbay.components.input import LEFT, RIGHT, TICK_RATE, Command, Input
from drillbay.formats.floorplan import Spot
from drillbay.kernels.rotation import (
    UPRIGHT,
    Frame,
    about,
    compose,
    multiply,
    slerp,
    to_local,
    to_world,
)
from drillbay.kernels.scalar import PI, atan2
from drillbay.kernels.vector import Vec, X, Y, distance, mix, sub

_TURN_SPEED, _HAND_SPEED, _CROUCH_SPEED = 5.0, 1.2, 1.0  # rad/s, m/s and m/s, on average
_AIMING_SECONDS = 0.4  # for each teleport
_PRESS_SECONDS = 0.12
_DOWN = facing((0.0, -1.0, -0.2))
_HELD_UP = (0.0, -0.25, -0.45), UPRIGHT
HANG = 0.6
"""Metres from the eyes down to a hand at rest."""
TUCKED = 0.15
"""Metres from the body's axis to a fingertip at rest, at most."""


class Standpoint(NamedTuple):
    """Where it stands, and what it faces."""

    spot: Spot
    height: float
    """Of the eyes."""
    point: Vec

    @property
    def eyes(self) -> Vec:
        return self.spot[0], self.height, self.spot[1]

    @property
    def yaw(self) -> float:
        return atan2(self.spot[0] - self.point[0], self.spot[1] - self.point[2])

    def hand(self, side: int, raised: bool = True) -> Vec:
        place = (_raised(side) if raised else _resting(side)[0]), _DOWN
        return compose((self.eyes, about(Y, self.yaw)), place)[0]


def _raised(side: int) -> Vec:
    return 0.12 if side == RIGHT else -0.12, -0.28, -0.2


def _resting(side: int) -> Frame:
    return (0.14 if side == RIGHT else -0.14, -HANG, 0.0), _DOWN


class Walker:
    """Its hands are kept in the frame of its eyes and its heading, so they go where it goes."""

    def __init__(self, eyes: Vec, tall: float) -> None:
        """It starts under `eyes`. `tall` is their height when it stands upright."""
        self.input = Input()
        self.spot: Spot = eyes[::2]
        self.tall = self.height = tall
        self._yaw = self._pitch = 0.0
        self._hands = [_resting(LEFT), _resting(RIGHT)]
        self.input.head_valid = True
        self._pose()

    def wait(self, seconds: float) -> Moves:
        for _ in range(round(seconds * TICK_RATE)):
            yield

    def hop(self, spot: Spot) -> Moves:
        """Turns to a place, takes aim, and teleports there."""
        ahead = Standpoint(self.spot, self.tall, (spot[0], self.tall - 0.3, spot[1]))
        yield from self.face(ahead, _AIMING_SECONDS)
        self.spot = spot
        self._pose()
        yield

    def face(self, standpoint: Standpoint, at_least: float = 0.0) -> Moves:
        """From where it is. Its hands come down first, so that the turn sweeps nothing."""
        yield from self.lower()
        yaw, pitch, height = self._yaw, self._pitch, self.height
        x, y, z = sub(standpoint.point, standpoint.eyes)
        turn, tilt = (
            (standpoint.yaw - yaw + PI) % (2.0 * PI) - PI,
            atan2(y, math.sqrt(x * x + z * z)),
        )
        seconds = max(abs(turn), abs(tilt - pitch)) / _TURN_SPEED
        for share in _eased(
            max(seconds, abs(standpoint.height - height) / _CROUCH_SPEED, at_least)
        ):
            self._yaw, self._pitch = yaw + share * turn, pitch + share * (tilt - pitch)
            self.height = height + share * (standpoint.height - height)
            self._pose()
            yield

    def aim(self, side: int, point: Vec) -> Moves:
        place = _raised(side)
        yield from self._move(side, (place, facing(sub(to_local(self._frame, point), place))))

    def nod(self, point: Vec) -> Moves:
        """Tilts its gaze to the height of a point."""
        pitch, (_, y, z) = self._pitch, to_local(self._frame, point)
        tilt = atan2(y, abs(z)) - pitch
        for share in _eased(abs(tilt) / _TURN_SPEED):
            self._pitch = pitch + share * tilt
            self._pose()
            yield

    def hold_up(self) -> Moves:
        """Its right hand, where its eyes and its left hand's ray can rest on what that holds."""
        yield from self._move(RIGHT, _HELD_UP)

    def ahead(self, far: float) -> Vec:
        """On the floor."""
        return to_world(self._frame, (0.0, -self.height, -far))

    def lower(self) -> Moves:
        for side in (LEFT, RIGHT):
            if self._hands[side] != _resting(side):
                yield from self._move(side, _resting(side))

    def press(self, side: int, button: str, seconds: float = _PRESS_SECONDS) -> Moves:
        """`button` names a field of `HandInput`."""
        setattr(self.input.hands[side], button, 1.0)
        yield from self.wait(seconds)
        self.let_go()
        yield

    def let_go(self) -> None:
        for hand in self.input.hands:
            hand.trigger, hand.primary, hand.secondary = 0.0, False, False

    def send(self, command: Command, argument: int = 0) -> Moves:
        self.input.command, self.input.argument = command, argument
        yield

    @property
    def _frame(self) -> Frame:
        return (self.spot[0], self.height, self.spot[1]), about(Y, self._yaw)

    def _move(self, side: int, end: Frame) -> Moves:
        start, frame = self._hands[side], self._frame
        for share in _eased(distance(start[0], end[0]) / _HAND_SPEED):
            self._hands[side] = mix(start[0], end[0], share), slerp(start[1], end[1], share)
            self.input.hands[side].place(compose(frame, self._hands[side]))
            yield
        self._hands[side] = end

    def _pose(self) -> None:
        given, frame = self.input, self._frame
        given.rig.position = self.spot[0], 0.0, self.spot[1]
        given.head.frame = frame[0], multiply(frame[1], about(X, self._pitch))
        for hand, own in zip(given.hands, self._hands, strict=True):
            hand.place(compose(frame, own))


def _eased(seconds: float) -> list[float]:
    """For each tick of a move that starts and ends at rest, how far it has got."""
    ticks = math.ceil((seconds + 0.05) * TICK_RATE)
    times = (tick / ticks for tick in range(1, ticks + 1))
    return [time * time * (3.0 - 2.0 * time) for time in times]
