"""The Moon round a pack: its light, its ground and its sky."""

import moderngl

from drillbay.formats.landscape import LEVEL
from drillbay.formats.moon import CLEARING, RELIEF, RING_POINTS, SOIL
from drillbay.formats.scene import Scene
from drillbay.kernels.rotation import UPRIGHT
from drillbay.render.beds import covered, openings
from drillbay.render.camera import Sight
from drillbay.render.instances import placed
from drillbay.render.kernels.instance import ORIGIN
from drillbay.render.layer import Layer
from drillbay.render.meshes import MeshLibrary, vertices_of
from drillbay.render.objects import Objects
from drillbay.render.programs import build_program, write_floats
from drillbay.render.shadows import Shadows
from drillbay.render.soil_maps import (
    RELIEF_REACHES,
    SUN,
    SUNWARD,
    crater_tile,
    grain_tile,
    relief_maps,
)
from drillbay.render.terrain import clearing_mesh, landscape_mesh, stone_models, stones

_WIDE_SIZE = (1536, 3072)
"""Of a third shadow map, of stones and fixed things. A low sun sees the ground as a strip."""
_WIDE_REACH = 22.0  # m
_WORK_HEIGHT = 2.5  # m above the ground, up to which moving things cast shadows anywhere
_RELIEF_UNIT, _CRATER_UNIT, _GRAIN_UNIT, _WIDE_UNIT = 4, 5, 6, 7


class Moonscape:
    background = (0.0, 0.0, 0.0)
    replaced = (CLEARING, RELIEF)
    """The supplied objects that `draw` draws, as soil."""

    def __init__(self, gl: moderngl.Context, shadows: Shadows, models: bool) -> None:
        self._library, self._shadows = MeshLibrary(gl), shadows
        self.lit, self.soil = build_program(gl, "lit", "sunlit"), build_program(gl, "soil", "soil")
        self.coated = build_program(gl, "lit", "sunlit", ["COATED"]) if models else self.lit
        self.programs = tuple({self.lit, self.coated, self.soil})
        self._sky = build_program(gl, "sky", "sky")
        self._discs = gl.vertex_array(self._sky, [])
        self._ground, self._stones = Layer(gl, self._library), Layer(gl, self._library)
        self.casters = (self._stones,)
        relief, craters, grain = relief_maps(), crater_tile(), grain_tile()
        self._maps: tuple[moderngl.TextureArray | moderngl.Texture, ...] = (
            gl.texture_array(relief.shape[2::-1], 4, relief),
            gl.texture(craters.shape[:2], 4, craters),
            gl.texture(grain.shape[:2], 4, grain),
        )
        for texture in self._maps:
            texture.build_mipmaps()
        self._wide = gl.depth_texture(_WIDE_SIZE)
        self._wide_buffer = gl.framebuffer(depth_attachment=self._wide)
        self._sky["light"] = SUN
        write_floats(self.soil, "sunward", SUNWARD)

    def load(self, scene: Scene, objects: Objects) -> None:
        (_, floor, _), (half, _, _) = scene.walkable
        scale = half / LEVEL
        self._library.clear()
        self._lay_ground(scene, scale, floor)
        self._strew_stones(scene, scale, floor)
        self._library.upload()

        side = 1.1 * half
        near = (-side, floor, -side), (side, floor + scale * _WORK_HEIGHT, side)
        self._shadows.fit_outdoors(SUN, near, scene.room)
        side = scale * _WIDE_REACH
        wide = (-side, floor - scale, -side), (side, floor + scale * _WORK_HEIGHT, side)
        area = self._shadows.cast_once(self._wide_buffer, wide, (objects.fixed, self._stones))
        for program in self.programs:
            program["wide_map"], program["lighting"] = area, scene.lighting
        self.soil["clearing"], self.soil["relief_reach"] = half, scale * RELIEF_REACHES[0]
        self.lit["ground_level"] = self.coated["ground_level"] = floor

    def use(self) -> None:
        for texture, unit in zip(
            self._maps, (_RELIEF_UNIT, _CRATER_UNIT, _GRAIN_UNIT), strict=True
        ):
            texture.use(unit)
        self._wide.use(_WIDE_UNIT)

    def draw(self, sight: Sight) -> None:
        """After the objects, which hide some of it."""
        self._stones.draw(self.lit, sight)
        self._ground.draw(self.soil, sight)
        self._discs.render(moderngl.TRIANGLES, vertices=12, instances=sight.eyes)
        sight.calls += 1

    def release(self) -> None:
        self._ground.release()
        self._stones.release()
        self._library.release()
        owned = (self._discs, self._sky, *self.programs, *self._maps, self._wide_buffer, self._wide)
        for resource in owned:
            resource.release()

    def _lay_ground(self, scene: Scene, scale: float, floor: float) -> None:
        points, triangles = landscape_mesh()
        holes = [outline / scale for outline in openings(scene)]
        flat, pieces = clearing_mesh(points[:RING_POINTS, ::2], holes)
        instance = placed(((0.0, floor, 0.0), UPRIGHT), size=(scale, scale, scale))
        self._ground.clear()
        self._ground.add(self._library.add(vertices_of(flat, SOIL), pieces), instance)
        self._ground.add(self._library.add(vertices_of(points, SOIL), triangles), instance)

    def _strew_stones(self, scene: Scene, scale: float, floor: float) -> None:
        instances = stones(scale, floor)
        instances = instances[~covered(scene, instances[:, ORIGIN, :3])]
        self._stones.clear()
        models = stone_models()
        for index, model in enumerate(models):
            self._stones.extend(self._library.mesh(model), instances[index :: len(models)])
