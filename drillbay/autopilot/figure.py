"""The autopilot's body: a head and two hands that move no faster than a person's."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import TypeAlias

from drillbay.autopilot.route import SIX_WAYS, find_route
from drillbay.autopilot.survey import Survey
from drillbay.components.input import LEFT, RIGHT, TICK_RATE, Input
from drillbay.formats.scene import Scene
from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import Frame, Quat, multiply, swing, turn_between, turned
from drillbay.kernels.scalar import PI
from drillbay.kernels.vector import (
    FORWARD,
    Vec,
    Y,
    add,
    along,
    capped,
    distance,
    length,
    mix,
    scale,
    sub,
    unit,
)
from drillbay.sim.simulation import DT

Moves: TypeAlias = Iterator[None]
"""A plan in progress. It sets the input for a tick, then yields."""

STROKE = 150.0 * PI / 180.0
"""The most that a wrist turns while it keeps hold of something."""
_HAND_SPEED, _WRIST_SPEED, _WALK_SPEED = 0.6, 2.0, 1.2  # m/s, rad/s and m/s, on average
_ARM = 0.8  # m from the eyes to the grip, at most
_GLANCE = 0.03  # share of the way to its focus that the gaze turns in a tick
_ELBOW_ROOM = 0.06  # m round a resting hand, which an oscillating button must not reach
_RESTS = ((0.24, -0.5, -0.18), (0.3, -0.6, 0.05), (0.3, -0.2, 0.1), (0.45, -0.8, 0.35))


class StuckError(Exception):
    """Its message says why a goal cannot be reached."""


def facing(direction: Vec) -> Quat:
    """Aims -Z along a direction, with no roll."""
    x, y, z = unit(direction)
    flat = math.sqrt(x * x + z * z)
    pitch = swing(FORWARD, (0.0, y, -flat))
    if flat < 1e-6:
        return pitch
    backwards = z > 0.0 and abs(x) < 1e-5
    yaw = (*Y, 0.0) if backwards else swing(FORWARD, (x / flat, 0.0, z / flat))
    return multiply(yaw, pitch)


class Figure:
    def __init__(self, survey: Survey, scene: Scene, seed: int) -> None:
        """It stands at the spawn of `scene`."""
        self.survey, self.input, self._random = survey, Input(), Random(seed)
        self._stance = self.eyes = scene.eyes
        self._gaze = unit((0.0, -0.4, -1.0))
        self.focus = along(self.eyes, self._gaze, 1.0)
        self.working = RIGHT
        """The hand that the body leans or walks after."""
        self.input.rig.position = scene.spawn
        self.input.head_valid = True
        self.hands = [self.rest(LEFT), self.rest(RIGHT)]
        for side in (LEFT, RIGHT):
            self.put(side, self.hands[side])

    def put(self, side: int, frame: Frame) -> None:
        self.hands[side] = frame
        self.input.hands[side].place(frame)

    def shoulder(self, side: int) -> Vec:
        return add(self._stance, (0.2 if side == RIGHT else -0.2, -0.25, 0.05))

    def rest(self, side: int) -> Frame:
        """A place for an idle hand, near the body and clear of everything."""
        probe, mirror = self.survey.careful(side), 1.0 if side == RIGHT else -1.0
        frames = [
            (add(self._stance, (mirror * x, y, z)), facing((-0.25 * mirror, -0.35, -1.0)))
            for x, y, z in _RESTS
        ]

        def roomy(frame: Frame) -> bool:
            around = ((along(frame[0], way, _ELBOW_ROOM), frame[1]) for way in SIX_WAYS)
            return all(probe.clear(frame, other) for other in around)

        return next(filter(roomy, frames), frames[0])

    def resting(self, side: int) -> bool:
        return distance(self.hands[side][0], self.rest(side)[0]) < 0.01

    def follow(self) -> None:
        """Once a tick: the head keeps the working hand in reach, and looks at the focus."""
        hand = self.hands[self.working][0]
        wanted = add(hand, capped(sub(self._stance, hand), _ARM))
        step = capped(sub(wanted, self.eyes), _WALK_SPEED * DT)
        self.eyes = add(self.eyes, step)
        self._gaze = unit(mix(self._gaze, unit(sub(self.focus, self.eyes)), _GLANCE))
        self.input.head.frame = self.eyes, facing(self._gaze)
        idle = 1 - self.working
        position, orientation = self.hands[idle]
        if distance(position, self.eyes) > _ARM + 0.1:
            nearer = along(position, unit(sub(self.eyes, position)), _WALK_SPEED * DT), orientation
            if self.survey.careful(idle).clear(self.hands[idle], nearer):
                self.put(idle, nearer)

    def wait(self, seconds: float, until: Callable[[], object] = lambda: False) -> Moves:
        for _ in range(round(seconds * TICK_RATE)):
            if until():
                return
            yield

    def glide(self, side: int, end: Frame, until: Callable[[], object] = lambda: False) -> Moves:
        """A straight move that starts and ends at rest."""
        self.working, start = side, self.hands[side]
        turn = turn_between(start[1], end[1])
        way = distance(start[0], end[0])
        # The easing below accelerates at up to 6 x way / seconds^2.
        unspilled = math.sqrt(6.0 * way / self.survey.gentle_acceleration(side))
        seconds = max(way / _HAND_SPEED, length(turn) / _WRIST_SPEED, unspilled)
        ticks = math.ceil((seconds + 0.15) * TICK_RATE)
        for tick in range(1, ticks + 1):
            if until():
                return
            time = tick / ticks
            share = time * time * (3.0 - 2.0 * time)
            self.put(side, (mix(start[0], end[0], share), turned(start[1], scale(turn, share))))
            yield

    def travel(
        self,
        side: int,
        ends: Sequence[Frame],
        toward: int = NONE,
        until: Callable[[], object] = lambda: False,
    ) -> Moves:
        """Goes round what is in the way, to the first of `ends` that can be reached."""
        start = self.hands[side]
        for probe in self.survey.probes(side, toward):
            for end in islice((end for end in ends if probe.clear(end, end)), 3):
                if route := find_route(start, end, probe.clear, self._random):
                    for waypoint in route:
                        yield from self.glide(side, waypoint, until)
                    return
        blocker = probe.obstacle(ends[0], ends[0])
        blocker = probe.obstacle(start, ends[0]) if blocker == NONE else blocker
        load, name = self.survey.grip(side).held, self.survey.name
        raise StuckError(f'no way was found to carry "{name(load)}" past "{name(blocker)}"')

    def squeeze(self, side: int, amount: float, seconds: float) -> Moves:
        self.input.hands[side].squeeze = amount
        yield from self.wait(seconds)
