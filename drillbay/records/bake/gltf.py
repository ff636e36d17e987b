"""Writes glTF 2.0, as one `.glb` or one `.gltf` that embeds its buffer.

trimesh writes geometry, but neither animations nor morph targets.
"""

import base64
import json
import struct
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from drillbay import __version__

_FLOAT, _UNSIGNED_INT = 5126, 5125
_VERTICES, _INDICES = 34962, 34963
_TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4"}
_LIGHTS = "KHR_lights_punctual"


class Primitive(NamedTuple):
    positions: ArrayLike
    normals: ArrayLike
    triangles: ArrayLike
    material: int
    targets: Sequence[tuple[ArrayLike, ArrayLike]] = ()
    """For each morph target, what it adds to the positions and to the normals."""


class Gltf:
    """One scene, with one animation. Each method returns the index of what it has added."""

    def __init__(self, name: str, extras: dict[str, Any]) -> None:
        self._name, self._extras = name, extras
        self._lists: dict[str, list[Any]] = defaultdict(list)
        self._buffer, self._extensions = bytearray(), dict[str, None]()

    def material(self, **fields: Any) -> int:
        self._extensions |= dict.fromkeys(fields.get("extensions", ()))
        return self._add("materials", fields)

    def mesh(self, name: str, primitives: Sequence[Primitive]) -> int:
        return self._add("meshes", {"name": name, "primitives": [*map(self._written, primitives)]})

    def node(self, name: str, *, root: bool = True, **fields: Any) -> int:
        index = self._add("nodes", {"name": name, **fields})
        if root:
            self._add("roots", index)
        return index

    def camera(self, name: str, perspective: dict[str, float], **place: Any) -> int:
        lens = {"name": name, "type": "perspective", "perspective": perspective}
        return self.node(name, camera=self._add("cameras", lens), **place)

    def sun(self, name: str, lux: float, **place: Any) -> int:
        """It shines along its node's -Z."""
        self._extensions[_LIGHTS] = None
        light = self._add("lights", {"name": name, "type": "directional", "intensity": lux})
        return self.node(name, extensions={_LIGHTS: {"light": light}}, **place)

    def times(self, seconds: ArrayLike) -> int:
        return self._accessor(seconds, 1)

    def animate(self, node: int, path: str, times: int, values: ArrayLike) -> int:
        output = self._accessor(values, {"translation": 3, "rotation": 4, "weights": 1}[path])
        keys = {"input": times, "output": output, "interpolation": "LINEAR"}
        target = {"node": node, "path": path}
        return self._add("channels", {"sampler": self._add("samplers", keys), "target": target})

    def binary(self) -> bytes:
        text = self._text({})
        text += b" " * (-len(text) % 4)
        chunks = b"".join(
            struct.pack("<I4s", len(content), kind) + content
            for kind, content in ((b"JSON", text), (b"BIN\0", bytes(self._buffer)))
        )
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks

    def embedded(self) -> bytes:
        encoded = base64.b64encode(self._buffer).decode()
        return self._text({"uri": f"data:application/octet-stream;base64,{encoded}"})

    def _text(self, buffer: dict[str, str]) -> bytes:
        lists = dict(self._lists)
        document = {
            "asset": {"version": "2.0", "generator": f"drillbay {__version__}"},
            "scene": 0,
            "scenes": [{"name": self._name, "nodes": lists.pop("roots"), "extras": self._extras}],
            "buffers": [{"byteLength": len(self._buffer), **buffer}],
        }
        if "channels" in lists:
            moves = {key: lists.pop(key) for key in ("channels", "samplers")}
            document["animations"] = [{"name": self._name, **moves}]
        if "lights" in lists:
            document["extensions"] = {_LIGHTS: {"lights": lists.pop("lights")}}
        if self._extensions:
            document["extensionsUsed"] = list(self._extensions)
        return json.dumps(document | lists, allow_nan=False, separators=(",", ":")).encode()

    def _written(self, primitive: Primitive) -> dict[str, Any]:
        def attributes(positions: ArrayLike, normals: ArrayLike) -> dict[str, int]:
            pair = ("POSITION", positions), ("NORMAL", normals)
            return {name: self._accessor(values, 3, _VERTICES) for name, values in pair}

        written = {
            "attributes": attributes(primitive.positions, primitive.normals),
            "indices": self._accessor(primitive.triangles, 1, _INDICES),
            "material": primitive.material,
        }
        if primitive.targets:
            written["targets"] = [attributes(*target) for target in primitive.targets]
        return written

    def _accessor(self, values: ArrayLike, width: int, target: int | None = None) -> int:
        """Every component has four bytes, so every view is aligned."""
        kind, code = ("<u4", _UNSIGNED_INT) if target == _INDICES else ("<f4", _FLOAT)
        rows = np.asarray(values).astype(kind).reshape(-1, width)
        view = {"buffer": 0, "byteOffset": len(self._buffer), "byteLength": rows.nbytes}
        self._buffer += rows.tobytes()
        accessor = {
            "bufferView": self._add("bufferViews", view | ({"target": target} if target else {})),
            "componentType": code,
            "count": len(rows),
            "type": _TYPES[width],
            "min": rows.min(axis=0).tolist(),
            "max": rows.max(axis=0).tolist(),
        }
        return self._add("accessors", accessor)

    def _add(self, kind: str, entry: Any) -> int:
        self._lists[kind].append(entry)
        return len(self._lists[kind]) - 1
