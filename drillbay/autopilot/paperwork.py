"""Plans for what a mission has done in its window."""

from drillbay.autopilot.figure import Figure, Moves
from drillbay.components.input import Command
from drillbay.formats.mission import ANSWERS, Task
from drillbay.scenario.mission.progress import MissionProgress

_THINKING_SECONDS = 0.6


def fill_in(figure: Figure, progress: MissionProgress, task: Task | None) -> Moves:
    """Answers a task, or with none asks for the next phase."""
    before = progress.phase, progress.task
    yield from figure.wait(_THINKING_SECONDS)
    if before == (progress.phase, progress.task):
        given = figure.input
        given.command = Command.TASK if task else Command.ADVANCE
        given.argument = ANSWERS * task.number + _answer(task) if task else 0
        yield


def why_stuck(progress: MissionProgress) -> str:
    last = progress.notices[-1]
    if last.type == "criticalWarning":
        return f'it cannot be done without breaking the critical rule "{last.fields["rule"]}"'
    if last.type == "refused" and "first" in last.fields:
        return f'it waits for "{last.fields["first"]}", which right answers never open'
    return "its goal was acted out, and the task still did not pass"


def _answer(task: Task) -> int:
    """Of several right options, one with a flag, which a later task may need."""
    right = [(not option.flag, at) for at, option in enumerate(task.options) if option.right]
    return min(right)[1] if right else 1
