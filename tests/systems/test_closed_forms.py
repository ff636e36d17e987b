"""The solver against mechanics that can be worked out by hand."""

import math

import numpy as np
import pytest

from drillbay.kernels.body import ASLEEP, FREE
from tests.support.bench import thing
from tests.support.mechanics import Rig, body

G, MOON = 9.81, 1.62
FAR = (60.0, 0.0, 0.0)  # beside the room, where a body falls for ever


@pytest.mark.parametrize("rate", [240, 960])
def test_the_centre_of_mass_keeps_to_the_parabola_for_ten_seconds(rate):
    velocity = np.array([0.046476, 7.0, -0.3])
    lopsided = {"mass": 0.2, "centreOfMass": [0.01, -0.02, 0.005], "scenery": True}
    stone = body("stone", FAR, velocity=velocity.tolist(), spin=[3, -7, 5], **lopsided)
    rig = Rig([stone], rate, gravity=MOON)
    start = rig.centre("stone")
    errors = [
        rig.centre("stone") - (start + velocity * t + np.array([0, -0.5 * MOON * t * t, 0]))
        for t in rig.ticks(10)
    ]
    assert np.abs(errors).max() < 1e-9


def test_a_body_tumbles_about_its_unstable_axis_and_keeps_energy_and_momentum():
    brick = {"size": (0.02, 0.06, 0.1), "mass": 0.3, "spin": [0.1, 10, 0.1]}
    rig = Rig([body("brick", (0, 1, 0), **brick)], gravity=0)
    energy, momentum = rig.kinetic_energy("brick"), rig.spin_momentum("brick")
    ups = []
    for _ in rig.ticks(10):
        assert abs(rig.kinetic_energy("brick") / energy - 1) < 1e-6
        drift = np.linalg.norm(rig.spin_momentum("brick") - momentum)
        assert drift < 1e-6 * np.linalg.norm(momentum)
        ups.append(rig.turn("brick")[1, 1])
    flips = np.flatnonzero(np.diff(np.sign(ups))) / 240
    assert np.diff(flips) == pytest.approx(flip_seconds(rig, energy, momentum), abs=0.005)
    assert len(flips) >= 5


def flip_seconds(rig, energy, momentum):
    """Half the period of Jacobi's solution of Euler's equations."""
    small, middle, large = np.sort(np.diag(rig.body("brick").inertia))
    twice, square = 2 * energy, momentum @ momentum
    if square < twice * middle:
        small, large = large, small
    below, above = (large - middle) * (square - twice * small), twice * large - square
    a, b = 1.0, math.sqrt(1 - (middle - small) * above / below)
    for _ in range(20):  # The arithmetic-geometric mean gives the elliptic integral.
        a, b = (a + b) / 2, math.sqrt(a * b)
    return math.pi / a * math.sqrt(small * middle * large / below)


@pytest.mark.parametrize("gravity", [G, MOON])
@pytest.mark.parametrize("restitution", [0.0, 0.5, 0.9])
def test_a_ball_bounces_to_restitution_squared_of_its_height(gravity, restitution):
    plate = thing("plate", (0, 0.05, 0), size=(0.3, 0.1, 0.3), restitution=0)
    ball = body("ball", (0, 0.92, 0), "sphere", (0.02,), restitution=restitution)
    rig = Rig([plate, ball], gravity=gravity)
    fall = math.sqrt(2 * 0.8 / gravity)
    rig.run(fall + 0.02)
    highest = max(rig.centre("ball")[1] for _ in rig.ticks(fall))
    assert highest - 0.12 == pytest.approx(restitution**2 * 0.8, abs=1e-4)


def slope(angle, friction, **fields):
    """Gravity is tilted, so that the block starts at rest on a level plate."""
    plate = thing("plate", (0, 0.05, 0), size=(4, 0.1, 0.5), friction=friction)
    block = body("block", (0, 0.11, 0), size=(0.1, 0.02, 0.08), friction=friction)
    gravity = [G * math.sin(angle), -G * math.cos(angle), 0]
    return Rig([plate, block | fields], gravity=gravity)


@pytest.mark.parametrize("friction", [0.2, 0.6, 1.0])
def test_a_block_starts_to_slide_at_the_arctangent_of_its_friction(friction):
    limit, step = math.atan(friction), math.radians(0.1)
    holding, sliding = slope(limit - step, friction), slope(limit + step, friction)
    holding.run(1)
    sliding.run(1)
    assert abs(holding.centre("block")[0]) < 1e-4
    acceleration = G * (math.sin(limit + step) - friction * math.cos(limit + step))
    assert sliding.body("block").velocity[0] == pytest.approx(acceleration, rel=0.02)


def test_a_ball_rolls_down_at_five_sevenths_of_the_pull():
    ball = {"primitive": {"type": "sphere", "size": [0.01]}, "rollingResistance": 0}
    rig = slope(0.2, 0.6, **ball)
    rig.run(1)
    assert rig.body("block").velocity[0] == pytest.approx(5 / 7 * G * math.sin(0.2), rel=2e-3)


@pytest.mark.parametrize("restitution", [0.0, 0.6, 1.0])
def test_two_balls_part_as_momentum_and_restitution_say(restitution):
    ball = {"shape": "sphere", "size": (0.03,), "restitution": restitution}
    first = body("a", (-0.2, 1, 0), mass=0.3, velocity=[2, 0, 0], **ball)
    rig = Rig([first, body("b", (0.2, 1, 0), mass=0.1, velocity=[-1, 0, 0], **ball)], gravity=0)
    rig.run(0.3)
    mean = (0.3 * 2 - 0.1) / 0.4
    expected = mean - 3 * restitution * 0.1 / 0.4, mean + 3 * restitution * 0.3 / 0.4
    assert [rig.body(name).velocity[0] for name in "ab"] == pytest.approx(expected, abs=1e-9)


