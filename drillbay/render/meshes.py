"""Every model's mesh, side by side in one vertex buffer and one index buffer."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

import moderngl
import numpy as np
from numpy.typing import ArrayLike, NDArray

from drillbay.formats.gltf.model import Coat
from drillbay.formats.pieces import ModelShape, Piece
from drillbay.formats.scene import Material, Shape
from drillbay.render.kernels.cull import MESH
from drillbay.render.kernels.instance import axes
from drillbay.render.kernels.palette import linear
from drillbay.render.model_meshes import flattened
from drillbay.render.solids import solid

Model: TypeAlias = tuple[Shape, ...]

VERTEX = (
    *(("position", 3), ("normal", 3), ("albedo", 3), ("finish", 3), ("emission", 3)),
    *(("uvs", 4), ("opacity", 1)),
)
"""The attributes and their floats. Colours are linear. The finish is metal, rough and grain."""
FLOATS = sum(size for _, size in VERTEX)


_UNBOUNDED = (1e6, 1e6, 1e6)
"""A clip may take a mesh anywhere, so it is never culled."""


class Mesh(NamedTuple):
    vertices: NDArray[np.float32]
    triangles: NDArray[np.uint32]
    number: int
    """Its row in its library's `table`."""
    first_index: int
    first_vertex: int
    radius: float
    """Of the sphere round it, centred on its origin."""


@lru_cache(maxsize=1024)
def _surface(material: Material) -> tuple[float, ...]:
    emission = (channel * material.emissive_intensity for channel in linear(material.emissive))
    finish = material.metal, material.rough, material.grain
    return (*linear(material.color), *finish, *emission, 0.0, 0.0, 0.0, 0.0, 1.0)


def vertices_of(
    points: NDArray[np.float64], material: Material, normals: ArrayLike = (0.0, 1.0, 0.0)
) -> NDArray[np.float32]:
    vertices = np.empty((len(points), FLOATS), np.float32)
    vertices[:, :3], vertices[:, 3:6], vertices[:, 6:] = points, normals, _surface(material)
    return vertices


def piece_of(model: Model) -> Piece | None:
    return next((shape.piece for shape in model if isinstance(shape, ModelShape)), None)


def _merge(model: Model) -> tuple[NDArray[np.float32], NDArray[np.uint32]]:
    solids = [solid(shape) for shape in model]
    vertices = np.empty((sum(len(part.positions) for part in solids), FLOATS), np.float32)
    triangles = [np.zeros((0, 3), np.int64)]
    start = 0
    for shape, part in zip(model, solids, strict=True):
        block = vertices[start : start + len(part.positions)]
        turn = np.array(axes(shape.orientation))
        block[:, :3] = part.positions @ turn + shape.position
        block[:, 3:6] = part.normals @ turn
        block[:, 6:] = _surface(shape.material)
        triangles.append(part.triangles + start)
        start += len(block)
    return vertices, np.concatenate(triangles).astype(np.uint32)


