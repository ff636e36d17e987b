"""Gives a mission's tools their jobs, and has it watch the things that its tasks and rules name."""

import numpy as np

from drillbay.components.collider import SHAPES, Collider
from drillbay.components.pick import Button
from drillbay.components.pose import Pose
from drillbay.components.tool import JOBS, Tool
from drillbay.components.touching import Touchable
from drillbay.ecs import World
from drillbay.formats.mission import Mission, Task
from drillbay.kernels.bounds import shape_bounds, within
from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import UPRIGHT, rotate
from drillbay.kernels.scalar import PI
from drillbay.kernels.shapes import placed
from drillbay.kernels.vector import ZERO, Vec, X, Y, Z, along, dot, scale, sub, vec
from drillbay.scenario.cast import Cast
from drillbay.scenario.mission.tools import is_control
from drillbay.scenario.stage import Stage

_AXES = (X, Y, Z)
_DEEPEST_JAW = 0.02  # m from a tool's end


def add_tools(world: World, cast: Cast, mission: Mission) -> None:
    stage, nut = Stage(world, cast), mission.effects.nut
    tools = [task.goal.tool for task in mission.tasks]
    targets = [task.goal.target for task in mission.tasks]
    guarded = [name for rule in mission.criticals for name in rule.targets]
    names = (*targets, *tools, *guarded, nut.object if nut else "")
    _uncover_controls(stage, mission)
    for name in dict.fromkeys(filter(None, names)):
        centre, extent = _box(stage, name)
        thing = world.add(world.entity_at(cast.rows[name]), Touchable, centre=centre, extent=extent)
        thing.control = is_control(stage, mission, name)
    for spec in cast.scene.objects:
        if spec.grab and not (spec.hinge or spec.joint) and (spec.tool or spec.id in tools):
            _add_tool(stage, spec.id)
    jobs = np.zeros(len(mission.tasks), JOBS.dtype)
    for task in mission.tasks:
        _describe(jobs[task.index], stage, mission, task)
    world.pool(JOBS).extend(jobs)


def _uncover_controls(stage: Stage, mission: Mission) -> None:
    """A pokeable housing would take every press that is meant for a control inside it."""
    world = stage.world
    rows, colliders = world.rows(Button, Collider).tolist(), world.table(Collider)
    boxes = {row: (vec(colliders["low"][row]), vec(colliders["high"][row])) for row in rows}
    controls = [row for row in rows if is_control(stage, mission, stage.name(row))]
    for row in sorted(set(rows) - set(controls)):
        if any(within(boxes[row], boxes[control], 0.0) for control in controls):
            world.remove(world.entity_at(row), Button)


def _box(stage: Stage, name: str) -> tuple[Vec, Vec]:
    """The middle and the half sides of the box round a thing, in its own frame."""
    collider, shapes = stage.view(name, Collider), stage.world.pool(SHAPES).items
    indices = range(collider.first, collider.first + collider.count)
    if not indices:
        return ZERO, ZERO
    corners = np.array([shape_bounds(placed(shapes, i, (ZERO, UPRIGHT))) for i in indices])
    low, high = corners[:, 0].min(axis=0), corners[:, 1].max(axis=0)
    return vec(0.5 * (low + high)), vec(0.5 * (high - low))


def _add_tool(stage: Stage, name: str) -> None:
    """Its jaw is at the positive end of its longest side."""
    centre, extent = _box(stage, name)
    longest, wide, thin = sorted(range(3), key=lambda axis: (-round(extent[axis], 6), axis == 1))
    reach = extent[longest] - min(extent[wide], 0.25 * extent[longest], _DEEPEST_JAW)
    jaw, tail = (along(centre, _AXES[longest], way * reach) for way in (1.0, -1.0))
    entity = stage.world.entity_at(stage.cast.rows[name])
    stage.world.add(entity, Tool, jaw=jaw, tail=tail, flat=_AXES[thin])


def _describe(job: np.void, stage: Stage, mission: Mission, task: Task) -> None:
    goal, nut, rows = task.goal, mission.effects.nut, stage.cast.rows
    job["tool"], job["target"] = rows.get(goal.tool, NONE), rows.get(goal.target, NONE)
    job["zone"] = rows.get(goal.zone, NONE)
    job["nut"], job["torque"], turns = NONE, goal.torque, goal.turns
    if nut and task.key in (nut.open_task, nut.torque_task):
        way = 1.0 if task.key == nut.open_task else -1.0
        turns = turns or way * nut.turns
        job["nut"], job["travel"] = rows[nut.object], way * nut.travel
    elif turns:
        job["nut"] = job["target"]
        job["travel"] = nut.travel * turns / nut.turns if nut and nut.object == goal.target else 0.0
    if turns:
        job["axis"] = nut.axis if nut else _own_axis(stage, goal.target)
        job["sense"], job["needed"] = (1.0 if turns > 0.0 else -1.0), 2.0 * PI * abs(turns)
        job["turns"] = goal.kind == "turn"


def _own_axis(stage: Stage, name: str) -> Vec:
    """Along the side that is least like the other two, and toward the trainee."""
    x, y, z = stage.view(name, Touchable).extent.tolist()
    position, orientation = stage.view(name, Pose).frame
    kinds = [shape.kind for shape in stage.objects[name].shapes]
    unlike = {Y: abs(x - z), Z: abs(x - y), X: abs(y - z)}
    local = Y if kinds == ["cylinder"] else min(unlike, key=lambda way: round(unlike[way], 6))
    axis = rotate(orientation, local)
    return axis if dot(axis, sub(stage.cast.scene.eyes, position)) >= 0.0 else scale(axis, -1.0)
