"""Khronos's sample models, from the folder that DRILLBAY_GLTF_SAMPLES names."""

import os
from pathlib import Path

import numpy as np
import pytest
import trimesh

from tests.support.command_line import drillbay

FOLDER = Path(os.environ.get("DRILLBAY_GLTF_SAMPLES", os.devnull))
# trimesh misreads these. Their figures are those of their plain twins, or their own accessors'.
KNOWN = {
    "SimpleSparseAccessor": (12, [[0, 0, 0], [6, 4, 0]]),
    "SimpleInstancing": (1500, None),
    "TextureCoordinateTest_meshopt": "TextureCoordinateTest",
    "AnimatedMorphCube_Quantized": "AnimatedMorphCube",
    "Box_Draco": "BoxInterleaved",
}


def test_each_sample_has_the_geometry_that_a_peer_reads_and_is_picked_up():
    if not (files := sorted(FOLDER.glob("*.glb"))):
        pytest.skip("DRILLBAY_GLTF_SAMPLES does not name a folder of Khronos's sample models")
    for file in files:
        expected = KNOWN.get(file.stem, file.stem)
        if isinstance(expected, str):
            peer = trimesh.load_scene(file.with_stem(expected), process=False).to_mesh()
            expected = len(peer.faces), peer.bounds
        [entry] = drillbay("check", file, "--play", "--json").json["files"]
        assert (entry["ok"], entry["model"]["triangles"]) == (True, expected[0]), file
        if expected[1] is not None:
            assert entry["model"]["bounds"] == pytest.approx(np.array(expected[1]), abs=2e-3), file
