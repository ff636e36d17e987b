"""Draws every panel, with all of its text, in one instanced call, or two round the guides."""

from collections.abc import Sequence
from itertools import accumulate, compress, count, islice, zip_longest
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
_MANY = 48
"""So many faces are quicker to copy all at once than to compare one by one."""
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

    def prepare(self, panels: Sequence[Panel], places: Table, visuals: Table) -> None:
        """Makes no GL call. `places` says where each entity is drawn."""
        if (shown := list(panels)) != self._panels:
            changed = list(compress(count(), map(is_not, shown, self._panels)))
            same = changed[0] if changed else min(len(shown), len(self._panels))
            if len(changed) != 1 or not self._swap(shown, same):
                self._arrange(shown, same)
            if self._split >= same:
                over = (at for at in range(same, len(shown)) if shown[at].hides_guides)
                self._split = next(over, len(shown))
        follow(self._placements, places, visuals)
        self._viewer_known = False

    @property
    def hides_guides(self) -> bool:
        return self._split < len(self._panels)

    def upload(self) -> None:
        if not self._starts[-1]:
            return
        self._upload_glyphs()
        if self._faces_changed:
            self._faces_changed = False
            refill(self._element_buffer, self._elements[: self._starts[-1]])
        rows = len(self._placements)
        if rows > self._placement_texture.height:
            self._placement_texture.release()
            self._placement_texture = self._make_placements(1 << rows.bit_length())
        self._placement_texture.write(self._placements, (0, 0, _VECTORS, rows))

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

    def _swap(self, panels: list[Panel], at: int) -> bool:
        """Puts one new panel in the place of one as long, as when digits change. False if not."""
        if len(panels) != len(self._panels):
            return False
        panel, start, end = panels[at], self._starts[at], self._starts[at + 1]
        if len(panel.face.elements) != end - start:
            return False
        self._panels = panels
        self._placements[at].data.cast("B")[:] = panel.placement
        if panel.face is not self._faces[at]:
            self._elements[start:end, :ELEMENT_SIZE] = panel.face.elements
            self._faces[at], self._faces_changed = panel.face, True
        return True

    def _arrange(self, panels: list[Panel], same: int) -> None:
        """The first `same` are as they were, and cost next to nothing."""
        self._panels, rest = panels, panels[same:]
        kept = self._placements[:same].tobytes()
        packed = bytearray().join([kept, *[panel.placement for panel in rest]])
        self._placements = np.frombuffer(packed, np.float32).reshape(-1, _VECTORS, 4)
        if (faces := [panel.face for panel in rest]) != self._faces[same:]:
            self._pack(faces, same)

    def _pack(self, faces: list[Face], first: int) -> None:
        """Takes the faces from the panel `first` on. One that is where it was stays as it is."""
        sizes = [len(face.elements) for face in faces]
        starts = list(accumulate(sizes, initial=self._starts[first]))
        if starts[-1] > len(self._elements):
            self._elements = np.resize(self._elements, (2 * starts[-1], ELEMENT_SIZE + 1))
        if len(faces) > _MANY:
            block = self._elements[starts[0] : starts[-1]]
            block[:, :ELEMENT_SIZE] = np.concatenate([face.elements for face in faces])
            block[:, ELEMENT_SIZE] = np.arange(first, first + len(faces)).repeat(sizes)
        else:
            before = zip_longest(faces, self._faces[first:], starts, self._starts[first:])
            for at, (face, old_face, start, old_start) in enumerate(islice(before, len(faces))):
                if face is not old_face or start != old_start:
                    block = self._elements[start : starts[at + 1]]
                    block[:, :ELEMENT_SIZE], block[:, ELEMENT_SIZE] = face.elements, first + at
        self._faces[first:], self._starts[first:], self._faces_changed = faces, starts, True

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
