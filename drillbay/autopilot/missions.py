"""Plays a mission: takes its tasks in the order that it offers them, and breaks no rule."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from drillbay.autopilot import paperwork
from drillbay.autopilot.figure import Figure, Moves, StuckError
from drillbay.autopilot.handling import put_down
from drillbay.autopilot.pointing import tap
from drillbay.autopilot.tooling import use_tool
from drillbay.autopilot.turns import task_to_do
from drillbay.components.input import LEFT, RIGHT
from drillbay.formats.mission import Critical, Task
from drillbay.formats.pack import Goal
from drillbay.kernels.jit import NONE
from drillbay.scenario.mission.progress import MissionProgress
from drillbay.scenario.mission.states import seated, stows_a_tool

Act: TypeAlias = Callable[[Goal, Sequence[Goal]], Moves]
"""Plans for a goal that every kind of pack has, given those that follow it."""

_READING_SECONDS = 0.4
_TRIES = 2


def take_task(figure: Figure, progress: MissionProgress, act: Act, tried: list[object]) -> Moves:
    """One try at what is next. `tried` keeps all the tries, so that it gives up in the end."""
    survey = figure.survey
    before = None
    while before != (before := (progress.phase, progress.task)):
        yield from figure.wait(_READING_SECONDS)
    task = task_to_do(progress)
    if task and (rule := _rule_against(progress, task)):
        if not task.optional:
            raise StuckError(
                f'it would break the critical rule "{rule.id}", '
                f'since no task that is open sets "{rule.flag}"'
            )
        task = None
    tried.append(before)
    if tried.count(before) > _TRIES:
        raise StuckError(paperwork.why_stuck(progress))
    others = (t for t in progress.phase.tasks if t not in progress.done and t is not task)
    others = (t for t in others if not stows_a_tool(survey, t.goal))
    later = [t.goal for t in (task, *others) if t and t.kind == "goal"]
    yield from tidy_for(figure, task, later)
    if before != (progress.phase, progress.task):
        return
    if task is None or task.kind != "goal":
        yield from paperwork.fill_in(figure, progress, task)
    elif task.goal.tool:
        yield from use_tool(figure, task, progress, later)
    elif task.goal.kind == "place" and seated(survey, task.goal):
        try:
            yield from tap(figure, survey.cast.rows[task.goal.target])
        except StuckError:
            yield from act(task.goal, later)  # It lifts the part, and puts it back.
    else:
        yield from act(task.goal, later)


def _rule_against(progress: MissionProgress, task: Task) -> Critical | None:
    goal = task.goal
    if task.kind != "goal" or goal.kind == "inspect":
        return None
    states = None, goal.switched
    rules = progress.guards(goal.target) + progress.guards(goal.tool)
    return next((rule for rule in rules if rule.state in states), None)


def tidy_for(figure: Figure, task: Task | None, later: Sequence[Goal]) -> Moves:
    """Puts back what the task does not need. A part that is yet to be placed stays in the hand,
    since its home or its fall might be in that zone before its time."""
    survey = figure.survey
    wanted = {goal.target for goal in later if goal.kind == "place"}
    wanted |= {task.goal.target, task.goal.tool} if task else set()
    for side in (LEFT, RIGHT):
        held = survey.grip(side).held
        if held != NONE and survey.name(held) not in wanted:
            yield from put_down(figure, side, later)
        if survey.grip(side).held == NONE and not figure.resting(side):
            yield from figure.travel(side, [figure.rest(side)])
