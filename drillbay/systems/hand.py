"""Brings a player's input into the world."""

from collections.abc import Callable, Sequence

import numpy as np

from drillbay.components.body import Body
from drillbay.components.grab import Grip
from drillbay.components.hand import Hand, Head
from drillbay.components.input import HAND_DTYPE, PLAYER_DTYPE, Input
from drillbay.components.pick import Pointer
from drillbay.components.pose import Pose
from drillbay.ecs import World, bind
from drillbay.kernels.hand import read_input


def hands(players: Sequence[Input], world: World, dt: float) -> Callable[[], object]:
    rows = world.rows(Head, Pointer, Pose), world.rows(Hand, Pointer, Pose)
    tables = world.tables(Head, Hand, Pointer, Grip, Pose, Body)
    if len(players) == 1:
        only = players[0]
        return bind(read_input, only.player_record, only.hand_records, *rows, *tables, dt)
    heads, both = np.zeros(len(players), PLAYER_DTYPE), np.zeros(2 * len(players), HAND_DTYPE)
    # As plain numbers, which numpy copies many times faster than records.
    head_values, hand_values = (each.view(np.float64) for each in (heads, both))
    head_parts = [player.player_record.view(np.float64) for player in players]
    hand_parts = [player.hand_records.view(np.float64) for player in players]
    read = bind(read_input, heads, both, *rows, *tables, dt)

    def gather_and_read() -> None:
        np.concatenate(head_parts, out=head_values)
        np.concatenate(hand_parts, out=hand_values)
        read()

    return gather_and_read
