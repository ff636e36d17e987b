"""A small engine and its cutaway, a mission round them, and a camera on it."""

import math

import numpy as np
import trimesh

from drillbay.components.input import Command
from drillbay.kernels.rotation import UPRIGHT
from drillbay.render.offscreen import picture
from drillbay.render.renderer import Renderer
from drillbay.render.view import Eye, View
from tests.support.gltf import Gltf
from tests.support.missions import Technician, load_mission, phase, task
from tests.support.studio import FOV

SIZE = 160
MIDDLE = (0.0, 1.0, -1.0)
EYE = Eye((0.0, 1.0, 0.0), UPRIGHT, FOV)
"""At the engine the picture is 1 m across."""
SWITCH = {"id": "run", "primitive": {"type": "box", "size": [0.04] * 3}, "position": [1.5, 1, 0]}
RED, GREEN, BLUE, YELLOW = (1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 0)
ROTOR, NUT = (0.0, 0.3, 0.0), (0.3, -0.2, 0.0)


def _block(gltf, name, color, size, place=(0, 0, 0), **keys):
    paint = {"baseColorFactor": [*color, 1], "metallicFactor": 0}
    material, box = gltf.add("materials", pbrMetallicRoughness=paint), trimesh.creation.box(size)
    mesh = gltf.mesh(box.vertices, box.faces, material=material)
    return gltf.node(name=name, mesh=mesh, translation=list(place), **keys)


def write_engine(path, casing, nut):
    """The rotor turns about Z once in 4 s."""
    gltf = Gltf()
    _block(gltf, "Casing", casing, (0.4, 0.3, 0.2))
    rotor = _block(gltf, "Rotor", casing, (0.2, 0.04, 0.02), ROTOR)
    _block(gltf, "Nut", nut, (0.06, 0.06, 0.06), NUT)
    _block(gltf, "Stand", YELLOW, (0.06, 0.7, 0.06), (-0.3, -0.65, 0), extras={"objectId": "stand"})
    halves = [0.25 * math.pi * quarter for quarter in range(5)]
    gltf.clip(rotor, "rotation", range(5), [(0, 0, math.sin(a), math.cos(a)) for a in halves])
    gltf.write(path)


def engine_mission(folder, fx, *tasks, objects=(), engine=(), **world):
    """The engine is red with a green nut, and all of its cutaway is blue."""
    write_engine(folder / "engine.glb", RED, GREEN)
    write_engine(folder / "cut.glb", BLUE, BLUE)
    assets = [
        {"id": "engine", "src": "engine.glb", "position": MIDDLE, **dict(engine)},
        {"id": "cut", "src": "cut.glb", "position": MIDDLE, "hidden": True},
    ]
    world |= {"assets": assets, "objects": [SWITCH, *objects], "fx": fx}
    return load_mission(phase("BRIEFING", task("first"), *tasks), world=world, folder=folder).pack


class Watched(Technician):
    def __init__(self, gl, pack, difficulty="guided"):
        super().__init__(pack, difficulty)
        self.renderer = Renderer(gl, 0)
        self.renderer.load(self.sim)

    def view(self, name):
        self.command(Command.VIEW, ("normal", "xray", "cutaway").index(name))

    def shoot(self, eye=EYE):
        self.renderer.prepare(self.sim, View(self.input, hands_shown=(False, False)))
        image = np.asarray(picture(self.renderer, eye, (SIZE, SIZE))).astype(int)
        assert self.renderer.gl.error == "GL_NO_ERROR"
        return image


def seen(image, offset):
    """The colour at a place that is `offset` from the engine's middle."""
    return image[int(SIZE * (0.5 - offset[1])), int(SIZE * (0.5 + offset[0]))]


def hue(image, offset):
    """Which channels stand out there, as `RED` and the others have them."""
    color = seen(image, offset)
    return tuple(int(channel > color.min() + 70) for channel in color)
