"""Which of LEARN, TAKE and DO a task offers, and which task is guided."""

from typing import NamedTuple

from drillbay.formats.mission import Critical, Task
from drillbay.formats.pack import Goal
from drillbay.formats.schema1.objects import is_carried
from drillbay.scenario.mission.progress import MissionProgress
from drillbay.scenario.mission.states import seated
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
    do = goal.kind in ("poke", "toggle", "work") or (goal.kind == "place" and seated(stage, goal))
    return Offers(True, assists and bool(item_of(stage, goal)), assists and do)


def item_of(stage: Stage, goal: Goal) -> str:
    """The tool or the part that the trainee carries for a goal, or ""."""
    name = goal.target if goal.kind in ("grab", "place") else goal.tool
    return name if name in stage.objects and is_carried(stage.objects[name]) else ""


def current(progress: MissionProgress) -> Task | None:
    """The hands-on task to guide and to assist: the next, unless another was asked about."""
    task = progress.demo[0] if progress.demo else progress.task
    return task if task and task.kind == "goal" else None


def barring(progress: MissionProgress, goal: Goal) -> list[tuple[Critical, str]]:
    """The critical rules that doing a goal now would break, each with the thing it guards."""
    if goal.kind == "inspect":
        return []
    state = goal.switched
    things = filter(None, (goal.tool, goal.target))
    return [(r, name) for name in things for r in progress.guards(name) if r.state in (None, state)]
