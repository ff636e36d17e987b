"""A unit's geometry as arrays, for a host that draws it or its highlights."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drillbay.formats.equipment.installation import Unit
from drillbay.formats.equipment.pieces import anatomy_of
from drillbay.formats.pieces import ModelShape
from drillbay.formats.scene import Shape
from drillbay.kernels.rotation import Frame, Quat, compose, from_euler, relative, rotate
from drillbay.kernels.vector import X, Y, Z
from drillbay.render.kernels.palette import linear
from drillbay.render.model_meshes import flattened
from drillbay.render.solids import solid
from drillbay.scenario.equipment.stances import stances
from drillbay.scenario.equipment.values import Values


class Mesh(NamedTuple):
    name: str
    """Its part's id, or "" for the body."""
    visible: bool
    positions: NDArray[np.float32]
    normals: NDArray[np.float32]
    colors: NDArray[np.float32]
    """Linear RGB, for each vertex."""
    triangles: NDArray[np.int64]


def meshes_of(
    unit: Unit, values: Values, frame_of: Callable[[str], Frame | None]
) -> dict[str, list[Mesh]]:
    """Where `frame_of` does not know an object, it stands as its values would leave it."""
    frames = {"": frame_of(unit.id) or unit.frame}
    visible = _meshes("", True, anatomy_of(unit).body, frames[""])
    all_stances = stances(unit, values)
    parts: dict[str, list[Mesh]] = {e.piece.name: [] for e in all_stances if e.piece.is_picked}
    for piece, pose, shown, _ in all_stances:
        carrier = piece.carrier
        rest = relative(carrier.frame, piece.frame) if carrier else piece.frame
        rest = compose(frames[carrier.suffix if carrier else ""], rest)
        posed = compose(rest, (pose.position, from_euler(pose.rotation)))
        frames[piece.suffix] = frame = frame_of(unit.id + piece.suffix) or posed
        meshes = _meshes(piece.name, shown, piece.shapes, frame)
        visible += meshes if shown else []
        for name in {piece.name, piece.hotspot.part if piece.hotspot else ""} & parts.keys():
            parts[name] += meshes
    wholes = [each.piece.name for each in all_stances if each.piece.is_whole]
    return parts | {name: list(visible) for name in wholes or [""]}


def _meshes(name: str, visible: bool, shapes: tuple[Shape, ...], frame: Frame) -> list[Mesh]:
    drawn = tuple(shape for shape in shapes if shape.when in ("always", "loose"))
    if not drawn:
        return []
    (vertices, triangles), turn = _merged(drawn), _axes(frame[1])
    columns = vertices[:, :3] @ turn + frame[0], vertices[:, 3:6] @ turn, vertices[:, 6:]
    positions, normals, colors = (each.astype(np.float32) for each in columns)
    return [Mesh(name, visible, positions, normals, colors, triangles.copy())]


@lru_cache(maxsize=256)
def _merged(shapes: tuple[Shape, ...]) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """Each vertex is a position, a normal and a colour."""
    blocks, faces, start = [], [], 0
    for shape in shapes:
        if isinstance(shape, ModelShape):
            vertices, coats = flattened(shape.piece)
            block = vertices[:, :9].astype(np.float64)
            triangles = np.concatenate([each for coat in coats.values() for each in coat])
        else:
            part, turn = solid(shape), _axes(shape.orientation)
            colors = np.broadcast_to(linear(shape.material.color), part.positions.shape)
            block = np.hstack([part.positions @ turn + shape.position, part.normals @ turn, colors])
            triangles = part.triangles
        blocks.append(block)
        faces.append(triangles.astype(np.int64) + start)
        start += len(block)
    return np.concatenate(blocks), np.concatenate(faces)


def _axes(orientation: Quat) -> NDArray[np.float64]:
    return np.array([rotate(orientation, axis) for axis in (X, Y, Z)])
