"""Brings lost parts back."""

from collections.abc import Callable

import numpy as np

from drillbay.components.body import Body
from drillbay.components.events import event_buffer
from drillbay.components.input import Command
from drillbay.components.pose import Pose
from drillbay.ecs import World, bind
from drillbay.kernels.collider import Bounds
from drillbay.kernels.jit import Table
from drillbay.kernels.recall import recall_parts
from drillbay.systems.neighbour import Neighbours


def recalls(
    near: Neighbours, players: Table, room: Bounds, world: World, dt: float
) -> Callable[[], object]:
    return bind(
        recall_parts,
        near.active,
        near.tally,
        world.rows(Body, Pose),
        players,
        float(Command.RECALL),
        *world.tables(Body, Pose),
        np.array(room, np.float64),
        event_buffer(world),
    )
