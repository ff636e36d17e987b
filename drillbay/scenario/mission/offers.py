"""Which of LEARN, TAKE and DO a task offers."""

from typing import NamedTuple

from drillbay.formats.mission import Task
from drillbay.formats.pack import Goal
from drillbay.scenario.mission.handwork import seated
from drillbay.scenario.mission.progress import MissionProgress
from drillbay.scenario.stage import Stage


class Offers(NamedTuple):
    learn: bool = False
    take: bool = False
    do: bool = False


def offers(stage: Stage, progress: MissionProgress, task: Task) -> Offers:
    """A task that is done, or must still wait, offers nothing."""
    if task.kind != "goal" or task not in progress.open:
        return Offers()
    goal, assists = task.goal, progress.rules.assists
    do = goal.kind in ("poke", "toggle") or (goal.kind == "place" and seated(stage, goal))
    return Offers(True, assists and bool(item_of(stage, goal)), assists and do)


def item_of(stage: Stage, goal: Goal) -> str:
    """The tool or the part that the trainee carries for a goal, or ""."""
    name = goal.target if goal.kind in ("grab", "place") else goal.tool
    return name if carried(stage, name) else ""


def carried(stage: Stage, name: str) -> bool:
    """A lever or a link can be grabbed too, but cannot leave its place."""
    spec = stage.objects.get(name)
    return bool(spec and spec.grab and not (spec.hinge or spec.joint))
