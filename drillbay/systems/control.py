"""Moves controls' handles and dials' needles."""

from collections.abc import Callable

from drillbay.components.control import Handle, Needle, ScreenKey
from drillbay.components.input import Command, Input
from drillbay.components.pick import Button
from drillbay.components.plant import Plant
from drillbay.components.pose import Pose
from drillbay.components.visual import Visual
from drillbay.ecs import World, bind, unless_empty
from drillbay.kernels.control import move_handles, point_needles


def screen_keys(player: Input, world: World, dt: float) -> Callable[[], object]:
    rows, commands, mirror = (
        world.rows(ScreenKey),
        player.player_record["command"],
        int(Command.MIRROR),
    )
    keys, poses = world.tables(ScreenKey, Pose)

    def step() -> None:
        if commands[0] == mirror and player.argument in (0, 1):
            poses["position"][rows] = keys["places"][rows, player.argument]

    return unless_empty(rows, step)


def handles(world: World, dt: float) -> Callable[[], object]:
    return bind(move_handles, world.rows(Handle), *world.tables(Handle, Button, Visual, Pose), dt)


def needles(world: World, dt: float) -> Callable[[], object]:
    readings = world.view(int(world.rows(Plant)[0]), Plant).readings
    return bind(point_needles, world.rows(Needle), *world.tables(Needle, Pose), readings)
