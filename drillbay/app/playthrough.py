"""One attempt as the frame loop drives it, whoever plays."""

from pathlib import Path
from typing import Any, Protocol

from drillbay.app.console import log
from drillbay.components.input import Input
from drillbay.formats.scene import Scene
from drillbay.kernels.rotation import UPRIGHT
from drillbay.records.attempt import Attempt
from drillbay.records.format import Header
from drillbay.records.recorder import Recorder
from drillbay.records.replay import replay_of
from drillbay.sim.simulation import Simulation


class Playthrough(Protocol):
    sim: Simulation
    header: Header
    path: Path | None
    """Its attempt file."""
    live: bool
    """A person plays it through the display. Otherwise the person, if there is one, watches."""
    over: bool

    def step(self, given: Input) -> None:
        """Runs one tick, unless it finds that it is over. `given` counts only if it is live."""

    def rest(self) -> None:
        """The clock stands, perhaps for long."""

    def close(self, *, whole: bool = True) -> None:
        """Unless `whole`, it may have been stopped within a tick, and has no result to trust."""

    def summary(self) -> dict[str, Any]: ...


class Script(Protocol):
    def next(self) -> Input | None:
        """The input for the next tick, or None at the end."""


class Idle:
    """A trainee who stands at the start, with no hands up."""

    def __init__(self, scene: Scene) -> None:
        self._input = Input()
        self._input.rig.position = scene.spawn
        self._input.head.frame = scene.eyes, UPRIGHT
        self._input.head_valid = True

    def next(self) -> Input:
        return self._input


class Trial:
    """A new attempt, played by `script` or else by a person, and recorded if it has a `path`."""

    def __init__(
        self,
        sim: Simulation,
        header: Header,
        script: Script | None,
        path: Path | None = None,
        *,
        real_time: bool = False,
    ) -> None:
        self.sim, self.header, self.script, self.path = sim, header, script, path
        self.live = script is None
        self.over = sim.finished
        self.failure: Exception | None = None
        """Why its file is not complete."""
        self._real_time = real_time
        self._recorder = path and Recorder(path, header, sim, real_time=real_time)

    def step(self, given: Input) -> None:
        taken = given if self.script is None else self.script.next()
        if taken is not None:
            self.sim.tick(taken)
        self._after(ticked=taken is not None, over=taken is None or self.sim.finished)

    def _after(self, *, ticked: bool, over: bool) -> None:
        self.over = over
        if recorder := self._recorder:
            if ticked:
                recorder.capture()
            if recorder.failure is not self.failure:
                self._lose_record(recorder.failure)
            if self.over:
                recorder.end()

    def rest(self) -> None:
        if self._recorder:
            self._recorder.flush()

    def close(self, *, whole: bool = True) -> None:
        if self._recorder:
            if whole:
                self._recorder.end()
            self._recorder.close()
            self.failure = self._recorder.failure

    def summary(self) -> dict[str, Any]:
        return self.sim.summary()

    def _lose_record(self, failure: Exception | None) -> None:
        """A person may finish the drill and see the result. A headless run has lost its point."""
        self.failure = failure
        if self._real_time:
            log(f"{failure} The drill goes on unrecorded.")
        else:
            self.over = True


class Rerun:
    """A recorded attempt, played again."""

    def __init__(self, attempt: Attempt, sim: Simulation) -> None:
        self.replay = replay_of(attempt, sim)
        self.sim, self.header = sim, attempt.header
        self.path: Path | None = attempt.path
        self.live = False
        self.over = self.replay.over

    def step(self, given: Input) -> None:
        self.replay.step()
        self.over = self.replay.over

    def rest(self) -> None:
        """It writes nothing."""

    def close(self, *, whole: bool = True) -> None:
        """It holds nothing open."""

    def summary(self) -> dict[str, Any]:
        return self.replay.summary()
