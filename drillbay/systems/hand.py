"""Brings the players' inputs into the world."""

from collections.abc import Callable, Sequence

import numpy as np

from drillbay.components.body import Body
from drillbay.components.grab import Grip
from drillbay.components.hand import Hand, Head
from drillbay.components.input import Input
from drillbay.components.pick import Pointer
from drillbay.components.pose import Pose
from drillbay.ecs import World, bind
from drillbay.kernels.hand import read_input


class Seats:
    """Every seat's input in one table of players and one of hands, as kernels take them."""

    def __init__(self, players: Sequence[Input]) -> None:
        parts = [p.player_record for p in players], [p.hand_records for p in players]
        self.alone = len(players) == 1
        """The tables are then the input's own memory, and there is nothing to gather."""
        self.players, self.hands = (
            each[0] if self.alone else np.concatenate(each) for each in parts
        )
        # As plain numbers, which numpy copies many times faster than records.
        self._copies = [
            ([part.view(np.float64) for part in each], whole.view(np.float64))
            for each, whole in zip(parts, (self.players, self.hands), strict=True)
        ]

    def gather(self) -> None:
        for parts, whole in self._copies:
            np.concatenate(parts, out=whole)


def hands(seats: Seats, world: World, dt: float) -> Callable[[], object]:
    rows = world.rows(Head, Pointer, Pose), world.rows(Hand, Pointer, Pose)
    tables = world.tables(Head, Hand, Pointer, Grip, Pose, Body)
    read = bind(read_input, seats.players, seats.hands, *rows, *tables, dt)

    def gather_and_read() -> None:
        seats.gather()
        read()

    return read if seats.alone else gather_and_read
