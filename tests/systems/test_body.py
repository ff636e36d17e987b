import math

import numpy as np
import pytest

from drillbay.components.body import Body
from drillbay.components.input import Command
from drillbay.components.pose import Pose
from drillbay.formats.scene import GrabSpec, ObjectSpec, Shape
from drillbay.kernels.body import FREE
from drillbay.kernels.rotation import about, rotate, unrotate
from drillbay.kernels.vector import Z
from drillbay.sim.build import Builder
from tests.support.bench import Trainee, make_pack, part, step, thing

G = 9.81


def launch(trainee, name, velocity=(0, 0, 0), spin=(0, 0, 0)):
    body = trainee.view(name, Body)
    body.mode, body.handled, body.velocity, body.spin = FREE, True, velocity, spin
    return body


def test_a_part_stays_where_it_was_authored_until_it_is_grabbed():
    trainee = Trainee(make_pack([part("cube", (0, 0.4, 0))]))
    trainee.wait(1.0)
    assert trainee.position("cube").tolist() == [0, 0.4, 0]
    trainee.grab((0, 0.4, 0))
    trainee.release()
    trainee.wait(1.5)
    assert trainee.position("cube") == pytest.approx((0, 0.03, 0), abs=1e-3)
    assert trainee.state("cube") == "resting"


def test_free_flight_is_a_parabola_that_keeps_angular_momentum_and_energy():
    trainee = Trainee(make_pack([part("brick", (0, 0.5, 0), size=(0.2, 0.1, 0.04))]))
    body = launch(trainee, "brick", (0.4, 3.0, 0.2), (0.3, 10.0, 0.2))
    momentum = body.inertia @ body.spin
    energy = momentum @ body.spin
    trainee.wait(0.6)
    assert trainee.position("brick") == pytest.approx((0.24, 2.3 - G * 0.18, 0.12), abs=1e-12)
    turn = trainee.view("brick", Pose).frame[1]
    now = rotate(turn, tuple(body.inertia @ unrotate(turn, tuple(body.spin))))
    assert now == pytest.approx(momentum, abs=1e-12)
    assert np.dot(now, body.spin) == pytest.approx(energy, rel=1e-6)


