"""Draws what models add to a layer: maps, cut-outs, glass and two-sided sheets."""

import io
from collections.abc import Sequence
from functools import partial

import moderngl
import numpy as np
from PIL import Image

from drillbay.formats.gltf.materials import FORMATS
from drillbay.formats.gltf.model import MAPS, Coat, Map
from drillbay.kernels.vector import Vec
from drillbay.render.camera import Sight
from drillbay.render.kernels.instance import ORIGIN
from drillbay.render.layer import Layer
from drillbay.render.meshes import MeshLibrary
from drillbay.render.programs import build_program

_FIRST_UNIT, _BLOCK = 16, 1
"""A sampler stays bound, and overrides its unit's textures, so no other pass may share these."""
_SRGB8_ALPHA8, _REPEAT, _MIRRORED_REPEAT = 0x8C43, 10497, 33648
_IN_SRGB = ("color", "emission")
_SHADOW_UNIFORMS = ("light_frame", "light_depth", "area", "inside_low", "inside_high")


class Coats:
    """A scene with no model costs it nothing. Otherwise a layer takes a call for each coat."""

    def __init__(self, gl: moderngl.Context, library: MeshLibrary) -> None:
        self._gl, self._library = gl, library
        self._textures: dict[tuple[bytes, bool], moderngl.Texture] = {}
        self._bound: dict[Coat, tuple[moderngl.Buffer, dict[int, moderngl.Sampler]]] = {}
        self._cutting: moderngl.Program | None = None

    def upload(self) -> None:
        for coat in self._library.coated.keys() - self._bound.keys():
            used = [(at, each) for at, each in enumerate(coat.maps) if each]
            samplers = {at: self._sampler(each, MAPS[at] in _IN_SRGB) for at, each in used}
            self._bound[coat] = self._gl.buffer(_block(coat)), samplers
            if coat.alpha == "MASK" and not self._cutting:
                self._cutting = build_program(self._gl, "shadow", "depth", ["COATED"])

    def draw(self, layer: Layer, program: moderngl.Program, sight: Sight) -> None:
        """All of its coats but glass."""
        for coat, table in self._library.coated.items():
            if coat.alpha != "BLEND":
                layer.draw(program, sight, table, partial(self._use, coat))
        self._gl.enable(moderngl.CULL_FACE)

    def draw_glass(
        self, layers: Sequence[Layer], program: moderngl.Program, sight: Sight, viewer: Vec
    ) -> None:
        """From back to front by each one's middle, and the far side of each first."""
        panes = []
        for coat, table in self._library.coated.items():
            for layer in layers if coat.alpha == "BLEND" else ():
                instances = layer.instances[: layer.count]
                meshes = table[instances[:, ORIGIN, 3].astype(np.intp)]
                for at in np.flatnonzero(meshes["indices"]).tolist():
                    middle = (*meshes["centre"][at], 1.0) @ instances[at, :4, :3]
                    panes.append((np.linalg.norm(middle - viewer), layer, at, coat, table))
        for _, layer, at, coat, table in sorted(panes, key=lambda pane: -pane[0]):
            self._use(coat)
            self._gl.enable(moderngl.CULL_FACE)
            for culled in ("front", "back") if coat.double_sided else ("back",):
                self._gl.cull_face = culled
                layer.draw(program, sight, table, only=at)

    def cast(self, layer: Layer, program: moderngl.Program, sight: Sight) -> None:
        """Both sides cast a shadow. A cut-out's holes and glass cast none."""
        library, cutting = self._library, self._cutting
        layer.draw(program, sight, library.plain)
        if not library.coated:
            return
        self._gl.disable(moderngl.CULL_FACE)
        layer.draw(program, sight, library.opaque)
        if cutting:
            for name in _SHADOW_UNIFORMS:
                cutting[name] = program[name].value  # type: ignore[union-attr]
            for coat, table in library.coated.items():
                if coat.alpha == "MASK":
                    layer.draw(cutting, sight, table, partial(self._bind, coat))
        self._gl.enable(moderngl.CULL_FACE)

    def release(self) -> None:
        for block, samplers in self._bound.values():
            block.release()
            for sampler in samplers.values():
                sampler.release()
        for texture in self._textures.values():
            texture.release()
        if self._cutting:
            self._cutting.release()

    def _use(self, coat: Coat) -> None:
        self._bind(coat)
        (self._gl.disable if coat.double_sided else self._gl.enable)(moderngl.CULL_FACE)

    def _bind(self, coat: Coat) -> None:
        block, samplers = self._bound[coat]
        block.bind_to_uniform_block(_BLOCK)
        for at, sampler in samplers.items():
            sampler.use(_FIRST_UNIT + at)

    def _sampler(self, used: Map, srgb: bool) -> moderngl.Sampler:
        if (used.image, srgb) not in self._textures:
            image = Image.open(io.BytesIO(used.image), formats=FORMATS)
            # Converting would clip sixteen bits, and not scale them.
            pixels = Image.fromarray(np.array(image) >> 8) if image.mode == "I;16" else image
            kind = _SRGB8_ALPHA8 if srgb else None
            content = pixels.convert("RGBA").tobytes()
            texture = self._gl.texture(image.size, 4, content, internal_format=kind)
            texture.build_mipmaps()
            self._textures[used.image, srgb] = texture
        across, down = (wrap == _REPEAT for wrap in used.wrap)
        return self._gl.sampler(
            across,
            down,
            filter=used.filters,
            anisotropy=1.0 if used.filters[1] == moderngl.NEAREST else 8.0,
            compare_func="",
            texture=self._textures[used.image, srgb],
        )


def _block(coat: Coat) -> bytes:
    """As `coat.glsl` reads it."""
    rows = np.zeros((2 + 3 * len(MAPS), 4), np.float32)
    rows[0] = coat.cutoff if coat.alpha == "MASK" else -1.0, coat.alpha == "BLEND", coat.unlit, 0.0
    rows[1, :2] = coat.normal_scale, coat.occlusion_strength
    for place, used in zip(rows[2:].reshape(-1, 3, 4), coat.maps, strict=True):
        if used:
            place[:2, :3] = np.reshape(used.transform, (2, 3))
            place[2] = *(wrap == _MIRRORED_REPEAT for wrap in used.wrap), used.coordinates, True
    return rows.tobytes()
