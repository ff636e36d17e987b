"""Opens each tick."""

from collections.abc import Callable

from drillbay.components.body import Body
from drillbay.components.collider import SHAPES, Collider
from drillbay.components.events import event_buffer
from drillbay.components.pose import Pose
from drillbay.ecs import World, bind
from drillbay.kernels.pose import follow_poses


def poses(world: World, dt: float) -> Callable[[], object]:
    rows = world.rows(Pose), world.rows(Body, Collider, Pose)
    tables = world.tables(Pose, Collider, Body)
    return bind(follow_poses, *rows, *tables, world.pool(SHAPES).items, event_buffer(world)[1])
