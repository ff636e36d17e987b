import math
from functools import cache

import numpy as np
import pytest
import trimesh
from scipy.spatial import ConvexHull

from drillbay.formats.hulls import hull_of
from drillbay.formats.scene import Shape
from drillbay.kernels.closest import closest
from drillbay.kernels.gjk import SIMPLEX_SHAPE, separation
from drillbay.kernels.hull import CORNER
from drillbay.kernels.rotation import UPRIGHT, about, compose, from_euler, to_world
from drillbay.kernels.shapes import BOX, CAPSULE, CYLINDER, MISS, SPHERE, cast, nearest, support
from drillbay.kernels.vector import ZERO, X, Z
from drillbay.sim.solids import mass_of, solids_of


def convex(kind, core, position=ZERO, orientation=UPRIGHT, skin=0.0):
    return kind, (position, orientation), core, skin, None


def gap(a, b):
    return separation(a, b, 10.0, np.zeros(SIMPLEX_SHAPE))


def hull(points):
    corners, triangles = hull_of(tuple(map(tuple, np.asarray(points).tolist())))
    (solid,) = solids_of([Shape("hull", points=corners, triangles=triangles)])
    return solid


def at(solid, frame):
    frame = compose(frame, (solid.position, solid.orientation))
    return solid.kind, frame, solid.core, solid.skin, solid.polyhedron.parts


def random_place(random, spread=0.5):
    return tuple(random.uniform(-spread, spread, 3)), from_euler(tuple(random.uniform(-3, 3, 3)))


@cache
def rock(seed):
    return hull(np.random.default_rng(seed).uniform(-0.2, 0.2, (14, 3)))


def random_convex(random, spread=0.5):
    if random.random() < 0.2:
        return at(rock(random.integers(4)), random_place(random, spread))
    a, b, c = random.uniform(0.01, 0.3, 3)
    kind, core = [(SPHERE, ZERO), (CAPSULE, (0, b, 0)), (BOX, (a, b, c)), (CYLINDER, (a, b, a))][
        random.integers(4)
    ]
    return kind, random_place(random, spread), core, random.uniform(0.001, 0.02), None


def test_a_tilted_box_is_as_far_from_a_floor_as_its_lowest_edge():
    floor = convex(BOX, (3.0, 0.5, 3.0), (0.0, -0.5, 0.0))
    box = convex(BOX, (0.1, 0.1, 0.1), (0.3, 0.5, 0.2), about(Z, math.pi / 4))
    distance, normal, _ = gap(box, floor)
    assert distance == pytest.approx(0.5 - 0.1 * math.sqrt(2), abs=1e-9)
    assert normal == pytest.approx((0, 1, 0), abs=1e-6)


def test_overlapping_boxes_part_along_the_shallowest_axis():
    distance, normal, _ = gap(convex(BOX, (0.1,) * 3, (0.17, 0.05, 0)), convex(BOX, (0.1,) * 3))
    assert (distance, *normal) == pytest.approx((-0.03, 1, 0, 0))


def test_the_gap_is_met_by_a_pair_of_points_and_by_a_separating_plane():
    """Together the two prove it: no pair can be nearer, and no plane can leave more room."""
    random, apart = np.random.default_rng(1), 0
    for _ in range(300):
        a, b = random_convex(random), random_convex(random)
        distance, normal, point = gap(a, b)
        room = np.dot(np.subtract(support(a, tuple(-np.array(normal))), support(b, normal)), normal)
        assert room - a[3] - b[3] == pytest.approx(distance, abs=1e-5)
        if distance > 0:
            apart += 1
            assert nearest(a, point)[0] == pytest.approx(0.0, abs=1e-5)
            assert nearest(b, point)[0] == pytest.approx(distance, abs=1e-5)
    assert 100 < apart < 290


def test_a_cast_sphere_stops_where_it_first_touches():
    ball = convex(SPHERE, ZERO, (1.0, 0.06, 0.0), skin=0.07)
    assert cast(ball, ZERO, X, 0.03, 2.0) == pytest.approx(1.0 - 0.08, abs=1e-5)
    assert cast(ball, ZERO, X, 0.03, 0.9) == MISS
    assert cast(ball, (0.0, -0.041, 0.0), X, 0.03, 2.0) == MISS


def test_distance_to_a_cylinder_from_its_side_its_rim_and_inside():
    drum = convex(CYLINDER, (0.1, 0.2, 0.1), (1.0, 0.0, 0.0), about(X, 0.7))
    points = (0.3, 0.0, 0.4), (0.4, 0.6, 0.0), (0.0, 0.19, 0.0)
    found = [nearest(drum, to_world(drum[1], point))[0] for point in points]
    assert found == pytest.approx([0.4, 0.5, -0.01])


