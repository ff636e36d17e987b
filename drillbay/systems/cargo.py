"""Moves what a trainee bears, and finds what their hands and tools are at."""

from collections.abc import Callable

from drillbay.components.cargo import Belt, Borne, Cargo, Porter, Wield
from drillbay.components.collider import SHAPES, Collider
from drillbay.components.grab import Grip
from drillbay.components.hand import Hand, Head
from drillbay.components.input import Input
from drillbay.components.pick import Pointer
from drillbay.components.pose import Pose
from drillbay.ecs import World, bind
from drillbay.kernels.cargo import bear_cargo
from drillbay.kernels.jit import Floats, Rows
from drillbay.kernels.resting import Site
from drillbay.kernels.wield import watch_hands
from drillbay.systems.neighbour import Neighbours


def site_of(near: Neighbours, walls: Floats, world: World) -> Site:
    return near.tree, world.table(Collider), world.table(Pose), world.pool(SHAPES).items, walls


def bearing(site: Site, player: Input, world: World, dt: float) -> Callable[[], object]:
    rows = world.rows(Cargo, Pose), world.rows(Belt, Pose), *_player(world)
    tables = world.tables(Cargo, Belt, Porter, Wield, Head, Hand, Grip, Pointer)
    return bind(bear_cargo, player.hand_records, *rows, *tables, site, dt)


def watching(site: Site, player: Input, world: World) -> Callable[[], bool]:
    tables = world.tables(Porter, Wield, Cargo, Borne, Hand, Grip, Pointer)
    return bind(watch_hands, player.hand_records, *_player(world), *tables, site)


def _player(world: World) -> tuple[Rows, int]:
    return world.rows(Hand, Wield), int(world.rows(Porter)[0])
