"""The tree of nodes, with their meshes, skins and instances."""

import numpy as np

from drillbay.formats.gltf.accessors import Accessors
from drillbay.formats.gltf.document import Entry
from drillbay.formats.gltf.limits import MOST_DRAWS
from drillbay.formats.gltf.materials import Materials
from drillbay.formats.gltf.model import Matrix, Node, Primitive, Skin
from drillbay.formats.gltf.posing import matrices_of
from drillbay.formats.gltf.primitives import read_primitive

INSTANCING = "EXT_mesh_gpu_instancing"
_AT_REST = {"translation": (0, 0, 0), "rotation": (0, 0, 0, 1), "scale": (1, 1, 1)}
_IDENTITY = np.eye(4)


class Tree:
    def __init__(self, root: Entry) -> None:
        self.entries = root.entries("nodes")
        self._children = [node.indices("children", "nodes") for node in self.entries]
        self.parents = [-1] * len(self.entries)
        for parent, children in enumerate(self._children):
            for child in children:
                if self.parents[child] >= 0:
                    self.entries[child].refuse("it has two parents, or is in a cycle of children.")
                self.parents[child] = parent
        roots = [at for at, parent in enumerate(self.parents) if parent < 0]
        self.order = self._below(roots)
        if lost := set(range(len(self.entries))).difference(self.order):
            self.entries[min(lost)].refuse("it is in, or under, a cycle of children.")
        if root.items("scenes"):
            scene = root.follow("scene", "scenes") if "scene" in root else root.entries("scenes")[0]
            roots = list(dict.fromkeys(scene.indices("nodes", "nodes")))
            if any(self.parents[at] >= 0 for at in roots):
                scene.refuse("it lists a node that has a parent. Export the model again.", "nodes")
        self.shown = self._below(roots)

    def _below(self, roots: list[int]) -> tuple[int, ...]:
        found, waiting = [], roots[::-1]
        while waiting:
            found.append(waiting.pop())
            waiting += self._children[found[-1]][::-1]
        return tuple(found)


class Nodes:
    """Only what the default scene draws is decoded."""

    def __init__(self, accessors: Accessors, materials: Materials) -> None:
        self._accessors, self._materials = accessors, materials
        self._meshes: dict[str, tuple[Primitive, ...]] = {}
        self._skins: dict[str, Skin] = {}

    def read(self, entry: Entry, parent: int, shown: bool) -> Node:
        primitives, weights = tuple[Primitive, ...](), tuple[float, ...]()
        skin, copies = None, _IDENTITY[None]
        if shown and "mesh" in entry:
            mesh = entry.follow("mesh", "meshes")
            primitives = self._primitives(mesh)
            zeros = (0.0,) * max((len(each.targets) for each in primitives), default=0)
            weights = zeros and entry.numbers("weights", mesh.numbers("weights", zeros))
            skin = self._skin(entry, primitives) if "skin" in entry else None
            if instanced := entry.extension(INSTANCING).entry("attributes"):
                copies = self._copies(instanced)
        placing = [number for item in _AT_REST.items() for number in entry.numbers(*item)]
        if not any(placing[3:7]):
            entry.refuse("a quaternion of zeros is no rotation. Export it again.", "rotation")
        matrix = _IDENTITY
        if "matrix" in entry:
            matrix = np.reshape(entry.numbers("matrix", (0,) * 16), (4, 4)).T
        extras = entry.data.get("extras")
        tag = extras.get("objectId") if isinstance(extras, dict) else None
        id = entry.entry("extras").text("objectId") if isinstance(tag, str) else ""
        if type(tag) is int:
            id = str(tag)
        elif not isinstance(tag, str | None):
            entry.warn(
                "it is neither text nor a whole number, so it is ignored.", "extras.objectId"
            )
        name = entry.text("name")
        own = extras.items() if isinstance(extras, dict) else ()
        tags = (each for key, each in own if key.lower() == "objectid" and isinstance(each, str))
        drawn = primitives, weights, skin, copies
        return Node(name, id, parent, matrix, tuple(placing), *drawn, id or next(tags, ""))

    def _primitives(self, mesh: Entry) -> tuple[Primitive, ...]:
        if mesh.path not in self._meshes:
            entries = mesh.entries("primitives")
            read = (read_primitive(each, self._accessors, self._materials) for each in entries)
            self._meshes[mesh.path] = tuple(filter(None, read))
        return self._meshes[mesh.path]

    def _skin(self, node: Entry, primitives: tuple[Primitive, ...]) -> Skin:
        entry = node.follow("skin", "skins")
        if entry.path not in self._skins:
            joints = entry.indices("joints", "nodes")
            binds = np.tile(_IDENTITY, (len(joints), 1, 1))
            if "inverseBindMatrices" in entry:
                stored = self._accessors.floats(entry, "inverseBindMatrices", 16)
                if len(stored) < len(joints):
                    entry.refuse("it has fewer matrices than joints. Export the model again.")
                binds[:] = stored[: len(joints)].reshape(-1, 4, 4).transpose(0, 2, 1)
            self._skins[entry.path] = Skin(tuple(joints), binds)
        skin = self._skins[entry.path]
        for primitive in primitives:
            self._accessors.spend(len(primitive.positions) + 16 * len(skin.joints), node)
            used = primitive.joints
            if used is not None and not 0 <= used.min() <= used.max() < len(skin.joints):
                node.refuse(f"its mesh names a joint that {entry.path} lacks. Export it again.")
        return skin

    def _copies(self, attributes: Entry) -> Matrix:
        given = {
            name: self._accessors.floats(attributes, name.upper(), len(default))
            for name, default in _AT_REST.items()
            if name.upper() in attributes
        }
        counts = {len(values) for values in given.values()}
        if len(counts) != 1:
            attributes.refuse("they do not give one number of instances. Export it again.")
        if (count := counts.pop()) > MOST_DRAWS:
            attributes.refuse(f"there are {count:,} instances, and the limit is {MOST_DRAWS:,}.")
        self._accessors.spend(32 * count, attributes)
        columns = [given.get(name, np.tile(usual, (count, 1))) for name, usual in _AT_REST.items()]
        return matrices_of(np.hstack(columns).astype(np.float64))
