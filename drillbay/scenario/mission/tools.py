"""Scaffold."""

from drillbay.scenario.mission.progress import MissionProgress
from drillbay.scenario.stage import Stage


def arm_tools(stage: Stage, progress: MissionProgress) -> None:
    """Scaffold: runs at the start and after every change of `progress`."""
