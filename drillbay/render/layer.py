"""Instances of any number of meshes, drawn by one call."""

from array import array
from collections.abc import Iterable

import moderngl

from drillbay.render.instances import SHAPE, Instance, Instances
from drillbay.render.meshes import VERTEX, Mesh, MeshLibrary

_INSTANCE = tuple((name, 4) for name in ("axis_x", "axis_y", "axis_z", "origin", "tint", "glow"))
_FLOATS = SHAPE[0] * SHAPE[1]


class Layer:
    """Filled with no GL call, and uploaded when it is first drawn after that."""

    def __init__(self, gl: moderngl.Context, library: MeshLibrary) -> None:
        self._gl, self._library = gl, library
        self._instances = array("f")
        self._commands = array("I")
        """Five numbers for each mesh, as glMultiDrawElementsIndirect takes them."""
        self._last: Mesh | None = None
        self._uploaded = False
        self._instance_buffer = gl.buffer(reserve=4 * _FLOATS, dynamic=True)
        self._command_buffer = gl.buffer(reserve=20, dynamic=True)
        self._arrays: dict[int, moderngl.VertexArray] = {}

    def __bool__(self) -> bool:
        return bool(self._commands)

    def clear(self) -> None:
        del self._instances[:], self._commands[:]
        self._last = None

    def add(self, mesh: Mesh, instance: Instance) -> None:
        self._command(mesh, 1, len(self._instances) // _FLOATS)
        self._instances.fromlist(list(instance))

    def extend(self, runs: Iterable[tuple[Mesh, int]], instances: Instances) -> None:
        """`runs` says how many of `instances`, in order, are of each mesh."""
        first = len(self._instances) // _FLOATS
        for mesh, count in runs:
            self._command(mesh, count, first)
            first += count
        self._instances.frombytes(instances.tobytes())

    def update(self, instances: Instances) -> None:
        """Replaces all the instances by as many others."""
        del self._instances[:]
        self._instances.frombytes(instances.tobytes())
        self._uploaded = False

    def draw(self, program: moderngl.Program) -> int:
        """Returns the number of draw calls made."""
        if not self._commands:
            return 0
        if not self._uploaded:
            pairs = (self._instance_buffer, self._instances), (self._command_buffer, self._commands)
            for buffer, content in pairs:
                # Fresh storage, so that writing never waits for the frame that the GPU is on.
                buffer.orphan(max(buffer.size, 4 * len(content)))
                buffer.write(content)
            self._uploaded = True
        if program.glo not in self._arrays:
            self._arrays[program.glo] = self._bind(program)
        self._arrays[program.glo].render_indirect(
            self._command_buffer, moderngl.TRIANGLES, len(self._commands) // 5
        )
        return 1

    def release(self) -> None:
        for vertex_array in self._arrays.values():
            vertex_array.release()
        self._instance_buffer.release()
        self._command_buffer.release()

    def _command(self, mesh: Mesh, count: int, first: int) -> None:
        self._uploaded = False
        if mesh is self._last:
            self._commands[-4] += count
            return
        self._last = mesh
        self._commands.fromlist(
            [mesh.triangles.size, count, mesh.first_index, mesh.first_vertex, first]
        )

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
