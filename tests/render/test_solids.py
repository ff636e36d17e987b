import math

import numpy as np
import pytest
import trimesh
from hypothesis import given, settings
from hypothesis import strategies as st

from drillbay.formats.scene import Shape
from drillbay.render.solids import solid

PI = math.pi
SQUARE = ((-0.1, -0.1), (0.1, -0.1), (0.1, 0.1), (-0.1, 0.1))
HOLE = ((-0.03, -0.03), (0.03, -0.03), (0.03, 0.03), (-0.03, 0.03))
ELL = ((0.0, 0.0), (0.2, 0.0), (0.2, 0.05), (0.05, 0.05), (0.05, 0.2), (0.0, 0.2))
CUP = ((0.1, 0.0), (0.1, 0.2), (0.08, 0.2), (0.08, 0.02), (0.0, 0.02))
WASHER = ((0.05, 0.0), (0.1, 0.0), (0.1, 0.04), (0.05, 0.04), (0.05, 0.0))
ELBOW = ((0.0, 0.0, 0.0), (0.5, 0.0, 0.0), (0.5, 0.5, 0.0), (0.5, 0.5, 0.5))


def of_triangles(kind, mesh):
    points, faces = (tuple(map(tuple, rows.tolist())) for rows in (mesh.vertices, mesh.faces))
    return Shape(kind, points=points, triangles=faces)


VOLUMES = {
    "hull": (of_triangles("hull", trimesh.creation.box((0.2, 0.3, 0.4))), 0.2 * 0.3 * 0.4),
    "mesh": (of_triangles("mesh", trimesh.creation.cylinder(0.1, 0.3)), PI * 0.1**2 * 0.3),
    "box": (Shape("box", (0.2, 0.3, 0.4)), 0.2 * 0.3 * 0.4),
    "sphere": (Shape("sphere", (0.1,)), 4 / 3 * PI * 0.1**3),
    "cylinder": (Shape("cylinder", (0.1, 0.3)), PI * 0.1**2 * 0.3),
    "nut": (Shape("cylinder", (0.1, 0.3), sides=6), 1.5 * math.sqrt(3) * 0.1**2 * 0.3),
    "capsule": (Shape("capsule", (0.1, 0.3)), PI * 0.1**2 * (0.3 + 4 / 3 * 0.1)),
    "torus": (Shape("torus", (0.2, 0.05)), 2 * PI**2 * 0.2 * 0.05**2),
    "cone": (Shape("lathe", points=((0.1, 0.0), (0.0, 0.3))), PI * 0.1**2 * 0.3 / 3),
    "cone from the top": (Shape("lathe", points=((0.0, 0.3), (0.1, 0.0))), PI * 0.1**2 * 0.1),
    "cup": (Shape("lathe", points=CUP), PI * (0.1**2 * 0.2 - 0.08**2 * 0.18)),
    "washer": (Shape("lathe", points=WASHER), PI * (0.1**2 - 0.05**2) * 0.04),
    "plate": (Shape("prism", (0.05,), points=SQUARE, holes=(HOLE,)), (0.04 - 0.0036) * 0.05),
    "clockwise angle": (Shape("prism", (0.05,), points=ELL[::-1]), 0.0175 * 0.05),
    # Pappus: each bend swaps two radii of straight for a quarter circle.
    "pipe": (
        Shape("tube", (0.05, 0.1), points=ELBOW),
        PI * 0.05**2 * (1.5 + 2 * (PI / 2 - 2) * 0.1),
    ),
}


def as_trimesh(shape):
    positions, _, triangles = solid(shape)
    mesh = trimesh.Trimesh(positions, triangles)
    mesh.update_faces(mesh.nondegenerate_faces(height=1e-9))
    return mesh


