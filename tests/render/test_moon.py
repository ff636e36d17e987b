import math
from dataclasses import replace

import numpy as np
import pytest
import trimesh

from drillbay.app.screenshot import overview
from drillbay.components.pose import Pose
from drillbay.components.regolith import Regolith, dug_depths
from drillbay.formats.bounds import equipment_corners
from drillbay.formats.moon import RELIEF, RING_POINTS
from drillbay.formats.scene import Material, ObjectSpec, RegolithSpec, Scene
from drillbay.formats.surroundings import furnished
from drillbay.kernels.rotation import about, multiply, to_local
from drillbay.kernels.vector import X, Y
from drillbay.render.soil_maps import SUN
from drillbay.render.terrain import clearing_mesh, landscape_mesh
from drillbay.render.view import Eye
from tests.support.studio import ABOVE, FOV, SIZE, centre_of, thing

FLOOR = -0.9
GOLD = Material((1.0, 0.8, 0.4), metal=1.0, rough=0.1)
SUNKEN = ObjectSpec("bed", (), position=(1.5, FLOOR, 1.5), regolith=RegolithSpec((0.3, 0.05, 0.3)))
THINGS = (
    thing("plate", "box", (0.3, 0.002, 0.3), position=(0.0, FLOOR + 0.3, 0.0), dynamic=True),
    thing("mirror", "sphere", (0.2,), GOLD, (-2.0, 0.0, -2.0)),
    thing("crate", "box", (0.4, 0.4, 0.4), position=(-1.5, FLOOR + 0.2, 1.5)),
    SUNKEN,
)
SCENE = furnished(Scene(THINGS, setting="moon"), ())


@pytest.fixture
def moon(studio):
    return studio(*SCENE.objects, setting="moon", room=SCENE.room, clearing=SCENE.clearing)


def looking(position, yaw=0.0, pitch=0.0):
    turn = multiply(about(Y, math.radians(yaw)), about(X, math.radians(pitch)))
    return Eye(position, turn, FOV)


def over(x, z, height=1.0):
    return replace(ABOVE, position=(x, FLOOR + height, z))


