"""A scene's models, ground, sun and camera as glTF, from the renderer's own meshes."""

import math
from collections import defaultdict
from typing import Any

import numpy as np

from drillbay.app.screenshot import overview
from drillbay.formats.landscape import HORIZON, LEVEL
from drillbay.formats.moon import CLEARING, RELIEF, RING_POINTS, SOIL
from drillbay.formats.scene import Material, ObjectSpec, Scene, Shape
from drillbay.kernels.rotation import Frame, about, swing
from drillbay.kernels.vector import Y, Z
from drillbay.records.bake.axes import Numbers
from drillbay.records.bake.gltf import Gltf, Primitive
from drillbay.render.beds import covered, openings
from drillbay.render.kernels.instance import ORIGIN, axes
from drillbay.render.kernels.palette import linear
from drillbay.render.shadows import LIGHT
from drillbay.render.soil_maps import SUN
from drillbay.render.solids import solid
from drillbay.render.terrain import clearing_mesh, landscape_mesh, stone_models, stones

_SUN_LUX = 5 * 683.0  # Blender takes 683 lux as a strength of 1.
_ASPECT, _VIEW_HEIGHT = 16 / 9, math.radians(70.0)


class Scenery:
    def __init__(self, gltf: Gltf, scene: Scene) -> None:
        self._gltf, self._scene = gltf, scene
        self._materials: dict[Material, int] = {}
        self._meshes: dict[tuple[Shape, ...], int] = {}

    def add_object(self, spec: ObjectSpec) -> int:
        """Its node, which is named by its id."""
        shapes = tuple(shape for shape in spec.shapes if shape.when != "snapped")
        frame = spec.position, spec.orientation
        return self._gltf.node(spec.id, **placed(frame), **self._model(spec.id, shapes))

    def add_surroundings(self) -> None:
        scene, outdoors = self._scene, self._scene.setting == "moon"
        for spec in scene.objects:
            if spec.supplied and not (outdoors and spec.id in (CLEARING, RELIEF)):
                self.add_object(spec)
        if outdoors:
            scale, floor = scene.walkable[1][0] / LEVEL, scene.spawn[1]
            self._add_ground(scale, floor)
            self._add_stones(scale, floor)
        rotation = swing(Z, SUN if outdoors else LIGHT)
        self._gltf.sun("@sun", _SUN_LUX * scene.lighting, rotation=list(rotation))
        lens = {"yfov": _VIEW_HEIGHT, "aspectRatio": _ASPECT, "znear": 0.02, "zfar": 2.0 * HORIZON}
        self._gltf.camera("@camera", lens, **placed(overview(scene, _ASPECT)))

    def material(self, material: Material) -> int:
        if material not in self._materials:
            self._materials[material] = self._gltf.material(**_described(material))
        return self._materials[material]

    def _model(self, name: str, shapes: tuple[Shape, ...]) -> dict[str, Any]:
        if shapes not in self._meshes:
            groups = defaultdict(list)
            for shape in shapes:
                if len(solid(shape).triangles):
                    groups[shape.material].append(shape)
            if not groups:
                return {}
            primitives = [self._merged(material, group) for material, group in groups.items()]
            self._meshes[shapes] = self._gltf.mesh(name, primitives)
        return {"mesh": self._meshes[shapes]}

    def _merged(self, material: Material, shapes: list[Shape]) -> Primitive:
        positions, normals, triangles, count = [], [], [], 0
        for shape in shapes:
            part, turn = solid(shape), np.array(axes(shape.orientation))
            positions.append(part.positions @ turn + shape.position)
            normals.append(part.normals @ turn)
            triangles.append(part.triangles + count)
            count += len(part.positions)
        merged = np.concatenate(positions), _unit(np.concatenate(normals))
        return Primitive(*merged, np.concatenate(triangles), self.material(material))

    def _add_ground(self, scale: float, floor: float) -> None:
        landscape = landscape_mesh()
        holes = [outline / scale for outline in openings(self._scene)]
        pieces = clearing_mesh(landscape[0][:RING_POINTS, ::2], holes), landscape
        primitives = [
            Primitive(scale * points, _smooth(points, triangles), triangles, self.material(SOIL))
            for points, triangles in pieces
        ]
        mesh = self._gltf.mesh(CLEARING, primitives)
        self._gltf.node(CLEARING, mesh=mesh, translation=[0.0, floor, 0.0])

    def _add_stones(self, scale: float, floor: float) -> None:
        instances, children = stones(scale, floor), []
        models = [self._model("@stone", model) for model in stone_models()]
        for number, stone in enumerate(instances[~covered(self._scene, instances[:, ORIGIN, :3])]):
            frame = stone[ORIGIN, :3].tolist(), about(Y, math.atan2(stone[2, 0], stone[0, 0]))
            fields = {**placed(frame), "scale": [float(stone[1, 1])] * 3}
            fields |= models[number % len(models)]
            children.append(self._gltf.node(f"@stone-{number}", root=False, **fields))
        self._gltf.node("@stones", children=children)


def placed(frame: Frame) -> dict[str, Any]:
    return {"translation": list(frame[0]), "rotation": list(frame[1])}


def _described(material: Material) -> dict[str, Any]:
    described: dict[str, Any] = {
        "name": "#" + "".join(f"{round(255 * channel):02x}" for channel in material.color),
        "pbrMetallicRoughness": {
            "baseColorFactor": [*(min(channel, 1.0) for channel in linear(material.color)), 1.0],
            "metallicFactor": material.metal,
            "roughnessFactor": material.rough,
        },
    }
    if any(material.emissive):
        described["emissiveFactor"] = [min(channel, 1.0) for channel in linear(material.emissive)]
        strength = {"emissiveStrength": material.emissive_intensity}
        described["extensions"] = {"KHR_materials_emissive_strength": strength}
    return described


def _smooth(points: Numbers, triangles: Any) -> Numbers:
    a, b, c = points[triangles].swapaxes(0, 1)
    normals = np.zeros_like(points)
    np.add.at(normals, triangles, np.cross(b - a, c - a)[:, None])
    return _unit(normals)


def _unit(normals: Numbers) -> Numbers:
    """glTF asks a unit normal even of a point that no triangle with any area uses."""
    lengths = np.linalg.norm(normals, axis=1, keepdims=True)
    return np.where(lengths > 1e-12, normals / np.maximum(lengths, 1e-12), Y)
