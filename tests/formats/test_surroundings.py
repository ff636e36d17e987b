from dataclasses import replace

import numpy as np
import pytest

from drillbay.formats.bounds import object_box, union
from tests.support.packs import load, thing


def scene_of(*objects):
    return load(objects=list(objects)).pack.scene


def worktop(scene):
    """The corners of the bench's solid parts that reach y = 0."""
    [bench] = (spec for spec in scene.objects if spec.id == "@bench")
    tops = [
        replace(bench, shapes=(shape,))
        for shape in bench.shapes
        if shape.solid and abs(object_box(replace(bench, shapes=(shape,)))[1][1]) < 1e-9
    ]
    low, high = union(map(object_box, tops))
    return np.array([low[0], high[0], low[2], high[2]])


def test_the_bench_is_1_4_by_0_8_and_stands_ahead_of_and_above_the_trainee():
    scene = scene_of(thing("a", position=[0.6, 0.02, 0.3]))
    assert worktop(scene) == pytest.approx([-0.7, 0.7, -0.4, 0.4])
    assert scene.spawn == (0, -0.9, 0.55)
    assert scene.room[0][1] == -0.9
    assert all(spec.supplied == spec.id.startswith("@") for spec in scene.objects)


def test_the_bench_grows_only_on_the_side_that_needs_it():
    left, right, back, front = worktop(scene_of(thing("a", position=[1.2, 0.02, 0])))
    assert (left, back, front) == pytest.approx((-0.7, -0.4, 0.4))
    assert right >= 1.22


@pytest.mark.parametrize(
    "fields", [{"position": [1.2, 0.02, 0], "scenery": True}, {"position": [1.2, -0.88, 0]}]
)
def test_scenery_and_things_on_the_floor_do_not_size_the_bench(fields):
    assert worktop(scene_of(thing("a", **fields))) == pytest.approx([-0.7, 0.7, -0.4, 0.4])


def test_the_room_holds_everything_that_is_not_scenery():
    low, high = scene_of(thing("a", position=[-9, 6, 12])).room
    assert low[0] < -9.02
    assert high[1] > 6.02
    assert high[2] > 12.02


def test_a_turned_objects_box_reaches_its_corners():
    turned = thing("a", position=[1, 0, 0], rotation=[0, np.pi / 4, 0])
    reach = 0.02 * np.sqrt(2)
    box = object_box(scene_of(turned).objects[0])
    assert np.array(box) == pytest.approx(
        np.array([(1 - reach, -0.02, -reach), (1 + reach, 0.02, reach)])
    )
