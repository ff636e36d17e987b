from itertools import islice

import numpy as np
import pytest

from drillbay.app.bench.scenes import load_scene
from drillbay.components.body import CONTACTS, Body
from drillbay.components.pose import Pose
from drillbay.kernels.body import ASLEEP, FREE
from drillbay.kernels.proxy import ACTIVE, LISTED
from drillbay.systems.neighbour import Neighbours, neighbours
from drillbay.systems.pose import poses
from tests.support.terrain import corners, fixed, loose, scene, sheet

KINDS = [
    {"type": "sphere", "size": [0.025]},
    {"type": "box", "size": [0.06, 0.03, 0.04]},
    {"type": "capsule", "size": [0.015, 0.04]},
    {"type": "cylinder", "size": [0.025, 0.03]},
    {"type": "hull", "points": corners([0.05] * 3)[:7]},
]


def test_the_contacts_in_a_swarm_are_the_ones_that_trying_every_pair_finds():
    random, count, radius = np.random.default_rng(1), 150, 0.04
    balls = [
        loose(f"b{n}", (0.1 * (n % 5), 3 + 0.1 * (n // 25), 0.1 * (n // 5 % 5)), KINDS[0])
        | {"primitive": {"type": "sphere", "size": [radius]}, "restitution": 0.9}
        | {"velocity": random.normal(0, 0.7, 3).tolist()}
        for n in range(count)
    ]
    trainee, met = scene(*balls, setting="moon", gravity=0), 0
    rows = [trainee.sim.cast.rows[ball["id"]] for ball in balls]
    for _ in range(150):
        places = np.array([trainee.position(ball["id"]) for ball in balls])
        gaps = np.linalg.norm(places[:, None] - places, axis=2) - 2 * radius
        trainee.tick()
        found = [tuple(pair[:2]) for pair in trainee.sim.world.pool(CONTACTS).used["pair"].tolist()]
        touching = {(rows[a], rows[b]) for a, b in np.argwhere(gaps < 2e-4) if a < b}
        assert touching <= set(found)
        assert found == sorted(set(found))
        met += len(touching)
    assert met > 100


def heap():
    random = np.random.default_rng(2)
    bowl = fixed("bowl", (0, 3, 0), sheet(16, 1.2, lambda x, z: 2.5 * (x * x + z * z)))
    dropped = [
        loose(
            f"b{n}",
            (0.08 * (n % 3 - 1), 3.1 + 0.08 * (n // 9), 0.08 * (n // 3 % 3 - 1)),
            KINDS[n % 5],
        )
        | {"rotation": random.uniform(-3, 3, 3).tolist(), "velocity": [0, -0.15 * n, 0]}
        for n in range(36)
    ]
    return scene(bowl, *dropped, setting="moon", gravity=9.81)


def test_a_world_restored_at_every_tick_falls_into_the_same_heap():
    steady, restored = heap(), heap()
    for _ in range(120):
        steady.tick()
        restored.tick()
        restored.sim.restore(restored.sim.snapshot())
    assert restored.sim.state_hash() == steady.sim.state_hash()


def test_a_heap_of_every_kind_settles_in_a_mesh_with_nothing_sunk():
    trainee = heap()
    trainee.wait(2.0)
    assert trainee.sim.world.pool(CONTACTS).used["gap"].min(initial=0.0) > -1e-3
    for n in range(36):
        x, y, z = trainee.position(f"b{n}")
        assert y > 3 + 2.5 * (x * x + z * z)
        assert np.linalg.norm(trainee.velocity(f"b{n}")) < 0.05


def test_a_shot_wakes_and_moves_the_sleeper_that_it_hits_and_no_other():
    floor = fixed("floor", (0, 2.95, 0), {"type": "box", "size": [4, 0.1, 4]}, friction=0)
    row = [loose(f"b{n}", (0, 3.015, 0.1 * n), KINDS[1], mass=0.1) for n in range(3)]
    shot = fixed("shot", (-1, 3.015, 0.1), {"type": "sphere", "size": [0.005]}, mass=0.01)
    trainee = scene(floor, *row, shot | {"dynamic": True}, setting="moon")
    trainee.wait(1.0)
    trainee.view("shot", Body).mode, trainee.view("shot", Body).velocity = FREE, (50, 0, 0)
    trainee.wait(0.05)
    momentum = 0.1 * trainee.velocity("b1")[0] + 0.01 * trainee.velocity("shot")[0]
    assert momentum == pytest.approx(0.5, abs=1e-6)
    assert trainee.velocity("b1")[0] > 4.0
    assert [trainee.view(name, Body).mode for name in ("b0", "b2")] == [ASLEEP, ASLEEP]


def test_hands_in_a_crowd_do_the_same_in_a_world_that_is_restored_again_and_again():
    crowd = load_scene("interaction", 36)
    steady, restored = crowd.simulation(), crowd.simulation()
    for tick, given in enumerate(islice(crowd.inputs(), 600)):
        steady.tick(given)
        restored.tick(given)
        if tick % 7 == 0:
            restored.restore(restored.snapshot())
    assert any(event.type == "snapped" for event in steady.events)
    assert restored.state_hash() == steady.state_hash()


def test_a_fixed_thing_whose_pose_is_written_is_met_where_it_now_is():
    shelf = fixed("shelf", (2, 3, 0), {"type": "box", "size": [0.2, 0.02, 0.2]})
    trainee = scene(shelf, loose("ball", (0, 3.1, 0), KINDS[0]), setting="moon", gravity=9.81)
    trainee.tick()
    trainee.view("shelf", Pose).position = 0, 3, 0
    trainee.wait(1.0)
    assert trainee.position("ball")[1] == pytest.approx(3.035, abs=2e-4)
    assert trainee.view("ball", Body).mode == ASLEEP
    trainee.view("shelf", Pose).position = 2, 3, 0
    trainee.wait(0.2)
    assert trainee.position("ball")[1] < 2.9


def test_a_crowd_of_sleepers_gives_the_broad_phase_nothing_to_list():
    world, near = load_scene("asleep", 100).simulation().world, Neighbours()
    poses(near, world, 1 / 240)()
    neighbours(near, world, 1 / 240)()
    assert np.count_nonzero(world.table(Body)["mode"] == ASLEEP) == 100
    assert near.tally[[ACTIVE, LISTED]].tolist() == [0, 0]


def test_two_fixed_compounds_of_one_shape_each_bear_what_falls_on_them():
    planks = [{"size": [0.1, 0.02, 0.1], "position": [x, 0, 0]} for x in (-0.2, 0.2)]
    racks = [{"id": f"rack{z}", "position": [0, 3, z], "parts": planks} for z in (0, 1)]
    balls = [loose(f"ball{z}", (0.2, 3.1, z), KINDS[0]) for z in (0, 1)]
    between = loose("between", (0, 3.1, 0), KINDS[0])
    trainee = scene(*racks, *balls, between, setting="moon", gravity=9.81)
    trainee.wait(0.5)
    assert [trainee.position(f"ball{z}")[1] for z in (0, 1)] == pytest.approx([3.035] * 2, abs=2e-4)
    assert trainee.position("between")[1] == pytest.approx(3.1 - 0.5 * 9.81 * 0.5**2)
