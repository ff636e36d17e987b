"""Hinge and slider joints, against closed forms."""

import json
import math

import numpy as np
import pytest

from drillbay.formats.loading import load_source
from drillbay.formats.pack import PackSource
from drillbay.formats.problems import FileProblems
from tests.support.bench import DOWN, Trainee, make_pack, part, step, thing
from tests.support.mechanics import Rig, body

G = 9.81


def link(name, position, joint, *, offset=(0, 0, 0), size=(0.04, 0.04, 0.04), **fields):
    shape = {"type": "box", "size": list(size), "position": list(offset)}
    return {"id": name, "parts": [shape], "position": list(position), "joint": joint, **fields}


def lift(mass, **joint):
    return link("lift", (0, 1, 0), {"type": "slider", "axis": "y", **joint}, mass=mass)


def test_a_pendulum_has_the_period_of_the_closed_form():
    lean, arm = 0.05, 0.3
    offset = (arm * math.sin(lean), -arm * math.cos(lean), 0)
    rig = Rig([link("bob", (0, 1, 0), {"type": "hinge", "axis": "z"}, offset=offset, mass=1)])
    turns, before = [], -1.0
    for time in rig.ticks(6):
        if before > 0.0 >= rig.joint("bob").speed:
            turns.append(time)
        before = rig.joint("bob").speed
    inertia = arm**2 + 0.04**2 / 6
    period = 2 * math.pi * math.sqrt(inertia / (G * arm)) * (1 + lean**2 / 16)
    assert (turns[-1] - turns[0]) / (len(turns) - 1) == pytest.approx(period, rel=2e-3)


def test_a_double_pendulum_keeps_most_of_its_energy_through_ten_seconds_of_chaos():
    rod, hinge = {"offset": (0.15, 0, 0), "size": (0.3, 0.02, 0.02), "mass": 0.5}, {"type": "hinge"}
    upper = link("a", (0, 1, 0), hinge | {"axis": "z"}, **rod)
    rig = Rig([upper, link("b", (0.3, 1, 0), hinge | {"axis": "z", "parent": "a"}, **rod)])
    rig.run(10)
    energy = sum(rig.kinetic_energy(n) + 0.5 * G * (rig.centre(n)[1] - 1) for n in "ab")
    assert abs(energy) < 0.1 * 0.5 * G * (0.15 + 0.45)


def test_a_motor_that_is_too_weak_gives_its_effort_and_no_more():
    rig = Rig([lift(2.0, motor={"effort": 15, "rate": 5})])
    rig.run(0.5)
    assert rig.joint("lift").speed == pytest.approx((15 / 2.0 - G) * 0.5, rel=1e-9)


def test_a_motor_keeps_to_its_rate_and_stops_on_its_target():
    rig = Rig([lift(2.0, motor={"effort": 100, "rate": 0.25, "target": 0.2})])
    path = [(rig.joint("lift").value, rig.joint("lift").speed) for _ in rig.ticks(1.5)]
    highest, fastest = np.max(path, axis=0)
    assert (highest, fastest) == pytest.approx((0.2, 0.25), abs=1e-6)
    assert rig.joint("lift").drive * 240 == pytest.approx(2.0 * G)


def test_a_limit_stops_a_fall_and_a_motor():
    rig = Rig([lift(2.0, limits=[-0.3, 0.1])])
    assert min(rig.joint("lift").value for _ in rig.ticks(1)) == pytest.approx(-0.3, abs=1e-9)
    rig = Rig([lift(2.0, limits=[-0.3, 0.1], motor={"effort": 500, "rate": 9, "target": 1})])
    assert max(rig.joint("lift").value for _ in rig.ticks(1)) == pytest.approx(0.1, abs=1e-9)


@pytest.mark.parametrize(("friction", "acceleration"), [(20.0, 0.0), (10.0, 5.0 - G)])
def test_joint_friction_holds_or_slows_a_load(friction, acceleration):
    rig = Rig([lift(2.0, friction=friction)])
    rig.run(0.4)
    assert rig.joint("lift").speed == pytest.approx(acceleration * 0.4, abs=1e-9)


def test_a_motor_carries_what_lies_on_its_link():
    crate = body("crate", (0, 1.05, 0), mass=3.0)
    rig = Rig([lift(1.0, motor={"effort": 100, "rate": 0.1, "target": 0.05}), crate])
    rig.run(2)
    assert rig.centre("crate")[1] == pytest.approx(1.1, abs=3e-4)
    assert rig.joint("lift").drive * 240 == pytest.approx(4.0 * G, rel=1e-3)


def gripper(effort):
    motor = {"effort": effort, "rate": 0.1, "target": 0.01}
    pad = {"size": (0.01, 0.04, 0.04), "mass": 0.05, "friction": 0.5}
    return [
        link("left", (-0.02, 1, 0), {"type": "slider", "axis": "x", "motor": motor}, **pad),
        link(
            "right", (0.02, 1, 0), {"type": "slider", "axis": [-1, 0, 0], "follows": "left"}, **pad
        ),
        body("block", (0, 1, 0), size=(0.03, 0.03, 0.03), mass=0.1, friction=0.5),
    ]


@pytest.mark.parametrize(("share", "holds"), [(1.1, True), (0.9, False)])
def test_geared_fingers_hold_by_friction_alone(share, holds):
    # The one motor's effort is the sum of the two normal forces.
    rig = Rig(gripper(share * 0.1 * G / 0.5))
    rig.run(0.6)
    assert (rig.centre("block")[1] > 0.999) == holds
    assert rig.joint("left").value == rig.joint("right").value


