"""Lets a viewer steer a bake as they would an attempt. It has steps, and no mistakes."""

import math
from typing import Any

from drillbay.app.review.marks import Marks
from drillbay.app.review.review import Review
from drillbay.components.input import TICK_RATE
from drillbay.formats.pack import Pack
from drillbay.records.bake.contents import Bake
from drillbay.records.bake.showing import BakeShowing
from drillbay.records.format import Header
from drillbay.records.keyframes import Limits
from drillbay.records.seeking import Seeker
from drillbay.scenario.events import Event
from drillbay.sim.simulation import Simulation

_ONLY_THE_START = Limits(1, 0)
"""Any moment of a bake is one leap from there."""


class _BakeReplay:
    def __init__(self, bake: Bake, pack: Pack, sim: Simulation) -> None:
        self.sim, self._bake, self._pack = sim, bake, pack
        self.difference: str | None = None
        self.resume()

    def step(self) -> None:
        self._showing.step()

    def leap(self, tick: int) -> None:
        self._showing.show(min(tick / TICK_RATE, self._bake.duration))

    def resume(self) -> None:
        self._showing = BakeShowing(self._bake, self._pack, self.sim)

    def summary(self) -> dict[str, Any]:
        return self._showing.summary()


def review_of_bake(
    bake: Bake, whole: Pack, sim: Simulation, header: Header, *, stays: bool
) -> Review:
    """`whole` is the bake's own pack, whose robot `sim` lacks."""
    seeker = Seeker(_BakeReplay(bake, whole, sim), _tick(bake.duration), _ONLY_THE_START)
    events = ((_tick(each["t"]), Event(each["t"], each["type"], each)) for each in bake.events)
    return Review(seeker, Marks(sim.pack, events, None), header, None, stays=stays)


def _tick(time: float) -> int:
    """The first that shows it."""
    return math.ceil(time * TICK_RATE - 1e-6)
