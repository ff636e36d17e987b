"""Reads a whole model, and judges it against the limits and the Quest's budget."""

from typing import NamedTuple

import numpy as np

from drillbay.formats.gltf import limits
from drillbay.formats.gltf.accessors import MESHOPT, Accessors
from drillbay.formats.gltf.clips import read_clip
from drillbay.formats.gltf.container import Beside, Container
from drillbay.formats.gltf.document import Entry
from drillbay.formats.gltf.draco import DRACO
from drillbay.formats.gltf.materials import Materials
from drillbay.formats.gltf.model import Model
from drillbay.formats.gltf.nodes import INSTANCING, Nodes, Tree
from drillbay.formats.gltf.posing import surface
from drillbay.formats.problems import Problem, Report, quoted
from drillbay.kernels.vector import ZERO, Vec

SUPPORTED = (
    *(DRACO, *MESHOPT, INSTANCING, "KHR_mesh_quantization", "KHR_texture_transform"),
    *("EXT_texture_webp", "KHR_materials_unlit", "KHR_materials_emissive_strength"),
)


class Reading(NamedTuple):
    model: Model
    bounds: tuple[Vec, Vec]
    """Of the default scene, at rest."""
    warnings: tuple[Problem, ...]


def read_model(content: bytes, name: str, beside: Beside) -> Reading:
    """Raises `FileProblems`. `name` is for messages."""
    report = Report(name)
    container = Container(content, report, beside)
    root, accessors = container.root, Accessors(container)
    _check_needs(root)
    tree, materials = Tree(root), Materials(container, accessors)
    reader, shown = Nodes(accessors, materials), set(tree.shown)
    nodes = tuple(
        reader.read(entry, tree.parents[at], at in shown) for at, entry in enumerate(tree.entries)
    )
    clips = tuple(read_clip(entry, nodes, accessors) for entry in root.entries("animations"))
    model = Model(nodes, tree.order, tree.shown, clips)
    _check_size(model, root)
    if (count := len(materials.read)) > limits.QUEST_MATERIALS:
        root.warn(f"it has {count} materials, past the Quest budget of {limits.QUEST_MATERIALS}.")
    return Reading(model, _bounds(model, root), report.problems)


def _check_needs(root: Entry) -> None:
    asset = root.entry("asset")
    version = asset.text("minVersion", "") or asset.text("version", None).partition(".")[0] + ".0"
    if version != "2.0":
        asset.refuse(f"it is glTF {quoted(version)}. Export it as glTF 2.0.")
    required, used = (
        [quoted(str(name)) for name in root.items(key) if name not in SUPPORTED]
        for key in ("extensionsRequired", "extensionsUsed")
    )
    if required:
        root.refuse(
            f"it requires {', '.join(required[:8])}, which drillbay does not support. Export the "
            "model without that."
        )
    for name in used:
        root.warn(f"the extension {name} is ignored, so the model may look different here.")


def _check_size(model: Model, root: Entry) -> None:
    nodes = [model.nodes[at] for at in model.shown]
    if (draws := sum(len(n.copies) * len(n.primitives) for n in nodes)) > limits.MOST_DRAWS:
        root.refuse(
            f"it draws {draws:,} meshes, and the limit is {limits.MOST_DRAWS:,}. Join them."
        )
    triangles = model.triangles
    vertices = sum(
        len(node.copies) * len(primitive.positions) * (1 + len(primitive.targets))
        for node in nodes
        for primitive in node.primitives
    )
    for count, what, most in (
        (triangles, "triangles", limits.MOST_TRIANGLES),
        (vertices, "vertices, morph targets included", limits.MOST_VERTICES),
    ):
        if count > most:
            root.refuse(f"it draws {count:,} {what}, and the limit is {most:,}. Simplify it.")
    if triangles > limits.QUEST_TRIANGLES:
        budget = limits.QUEST_TRIANGLES
        root.warn(f"it draws {triangles:,} triangles, past the Quest budget of {budget:,}.")
    if not triangles:
        root.warn("its default scene draws nothing.")


def _bounds(model: Model, root: Entry) -> tuple[Vec, Vec]:
    points, _ = surface(model, model.shown, np.eye(4))
    if not len(points):
        return ZERO, ZERO
    if not np.abs(points).max() <= limits.FARTHEST:
        root.refuse(f"its nodes place a vertex more than {limits.FARTHEST:g} m away.")
    (a, b, c), (x, y, z) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
    return (a, b, c), (x, y, z)
