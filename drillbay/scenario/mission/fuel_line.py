"""The state of a mission's fuel line, which follows from its flags and tasks alone."""

from typing import Literal, TypeAlias

from drillbay.scenario.mission.progress import MissionProgress

LineState: TypeAlias = Literal["live", "isolated", "vented"]


def line_state(progress: MissionProgress) -> LineState:
    """The tasks count in the order that they were done, so a test may come before the isolation."""
    bound = progress.mission.effects.pressure
    flag = bound.isolated_flag if bound.isolated_flag in progress.flags else None
    state: LineState = "live"
    for task in progress.done:
        if task.key == bound.pressurised_task:
            state = "live"
        elif task.key == bound.stop_task:
            state = "vented"
        elif state == "live" and flag in task.flags:
            state = "isolated"
    return state


def is_repaired(progress: MissionProgress) -> bool:
    return progress.is_done(progress.mission.effects.pressure.repaired_task)
