import hashlib
import math
from dataclasses import replace

import numpy as np
import pytest
import trimesh

from drillbay.components.input import Input
from drillbay.components.pose import Pose
from drillbay.devices.desktop.camera import Camera
from drillbay.devices.teleport import Ground
from drillbay.formats.bounds import object_box
from drillbay.formats.landscape import crater_profile
from drillbay.formats.moon import BOULDERS, CLEARING, RELIEF
from drillbay.sim.simulation import Simulation
from tests.support.packs import load, thing


def moon(*objects):
    return load(objects=list(objects), setting="moon").pack


def supplied(scene, id):
    [spec] = (spec for spec in scene.objects if spec.id == id)
    return spec


def surface(scene, id=RELIEF):
    spec = supplied(scene, id)
    [shape] = spec.shapes
    return trimesh.Trimesh(np.add(shape.points, spec.position), shape.triangles, process=False)


def height_at(mesh, x, z):
    weights = trimesh.triangles.points_to_barycentric(
        mesh.triangles * (1, 0, 1), np.tile((x, 0.0, z), (len(mesh.faces), 1))
    )
    under = weights.min(axis=1).argmax()
    assert weights[under].min() > -1e-9
    return weights[under] @ mesh.triangles[under, :, 1]


def test_the_moon_supplies_only_ground_of_about_ten_thousand_solid_triangles():
    specs = [spec for spec in moon(thing("a")).scene.objects if spec.supplied]
    assert [spec.id for spec in specs] == [CLEARING, RELIEF, BOULDERS]
    assert all(shape.solid for spec in specs for shape in spec.shapes)
    assert sum(len(shape.triangles) for spec in specs for shape in spec.shapes) < 10_500


@pytest.mark.parametrize(
    "fields", [{}, {"position": [-7, 0, 3]}, {"position": [1, 0, -9], "scenery": True}]
)
def test_the_ground_is_level_under_everything_and_its_relief_meets_that_with_no_step(fields):
    scene = moon(thing("a", **fields)).scene
    low, high = object_box(supplied(scene, CLEARING))
    assert high[1] == pytest.approx(-0.9)
    assert high[0] == high[2] == -low[0] == -low[2] == scene.walkable[1][0]
    assert high[0] > max(2.5, *np.abs(scene.objects[0].position))
    for id in (RELIEF, BOULDERS):
        assert np.abs(surface(scene, id).vertices[:, ::2]).max(axis=1).min() > high[0] - 1e-4
    points = surface(scene).vertices
    edge = np.abs(points[:, ::2]).max(axis=1) < high[0] + 1e-4
    assert edge.any()
    assert (points[edge, 1] == -0.9).all()


def test_the_room_holds_a_hard_throw_and_has_solid_ground_under_its_corners():
    scene = moon(thing("a")).scene
    (left, bottom, back), (right, top, front) = scene.room
    assert top > 15.0**2 / (2 * 1.62)
    assert min(-left, -back, right, front) > 6.0**2 / 1.62
    relief = surface(scene)
    assert (relief.face_normals[:, 1] > 0.5).all()
    assert all(height_at(relief, x, z) >= bottom for x in (left, right) for z in (back, front))
    assert np.ptp(relief.vertices[:, 1]) > 1.0


def test_a_fresh_crater_is_about_a_fifth_as_deep_as_it_is_wide_and_has_a_raised_rim():
    away = np.linspace(0.0, 2.0, 201)
    profile = crater_profile(away, 1.0)
    assert np.ptp(profile) / 2.0 == pytest.approx(0.2, abs=0.02)
    assert away[profile.argmax()] == pytest.approx(1.0, abs=0.1)
    assert profile.max() > profile[-1] == 0.0


def test_the_solid_ground_is_the_same_on_every_machine():
    """Attempts are replayed against it, so a change to it is a change of solver."""
    scene = moon(thing("a")).scene
    points = [supplied(scene, id).shapes[0].points for id in (RELIEF, BOULDERS)]
    assert hashlib.sha256(repr(points).encode()).hexdigest()[:16] == "624b3d6a707e3514"


def test_a_part_that_falls_in_a_crater_stops_on_its_drawn_floor():
    x, z = -3.4, -6.4
    pack = moon(thing("a", position=[0, 0, 0], dynamic=True, friction=2.0))
    floor = height_at(surface(pack.scene), x, z)
    dropped = replace(pack.scene.objects[0], position=(x, floor + 0.1, z))
    scene = replace(pack.scene, objects=(dropped, *pack.scene.objects[1:]))
    sim = Simulation(replace(pack, scene=scene))
    for _ in range(480):
        sim.tick(Input())
    x, y, z = sim.world.view(sim.cast.rows["a"], Pose).frame[0]
    assert y < -1.1
    assert y - height_at(surface(scene), x, z) == pytest.approx(0.02, abs=0.004)


def test_neither_a_teleport_nor_a_walk_leaves_the_level_ground():
    scene = moon(thing("a")).scene
    level, ground = object_box(supplied(scene, CLEARING))[1][0], Ground(scene)
    assert ground.has_room_at(2.0, -2.0)
    assert not any(ground.has_room_at(level * x, level * z) for x, z in ((1, 0), (0, -1), (3, 3)))
    camera = Camera(scene, 1.6)
    camera.walk(50.0, 50.0)
    assert 2.0 < camera.position[0] == -camera.position[2] < level


def test_the_ground_leaves_a_pit_for_a_bed_that_is_sunk_in_it():
    bed = {"id": "bed", "position": [0.5, -0.9, -1], "regolith": {"size": [0.4, 0.05, 0.2]}}
    whole, pitted = (supplied(moon(*objects).scene, CLEARING) for objects in ([thing("a")], [bed]))
    tops = {}
    for shape in pitted.shapes:
        top = round(object_box(replace(pitted, shapes=(shape,)))[1][1], 9)
        tops[top] = tops.get(top, 0.0) + math.prod(shape.size[::2])
    assert tops == pytest.approx({-0.95: 0.08, -0.9: math.prod(whole.shapes[0].size[::2]) - 0.08})
