"""The surface of each bed of regolith, with what has been dug from it."""

from dataclasses import replace

import moderngl
import numpy as np
from numpy.typing import NDArray

from drillbay.components.regolith import Regolith, dug_depths
from drillbay.formats.landscape import Field
from drillbay.formats.moon import SOIL, sunken_beds
from drillbay.formats.scene import ObjectSpec, Scene
from drillbay.kernels.vector import Vec
from drillbay.render.instances import placed
from drillbay.render.kernels.instance import axes
from drillbay.render.layer import Layer
from drillbay.render.meshes import MeshLibrary, vertices_of
from drillbay.render.solids import grid_triangles
from drillbay.sim.simulation import Simulation

_LOOSE_SOIL = replace(SOIL, color=(0.45, 0.44, 0.425), grain=0.9)
_REPOSE = 0.45
"""The slope of a heap's sides."""
_TURNED_SOIL = 0.5
"""Of the surface's albedo. Soil that has been disturbed is darker."""
_SCRATCH = 0.002  # m of digging that turns the soil fully
_LAP = 0.002  # m by which the ground overlaps a bed that is sunk in it
_CORNERS = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])


class Beds:
    """Only dug rows and columns get vertices, and they are made again only when one changes."""

    def __init__(self, gl: moderngl.Context) -> None:
        self.library = MeshLibrary(gl)
        self.layer = Layer(gl, self.library)

    def bind(self, sim: Simulation) -> None:
        """Call it again when the world's version changes."""
        self._sim, self._table = sim, sim.world.table(Regolith)
        specs = (spec for spec in sim.cast.scene.objects if spec.regolith)
        self._specs = {sim.cast.rows[spec.id]: spec for spec in specs}
        self._rows = [row for row in sim.world.rows(Regolith).tolist() if row in self._specs]
        self._changes: list[int] | None = None
        self._surfaces: dict[int, tuple[int, NDArray[np.float32], NDArray[np.int64]]] = {}

    def update(self) -> None:
        """It makes no GL call."""
        changes = [self._table["changes"].item(row) for row in self._rows]
        if changes == self._changes:
            return
        self._changes = changes
        self.library.clear()
        self.layer.clear()
        for row, change in zip(self._rows, changes, strict=True):
            spec = self._specs[row]
            if row not in self._surfaces or self._surfaces[row][0] != change:
                depths, scene = dug_depths(self._sim.world, row), self._sim.cast.scene
                self._surfaces[row] = change, *bed_surface(spec, scene, depths)
            mesh = self.library.add(*self._surfaces[row][1:])
            self.layer.add(mesh, placed((spec.position, spec.orientation)))

    def release(self) -> None:
        self.layer.release()
        self.library.release()


def bed_surface(
    spec: ObjectSpec, scene: Scene, depths: Field
) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
    """Its vertices and triangles, in the bed's frame."""
    return _surface(depths, _size(spec), *_edge(spec, scene))


def openings(scene: Scene) -> list[Field]:
    """The corners, as x and z, of each hole that the ground leaves for a bed."""
    return [
        (_CORNERS * np.subtract(_size(spec)[::2], _LAP))
        @ np.array(axes(spec.orientation))[::2, ::2]
        + spec.position[::2]
        for spec in sunken_beds(scene)
    ]


def covered(scene: Scene, points: NDArray[np.float32]) -> NDArray[np.bool_]:
    """Which of `points` lie over or under a bed."""
    found = np.zeros(len(points), bool)
    for spec in scene.objects:
        if spec.regolith:
            local = (points - spec.position) @ np.transpose(axes(spec.orientation))
            found |= (np.abs(local) < 0.5 * np.array(_size(spec)) + 0.02)[:, ::2].all(axis=1)
    return found


def _size(spec: ObjectSpec) -> Vec:
    assert spec.regolith
    return spec.regolith.size


def _edge(spec: ObjectSpec, scene: Scene) -> tuple[float, float]:
    """How far out and how far down a bed's sides go. A bare one on the Moon's ground is a heap."""
    depth, height = _size(spec)[1], spec.position[1] - scene.spawn[1]
    if scene.setting == "moon" and not spec.shapes and height < depth + 1e-6:
        return max(height, 0.0) / _REPOSE, height + 1e-4
    return 0.0, depth


def _lines(dug: NDArray[np.bool_], width: float, flare: float) -> tuple[NDArray[np.int64], Field]:
    """The cells along one axis that need vertices, and their places between the edges and feet."""
    wanted = np.convolve(dug, np.ones(5))[2:-2] > 0.0
    wanted[[0, -1]] = True
    cells = np.flatnonzero(wanted)
    half, middles = 0.5 * width, ((cells + 0.5) / len(dug) - 0.5) * width
    foot = half + max(flare, 1e-4)
    return cells, np.concatenate([(-foot, -half - 5e-5, -half), middles, (half, half + 5e-5, foot)])


def _surface(
    depths: Field, size: Vec, flare: float, drop: float
) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
    columns, x = _lines(depths.max(axis=0) > 0.0, size[0], flare)
    rows, z = _lines(depths.max(axis=1) > 0.0, size[2], flare)
    dug = np.pad(depths[np.ix_(rows, columns)], 3)
    y = -dug
    y[[0, -1]] = y[:, [0, -1]] = -drop
    along, across = np.array(np.gradient(y, z, x))
    # The lip of each side takes the side's own slope, and the top stays level up to it.
    along[[1, -2]], across[:, [1, -2]] = along[[0, -1]], across[:, [0, -1]]
    normals = np.stack([-across, np.ones_like(y), -along], axis=2).reshape(-1, 3)
    points = np.stack(np.broadcast_arrays(x, y, z[:, None]), axis=2).reshape(-1, 3)
    vertices = vertices_of(
        points, _LOOSE_SOIL, normals / np.linalg.norm(normals, axis=1, keepdims=True)
    )
    turned = np.minimum(dug / _SCRATCH, 1.0).reshape(-1, 1)
    vertices[:, 6:9] *= 1.0 - (1.0 - _TURNED_SOIL) * turned
    return vertices, grid_triangles(*y.shape)[:, ::-1]
