"""The buffer in which kernels report what happened in a tick."""

import numpy as np

from drillbay.ecs import PoolKind, World
from drillbay.kernels.events import Events

EVENTS = PoolKind(
    "events",
    np.dtype(
        [
            ("kind", "<i8"),  # one of the constants in kernels.events
            ("subject", "<i8"),  # row of the entity that it happened to
            ("other", "<i8"),  # row of the hand or zone involved, or -1
        ],
        align=True,
    ),
)


def event_buffer(world: World) -> Events:
    """The buffer as kernels take it, with room for all that one tick can report."""
    pool = world.pool(EVENTS)
    pool.reserve(4 * world.capacity)
    return pool.items, pool.count
