"""The unlit layers that guides are drawn in, and the few shapes that they are made of."""

import math

import moderngl
import numpy as np
from numpy.typing import NDArray

from drillbay.formats.scene import Material, Shape
from drillbay.kernels.rotation import swing
from drillbay.kernels.vector import Vec, Y, Z, length, sub, unit
from drillbay.render.camera import Sight
from drillbay.render.instances import Instance, placed
from drillbay.render.kernels.instance import ORIGIN, SHAPE, TINT, Rgba, axes
from drillbay.render.layer import Layer
from drillbay.render.meshes import Mesh, MeshLibrary
from drillbay.render.programs import build_program

ROD = (Shape("capsule", (0.012, 1.0), Material((1.0, 1.0, 1.0), rough=0.72, grain=0.3)),)
"""The mesh of every `instances.rod`. Its radius only sets how many facets it has."""
_RING_RADIUS = 0.2
_RING_WEIGHTS = (0.012, 0.025, 0.05, 0.1)
"""Tube over radius, of each ring's mesh."""
_LEVEL = np.array(axes(swing(Z, Y))) / _RING_RADIUS
_OUTLINE_WIDTH = 0.0045
"""Radians: five pixels or so in a headset."""


class Overlay:
    def __init__(self, gl: moderngl.Context, library: MeshLibrary) -> None:
        self._gl = gl
        self.program = build_program(gl, "unlit", "unlit")
        self._layers = [Layer(gl, library) for _ in range(6)]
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
        """Never hidden."""
        self.rod = library.mesh(ROD)
        self._cone = library.mesh((Shape("lathe", points=((0.0, 0.0), (1.0, 1.0))),))
        self._rings = [
            library.mesh((Shape("torus", (_RING_RADIUS, weight * _RING_RADIUS)),))
            for weight in _RING_WEIGHTS
        ]

    def ring(
        self, centre: Vec, facing: Vec, radius: float, tube: float, tint: Rgba
    ) -> tuple[Mesh, Instance]:
        """`tube` is met to within a factor of 1.5, as far as the meshes go."""
        nearest = round(math.log2(tube / radius / _RING_WEIGHTS[0]))
        mesh = self._rings[min(max(nearest, 0), len(self._rings) - 1)]
        size = radius / _RING_RADIUS
        return mesh, placed((centre, swing(Z, facing)), tint, (size, size, size))

    def level_rings(
        self, centres: NDArray[np.float64], radii: NDArray[np.float64], tint: Rgba
    ) -> None:
        """Marks any number of places with thin horizontal rings."""
        if len(radii):
            rings = np.zeros((len(radii), *SHAPE), np.float32)
            rings[:, :3, :3] = _LEVEL * radii[:, None, None]
            rings[:, ORIGIN, :3], rings[:, TINT] = centres, tint
            self.marks.extend(self._rings[1], rings)

    def cone(self, apex: Vec, mouth: Vec, radius: float, tint: Rgba) -> tuple[Mesh, Instance]:
        axis = sub(mouth, apex)
        size = (radius, length(axis), radius)
        return self._cone, placed((apex, swing(Y, unit(axis))), tint, size)

    def clear(self) -> None:
        for layer in self._layers:
            layer.clear()

    def draw_under_panels(
        self, target: moderngl.Framebuffer, lit: moderngl.Program, sight: Sight
    ) -> None:
        self._begin(target)
        self._draw(self.outlines, sight, swell=_OUTLINE_WIDTH)
        self.outlined.draw(lit, sight)
        self._draw(self.marks, sight)

    def draw_over_panels(self, target: moderngl.Framebuffer, sight: Sight) -> None:
        self._begin(target)
        self._draw(self.pointers, sight)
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
