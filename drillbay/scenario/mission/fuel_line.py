"""The state of a mission's fuel line, which follows from its flags and tasks alone."""

from typing import Literal, TypeAlias

from drillbay.scenario.mission.progress import MissionProgress

LineState: TypeAlias = Literal["live", "isolated", "vented"]


def line_state(progress: MissionProgress) -> LineState:
    bound = progress.mission.effects.pressure
    if progress.is_done(bound.pressurised_task):
        return "live"
    if progress.is_done(bound.stop_task):
        return "vented"
    return "isolated" if bound.isolated_flag in progress.flags else "live"


def is_repaired(progress: MissionProgress) -> bool:
    return progress.is_done(progress.mission.effects.pressure.repaired_task)
