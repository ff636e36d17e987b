"""Adds a mission's engine and its cutaway to its world."""

from drillbay.components.engine import Engine, Sighted, Spooled
from drillbay.ecs import World
from drillbay.formats.engine import engine_cuts, swap_of
from drillbay.formats.mission import Mission
from drillbay.scenario.cast import Cast


def add_engine(world: World, cast: Cast, mission: Mission) -> None:
    swap = swap_of(cast.scene, mission)
    for ids, hidden in (
        (swap.skins, (0, 1, 1)),
        (swap.cutaway, (1, 1, 0)),
        (swap.twins, (1, 1, 1)),
    ):
        for id in ids:
            world.add(world.entity_at(cast.rows[id]), Sighted, hidden=hidden)
    if (engine := mission.effects.engine) is None:
        return
    world.add(world.entity_at(cast.rows[engine.control]), Engine, speed=engine.speed)
    for spec, origin, *_ in engine_cuts(cast.scene, mission):
        if spec.clip and origin.follows:
            idle = spec.clip.speed if spec.clip.running else 0.0
            world.add(world.entity_at(cast.rows[spec.id]), Spooled, idle=idle)
