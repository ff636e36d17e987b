"""The window's OpenGL context as a runtime takes it: WGL on Windows and GLX on Linux.

pyopenxr's own binding tries EGL first, which the common runtimes refuse.
"""

import ctypes
import sys
from typing import Any

import moderngl

from drillbay.devices.headset.advice import HeadsetError
from drillbay.devices.window import Window

Rect = tuple[int, int, int, int]
"""Left, bottom, right and top, in pixels."""

_COLOR_BUFFER_BIT, _LINEAR = 0x4000, 0x2601
_BLIT = ctypes.CFUNCTYPE(None, *[ctypes.c_uint] * 2, *[ctypes.c_int] * 8, *[ctypes.c_uint] * 2)
_MOST_ERRORS = 16  # a lost context reports an error for ever


class Wgl:
    def __init__(self, opengl32: Any) -> None:
        self._surface, self._context = opengl32.wglGetCurrentDC, opengl32.wglGetCurrentContext
        # ctypes would cut a handle down to an int.
        self._surface.restype = self._context.restype = ctypes.c_void_p

    def current(self) -> tuple[int | None, int | None]:
        return self._surface(), self._context()

    def binding(self) -> Any:
        from xr.platform.windows import GraphicsBindingOpenGLWin32KHR

        surface, context = self.current()
        return GraphicsBindingOpenGLWin32KHR(h_dc=surface, h_glrc=context)


class Glx:
    def __init__(self) -> None:
        library = ctypes.CDLL("libGL.so.1")
        self._surface, self._context = library.glXGetCurrentDrawable, library.glXGetCurrentContext
        self._surface.restype = self._context.restype = ctypes.c_void_p

    def current(self) -> tuple[int | None, int | None]:
        return self._surface(), self._context()

    def binding(self) -> Any:
        from xr.platform.linux import GLX, GraphicsBindingOpenGLXlibKHR

        display, context = GLX.glXGetCurrentDisplay(), GLX.glXGetCurrentContext()
        config_id, screen, count, visual = (ctypes.c_int() for _ in range(4))
        GLX.glXQueryContext(display, context, GLX.GLX_FBCONFIG_ID, ctypes.byref(config_id))
        GLX.glXQueryContext(display, context, GLX.GLX_SCREEN, ctypes.byref(screen))
        wanted = (ctypes.c_int * 3)(GLX.GLX_FBCONFIG_ID, config_id.value, 0)
        config = GLX.glXChooseFBConfig(display, screen.value, wanted, ctypes.byref(count))[0]
        GLX.glXGetFBConfigAttrib(display, config, GLX.GLX_VISUAL_ID, ctypes.byref(visual))
        return GraphicsBindingOpenGLXlibKHR(
            x_display=display,
            visualid=visual.value,
            glx_fbconfig=config,
            glx_drawable=GLX.glXGetCurrentDrawable(),
            glx_context=context,
        )


class Graphics:
    """Wrap each runtime call that may use OpenGL in `with graphics:`.

    SteamVR leaves errors behind and changes the current context, and takes ours for its own.
    """

    def __init__(self, window: Window) -> None:
        self.window, self.gl = window, window.gl
        if sys.platform == "win32":
            self._platform = Wgl(ctypes.WinDLL("opengl32"))
        else:
            self._platform = Glx()
        self._ours = self._platform.current()
        if not self._ours[1]:
            raise HeadsetError(
                "The window is not an X11 one, and OpenXR takes OpenGL through GLX.",
                "Enable XWayland, so that DISPLAY is set, and unset PYGLFW_LIBRARY_VARIANT.",
            )
        self.binding = self._platform.binding()
        self.renderer = str(self.gl.info["GL_RENDERER"])
        self._blit = _BLIT(window.address_of("glBlitNamedFramebuffer"))

    def __enter__(self) -> None:
        self._drain_errors()

    def __exit__(self, *details: object) -> None:
        if self._platform.current() != self._ours:
            self.window.make_current()
        self._drain_errors()

    def blit(
        self, source: moderngl.Framebuffer, part: Rect, target: moderngl.Framebuffer, place: Rect
    ) -> None:
        """Copies and scales, which moderngl's own copy cannot."""
        target.use()  # for its scissor
        self._blit(source.glo, target.glo, *part, *place, _COLOR_BUFFER_BIT, _LINEAR)

    def _drain_errors(self) -> None:
        for _ in range(_MOST_ERRORS):
            if self.gl.error == "GL_NO_ERROR":
                return