@pytest.mark.parametrize("name", VOLUMES)
def test_a_solid_is_closed_and_has_its_closed_form_volume(name):
    shape, volume = VOLUMES[name]
    mesh = as_trimesh(shape)
    assert mesh.is_watertight
    assert mesh.volume == pytest.approx(volume, rel=0.015)


@pytest.mark.parametrize("name", VOLUMES)
def test_normals_are_unit_and_point_out_of_their_triangles(name):
    positions, normals, triangles = solid(VOLUMES[name][0])
    assert np.linalg.norm(normals, axis=1) == pytest.approx(1.0)
    a, b, c = positions[triangles].transpose(1, 0, 2)
    facing = np.cross(b - a, c - a)
    real = np.linalg.norm(facing, axis=1) > 1e-12
    assert (np.einsum("tk,tck->tc", facing, normals[triangles])[real] > 0.0).all()


@pytest.mark.parametrize(
    ("shape", "extents"),
    [
        (Shape("box", (0.2, 0.3, 0.4)), (0.2, 0.3, 0.4)),
        (Shape("cylinder", (0.1, 0.5)), (0.2, 0.5, 0.2)),
        (Shape("capsule", (0.1, 0.5)), (0.2, 0.7, 0.2)),
        (Shape("torus", (0.2, 0.05)), (0.5, 0.5, 0.1)),
        (Shape("prism", (0.05,), points=SQUARE), (0.2, 0.2, 0.05)),
    ],
)
def test_a_solid_is_centred_and_lies_along_its_stated_axis(shape, extents):
    half = 0.5 * np.array(extents)
    assert as_trimesh(shape).bounds == pytest.approx(np.array([-half, half]), abs=1e-9)


def test_a_lathe_is_smooth_along_a_curve_and_creased_at_a_corner():
    angles = np.linspace(0.0, PI / 2, 9)
    dome = tuple(zip(0.1 * np.cos(angles), 0.1 * np.sin(angles), strict=True))
    positions, normals, _ = solid(Shape("lathe", points=dome))
    curve = (positions[:, 1] > 0.01) & (positions[:, 1] < 0.099)
    assert normals[curve] == pytest.approx(positions[curve] / 0.1, abs=1e-6)
    assert normals[positions[:, 1] == 0.0][:, 1] == pytest.approx(-1.0)


def test_a_mesh_is_smooth_round_a_drum_and_creased_at_its_rims():
    positions, normals, _ = solid(VOLUMES["mesh"][0])
    side = np.abs(normals[:, 2]) < 0.5
    assert normals[side, :2] == pytest.approx(positions[side, :2] / 0.1, abs=0.04)
    assert normals[~side, 2] == pytest.approx(np.sign(positions[~side, 2]))


def test_a_hull_is_flat_shaded_however_gently_its_faces_meet():
    ball = trimesh.creation.icosphere(2)
    _, normals, triangles = solid(of_triangles("hull", ball))
    for corner in range(3):
        assert normals[triangles[:, corner]] == pytest.approx(ball.face_normals)


def test_a_larger_round_thing_gets_more_facets():
    bolt, tank = (solid(Shape("cylinder", (radius, 1.0))) for radius in (0.004, 0.4))
    assert len(tank.triangles) > 3 * len(bolt.triangles)


COORDINATE = st.sampled_from([0.0, 1e-9, 0.01, 0.1, 0.25, 3.0])


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.lists(st.tuples(COORDINATE, COORDINATE, COORDINATE), min_size=2, max_size=6))
def test_repeated_crossing_or_doubled_back_points_still_give_finite_meshes(points):
    flat = tuple(point[:2] for point in points)
    for shape in (
        Shape("tube", (0.01, 0.0), points=tuple(points)),
        Shape("lathe", points=flat),
        Shape("prism", (0.01,), points=flat, holes=(flat[1:],)),
    ):
        positions, normals, triangles = solid(shape)
        assert np.isfinite(positions).all()
        assert np.isfinite(normals).all()
        assert (triangles < len(positions)).all()
