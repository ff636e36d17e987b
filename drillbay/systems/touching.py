"""Watches for touches."""

from collections.abc import Callable

import numpy as np

from drillbay.components.body import Body
from drillbay.components.collider import SHAPES, Collider
from drillbay.components.events import event_buffer
from drillbay.components.grab import Grip
from drillbay.components.hand import Hand
from drillbay.components.pick import Button, Pointer
from drillbay.components.pose import Pose
from drillbay.components.snap import Snappable
from drillbay.components.tool import JOBS, Tool, carrying_jobs
from drillbay.components.touching import Touchable
from drillbay.ecs import World, bind
from drillbay.kernels.gjk import SIMPLEX_SHAPE
from drillbay.kernels.touching import watch_touches
from drillbay.systems.neighbour import Neighbours


def touches(near: Neighbours, world: World, dt: float) -> Callable[[], object]:
    return bind(
        watch_touches,
        world.rows(Touchable, Collider, Pose),
        world.rows(Hand, Grip, Pointer),
        (carrying_jobs(world), world.pool(JOBS).items, world.table(Touchable)),
        near.tree,
        *world.tables(Tool, Hand, Grip, Pointer, Button, Body, Snappable),
        (*world.tables(Collider, Pose), world.pool(SHAPES).items),
        np.zeros(SIMPLEX_SHAPE),
        event_buffer(world),
        dt,
    )
