"""A mesh's primitives, each as indexed triangles with every attribute filled in."""

from dataclasses import replace
from itertools import count, takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from drillbay.formats.gltf import draco
from drillbay.formats.gltf.accessors import Accessors, as_floats
from drillbay.formats.gltf.document import Entry
from drillbay.formats.gltf.limits import MOST_TRIANGLES
from drillbay.formats.gltf.materials import Materials
from drillbay.formats.gltf.model import Primitive, Singles

_TRIANGLES, _STRIP, _FAN = 4, 5, 6
_INFLUENCES = 4


class _Attributes:
    def __init__(self, entry: Entry, accessors: Accessors) -> None:
        self.entry, self._accessors = entry.entry("attributes"), accessors
        self.triangles: NDArray[np.int64] | None = None
        self._unpacked: dict[str, Any] = {}
        if draco.DRACO in entry.entry("extensions"):
            self.triangles, self._unpacked = draco.unpack(entry.extension(draco.DRACO), accessors)
        self.count = 0
        self.positions = self.read("POSITION", 3)
        self.count = len(self.positions)

    def read(self, name: str, *widths: int, owner: Entry | None = None) -> Singles:
        if owner is None and name in self._unpacked:
            array = as_floats(self._unpacked[name], self.entry.follow(name, "accessors"))
        else:
            array = self._accessors.floats(owner or self.entry, name, *widths)
        if self.count not in (0, len(array)) or array.shape[-1] not in widths or not len(array):
            cause = "it does not have one element for each position. Export the model again."
            (owner or self.entry).refuse(cause, name)
        return array


def read_primitive(entry: Entry, accessors: Accessors, materials: Materials) -> Primitive | None:
    """None for one that draws no triangle."""
    mode = entry.choice("mode", {mode: mode for mode in range(_FAN + 1)}, _TRIANGLES)
    if mode < _TRIANGLES:
        entry.warn("points and lines are not drawn. Give them a thickness, as a mesh.")
    if mode < _TRIANGLES or "POSITION" not in entry.entry("attributes"):
        return None
    given, material = _Attributes(entry, accessors), materials.of(entry)
    triangles = _triangles(entry, mode, given, accessors)
    if not len(triangles):
        return None
    accessors.spend(8 * given.count, entry)
    uvs, colors = np.zeros((given.count, 4), np.float32), np.ones((given.count, 4), np.float32)
    for pair, number in enumerate(material.sets):
        if (name := f"TEXCOORD_{number}") in given.entry:
            uvs[:, 2 * pair : 2 * pair + 2] = given.read(name, 2)
        else:
            given.entry.warn(f"its material has a texture, but it has no {name}. Unwrap it.")
    if "COLOR_0" in given.entry:
        painted = given.read("COLOR_0", 3, 4)
        colors[:, : painted.shape[1]] = np.clip(painted, 0.0, 1.0)
    smooth = "NORMAL" in given.entry
    normals = given.read("NORMAL", 3) if smooth else given.positions
    targets, skinning = _targets(entry, given, accessors), _skinning(given)
    read = Primitive(triangles, given.positions, normals, uvs, colors, material, targets, *skinning)
    if not smooth:
        accessors.spend(triangles.size * (14 + 6 * len(targets)), entry)
    return read if smooth else _faceted(read)


def _triangles(
    entry: Entry, mode: int, given: _Attributes, accessors: Accessors
) -> NDArray[np.int64]:
    if given.triangles is not None:
        indices, mode = given.triangles.ravel(), _TRIANGLES
    elif "indices" in entry:
        indices = accessors.integers(entry, "indices", 1)[:, 0]
    else:
        indices = np.arange(given.count)
    if (indices >= given.count).any():
        entry.refuse(f"it names vertex {indices.max():,} of {given.count:,}. Export it again.")
    if (found := len(indices) // 3 if mode == _TRIANGLES else len(indices) - 2) > MOST_TRIANGLES:
        entry.refuse(f"it has {found:,} triangles, and the limit is {MOST_TRIANGLES:,}.")
    if mode == _TRIANGLES:
        if len(indices) % 3:
            entry.refuse(f"its {len(indices):,} corners are not whole triangles. Export it again.")
        return indices.reshape(-1, 3)
    at = np.arange(max(found, 0))
    corners = (at, at + 1 + at % 2, at + 2 - at % 2) if mode == _STRIP else (at + 1, at + 2, 0 * at)
    return indices[np.stack(corners, axis=1)]


def _targets(entry: Entry, given: _Attributes, accessors: Accessors) -> Singles:
    targets = entry.entries("targets")
    accessors.spend(6 * len(targets) * given.count, entry)
    changes = np.zeros((len(targets), given.count, 6), np.float32)
    for target, change in zip(targets, changes, strict=True):
        for start, name in ((0, "POSITION"), (3, "NORMAL")):
            if name in target:
                change[:, start : start + 3] = given.read(name, 3, owner=target)
        if any(name.startswith(("COLOR", "TEXCOORD")) for name in target.data):
            target.warn("only positions and normals morph. Its other attributes stay as they are.")
    return changes


def _skinning(given: _Attributes) -> tuple[NDArray[np.int64] | None, Singles | None]:
    sets = list(takewhile(lambda number: f"JOINTS_{number}" in given.entry, count()))
    if not sets:
        return None, None
    joints = np.hstack([given.read(f"JOINTS_{number}", 4) for number in sets]).astype(np.int64)
    weights = np.hstack([given.read(f"WEIGHTS_{number}", 4) for number in sets]).clip(0.0)
    if (np.count_nonzero(weights, axis=1) > _INFLUENCES).any():
        given.entry.warn(f"a vertex follows only its {_INFLUENCES} heaviest joints.")
    heaviest = np.argsort(-weights, axis=1, kind="stable")[:, :_INFLUENCES]
    joints, weights = (np.take_along_axis(each, heaviest, 1) for each in (joints, weights))
    weights[weights[:, 0] == 0.0, 0] = 1.0
    total = (weights[:, 0] + weights[:, 1]) + (weights[:, 2] + weights[:, 3])
    return np.where(weights > 0.0, joints, 0), weights / total[:, None]


def _faceted(primitive: Primitive) -> Primitive:
    """With no normals of its own, each triangle is flat."""
    corners = primitive.triangles.ravel()
    positions, targets = primitive.positions[corners], primitive.targets[:, corners]
    normals = _facing(positions)
    for change in targets:
        change[:, 3:] = _facing(positions + change[:, :3]) - normals

    def spread(array: NDArray[Any] | None) -> Any:
        return None if array is None else array[corners]

    others = {n: spread(getattr(primitive, n)) for n in ("uvs", "colors", "joints", "weights")}
    triangles = np.arange(len(corners)).reshape(-1, 3)
    return replace(
        primitive,
        triangles=triangles,
        positions=positions,
        normals=normals,
        targets=targets,
        **others,
    )


def _facing(corners: Singles) -> Singles:
    a, b, c = (corners[at::3].astype(np.float64) for at in range(3))
    areas = np.cross(b - a, c - a)
    units = areas / np.maximum(np.linalg.norm(areas, axis=1, keepdims=True), 1e-300)
    return np.repeat(units, 3, axis=0).astype(np.float32)
