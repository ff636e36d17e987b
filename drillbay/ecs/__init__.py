"""Entities, column storage and the schedule. The only importer of esper."""

from drillbay.ecs.binding import bind, bind_rows, unless_empty
from drillbay.ecs.component import Component, Flag, Float, Floats, Int, Ints, Link
from drillbay.ecs.pool import Pool, PoolKind
from drillbay.ecs.schedule import Schedule, Stopwatch, System
from drillbay.ecs.swarm import Swarm, SwarmKind
from drillbay.ecs.world import Entity, World, WorldState

__all__ = [
    "Component",
    "Entity",
    "Flag",
    "Float",
    "Floats",
    "Int",
    "Ints",
    "Link",
    "Pool",
    "PoolKind",
    "Schedule",
    "Stopwatch",
    "Swarm",
    "SwarmKind",
    "System",
    "World",
    "WorldState",
    "bind",
    "bind_rows",
    "unless_empty",
]
