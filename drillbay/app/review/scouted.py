"""Seeks in a long attempt at once, even to where nothing has been simulated yet."""

from contextlib import suppress

from drillbay.app.review.scout import Scout
from drillbay.components.input import TICK_RATE
from drillbay.records.attempt import Attempt
from drillbay.records.keyframes import SPARSE
from drillbay.records.reels import Reels
from drillbay.records.replay import Resimulation, Showing
from drillbay.records.seeking import Replay, Seekable, Seeker
from drillbay.sim.simulation import SOLVER, Simulation

_SHORT = 30 * TICK_RATE
"""Ticks that are simulated in about the time that a scout takes to start."""
_NEAR = 5 * TICK_RATE
"""Ticks that are better played through than waited for."""


class Scouted:
    """Beyond the scout it shows the attempt's samples, and goes over to the simulation later."""

    def __init__(self, attempt: Attempt, sim: Simulation, reels: Reels, scout: Scout) -> None:
        self.length, self._scout = attempt.ticks, scout
        self._exact = Seeker(Resimulation(attempt, sim, reels), self.length)
        self._rough = self._seeker = Seeker(Showing(attempt, sim, reels), self.length, SPARSE)
        self._rough.replay.difference = None
        self._use(self._exact, 0)
        self._exact.work(0.0)

    @property
    def replay(self) -> Replay:
        return self._seeker.replay

    @property
    def target(self) -> int:
        return self._seeker.target

    @property
    def arrived(self) -> bool:
        return self._seeker.arrived

    @property
    def ready(self) -> int:
        return self._exact.ready

    @property
    def rough(self) -> bool:
        return self._seeker is self._rough

    def seek(self, tick: int) -> None:
        near = self._exact.distance(tick) <= max(_NEAR, self._exact.keyframes.spacing)
        self._use(self._exact if near or self._scout.ended else self._rough, tick)

    def work(self, seconds: float) -> None:
        exact = self._exact
        for keyframe in self._scout.found():
            exact.keyframes.add(keyframe)
            reach = min(keyframe.tick + exact.keyframes.spacing, self.length)
            exact.ready = max(exact.ready, reach)
        if self.rough and (self.target <= exact.ready or self._scout.ended):
            self._use(exact, self.target)
        self._seeker.work(seconds)

    def step(self) -> None:
        self._seeker.step()

    def close(self) -> None:
        self._scout.close()

    def _use(self, seeker: Seeker, tick: int) -> None:
        if seeker is not self._seeker:
            self._seeker.displaced = seeker.displaced = True
            self._seeker = seeker
        seeker.seek(tick)


def seekable(attempt: Attempt, sim: Simulation) -> Seekable:
    """`sim` is a new simulation of the attempt. A plugin is never run in a second process."""
    reels = Reels(attempt)
    if attempt.header.solver != SOLVER:
        return Seeker(Showing(attempt, sim, reels), attempt.ticks, SPARSE)
    if attempt.ticks > _SHORT and not sim.pack.plugins:
        with suppress(OSError):
            return Scouted(attempt, sim, reels, Scout(attempt.path))
    return Seeker(Resimulation(attempt, sim, reels), attempt.ticks)
