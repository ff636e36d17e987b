"""Times the trainee's look at a facility's equipment."""

from collections.abc import Callable

from drillbay.components.cargo import Borne
from drillbay.components.collider import SHAPES, Collider
from drillbay.components.events import event_buffer
from drillbay.components.grab import Grip
from drillbay.components.mount import Mount
from drillbay.components.observation import OBSERVED
from drillbay.components.pick import Dwell, Pointer
from drillbay.components.pose import Pose
from drillbay.ecs import World, bind
from drillbay.kernels.observation import observe
from drillbay.systems.neighbour import Neighbours


def observations(near: Neighbours, world: World, dt: float) -> Callable[[], object]:
    observed = world.pool(OBSERVED)
    return bind(
        observe,
        observed.items,
        observed.count,
        world.rows(Pointer),
        near.tree,
        *world.tables(Grip, Pointer, Dwell, Mount, Borne, Collider, Pose),
        world.pool(SHAPES).items,
        event_buffer(world),
        dt,
    )
