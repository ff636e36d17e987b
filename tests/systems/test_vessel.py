"""What a vessel weighs, how it pours, and how its lid becomes part of it."""

import math

import numpy as np
import pytest

from drillbay.components.body import Body
from drillbay.components.input import LEFT, Command
from drillbay.components.pose import Pose
from drillbay.components.vessel import Vessel
from drillbay.kernels.rotation import UPRIGHT, about, relative, rotate_tensor, to_world
from drillbay.render.placement import Placement
from drillbay.render.view import View
from tests.support.sampling import (
    BED,
    BORE,
    BOTTOM,
    DENSITY,
    MOUTH_DOWN,
    SEAT,
    START,
    SURFACE,
    core,
    imbalance,
    lid,
    sampler,
    vial,
)

ON_TOP = (0.0, START[1] + SEAT, 0.0)


def sealed_by_hand():
    trainee = sampler()
    trainee.grab(START)
    trainee.grab((0.3, 0.4, 0.0), side=LEFT)
    trainee.move((0.0, 0.55, 0.0), 0.5, about((0.0, 1.0, 0.0), 1.0), side=LEFT)
    trainee.move(ON_TOP, 0.5, side=LEFT)
    return trainee


def momenta(trainee, names):
    """Linear, then angular about their common centre."""
    bodies = [trainee.view(name, Body) for name in names]
    frames = [trainee.view(name, Pose).frame for name in names]
    centres = [to_world(f, tuple(b.centre)) for f, b in zip(frames, bodies, strict=True)]
    common = np.average(centres, axis=0, weights=[body.mass for body in bodies])
    total = np.zeros((2, 3))
    for body, frame, centre in zip(bodies, frames, centres, strict=True):
        own = np.array(rotate_tensor(frame[1], body.inertia.tolist())) @ body.spin
        linear = body.mass * body.velocity
        total += linear, own + np.cross(centre - common, linear)
    return total


def test_the_body_weighs_as_the_vial_and_a_plug_at_the_bottom_of_the_bore():
    trainee = sampler()
    core(trainee, 0.03)
    soil, body = trainee.view("vial", Vessel).contents, trainee.view("vial", Body)
    height = soil / (DENSITY * math.pi * BORE**2)
    plug = BOTTOM + height / 2
    centre = soil * plug / (soil + 0.02)
    sideways = 0.02 * ((3 * 0.015**2 + 0.08**2) / 12 + centre**2)
    sideways += soil * ((3 * BORE**2 + height**2) / 12 + (plug - centre) ** 2)
    axial = (0.02 * 0.015**2 + soil * BORE**2) / 2
    assert body.mass == pytest.approx(0.02 + soil)
    assert body.centre == pytest.approx((0, centre, 0))
    assert body.inertia == pytest.approx(np.diag((sideways, axial, sideways)), rel=1e-9)


def test_carried_mouth_down_it_empties_at_beverloo_s_rate():
    trainee = sampler()
    core(trainee, 0.045)
    vessel = trainee.view("vial", Vessel)
    trainee.follow(lambda share: ((0.0, SURFACE + 0.07 * share, 0.0), MOUTH_DOWN), 0.1)
    before = vessel.contents
    trainee.wait(0.05)
    flow = 0.58 * DENSITY * math.sqrt(1.62) * (2 * BORE) ** 2.5
    assert before - vessel.contents == pytest.approx(flow * 0.05, rel=1e-3)
    trainee.wait(0.5)
    assert vessel.contents == 0.0
    assert imbalance(trainee.sim) < 1e-12


def test_a_scoop_that_is_lifted_and_righted_keeps_most_of_its_load():
    trainee = sampler()
    trainee.grab(START)
    trainee.move((-0.1, 0.3, 0.0), 0.5, about((0.0, 0.0, 1.0), -math.radians(120)))
    trainee.move((-0.1, SURFACE + 0.02, 0.0), 0.3)
    trainee.move((0.05, SURFACE + 0.02, 0.0), 0.5)
    load = trainee.view("vial", Vessel).contents
    trainee.move((0.05, 0.35, 0.0), 1.0)
    trainee.move((0.05, 0.35, 0.0), 1.0, UPRIGHT)
    assert load > 0.03
    assert 0.8 * load < trainee.view("vial", Vessel).contents < load


