"""Writes small glTF models, with nothing of drillbay's."""

import io
import json
import struct

import numpy as np
from PIL import Image

from drillbay.formats.gltf.posing import surface
from drillbay.formats.gltf.reading import read_model

_COMPONENTS = {"i1": 5120, "u1": 5121, "i2": 5122, "u2": 5123, "u4": 5125, "f4": 5126}
_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
SQUARE = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)], float)
"""It faces +Z."""
SQUARE_UVS = np.array([(0, 1), (1, 1), (1, 0), (0, 0)], float)


class Gltf:
    def __init__(self):
        self.json = {"asset": {"version": "2.0"}, "scenes": [{"nodes": []}]}
        self.binary = bytearray()

    def add(self, table, **entry):
        self.json.setdefault(table, []).append(entry)
        return len(self.json[table]) - 1

    def view(self, content, **keys):
        self.binary += bytes(-len(self.binary) % 4)
        place = {"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(content)}
        self.binary += content
        return self.add("bufferViews", **place, **keys)

    def accessor(self, values, kind="f4", **keys):
        array = np.asarray(values).astype(kind).reshape(len(values), -1)
        entry = {"componentType": _COMPONENTS[kind], "type": _TYPES[array.shape[1]]}
        entry |= {"count": len(array), "bufferView": self.view(array.tobytes())}
        return self.add("accessors", **entry | keys)

    def mesh(self, points=SQUARE, indices=(0, 1, 2, 0, 2, 3), attributes=None, **keys):
        """`points` and each attribute are values, or an accessor's index."""
        given = {"POSITION": points, **(attributes or {})}
        listed = {k: v if isinstance(v, int) else self.accessor(v) for k, v in given.items()}
        if indices is not None:
            keys["indices"] = self.accessor(np.ravel(indices), "u4")
        return self.add("meshes", primitives=[{"attributes": listed, **keys}])

    def node(self, root=True, **keys):
        at = self.add("nodes", **keys)
        self.json["scenes"][0]["nodes"] += [at] if root else []
        return at

    def solid(self, shape, root=True, **keys):
        """A node that draws a trimesh mesh."""
        return self.node(root, mesh=self.mesh(shape.vertices, shape.faces), **keys)

    def texture(self, pixels, **sampler):
        Image.fromarray(np.array(pixels, np.uint8)).save(file := io.BytesIO(), "PNG")
        image = self.add("images", bufferView=self.view(file.getvalue()), mimeType="image/png")
        sampler = self.add("samplers", magFilter=9728, minFilter=9728, **sampler)
        return self.add("textures", source=image, sampler=sampler)

    def clip(self, node, path, times, values, interpolation="LINEAR", name="move"):
        sampler = {"input": self.accessor(times), "output": self.accessor(values)}
        channel = {"sampler": 0, "target": {"node": node, "path": path}}
        samplers = [sampler | {"interpolation": interpolation}]
        return self.add("animations", name=name, samplers=samplers, channels=[channel])

    def glb(self):
        binary = bytes(self.binary) + bytes(-len(self.binary) % 4)
        text = json.dumps({"buffers": [{"byteLength": len(binary)}], **self.json}).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text
        body += struct.pack("<I4s", len(binary), b"BIN\0") + binary
        return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body

    def write(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(self.glb())
        return path

    def read(self):
        return read_model(self.glb(), "m.glb", None)

    def triangles(self):
        """Three corners for each, as drillbay reads them."""
        model = self.read().model
        points, triangles = surface(model, model.shown, np.eye(4))
        return points[triangles]


def drawn(sim, id):
    """The positions and normals that the GPU holds for an object, in the world."""
    from scipy.spatial.transform import Rotation

    sim.render((8, 8))
    renderer, row = sim._studio._renderer, sim.world.row(id)
    mesh = renderer._objects._meshes[renderer._objects.slots["model"][row]]
    with renderer.gl:
        size = mesh.vertices.nbytes
        start = mesh.first_vertex * mesh.vertices.strides[0]
        content = renderer._library.vertex_buffer.read(size, start)
    vertices = np.frombuffer(content, np.float32).reshape(mesh.vertices.shape).astype(float)
    pose = sim.result()["objects"][id]
    turn = Rotation.from_quat(pose["orientation"])
    return turn.apply(vertices[:, :3]) + pose["position"], turn.apply(vertices[:, 3:6])
