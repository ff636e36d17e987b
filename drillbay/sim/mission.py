"""Adds what only a mission has to a world that has been built."""

from drillbay.ecs import World
from drillbay.formats.mission import Mission
from drillbay.scenario.cast import Cast
from drillbay.sim.assists import add_assists
from drillbay.sim.effects import add_effects
from drillbay.sim.engine import add_engine
from drillbay.sim.station import add_station
from drillbay.sim.tools import add_tools


def add_mission(world: World, cast: Cast, mission: Mission, seed: int) -> None:
    add_tools(world, cast, mission)
    add_effects(world, cast, mission)
    add_engine(world, cast, mission)
    add_station(world, cast, mission, seed)
    add_assists(world, cast)
