"""Plays for a simulated hour as `drillbay run` does, and watches memory and the collector."""

import argparse
import gc
import json
import math
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass
from time import perf_counter_ns, thread_time_ns
from typing import Any

from drillbay.app import console
from drillbay.app.bench.machine import describe_machine
from drillbay.app.bench.runs import scratch_folder
from drillbay.app.bench.scenes import load_scene
from drillbay.app.bench.stages import Offscreen
from drillbay.app.bench.workload import Workload, workload_of
from drillbay.app.collector import clear_last_attempt, expect_loading, settle_memory
from drillbay.app.display_stage import DisplayStage
from drillbay.app.displays import Viewing
from drillbay.app.loop import FrameLoop
from drillbay.app.playthrough import Trial
from drillbay.app.startup import load_kernels
from drillbay.app.timing.memory import MEGABYTE, process_memory
from drillbay.components.input import TICK_RATE, Input
from drillbay.devices.display import DisplayFrame
from drillbay.errors import DeviceError, DrillbayError, UnusableError
from drillbay.records.format import Header

MOST_GROWTH_MB, LONGEST_PAUSE_US = 5.0, 1000.0
_HZ = 90
_FIRST_READING = 4
"""Frames. The driver compiles and allocates before it."""
_WARM_UP = 10.0
"""Seconds, in which buffers are first touched and the writer starts. They are reported apart."""
_READINGS_EVERY = 60 * _HZ  # frames


@dataclass
class Pauses:
    """The collector's, on any thread. It keeps no list, which would itself grow."""

    count: int = 0
    longest: int = 0
    longest_on_processor: int = 0
    """In nanoseconds, and without the time for which another thread or process had the core."""
    _began: tuple[int, int] = (0, 0)

    def __call__(self, phase: str, details: Mapping[str, int]) -> None:
        if phase == "start":
            self._began = perf_counter_ns(), thread_time_ns()
            return
        on_processor = thread_time_ns() - self._began[1]
        self.count += 1
        self.longest = max(self.longest, perf_counter_ns() - self._began[0])
        self.longest_on_processor = max(self.longest_on_processor, on_processor)


class Wearer(Offscreen):
    """A headset whose wearer makes the workload's movements. It reads the memory now and then."""

    def __init__(self, warm_up: float) -> None:
        super().__init__(_HZ, 1.0)
        self.frames, self._warm_frames = 0, _FIRST_READING + round(warm_up * _HZ)
        self.resident: list[int] = []
        """At the first frames, after the warm-up, and from then on."""

    def act(self, inputs: Iterator[Input]) -> None:
        self._inputs, self._taken, self._began = inputs, 0, self.frames

    def begin_frame(self) -> DisplayFrame:
        frame = super().begin_frame()
        while self._taken * _HZ <= (self.frames - self._began) * TICK_RATE:
            self._taken += 1
            if (given := next(self._inputs, None)) is not None:
                self._given = given
        frame.input.values[:] = self._given.values
        since = self.frames - self._warm_frames
        if self.frames == _FIRST_READING or (since >= 0 and since % _READINGS_EVERY == 0):
            self.read_memory()
        self.frames += 1
        return frame

    def read_memory(self) -> None:
        if (memory := process_memory()) is None:
            raise DeviceError("This system does not tell a process's memory. Use Linux or Windows.")
        self.resident.append(memory.resident)
        console.log(f"{self.frames / _HZ / 60:5.1f} min  {memory.resident / MEGABYTE:.2f} MB")


@dataclass(frozen=True)
class Recital:
    """A `Script` of inputs that are already known."""

    inputs: Iterator[Input]

    def next(self) -> Input | None:
        return next(self.inputs, None)


def soak(name: str, seconds: float) -> dict[str, Any]:
    """A generated scene is one long attempt. A pack is played again and again."""
    scene = load_scene(name)
    load_kernels(scene.pack)
    warm_up = min(_WARM_UP, seconds)
    workload = workload_of(scene, warm_up + seconds)
    if workload.ticks == 0:
        raise UnusableError(f"{name}: it ends before its first tick. Name another scene or pack.")
    with ExitStack() as teardown:
        wearer = teardown.enter_context(closing(Wearer(warm_up)))
        stage = DisplayStage(wearer, Viewing().samples(), None, silent=True)
        teardown.callback(stage.close)
        pauses = Pauses()
        counts = _play(workload, round((warm_up + seconds) * TICK_RATE), wearer, stage, pauses)
        renderer = wearer.gl.info["GL_RENDERER"]
    first, warm, *later = (resident / MEGABYTE for resident in wearer.resident)
    growth = max(later) - warm
    return {
        "scene": name,
        "seconds": seconds,
        "warm_up_s": warm_up,
        **counts,
        "frames": wearer.frames,
        "resident_mb": round(first, 1),
        "warm_up_mb": round(warm - first, 2),
        "growth_mb": round(growth, 2),
        "collector": {
            "pauses": pauses.count,
            "max_us": round(pauses.longest / 1e3, 1),
            "max_processor_us": round(pauses.longest_on_processor / 1e3, 1),
        },
        "met": growth < MOST_GROWTH_MB and pauses.longest / 1e3 <= LONGEST_PAUSE_US,
        "renderer": renderer,
        "machine": describe_machine(),
    }


