"""Plays the workload through the frame loop, again and again, and keeps each run's figures."""

import gc
import math
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter_ns
from typing import Any

from drillbay.app.bench.machine import yardstick
from drillbay.app.bench.stages import BenchStage, Offscreen, UnseenStage
from drillbay.app.bench.workload import Workload
from drillbay.app.collector import settle_memory
from drillbay.app.console import log
from drillbay.app.displays import Viewing, open_display
from drillbay.app.interrupts import Stopper, on_interrupt
from drillbay.app.loop import FrameLoop
from drillbay.app.probes import is_software
from drillbay.app.timing.figures import Figures, figures_of
from drillbay.app.timing.timeline import Timeline
from drillbay.components.input import TICK_RATE, Input
from drillbay.devices.display import Display
from drillbay.errors import DeviceError, UnusableError
from drillbay.records.format import Header
from drillbay.records.recorder import Recorder
from drillbay.sim.simulation import Simulation

_SOFTWARE_DRAWS = 12
"""The most frames of a headless run that are drawn with no GPU, to count the draw calls."""


@dataclass(frozen=True)
class Run:
    figures: Figures
    state_hash: str
    checked_hash: str | None
    """After the tick that `Runs` was asked to check."""
    live_particles: int
    world_bytes: int
    missed: int
    pauses: list[int]
    """The collector's, in nanoseconds."""


@dataclass
class Results:
    timed: list[Run] = field(default_factory=list)
    detailed: list[Run] = field(default_factory=list)
    """Those in which each system was timed, and frames were drawn. On a display, all."""
    yardsticks: list[float] = field(default_factory=list)


class Runs:
    def __init__(
        self, workload: Workload, header: Header, viewing: Viewing, teardown: ExitStack
    ) -> None:
        """Opens the display, which closes with `teardown`."""
        self.timeline = timeline = Timeline()
        """Of the last run."""
        self.without_gl: str | None = None
        """Why frames are neither prepared nor drawn, if they are not."""
        self._workload, self._header, self._viewing = workload, header, viewing
        self._sim, self._stopper = workload.scene.simulation(), Stopper()
        self._unused = True
        self._display = display = open_display(viewing, lambda: self._sim, wait=False)
        self._hz = viewing.headless_hz
        if display is None:
            try:
                self._display = Offscreen(self._hz, viewing.render_scale)
            except DeviceError as error:
                self.without_gl = str(error)
        self._stage = self._stage_on(self._display, teardown) or UnseenStage(self._hz, timeline)

    def play(self, repeats: int, checked_tick: int | None) -> Results:
        """Raises KeyboardInterrupt, between two frames, if it is stopped or quit."""
        results, headless = Results(), self._viewing.display == "headless"
        self._stopper.patient = True
        with on_interrupt(self._stopper.ask), self.timeline.noting_pauses():
            for number in range(1, repeats + 1):
                log(f"Timing run {number} of {repeats}.")
                results.yardsticks += yardstick()
                results.timed.append(self._run(checked_tick, detailed=not headless))
            results.yardsticks += yardstick()
            if headless:
                log("Timing each system.")
            results.detailed = [self._run(None, detailed=True)] if headless else results.timed
        return results

    def picture(self) -> dict[str, Any] | None:
        """What drew the frames, and how large."""
        stage, display = self._stage, self._display
        if display is None or not isinstance(stage, BenchStage):
            return None
        period, renderer = self.timeline.period, display.gl.info["GL_RENDERER"]
        width, height = stage.eye_size or (None, None)
        shown_at = period and round(1.0 / period, 1)
        return {
            "renderer": renderer,
            "gl_version": display.gl.info["GL_VERSION"],
            "software": is_software(renderer),
            "eyes": 2 if display.kind == "vr" else 1,
            "width": width,
            "height": height,
            "samples": stage.samples,
            "hz": self._hz if isinstance(display, Offscreen) else shown_at,
        }

    def _stage_on(self, display: Display | None, teardown: ExitStack) -> BenchStage | None:
        if display is None:
            return None
        teardown.callback(display.close)
        viewing, unseen = self._viewing, isinstance(display, Offscreen)
        samples = viewing.samples(None if unseen else display)
        stage = BenchStage(
            display, samples, None, self.timeline, overlay=viewing.overlay, silent=unseen
        )
        teardown.callback(stage.close)
        return stage

    def _run(self, checked_tick: int | None, *, detailed: bool) -> Run:
        workload, timeline, stage = self._workload, self.timeline, self._stage
        if not self._unused:
            self._sim = workload.scene.simulation()
        sim, self._unused, timeline.with_systems = self._sim, False, detailed
        if isinstance(display := self._display, Offscreen):
            sparse = math.ceil(self._hz * max(0.5, workload.ticks / TICK_RATE / _SOFTWARE_DRAWS))
            display.follow(sim, (sparse if detailed else 0) if display.software else 1)
        with _recording(self._header, sim) as recorder:
            played = _Played(workload.inputs(), sim, self._header, recorder, timeline.tick)
            played.checked_tick = checked_tick
            seconds = workload.ticks / TICK_RATE
            loop = FrameLoop(stage, played, seconds=seconds, stopped=self._stopper.asked)
            # The run before may have left its world in a cycle, and frozen.
            gc.unfreeze()
            gc.collect()
            settle_memory()
            loop.run()
            pauses = timeline.pauses.rows()
        if played.ticks < workload.ticks:
            raise KeyboardInterrupt
        if self._display and isinstance(stage, BenchStage):
            self._display.gl.finish()
            stage.read_gpu()
        return Run(
            figures_of(timeline),
            sim.state_hash(),
            played.checked_hash,
            timeline.frames.rows(1)["particles"].item(),
            sim.world.nbytes,
            timeline.missed,
            (pauses["end"] - pauses["start"]).tolist(),
        )


