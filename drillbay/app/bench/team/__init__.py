"""`drillbay bench team`: the host's tick and the bandwidth, over real connections."""

TEAM = "team"


def is_team(scene: str | None) -> bool:
    """It is "team", or "team:PACK"."""
    return scene is not None and scene.partition(":")[0] == TEAM
