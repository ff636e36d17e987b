import numpy as np
import pytest

from drillbay.components.body import CONTACTS, Body
from drillbay.components.pose import Pose
from drillbay.kernels.body import FREE
from drillbay.sim.simulation import DT
from tests.support.terrain import box_mesh, fixed, loose, scene, sheet

SPEED = 50.0
BALL = {"primitive": {"type": "sphere", "size": [0.005]}, "mass": 0.004}
VIAL = {
    "parts": [
        {"type": "cylinder", "size": [0.015, 0.08]},
        {"type": "cylinder", "size": [0.017, 0.008], "position": [0, 0.044, 0]},
    ],
    "mass": 0.06,
}
PLATE = (40.0, 0.002, 40.0)
PLATES = {
    "box": {"type": "box", "size": PLATE},
    "mesh": box_mesh(PLATE),
    "sheet": sheet(60, 40.0),
}
HEIGHT = 5.0
OPEN = {"setting": "moon"}


def directions(random, count):
    found = random.normal(size=(count, 3))
    return found / np.linalg.norm(found, axis=1, keepdims=True)


@pytest.mark.parametrize("plate", PLATES)
@pytest.mark.parametrize("missile", [BALL, VIAL], ids=["ball", "vial"])
def test_a_thousand_throws_at_50_metres_a_second_never_pass_a_thin_plate(plate, missile):
    count, random = 100, np.random.default_rng(5)
    thrown = [
        {"id": f"m{n}", "dynamic": True, "position": [0, 1, 0], **missile} for n in range(count)
    ]
    trainee = scene(fixed("plate", (0, HEIGHT, 0), PLATES[plate]), *thrown, **OPEN)
    rows = [trainee.sim.cast.rows[each["id"]] for each in thrown]
    bodies, poses = trainee.sim.world.tables(Body, Pose)
    spots = np.array([(n % 10 - 4.5, HEIGHT, n // 10 - 4.5) for n in range(count)])
    for _ in range(10):
        ways = directions(random, 4 * count)
        ways = ways[abs(ways[:, 1]) > 0.2][:count]
        turns = random.normal(size=(count, 4))
        poses["position"][rows] = spots - ways * random.uniform(0.3, 0.6, (count, 1))
        poses["orientation"][rows] = turns / np.linalg.norm(turns, axis=1, keepdims=True)
        bodies["mode"][rows], bodies["velocity"][rows] = FREE, SPEED * ways
        bodies["spin"][rows] = directions(random, count) * random.uniform(0, 200, (count, 1))
        side = -np.sign(ways[:, 1])
        stalled = np.zeros(count)
        for _ in range(30):
            trainee.tick()
            moved = np.linalg.norm(poses["position"] - poses["last_position"], axis=1)[rows]
            stalled += moved < 0.1 * DT * np.linalg.norm(bodies["velocity"][rows], axis=1)
            assert ((poses["position"][rows, 1] - HEIGHT) * side > 0.003).all()
            assert trainee.sim.world.pool(CONTACTS).used["gap"].min(initial=0.0) > -0.005
        assert stalled.max() < 10  # None is left stuck against it.


@pytest.mark.parametrize("start", [0.3, 0.37, 0.45])
def test_two_fast_balls_meet_where_their_paths_do_and_keep_their_momentum(start):
    ball, options = BALL["primitive"], {"friction": 0, "restitution": 1}
    trainee = scene(
        loose("a", (-start, HEIGHT, 0), ball, velocity=[SPEED, 0, 0], **options),
        loose("b", (start, HEIGHT, 0.005), ball, velocity=[-SPEED, 0, 0], **options),
        gravity=0,
        **OPEN,
    )
    trainee.wait(0.03)
    # Half a diameter off centre, the normal is at 30 degrees, and each turns by 120.
    expected = SPEED * np.array((-0.5, 0, -np.sqrt(0.75)))
    assert trainee.velocity("a") == pytest.approx(expected, abs=0.5)
    assert trainee.velocity("a") + trainee.velocity("b") == pytest.approx((0, 0, 0), abs=1e-9)


def test_a_ball_does_not_pass_one_that_a_plate_stops_in_front_of_it():
    ball = BALL["primitive"]
    row = [
        loose(f"b{n}", (-0.1 - 0.02 * n, HEIGHT, 0), ball, velocity=[SPEED, 0, 0]) for n in range(4)
    ]
    wall = fixed("wall", (0, HEIGHT, 0), {"type": "box", "size": [0.002, 1, 1]})
    trainee = scene(wall, *row, gravity=0, **OPEN)
    for _ in range(20):
        trainee.tick()
        places = [0.004, *(trainee.position(f"b{n}")[0] for n in range(4))]
        assert (np.diff(places) < -0.007).all()


@pytest.mark.parametrize("speed", [0.7, 5.0, SPEED])
@pytest.mark.parametrize("post", [{"type": "box", "size": [0.1] * 3}, box_mesh([0.1] * 3)])
@pytest.mark.parametrize(("missile", "half"), [(BALL, 0.005), (VIAL, 0.017)], ids=["ball", "vial"])
def test_a_miss_by_half_a_millimetre_is_not_deflected(speed, post, missile, half):
    start = np.array((-0.08 - 0.003 * speed, HEIGHT, 0.05 + half + 5e-4))
    # The vial turns end over end, in a plane beside the post.
    flying = {"id": "it", "dynamic": True, "velocity": [speed, 0, 0], "spin": [0, 0, 3 * speed]}
    trainee = scene(
        fixed("post", (0, HEIGHT, 0), post), {**flying, **missile, "position": list(start)}, **OPEN
    )
    trainee.wait(0.25)
    assert trainee.velocity("it") == pytest.approx((speed, -1.62 * 0.25, 0), abs=1e-12)
    assert trainee.position("it")[0] == pytest.approx(start[0] + 0.25 * speed, abs=0.01)


def test_a_fast_ball_glances_off_an_edge_along_the_true_normal():
    post = fixed("post", (0, HEIGHT, 0), {"type": "cylinder", "size": [0.015, 0.5]}, friction=0)
    ball = loose("ball", (-0.33, HEIGHT, 0.01), BALL["primitive"], restitution=1)
    trainee = scene(post, ball | {"velocity": [SPEED, 0, 0]}, gravity=0, **OPEN)
    trainee.wait(0.03)
    expected = SPEED * np.array((-0.5, 0, np.sqrt(0.75)))
    assert trainee.velocity("ball") == pytest.approx(expected, abs=0.3)


def test_a_fast_ball_rolls_on_without_losing_time():
    floor = fixed("floor", (0, HEIGHT, 0), PLATES["sheet"])
    ball = loose("ball", (-3, HEIGHT + 0.05, 0.1), {"type": "sphere", "size": [0.05]})
    ball |= {"velocity": [9, 0, 0], "spin": [0, 0, -180], "rollingResistance": 0}
    trainee = scene(floor, ball, **OPEN)
    trainee.wait(0.5)
    assert trainee.position("ball") == pytest.approx((1.5, HEIGHT + 0.05, 0.1), abs=1e-3)
