"""A layout has no steps to play, so a trainee teleports to each of its spaces and looks round."""

from collections.abc import Iterator
from itertools import cycle

from drillbay.app.bench.scenes.scene import BenchScene
from drillbay.components.input import TICK_RATE, Input
from drillbay.formats.pack import Pack
from drillbay.formats.scene import EYE_HEIGHT
from drillbay.kernels.rotation import UPRIGHT, about, compose
from drillbay.kernels.scalar import PI
from drillbay.kernels.vector import Y
from drillbay.sim.footing import Footing

_SECONDS = 3
"""For one whole turn in a space."""
_MOST_SPACES = 20
_HANDS = (((-0.2, -0.35, -0.3), UPRIGHT), ((0.2, -0.35, -0.3), UPRIGHT))
"""From the head, with their rays ahead."""


def tour(pack: Pack, seed: int) -> BenchScene:
    plan = pack.scene.floorplan
    assert plan is not None
    spaces, ticks = plan.spaces[:_MOST_SPACES], _SECONDS * TICK_RATE

    def script() -> Iterator[Input]:
        footing, given = Footing(plan), Input()
        given.head_valid = True
        for space in cycle(spaces):
            x, z = footing.nearest_clear(space.area.middle) or space.area.middle
            given.rig.position = x, 0.0, z
            for tick in range(ticks):
                given.head.frame = head = (x, EYE_HEIGHT, z), about(Y, 2.0 * PI * tick / ticks)
                for hand, place in zip(given.hands, _HANDS, strict=True):
                    hand.place(compose(head, place))
                yield given

    return BenchScene(pack, _SECONDS * len(spaces), seed, script=script)
