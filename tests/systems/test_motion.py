import math

import pytest

from drillbay.components.pose import Pose
from drillbay.kernels.rotation import rotate
from tests.support.bench import Trainee, make_pack, part, step, thing

BOB = {"type": "oscillate", "dir": [0, 1, 0], "amp": 0.02, "speed": 3, "trigger": "always"}


def test_an_oscillation_is_a_sine_that_ends_when_the_part_is_grabbed():
    trainee = Trainee(make_pack([part("float", (0, 0.3, 0), animation=BOB)]))
    trainee.wait(7.0)
    assert trainee.position("float") == pytest.approx((0, 0.3 + 0.02 * math.sin(21), 0))
    trainee.grab((0, 0.3, 0))
    trainee.release()
    trainee.wait(1.5)
    assert trainee.state("float") == "resting"


def test_a_step_starts_a_spin_about_the_objects_own_axis():
    spin = {"type": "spin", "axis": "y", "speed": 6, "trigger": "step"}
    shaft = thing("shaft", (0.3, 0.3, 0), rotation=[0, 0, -math.pi / 2], animation=spin)
    starts = {"onComplete": [{"action": "animate", "target": "shaft", "state": "on"}]}
    steps = [step("start", "poke", "button", fields=starts)]
    trainee = Trainee(make_pack([shaft, thing("button", (0, 0.3, 0))], steps))
    trainee.wait(1.0)
    assert trainee.state("shaft") == "stopped"
    trainee.click("button")
    angle = 6 * (trainee.sim.time - trainee.events("stepPassed")[0]["t"])
    turned = rotate(trainee.view("shaft", Pose).frame[1], (0, 0, 1))
    assert turned == pytest.approx((0, -math.sin(angle), math.cos(angle)))
