"""Lets a mission's parts fly by themselves."""

import numpy as np

from drillbay.components.errand import GESTURES, Errand, Ghost, Route
from drillbay.ecs import World
from drillbay.formats.schema1.objects import is_carried
from drillbay.kernels.jit import NONE
from drillbay.scenario.cast import Cast


def add_assists(world: World, cast: Cast) -> None:
    for spec in filter(is_carried, cast.scene.objects):
        entity = world.entity_at(cast.rows[spec.id])
        world.add(entity, Errand)
        world.add(entity, Route)
    for _ in range(2):
        world.add(world.create(), Ghost)
    gestures = np.zeros(1, GESTURES.dtype)
    gestures["tapped"] = gestures["part"] = NONE
    world.pool(GESTURES).extend(gestures)
