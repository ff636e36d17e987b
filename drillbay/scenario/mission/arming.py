"""Sets the scene for a mission's open tasks: what is watched, and what is pointed out."""

from drillbay.components.body import Body
from drillbay.components.pick import Dwell
from drillbay.components.visual import Visual
from drillbay.scenario.arming import highlight
from drillbay.scenario.mission.assists import arm_assists
from drillbay.scenario.mission.effects import arm_effects
from drillbay.scenario.mission.engine import arm_engine
from drillbay.scenario.mission.progress import MissionProgress
from drillbay.scenario.mission.station import arm_station
from drillbay.scenario.mission.tools import arm_tools
from drillbay.scenario.stage import Stage


def arm(stage: Stage, progress: MissionProgress) -> None:
    """It runs after every change of `progress`, and may run twice for one."""
    _watch_looks(stage, progress)
    _highlight(stage, progress)
    _rehome(stage, progress)
    arm_tools(stage, progress)
    arm_effects(stage, progress)
    arm_engine(stage, progress)
    arm_station(stage, progress)
    arm_assists(stage, progress)


def _watch_looks(stage: Stage, progress: MissionProgress) -> None:
    looks = [task.goal for task in progress.tasks.values() if task.goal.kind == "inspect"]
    asked = {t.goal.target: t.goal.seconds for t in progress.open if t.goal.kind == "inspect"}
    for goal in looks:
        if (dwell := stage.view(goal.target, Dwell)).present:
            dwell.needed = asked.get(goal.target, 0.0)
            dwell.elapsed = dwell.elapsed if dwell.needed else 0.0


def _rehome(stage: Stage, progress: MissionProgress) -> None:
    """A part with no slot that has been taken off must not be recalled onto the equipment."""
    for goal in (task.goal for task in progress.done if task.goal.kind == "place"):
        if not stage.objects[goal.target].home:
            stage.view(goal.target, Body).home_position = stage.zones[goal.zone].position


def _highlight(stage: Stage, progress: MissionProgress) -> None:
    stage.world.table(Visual)["highlight"] = 0
    if task := progress.pointed:
        for name in filter(None, (task.goal.target, task.goal.zone, task.goal.tool)):
            highlight(stage, progress, name)
