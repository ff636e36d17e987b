"""The images that one eye is drawn into."""

import ctypes
from collections.abc import Sequence
from typing import Any

import moderngl
import xr

from drillbay.devices.headset import advice
from drillbay.devices.headset.calls import check
from drillbay.devices.headset.graphics import Graphics

SRGB8_ALPHA8, SRGB8 = 0x8C43, 0x8C41
RGBA16F, RGBA16, RGB10_A2, RGBA8 = 0x881A, 0x805B, 0x8059, 0x8058
_ENCODED = (SRGB8_ALPHA8, SRGB8)
_LINEAR = (RGBA16F, RGBA16, RGB10_A2, RGBA8)
"""A runtime takes these as linear light. The fewer the bits, the worse the shadows band."""
_FRAMEBUFFER_SRGB = 0x8DB9
_WAIT_NANOSECONDS = 100_000_000


def choose_format(offered: Sequence[int], runtime: str) -> int:
    for candidate in (*_ENCODED, *_LINEAR):
        if candidate in offered:
            return candidate
    listed = ", ".join(f"{number:#x}" for number in offered) or "none"
    raise advice.HeadsetError(
        f"{runtime} offers no usable colour format (it lists {listed}).", advice.CHOOSE_RUNTIME
    )


def eye_size(view: Any, render_scale: float) -> tuple[int, int]:
    """The recommended size times the scale, as far as the runtime's largest size allows."""
    width, height = view.recommended_image_rect_width, view.recommended_image_rect_height
    scale = min(
        render_scale, view.max_image_rect_width / width, view.max_image_rect_height / height
    )
    return max(round(width * scale), 1), max(round(height * scale), 1)


class Swapchain:
    """Colour only: the renderer owns its depth, since a runtime need offer no depth format."""

    def __init__(
        self, session: Any, graphics: Graphics, size: tuple[int, int], image_format: int
    ) -> None:
        self.size, self._graphics = size, graphics
        flags = xr.SwapchainUsageFlags
        wanted = xr.SwapchainCreateInfo(
            usage_flags=flags.COLOR_ATTACHMENT_BIT | flags.SAMPLED_BIT,
            format=image_format,
            sample_count=1,
            width=size[0],
            height=size[1],
            face_count=1,
            array_size=1,
            mip_count=1,
        )
        with graphics:
            self.handle = xr.create_swapchain(session, wanted)
        with graphics:
            images = xr.enumerate_swapchain_images(self.handle, xr.SwapchainImageOpenGLKHR)
        gl = graphics.gl
        self._images = [
            gl.framebuffer([gl.external_texture(image.image, size, 4, 0, "f1")]) for image in images
        ]
        # The renderer gives encoded bytes. For a linear format they are decoded on the way.
        self._encoded: moderngl.Framebuffer | None = None
        if image_format not in _ENCODED:
            self._encoded = gl.framebuffer([gl.texture(size, 4, internal_format=SRGB8_ALPHA8)])
        self._index = ctypes.c_uint32()
        self._acquired = self._ready = False
        self._acquire, self._release = (
            xr.SwapchainImageAcquireInfo(),
            xr.SwapchainImageReleaseInfo(),
        )
        self._wait = xr.SwapchainImageWaitInfo(timeout=_WAIT_NANOSECONDS)

    def acquire(self) -> bool:
        """Whether `image` may be drawn. After a timeout, the next call awaits the same image."""
        raw = xr.raw_functions
        if not self._acquired:
            with self._graphics:
                check(raw.xrAcquireSwapchainImage(self.handle, self._acquire, self._index))
            self._acquired = True
        if not self._ready:
            with self._graphics:
                waited = check(raw.xrWaitSwapchainImage(self.handle, self._wait))
            self._ready = waited != xr.Result.TIMEOUT_EXPIRED
        return self._ready

    @property
    def image(self) -> moderngl.Texture:
        image = (self._encoded or self._images[self._index.value]).color_attachments[0]
        assert isinstance(image, moderngl.Texture)
        return image

    def resolve(self) -> None:
        """Brings what was drawn into the runtime's image."""
        if self._encoded is not None:
            gl, whole = self._graphics.gl, (0, 0, *self.size)
            gl.enable_direct(_FRAMEBUFFER_SRGB)
            self._graphics.blit(self._encoded, whole, self._images[self._index.value], whole)
            gl.disable_direct(_FRAMEBUFFER_SRGB)

    def release(self) -> None:
        self._acquired = self._ready = False
        with self._graphics:
            check(xr.raw_functions.xrReleaseSwapchainImage(self.handle, self._release))

    def forget(self) -> None:
        for image in self._images:
            image.release()
        if self._encoded is not None:
            self._encoded.color_attachments[0].release()
            self._encoded.release()
