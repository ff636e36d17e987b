"""Opens the tools' jobs, says what is asked for or guarded, and where a tool does its work."""

import numpy as np

from drillbay.components.pick import Button
from drillbay.components.pose import Pose, plain_frame
from drillbay.components.tool import JOBS, Tool
from drillbay.components.touching import Touchable
from drillbay.formats.mission import Mission, Task
from drillbay.kernels.job import (
    IDLE,
    OPEN,
    WAITING,
    centre_of,
    laid,
    pivot_of,
    seated_frame,
    square_to,
    turn_nut,
)
from drillbay.kernels.rotation import Frame, about, rotate
from drillbay.kernels.scalar import PI
from drillbay.kernels.vector import Vec, Y, add, dot, scale, sub, unit
from drillbay.scenario.blame import handler
from drillbay.scenario.mission.progress import MissionProgress
from drillbay.scenario.stage import Stage

_SHOULDER = (0.2, -0.3, 0.0)  # m from the eyes


def arm_tools(stage: Stage, progress: MissionProgress) -> None:
    rows, jobs = stage.cast.rows, stage.world.pool(JOBS).items
    things, poses = stage.world.tables(Touchable, Pose)
    things["wanted"] = things["guarded"] = 0
    for rule in progress.in_force():
        for name in rule.targets if rule.state is None else ():
            things["guarded"][rows[name]] = 1
    for task in progress.open:
        for name in filter(None, (task.goal.target, task.goal.tool)):
            things["wanted"][rows[name]] = 1
    for task in progress.tasks.values():
        done = task in progress.done
        if task.goal.tool:
            left = task.phase in progress.began and task.phase != progress.state
            barred = progress.rules.prevent_unsafe and things["guarded"][rows[task.goal.target]]
            may = progress.acting_role(task.permit, handler(stage, progress.crew, task.goal.tool))
            is_open = task in progress.open and may and not barred
            state = OPEN if is_open else IDLE if done or left else WAITING
            jobs["state"][task.index] = state
        if done and jobs["turned"][task.index] != jobs["needed"][task.index]:
            job = jobs[task.index]
            turn_nut(job, job["needed"], things[job["nut"]], poses[job["nut"]])


def is_control(stage: Stage, mission: Mission, name: str) -> bool:
    """A toggle, a panel's button, or what a task has the trainee press. Being pokeable is less."""
    button, engine = stage.view(name, Button), mission.effects.engine
    pressed = (task.goal.target for task in mission.tasks if task.goal.kind == "poke")
    worked = name in pressed or (engine is not None and name == engine.control)
    return button.present and (button.toggle or name not in stage.objects or worked)


def job_of(stage: Stage, task: Task) -> np.void:
    job: np.void = stage.world.pool(JOBS).items[task.index]
    return job


def turns_done(stage: Stage, task: Task) -> float:
    """Of `abs(task.goal.turns)`."""
    return float(job_of(stage, task)["turned"]) / (2.0 * PI)


def turn_by_itself(stage: Stage, task: Task, turns_a_second: float) -> None:
    """Has an open task's nut turn with no tool on it, until it is done. 0 stops it."""
    job_of(stage, task)["pace"] = 2.0 * PI * turns_a_second


def turning_axis(stage: Stage, task: Task) -> tuple[Vec, Vec]:
    """The middle of a tool's target, and the unit vector that a driving stroke is right-handed
    about. For a touch that is up."""
    job, target = job_of(stage, task), task.goal.target
    centre = centre_of(stage.view(target, Touchable).record, stage.view(target, Pose).record)
    x, y, z = (job["sense"] * job["axis"]).tolist() if job["turns"] else Y
    return (float(centre[0]), float(centre[1]), float(centre[2])), (x, y, z)


def working_pose(stage: Stage, task: Task, swung: float = 0.0, toward: Vec | None = None) -> Frame:
    """The pose of a task's tool with its jaw on the target, and its handle toward a point.

    That is the trainee's first place unless given. `swung` is radians along a driving stroke.
    """
    goal, (centre, axis) = task.goal, turning_axis(stage, task)
    tool = stage.view(goal.tool, Tool)
    jaw, tail, flat = (tuple(each.tolist()) for each in (tool.jaw, tool.tail, tool.flat))
    handle = unit(sub(toward or add(stage.cast.scene.eyes, _SHOULDER), centre))
    if goal.kind == "turn":
        handle = square_to(handle, axis)
    else:
        axis = square_to(axis, handle)
    thing, pose = stage.view(goal.target, Touchable).record, stage.view(goal.target, Pose).record
    face = axis if dot(axis, (0.3, 1.0, 0.6)) >= 0.0 else scale(axis, -1.0)
    orientation = laid(unit(sub(tail, jaw)), flat, rotate(about(axis, swung), handle), face)
    frame = seated_frame(centre, pivot_of(jaw, tail, thing, pose, axis), orientation)
    return plain_frame(np.array(frame[0]), np.array(frame[1]))