def test_a_linkage_in_free_space_keeps_its_momentum():
    motor = {"effort": 0.05, "rate": 2, "target": 1.5}
    joint = {"type": "hinge", "axis": [0, 1, 1], "parent": "hull", "motor": motor}
    objects = [
        body(
            "hull", (0, 1, 0), size=(0.2, 0.1, 0.05), mass=1, velocity=[0.1, 0, 0], spin=[0, 1, 0]
        ),
        link("wing", (0.1, 1, 0), joint, offset=(0.1, 0, 0), size=(0.2, 0.01, 0.1), mass=0.5),
    ]
    rig = Rig(objects, gravity=0)

    def totals():
        return np.concatenate(
            [kind("hull") + kind("wing") for kind in (rig.momentum, rig.angular_momentum)]
        )

    rig.run(1 / 240)
    start = totals()
    rig.run(2)
    assert rig.joint("wing").value == pytest.approx(1.5, abs=1e-3)
    assert totals() == pytest.approx(start, abs=2e-3)


def test_a_hand_draws_a_drawer_along_its_slide_to_its_stop():
    joint = {"type": "slider", "axis": "z", "limits": [0, 0.15], "friction": 2}
    trainee = Trainee(make_pack([link("drawer", (0, 0.2, 0), joint, mass=1, grabbable=True)]))
    trainee.grab((0, 0.2, 0))
    trainee.move((0.1, 0.25, 0.1))
    assert trainee.position("drawer") == pytest.approx((0, 0.2, 0.1), abs=2e-3)
    trainee.move((0, 0.2, 0.4))
    assert trainee.sim.summary()["objects"]["drawer"]["travel"] == pytest.approx(0.15)


def test_a_carried_part_takes_its_jointed_flap_along():
    joint = {"type": "hinge", "axis": "z", "parent": "box", "limits": [-0.5, 0.5], "friction": 1e-4}
    flap = link("flap", (0.03, 0.06, 0), joint, offset=(0.03, 0, 0), size=(0.06, 0.004, 0.06))
    trainee = Trainee(make_pack([part("box", (0, 0.03, 0), mass=0.3), flap]))
    trainee.grab((0, 0.03, 0), DOWN)
    trainee.move((0.2, 0.3, 0))
    trainee.wait(0.5)
    assert trainee.position("flap") == pytest.approx((0.23, 0.33, 0), abs=2e-3)
    trainee.release()
    trainee.wait(1.5)
    assert trainee.position("box")[1] < 0.05


def test_links_do_not_collide_with_the_body_that_carries_them_whatever_their_order():
    slide = {"type": "slider", "axis": "x"}
    inner = link("inner", (0, 1, 0), slide | {"parent": "hull"})
    outer = link("outer", (0.01, 1, 0), slide | {"parent": "inner"})
    rig = Rig([outer, inner, body("hull", (0, 1, 0))], gravity=0)
    rig.run(0.2)
    assert rig.centre("outer") == pytest.approx((0.01, 1, 0), abs=1e-12)


def test_a_snapshot_resumes_a_moving_linkage_exactly():
    first, second = Rig(gripper(1.5)), Rig(gripper(1.5))
    first.run(0.1)
    second.sim.restore(first.sim.snapshot())
    first.run(0.2)
    second.run(0.2)
    assert first.sim.state_hash() == second.sim.state_hash()


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"mass": 0}, "objects[0].mass: no body has a mass of 0 kg"),
        ({"mass": 1, "inertia": [1, 1, 3]}, "more than the sum of the other two"),
        ({"mass": 1, "inertia": [1, 1, 0]}, "every principal moment must be above"),
        ({"mass": 1, "inertia": [1, 1, 1, 2, 0, 0]}, "every principal moment must be above"),
        ({"mass": 1, "inertia": [1, 1, 1, 0.9, 0, 0]}, "more than the sum of the other two"),
        ({"inertia": [1, 1, 1]}, 'Give "mass" too'),
        ({"joint": {"type": "hinge", "parent": "a"}}, "closed loop"),
        ({"joint": {"type": "hinge", "limits": [1, 2]}}, "Put 0 within them"),
        ({"joint": {"type": "slider", "follows": "a"}}, 'it cannot follow "a"'),
        ({"joint": {"type": "slider", "motor": {"rate": 1}}}, "the most that it can give, in N"),
        ({"joint": {"type": "slider"}, "dynamic": True}, "already says how it moves"),
    ],
)
def test_an_impossible_body_is_refused_with_its_cause(fields, message):
    with pytest.raises(FileProblems) as refused:
        make_pack([thing("a", (0, 1, 0), **fields)])
    assert message in str(refused.value)


def test_an_inertia_that_is_far_too_small_is_a_warning():
    objects = [thing("a", (0, 1, 0), mass=1, inertia=[1e-6] * 3)]
    text = json.dumps({"schema": 1, "objects": objects, "steps": [step("s", "poke", "a")]})
    (warning,) = load_source(PackSource("a.json", text)).warnings
    assert "far too small for the object's size" in warning.message


def test_what_a_swinging_gripper_lets_go_has_its_velocity_and_spin():
    motor = {"effort": 20, "rate": 3, "target": 9}
    arm = link("arm", (0, 1, -0.3), {"type": "hinge", "axis": "x", "motor": motor}, mass=1)
    *fingers, block = gripper(30)
    for finger in fingers:
        finger["joint"]["parent"] = "arm"
    rig = Rig([arm, *fingers, block], rate=960, gravity=0)
    rig.run(0.4)
    rig.joint("left").target = -0.01
    spin = np.array([3.0, 0, 0])
    expected = np.cross(spin, rig.centre("block") - (0, 1, -0.3))
    rig.run(0.1)
    assert rig.body("block").velocity == pytest.approx(expected, abs=0.003)
    assert rig.body("block").spin == pytest.approx(spin, abs=0.01)
