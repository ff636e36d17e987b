"""What a mission asks of the scene as it stands: what is already so, and what is held fast."""

from drillbay.components.body import Body
from drillbay.components.collider import Collider
from drillbay.components.pick import Button
from drillbay.components.pose import Pose
from drillbay.components.snap import Snappable
from drillbay.components.tool import Tool
from drillbay.formats.pack import Goal
from drillbay.kernels.body import PARKED, SNAPPED
from drillbay.kernels.bounds import within
from drillbay.kernels.vector import distance, vec
from drillbay.scenario.equipment.clicks import stands
from drillbay.scenario.mission.progress import MissionProgress
from drillbay.scenario.stage import Stage

UNMOVED = 0.002  # m
_ON_THE_NUT = 0.02  # m


def seated(stage: Stage, goal: Goal) -> bool:
    """Whether a place goal's part is in its zone: authored there, or snapped there or in another
    zone that overlaps it."""
    body, part = stage.view(goal.target, Body), stage.view(goal.target, Snappable)
    if body.mode == SNAPPED and part.zone == stage.cast.rows[goal.zone]:
        return True
    zone = stage.zones[goal.zone]
    lies = body.mode == PARKED or (body.mode == SNAPPED and zone.tolerance is None)
    return lies and body.holders == 0 and _is_in_zone(stage, goal)


def _is_in_zone(stage: Stage, goal: Goal) -> bool:
    apart = distance(*(stage.view(name, Pose).frame[0] for name in (goal.target, goal.zone)))
    return apart < stage.zones[goal.zone].radius


def stows_a_tool(stage: Stage, goal: Goal) -> bool:
    at_home = goal.kind == "place" and stage.objects[goal.target].home == goal.zone
    return at_home and stage.view(goal.target, Tool).present


def toggled(stage: Stage, goal: Goal) -> bool:
    return stage.view(goal.target, Button).on == goal.state


def is_so(stage: Stage, progress: MissionProgress, goal: Goal) -> bool:
    """Whether a goal only waits to be confirmed."""
    if goal.kind == "place":
        return seated(stage, goal)
    return toggled(stage, goal) if goal.kind == "toggle" else stands(goal, progress.values)


def is_fastened(stage: Stage, progress: MissionProgress, name: str) -> bool:
    """Whether the nut holds a part: the old one until it is undone, and a new one once fitted.

    What an open task has carried never is.
    """
    nut = progress.mission.effects.nut
    if nut is None or not nut.open_task or not _is_at_nut(stage, progress, name):
        return False
    if any(t.goal.target == name and t.goal.kind in ("grab", "place") for t in progress.open):
        return False
    if not progress.is_done(nut.open_task):
        return is_unmoved(stage, name)
    goals = (task.goal for task in progress.done if task.goal.kind == "place")
    fitted = any(goal.target == name and _is_in_zone(stage, goal) for goal in goals)
    return fitted or progress.is_done(nut.torque_task)


def is_unmoved(stage: Stage, name: str) -> bool:
    """Where it was authored."""
    return distance(stage.objects[name].position, stage.view(name, Pose).frame[0]) < UNMOVED


def is_shut_out(stage: Stage, progress: MissionProgress, name: str) -> bool:
    """Whether a part is at the nut before that has been undone."""
    nut = progress.mission.effects.nut
    tight = nut is not None and bool(nut.open_task) and not progress.is_done(nut.open_task)
    return tight and _is_at_nut(stage, progress, name)


def _is_at_nut(stage: Stage, progress: MissionProgress, name: str) -> bool:
    """Of a part, and never of a tool."""
    nut = progress.mission.effects.nut
    if nut is None or stage.view(name, Tool).present:
        return False
    part, around = (stage.view(each, Collider) for each in (name, nut.object))
    boxes = (vec(part.low), vec(part.high)), (vec(around.low), vec(around.high))
    return around.present and within(*boxes, _ON_THE_NUT)
