"""Lets a mission's parts fly by themselves."""

import numpy as np

from drillbay.components.errand import GESTURES, Errand, Ghost, Route
from drillbay.components.input import Input
from drillbay.ecs import System, World
from drillbay.formats.mission import Mission
from drillbay.formats.schema1.objects import is_carried
from drillbay.kernels.jit import NONE
from drillbay.scenario.cast import Cast
from drillbay.systems.errand import errands
from drillbay.systems.neighbour import Neighbours


def add_assists(world: World, cast: Cast, mission: Mission, seed: int) -> None:
    for spec in filter(is_carried, cast.scene.objects):
        entity = world.entity_at(cast.rows[spec.id])
        world.add(entity, Errand)
        world.add(entity, Route)
    for _ in range(2):
        world.add(world.create(), Ghost)
    gestures = np.zeros(1, GESTURES.dtype)
    gestures["tapped"] = gestures["part"] = NONE
    world.pool(GESTURES).extend(gestures)


def systems(
    mission: Mission, player: Input, near: Neighbours
) -> dict[str, list[tuple[str, System]]]:
    """Named systems, by the name of the built-in system that they run after."""
    return {"recall": [("errand", errands)]}
