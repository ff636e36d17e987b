"""Builds GL programs from the files in shaders/, and feeds them."""

import re
from collections.abc import Sequence
from importlib.resources import files
from typing import TypeAlias

import moderngl
import numpy as np
from numpy.typing import ArrayLike

Layout: TypeAlias = Sequence[tuple[str, int]]
"""A record's attributes, and the floats of each."""

_INCLUDE = re.compile(r'^#include "(.+)"$', re.MULTILINE)


def _source(name: str, included: set[str]) -> str:
    """A file that is included twice counts once."""
    if name in included:
        return ""
    included.add(name)
    text = (files("drillbay.render") / "shaders" / name).read_text(encoding="utf-8")
    return _INCLUDE.sub(lambda found: _source(found[1], included), text)


def write_floats(program: moderngl.Program, name: str, values: ArrayLike) -> None:
    """Sets a uniform array, or a matrix given column by column."""
    uniform = program[name]
    assert isinstance(uniform, moderngl.Uniform)
    uniform.write(np.asarray(values, np.float32).tobytes())


def build_program(
    gl: moderngl.Context, vertex: str, fragment: str, defines: Sequence[str] = ()
) -> moderngl.Program:
    """`defines` are names for `#ifdef`."""

    def defined(file: str) -> str:
        version, body = _source(file, set()).split("\n", 1)
        return "\n".join([version, *(f"#define {name}" for name in defines), body])

    return gl.program(defined(f"{vertex}.vert.glsl"), defined(f"{fragment}.frag.glsl"))


def build_compute(gl: moderngl.Context, name: str) -> moderngl.ComputeShader:
    return gl.compute_shader(_source(f"{name}.comp.glsl", set()))


def refill(buffer: moderngl.Buffer, content: np.ndarray) -> None:
    # Fresh storage, so that writing never waits for the frame that the GPU is on.
    buffer.orphan(max(buffer.size, content.nbytes))
    buffer.write(content)


class InstancedArrays:
    """Vertex arrays over one buffer of instances, each of which is drawn once for each eye."""

    def __init__(
        self,
        gl: moderngl.Context,
        instances: moderngl.Buffer,
        layout: Layout,
        meshes: tuple[moderngl.Buffer, Layout, moderngl.Buffer] | None = None,
    ) -> None:
        """`meshes` are the vertices, their layout and their indices."""
        self._gl, self._instances, self._layout, self._meshes = gl, instances, layout, meshes
        self._arrays: dict[tuple[int, int], moderngl.VertexArray] = {}

    def of(self, program: moderngl.Program, eyes: int) -> moderngl.VertexArray:
        key = program.glo, eyes
        if key not in self._arrays:
            indices = self._meshes[2] if self._meshes else None
            self._arrays[key] = array = self._gl.vertex_array(program, [], indices, 4)
            _attach(array, self._instances, self._layout, eyes)
            if self._meshes:
                _attach(array, *self._meshes[:2], 0)
        return self._arrays[key]

    def release(self) -> None:
        for array in self._arrays.values():
            array.release()


def _attach(
    array: moderngl.VertexArray, buffer: moderngl.Buffer, layout: Layout, divisor: int
) -> None:
    offset, stride = 0, 4 * sum(floats for _, floats in layout)
    for name, floats in layout:
        attribute = array.program.get(name, None)
        if isinstance(attribute, moderngl.Attribute):
            place = attribute.location
            array.bind(
                place, "f", buffer, f"{floats}f", offset=offset, stride=stride, divisor=divisor
            )
        offset += 4 * floats
