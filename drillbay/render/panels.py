"""Draws every panel, with all of its text, in one instanced call, or two round the guides."""

from collections.abc import Sequence
from itertools import accumulate, compress, islice, zip_longest
from operator import is_not
from typing import Any

import moderngl
import numpy as np

from drillbay.kernels.jit import Table
from drillbay.kernels.vector import mix
from drillbay.render.camera import Sight
from drillbay.render.kernels.panels import follow
from drillbay.render.programs import InstancedArrays, build_program, refill
from drillbay.render.view import Eye
from drillbay.ui.atlas import SPREAD, WIDTH, atlas
from drillbay.ui.panel import ELEMENT_SIZE, Face, Panel

_ELEMENT = ("box", 4), ("color", 4), ("details", 4), ("kind_turn", 2), ("owner", 1)
"""A face's element, then the number of its panel."""
_VECTORS = 5
"""In a panel's placement."""
_ATLAS_UNIT, _PLACEMENT_UNIT = 14, 15
"""The last texture units that every driver has, clear of the scene's."""


class PanelPass:
    def __init__(self, gl: moderngl.Context) -> None:
        self._gl = gl
        program: Any = build_program(gl, "panel", "panel")
        self._program = program
        self._program["atlas"].value = _ATLAS_UNIT
        self._program["placements"].value = _PLACEMENT_UNIT
        self._program["spread"].value = SPREAD
        self._element_buffer = gl.buffer(reserve=4 * ELEMENT_SIZE, dynamic=True)
        self._quads = InstancedArrays(gl, self._element_buffer, _ELEMENT)
        self._placement_texture = self._make_placements(64)
        self._atlas_texture = self._make_atlas()

        self._panels: list[Panel] = []
        self._faces: list[Face] = []
        self._placements = np.zeros((0, _VECTORS, 4), np.float32)
        self._elements = np.zeros((0, ELEMENT_SIZE + 1), np.float32)
        self._starts = [0]
        """Where each face's elements begin, and then where the last one's end."""
        self._split = 0
        """The number of panels that go under the guides."""
        self._faces_changed = self._viewer_known = False

    def prepare(self, panels: Sequence[Panel], places: Table) -> None:
        """Makes no GL call. `places` says where each entity is drawn."""
        if (shown := list(panels)) != self._panels and not self._swap(shown):
            self._arrange(shown)
        follow(self._placements, places)
        self._viewer_known = False

    @property
    def hides_guides(self) -> bool:
        return self._split < len(self._panels)

    def upload(self) -> None:
        over = (number for number, panel in enumerate(self._panels) if panel.hides_guides)
        self._split = next(over, len(self._panels))
        if not self._starts[-1]:
            return
        self._upload_glyphs()
        if self._faces_changed:
            self._faces_changed = False
            refill(self._element_buffer, self._elements[: self._starts[-1]])
        count = len(self._placements)
        if count > self._placement_texture.height:
            self._placement_texture.release()
            self._placement_texture = self._make_placements(1 << count.bit_length())
        self._placement_texture.write(self._placements, (0, 0, _VECTORS, count))

    def draw(self, eyes: Sequence[Eye], sight: Sight, over_guides: bool = False) -> None:
        """Blends into the bound framebuffer those that go under the guides, or those over them."""
        first, end = (self._split, len(self._panels)) if over_guides else (0, self._split)
        if self._starts[first] == self._starts[end]:
            return
        self._program["drawn"].value = first, end
        if not self._viewer_known:
            # All of a frame's eyes take one place, or a panel that faces it would differ.
            self._program["viewer"].value = mix(eyes[0].position, eyes[-1].position, 0.5)
            self._viewer_known = True
        self._atlas_texture.use(_ATLAS_UNIT)
        self._placement_texture.use(_PLACEMENT_UNIT)
        gl: Any = self._gl
        gl.enable(gl.BLEND | gl.DEPTH_TEST | gl.CULL_FACE)
        gl.cull_face = "back"
        gl.blend_func = gl.ONE, gl.ONE_MINUS_SRC_ALPHA
        target = gl.fbo
        writes_depth, target.depth_mask = target.depth_mask, False
        copies = self._starts[end] * sight.eyes
        self._quads.of(self._program, sight.eyes).render(gl.TRIANGLE_STRIP, 4, instances=copies)
        target.depth_mask = writes_depth
        gl.blend_func = gl.DEFAULT_BLENDING
        gl.disable(gl.BLEND)
        sight.calls += 1

    def release(self) -> None:
        for resource in (
            self._quads,
            self._program,
            self._element_buffer,
            self._placement_texture,
            self._atlas_texture,
        ):
            resource.release()

    def _swap(self, panels: list[Panel]) -> bool:
        """Puts one new panel in the place of one as long, as when digits change. False if not."""
        changed = list(compress(range(len(panels)), map(is_not, panels, self._panels)))
        if len(panels) != len(self._panels) or len(changed) != 1:
            return False
        [at] = changed
        panel, start, end = panels[at], self._starts[at], self._starts[at + 1]
        if len(panel.face.elements) != end - start:
            return False
        self._panels = panels
        self._placements[at].data.cast("B")[:] = panel.placement
        if panel.face is not self._faces[at]:
            self._elements[start:end, :ELEMENT_SIZE] = panel.face.elements
            self._faces[at], self._faces_changed = panel.face, True
        return True

    def _arrange(self, panels: list[Panel]) -> None:
        self._panels = panels
        packed = bytearray().join([panel.placement for panel in panels])
        self._placements = np.frombuffer(packed, np.float32).reshape(-1, _VECTORS, 4)
        faces = [panel.face for panel in panels]
        if faces != self._faces:
            self._pack(faces)

    def _pack(self, faces: list[Face]) -> None:
        """A face that is where it was stays as it is."""
        starts = list(accumulate([len(face.elements) for face in faces], initial=0))
        if starts[-1] > len(self._elements):
            self._elements = np.empty((2 * starts[-1], ELEMENT_SIZE + 1), np.float32)
            self._faces = []
        before = zip_longest(faces, self._faces, starts, self._starts)
        for owner, (face, old_face, start, old_start) in enumerate(islice(before, len(faces))):
            if face is not old_face or start != old_start:
                block = self._elements[start : starts[owner + 1]]
                block[:, :ELEMENT_SIZE], block[:, ELEMENT_SIZE] = face.elements, owner
        self._faces, self._starts, self._faces_changed = faces, starts, True

    def _make_placements(self, count: int) -> moderngl.Texture:
        texture = self._gl.texture((_VECTORS, count), 4, dtype="f4")
        texture.filter = (moderngl.NEAREST, moderngl.NEAREST)
        return texture

    def _make_atlas(self) -> moderngl.Texture:
        glyphs = atlas()
        self._glyphs_uploaded = len(glyphs.shelves)
        return self._gl.texture((WIDTH, len(glyphs.pixels)), 1, glyphs.pixels)

    def _upload_glyphs(self) -> None:
        glyphs = atlas()
        if len(glyphs.pixels) != self._atlas_texture.height:
            self._atlas_texture.release()
            self._atlas_texture = self._make_atlas()
        elif len(glyphs.shelves) > self._glyphs_uploaded:
            top, bottom = glyphs.shelves[self._glyphs_uploaded], glyphs.bottom
            self._atlas_texture.write(glyphs.pixels[top:bottom], (0, top, WIDTH, bottom - top))
            self._glyphs_uploaded = len(glyphs.shelves)
