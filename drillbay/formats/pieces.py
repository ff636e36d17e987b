"""The part of a model that one object draws."""

from dataclasses import dataclass, field

import numpy as np

from drillbay.formats.gltf.model import Clip, Matrix, Model
from drillbay.formats.gltf.posing import draws_of
from drillbay.formats.scene import Shape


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


@dataclass(frozen=True)
class ModelShape(Shape):
    """It is only drawn. Its `points` are two opposite corners of the box round it, at rest."""

    piece: Piece = field(kw_only=True)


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