def _play(
    workload: Workload, ticks: int, wearer: Wearer, stage: DisplayStage, pauses: Pauses
) -> dict[str, Any]:
    scene = workload.scene
    header = Header(scene.pack.id, scene.pack.source, scene.seed)
    attempts = events = written = 0
    for done in range(0, ticks, workload.ticks):
        sim, seconds = scene.simulation(), min(workload.ticks, ticks - done) / TICK_RATE
        # A software rasteriser's memory swings by 10 MB with the machine's load, so it draws
        # only the first frames.
        rarely = 0 if attempts else sys.maxsize
        wearer.follow(sim, rarely if wearer.software else 1)
        wearer.act(workload.inputs())
        # The autopilot's inputs reach their goals only tick for tick, and so are not resampled.
        script = Recital(workload.inputs()) if scene.seconds is None else None
        with scratch_folder() as folder:
            path = folder / "soak.attempt"
            # Ticks outrun the clock, so they must wait for the writer, or its queue would grow.
            with closing(Trial(sim, header, script, path, real_time=False)) as trial:
                loop = FrameLoop(stage, trial, seconds=seconds)
                (clear_last_attempt if attempts else settle_memory)()
                gc.callbacks.append(pauses)
                try:
                    loop.run()
                finally:
                    gc.callbacks.remove(pauses)
                if done + workload.ticks >= ticks:
                    wearer.read_memory()
            if trial.failure is not None:
                raise trial.failure
            written += path.stat().st_size
        attempts, events = attempts + 1, events + len(sim.events)
    return {
        "attempts": attempts,
        "events": events,
        "recorded_mb": round(written / MEGABYTE, 2),
    }


def describe(data: Mapping[str, Any]) -> str:
    collector = data["collector"]
    played = "{scene}: {frames} frames, {events} events, {attempts} attempts"
    rows: list[tuple[str, ...]] = [
        ("played", played.format_map(data)),
        ("recorded", f"{data['recorded_mb']:g} MB"),
        ("resident at first", f"{data['resident_mb']:g} MB"),
        (f"added in {data['warm_up_s']:g} s of warm-up", f"{data['warm_up_mb']:g} MB"),
        (f"added in the next {data['seconds']:g} s", f"{data['growth_mb']:g} MB at most"),
        ("collector pauses", str(collector["pauses"])),
        ("the longest", "{max_us:g} us; {max_processor_us:g} us of processor".format(**collector)),
        (
            "aim",
            f"under {MOST_GROWTH_MB:g} MB, and no pause over {LONGEST_PAUSE_US:g} us: "
            + ("met" if data["met"] else "MISSED"),
        ),
        ("machine", f"{data['machine']['cpu']}, drawing on {data['renderer']}"),
    ]
    return console.table(rows)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.soak", description=__doc__)
    add = parser.add_argument
    add("scene", nargs="?", default="room", help="a scene or a pack (default: room)")
    add("--seconds", type=float, default=3600.0, metavar="S", help="simulated (default: 3600)")
    add("--json", action="store_true", help="print one JSON object")
    arguments = parser.parse_args()
    if not 0.1 <= arguments.seconds < math.inf:
        parser.error("--seconds must be at least 0.1")
    stdout = console.reserve_stdout()
    expect_loading()
    try:
        data = soak(arguments.scene, arguments.seconds)
    except DrillbayError as error:
        console.log(str(error))
        if arguments.json:
            console.say(json.dumps({"error": str(error)}), stdout)
        return error.exit_code
    except KeyboardInterrupt:
        return 130
    console.say(json.dumps(data) if arguments.json else describe(data), stdout)
    return 0 if data["met"] else 1


if __name__ == "__main__":
    sys.exit(main())
