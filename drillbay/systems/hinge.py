"""Turns levers and wheels."""

from collections.abc import Callable

import numpy as np

from drillbay.components.body import Body
from drillbay.components.events import event_buffer
from drillbay.components.grab import Grabbable, Grip
from drillbay.components.hand import Hand
from drillbay.components.hinge import TORQUES, Hinge
from drillbay.components.pose import Pose
from drillbay.ecs import World, bind, unless_empty
from drillbay.kernels.hinge import turn_hinges


def hinges(world: World, dt: float) -> Callable[[], object]:
    rows, hand_rows = world.rows(Hinge, Body, Pose), world.rows(Hand, Grip)
    turn = bind(
        turn_hinges,
        rows,
        hand_rows,
        world.table(Hinge),
        world.pool(TORQUES).items,
        *world.tables(Pose, Body, Grabbable, Hand, Grip),
        np.zeros((len(hand_rows), 4)),
        event_buffer(world),
        dt,
    )
    return unless_empty(rows, turn)
