"""Each pass plays the whole workload once, and times one part of the work."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter, perf_counter_ns

from drillbay.app.bench.workload import Workload
from drillbay.components.fluid import PARTICLES
from drillbay.components.input import TICK_RATE
from drillbay.errors import DeviceError, UnusableError
from drillbay.records.format import AUTOPILOT, Header
from drillbay.records.recorder import Recorder
from drillbay.sim.simulation import Simulation

FRAME_HZ = 90
_DRAWS = 12
"""How many of the frames are really drawn, to count draw calls. Software rendering is slow."""
_DRAWN_SIZE = (128, 128)


@dataclass(frozen=True)
class TickTimes:
    """Times are in nanoseconds, one for each tick."""

    ticks: list[int]
    recording: list[int]
    state_hash: str
    live_particles: int


@dataclass(frozen=True)
class FrameTimes:
    preparation: list[int]
    draw_calls: int
    """The most for one eye, in a frame's first `draw`, which also draws the shadows."""
    renderer: str


def time_ticks(workload: Workload) -> TickTimes:
    sim = workload.scene.simulation()
    ticks, recording = [], []
    with _recording(sim) as recorder:
        for given in workload.inputs():
            start = perf_counter_ns()
            sim.tick(given)
            middle = perf_counter_ns()
            recorder.capture()
            recording.append(perf_counter_ns() - middle)
            ticks.append(middle - start)
    return TickTimes(ticks, recording, sim.state_hash(), len(sim.world.swarm(PARTICLES)))


def time_systems(workload: Workload) -> dict[str, list[int]]:
    """A pass of its own, since a timer round each system slows the tick."""
    sim = workload.scene.simulation()
    times = sim.profile()
    with _recording(sim) as recorder:
        for given in workload.inputs():
            sim.tick(given)
            recorder.capture()
    return times


def time_frames(workload: Workload) -> FrameTimes:
    """Raises DeviceError where there is no OpenGL."""
    from drillbay.app.hud import Hud
    from drillbay.app.screenshot import Camera, seen_from
    from drillbay.render.view import View

    sim = workload.scene.simulation()
    preparation: list[int] = []
    draw_calls, frames = 0, max(1, len(workload.rows) * FRAME_HZ // TICK_RATE)
    with closing(Camera(_DRAWN_SIZE, 4)) as camera, _recording(sim) as recorder:
        renderer, hud = camera.renderer, Hud(sim, "en", "", "vr", marks=(AUTOPILOT,))
        renderer.load(sim)
        for given in workload.inputs():
            sim.tick(given)
            recorder.capture()
            if sim.ticks * FRAME_HZ <= len(preparation) * TICK_RATE:
                continue
            player = seen_from(sim.input, sim.pack.scene)
            start = perf_counter_ns()
            hud.update(player)
            renderer.prepare(sim, View(player, 0.5, None, hud.ray_lengths), hud.panels)
            preparation.append(perf_counter_ns() - start)
            if (len(preparation) - 1) % max(1, frames // _DRAWS) == 0:
                camera.picture(player)
                draw_calls = max(draw_calls, renderer.draw_calls)
        return FrameTimes(preparation, draw_calls, renderer.gl.info["GL_RENDERER"])


def time_first_frame(scene: str, size: int | None) -> float:
    """Seconds from starting a new process until it has drawn the scene."""
    command = [sys.executable, "-P", "-m", "drillbay.app.bench.first_frame", scene, str(size or 0)]
    start = perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        assert child.stdout is not None
        drawn = any(line.strip() == b"drawn" for line in child.stdout)
        seconds = perf_counter() - start
    if not drawn:
        raise DeviceError(f"A new process drew nothing, and ended with code {child.returncode}.")
    return seconds


@contextmanager
def _recording(sim: Simulation) -> Iterator[Recorder]:
    """As in a headset: the writing thread runs beside the ticks, and syncs the disk."""
    header = Header(sim.pack.id, sim.pack.source, marks=(AUTOPILOT,))
    try:
        scratch = tempfile.TemporaryDirectory(prefix="drillbay-bench-")
    except OSError as error:
        raise UnusableError(f"No temporary folder can be made: {error}. Set TMPDIR.") from error
    with scratch as folder:
        recorder = Recorder(Path(folder) / "bench.attempt", header, sim, real_time=True)
        with closing(recorder):
            yield recorder
    if recorder.failure is not None:
        raise recorder.failure
