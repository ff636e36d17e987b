"""Many contacts are solved several at a time, and must obey the same mechanics as a few."""

import math
from itertools import product

import numpy as np
import pytest

from drillbay.app.bench.scenes import load_scene
from drillbay.components.body import CONTACTS
from drillbay.components.input import Input
from drillbay.components.pose import Pose
from drillbay.kernels.bundle import COLOURS, FEWEST_BUNDLED
from drillbay.sim.simulation import Simulation
from tests.support.bench import Trainee, make_pack, part, thing
from tests.support.mechanics import Rig, body

G, TOP = 9.81, 0.1
MANY = FEWEST_BUNDLED + 3  # The last bundle is not full.


def plate(**fields):
    return thing("plate", (0, 0.5 * TOP, 0), size=(3, TOP, 4), **fields)


def row_of(height, shape, size, fields, count=MANY):
    """They lie across the plate, each with its own `fields(number)`."""
    return [
        body(f"b{n}", (0, TOP + height, 0.06 * n - 1.0), shape, size, **fields(n))
        for n in range(count)
    ]


def test_each_of_many_balls_bounces_by_its_own_restitution():
    balls = row_of(0.82, "sphere", (0.02,), lambda n: {"restitution": n / MANY})
    rig, fall = Rig([plate(restitution=0), *balls]), math.sqrt(2 * 0.8 / G)
    rig.run(fall + 0.02)
    heights = [[rig.centre(ball["id"])[1] for ball in balls] for _ in rig.ticks(fall)]
    expected = 0.8 * (np.arange(MANY) / MANY) ** 2
    assert (np.max(heights, axis=0) - TOP - 0.02)[5:] == pytest.approx(expected[5:], abs=1e-4)


def test_many_level_cubes_bounce_straight_up():
    cubes = row_of(0.3, "box", (0.04,) * 3, lambda n: {"restitution": 0.5})
    rig = Rig([plate(), *cubes])
    rig.run(0.3)
    for cube in cubes:
        assert rig.body(cube["id"]).velocity[1] > 0.3
        assert rig.body(cube["id"]).spin == pytest.approx((0, 0, 0), abs=0.01)


def test_each_of_many_blocks_holds_or_slides_by_its_own_friction():
    angle, frictions = 0.5, np.linspace(0.3, 0.8, MANY)
    blocks = row_of(0.01, "box", (0.1, 0.02, 0.04), lambda n: {"friction": frictions[n] ** 2})
    rig = Rig([plate(friction=1), *blocks], gravity=[G * math.sin(angle), -G * math.cos(angle), 0])
    rig.run(0.5)
    expected = np.maximum(0.5 * G * (math.sin(angle) - frictions * math.cos(angle)), 0.0)
    speeds = [rig.body(block["id"]).velocity[0] for block in blocks]
    assert speeds == pytest.approx(expected, abs=1e-3)


def test_each_of_many_balls_rolls_down_against_its_own_resistance():
    angle, arms = 0.2, np.linspace(0.0, 0.3, MANY)
    balls = row_of(0.01, "sphere", (0.01,), lambda n: {"rollingResistance": arms[n]})
    rig = Rig([plate(), *balls], gravity=[G * math.sin(angle), -G * math.cos(angle), 0])
    rig.run(0.5)
    expected = np.maximum(0.5 * 5 / 7 * G * (math.sin(angle) - arms * math.cos(angle)), 0.0)
    speeds = [rig.body(ball["id"]).velocity[0] for ball in balls]
    assert speeds == pytest.approx(expected, abs=2e-3)


def test_a_heap_that_is_struck_keeps_its_momentum_and_gains_no_energy():
    heap = [
        body(f"b{n}", 0.05 * np.array(place) + (0, 0.5, 0), size=(0.05,) * 3, mass=0.05 + 0.002 * n)
        for n, place in enumerate(product(range(4), repeat=3))
    ]
    ball = body("ball", (-0.1, 0.56, 0.04), "sphere", (0.03,), mass=0.5, velocity=[2, 0.1, 0])
    rig = Rig([*heap, ball], gravity=0)

    def total(kind):
        return sum(kind(each["id"]) for each in (*heap, ball))

    momentum, energy = total(rig.momentum), total(rig.kinetic_energy)
    rig.run(0.1)
    assert rig.body("ball").velocity[0] < 1.0
    assert total(rig.momentum) == pytest.approx(momentum, abs=1e-12)
    assert total(rig.kinetic_energy) < energy


def test_a_loose_board_bears_more_bodies_than_there_are_colours():
    board = body("board", (0, 0.01, 0), size=(0.5, 0.02, 0.5), mass=3)
    cubes = [
        body(f"b{n}", (0.05 * x - 0.2, 0.035, 0.05 * z - 0.2), size=(0.03,) * 3)
        for n, (x, z) in enumerate(product(range(9), repeat=2))
    ]
    rig = Rig([board, *cubes])
    rig.run(0.25)
    assert len(rig.sim.world.pool(CONTACTS).used) > COLOURS
    for cube in cubes:
        assert rig.centre(cube["id"]) == pytest.approx(cube["position"], abs=3e-4)


def test_a_hand_cannot_press_a_part_into_the_plate_among_many_bodies():
    tool = part("tool", (0.3, TOP + 0.03, 0))
    rolling = row_of(0.01, "sphere", (0.01,), lambda n: {"rollingResistance": 0, "spin": [0, 5, 0]})
    trainee = Trainee(make_pack([plate(), tool, *rolling]))
    trainee.grab(tool["position"])
    trainee.move((0.3, TOP - 0.02, 0), 0.3)
    assert len(trainee.sim.world.pool(CONTACTS).used) > MANY
    assert trainee.state("tool") == "held"
    assert trainee.position("tool")[1] == pytest.approx(TOP + 0.03, abs=3e-4)


@pytest.mark.parametrize("seed", range(4))
def test_a_pile_that_is_kept_awake_neither_creeps_nor_sinks(seed):
    sim, nobody = load_scene("pile", 200, seed).simulation(), Input()
    rows = [row for name, row in sim.cast.rows.items() if name.startswith("body-")]
    before = sim.world.table(Pose)["position"][rows]
    for _ in range(2 * sim.rate):
        sim.tick(nobody)
    moved = np.linalg.norm(sim.world.table(Pose)["position"][rows] - before, axis=1)
    contacts = sim.world.pool(CONTACTS).used
    gaps = contacts["gap"][np.arange(4) < contacts["count"][:, None]]
    left_alone = 1e-4  # m of overlap
    assert np.median(moved) < 0.1 * left_alone
    assert gaps.min() > -1.1 * left_alone


def test_a_pile_goes_on_from_a_snapshot_bit_for_bit():
    scene, nobody = load_scene("pile", 64), Input()
    original, restored = scene.simulation(), Simulation(scene.pack)
    restored.restore(original.snapshot())
    for sim, _ in product((original, restored), range(20)):
        sim.tick(nobody)
    assert restored.state_hash() == original.state_hash()