SHAPES = {
    "box": ((0.12, 0.02, 0.05), (0.01, 0.025, 0.06)),
    "sphere": ((0.03,), (0.03,)),
    "cylinder": ((0.02, 0.1), (0.02, 0.05)),
    "capsule": ((0.015, 0.08), (0.015,)),
    "torus": ((0.04, 0.008), (0.008,)),
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("seed", range(6))
def test_a_dropped_part_comes_to_rest_on_the_bench_or_the_floor(shape, seed):
    size, heights = SHAPES[shape]
    random = np.random.default_rng(seed)
    z, ground = (0.0, 0.0) if seed % 2 else (1.5, -0.9)
    dropped = part("dropped", (0, 0.3, 0), shape, size, rotation=random.uniform(-3, 3, 3).tolist())
    trainee = Trainee(make_pack([dropped]))
    trainee.view("dropped", Pose).position[2] = z
    launch(trainee, "dropped", spin=random.uniform(-3, 3, 3))
    trainee.wait(6.0)
    assert trainee.state("dropped") == "resting"
    assert min(abs(trainee.position("dropped")[1] - ground - h) for h in heights) < 5e-4


@pytest.mark.parametrize(("degrees", "slides"), [(30.0, False), (32.0, True)])
def test_a_block_slides_beyond_the_angle_of_friction(degrees, slides):
    tilt = math.radians(degrees)  # atan 0.6 is 30.96 degrees
    above = np.add((0, 0.5, 0), rotate(about(Z, tilt), (0, 0.02, 0)))
    ramp = thing("ramp", (0, 0.5, 0), size=(1.0, 0.02, 0.3), rotation=[0, 0, tilt])
    block = part("block", above, size=(0.1, 0.02, 0.1), rotation=[0, 0, tilt])
    trainee = Trainee(make_pack([ramp, block]))
    launch(trainee, "block")
    trainee.wait(1.0)
    expected = 0.5 * G * (math.sin(tilt) - 0.6 * math.cos(tilt)) if slides else 0.0
    travelled = np.linalg.norm(trainee.position("block") - above)
    assert travelled == pytest.approx(expected, abs=3e-3)


def test_a_collision_keeps_momentum():
    balls = [
        part("a", (-0.1, 1, 0), "sphere", [0.03], mass=0.4),
        part("b", (0.1, 1, 0.02), "sphere", [0.03], mass=0.1),
    ]
    trainee = Trainee(make_pack(balls))
    a, b = launch(trainee, "a", (2, 0, 0)), launch(trainee, "b")
    trainee.wait(0.2)
    assert b.velocity[0] > 1.0
    assert 0.4 * a.velocity + 0.1 * b.velocity == pytest.approx((0.8, -0.5 * G * 0.2, 0), abs=1e-9)


def test_a_fast_throw_does_not_pass_through_a_thin_plate():
    plate = thing("plate", (0.5, 0.5, 0), size=(0.002, 0.6, 0.6))
    trainee = Trainee(make_pack([plate, part("ball", (-0.3, 0.5, 0), "sphere", [0.005])]))
    launch(trainee, "ball", (30, 0, 0))
    trainee.wait(0.1)
    assert trainee.position("ball")[0] < 0.5


def test_a_stack_sleeps_and_falls_when_its_base_is_taken():
    trainee = Trainee(make_pack([part(f"b{n}", (0, 0.03 + 0.0601 * n, 0)) for n in range(4)]))
    for n in range(4):
        launch(trainee, f"b{n}")
    trainee.wait(2.0)
    assert trainee.state("b3") == "resting"
    assert trainee.position("b3") == pytest.approx((0, 0.21, 0), abs=2e-3)
    trainee.sim.world.delete(trainee.sim.world.entity_at(trainee.sim.cast.rows["b0"]))
    trainee.wait(2.0)
    assert trainee.position("b3")[1] < 0.16


def test_a_held_part_stops_at_the_bench_and_at_equipment():
    pump = thing("pump", (0.3, 0.15, 0), "cylinder", (0.1, 0.3))
    trainee = Trainee(make_pack([pump, part("cube", (0, 0.1, 0))]))
    trainee.grab((0, 0.1, 0))
    trainee.move((0, -0.25, 0), 0.2)
    assert trainee.position("cube")[1] == pytest.approx(0.03, abs=5e-4)
    assert trainee.sim.buzz(1) > 0.3
    trainee.move((0, 0.1, 0))
    trainee.move((0.45, 0.1, 0), 0.2)
    assert trainee.position("cube")[0] == pytest.approx(0.17, abs=1e-3)


def test_a_held_part_slides_up_a_pedestal_to_the_hand_above_it():
    pedestal = thing("pedestal", (0.3, 0.095, 0), size=(0.16, 0.19, 0.16))
    trainee = Trainee(make_pack([pedestal, part("cap", (-0.3, 0.03, 0))]))
    trainee.grab((-0.3, 0.03, 0))
    trainee.move((0.3, 0.23, 0))
    trainee.wait(1.0)
    assert trainee.position("cap") == pytest.approx((0.3, 0.23, 0), abs=1e-3)


def test_an_authored_overlap_is_ignored_until_the_part_is_clear():
    block = thing("block", (0, 0.1, 0), size=(0.2, 0.2, 0.2))
    trainee = Trainee(make_pack([block, part("pin", (0.05, 0.1, 0), "cylinder", (0.01, 0.05))]))
    trainee.grab((0.05, 0.1, 0))
    trainee.move((-0.05, 0.1, 0))
    trainee.release()
    trainee.wait(0.5)
    assert trainee.position("pin") == pytest.approx((-0.05, 0.1, 0), abs=1e-3)
    trainee.grab((-0.05, 0.1, 0))
    trainee.move((-0.3, 0.1, 0))
    trainee.move((0, 0.1, 0))
    assert trainee.position("pin")[0] == pytest.approx(-0.11, abs=1e-3)


@pytest.mark.parametrize(("authored", "rests"), [(0.025, 0.03), (0.0, 0.0)])
def test_a_part_authored_sunk_in_the_bench_does_not_fall_through_it(authored, rests):
    trainee = Trainee(make_pack([part("cube", (0, authored, 0))]))
    trainee.grab((0, authored, 0))
    trainee.release()
    trainee.wait(1.0)
    assert trainee.position("cube")[1] == pytest.approx(rests, abs=1e-3)


def test_a_solid_that_hides_a_zone_lets_only_its_part_in():
    objects = [
        thing("housing", (0.3, 0.15, 0), size=(0.3, 0.3, 0.3)),
        part("filter", (-0.2, 0.15, 0)),
        part("other", (-0.2, 0.15, 0.1)),
    ]
    zone = {
        "id": "seat",
        "kind": "snap",
        "position": [0.3, 0.15, 0],
        "radius": 0.04,
        "accepts": ["filter"],
    }
    trainee = Trainee(
        make_pack(objects, [step("fit", "place", "filter", zone="seat")], zones=[zone])
    )
    for name, z in (("other", 0.1), ("filter", 0.0)):
        trainee.grab(trainee.position(name))
        trainee.move((0.3, 0.15, z))
        trainee.release()
    assert trainee.passed == ["fit"]
    assert trainee.position("other")[0] < 0.125


def test_a_part_on_the_floor_is_recalled_to_its_home():
    zone = {"id": "tray", "kind": "snap", "position": [0.3, 0.03, 0], "radius": 0.05}
    objects = [part("lost", (0, 0.4, 0), home="tray"), part("kept", (-0.3, 0.4, 0))]
    trainee = Trainee(make_pack(objects, zones=[zone]))
    trainee.grab((0, 0.4, 0))
    trainee.move((0, 0.4, 1.5))
    trainee.release()
    trainee.wait(2.0)
    trainee.grab((-0.3, 0.4, 0))
    trainee.move((-0.3, 0.5, 0))
    trainee.command(Command.RECALL)
    assert trainee.position("lost").tolist() == [0.3, 0.03, 0]
    assert [event["object"] for event in trainee.events("recalled")] == ["lost"]


def test_a_dynamic_part_that_was_never_held_is_recalled_too():
    ball = part("ball", (0.6, 0.03, 0), "sphere", (0.03,), dynamic=True, velocity=[1, 0, 0])
    trainee = Trainee(make_pack([ball]))
    trainee.wait(1.0)
    assert trainee.position("ball")[1] < -0.5
    trainee.command(Command.RECALL)
    assert trainee.position("ball").tolist() == [0.6, 0.03, 0]


def test_a_part_that_leaves_the_room_comes_back_by_itself():
    trainee = Trainee(make_pack([part("cube", (0, 0.4, 0))]))
    launch(trainee, "cube")
    trainee.view("cube", Pose).position = (50, 0, 0)
    trainee.tick()
    assert trainee.position("cube").tolist() == [0, 0.4, 0]


def test_hundreds_of_bodies_can_join_a_running_simulation():
    trainee = Trainee(make_pack())
    trainee.wait(0.1)
    builder = Builder(trainee.sim.world, trainee.sim.cast)
    for n in range(200):
        at = (0.06 * (n % 20) - 0.6, 0.05, 0.06 * (n // 20) - 0.3)
        cube = Shape("box", (0.04,) * 3)
        builder.add_object(ObjectSpec(f"c{n}", (cube,), position=at, grab=GrabSpec()))
        launch(trainee, f"c{n}")
    trainee.wait(1.0)
    heights = [trainee.position(f"c{n}")[1] for n in range(200)]
    assert heights == pytest.approx([0.02] * 200, abs=5e-4)
