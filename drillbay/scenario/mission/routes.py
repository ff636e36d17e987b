"""Plans the motion of a step's part or tool. A ghost shows it, and a double-tap flies it."""

import numpy as np

from drillbay.components.body import Body
from drillbay.components.errand import Route
from drillbay.components.pose import Pose, plain_frame
from drillbay.components.snap import Snappable, SnapZone
from drillbay.formats.mission import Task
from drillbay.formats.pack import Goal
from drillbay.kernels.body import SNAPPED
from drillbay.kernels.rotation import Frame
from drillbay.kernels.route import aim
from drillbay.kernels.scalar import PI
from drillbay.kernels.snap import seat_of
from drillbay.kernels.vector import ZERO, Y, add, along, cross, length, sub
from drillbay.scenario.mission.tools import job_of, turning_axis, turns_done, working_pose
from drillbay.scenario.stage import Stage

_STROKE, _SNIP = 1.2, 0.22  # rad
_MOST_STROKES, _SNIPS = 10, 2
_STROKE_SECONDS = 0.36
_ON_TOP = 0.85  # of a zone's radius


def plan_route(stage: Stage, task: Task, route: Route) -> None:
    """For a place, a turn or a tool's poke, from where the part or the tool is now."""
    goal = task.goal
    start = stage.view(goal.tool or goal.target, Pose).frame
    if goal.kind == "place":
        aim(route.record, start, seat_for(stage, goal))
        return
    stroke = _STROKE if goal.kind == "turn" else _SNIP
    route.pivot, route.axis = centre, _ = turning_axis(stage, task)
    # The handle lies to the trainee's right, since a tool that is seen end on shows nothing.
    back = sub(stage.cast.scene.eyes, centre)
    toward = add(along(centre, back, 0.5), along(cross(Y, back), Y, -0.4 * length(back)))
    aim(route.record, start, working_pose(stage, task, -0.5 * stroke, toward))
    route.stroke, route.stroke_seconds = stroke, _STROKE_SECONDS
    route.strokes, route.feed = _SNIPS, ZERO
    if goal.kind == "turn":
        job, owed = job_of(stage, task), angle_owed(stage, task)
        route.strokes = min(int(owed / _STROKE) + 1, _MOST_STROKES)
        if job["nut"] == job["target"]:
            route.feed = job["axis"] * (job["travel"] * owed / job["needed"])


def angle_owed(stage: Stage, task: Task) -> float:
    """Radians that a turn has still to go."""
    return 2.0 * PI * (abs(task.goal.turns) - turns_done(stage, task))


def seat_for(stage: Stage, goal: Goal) -> Frame:
    """Above the middle of a zone that another part fills, so that two never share one place."""
    zone, part = stage.view(goal.zone, SnapZone), stage.view(goal.target, Snappable)
    seat = seat_of(zone.record, stage.view(goal.zone, Pose).record, part.record)
    position, orientation = plain_frame(np.array(seat[0]), np.array(seat[1]))
    parts, bodies = stage.world.tables(Snappable, Body)
    filling = (parts["present"] != 0) & (parts["zone"] == zone.row) & (bodies["mode"] == SNAPPED)
    filling[part.row] = False
    return along(position, Y, _ON_TOP * zone.radius if filling.any() else 0.0), orientation
