"""Primitives that Draco has compressed."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from drillbay.formats.gltf.accessors import Accessors
from drillbay.formats.gltf.document import Entry

DRACO = "KHR_draco_mesh_compression"


def unpack(packed: Entry, accessors: Accessors) -> tuple[NDArray[np.int64], dict[str, Any]]:
    """The triangles, and each attribute as it is stored."""
    import DracoPy

    content, wanted = bytes(accessors.view(packed)), packed.entry("attributes")
    try:
        mesh = DracoPy.decode(content)
        triangles = np.asarray(mesh.faces, np.int64).reshape(-1, 3)
        stored = {attribute["unique_id"]: attribute["data"] for attribute in mesh.attributes}
    except Exception as error:  # It raises several kinds, with no common base.
        packed.refuse(f"it cannot be decoded ({error}). Export the model again.")
    accessors.spend(triangles.size + sum(map(np.size, stored.values())), packed)
    for name in wanted.data:
        if stored.get(wanted.integer(name)) is None:
            wanted.refuse("the compressed data has no such attribute. Export it again.", name)
    return triangles, {name: stored[wanted.integer(name)] for name in wanted.data}
