import math

import numpy as np
import pytest

from drillbay.components.grab import Grip
from drillbay.components.hinge import Hinge
from drillbay.components.input import LEFT, RIGHT
from drillbay.kernels.hinge import resisting_torque
from drillbay.kernels.vector import Y
from tests.support.bench import Trainee, make_pack, part

PIVOT = np.array((0.0, 0.3, 0.0))


def lever(*others, **hinge):
    bar = {"type": "box", "size": [0.5, 0.02, 0.02], "position": [0.25, 0, 0]}
    spec = {"id": "lever", "position": PIVOT.tolist(), "parts": [bar], "mass": 0.3}
    trainee = Trainee(make_pack([{**spec, "hinge": {"axis": [0, 1, 0], **hinge}}, *others]))
    return trainee, trainee.view("lever", Hinge)


def test_the_curve_is_linear_between_any_number_of_samples():
    curve = np.array([1.0, 5.0, 2.0, 2.0, 9.0])
    angles = np.linspace(0, 2, 41)
    expected = np.interp(angles, np.linspace(0, 2, 5), curve)
    assert [resisting_torque(curve, a, 2.0) for a in angles] == pytest.approx(expected)
    assert resisting_torque(np.array([3.0]), 1.0, 2.0) == 3.0


def test_a_steady_pull_takes_the_curves_torque_and_shows_as_lag_and_haptics():
    trainee, hinge = lever(limits=[0, 2], torque=[2, 10])
    trainee.grab(PIVOT + (0.4, 0, 0))
    trainee.swing(PIVOT, Y, 1.0, 5.0)
    force = np.linalg.norm(trainee.sim.world.view(trainee.sim.cast.hands[RIGHT], Grip).force)
    assert force * 0.4 == pytest.approx(2 + 4 * hinge.angle, rel=0.01)
    assert 0.005 < 1.0 - hinge.angle < 0.05
    assert trainee.sim.buzz(RIGHT) > 0.3
    assert len(trainee.events("turnStarted")) == 1


def test_the_wrist_passes_no_torque():
    trainee, hinge = lever(limits=[-1, 1], torque=[0.05])
    trainee.grab(PIVOT + (0.1, 0.03, 0))
    trainee.twist(Y, 1.0)
    assert hinge.angle == 0.0


def test_it_stays_where_it_is_left():
    trainee, hinge = lever(limits=[-1, 1], torque=[1])
    trainee.grab(PIVOT + (0.4, 0, 0))
    trainee.swing(PIVOT, Y, -0.5, 2.0)
    trainee.wait(0.3)
    trainee.release()
    trainee.wait(1.0)
    assert hinge.angle == pytest.approx(-0.5, abs=0.005)


@pytest.mark.parametrize("sides", [(RIGHT,), (LEFT, RIGHT)])
def test_nothing_winds_up_past_a_stop(sides):
    trainee, hinge = lever(limits=[0, 0.5], torque=[0.2])
    for side in sides:
        trainee.grab(PIVOT + (0.2 + 0.05 * side, 0, 0), side=side)
    trainee.swing(PIVOT, Y, 2.0, 2.0, sides)
    assert hinge.angle == 0.5
    trainee.swing(PIVOT, Y, -0.3, 1.0, sides)
    assert hinge.angle < 0.5 - 0.3 + 0.07


def test_a_lever_catches_up_with_a_hand_that_moved_while_tracking_was_lost():
    trainee, hinge = lever(limits=[0, 2], torque=[1])
    trainee.grab(PIVOT + (0.4, 0, 0))
    trainee.input.right.valid = False
    trainee.wait(0.3)
    trainee.appear(PIVOT + (0.4 * math.cos(0.6), 0, -0.4 * math.sin(0.6)))
    trainee.wait(1.0)
    assert hinge.angle == pytest.approx(0.6, abs=0.01)


def test_a_wheel_counts_whole_turns():
    trainee, hinge = lever(limits=[0, 6 * math.pi], torque=[0.2])
    trainee.grab(PIVOT + (0.2, 0, 0))
    trainee.swing(PIVOT, Y, 4.5 * math.pi, 8.0)
    trainee.wait(0.5)
    assert hinge.angle == pytest.approx(4.5 * math.pi, abs=0.01)


def test_a_latch_catches_even_a_fast_swing_and_holds_for_good():
    trainee, hinge = lever(limits=[0, 2], torque=[0.1], latch={"angle": 1.0, "tolerance": 0.002})
    trainee.grab(PIVOT + (0.2, 0, 0))
    trainee.swing(PIVOT, Y, 1.8, 0.3)
    assert (hinge.angle, trainee.state("lever")) == (1.0, "latched")
    trainee.release()
    trainee.grab(PIVOT + (0.2 * math.cos(1), 0, -0.2 * math.sin(1)))
    trainee.swing(PIVOT, Y, -1.0, 1.0)
    assert hinge.angle == 1.0
    assert [event["cue"] for event in trainee.events("latched")] == ["click"]


def test_a_lever_pushes_a_loose_part_aside():
    trainee, _ = lever(part("post", (0.3, 0.2, -0.1), size=(0.15, 0.4, 0.15)), torque=[0.1])
    trainee.grab((0.3, 0.1, -0.1))
    trainee.release()
    trainee.wait(1.0)
    trainee.grab(PIVOT + (0.45, 0, 0))
    trainee.swing(PIVOT, Y, 0.3, 1.0)
    assert trainee.position("post")[2] < -0.13