def test_a_glancing_collision_keeps_both_momenta_and_gains_no_energy():
    brick = body("a", (-0.2, 1, 0), size=(0.1, 0.04, 0.06), mass=0.4, spin=[1, 5, 2])
    rod = body("b", (0.1, 1.03, 0.02), "capsule", (0.015, 0.12), mass=0.15, spin=[3, 0, -4])
    rig = Rig([brick | {"velocity": [1.5, 0, 0]}, rod], gravity=0)

    def totals():
        kinds = (rig.momentum, rig.angular_momentum, rig.kinetic_energy)
        return [kind("a") + kind("b") for kind in kinds]

    before = totals()
    rig.run(0.6)
    after = totals()
    assert rig.body("b").velocity[0] > 0.5
    assert after[0] == pytest.approx(before[0], abs=1e-12)
    assert after[1] == pytest.approx(before[1], abs=1e-3 * np.linalg.norm(before[1]))
    assert after[2] < before[2]


def test_a_sleeping_row_takes_up_all_of_a_blow():
    slick = {"friction": 0, "restitution": 0, "mass": 0.1}
    row = [body(f"b{n}", (0.06 * n, 0.03, 0), **slick) for n in range(4)]
    rig = Rig([*row, body("hammer", (-0.6, 0.03, 0), velocity=[0.6, 0, 0], **slick)])
    rig.run(0.6)
    assert [rig.body(f"b{n}").mode for n in range(4)] == [ASLEEP] * 4
    rig.run(0.6)
    total = sum(rig.momentum(name)[0] for name in ("hammer", "b0", "b1", "b2", "b3"))
    assert total == pytest.approx(0.1 * 0.6, rel=1e-6)


@pytest.mark.parametrize("kept_awake", [False, True])
@pytest.mark.parametrize(("gravity", "side"), [(G, 0.05), (G, 0.15), (MOON, 0.05)])
def test_a_stack_of_ten_boxes_stands_for_a_minute(gravity, side, kept_awake):
    shifts = np.random.default_rng(3).uniform(-0.05, 0.05, (10, 3))
    boxes = [
        body(f"b{n}", (x * side, (n + 0.5) * side + 1e-4 * n, z * side), size=(side,) * 3)
        | {"rotation": [0, 4 * turn, 0]}
        for n, (x, turn, z) in enumerate(shifts)
    ]
    rig = Rig(boxes, gravity=gravity)
    bottom = rig.body("b0")
    for _ in rig.ticks(60):
        if kept_awake:
            bottom.still = 0.0
    assert {rig.body(box["id"]).mode for box in boxes} == {FREE if kept_awake else ASLEEP}
    for n, box in enumerate(boxes):
        x, _, z = box["position"]
        assert rig.centre(box["id"]) == pytest.approx((x, (n + 0.5) * side, z), abs=1e-3)


def tower(count, lean=0.0, drop=0.0, **fields):
    places = ((lean * n, 0.025 + (0.05 + drop) * n, 0) for n in range(count))
    return [body(f"b{n}", place, size=(0.05,) * 3, **fields) for n, place in enumerate(places)]


def test_ten_boxes_that_are_dropped_on_each_other_stand():
    rig = Rig(tower(10, drop=0.002))
    rig.run(3)
    assert rig.body("b9").mode == ASLEEP
    assert rig.centre("b9") == pytest.approx((0, 0.475, 0), abs=0.005)


@pytest.mark.parametrize(("lean", "stands"), [(0.0044, True), (0.0052, False)])
def test_a_leaning_stack_falls_once_its_centre_passes_the_edge(lean, stands):
    # The upper nine's centre is 5 leans out, and the flat of a rounded face ends at 24 mm.
    rig = Rig(tower(10, lean))
    rig.run(2)
    assert (rig.centre("b9")[1] > 0.47) == stands


@pytest.mark.parametrize("count", [2, 4])
def test_light_boxes_bear_one_a_thousand_times_as_heavy(count):
    *light, top = tower(count, mass=0.01)
    rig = Rig([*light, top | {"mass": 10}])
    rig.run(2)
    assert rig.centre(top["id"]) == pytest.approx(top["position"], abs=5e-4)


def test_a_level_cube_bounces_straight_up():
    rig = Rig([body("cube", (0, 0.5, 0), restitution=0.5)])
    rig.run(0.33)
    assert np.abs(rig.body("cube").spin).max() < 0.02
    highest = max(rig.centre("cube")[1] for _ in rig.ticks(0.25))
    assert highest - 0.03 == pytest.approx(0.25 * 0.47, abs=1e-3)


def test_on_the_moon_a_short_drop_bounces_and_a_gentle_slope_keeps_a_block_awake():
    rig = Rig([body("ball", (0, 0.07, 0), "sphere", (0.02,), restitution=0.9)], gravity=MOON)
    rig.run(0.3)
    assert max(rig.centre("ball")[1] for _ in rig.ticks(0.3)) == pytest.approx(0.0605, abs=1e-4)
    rig = Rig([body("block", (0, 0.03, 0), friction=0)], gravity=[0.01 * MOON, -MOON, 0])
    rig.run(2)
    assert rig.centre("block")[0] == pytest.approx(0.5 * 0.01 * MOON * 4, rel=0.01)
