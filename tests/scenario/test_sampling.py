"""The goals that collect, seal, throw and catch, and the ways out of every mistake."""

import math

import pytest

from drillbay.app.narration import narrate
from drillbay.components.input import LEFT, RIGHT, Command
from drillbay.components.regolith import dug_depths
from drillbay.components.vessel import Vessel
from drillbay.kernels.rotation import UPRIGHT, about
from tests.support.bench import part, step
from tests.support.sampling import (
    BED,
    GRAVITY,
    MOUTH_DOWN,
    SEAT,
    START,
    SURFACE,
    core,
    imbalance,
    lid,
    sampler,
    toss,
    vial,
)

COLLECT, SEAL = step("collect", "collect", "vial", mass=0.02), step("seal", "seal", "vial")
THROW, CATCH = step("throw", "throw", "ball", rise=0.2), step("catch", "catch", "ball", rise=0.2)
SCOOPING = about((0.0, 0.0, 1.0), -math.radians(120))


def scoop(trainee, z=0.0, length=0.15):
    trainee.move((-0.1, 0.3, z), 0.4, SCOOPING)
    trainee.move((-0.1, SURFACE + 0.02, z), 0.2)
    trainee.move((length - 0.1, SURFACE + 0.02, z), 0.3)
    trainee.move(START, 0.5, UPRIGHT)


def bring_lid(trainee, orientation=UPRIGHT):
    """To the vial at its start, for a second, and then back unless it has sealed."""
    trainee.grab(trainee.position("lid"), side=LEFT)
    trainee.move((0.0, 0.55, 0.0), 0.4, orientation, side=LEFT)
    trainee.move((0.0, START[1] + SEAT + 0.005, 0.0), 0.3, side=LEFT)
    trainee.wait(1.0)
    trainee.move((0.0, 0.55, 0.0), 0.3, side=LEFT)


def failures(trainee):
    return [(e["quantity"], e["measured"], e["required"]) for e in trainee.events("stepFailed")]


def thrower(*steps):
    trainee = sampler([part("ball", START, "sphere", (0.02,))], list(steps))
    trainee.grab(START)
    return trainee


def close_hand(trainee):
    trainee.input.hands[RIGHT].squeeze = 1.0
    trainee.wait(0.1)


def test_a_lid_brought_too_early_is_a_sequence_error_and_seals_later():
    trainee = sampler(steps=[COLLECT, SEAL])
    trainee.grab(START)
    bring_lid(trainee)
    assert [event["attempted"] for event in trainee.events("sequenceError")] == ["seal"]
    scoop(trainee)
    bring_lid(trainee)
    assert trainee.passed == ["collect", "seal"]


def test_with_no_step_for_it_the_lid_seals_only_once_the_sample_is_in():
    trainee = sampler(steps=[COLLECT, THROW | {"goal": {"type": "throw", "target": "vial"}}])
    trainee.grab(START)
    bring_lid(trainee)
    assert not trainee.events("sealed")
    scoop(trainee)
    bring_lid(trainee)
    assert trainee.events("sealed")


def test_a_sample_that_was_poured_out_is_asked_for_again_before_the_seal():
    trainee = sampler(steps=[COLLECT, SEAL])
    core(trainee, 0.04)
    trainee.move(START, 1.0)
    trainee.move(START, 0.5, UPRIGHT)
    assert (trainee.passed, trainee.sim.progress.goal.kind) == (["collect"], "collect")
    bring_lid(trainee)
    assert failures(trainee) == [("mass", 0.0, 0.02)]
    scoop(trainee, z=0.05)
    bring_lid(trainee)
    assert trainee.passed == ["collect", "seal"]
    assert trainee.sim.summary()["objects"]["vial"]["contents_kg"] >= 0.02


def test_a_lid_held_upside_down_at_the_seat_fails_once():
    trainee = sampler(steps=[SEAL])
    bring_lid(trainee, MOUTH_DOWN)
    assert failures(trainee) == [("alignment", pytest.approx(math.pi, abs=0.01), 0.5)]


@pytest.mark.parametrize(("size", "raked"), [([0.3, 0.015, 0.03], True), ([0.3, 0.05, 0.2], False)])
def test_a_recall_rakes_the_spill_back_only_into_a_worn_bed(size, raked):
    trainee = sampler([BED | {"regolith": {"size": size}}, vial(), lid()])
    trainee.grab(START)
    scoop(trainee, length=0.22)
    vessel = trainee.view("vial", Vessel)
    contents = vessel.contents
    trainee.command(Command.RECALL)
    depths = dug_depths(trainee.sim.world, trainee.sim.cast.rows["bed"])
    assert (vessel.spilled == 0.0, depths.min() == depths.max()) == (raked, raked)
    assert vessel.contents == contents > 0.0
    assert imbalance(trainee.sim) < 1e-12


def test_one_flight_passes_the_throw_at_its_apex_and_then_the_catch():
    trainee = thrower(THROW, CATCH)
    toss(trainee, 1.0)
    trainee.wait(2.0 / GRAVITY)
    close_hand(trainee)
    (released,), (thrown, caught) = trainee.events("released"), trainee.events("stepPassed")
    assert thrown["t"] - released["t"] == pytest.approx(1.0 / GRAVITY, abs=0.005)
    assert thrown["measured"] == caught["measured"] == pytest.approx(0.5 / GRAVITY, rel=2e-3)


@pytest.mark.parametrize("goal", [THROW, CATCH])
def test_a_low_throw_fails_with_its_rise(goal, capsys):
    trainee = thrower(goal)
    toss(trainee, 0.6)
    trainee.wait(1.2 / GRAVITY)
    close_hand(trainee)
    assert failures(trainee) == [("rise", pytest.approx(0.18 / GRAVITY, rel=2e-3), 0.2)]
    narrate(trainee.sim.progress.notices[-1])
    assert "required >= 0.2 m" in capsys.readouterr().err


def test_letting_a_part_drop_is_no_try():
    trainee = thrower(THROW)
    trainee.release()
    trainee.wait(1.5)
    assert failures(trainee) == []


def test_a_hand_that_takes_it_on_the_way_up_has_not_caught_it():
    trainee = thrower(CATCH)
    toss(trainee, 1.2)
    trainee.wait(0.3)
    trainee.grab(trainee.position("ball") + (0.0, 0.03, 0.0), side=LEFT)
    assert failures(trainee) == [("climb", pytest.approx(1.2 - 0.35 * GRAVITY, abs=0.01), 0.0)]


def test_a_miss_falls_where_it_falls_and_the_trainee_throws_again():
    trainee = thrower(CATCH)
    toss(trainee, 1.0)
    trainee.wait(3.0)
    assert failures(trainee) == [("catches", 0, 1)]
    assert trainee.position("ball")[1] == pytest.approx(0.02, abs=1e-3)
    trainee.grab(trainee.position("ball"))
    assert trainee.passed == []
    toss(trainee, 1.0)
    trainee.wait(2.0 / GRAVITY)
    close_hand(trainee)
    assert trainee.passed == ["catch"]
