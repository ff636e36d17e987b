"""The stage of a display with a stopwatch on each of its parts, and the overlay if it is wanted."""

from collections.abc import Sequence
from time import perf_counter_ns

import moderngl

from drillbay.app.display_stage import DisplayStage
from drillbay.app.hud.figures_panel import FiguresPanel
from drillbay.app.playthrough import Playthrough
from drillbay.app.probes import is_software
from drillbay.app.timing.gpu_timer import GpuTimer
from drillbay.app.timing.timeline import Part, Timeline
from drillbay.components.input import Input
from drillbay.devices.display import Display, DisplayFrame
from drillbay.render.view import Eye
from drillbay.ui.panel import Panel


class TimedStage(DisplayStage):
    def __init__(
        self,
        display: Display,
        samples: int,
        audio_device: str | None,
        timeline: Timeline,
        *,
        overlay: bool,
        silent: bool = False,
    ) -> None:
        super().__init__(display, samples, audio_device, silent=silent)
        self.timeline, self.samples = timeline, self._renderer.samples
        software = is_software(display.gl.info["GL_RENDERER"])
        self._gpu = None if software else GpuTimer(display.gl)
        self._figures = FiguresPanel(display.kind == "vr", software) if overlay else None
        self._overlay: list[Panel] = []
        self.eye_size: tuple[int, int] | None = None

    def load(self, playthrough: Playthrough) -> None:
        super().load(playthrough)
        self.timeline.start(playthrough.sim)

    def begin_frame(self) -> DisplayFrame | None:
        start = perf_counter_ns()
        frame = self._next_frame()
        self.timeline.begin_frame(frame, start)
        return frame

    def interact(self, player: Input, frame: DisplayFrame) -> str | None:
        if self._figures:
            start = perf_counter_ns()
            fov = self._last_eye[0].fov if self._last_eye else None
            self._overlay = self._figures.panels(self.timeline, player, frame.time, fov)
            self.timeline.part(Part.OVERLAY, start)
        start = perf_counter_ns()
        trainee = super().interact(player, frame)
        self.timeline.part(Part.CARDS, start)
        return trainee

    def end_frame(self, player: Input, blend: float, buzz: tuple[float, float]) -> None:
        super().end_frame(player, blend, buzz)
        kept = self.timeline.end_frame(paused=self.paused)
        if self._gpu:
            self._gpu.end_frame(self.timeline.frame_start if kept else None)
            self.read_gpu()

    def read_gpu(self) -> None:
        """Takes the times of the frames that the GPU has finished."""
        for tag, time in self._gpu.finished() if self._gpu else ():
            self.timeline.gpu.add([tag, time])

    def _next_frame(self) -> DisplayFrame | None:
        return super().begin_frame()

    def _prepare(self, player: Input, blend: float) -> None:
        start = perf_counter_ns()
        super()._prepare(player, blend)
        self.timeline.part(Part.PREPARATION, start)

    def _panels(self) -> Sequence[Panel]:
        own = super()._panels()
        if not self._overlay:
            return own
        return [*self._overlay, *own] if self._hud.menu_open else [*own, *self._overlay]

    def _draw(self, eyes: Sequence[Eye], framebuffer: moderngl.Framebuffer) -> None:
        if self._gpu:
            self._gpu.begin_drawing()
        start = perf_counter_ns()
        super()._draw(eyes, framebuffer)
        self.timeline.part(Part.DRAWING, start, self._renderer.draw_calls)
        if self._gpu:
            self._gpu.end_drawing()
        self.eye_size = framebuffer.viewport[2:]
