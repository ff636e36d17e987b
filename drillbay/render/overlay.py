"""The unlit layers that guides are drawn in, and the few shapes that they are made of."""

from collections.abc import Callable

import moderngl
import numpy as np

from drillbay.formats.scene import Material, Shape
from drillbay.render.camera import Sight
from drillbay.render.kernels.marks import RING_RADIUS, RING_WEIGHTS
from drillbay.render.layer import Layer
from drillbay.render.meshes import MeshLibrary
from drillbay.render.programs import build_program

ROD = (Shape("capsule", (0.012, 1.0), Material((1.0, 1.0, 1.0), rough=0.72, grain=0.3)),)
"""The mesh of every `instances.rod`. Its radius only sets how many facets it has."""
_OUTLINE_WIDTH = 0.0045
"""Radians: five pixels or so in a headset."""


def draw_through(
    gl: moderngl.Context, program: moderngl.Program, behind: float, draw: Callable[[], object]
) -> None:
    """Draws at full opacity what is in sight, and at `behind` what something solid covers."""
    for test, opacity in ((">", behind), ("<=", 1.0)):
        gl.depth_func, program["opacity"] = test, opacity
        draw()


class Overlay:
    def __init__(self, gl: moderngl.Context, library: MeshLibrary) -> None:
        self._gl = gl
        self.program = build_program(gl, "unlit", "unlit")
        self._layers = [Layer(gl, library, walled=number != 4) for number in range(6)]
        self.outlines = self._layers[0]
        """Objects' own meshes, swollen, of which only a border shows."""
        self.outlined = self._layers[5]
        """The same objects, lit, to cover all but that border."""
        self.marks = self._layers[1]
        """In the scene, under the panels."""
        self.ghosts = self._layers[2]
        """Glassy shells."""
        self.pointers = self._layers[3]
        """In the scene, over the panels."""
        self.foremost = self._layers[4]
        """Hidden by nothing in the scene."""
        self.rod = library.mesh(ROD)
        cone = library.mesh((Shape("lathe", points=((0.0, 0.0), (1.0, 1.0))),))
        rings = (
            library.mesh((Shape("torus", (RING_RADIUS, weight * RING_RADIUS)),))
            for weight in RING_WEIGHTS
        )
        self.shapes = np.array([mesh.number for mesh in (self.rod, cone, *rings)], np.int64)
        """The meshes' numbers, as `kernels.marks` takes them."""

    def clear(self) -> None:
        for layer in self._layers:
            layer.clear()

    def draw_under_panels(
        self,
        target: moderngl.Framebuffer,
        draw_lit: Callable[[Layer, Sight], object],
        fittings: Layer,
        sight: Sight,
    ) -> None:
        """`fittings` are solids that lie close on objects, where an outline would cover them."""
        self._begin(target)
        self._draw(self.outlines, sight, swell=_OUTLINE_WIDTH)
        draw_lit(self.outlined, sight)
        target.depth_mask = True
        draw_lit(fittings, sight)
        target.depth_mask = False
        self._draw(self.marks, sight)

    def draw_pointers(self, target: moderngl.Framebuffer, sight: Sight) -> None:
        self._begin(target)
        self._draw(self.pointers, sight)
        target.depth_mask = True

    def draw_guides(self, target: moderngl.Framebuffer, sight: Sight) -> None:
        self._begin(target)
        if self.ghosts.count:
            # Depth first, so that a ghost is one skin and its insides do not show.
            target.depth_mask, self._gl.blend_func = True, (moderngl.ZERO, moderngl.ONE)
            self._draw(self.ghosts, sight)
            self._begin(target)
            self._draw(self.ghosts, sight, hollow=0.55)
        self._gl.disable(moderngl.DEPTH_TEST)
        self._draw(self.foremost, sight)
        target.depth_mask = True

    def release(self) -> None:
        for layer in self._layers:
            layer.release()
        self.program.release()

    def _begin(self, target: moderngl.Framebuffer) -> None:
        self._gl.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE | moderngl.BLEND)
        self._gl.blend_func = moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA
        target.depth_mask = False

    def _draw(self, layer: Layer, sight: Sight, swell: float = 0.0, hollow: float = 0.0) -> None:
        if layer.count:
            self.program["swell"], self.program["hollow"] = swell, hollow
            layer.draw(self.program, sight)
