"""Scaffold."""

from drillbay.components.input import Input
from drillbay.ecs import System, World
from drillbay.formats.mission import Mission
from drillbay.scenario.cast import Cast
from drillbay.systems.neighbour import Neighbours


def add_engine(world: World, cast: Cast, mission: Mission, seed: int) -> None:
    """Scaffold: runs after the scene and its fluid are built."""


def systems(
    mission: Mission, player: Input, near: Neighbours
) -> dict[str, list[tuple[str, System]]]:
    """Scaffold: named systems, by the name of the built-in system that they run after."""
    return {}
