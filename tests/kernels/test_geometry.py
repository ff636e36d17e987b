import math

import numpy as np
import pytest
import trimesh

from drillbay.formats.scene import Shape
from drillbay.kernels.gjk import SIMPLEX_SHAPE, separation
from drillbay.kernels.rotation import UPRIGHT, about, from_euler, to_world
from drillbay.kernels.shapes import BOX, CAPSULE, CYLINDER, MISS, SPHERE, cast, nearest, support
from drillbay.kernels.vector import ZERO, X, Z
from drillbay.sim.solids import mass_of, solids_of


def convex(kind, core, position=ZERO, orientation=UPRIGHT, skin=0.0):
    return kind, (position, orientation), core, skin, None


def gap(a, b):
    return separation(a, b, 10.0, np.zeros(SIMPLEX_SHAPE))


def random_convex(random):
    a, b, c = random.uniform(0.01, 0.3, 3)
    kind, core = [(SPHERE, ZERO), (CAPSULE, (0, b, 0)), (BOX, (a, b, c)), (CYLINDER, (a, b, a))][
        random.integers(4)
    ]
    place = tuple(random.uniform(-0.5, 0.5, 3)), from_euler(tuple(random.uniform(-3, 3, 3)))
    return kind, place, core, random.uniform(0.001, 0.02), None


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