class _Played:
    """A `Playthrough` that times each tick and its recording, but not the making of its input."""

    def __init__(
        self,
        inputs: Iterator[Input],
        sim: Simulation,
        header: Header,
        recorder: Recorder,
        note: Callable[[int, int, int], None],
    ) -> None:
        self.sim, self.header = sim, header
        self.path: Path | None = None
        self.live = self.over = False
        self.ticks = 0
        self.checked_tick: int | None = None
        self.checked_hash: str | None = None
        self._inputs, self._recorder, self._note = inputs, recorder, note

    def step(self, given: Input) -> None:
        tick, capture, taken = self.sim.tick, self._recorder.capture, next(self._inputs)
        start = perf_counter_ns()
        tick(taken)
        ticked = perf_counter_ns()
        capture()
        self._note(start, ticked, perf_counter_ns())
        self.ticks += 1
        if self.ticks == self.checked_tick:
            self.checked_hash = self.sim.state_hash()

    def rest(self) -> None:
        self._recorder.flush()

    def close(self, *, whole: bool = True) -> None:
        """Its file is thrown away."""

    def summary(self) -> dict[str, Any]:
        return self.sim.summary()


@contextmanager
def scratch_folder() -> Iterator[Path]:
    try:
        scratch = tempfile.TemporaryDirectory(prefix="drillbay-bench-")
    except OSError as error:
        raise UnusableError(f"No temporary folder can be made: {error}. Set TMPDIR.") from error
    with scratch as folder:
        yield Path(folder)


@contextmanager
def _recording(header: Header, sim: Simulation) -> Iterator[Recorder]:
    """As in a headset: the writing thread runs beside the ticks, and syncs the disk."""
    with scratch_folder() as folder:
        recorder = Recorder(folder / "bench.attempt", header, sim, real_time=True)
        with closing(recorder):
            yield recorder
    if recorder.failure is not None:
        raise recorder.failure