def test_the_sky_is_black_above_grey_ground_that_reaches_the_horizon(moon):
    image = np.hstack([moon.shoot(looking((0.0, 0.7, 0.55), yaw)) for yaw in range(0, 360, 45)])
    sky, ground = image[: SIZE // 3], image[SIZE // 2 + 3 : SIZE // 2 + 16]
    assert (sky.max(axis=2) == 0).mean() > 0.9
    assert ground.min() > 0
    assert 70 < ground.mean() < 180
    assert np.ptp(ground.mean(axis=(0, 1))) < 12


def test_the_sun_is_seen_where_its_light_comes_from_which_is_low_and_behind(moon):
    yaw, pitch = math.atan2(-SUN[0], -SUN[2]), math.asin(SUN[1])
    image = moon.shoot(looking((0.0, 0.7, 0.0), math.degrees(yaw), math.degrees(pitch)))
    assert centre_of(image.min(axis=2) > 200) == pytest.approx((0.0, 0.0), abs=0.005)
    assert SUN[2] > 0.3
    assert 15.0 < math.degrees(pitch) < 30.0


def test_a_free_bodys_shadow_is_deep_and_hard_and_follows_it(moon):
    pose = moon.get("plate", Pose)
    for x in (0.0, 0.5):
        pose.position = pose.last_position = (x, FLOOR + 0.3, 0.0)
        moon.player.head.position = (x, 0.0, 0.7)
        # The middle of the shadow's -x edge, in a picture 0.128 m across: a millimetre a pixel.
        edge = x - 0.15 - 0.3 * SUN[0] / SUN[1], -0.3 * SUN[2] / SUN[1]
        levels = np.median(moon.shoot(over(*edge, 0.128))[..., 1], axis=0)
        lit, dark = levels[: SIZE // 2 - 6], levels[SIZE // 2 + 6 :]
        assert dark.max() < 0.33 * np.median(lit)
        assert lit.min() > 2.0 * dark.max()


def test_a_crater_is_in_shadow_under_its_sunward_rim_and_bright_opposite(moon):
    image = moon.shoot(over(-3.4, -6.4, 6.0))[..., 1]
    rows, columns = (np.mgrid[:SIZE, :SIZE] - SIZE / 2) * 6.0 / SIZE
    sunward = np.array(SUN[::2]) / math.hypot(*SUN[::2])

    def level(out):
        return np.median(image[np.hypot(columns - out * sunward[0], rows - out * sunward[1]) < 0.3])

    assert level(1.2) < 0.4 * np.median(image)
    assert level(-1.2) > 1.1 * np.median(image)


def test_far_ground_is_filtered_so_that_it_does_not_shimmer(moon):
    tenth_of_a_pixel = math.degrees(0.1 / SIZE)
    one, other = (
        moon.shoot(looking((0.0, 0.7, -2.5), 0, -28 + n * tenth_of_a_pixel)) for n in (0, 1)
    )
    assert np.abs(one - other).mean() < 0.3 * np.abs(np.diff(one, axis=0)).mean()


def test_gold_mirrors_the_ground_below_and_the_black_sky_above(moon):
    image = moon.shoot(looking((-2.0, 0.0, -2.7), 180))
    above, below = image[SIZE // 2 - 18, SIZE // 2], image[SIZE // 2 + 18, SIZE // 2]
    assert below[0] > above[0] + 40
    assert below[0] > below[2] + 40


def test_the_shaded_side_of_equipment_is_dim_but_can_be_read(moon):
    sunny, shaded = (
        moon.shoot(looking((-1.5 + 0.5 * side, FLOOR + 0.2, 1.5), 90 * side))[..., 1].mean()
        for side in (1, -1)
    )
    assert 70 < shaded < 0.6 * sunny


def test_a_trench_shows_below_the_ground_and_is_uploaded_only_when_it_changes(moon):
    eye = over(1.5, 1.5, 0.3)
    before = moon.shoot(eye)[..., 1]
    depths = dug_depths(moon.sim.world, moon.sim.cast.rows["bed"])
    depths[30:90, 24:36] = 0.02
    assert (moon.shoot(eye)[..., 1] == before).all()
    moon.get("bed", Regolith).changes += 1
    darkened = moon.shoot(eye)[..., 1] < 0.7 * before
    assert darkened.mean() == pytest.approx(60 * 12 / depths.size, rel=0.3)
    assert centre_of(darkened) == pytest.approx((-0.25, 0.0), abs=0.02)


def test_a_bed_is_drawn_in_the_workshop_too(studio):
    image = studio(replace(SUNKEN, position=(0.0, 0.0, 0.0))).shoot(ABOVE)
    assert (image[..., 0] > 60).mean() == pytest.approx(0.3**2, rel=0.1)


def test_the_drawn_ground_has_no_crack_and_begins_with_the_triangles_that_collide():
    points, triangles = landscape_mesh()
    [solid] = next(spec for spec in SCENE.objects if spec.id == RELIEF).shapes
    assert (triangles[: len(solid.triangles)] == solid.triangles).all()
    assert np.abs(points[: len(solid.points)] - solid.points).max() < 1e-4
    flat, pieces = clearing_mesh(points[:RING_POINTS, ::2], [])
    whole = trimesh.Trimesh(np.vstack([points, flat]), np.vstack([triangles, pieces + len(points)]))
    assert (whole.face_normals[:, 1] > 0.0).all()
    open_edges = whole.edges[trimesh.grouping.group_rows(whole.edges_sorted, require_count=1)]
    assert np.linalg.norm(whole.vertices[open_edges], axis=2).min() > 3000.0


def test_the_overview_has_all_the_equipment_and_the_sky_in_it():
    frame, up = overview(SCENE, 1.6), math.tan(math.radians(35.0))
    horizon = (frame[0][0], frame[0][1] + 150.0, -1000.0)
    for x, y, z in (to_local(frame, point) for point in (*equipment_corners(SCENE), horizon)):
        assert abs(x) < -z * up * 1.6
        assert abs(y) < -z * up
