"""The two eyes: where they are, and the layer that shows what they see."""

import ctypes
import math
import struct
from typing import Any

import moderngl
import xr

from drillbay.devices.display import Draw
from drillbay.devices.headset.calls import POSE_VALID, check, read_pose
from drillbay.devices.headset.graphics import Graphics
from drillbay.devices.headset.runtime import Runtime
from drillbay.devices.headset.swapchain import Swapchain, choose_format, eye_size
from drillbay.kernels.rotation import Frame, normalised
from drillbay.kernels.vector import mix
from drillbay.render.view import Eye

STEREO = xr.ViewConfigurationType.PRIMARY_STEREO
_FOV = struct.Struct("4f")


class Stereo:
    def __init__(self, runtime: Runtime, session: Any, graphics: Graphics, scale: float) -> None:
        self._session, self._graphics = session, graphics
        system = runtime.instance, runtime.system, STEREO
        image_format = choose_format(list(xr.enumerate_swapchain_formats(session)), runtime.name)
        sizes = [eye_size(view, scale) for view in xr.enumerate_view_configuration_views(*system)]
        # One pass draws both eyes, so they have one size. Each keeps its own field of view.
        size = min(width for width, _ in sizes), min(height for _, height in sizes)
        self.swapchains = [Swapchain(session, graphics, size, image_format) for _ in sizes]
        self._targets: dict[tuple[int, ...], moderngl.Framebuffer] = {}
        """For each pair of images that the runtime has lent together."""
        self.eyes: list[Eye] = []
        """In the floor space. Empty while the head is not known."""

        self._where = xr.ViewLocateInfo(view_configuration_type=STEREO)
        self._state, self._count = xr.ViewState(), ctypes.c_uint32()
        self._views = (xr.View * 2)(xr.View(), xr.View())
        self._shown = (xr.CompositionLayerProjectionView * 2)(*map(_whole, self.swapchains))
        self._layer = xr.CompositionLayerProjection(views=self._shown)
        self._has_picture = False
        modes = list(xr.enumerate_environment_blend_modes(*system))
        opaque = xr.EnvironmentBlendMode.OPAQUE
        self._end = xr.FrameEndInfo(
            environment_blend_mode=opaque if opaque in modes else modes[0],
            layers=[ctypes.pointer(self._layer)],
        )

    def locate(self, space: Any, time: int) -> Frame | None:
        """Finds the eyes, and returns the head between them."""
        self._where.space = self._layer.space = space
        self._where.display_time = self._end.display_time = time
        check(
            xr.raw_functions.xrLocateViews(
                self._session, self._where, self._state, 2, self._count, self._views
            )
        )
        self.eyes = []
        if self._state._view_state_flags & POSE_VALID != POSE_VALID:
            return None
        left, right = map(_eye, self._views)
        if left is None or right is None:
            return None
        self.eyes = [left, right]
        # Canted displays turn the eyes apart. A quaternion and its negative are the same turn.
        pairs = tuple(zip(left.orientation, right.orientation, strict=True))
        sign = math.copysign(1.0, sum(a * b for a, b in pairs))
        x, y, z, w = (a + sign * b for a, b in pairs)
        return mix(left.position, right.position, 0.5), normalised((x, y, z, w))

    def show(self, draw: Draw | None) -> None:
        """Ends the frame: with no layer if there is no `draw`, or no head to draw from."""
        visible = draw is not None and bool(self.eyes)
        if draw is not None and visible:
            self._draw(draw)
        self._end.layer_count = int(visible and self._has_picture)
        with self._graphics:
            result = xr.raw_functions.xrEndFrame(self._session, self._end)
            if result == xr.Result.ERROR_POSE_INVALID:
                self._end.layer_count = 0
                result = xr.raw_functions.xrEndFrame(self._session, self._end)
        check(result)

    def forget(self) -> None:
        """Frees our own GL objects. The runtime's go with the session."""
        self._graphics.gl.screen.use()
        for target in self._targets.values():
            target.release()
        for swapchain in self.swapchains:
            swapchain.forget()

    def _draw(self, draw: Draw) -> None:
        if not all(swapchain.acquire() for swapchain in self.swapchains):
            return  # the last picture is shown again, from the poses that it was drawn at
        draw(self.eyes, self._target())
        for side, swapchain in enumerate(self.swapchains):
            swapchain.resolve()
            view, shown = self._views[side], self._shown[side]
            shown.pose, shown.fov = view.pose, view.fov
        for swapchain in self.swapchains:
            swapchain.release()
        self._has_picture = True

    def _target(self) -> moderngl.Framebuffer:
        images = [swapchain.image for swapchain in self.swapchains]
        names = tuple(image.glo for image in images)
        if names not in self._targets:
            self._targets[names] = self._graphics.gl.framebuffer(images)
        return self._targets[names]


def _whole(swapchain: Swapchain) -> Any:
    everything = xr.Rect2Di(xr.Offset2Di(0, 0), xr.Extent2Di(*swapchain.size))
    return xr.CompositionLayerProjectionView(
        sub_image=xr.SwapchainSubImage(swapchain.handle, everything)
    )


def _eye(view: Any) -> Eye | None:
    pose, (left, right, top, bottom) = read_pose(view.pose), _FOV.unpack_from(view.fov)
    limit = math.pi / 2
    if pose is None or not (-limit < left < right < limit and -limit < bottom < top < limit):
        return None
    return Eye(*pose, (left, right, top, bottom))
