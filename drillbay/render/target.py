"""The multisampled buffers in which the eyes lie side by side, and their copy to the display."""

import moderngl

from drillbay.formats.scene import Color
from drillbay.render.camera import Sight
from drillbay.render.programs import build_program

DYED = moderngl.ONE, 0x88F9
"""A blend that adds a shader's first output to what its second lets through: GL_SRC1_COLOR."""
_SRGB8_ALPHA8, _FRAMEBUFFER_SRGB = 0x8C43, 0x8DB9
_SEAM = 0x3000
"""GL_CLIP_DISTANCE0, which keeps each eye's triangles out of the other's picture."""
_KEPT_SIZES = 2
"""A display and its screenshot. A window that is being resized must leave no trail of buffers."""


class Target:
    """Shaders write linear colour, which is blended as linear and stored as sRGB."""

    def __init__(self, gl: moderngl.Context, samples: int) -> None:
        self._gl = gl
        most = min(
            gl.max_samples,
            *(gl.info[f"GL_MAX_{kind}_TEXTURE_SAMPLES"] for kind in ("COLOR", "DEPTH")),
        )
        # Drivers round other counts up, and not always alike for colour and depth.
        self.samples = 1 << (max(1, min(samples, most)).bit_length() - 1)
        self._buffers: dict[tuple[int, int], tuple[moderngl.Texture, moderngl.Framebuffer]] = {}
        self.sampling = ("MULTISAMPLED",) if self.samples > 1 else ()
        """What a shader that reads its buffers must define."""
        self._program = build_program(gl, "screen", "resolve", self.sampling)
        self._triangle = gl.vertex_array(self._program, [])

    def begin(self, size: tuple[int, int], eyes: int, background: Color) -> moderngl.Framebuffer:
        """`size` is one eye's."""
        size = size[0] * eyes, size[1]
        if size not in self._buffers:
            samples = self.samples if self.samples > 1 else 0
            color = self._gl.texture(size, 4, samples=samples, internal_format=_SRGB8_ALPHA8)
            depth = self._gl.depth_texture(size, samples=samples)
            if not samples:
                depth.compare_func = ""
            self._buffers[size] = color, self._gl.framebuffer([color], depth)
        self._buffers[size] = self._color, self._framebuffer = self._buffers.pop(size)
        self._framebuffer.use()
        if len(self._buffers) > _KEPT_SIZES:
            self._drop(next(iter(self._buffers)))
        self._gl.enable_direct(_FRAMEBUFFER_SRGB)
        if eyes > 1:
            self._gl.enable_direct(_SEAM)
        self._framebuffer.clear(*background, 1.0)
        return self._framebuffer

    @property
    def depth(self) -> moderngl.Texture:
        """Of the picture that is being drawn."""
        depth = self._framebuffer.depth_attachment
        assert isinstance(depth, moderngl.Texture)
        return depth

    def finish(self, destination: moderngl.Framebuffer, sight: Sight) -> None:
        """Encodes in the shader, so an sRGB texture and a plain one get the same bytes."""
        self._gl.disable_direct(_FRAMEBUFFER_SRGB)
        self._gl.disable_direct(_SEAM)
        self._gl.enable_only(moderngl.NOTHING)
        destination.use()
        self._color.use(0)
        self._triangle.render(moderngl.TRIANGLES, vertices=3)
        # moderngl goes back to the last framebuffer used, and the caller may release its own.
        self._framebuffer.use()
        sight.calls += 1

    def release(self) -> None:
        self._gl.detect_framebuffer(0).use()
        for size in list(self._buffers):
            self._drop(size)
        self._triangle.release()
        self._program.release()

    def _drop(self, size: tuple[int, int]) -> None:
        color, framebuffer = self._buffers.pop(size)
        depth = framebuffer.depth_attachment
        for resource in (framebuffer, color, depth):
            resource.release()