def test_a_lid_seats_with_its_own_turn_and_leaves_the_hand():
    trainee = sealed_by_hand()
    seat = relative(trainee.view("vial", Pose).frame, trainee.view("lid", Pose).frame)
    assert seat[0] == pytest.approx((0, SEAT, 0), abs=1e-12)
    assert seat[1] == pytest.approx(about((0.0, 1.0, 0.0), 1.0), abs=1e-3)
    assert trainee.view("vial", Body).mass == pytest.approx(0.025)
    assert [event["object"] for event in trainee.events("sealed")] == ["vial"]
    assert (trainee.state("lid"), trainee.view("lid", Body).holders) == ("sealed", 0)


def test_a_sealed_vial_stands_on_its_lid_sleeps_and_is_recalled_with_it():
    trainee = sealed_by_hand()
    trainee.move((0.4, 0.055, 0.0), 1.0, MOUTH_DOWN)
    trainee.release()
    trainee.wait(1.0)
    assert trainee.state("vial") == "resting"
    assert trainee.position("vial")[1] == pytest.approx(0.05, abs=5e-4)
    trainee.command(Command.RECALL)
    assert trainee.position("lid") == pytest.approx(ON_TOP)


def test_the_lid_is_drawn_on_a_vial_that_follows_the_hand_s_newest_pose():
    trainee = sealed_by_hand()
    trainee.input.right.place(((0.02, 0.41, 0.0), about((0.0, 0.0, 1.0), 0.2)))
    placement = Placement(trainee.sim)
    placement.update(View(trainee.input, blend=0.5))
    drawn, on_it = (placement.frame(trainee.sim.cast.rows[name]) for name in ("vial", "lid"))
    assert drawn[0] == pytest.approx((0.02, 0.41, 0.0), abs=1e-4)
    assert relative(drawn, on_it)[0] == pytest.approx((0, SEAT, 0), abs=1e-12)


def test_a_lid_that_sat_in_a_zone_leaves_with_the_vial_and_a_grab_takes_both():
    holder = {"id": "holder", "position": [0.3, 0.4, 0.0], "accepts": ["lid"]}
    trainee = sampler(zones=[holder])
    trainee.grab((0.3, 0.4, 0.0))
    trainee.release()
    assert trainee.state("lid") == "snapped"
    trainee.grab(START)
    trainee.move((0.3, 0.3, 0.0), 0.4)
    trainee.move((0.3, 0.35, 0.0), 0.3)
    trainee.move(START, 0.4)
    trainee.grab(trainee.position("lid") + (0.0, 0.02, 0.0), side=LEFT)
    assert trainee.position("lid") == pytest.approx(
        trainee.position("vial") + (0, SEAT, 0), abs=1e-4
    )
    assert trainee.view("vial", Body).holders == 2


def test_sealing_keeps_both_momenta():
    flying = lid((0.1, 0.455, 0.0), dynamic=True, velocity=[-0.5, 0, 0], spin=[0, 9, 0])
    trainee = sampler([vial(dynamic=True), flying])
    before = momenta(trainee, ("vial", "lid"))
    trainee.wait(0.25)
    assert trainee.view("vial", Vessel).sealed
    before[0, 1] -= 0.025 * 1.62 * 0.25
    assert momenta(trainee, ("vial",)) == pytest.approx(before, abs=1e-12)


@pytest.mark.parametrize(("force", "seals"), [(10.0, True), (30.0, False)])
def test_a_hanging_lid_seals_only_if_the_hand_can_press_hard_enough(force, seals):
    hanging = lid((0.0, 0.5, 0.0), grabbable=False)
    trainee = sampler([BED, vial(seal={"distance": 0.002, "force": force}), hanging])
    trainee.grab(START)
    trainee.move((0.0, 0.454, 0.0), 0.5)
    assert not trainee.view("vial", Vessel).sealed
    trainee.move((0.0, 0.49, 0.0), 1.0)
    assert trainee.view("vial", Vessel).sealed == seals


def test_a_lid_that_is_upside_down_does_not_seat():
    trainee = sampler()
    trainee.grab((0.3, 0.4, 0.0))
    trainee.move((0.0, 0.55, 0.0), 0.5, MOUTH_DOWN)
    trainee.move(ON_TOP, 0.5)
    vessel = trainee.view("vial", Vessel)
    assert not vessel.sealed
    assert vessel.seal_angle == pytest.approx(math.pi, abs=1e-3)
