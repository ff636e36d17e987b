import numpy as np
import pytest
import trimesh

from drillbay.components.collider import SHAPES, Collider
from drillbay.components.pose import Pose
from drillbay.devices.desktop.camera import Ray
from drillbay.devices.desktop.sight import grabbable_under, room_along
from drillbay.kernels.collider import cast_at, gap_to
from drillbay.kernels.gap import gap_between
from drillbay.kernels.gjk import SIMPLEX_SHAPE
from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import to_world
from drillbay.kernels.shapes import MISS
from tests.support.terrain import corners, fixed, scene, sheet

HILLS = sheet(11, 0.6, lambda x, z: 0.05 * np.sin(14 * x) * np.cos(9 * z))


def collider(trainee, name):
    """As kernels take it: its record, and its frame."""
    record = trainee.sim.world.table(Collider).view(np.recarray)[trainee.sim.cast.rows[name]]
    return record, trainee.view(name, Pose).frame


def shapes(trainee):
    return trainee.sim.world.pool(SHAPES).items.view(np.recarray)


@pytest.fixture(scope="module")
def hills():
    trainee = scene(fixed("hills", (0.1, 0.5, 0), HILLS, rotation=[0.3, 0.5, -0.2]))
    record, frame = collider(trainee, "hills")
    points = np.array([to_world(frame, tuple(point)) for point in HILLS["points"]])
    return (record, frame, shapes(trainee)), points[HILLS["triangles"]]


def test_the_distance_to_a_mesh_matches_trimesh(hills):
    ours, triangles = hills
    for point in np.random.default_rng(1).normal((0.1, 0.5, 0), 0.2, (25, 3)):
        offsets = point - trimesh.triangles.closest_point(triangles, [point] * len(triangles))
        expected = offsets[np.linalg.norm(offsets, axis=1).argmin()]
        distance, normal = gap_to(*ours, tuple(point))
        assert distance * np.array(normal) == pytest.approx(expected, abs=1e-9)


def test_a_ray_stops_at_the_first_triangle_from_either_side(hills):
    ours, triangles = hills
    random, hits = np.random.default_rng(2), 0
    for _ in range(40):
        origin, target = random.normal((0.1, 0.5, 0), [[0.4], [0.2]], (2, 3))
        way = (target - origin) / np.linalg.norm(target - origin)
        sides = triangles[:, 1:] - triangles[:, :1]
        systems = np.stack([sides[:, 0], sides[:, 1], np.tile(-way, (len(sides), 1))], axis=2)
        u, v, t = np.linalg.solve(systems, (origin - triangles[:, 0])[..., None])[..., 0].T
        expected = t[(u >= 0) & (v >= 0) & (u + v <= 1) & (t > 0)].min(initial=MISS)
        found = cast_at(*ours, (tuple(origin), tuple(way)), 0.0, 10.0)
        assert found == pytest.approx(expected, abs=1e-4)
        hits += expected < MISS
    assert 10 < hits < 35


@pytest.mark.parametrize("height", [0.08, 0.03, 0.01])
def test_the_gap_between_a_hull_and_a_mesh_is_the_same_either_way_round(height):
    brick = fixed("brick", (0.01, 0.5 + height, 0), {"type": "hull", "points": corners([0.06] * 3)})
    trainee = scene(fixed("sheet", (0, 0.5, 0), sheet(2, 1.0)), brick)
    both = collider(trainee, "brick"), collider(trainee, "sheet")
    for a, b in (both, both[::-1]):
        found = gap_between(*a, *b, shapes(trainee), np.zeros(SIMPLEX_SHAPE), 1.0)
        assert found == pytest.approx(height - 0.03, abs=1e-8)


def test_the_cursor_finds_a_hull_except_behind_a_mesh():
    brick = {"type": "hull", "points": corners([0.06] * 3)}
    sim = scene(
        fixed("sheet", (0, 0.5, 0), sheet(4, 0.4)), fixed("it", (0, 0.3, 0), brick, grabbable=True)
    ).sim
    down, sideways = Ray((0.0, 0.8, 0.0), (0.0, -1.0, 0.0)), Ray((0.0, 0.3, 0.4), (0.0, 0.0, -1.0))
    assert grabbable_under(sim, down) is None
    assert room_along(sim, down, 0.05, NONE) == pytest.approx(0.25, abs=1e-5)
    row, point = grabbable_under(sim, sideways)
    assert (row, point) == (sim.cast.rows["it"], pytest.approx((0, 0.3, 0.03), abs=1e-5))
