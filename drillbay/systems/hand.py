"""Brings a player's input into the world."""

from collections.abc import Callable

from drillbay.components.body import Body
from drillbay.components.grab import Grip
from drillbay.components.hand import Hand, Head
from drillbay.components.input import Input
from drillbay.components.pick import Pointer
from drillbay.components.pose import Pose
from drillbay.ecs import World, bind
from drillbay.kernels.hand import read_input


def hands(player: Input, world: World, dt: float) -> Callable[[], object]:
    rows = world.rows(Head, Pointer, Pose), world.rows(Hand, Pointer, Pose)
    tables = world.tables(Head, Hand, Pointer, Grip, Pose, Body)
    return bind(read_input, player.player_record, player.hand_records, *rows, *tables, dt)
