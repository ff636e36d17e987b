"""Instances of any number of meshes, culled and then drawn by one call."""

import struct
from collections.abc import Callable, Sequence

import moderngl
import numpy as np

from drillbay.kernels.jit import Table
from drillbay.render.camera import OPEN_PLAN, Sight
from drillbay.render.instances import Instance
from drillbay.render.kernels.cull import COMMAND, MESH, cull
from drillbay.render.kernels.instance import COUNT, ORIGIN, SHAPE, WRITTEN, Instances, Sink
from drillbay.render.meshes import VERTEX, Mesh, MeshLibrary
from drillbay.render.programs import InstancedArrays, refill

_INSTANCE = tuple((name, 4) for name in ("axis_x", "axis_y", "axis_z", "origin", "tint", "glow"))
_RECORD = struct.Struct(f"{SHAPE[0] * SHAPE[1]}f")


class Layer:
    """Filled with no GL call, and uploaded when it is first drawn after that."""

    def __init__(self, gl: moderngl.Context, library: MeshLibrary, walled: bool = True) -> None:
        """Unless `walled`, it is drawn even in a room that cannot be seen."""
        self._library, self._walled = library, walled
        self.shadowless = 0
        """How many of the last instances cast no shadow."""
        self.instances: Instances = np.zeros((1, *SHAPE), np.float32)
        """The first `count` are in use."""
        self._tally = np.zeros(2, np.int64)
        self._commands = np.zeros(1, COMMAND)
        self._instance_buffer = gl.buffer(reserve=_RECORD.size, dynamic=True)
        self._command_buffer = gl.buffer(reserve=COMMAND.itemsize, dynamic=True)
        meshes = library.vertex_buffer, VERTEX, library.index_buffer
        self._arrays = InstancedArrays(gl, self._instance_buffer, _INSTANCE, meshes)

    @property
    def count(self) -> int:
        return self._tally.item(COUNT)

    def clear(self) -> None:
        self._tally[COUNT] = 0

    def sink(self, more: int = 0) -> Sink:
        """For a kernel that adds at most `more` instances. It is good until the next call."""
        count = self._tally.item(COUNT)
        if count + more > len(self.instances):
            larger = np.zeros((2 * (count + more), *SHAPE), np.float32)
            larger[:count] = self.instances[:count]
            self.instances, self._commands = larger, np.zeros(len(larger), COMMAND)
        return self.instances, self._tally

    def add(self, mesh: Mesh, instance: Instance) -> None:
        instances, at = self.sink(1)[0], self.count
        _RECORD.pack_into(instances.data, at * _RECORD.size, *instance)
        instances[at, ORIGIN, 3] = mesh.number
        self._tally[:] = at + 1, True

    def extend(self, meshes: Mesh | Sequence[Mesh], instances: Instances) -> None:
        """With one mesh for them all, or one for each."""
        end = self.count + len(instances)
        added = self.sink(len(instances))[0][self.count : end]
        added[:] = instances
        added[:, ORIGIN, 3] = (
            meshes.number if isinstance(meshes, Mesh) else [mesh.number for mesh in meshes]
        )
        self._tally[:] = end, True

    def draw(
        self,
        program: moderngl.Program,
        sight: Sight,
        table: Table | None = None,
        before: Callable[[], object] | None = None,
        only: int | None = None,
    ) -> None:
        """`table` is one of the library's, to draw a part of each mesh. `before` is called if
        anything is to be drawn. `only` picks one instance."""
        if not self.count:
            return
        table, commands = self._library.table if table is None else table, self._commands
        first, count = (0, self.count) if only is None else (only, 1)
        count -= self.shadowless if sight.casting else 0
        seen = sight.sides, sight.plan if self._walled else OPEN_PLAN, sight.least
        written, kept = cull(self.instances[first:], count, table, *seen, commands)
        if not written:
            return
        if first:
            commands["first"][0] = first
        if before:
            before()
        if self._tally[WRITTEN]:
            refill(self._instance_buffer, self.instances[: self.count])
            self._tally[WRITTEN] = False
        refill(self._command_buffer, commands[:written])
        array = self._arrays.of(program, sight.eyes)
        array.render_indirect(self._command_buffer, moderngl.TRIANGLES, written)
        sight.calls += 1
        sight.instances += kept

    def release(self) -> None:
        self._arrays.release()
        self._instance_buffer.release()
        self._command_buffer.release()


def compile_culling() -> None:
    """Has the kernel ready, which the first `draw` would otherwise wait for."""
    nothing, sight = np.zeros((0, *SHAPE), np.float32), Sight.boundless()
    cull(nothing, 0, np.zeros(0, MESH), sight.sides, sight.plan, sight.least, np.zeros(0, COMMAND))
