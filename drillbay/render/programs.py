"""Builds GL programs from the files in shaders/."""

import re
from collections.abc import Sequence
from importlib.resources import files

import moderngl
import numpy as np
from numpy.typing import ArrayLike

_INCLUDE = re.compile(r'^#include "(.+)"$', re.MULTILINE)


def _source(name: str) -> str:
    text = (files("drillbay.render") / "shaders" / name).read_text(encoding="utf-8")
    return _INCLUDE.sub(lambda found: _source(found[1]), text)


def write_floats(program: moderngl.Program, name: str, values: ArrayLike) -> None:
    """Sets a uniform array, or a matrix given column by column."""
    uniform = program[name]
    assert isinstance(uniform, moderngl.Uniform)
    uniform.write(np.asarray(values, np.float32).tobytes())


def build_program(
    gl: moderngl.Context, vertex: str, fragment: str, defines: Sequence[str] = ()
) -> moderngl.Program:
    """`defines` are names for the fragment shader's `#ifdef`."""
    version, body = _source(f"{fragment}.frag.glsl").split("\n", 1)
    return gl.program(
        vertex_shader=_source(f"{vertex}.vert.glsl"),
        fragment_shader="\n".join([version, *(f"#define {name}" for name in defines), body]),
    )
