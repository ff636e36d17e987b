"""Where a workload is played: on a display, offscreen, or with no OpenGL at all."""

from dataclasses import replace
from time import perf_counter_ns
from typing import Literal

from drillbay.app.loop import VirtualStage
from drillbay.app.playthrough import Playthrough
from drillbay.app.probes import is_software
from drillbay.app.screenshot import seen_from
from drillbay.app.timing.stage import TimedStage
from drillbay.app.timing.timeline import Timeline
from drillbay.components.input import Input
from drillbay.devices.display import DisplayFrame, Draw
from drillbay.kernels.rotation import Frame
from drillbay.render.offscreen import EyeImages, offscreen_context, release_context
from drillbay.render.view import eye_pair
from drillbay.sim.simulation import Simulation

GPU_EYE, SOFTWARE_EYE = (2064, 2208), (129, 138)
"""Pixels: a Quest 3's panel, and a sixteenth of its width and height."""
_WARM_UP = 2  # frames
_UNTIMED = _WARM_UP + 1
"""The clock starts in one more."""


class BenchStage(TimedStage):
    """Its clock waits for a run's first frames, in which the driver compiles and allocates."""

    def load(self, playthrough: Playthrough) -> None:
        super().load(playthrough)
        self._cold_frames = _WARM_UP

    def _next_frame(self) -> DisplayFrame | None:
        frame = super()._next_frame()
        if frame is None or not frame.focused or not self._cold_frames:
            return frame
        self._cold_frames -= 1
        return replace(frame, focused=False)


class UnseenStage(VirtualStage):
    """Without OpenGL, a frame is only its ticks."""

    def __init__(self, hz: float, timeline: Timeline) -> None:
        super().__init__(hz)
        self.timeline = timeline

    def load(self, playthrough: Playthrough) -> None:
        self.timeline.start(playthrough.sim)

    def begin_frame(self) -> DisplayFrame | None:
        frame = super().begin_frame()
        self.timeline.begin_frame(frame, perf_counter_ns())
        return frame

    def end_frame(self, player: Input, blend: float, buzz: tuple[float, float]) -> None:
        self.timeline.end_frame(paused=False)


class Offscreen:
    """A `Display` that imitates a headset on the workload's own head, as fast as it is asked.

    Making one raises DeviceError where there is no OpenGL.
    """

    kind: Literal["vr", "desktop"] = "vr"

    def __init__(self, hz: float, scale: float) -> None:
        self.gl = gl = offscreen_context()
        self.closed = self.typing = self.watching = False
        self.audio_device: str | None = None
        self.software = is_software(gl.info["GL_RENDERER"])
        width, height = (round(scale * n) for n in (SOFTWARE_EYE if self.software else GPU_EYE))
        self._images = EyeImages(gl, (width, height), eyes=2)
        self._hz, self._frames, self._input = hz, 0, Input()

    def follow(self, sim: Simulation, draw_every: int) -> None:
        """Of the frames that follow, it draws the first and one in `draw_every`, or with 0 none."""
        self._sim, self._draw_every, self._first = sim, draw_every, self._frames + 1
        self._gaze: tuple[bytes, Frame] | None = None

    def begin_frame(self) -> DisplayFrame:
        # In place of a display's wait. Frames would otherwise queue, and block in the driver.
        self.gl.finish()
        self._frames += 1
        given, player = self._sim.input, self._input
        if self._gaze is None or self._gaze[0] != given.head.values.tobytes():
            seen = seen_from(given, self._sim.pack.scene)
            self._gaze = given.head.values.tobytes(), seen.head.frame
        player.values[:] = given.values
        player.head.frame, player.head_valid = self._gaze[1], True
        player.left.menu = player.right.menu = False  # Nobody would end the pause.
        return DisplayFrame(self._frames / self._hz, player)

    def end_frame(self, draw: Draw) -> None:
        number = self._frames - self._first
        if self._draw_every and (number == 0 or (number - _UNTIMED) % self._draw_every == 0):
            draw(eye_pair(self._input.head.frame), self._images.framebuffer)

    def vibrate(self, side: int, amplitude: float) -> None:
        """Nobody holds a controller."""

    def recentre(self) -> None:
        """Nobody opens a menu."""

    calibrate_height = forget_trainee = recentre

    def close(self) -> None:
        release_context(self.gl)
