"""Opens each tick."""

from collections.abc import Callable

import numpy as np

from drillbay.components.body import Body
from drillbay.components.collider import Collider
from drillbay.components.events import event_buffer
from drillbay.components.mount import STIRRING, Mount
from drillbay.components.pose import Masonry, Pose
from drillbay.components.snap import Snappable, SnapZone
from drillbay.ecs import World, bind
from drillbay.kernels.pose import follow_poses, free_the_unsupported
from drillbay.systems.neighbour import Neighbours, solids_in


def poses(near: Neighbours, world: World, dt: float) -> Callable[[], object]:
    event_count = event_buffer(world)[1]
    near.follow(world, world.rows(Collider, Pose))  # Any of them may be marked as stirred.
    index = near.moved, near.claims, near.tree
    unwatched = np.concatenate([world.rows(Mount), world.rows(Masonry)])
    rows, stirring = np.setdiff1d(world.rows(Pose), unwatched), world.pool(STIRRING)
    pieces = stirring.items, stirring.count
    follow = bind(follow_poses, rows, pieces, *index, solids_in(world), event_count)
    tables = world.tables(Body, Collider, Snappable, SnapZone)
    free = bind(free_the_unsupported, near.body_rows, *tables)

    def step() -> None:
        follow()
        if near.new:
            near.new = False
            free()

    return step
