"""A replay that its viewer steers, as a sitting knows it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from drillbay.app.review.marks import Marks
from drillbay.app.review.scouted import seekable
from drillbay.app.review.transport import Transport
from drillbay.components.input import Input
from drillbay.records.attempt import Attempt
from drillbay.records.format import Header
from drillbay.records.mistakes import mistakes_of
from drillbay.records.seeking import Replay, Seekable
from drillbay.sim.simulation import Simulation


class Review:
    """A `Playthrough`. `ReviewLoop` moves it through its `transport`."""

    def __init__(
        self,
        seekable: Seekable,
        marks: Marks,
        header: Header,
        path: Path | None,
        *,
        stays: bool,
    ) -> None:
        """Unless it `stays`, it ends by itself for as long as the viewer has touched nothing."""
        self._seekable = seekable
        self.transport, self.stays = Transport(self._seekable, marks), stays
        self.sim, self.header, self.path = self.replay.sim, header, path
        self.live, self.over = False, seekable.length == 0

    @property
    def replay(self) -> Replay:
        return self._seekable.replay

    def advance(self, seconds: float, spare: float, after_step: Callable[[], None] | None) -> None:
        self.transport.advance(seconds, spare, after_step)
        self.over = self.sim.ticks == self._seekable.length

    def step(self, given: Input) -> None:
        self._seekable.step()
        self.over = self.sim.ticks == self._seekable.length

    def rest(self) -> None:
        """It writes nothing."""

    def close(self, *, whole: bool = True) -> None:
        self._seekable.close()

    def summary(self) -> dict[str, Any]:
        return self.replay.summary()


def review_of(attempt: Attempt, sim: Simulation, *, stays: bool) -> Review:
    """`sim` is a new simulation of the attempt."""
    marks = Marks(sim.pack, attempt.events, mistakes_of(attempt, sim.pack))
    return Review(seekable(attempt, sim), marks, attempt.header, attempt.path, stays=stays)
