"""A model as it has been read. Its arrays are shared, and never written to."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Singles: TypeAlias = NDArray[np.float32]
Matrix: TypeAlias = NDArray[np.float64]
"""4 x 4, for column vectors, or a stack of them."""

TRANSLATION, ROTATION, SCALE, WEIGHTS = range(4)
STEP, LINEAR, CUBIC = range(3)
MAPS = ("color", "finish", "normal", "occlusion", "emission")


class Map(NamedTuple):
    image: bytes
    """A PNG, a JPEG or a WebP."""
    coordinates: int
    """0 or 1: which pair of a primitive's `uvs` it takes."""
    transform: tuple[float, ...]
    """Of those coordinates: two rows of three."""
    wrap: tuple[int, int]
    filters: tuple[int, int]
    """Minifying and magnifying. Like `wrap`, they are GL's constants."""


class Coat(NamedTuple):
    """What of a material cannot be kept in its vertices."""

    alpha: Literal["OPAQUE", "MASK", "BLEND"] = "OPAQUE"
    cutoff: float = 0.5
    double_sided: bool = False
    unlit: bool = False
    maps: tuple[Map | None, ...] = (None,) * len(MAPS)
    normal_scale: float = 1.0
    occlusion_strength: float = 1.0


class Material(NamedTuple):
    """Colours are linear."""

    color: tuple[float, ...] = (1.0, 1.0, 1.0, 1.0)
    metal: float = 1.0
    rough: float = 1.0
    emission: tuple[float, ...] = (0.0, 0.0, 0.0)
    coat: Coat = Coat()
    sets: tuple[int, ...] = ()
    """The numbers of the TEXCOORD attributes that its maps take."""


@dataclass(frozen=True, eq=False)
class Primitive:
    triangles: NDArray[np.int64]
    positions: Singles
    normals: Singles
    uvs: Singles
    """Two pairs for each vertex."""
    colors: Singles
    material: Material
    targets: Singles
    """For each morph target and vertex, the change of the position and then of the normal."""
    joints: NDArray[np.int64] | None
    weights: Singles | None
    """With `joints`, four for each vertex. They sum to 1."""


class Skin(NamedTuple):
    joints: tuple[int, ...]
    inverse_binds: Matrix


@dataclass(frozen=True, eq=False)
class Node:
    name: str
    object_id: str
    """From its extras."""
    parent: int
    """Its index among the nodes, or -1."""
    matrix: Matrix
    placing: tuple[float, ...]
    """A translation, a quaternion and a scale. They act before `matrix`."""
    primitives: tuple[Primitive, ...]
    weights: tuple[float, ...]
    skin: Skin | None
    copies: Matrix
    """Where its mesh is drawn in its own frame: once, unless it is instanced."""
    tag: str = ""
    """Its `objectId`, whatever the case of that key's letters."""


class Channel(NamedTuple):
    node: int
    path: int
    interpolation: int
    times: Singles
    values: Singles
    """A row for each time, or for a cubic three: the tangent in, the value and the tangent out."""


@dataclass(frozen=True, eq=False)
class Clip:
    name: str
    channels: tuple[Channel, ...]

    @property
    def duration(self) -> float:
        return max((float(channel.times[-1]) for channel in self.channels), default=0.0)


@dataclass(frozen=True, eq=False)
class Model:
    nodes: tuple[Node, ...]
    order: tuple[int, ...]
    """All the nodes, each after its parent."""
    shown: tuple[int, ...]
    """Those of the default scene, likewise."""
    clips: tuple[Clip, ...]

    @property
    def triangles(self) -> int:
        return self.triangles_of(self.shown)

    def triangles_of(self, indices: tuple[int, ...]) -> int:
        nodes = (self.nodes[at] for at in indices)
        return sum(len(n.copies) * len(p.triangles) for n in nodes for p in n.primitives)
