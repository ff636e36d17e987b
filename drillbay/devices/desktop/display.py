"""The window as a `Display`: it passes glfw's events to the controls, and shows one eye."""

from collections.abc import Callable
from typing import Any, Literal

from drillbay.components.input import Input
from drillbay.devices.desktop.camera import Cursor
from drillbay.devices.desktop.controls import SLOT_KEYS, Controls, Key
from drillbay.devices.desktop.roaming import Roamer
from drillbay.devices.display import DisplayFrame, Draw
from drillbay.devices.window import Window
from drillbay.sim.simulation import Simulation

# isort: split
import glfw  # after drillbay.devices.window, which chooses its library

# glfw names a key by its place on a US keyboard, so these work under an Arabic layout too.
_KEYS: dict[int, Key] = {
    glfw.KEY_W: "w",
    glfw.KEY_A: "a",
    glfw.KEY_S: "s",
    glfw.KEY_D: "d",
    glfw.KEY_Q: "q",
    glfw.KEY_E: "e",
    glfw.KEY_H: "h",
    glfw.KEY_R: "r",
    glfw.KEY_F: "f",
    glfw.KEY_T: "t",
    glfw.KEY_UP: "up",
    glfw.KEY_DOWN: "down",
    glfw.KEY_LEFT: "left",
    glfw.KEY_RIGHT: "right",
    glfw.KEY_SPACE: "space",
    glfw.KEY_LEFT_SHIFT: "shift",
    glfw.KEY_RIGHT_SHIFT: "shift",
    glfw.KEY_G: "g",
    glfw.KEY_N: "n",
    glfw.KEY_TAB: "tab",
    glfw.KEY_X: "x",
    glfw.KEY_Y: "y",
    **{glfw.KEY_0 + int(key): key for key in SLOT_KEYS},
    glfw.KEY_P: "p",
    glfw.KEY_B: "b",
    glfw.KEY_COMMA: ",",
    glfw.KEY_PERIOD: ".",
    glfw.KEY_LEFT_BRACKET: "[",
    glfw.KEY_RIGHT_BRACKET: "]",
    glfw.KEY_HOME: "home",
    glfw.KEY_ESCAPE: "escape",
}
_EDITING = {glfw.KEY_BACKSPACE: "\b", glfw.KEY_ENTER: "\n", glfw.KEY_KP_ENTER: "\n"}
_MINIMISED_WAIT = 0.1  # s a frame
_SMALLEST = (160, 120)


class Desktop:
    kind: Literal["vr", "desktop"] = "desktop"

    def __init__(
        self, sim_getter: Callable[[], Simulation], size: tuple[int, int] = (1280, 800)
    ) -> None:
        self._sim = sim_getter
        self._window = Window("drillbay", size, vsync=True)
        self.gl = self._window.gl
        self.closed = self.typing = self.watching = False
        self.audio_device: str | None = None
        handle = self._window.handle
        self._fit_monitor()
        self._controls: Controls | Roamer = Controls(sim_getter(), size[0] / size[1])
        self._controls.move(self._cursor(*glfw.get_cursor_pos(handle)))
        self._last = glfw.get_time()
        self._showing = True
        self._cursors: tuple[Any, Any] = (None, glfw.create_standard_cursor(glfw.HAND_CURSOR))
        self._offering = False
        glfw.set_cursor_pos_callback(handle, self._on_move)
        glfw.set_mouse_button_callback(handle, self._on_button)
        glfw.set_scroll_callback(handle, lambda _, x, y: self._controls.scroll(y))
        glfw.set_key_callback(handle, self._on_key)
        glfw.set_char_callback(handle, lambda _, code: self._controls.text(chr(code)))

    def begin_frame(self) -> DisplayFrame | None:
        window, controls = self._window, self._controls
        window.poll(0.0 if self._showing else _MINIMISED_WAIT)
        self.closed |= window.should_close
        self._showing = window.showing
        width, height = window.size
        if width and height:
            controls.camera.aspect = width / height
        before, self._last = self._last, glfw.get_time()
        if isinstance(controls, Roamer):
            return controls.frame(self._last - before, self._showing)
        controls.typing = self.typing
        if self.watching:
            controls.camera.follow(self._sim().input)
        player = controls.frame(self._sim(), self._last - before)
        offering = controls.offers_grip
        if offering != self._offering:
            self._offering = offering
            glfw.set_cursor(window.handle, self._cursors[offering])
        return DisplayFrame(
            controls.time, player, self._showing, typed=controls.typed, shortcuts=controls.shortcuts
        )

    def end_frame(self, draw: Draw) -> None:
        if self._showing:
            draw((self._controls.camera.eye,), self._window.screen())
            self._window.swap()

    def vibrate(self, side: int, amplitude: float) -> None:
        """A mouse cannot."""

    def recentre(self) -> None:
        controls = self._controls
        (controls if isinstance(controls, Roamer) else controls.camera).recentre()

    def roam(self) -> None:
        cursor = self._cursor(*glfw.get_cursor_pos(self._window.handle))
        self._controls = Roamer(self._controls.camera, cursor, self._sim().input)

    def go_to(self, actor: Input) -> None:
        if isinstance(self._controls, Roamer):
            self._controls.ridden = actor

    def forget_trainee(self) -> None:
        self.recentre()

    def calibrate_height(self) -> None:
        """The camera is always at a standing eye height."""

    def close(self) -> None:
        self.closed = True
        self._window.close()

    def _fit_monitor(self) -> None:
        """Windows and X11 measure windows in pixels, so on a dense screen this one needs more."""
        handle, monitor = self._window.handle, glfw.get_primary_monitor()
        glfw.set_window_size_limits(handle, *_SMALLEST, glfw.DONT_CARE, glfw.DONT_CARE)
        width, height = glfw.get_window_size(handle)
        if not monitor or (width, height) != self._window.size:
            return
        left, top, most_width, most_height = glfw.get_monitor_workarea(monitor)
        dense = glfw.get_window_content_scale(handle)[0]
        factor = min(dense, 0.9 * most_width / width, 0.9 * most_height / height)
        if factor > 1.0:
            width, height = round(width * factor), round(height * factor)
            glfw.set_window_size(handle, width, height)
            glfw.set_window_pos(
                handle, left + (most_width - width) // 2, top + (most_height - height) // 2
            )

    def _cursor(self, x: float, y: float) -> Cursor:
        """The cursor is in the window's own units, which need not be pixels."""
        width, height = glfw.get_window_size(self._window.handle)
        return (x + 0.5) / max(width, 1), (y + 0.5) / max(height, 1)

    def _on_move(self, handle: Any, x: float, y: float) -> None:
        self._controls.move(self._cursor(x, y))

    def _on_button(self, handle: Any, button: int, action: int, mods: int) -> None:
        if button == glfw.MOUSE_BUTTON_LEFT:
            self._controls.left_button(action == glfw.PRESS)
        elif button == glfw.MOUSE_BUTTON_RIGHT:
            self._controls.right_button(action == glfw.PRESS)

    def _on_key(self, handle: Any, key: int, scancode: int, action: int, mods: int) -> None:
        if key in _KEYS:
            self._controls.key(_KEYS[key], action != glfw.RELEASE)
        elif key in _EDITING and action != glfw.RELEASE:
            self._controls.text(_EDITING[key])
