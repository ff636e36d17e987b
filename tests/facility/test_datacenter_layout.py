"""The built-in data centre can be walked, and everything in it can be stood before."""

import pytest

from drillbay.formats.bounds import own_box
from drillbay.kernels.rotation import to_world
from drillbay.sim.footing import Footing
from tests.support.facilities import load_facility
from tests.support.layouts import object_of

ROOMS = ("vestibule", "data-hall", "cooling", "power", "network", "generator-yard")


@pytest.fixture(scope="module")
def pack():
    loaded = load_facility(layout="datacenter")
    assert loaded.warnings == ()
    return loaded.pack


def test_every_item_has_clear_floor_in_front_of_it(pack):
    footing = Footing(pack.scene.floorplan)
    for unit in pack.installation.units:
        front = 0.5 if unit.is_carried else own_box(object_of(pack.scene, unit.id))[1][2]
        near, far = (to_world(unit.frame, (0, 0, front + out))[::2] for out in (0.25, 1.0))
        if not unit.id.startswith("tile-"):
            assert footing.is_clear(near), unit.id
            assert footing.is_passable(near, far), unit.id
        else:
            assert footing.is_clear(unit.frame[0][::2], 0.6), unit.id


def test_every_door_is_wide_and_has_nothing_before_it(pack):
    plan = pack.scene.floorplan
    footing = Footing(plan)
    for doorway in plan.doorways:
        (x, z), (wide, deep) = doorway.middle, doorway.size
        dx, dz = (0.0, 1.0) if wide > deep else (1.0, 0.0)
        assert footing.is_passable((x - dx, z - dz), (x + dx, z + dz), 0.6)


@pytest.mark.parametrize("room", ROOMS)
def test_each_room_starts_a_trainee_on_its_floor_with_a_way_ahead(room):
    scene = load_facility(layout="datacenter", spawnRoomId=room).pack.scene
    x, _, z = scene.spawn
    assert scene.floorplan.zone_at((x, z)).id == f"zone-{room}"
    assert Footing(scene.floorplan).is_passable((x, z), (x, z - 1.5))


def test_its_words_are_in_both_languages(pack):
    layout = pack.procedure.layout
    labels = [each.label for each in (*layout.spaces, *layout.items) if each.label]
    assert len(labels) > len(pack.installation.units)
    assert all(each.en and each.ar for each in labels)
