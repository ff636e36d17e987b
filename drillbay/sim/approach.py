"""Finds the sides from which a held tool can work on its target. It changes nothing."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from drillbay.components.collider import Collider
from drillbay.components.grab import Grip
from drillbay.components.hazard import Hazard
from drillbay.components.touching import Touchable
from drillbay.ecs import World
from drillbay.formats.mission import Task
from drillbay.kernels.approach import AT_WORK
from drillbay.kernels.job import square_to
from drillbay.kernels.rotation import (
    UPRIGHT,
    Frame,
    Quat,
    about,
    compose,
    multiply,
    relative,
    rotate,
    turn_between,
)
from drillbay.kernels.scalar import PI
from drillbay.kernels.vector import ZERO, Vec, Y, add, along, dot, length, sub, unit
from drillbay.scenario.mission.tools import turning_axis, working_pose
from drillbay.scenario.stage import Stage
from drillbay.sim.probe import Obstacles, Probe

STANDOFF = 0.75 * AT_WORK
_SWEEPS = (2.0 * PI / 3.0, PI / 2.0, PI / 3.0, PI / 6.0)  # rad a stroke
_WAYS = 12  # round the target
_MOST_TURN = 5.0 * PI / 6.0  # rad, of the wrist, to line the tool up


class Approach(NamedTuple):
    pose: Frame
    """Of the tool on its target, in the middle of a stroke."""
    out: Vec
    """The way back along its handle."""
    sweep: float
    """Radians a stroke."""

    def backed(self, by: float) -> Frame:
        return along(self.pose[0], self.out, by), self.pose[1]


def swung(frame: Frame, centre: Vec, axis: Vec, angle: float) -> Frame:
    turn = about(axis, angle)
    return add(centre, rotate(turn, sub(frame[0], centre))), multiply(turn, frame[1])


def approaches(stage: Stage, task: Task, grip: Grip, now: Quat, body: Vec) -> Iterator[Approach]:
    """Those with room for the tool come first, the widest strokes first, and then those that only
    make no mistake. `now` is the tool's orientation, and `body` where its handle should point."""
    centre, axis = turning_axis(stage, task)
    hand_on_tool, poses = relative(grip.frame, (ZERO, UPRIGHT)), _poses(stage, task, now, body)
    roomy, harmless = probes_at_work(stage, grip, stage.cast.rows[task.goal.target])

    def has_room(approach: Approach, probe: Probe, back: float) -> bool:
        start, out = (compose(approach.backed(by), hand_on_tool) for by in (back, 3.0 * STANDOFF))
        arc = (swung(start, centre, axis, approach.sweep * (at / 8.0 - 0.5)) for at in range(9))
        return all(probe.clear(*step) for step in pairwise(arc)) and probe.clear(start, out)

    for wants_room in (True, False):
        for sweep in _SWEEPS if task.goal.kind == "turn" else (0.0,):
            for pose, out in poses:
                approach = Approach(pose, out, sweep)
                # Room is judged a little back from the target, which other things may crowd.
                fits = not wants_room or has_room(approach, roomy, STANDOFF)
                if fits and has_room(approach, harmless, 0.0):
                    yield approach


def probes_at_work(stage: Stage, grip: Grip, target: int) -> tuple[Probe, Probe]:
    """One that wants room for a held tool, and one that lets it through all but the room's sides,
    as the simulation does near a target."""
    world, held = stage.world, grip.held
    solids = set(world.rows(Collider).tolist()) - {target, held}
    ground = {row for row in solids if world.view(row, Collider).ground}
    buttons = pressed_while_holding(world) - {held}
    safe = Obstacles(world.rows(Hazard).tolist(), buttons, solids=ground)
    roomy = replace(safe, solids=solids)
    return Probe(world, roomy, held, grip.frame), Probe(world, safe, held, grip.frame)


def pressed_while_holding(world: World) -> set[int]:
    """In a mission, a hand that holds something presses only the controls that are asked for."""
    things = world.table(Touchable)
    return set((things["wanted"] & things["control"]).nonzero()[0].tolist())


def _poses(stage: Stage, task: Task, now: Quat, body: Vec) -> list[tuple[Frame, Vec]]:
    """Those nearest the body and the wrist's present turn first."""
    centre, axis = turning_axis(stage, task)
    toward_body = unit(sub(body, centre))
    first = square_to(toward_body, axis)
    ways = [rotate(about(axis, 2.0 * PI * step / _WAYS), first) for step in range(_WAYS)]
    if task.goal.kind != "turn":
        ways += [toward_body, Y, *(unit(add(way, Y)) for way in ways)]
    ranked = []
    for way in ways:
        face_up = working_pose(stage, task, toward=add(centre, way))
        for pose in (face_up, swung(face_up, centre, way, PI)):
            if (turn := length(turn_between(now, pose[1]))) <= _MOST_TURN:
                ranked.append((turn - 2.0 * dot(way, toward_body), pose, way))
    return [(pose, way) for _, pose, way in sorted(ranked)]
