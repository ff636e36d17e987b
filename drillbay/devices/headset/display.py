"""`Headset`: the frame loop's view of OpenXR."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal

from drillbay.components.input import Input
from drillbay.devices.display import DisplayFrame, Draw
from drillbay.devices.headset import advice
from drillbay.devices.headset.options import HeadsetOptions
from drillbay.devices.locomotion import Locomotion
from drillbay.formats.scene import Scene
from drillbay.render.view import Eye

if TYPE_CHECKING:
    import moderngl

IDLE_SECONDS = 0.05


class Headset:
    """A `Display`. Its GL context, rig and clock outlive any number of OpenXR sessions."""

    kind: Literal["vr", "desktop"] = "vr"

    def __init__(self, scene: Scene, options: HeadsetOptions, log: Callable[[str], None]) -> None:
        try:
            from drillbay.devices.headset.link import Link
            from drillbay.devices.headset.mirror import Mirror
        except Exception as error:  # PyOpenGL and pyopenxr fail to import in many ways
            raise advice.import_failure(error) from error
        self._locomotion, self._input = Locomotion(scene, options.comfort), Input()
        self._link = Link(options, log)
        try:
            graphics = self._link.open()
        except BaseException:
            self._link.close()
            raise
        self._window, self._mirror = graphics.window, Mirror(graphics)
        self.gl: moderngl.Context = graphics.gl
        self.audio_device = self._link.audio_device
        """Known once there is a headset, which is at the latest by the first frame."""
        self.closed = self.typing = self.watching = False
        self._nanoseconds = 0
        self._last_shown: int | None = None

    def begin_frame(self) -> DisplayFrame | None:
        self._window.poll()
        typed = self._mirror.take_typed()
        session = self._link.begin_frame(self._input)
        self.closed = self.closed or self._link.exiting or self._window.should_close
        if session is None:
            self._last_shown = None
            self._mirror.blank()
            self._mirror.present()
            self._window.poll(IDLE_SECONDS)
            return None
        # Time away does not count, and a new session may have another epoch.
        shown, last = session.time, self._last_shown
        elapsed = session.period if last is None else max(shown - last, 0)
        self._nanoseconds += elapsed
        self._last_shown = shown if last is None else max(shown, last)
        self.audio_device = self._link.audio_device
        if session.origin_moved:
            self._locomotion.origin_moved()
        return DisplayFrame(
            self._nanoseconds * 1e-9,
            self._input,
            session.focused,
            self._locomotion.update(self._input, elapsed * 1e-9),
            typed if self.typing else "",
            session.refresh_period * 1e-9,
            session.play_area,
            self._locomotion.vignette,
            self._locomotion.fade,
        )

    def end_frame(self, draw: Draw) -> None:
        def draw_in_scene(eyes: Sequence[Eye], target: "moderngl.Framebuffer") -> None:
            place = self._locomotion.place
            draw([Eye(*place((eye.position, eye.orientation)), eye.fov) for eye in eyes], target)
            self._mirror.copy(target)

        self._link.end_frame(draw_in_scene)
        self._mirror.present()

    def vibrate(self, side: int, amplitude: float) -> None:
        if amplitude > 0.0:
            self._link.vibrate(side, min(amplitude, 1.0))

    def recentre(self) -> None:
        self._locomotion.recentre()

    def calibrate_height(self) -> None:
        self._locomotion.calibrate_height()

    def forget_trainee(self) -> None:
        self._locomotion.forget_trainee()

    def roam(self) -> None:
        self._locomotion.roam()

    def go_to(self, actor: Input) -> None:
        if actor.head_valid:
            self._locomotion.go_to(actor.head.frame)

    def change_scene(self, scene: Scene) -> None:
        self._locomotion.change_scene(scene)

    def close(self) -> None:
        """Save results first: SteamVR has been known to end the process from here."""
        self.closed = True
        self._link.close()
