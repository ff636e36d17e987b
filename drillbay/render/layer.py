"""Instances of any number of meshes, drawn by one call."""

import struct
from collections.abc import Iterable

import moderngl

from drillbay.render.instances import SHAPE, Instance, Instances
from drillbay.render.meshes import VERTEX, Mesh, MeshLibrary

_INSTANCE = tuple((name, 4) for name in ("axis_x", "axis_y", "axis_z", "origin", "tint", "glow"))
_RECORD = struct.Struct(f"{SHAPE[0] * SHAPE[1]}f")
_COMMAND = struct.Struct("5I")
"""An indirect draw: indices, instances, first index, first vertex and first instance."""


class Layer:
    """Filled with no GL call, and uploaded when it is first drawn after that."""

    def __init__(self, gl: moderngl.Context, library: MeshLibrary) -> None:
        self._gl, self._library = gl, library
        self._instances = bytearray()
        self._commands = bytearray()
        self._last: Mesh | None = None
        """More instances of this mesh join the last command."""
        self._count = self._run_start = 0
        self._uploaded = False
        self._instance_buffer = gl.buffer(reserve=_RECORD.size, dynamic=True)
        self._command_buffer = gl.buffer(reserve=_COMMAND.size, dynamic=True)
        self._arrays: dict[int, moderngl.VertexArray] = {}

    def __bool__(self) -> bool:
        return bool(self._commands)

    def clear(self) -> None:
        if self._commands:
            self._instances, self._commands = bytearray(), bytearray()
            self._last, self._count = None, 0

    def add(self, mesh: Mesh, instance: Instance) -> None:
        self._command(mesh, 1)
        self._instances += _RECORD.pack(*instance)

    def extend(self, runs: Iterable[tuple[Mesh, int]], instances: Instances) -> None:
        """`runs` says how many of `instances`, in order, are of each mesh."""
        for mesh, count in runs:
            self._command(mesh, count)
        self._instances += instances.tobytes()

    def update(self, instances: Instances) -> None:
        """Replaces all the instances by as many others."""
        self._instances, self._uploaded = bytearray(instances.tobytes()), False

    def draw(self, program: moderngl.Program) -> int:
        """Returns the number of draw calls made."""
        if not self._commands:
            return 0
        if not self._uploaded:
            pairs = (self._instance_buffer, self._instances), (self._command_buffer, self._commands)
            for buffer, content in pairs:
                # Fresh storage, so that writing never waits for the frame that the GPU is on.
                buffer.orphan(max(buffer.size, len(content)))
                buffer.write(content)
            self._uploaded = True
        if program.glo not in self._arrays:
            self._arrays[program.glo] = self._bind(program)
        self._arrays[program.glo].render_indirect(
            self._command_buffer, moderngl.TRIANGLES, len(self._commands) // _COMMAND.size
        )
        return 1

    def release(self) -> None:
        for vertex_array in self._arrays.values():
            vertex_array.release()
        self._instance_buffer.release()
        self._command_buffer.release()

    def _command(self, mesh: Mesh, count: int) -> None:
        if mesh is self._last:
            del self._commands[-_COMMAND.size :]
        else:
            self._last, self._run_start = mesh, self._count
        self._count += count
        self._commands += _COMMAND.pack(
            mesh.triangles.size,
            self._count - self._run_start,
            mesh.first_index,
            mesh.first_vertex,
            self._run_start,
        )
        self._uploaded = False

    def _bind(self, program: moderngl.Program) -> moderngl.VertexArray:
        content = []
        sources = (
            (self._library.vertex_buffer, VERTEX, ""),
            (self._instance_buffer, _INSTANCE, "/i"),
        )
        for buffer, attributes, rate in sources:
            used = [name for name, _ in attributes if program.get(name, None) is not None]
            layout = " ".join(f"{n}f" if name in used else f"{n}x4" for name, n in attributes)
            content.append((buffer, layout + rate, *used))
        return self._gl.vertex_array(program, content, self._library.index_buffer, 4)
