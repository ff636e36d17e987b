"""Takes a replay to any of its ticks, a little in each frame."""

from time import perf_counter
from typing import Any, Protocol

from drillbay.components.input import Input
from drillbay.records.keyframes import DENSE, Keyframes, Limits
from drillbay.sim.simulation import Simulation


class Replay(Protocol):
    """It can only go forward."""

    sim: Simulation
    difference: str | None

    def step(self) -> None: ...

    def leap(self, tick: int) -> None:
        """Goes toward a later tick, as far as it can at once and still be as `step` leaves it."""

    def resume(self) -> None:
        """Goes on from the snapshot that its simulation has just been restored to."""

    def summary(self) -> dict[str, Any]: ...


class Seekable(Protocol):
    length: int
    """In ticks."""

    @property
    def replay(self) -> Replay: ...

    @property
    def target(self) -> int: ...

    @property
    def arrived(self) -> bool:
        """Its simulation is at `target`."""

    @property
    def ready(self) -> int:
        """The tick up to which a seek is quick and exact."""

    @property
    def rough(self) -> bool:
        """What is shown only stands in for the simulation, which has yet to get there."""

    def seek(self, tick: int) -> None:
        """Only sets `target`. `work` gets there."""

    def work(self, seconds: float) -> None:
        """Call it in every frame. It does at least one piece, however long that takes."""

    def step(self) -> None:
        """Plays one tick. It must have arrived."""

    def close(self) -> None: ...


class Seeker:
    """Restores the last keyframe before the target, and plays on from there."""

    rough = False

    def __init__(self, replay: Replay, length: int, limits: Limits = DENSE) -> None:
        """`replay` is at its start."""
        self.replay, self.length, self._sim = replay, length, replay.sim
        self.keyframes = Keyframes(self._sim.snapshot(), length, limits)
        self.target = self.ready = 0
        self.displaced = False
        """Set it when something else has changed the simulation."""
        replay.resume()  # so that no frame waits for an index to be made

    @property
    def arrived(self) -> bool:
        return not self.displaced and self._sim.ticks == self.target

    def distance(self, tick: int) -> int:
        """The ticks that a seek would have to play."""
        return tick - max(self.keyframes.before(tick), self._start_toward(tick))

    def seek(self, tick: int) -> None:
        self.target = tick

    def work(self, seconds: float) -> None:
        if self.arrived:
            return
        deadline, keyframe = perf_counter() + seconds, self.keyframes.before(self.target)
        start = self._start_toward(self.target)
        # To restore costs as much as to play a good part of the way between two keyframes.
        if start < 0 or keyframe - start > self.keyframes.spacing:
            self._restore(keyframe)
        else:
            self._leap()
        while not self.arrived and perf_counter() < deadline:
            self._leap()

    def step(self) -> None:
        self.replay.step()
        self.target = self._sim.ticks
        self._keep()

    def close(self) -> None:
        """It holds nothing open."""

    def _start_toward(self, tick: int) -> int:
        """The present tick, or -1 if playing on does not lead there."""
        return -1 if self.displaced or self._sim.ticks > tick else self._sim.ticks

    def _restore(self, tick: int) -> None:
        """A snapshot lacks the inputs, which draw the hands. So any tick but 0 is played into."""
        sim, nobody = self._sim, Input()
        sim.restore(self.keyframes.state(tick))
        for given in (*sim.inputs, *sim.acts):
            given.values[:] = nobody.values
        self.displaced = False
        self.replay.resume()
        if tick < self.target:
            self._leap()

    def _leap(self) -> None:
        tick, spacing = self._sim.ticks, self.keyframes.spacing
        self.replay.leap(min(self.target, tick - tick % spacing + spacing))
        self._keep()

    def _keep(self) -> None:
        keyframes, tick = self.keyframes, self._sim.ticks
        self.ready = max(self.ready, tick)
        if keyframes.wants(tick):
            keyframes.add(keyframes.packed(self._sim.snapshot()))
