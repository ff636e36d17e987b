"""Writes a node tree as binary glTF, with one primitive for each material of a node."""

import json
import struct
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .finishes import Material
from .mesh import Floats, Mesh, Node, joined

_CLIP, _CLIP_SECONDS = "Run", 2.0
_KINDS = {"int8": 5120, "uint8": 5121, "uint16": 5123, "float32": 5126}
_VERTICES, _INDICES = 34962, 34963
_QUANTISED = ["KHR_mesh_quantization"]


def encoded(root: Node) -> bytes:
    file = _File()
    top = file.add(root)
    document = {
        "asset": {"version": "2.0", "generator": "drillbay"},
        "extensionsUsed": _QUANTISED,
        "extensionsRequired": _QUANTISED,
        "scene": 0,
        "scenes": [{"nodes": [top]}],
        "nodes": file.nodes,
        "meshes": file.meshes,
        "materials": [_described(material) for material in file.materials],
        "animations": [{"name": _CLIP, "channels": file.channels, "samplers": file.samplers}],
        "accessors": file.accessors,
        "bufferViews": file.views,
        "buffers": [{"byteLength": len(file.buffer)}],
    }
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(file.buffer), b"BIN\0") + file.buffer
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def _described(material: Material) -> dict[str, Any]:
    factors = {"metallicFactor": material.metal, "roughnessFactor": material.rough}
    return {
        "name": material.name,
        "pbrMetallicRoughness": factors,
        "doubleSided": material.two_sided,
    }


def _colours(mesh: Mesh) -> Floats:
    """glTF's vertex colours are linear. The curve is sRGB's, above its darkest few values."""
    stops = np.array([[*each.to_bytes(3), 255] for each in (mesh.finish.colour, *mesh.finish.aft)])
    x = mesh.points[:, 0]
    places = np.linspace(x.min(), x.max(), len(stops))
    blended = np.column_stack([np.interp(x, places, channel) for channel in stops.T])
    return np.asarray(np.rint(255.0 * ((blended / 255.0 + 0.055) / 1.055) ** 2.4))


class _File:
    def __init__(self) -> None:
        self.buffer = bytearray()
        self.materials: list[Material] = []
        self.nodes: list[dict[str, Any]] = []
        self.meshes: list[dict[str, Any]] = []
        self.accessors: list[dict[str, Any]] = []
        self.views: list[dict[str, Any]] = []
        self.channels: list[dict[str, Any]] = []
        self.samplers: list[dict[str, Any]] = []

    def add(self, node: Node) -> int:
        entry: dict[str, Any] = {"name": node.name, "translation": node.position}
        if node.children:
            entry["children"] = [self.add(child) for child in node.children]
        if node.object_id:
            entry["extras"] = {"objectId": node.object_id}
        if node.meshes:
            used = dict.fromkeys(mesh.finish.material for mesh in node.meshes)
            primitives = [self._primitive(node.meshes, material) for material in used]
            entry["mesh"] = len(self.meshes)
            self.meshes.append({"name": node.name, "primitives": primitives})
        if node.turns:
            self._spin(len(self.nodes), node.turns)
        self.nodes.append(entry)
        return len(self.nodes) - 1

    def _primitive(self, meshes: Sequence[Mesh], material: Material) -> dict[str, Any]:
        if material not in self.materials:
            self.materials.append(material)
        parts = [mesh for mesh in meshes if mesh.finish.material == material]
        whole = joined(parts)
        colours = np.concatenate([_colours(part) for part in parts])
        # Each vertex of an attribute must start on a multiple of four bytes.
        normals = np.pad(np.rint(127.0 * whole.normals), ((0, 0), (0, 1)))
        attributes = {
            "POSITION": self._store(whole.points.round(6).astype("<f4"), "VEC3", _VERTICES),
            "NORMAL": self._store(normals.astype("i1"), "VEC3", _VERTICES),
            "COLOR_0": self._store(colours.astype("u1"), "VEC4", _VERTICES),
        }
        indices = self._store(whole.triangles.reshape(-1, 1).astype("<u2"), "SCALAR", _INDICES)
        return {
            "attributes": attributes,
            "indices": indices,
            "material": self.materials.index(material),
        }

    def _spin(self, node: int, turns: int) -> None:
        """A key every quarter turn, so that the short way round is always the right one."""
        shares = np.linspace(0.0, 1.0, 4 * turns + 1)[:, None]
        halves = np.pi * turns * shares
        keys = np.hstack([np.sin(halves), 0.0 * halves, 0.0 * halves, np.cos(halves)])
        times = self._store((_CLIP_SECONDS * shares).astype("<f4"), "SCALAR")
        target = {"node": node, "path": "rotation"}
        self.channels.append({"sampler": len(self.samplers), "target": target})
        self.samplers.append(
            {"input": times, "output": self._store(keys.round(7).astype("<f4"), "VEC4")}
        )

    def _store(self, rows: NDArray[Any], kind: str, target: int = 0) -> int:
        view = {"buffer": 0, "byteOffset": len(self.buffer), "byteLength": rows.nbytes}
        if target:
            view["target"] = target
        if target == _VERTICES:
            view["byteStride"] = rows[0].nbytes
        accessor: dict[str, Any] = {
            "bufferView": len(self.views),
            "componentType": _KINDS[rows.dtype.name],
            "count": len(rows),
            "type": kind,
        }
        if rows.dtype.kind == "f":
            accessor |= {"min": rows.min(axis=0).tolist(), "max": rows.max(axis=0).tolist()}
        elif target == _VERTICES:
            accessor["normalized"] = True
        self.buffer += rows.tobytes() + bytes(-rows.nbytes % 4)
        self.views.append(view)
        self.accessors.append(accessor)
        return len(self.accessors) - 1