def test_mass_properties_of_a_compound_match_trimesh():
    turn = from_euler((0.3, -0.8, 1.1))
    shapes = [
        Shape("box", (0.2, 0.05, 0.1), position=(0.3, 0.0, 0.1), orientation=turn),
        Shape("cylinder", (0.04, 0.3), position=(-0.2, 0.1, 0.0), orientation=turn),
        Shape("capsule", (0.03, 0.1), position=(0.0, 0.4, 0.0)),
        Shape("sphere", (0.06,), position=(0.0, 0.0, -0.4)),
    ]
    z_to_y = trimesh.transformations.rotation_matrix(math.pi / 2, X)
    meshes = [
        trimesh.creation.box((0.2, 0.05, 0.1)),
        trimesh.creation.cylinder(0.04, 0.3, sections=256, transform=z_to_y),
        trimesh.creation.capsule(0.1, 0.03, count=(128, 128), transform=z_to_y),
        trimesh.creation.icosphere(5, 0.06),
    ]
    for mesh, shape in zip(meshes, shapes, strict=True):
        matrix = trimesh.transformations.quaternion_matrix(np.roll(shape.orientation, 1))
        matrix[:3, 3] = shape.position
        mesh.apply_transform(matrix)
    whole = trimesh.util.concatenate(meshes)
    ours = mass_of(solids_of(shapes), 2.0)
    assert ours.centre == pytest.approx(whole.center_mass, abs=2e-4)
    assert np.array(ours.inertia) == pytest.approx(
        whole.moment_inertia * 2 / whole.volume, abs=1e-4
    )


def core_corners(parts):
    return np.unique(parts["position"][parts["kind"] == CORNER], axis=0)


def clearance(a, b, normal):
    room = np.dot(
        np.subtract(support(a, tuple(-np.array(normal))), support(b, tuple(normal))), normal
    )
    return room - a[3] - b[3]


def test_overlapping_hulls_part_by_the_nearest_face_of_their_difference():
    random = np.random.default_rng(3)
    for _ in range(30):
        a, b = (at(rock(random.integers(4)), random_place(random, 0.04)) for _ in range(2))
        own, other = (
            np.array([to_world(s[1], tuple(p)) for p in core_corners(s[4])]) for s in (a, b)
        )
        planes = ConvexHull((own[:, None] - other).reshape(-1, 3)).equations
        *way, offset = planes[planes[:, 3].argmax()]
        distance, normal, point = gap(a, b)
        assert distance + a[3] + b[3] == pytest.approx(offset, abs=1e-8)
        assert normal == pytest.approx(-np.array(way), abs=1e-6)
        assert nearest(a, point)[0] == pytest.approx(0.0, abs=1e-7)


def test_no_way_out_of_a_deep_overlap_is_shorter_than_the_one_found():
    random = np.random.default_rng(4)
    for _ in range(60):
        a, b = random_convex(random, 0.03), random_convex(random, 0.03)
        distance, normal, _ = gap(a, b)
        assert clearance(a, b, normal) == pytest.approx(distance, abs=1e-6)
        for spread in (0.01, 0.3, 30.0):
            for way in normal + spread * random.normal(size=(12, 3)):
                assert clearance(a, b, way / np.linalg.norm(way)) < distance + 1e-6


@pytest.mark.parametrize(
    ("a", "b", "depth"),
    [
        (convex(CYLINDER, (0.1, 0.5, 0.1)), convex(CYLINDER, (0.05, 0.5, 0.05)), 0.15),
        (convex(BOX, (0.1, 0.2, 0.3)), convex(BOX, (0.1, 0.2, 0.3)), 0.2),
        (convex(SPHERE, ZERO, skin=0.1), convex(SPHERE, ZERO, skin=0.2), 0.3),
        (
            convex(CAPSULE, (0, 0.5, 0), skin=0.1),
            convex(CAPSULE, (0, 0.5, 0), ZERO, about(Z, 1.0), 0.1),
            0.2,
        ),
    ],
)
def test_shapes_with_one_centre_still_find_a_shortest_way_out(a, b, depth):
    distance, normal, _ = gap(a, b)
    assert (distance, clearance(a, b, normal)) == pytest.approx((-depth, -depth), abs=1e-7)


def test_the_closed_forms_agree_with_the_general_method():
    random = np.random.default_rng(6)
    for _ in range(300):
        a, b = random_convex(random), random_convex(random)
        distance, normal, point = closest(a, b, 10.0, np.zeros(SIMPLEX_SHAPE))
        assert distance == pytest.approx(gap(a, b)[0], abs=1e-6)
        assert clearance(a, b, normal) == pytest.approx(distance, abs=1e-5)
        assert nearest(a, point)[0] == pytest.approx(0.0, abs=1e-5)


def test_a_hull_of_a_box_has_the_surface_and_the_mass_of_that_box():
    size, frame = (0.2, 0.05, 0.1), ((0.1, 0.2, 0.3), from_euler((0.3, -0.8, 1.1)))
    as_hull, (as_box,) = hull(trimesh.creation.box(size).vertices), solids_of([Shape("box", size)])
    box = convex(BOX, as_box.core, *frame, as_box.skin)
    for point in np.random.default_rng(7).normal(frame[0], 0.05, (60, 3)):
        found, expected = nearest(at(as_hull, frame), tuple(point)), nearest(box, tuple(point))
        assert (found[0], *found[1]) == pytest.approx((expected[0], *expected[1]), abs=1e-6)
    inertia = np.diag([0.05**2 + 0.1**2, 0.2**2 + 0.1**2, 0.2**2 + 0.05**2]) * 2.0 / 12
    assert np.array(mass_of([as_hull], 2.0).inertia) == pytest.approx(inertia, abs=1e-9)


def test_a_pyramid_has_its_centre_of_mass_a_quarter_of_the_way_up():
    base = [(x, 0.0, z) for x in (-0.03, 0.03) for z in (-0.03, 0.03)]
    mass = mass_of([hull([*base, (0.0, 0.1, 0.0)])], None)
    assert (mass.mass, *mass.centre) == pytest.approx((1500 * 0.06**2 * 0.1 / 3, 0, 0.025, 0))
    assert mass.inertia[1][1] == pytest.approx(mass.mass * 0.06**2 / 10)
