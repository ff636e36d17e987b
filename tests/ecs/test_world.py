import gc

import esper
import numpy as np
import pytest

from drillbay.ecs import Component, Float, Floats, PoolKind, Schedule, World

NUMBERS = PoolKind("numbers", np.dtype("<f8"))


class Place(Component):
    at = Floats(3, "m")


class Drift(Component):
    speed = Float("m/s", 2.0)


def drifting(world, dt):
    rows, places, drifts = world.rows(Place, Drift), world.table(Place), world.table(Drift)

    def step():
        places["at"][rows, 0] += drifts["speed"][rows] * dt

    return step


def spawn(world, x=0.0):
    entity = world.create()
    world.add(entity, Drift)
    return entity, world.add(entity, Place, at=(x, 0, 0))


@pytest.fixture
def world():
    return World()


@pytest.fixture
def schedule(world):
    return Schedule(world, [("drift", drifting)], 0.5)


def test_a_component_is_a_view_of_its_column(world):
    entity, place = spawn(world, 3.0)
    world.table(Place)["at"][entity.row, 1] = 4.0
    place.at[2] = 5.0
    assert world.get(entity, Place).at.tolist() == [3.0, 4.0, 5.0]


def test_growth_at_run_time_keeps_values_views_and_systems(world, schedule):
    _, first = spawn(world)
    schedule.tick()
    places = [spawn(world, float(n))[1] for n in range(500)]
    schedule.tick()
    assert first.at[0] == 2.0
    assert [place.at[0] for place in places] == [n + 1.0 for n in range(500)]


def test_removing_a_component_through_esper_stops_its_system(world, schedule):
    (stopped, still), (_, moving) = spawn(world), spawn(world)
    schedule.tick()
    esper.remove_component(world.esper_id(stopped), Drift)
    schedule.tick()
    assert (still.at[0], moving.at[0]) == (1.0, 2.0)


def test_deleting_through_esper_frees_the_entity(world, schedule):
    entity, _ = spawn(world)
    esper.delete_entity(world.esper_id(entity))
    schedule.tick()
    assert not world.exists(entity)
    assert len(world.rows(Place)) == 0


def test_a_reused_row_starts_clean_and_refuses_the_old_handle(world, schedule):
    old, _ = spawn(world, 9.0)
    world.delete(old)
    assert world.create().row != old.row
    schedule.tick()
    schedule.tick()
    new = world.create()
    assert new.row == old.row
    assert not world.has(new, Place)
    assert world.table(Place)["at"][new.row, 0] == 0.0
    with pytest.raises(KeyError):
        world.get(old, Place)


def test_queries_are_sorted_and_cached(world):
    entities = [world.create() for _ in range(100)]
    for entity in reversed(entities[::3]):
        world.add(entity, Drift)
    assert world.rows(Drift).tolist() == list(range(0, 100, 3))
    assert world.rows(Drift) is world.rows(Drift)


def test_systems_run_in_the_order_listed(world):
    calls = []
    systems = [(name, lambda *_, name=name: lambda: calls.append(name)) for name in "cab"]
    Schedule(world, systems, 1.0).tick()
    assert calls == ["c", "a", "b"]


def test_worlds_in_one_process_do_not_touch_each_other(world, schedule):
    other = World()
    other_schedule = Schedule(other, [("drift", drifting)], 10.0)
    (_, mine), (_, theirs) = spawn(world), spawn(other)
    schedule.tick()
    other_schedule.tick()
    schedule.tick()
    assert (mine.at[0], theirs.at[0]) == (2.0, 20.0)


def test_a_restored_world_has_its_entities_pools_and_hash_back(world, schedule):
    (kept, place), (doomed, _) = spawn(world), spawn(world, 7.0)
    world.pool(NUMBERS).extend([1.0, 2.0])
    saved = world.save()
    schedule.tick()
    world.delete(doomed)
    world.remove(kept, Drift)
    world.pool(NUMBERS).extend(np.arange(100))
    for _ in range(200):
        spawn(world)
    assert world.save().digest() != saved.digest()
    world.restore(saved)
    assert world.save().digest() == saved.digest()
    schedule.tick()
    assert (place.at[0], world.get(doomed, Place).at[0]) == (1.0, 8.0)


def test_the_hash_sees_one_bit_of_any_column(world):
    _, place = spawn(world, 1.0)
    before = world.save().digest()
    place.at[0] = np.nextafter(1.0, 2.0)
    assert world.save().digest() != before


def test_a_dropped_world_leaves_nothing_in_esper():
    gc.collect()
    World()
    before = len(esper.list_worlds())
    for _ in range(20):
        dropped = World()
        Schedule(dropped, [("drift", drifting)], 1.0).tick()
    del dropped
    gc.collect()
    World()
    assert len(esper.list_worlds()) <= before
