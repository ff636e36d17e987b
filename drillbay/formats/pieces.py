"""The part of a model that one object draws."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from drillbay.formats.gltf.model import Clip, Matrix, Model
from drillbay.formats.gltf.posing import draws_of
from drillbay.formats.scene import ObjectSpec, Shape


@dataclass(frozen=True)
class Piece:
    model: Model
    nodes: tuple[int, ...]
    placing: tuple[float, ...]
    """From the model's frame to the object's: a matrix, row after row."""
    clips: tuple[Clip, ...] = ()
    loops: bool = True
    player: str = ""
    """With clips, the object's id, since no other can share its vertices."""

    @property
    def matrix(self) -> Matrix:
        return np.reshape(self.placing, (4, 4))


class Origin(NamedTuple):
    """Where in a pack's assets a piece is cut from."""

    asset: str = ""
    """Empty for a model that the runtime has made."""
    names: tuple[str, ...] = ()
    """Its node's name and `objectId`, where it has them."""
    whole: bool = True
    follows: bool = False
    """It plays the asset's clips: it has no animation of its own, and does not come off."""


@dataclass(frozen=True)
class ModelShape(Shape):
    """It is only drawn. Its `points` are two opposite corners of the box round it, at rest."""

    piece: Piece = field(kw_only=True)
    origin: Origin = field(default=Origin(), kw_only=True, compare=False)
    """Equal pieces of two assets still share a mesh."""


def model_shape(spec: ObjectSpec) -> ModelShape | None:
    """An object has at most one."""
    return next((shape for shape in spec.shapes if isinstance(shape, ModelShape)), None)


def moving_nodes(model: Model, nodes: tuple[int, ...]) -> list[int]:
    """All whose motion would move what `nodes` draw, each after its parent."""
    found = {*nodes, *(bone for draw in draws_of(model, nodes) for bone in draw.bone_nodes)}
    for at in reversed(model.order):
        if at in found:
            found.add(model.nodes[at].parent)
    return [at for at in model.order if at in found]


def playable(model: Model, nodes: tuple[int, ...], clips: tuple[Clip, ...]) -> tuple[Clip, ...]:
    """Those that move `nodes`, less any that would fight an earlier one, as a walk does a run."""
    moving, taken, kept = set(moving_nodes(model, nodes)), set[tuple[int, int]](), []
    for clip in clips:
        targets = {(channel.node, channel.path) for channel in clip.channels}
        if not targets & taken:
            taken |= targets
            kept += [clip] if any(node in moving for node, _ in targets) else []
    return tuple(kept)
