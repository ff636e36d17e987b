"""Plays models' clips: a kernel poses the nodes, and a compute shader moves the vertices.

It rewrites the meshes themselves, so shadows, outlines and ghosts need know nothing of it.
"""

from collections.abc import Iterable
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from drillbay.components.motion import Motion
from drillbay.formats.gltf.model import ROTATION, SCALE, TRANSLATION, WEIGHTS
from drillbay.formats.gltf.posing import Draw, draws_of, product
from drillbay.formats.pieces import Piece, moving_nodes
from drillbay.kernels.jit import NONE
from drillbay.render.kernels.clips import BONE, CHANNEL, NODE, pose_rigs
from drillbay.render.meshes import FLOATS, MeshLibrary
from drillbay.render.programs import build_compute, refill
from drillbay.sim.simulation import Simulation

_SOURCE = np.dtype(
    [
        *(("position", "<f4", 3), ("vertex", "<i4"), ("normal", "<f4", 3), ("first_change", "<i4")),
        *(("bones", "<i4", 4), ("shares", "<f4", 4), ("targets", "<i4"), ("first_weight", "<i4")),
        ("padding", "<i4", 2),
    ]
)
_OFFSETS = {TRANSLATION: 0, ROTATION: 3, SCALE: 7, WEIGHTS: 10}
"""Of each in a node's run of the state."""
_GROUP, _ROW_OF_GROUPS = 64, 1024


class _Arrays:
    """All the rigs of a scene, laid end to end."""

    def __init__(self) -> None:
        self.state: list[float] = []
        self.nodes: list[tuple[Any, ...]] = []
        self.bones: list[tuple[Any, ...]] = []
        self.channels: list[tuple[Any, ...]] = []
        self.sources: list[NDArray[np.void]] = []
        self.keys: list[NDArray[Any]] = [np.zeros(0)]
        self.changes: list[NDArray[Any]] = [np.zeros(6, np.float32)]
        self._keys, self._changes = 0, 1

    def add(self, piece: Piece, row: int, vertex: int) -> None:
        model, numbers, starts = piece.model, {NONE: NONE}, {}
        for at in moving_nodes(model, piece.nodes):
            node = model.nodes[at]
            numbers[at], starts[at] = len(self.nodes), len(self.state)
            matrix = product(piece.matrix, node.matrix) if node.parent == NONE else node.matrix
            self.nodes.append((numbers[node.parent], starts[at], matrix[:3], 0.0))
            self.state += (*node.placing, *node.weights)
        for clip in piece.clips:
            timing = row, clip.duration, piece.loops
            for node_at, path, interpolation, times, values in clip.channels:
                if node_at in starts:
                    how = interpolation, path == ROTATION, self._keys, len(times)
                    target = starts[node_at] + _OFFSETS[path], values.shape[1]
                    self.channels.append((*timing, *how, *target))
                    self.keys += times, values.ravel()
                    self._keys += times.size + values.size
        for draw in draws_of(model, piece.nodes):
            self._add_vertices(draw, vertex, starts[draw.node] + _OFFSETS[WEIGHTS])
            bones = zip(draw.bone_nodes, draw.binds, strict=True)
            self.bones += ((numbers[at], bind[:3]) for at, bind in bones)
            vertex += len(draw.primitive.positions)

    def _add_vertices(self, draw: Draw, vertex: int, first_weight: int) -> None:
        primitive, (targets, count, _) = draw.primitive, draw.primitive.targets.shape
        sources = np.zeros(count, _SOURCE)
        sources["position"], sources["normal"] = primitive.positions, primitive.normals
        sources["vertex"] = vertex + np.arange(count)
        sources["bones"] = primitive.joints if draw.skinned else 0
        sources["bones"] += len(self.bones)
        sources["shares"] = primitive.weights if draw.skinned else (1.0, 0.0, 0.0, 0.0)
        sources["targets"], sources["first_weight"] = targets, first_weight
        sources["first_change"] = self._changes + targets * np.arange(count)
        self.sources.append(sources)
        self.changes.append(primitive.targets.transpose(1, 0, 2).ravel())
        self._changes += targets * count


class Rigs:
    def __init__(
        self,
        gl: moderngl.Context,
        library: MeshLibrary,
        played: Iterable[tuple[Piece, int, int]],
    ) -> None:
        """Each piece comes with its entity's row, and its first vertex in the library."""
        self._gl, self._library, arrays = gl, library, _Arrays()
        for each in played:
            arrays.add(*each)
        self._channels, self._keys = np.array(arrays.channels, CHANNEL), np.concatenate(arrays.keys)
        self._state, self._nodes = np.array(arrays.state), np.array(arrays.nodes, NODE)
        self._bones = np.array(arrays.bones, BONE)
        self._palette = np.zeros((len(self._bones), 3, 4), np.float32)
        sources = np.concatenate(arrays.sources)
        contents = sources, np.concatenate(arrays.changes), self._palette, self._state
        self._buffers = [gl.buffer(content.tobytes()) for content in contents]
        self._groups = -(-len(sources) // _GROUP)
        self._shader = build_compute(gl, "deform")
        self._shader["stride"] = FLOATS

    def prepare(self, sim: Simulation, blend: float) -> None:
        motions, posed = sim.world.table(Motion), (self._nodes, self._bones, self._palette)
        behind = (1.0 - blend) / sim.rate
        pose_rigs(self._channels, self._keys, motions, self._state, *posed, behind)

    def deform(self) -> None:
        refill(self._buffers[2], self._palette)
        refill(self._buffers[3], self._state.astype(np.float32))
        for binding, buffer in enumerate((self._library.vertex_buffer, *self._buffers)):
            buffer.bind_to_storage_buffer(binding)
        self._shader.run(min(self._groups, _ROW_OF_GROUPS), -(-self._groups // _ROW_OF_GROUPS))
        self._gl.memory_barrier()

    def release(self) -> None:
        self._shader.release()
        for buffer in self._buffers:
            buffer.release()
