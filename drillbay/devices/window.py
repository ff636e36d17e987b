"""The glfw window and OpenGL context that both displays draw with.

Import this module before `glfw`, which picks its X11 or Wayland library as it is imported.
"""

import ctypes
import os
import sys
from contextlib import suppress
from typing import Any

import moderngl

from drillbay.errors import DeviceError

# OpenXR takes an OpenGL context on Linux through GLX, which only glfw's X11 library makes.
# A Wayland desktop offers X11 through XWayland.
if sys.platform == "linux" and os.environ.get("DISPLAY"):
    os.environ.setdefault("PYGLFW_LIBRARY_VARIANT", "x11")

import glfw

GL_VERSION = (4, 5)


class Window:
    """An open window whose core-profile context is current. A process has one at a time."""

    def __init__(
        self,
        title: str,
        size: tuple[int, int],
        *,
        visible: bool = True,
        vsync: bool = True,
        version: tuple[int, int] = GL_VERSION,
    ) -> None:
        # Failures are read with get_error where they matter, in place of Python warnings.
        glfw.set_error_callback(lambda code, description: None)
        if not glfw.init():
            raise DeviceError(
                f"No window can be opened: {_last_error()}. Run this from a desktop session"
                " (on Linux, DISPLAY must name an X server or XWayland), or use --headless."
            )
        _unbind_egl()
        glfw.default_window_hints()
        for hint, value in (
            (glfw.CONTEXT_VERSION_MAJOR, version[0]),
            (glfw.CONTEXT_VERSION_MINOR, version[1]),
            (glfw.OPENGL_PROFILE, glfw.OPENGL_CORE_PROFILE),
            (glfw.VISIBLE, visible),
            (glfw.DEPTH_BITS, 0),
            (glfw.STENCIL_BITS, 0),
        ):
            glfw.window_hint(hint, value)
        self.title = title
        self.handle: Any = glfw.create_window(*size, title, None, None)
        """For glfw's own functions. None once closed."""
        if not self.handle:
            cause = _last_error()
            glfw.terminate()
            raise DeviceError(
                f"The graphics driver gives no OpenGL {version[0]}.{version[1]} window: {cause}."
                " Install the GPU maker's current driver, and do not run over Remote Desktop."
            )
        self.make_current()
        glfw.swap_interval(int(vsync))
        moderngl.init_context(_Loader())
        self.gl: moderngl.Context = moderngl.get_context()

    @property
    def should_close(self) -> bool:
        return bool(glfw.window_should_close(self.handle))

    @property
    def size(self) -> tuple[int, int]:
        """In pixels."""
        width, height = glfw.get_framebuffer_size(self.handle)
        return width, height

    @property
    def showing(self) -> bool:
        """False while it is hidden, minimised or has no area."""
        return (
            bool(glfw.get_window_attrib(self.handle, glfw.VISIBLE))
            and not glfw.get_window_attrib(self.handle, glfw.ICONIFIED)
            and min(self.size) > 0
        )

    def screen(self) -> moderngl.Framebuffer:
        """The window's own framebuffer, with its viewport at the present size."""
        screen = self.gl.screen
        screen.viewport = screen.scissor = (0, 0, *self.size)
        return screen

    def make_current(self) -> None:
        glfw.make_context_current(self.handle)

    def let_go(self) -> None:
        """Frees the context from this thread, so that another may make it current."""
        glfw.make_context_current(None)  # type: ignore[arg-type]

    def address_of(self, gl_function: str) -> int:
        return _Loader().load_opengl_function(gl_function)

    def poll(self, wait: float = 0.0) -> None:
        """Handles the window's events, waiting up to `wait` seconds for the first."""
        if wait > 0.0:
            glfw.wait_events_timeout(wait)
        else:
            glfw.poll_events()

    def swap(self) -> None:
        glfw.swap_buffers(self.handle)

    def close(self) -> None:
        """Ends the context, and with it every GL object."""
        if self.handle:
            self.handle = None
            glfw.terminate()


class _Loader:
    """Gives moderngl the functions of glfw's context, where it would guess at the library."""

    def load_opengl_function(self, name: str) -> int:
        return int(glfw.get_proc_address(name) or 0)

    def __enter__(self) -> None:
        return None

    def __exit__(self, *details: object) -> None:
        return None

    def release(self) -> None:
        return None


def _unbind_egl() -> None:
    """Xlib ends the process if a GLX context is made current over an offscreen EGL one."""
    if sys.platform == "linux":
        with suppress(OSError):
            ctypes.CDLL("libEGL.so.1", os.RTLD_NOLOAD | os.RTLD_LAZY).eglReleaseThread()


def _last_error() -> str:
    _, description = glfw.get_error()
    text = description.decode(errors="replace") if isinstance(description, bytes) else description
    return (text or "glfw gave no reason").rstrip(".")
