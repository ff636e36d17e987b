"""Instances of any number of meshes, culled and then drawn by one call."""

import struct

import moderngl
import numpy as np

from drillbay.render.camera import Sight
from drillbay.render.instances import Instance
from drillbay.render.kernels.cull import COMMAND, cull
from drillbay.render.kernels.instance import ORIGIN, SHAPE, Instances
from drillbay.render.meshes import VERTEX, Mesh, MeshLibrary
from drillbay.render.programs import InstancedArrays, refill

_INSTANCE = tuple((name, 4) for name in ("axis_x", "axis_y", "axis_z", "origin", "tint", "glow"))
_RECORD = struct.Struct(f"{SHAPE[0] * SHAPE[1]}f")


class Layer:
    """Filled with no GL call, and uploaded when it is first drawn after that."""

    def __init__(self, gl: moderngl.Context, library: MeshLibrary) -> None:
        self._library = library
        self.instances: Instances = np.zeros((1, *SHAPE), np.float32)
        """The first `count` are in use."""
        self.count = 0
        self._commands = np.zeros(1, COMMAND)
        self._uploaded = False
        self._instance_buffer = gl.buffer(reserve=_RECORD.size, dynamic=True)
        self._command_buffer = gl.buffer(reserve=COMMAND.itemsize, dynamic=True)
        meshes = library.vertex_buffer, VERTEX, library.index_buffer
        self._arrays = InstancedArrays(gl, self._instance_buffer, _INSTANCE, meshes)

    def clear(self) -> None:
        self.count = 0

    def room(self, more: int) -> Instances:
        """`instances`, with room for `more` after the first `count`. Call `keep` once written."""
        if self.count + more > len(self.instances):
            larger = np.zeros((2 * (self.count + more), *SHAPE), np.float32)
            larger[: self.count] = self.instances[: self.count]
            self.instances, self._commands = larger, np.zeros(len(larger), COMMAND)
        return self.instances

    def keep(self, count: int) -> None:
        """The first `count` instances are to be drawn, and some have been written."""
        self.count, self._uploaded = count, False

    def add(self, mesh: Mesh, instance: Instance) -> None:
        instances, at = self.room(1), self.count
        _RECORD.pack_into(instances.data, at * _RECORD.size, *instance)
        instances[at, ORIGIN, 3] = mesh.number
        self.keep(at + 1)

    def extend(self, mesh: Mesh, instances: Instances) -> None:
        added = self.room(len(instances))[self.count : self.count + len(instances)]
        added[:] = instances
        added[:, ORIGIN, 3] = mesh.number
        self.keep(self.count + len(added))

    def draw(self, program: moderngl.Program, sight: Sight) -> None:
        if not self.count:
            return
        table, commands = self._library.table, self._commands
        written, kept = cull(self.instances, self.count, table, sight.sides, commands)
        if not written:
            return
        if not self._uploaded:
            refill(self._instance_buffer, self.instances[: self.count])
            self._uploaded = True
        refill(self._command_buffer, commands[:written])
        array = self._arrays.of(program, sight.eyes)
        array.render_indirect(self._command_buffer, moderngl.TRIANGLES, written)
        sight.calls += 1
        sight.instances += kept

    def release(self) -> None:
        self._arrays.release()
        self._instance_buffer.release()
        self._command_buffer.release()
