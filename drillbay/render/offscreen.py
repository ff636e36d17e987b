"""Pictures with no window on the screen."""

from contextlib import closing
from typing import TYPE_CHECKING, Any

import moderngl
from PIL import Image

from drillbay.errors import DeviceError
from drillbay.render.view import Eye

if TYPE_CHECKING:
    from drillbay.render.renderer import Renderer

# EGL needs no display. The platform's default makes a hidden window, by WGL or GLX.
_BACKENDS: tuple[dict[str, Any], ...] = ({"backend": "egl"}, {})


def offscreen_context() -> moderngl.Context:
    """A new OpenGL 4.5 context, which is current. `with context:` makes it so again."""
    reasons = []
    for backend in _BACKENDS:
        try:
            return moderngl.create_context(require=450, standalone=True, **backend)
        except Exception as error:  # glcontext raises nothing narrower.
            reasons.append(str(error).strip())
    raise DeviceError(
        f"OpenGL 4.5 is not available ({'; '.join(reasons)}). Install or update the graphics "
        "driver. On Linux with no GPU, install Mesa: libegl1, libgl1 and libgl1-mesa-dri."
    )


def release_context(gl: moderngl.Context) -> None:
    """Ends an offscreen context. EGL would leave it current, and a window could then not open."""
    with gl:
        pass
    gl.release()


class EyeImages:
    """An image of `size` pixels for each of one or two eyes, as `Renderer.draw` takes them."""

    def __init__(self, gl: moderngl.Context, size: tuple[int, int], eyes: int = 1) -> None:
        self._images = [gl.renderbuffer(size) for _ in range(eyes)]
        self.framebuffer = gl.framebuffer(self._images)

    def picture(self, side: int = 0) -> Image.Image:
        """Upright, and in sRGB."""
        pixels = self.framebuffer.read(components=3, attachment=side)
        image = Image.frombytes("RGB", self.framebuffer.size, pixels)
        return image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)

    def close(self) -> None:
        self.framebuffer.release()
        for image in self._images:
            image.release()


def picture(renderer: "Renderer", eye: Eye, size: tuple[int, int]) -> Image.Image:
    """What `eye` sees of the frame that `renderer` has prepared, in sRGB, `size` pixels large."""
    with closing(EyeImages(renderer.gl, size)) as images:
        renderer.draw((eye,), images.framebuffer)
        return images.picture()
