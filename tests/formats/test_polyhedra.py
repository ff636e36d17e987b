import json
import subprocess
import sys

import numpy as np
import pytest
import trimesh
from scipy.spatial import ConvexHull

from drillbay.errors import UnusableError
from drillbay.kernels.hull import CORNER
from drillbay.kernels.rotation import from_euler, rotate
from drillbay.sim.solids import solids_of
from tests.support.bench import make_pack
from tests.support.terrain import corners, fixed, sheet

TRIANGLE = {
    "type": "mesh",
    "points": [[0, 0, 0], [0.1, 0, 0], [0, 0.1, 0]],
    "triangles": [[0, 1, 2]],
}
RING = [(np.cos(n * np.pi / 32), np.sin(n * np.pi / 32)) for n in range(64)]
TURN = from_euler((0.4, 0.9, -0.3))
CLOUDS = {
    "cube with its middle, and the middles of edges": [
        *corners([0.1] * 3),
        [0, 0, 0],
        [0.05, 0.05, 0],
    ],
    "drum": [[0.03 * x, y, 0.03 * z] for x, z in RING for y in (0, 0.08)],
    "cone": [[0.03 * x, 0, 0.03 * z] for x, z in RING] + [[0, 0.3, 0]],
    "turned drum, typed to six places": np.round(
        [rotate(TURN, (0.03 * x, y, 0.03 * z)) for x, z in RING for y in (0, 0.08)], 6
    ).tolist(),
    "wafer": corners((0.5, 0.0002, 0.3)),
    "far from the origin": (np.array(corners([0.01] * 3)) + 90).tolist(),
    "rock": np.random.default_rng(1).normal(0, 0.05, (200, 3)).round(4).tolist(),
}


def shape_of(primitive, **fields):
    objects = make_pack([fixed("it", (0, 0.5, 0), primitive, **fields)]).scene.objects
    return next(spec for spec in objects if spec.id == "it").shapes[0]


@pytest.mark.parametrize("cloud", CLOUDS)
def test_a_hull_is_closed_and_faces_outward_whatever_the_order_of_its_points(cloud):
    points = np.array(CLOUDS[cloud])
    shape = shape_of({"type": "hull", "points": points.tolist()})
    mesh, peer = trimesh.Trimesh(shape.points, shape.triangles, process=False), ConvexHull(points)
    assert mesh.is_watertight
    assert mesh.volume == pytest.approx(peer.volume, rel=1e-5)
    assert set(shape.points) == set(map(tuple, points[peer.vertices].tolist()))
    assert shape == shape_of(
        {"type": "hull", "points": np.random.default_rng(2).permutation(points).tolist()}
    )
    (solid,) = solids_of([shape])
    parts = solid.polyhedron.parts
    core = parts["position"][parts["kind"] == CORNER] + solid.position
    beyond = (core @ peer.equations[:, :3].T + peer.equations[:, 3]).max(axis=0) + solid.skin
    assert beyond.max() == pytest.approx(0.0, abs=1e-7)
    assert beyond.min() > -1e-3


@pytest.mark.parametrize(
    ("primitive", "fields", "message"),
    [
        ({"type": "hull"}, {}, "points: missing"),
        ({"type": "hull", "points": TRIANGLE["points"]}, {}, "at least 4"),
        ({"type": "hull", "points": corners((0.1, 0, 0.1))}, {}, "lie in one plane"),
        ({"type": "hull", "points": [[n, n, n] for n in range(5)]}, {}, "lie in one plane"),
        ({"type": "hull", "points": [[1, 2, 3]] * 4}, {}, "lie in one plane"),
        ({"type": "hull", "points": [[0, 0, 0]] * 257}, {}, "the limit is 256"),
        (TRIANGLE | {"triangles": None}, {}, "triangles: missing"),
        (TRIANGLE | {"triangles": []}, {}, "no triangle here has an area"),
        (TRIANGLE | {"triangles": [[0, 1, 1]]}, {}, "no triangle here has an area"),
        (TRIANGLE | {"triangles": [[0, 1, 3]]}, {}, "3 is out of range. Give a number from 0 to 2"),
        (TRIANGLE | {"triangles": [[0, 1, 1.5]]}, {}, "Give whole numbers"),
        (TRIANGLE, {"dynamic": True}, "never moves"),
        (TRIANGLE, {"grabbable": True}, "never moves"),
        (TRIANGLE, {"animation": {"type": "spin"}}, "never moves"),
        (TRIANGLE | {"solid": False}, {"dynamic": True}, "no volume to collide with"),
    ],
)
def test_an_unusable_hull_or_mesh_is_refused_with_its_cause(primitive, fields, message):
    with pytest.raises(UnusableError, match=message):
        shape_of(primitive, **fields)


def test_a_triangle_with_no_area_is_left_out_of_the_collider():
    (plain,), (padded,) = (
        solids_of([shape_of(TRIANGLE | {"triangles": triangles})])
        for triangles in ([[0, 1, 2]], [[0, 0, 1], [0, 1, 2]])
    )
    assert padded == plain


def test_a_pack_with_no_hull_imports_neither_trimesh_nor_scipy():
    pack = {"schema": 1, "id": "a", "objects": [fixed("it", (0, 0, 0), sheet(2, 1.0))]}
    pack["steps"] = [{"id": "look", "goal": {"type": "inspect", "target": "it"}}]
    script = (
        "import sys, drillbay.app.cli\n"
        "from drillbay.formats.loading import PackSource, load_source\n"
        "from drillbay.sim.solids import solids_of\n"
        "pack = load_source(PackSource('a.json', sys.argv[1])).pack\n"
        "solids_of(pack.scene.objects[0].shapes)\n"
        "print([name for name in ('trimesh', 'scipy.spatial') if name in sys.modules])"
    )
    command = [sys.executable, "-c", script, json.dumps(pack)]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "[]\n"
