"""The event that ends an attempt."""

from typing import Any

from drillbay.components.fluid import Film
from drillbay.ecs import World
from drillbay.formats.fluid import MILLILITRE
from drillbay.scenario.log import Log
from drillbay.scenario.progress import Result


def complete(world: World, log: Log, result: Result, **more: Any) -> None:
    """The spill is in the event, so that a release with other physics can still show it."""
    fields = {"outcome": result.outcome, "score": result.score, "parts": dict(result.parts), **more}
    for row in world.rows(Film).tolist():
        fields["reached_floor_ml"] = world.view(row, Film).landed / MILLILITRE
    log.write("scenarioComplete", **fields)