class MeshLibrary:
    """Only `upload` calls GL. The buffers keep their names as they grow."""

    def __init__(self, gl: moderngl.Context) -> None:
        self.vertex_buffer = gl.buffer(reserve=4 * FLOATS)
        self.index_buffer = gl.buffer(reserve=12)
        self.clear()

    def clear(self) -> None:
        """No mesh that it has given out can be drawn after this."""
        self._models: dict[Model, Mesh] = {}
        self._meshes: list[Mesh] = []
        self.table = np.zeros(16, MESH)
        """Where each mesh lies in the buffers, and the box round it."""
        self.plain = self.table
        """Likewise, for only the triangles that have no coat."""
        self.opaque = self.table.copy()
        self.coated: dict[Coat, NDArray[np.void]] = {}
        """Likewise for each coat's triangles, and in `opaque` for all those that hide fully."""
        self._indices = self._vertices = self._uploaded = 0

    def mesh(self, model: Model) -> Mesh:
        """One mesh for all of a model's shapes. Hashing a model is slow: keep what it returns."""
        if (known := self._models.get(model)) is None:
            known = self._models[model] = self._add_model(model)
        return known

    def _add_model(self, model: Model) -> Mesh:
        """An object has at most one piece of a model. Its vertices come first."""
        vertices, plain = _merge(tuple(s for s in model if not isinstance(s, ModelShape)))
        if not (piece := piece_of(model)):
            return self.add(vertices, plain)
        own, coats = flattened(piece)
        order = sorted(coats, key=lambda coat: coat.alpha != "OPAQUE")
        runs = [plain.astype(np.int64) + len(own), *(np.concatenate(coats[c]) for c in order)]
        mesh = self.add(np.concatenate([own, vertices]), np.concatenate(runs))
        at, start = mesh.number, mesh.first_index + plain.size
        if piece.clips:
            self.table["half"][at] = _UNBOUNDED
        self.plain = self.table.copy() if self.plain is self.table else self.plain
        self.plain[at] = self.opaque[at] = self.table[at]
        self.plain["indices"][at] = plain.size
        self.opaque["indices"][at], self.opaque["first_index"][at] = 0, start
        for coat, run in zip(order, runs[1:], strict=True):
            points = mesh.vertices[run.ravel(), :3]
            low, high = points.min(axis=0), points.max(axis=0)
            box = 0.5 * (low + high), _UNBOUNDED if piece.clips else 0.5 * (high - low)
            table = self.coated.setdefault(coat, np.zeros_like(self.table))
            table[at] = run.size, start, mesh.first_vertex, *box, mesh.radius
            self.opaque["indices"][at] += run.size * (coat.alpha == "OPAQUE")
            start += run.size
        return mesh

    def add(self, vertices: NDArray[np.float32], triangles: NDArray[np.integer]) -> Mesh:
        radius = float(np.linalg.norm(vertices[:, :3], axis=1).max(initial=0.0))
        indices = np.ascontiguousarray(triangles, np.uint32)
        mesh = Mesh(vertices, indices, len(self._meshes), self._indices, self._vertices, radius)
        if mesh.number == len(self.table):
            self._grow()
        points = np.ascontiguousarray(vertices[:, :3].T) if len(vertices) else np.zeros((3, 1))
        low, high = points.min(axis=1), points.max(axis=1)
        box = 0.5 * (low + high), 0.5 * (high - low)
        self.table[mesh.number] = indices.size, mesh.first_index, mesh.first_vertex, *box, radius
        self.plain[mesh.number] = self.table[mesh.number]
        self._meshes.append(mesh)
        self._indices += triangles.size
        self._vertices += len(vertices)
        return mesh

    def _grow(self) -> None:
        def doubled(table: NDArray[np.void]) -> NDArray[np.void]:
            return np.concatenate([table, np.zeros_like(table)])

        self.table, self.opaque = doubled(self.table), doubled(self.opaque)
        self.plain = doubled(self.plain) if self.coated else self.table
        self.coated = {coat: doubled(table) for coat, table in self.coated.items()}

    def upload(self) -> None:
        if self._uploaded == len(self._meshes):
            return
        vertex_bytes, index_bytes = 4 * FLOATS * self._vertices, 4 * self._indices
        full = vertex_bytes > self.vertex_buffer.size or index_bytes > self.index_buffer.size
        # Fresh storage after `clear` too, so that writing never waits for the GPU.
        if full or not self._uploaded:
            self.vertex_buffer.orphan(vertex_bytes * 3 // 2)
            self.index_buffer.orphan(index_bytes * 3 // 2)
            self._uploaded = 0
        for mesh in self._meshes[self._uploaded :]:
            if mesh.triangles.size:
                self.vertex_buffer.write(mesh.vertices, 4 * FLOATS * mesh.first_vertex)
                self.index_buffer.write(mesh.triangles, 4 * mesh.first_index)
        self._uploaded = len(self._meshes)

    def release(self) -> None:
        self.vertex_buffer.release()
        self.index_buffer.release()
