"""The window on the PC: it shows the left eye to onlookers, and takes a typed name."""

from time import perf_counter
from typing import Any

import moderngl

from drillbay.devices.headset.graphics import Graphics

# isort: split
import glfw  # after the window's module, which picks its library

INTERVAL_SECONDS = 1 / 30
SLOW_SWAP_SECONDS = 0.008
REST_FACTOR = 100.0
"""After a slow swap the mirror rests this many times as long, so it costs 1% of the time."""
_KEYS = {glfw.KEY_BACKSPACE: "\b", glfw.KEY_ENTER: "\n", glfw.KEY_KP_ENTER: "\n"}


class Mirror:
    def __init__(self, graphics: Graphics) -> None:
        self._graphics, self._window = graphics, graphics.window
        self._due = 0.0
        self._fresh = self._waiting = False
        self._typed: list[str] = []
        glfw.set_char_callback(self._window.handle, self._on_character)
        glfw.set_key_callback(self._window.handle, self._on_key)
        glfw.set_window_focus_callback(self._window.handle, self._on_focus)

    def copy(self, eyes: moderngl.Framebuffer) -> None:
        """Takes the middle of the first attachment, as much as fills the window, if one is due."""
        self._say_waiting(False)
        if self._is_due():
            (width, height), (across, up) = self._window.size, eyes.size
            scale = min(across / width, up / height)
            left, bottom = round((across - width * scale) / 2), round((up - height * scale) / 2)
            middle = left, bottom, across - left, up - bottom
            self._graphics.blit(eyes, middle, self._window.screen(), (0, 0, width, height))
            self._fresh = True

    def blank(self) -> None:
        self._say_waiting(True)
        if self._is_due():
            self._window.screen().clear(0.08, 0.09, 0.1)
            self._fresh = True

    def present(self) -> None:
        """Call it once the headset has its frame."""
        if self._fresh:
            self._fresh = False
            start = perf_counter()
            self._window.swap()
            # Some desktops stall a covered window's swap for a second, even without vsync.
            cost = perf_counter() - start
            self._due = start + (
                cost * REST_FACTOR if cost > SLOW_SWAP_SECONDS else INTERVAL_SECONDS
            )

    def take_typed(self) -> str:
        text = "".join(self._typed)
        self._typed.clear()
        return text

    def _say_waiting(self, waiting: bool) -> None:
        if waiting != self._waiting:
            self._waiting, title = waiting, self._window.title
            title += ": waiting for the headset" if waiting else ""
            glfw.set_window_title(self._window.handle, title)

    def _is_due(self) -> bool:
        return perf_counter() >= self._due and self._window.showing

    def _on_character(self, window: Any, code: int) -> None:
        self._typed.append(chr(code))

    def _on_key(self, window: Any, key: int, scancode: int, action: int, modifiers: int) -> None:
        if action != glfw.RELEASE and key in _KEYS:
            self._typed.append(_KEYS[key])

    def _on_focus(self, window: Any, focused: int) -> None:
        if focused:
            self._due = 0.0
