"""What a mission adds to an attempt's result."""

from typing import Any

from drillbay.scenario.mission.progress import MissionProgress
from drillbay.scenario.mission.score import unmet_conditions


def mission_report(progress: MissionProgress) -> dict[str, Any]:
    mission = progress.mission
    return {
        "solo_practice": len(progress.crew.team) < 2 or progress.stood_in,
        "assisted": progress.assisted,
        "mission": {
            "mode": mission.mode.id,
            "state": progress.state,
            "phases": list(progress.began),
            "flags": sorted(progress.flags),
            "critical": progress.failure.id if progress.failure else None,
            "unmet": unmet_conditions(progress),
            "boundary": progress.boundary or None,
            "partial": any(phase.stub for phase in mission.phases),
        },
    }
