"""The lockout drill against the figures of its procedure. Places are read from the pack."""

import math
from functools import cache

import numpy as np
import pytest

from drillbay.components.hinge import Hinge
from drillbay.components.input import LEFT, RIGHT
from drillbay.components.line import Line
from drillbay.components.pose import Pose
from drillbay.components.snap import Snappable
from drillbay.formats.loading import load_pack
from drillbay.kernels.rotation import about, inverse, multiply, rotate
from drillbay.kernels.vector import X, Y
from tests.support.bench import Trainee

STEPS = ["notify", "isolate", "hasp", "padlock", "try-start", "verify", "complete"]
SHUT, TRAPPED = math.pi / 2, 10 * math.exp(-math.pi / 4)


@cache
def pack():
    return load_pack("loto").pack


@cache
def saved_at(step_id):
    trainee = Trainee(pack())
    trainee.play_until(step_id)
    return trainee.sim.snapshot()


def at(step_id):
    trainee = Trainee(pack())
    trainee.sim.restore(saved_at(step_id))
    return trainee


def pull(trainee, name, radius, angle, seconds, sides=(RIGHT,)):
    """Grips the handle on its own centre line, and sweeps the hands through an angle."""
    hinge, (pivot, turn) = trainee.view(name, Hinge), trainee.view(name, Pose).frame
    spec = next(spec for spec in pack().scene.objects if spec.id == name)
    solids = [np.array(rotate(turn, shape.position)) for shape in spec.shapes if shape.solid]
    handle = max(solids, key=lambda spoke: np.linalg.norm(np.cross(spoke, hinge.axis)))
    rise = hinge.axis * (handle @ hinge.axis)
    outward = (handle - rise) / np.linalg.norm(handle - rise)
    for side in sides:
        trainee.grab(pivot + rise + outward * radius, side=side)
    trainee.swing(np.array(pivot), hinge.axis, angle, seconds, sides)
    trainee.wait(1.0)
    return hinge


def open_bleed(trainee):
    pull(trainee, "bleed-valve", 0.08, 1.5, 1.0)
    trainee.release()


def offer(trainee, name, zone, short, tilt=0.0):
    """Brings a part level with its seat from the trainee's side, to `short` metres from it."""
    start, authored = trainee.view(name, Pose).frame
    seat, seated = trainee.view(zone, Pose).frame
    wrist = multiply(multiply(about(X, tilt), seated), inverse(authored))
    trainee.grab(start)
    trainee.move(np.add(start, (0, 0.15, 0)))
    trainee.move(np.add(seat, (0.1, 0, 0.2)), 1.5, wrist)
    trainee.move(np.add(seat, (0, 0, 0.11)))
    trainee.move(np.add(seat, (0, 0, short)))


@pytest.mark.parametrize(("radius", "starts"), [(0.327, False), (0.329, True)])
def test_one_hand_starts_the_valve_only_beyond_0_328_m(radius, starts):
    assert (pull(at("isolate"), "valve", radius, 0.4, 2.0).angle > 0.0) == starts


def test_a_slow_pull_at_0_40_m_stalls_at_1_408_rad_and_fails_with_the_angle():
    trainee = at("isolate")
    valve = pull(trainee, "valve", 0.40, SHUT, 20.0)
    assert valve.angle == pytest.approx(math.pi / 4 * (1 + (10 - 3.1) / (11.8 - 3.1)), abs=0.002)
    trainee.release()
    [failure] = trainee.events("stepFailed")
    assert (failure["step"], failure["measured"]) == ("isolate", valve.angle)
    assert (failure["required"], failure["tolerance"]) == (SHUT, 0.05)
    assert trainee.passed == ["notify"]
    pull(trainee, "valve", 0.53, 0.2, 1.0)
    assert trainee.passed == ["notify", "isolate"]


def test_two_hands_that_let_go_short_of_the_seat_fail_once():
    trainee = at("isolate")
    pull(trainee, "valve", 0.25, 1.0, 2.0, (LEFT, RIGHT))
    trainee.release(LEFT, RIGHT)
    assert len(trainee.events("stepFailed")) == 1


def test_two_hands_add():
    assert pull(at("isolate"), "valve", 0.25, SHUT + 0.1, 4.0, (LEFT, RIGHT)).latched


@pytest.mark.parametrize(("short", "latches"), [(0.049, True), (0.051, False)])
def test_the_valve_seats_within_0_05_rad(short, latches):
    trainee = at("isolate")
    lag = 0.012 * (11.8 - 8.7 * short / (math.pi / 4)) / (25 * 0.53) / 0.53
    valve = pull(trainee, "valve", 0.53, SHUT - short + lag, 12.0)
    assert valve.angle == (SHUT if latches else pytest.approx(SHUT - short, abs=9e-4))
    assert ("isolate" in trainee.passed) == latches
    cues = [e["cue"] for kind in ("turnStarted", "latched") for e in trainee.events(kind)]
    assert cues == ["creak", "click"][: 1 + latches]


def test_with_the_bleed_shut_the_gauge_follows_the_formula():
    trainee = at("isolate")
    for _ in range(3):
        valve = pull(trainee, "valve", 0.53, 0.6, 2.0)
        trainee.release()
        reading = trainee.sim.summary()["objects"]["gauge"]["reading"]
        assert reading == pytest.approx(10 * math.exp(-0.5 * valve.angle), rel=1e-14)
    trainee.wait(10.0)
    assert trainee.view("line", Line).pressure == pytest.approx(4.559, abs=5e-4)


@pytest.mark.parametrize(("short", "band"), [(0.101, 0), (0.099, 1), (0.051, 1), (0.049, 2)])
def test_the_hasps_feedback_bands(short, band):
    trainee = at("hasp")
    offer(trainee, "hasp", "stem", short)
    assert trainee.view("hasp", Snappable).band == band


def test_the_hasp_snaps_just_inside_0_02_m_and_stays():
    trainee = at("hasp")
    offer(trainee, "hasp", "stem", 0.0199)
    assert (trainee.passed[-1], trainee.events("snapped")[0]["cue"]) == ("hasp", "snap")
    trainee.release()
    trainee.grab(trainee.position("hasp"))
    assert trainee.state("hasp") == "snapped"


def test_the_hasp_let_go_just_outside_0_02_m_fails_with_the_distance():
    trainee = at("hasp")
    offer(trainee, "hasp", "stem", 0.0201)
    trainee.release()
    trainee.wait(1.0)
    [failure] = trainee.events("stepFailed")
    assert (failure["measured"], failure["required"]) == pytest.approx((0.0201, 0.02), abs=9e-5)
    assert trainee.passed == STEPS[:2]


@pytest.mark.parametrize("tilt", [0.079, -0.079])
def test_the_padlock_closes_just_inside_0_08_rad(tilt):
    trainee = at("padlock")
    offer(trainee, "padlock", "hasp-hole", 0.018, tilt)
    assert (trainee.passed[-1], trainee.state("padlock")) == ("padlock", "CLOSED")
    assert trainee.events("snapped")[-1]["cue"] == "spring"
    assert len(trainee.events("shackleThrough")) == 1


@pytest.mark.parametrize("tilt", [0.081, -0.081])
def test_the_padlock_fails_once_just_outside_0_08_rad_and_can_be_corrected(tilt):
    trainee = at("padlock")
    offer(trainee, "padlock", "hasp-hole", 0.018, tilt)
    trainee.wait(2.0)
    [failure] = trainee.events("stepFailed")
    assert (failure["measured"], failure["required"]) == pytest.approx((0.081, 0.08), abs=2e-4)
    trainee.twist(X, -tilt)
    assert trainee.passed == STEPS[:4]


def test_the_bleed_is_prompted_after_the_padlock_and_crosses_0_1_bar_after_6_s():
    trainee = at("try-start")
    assert trainee.sim.progress.goal.target == "bleed-valve"
    open_bleed(trainee)
    opened = trainee.events("vented")[0]["t"] - 1 / 240
    trainee.wait(opened + 3.0 - trainee.sim.time)
    assert trainee.view("line", Line).pressure == pytest.approx(math.sqrt(TRAPPED * 0.1))
    trainee.wait(4.0)
    assert trainee.events("prepared")[0]["t"] - opened == pytest.approx(6.0, abs=1.01 / 240)
    trainee.click("start")
    assert (trainee.passed[-1], trainee.state("start")) == ("try-start", "off")
    assert trainee.events("safetyViolation") == []


@pytest.mark.parametrize(("seconds", "passes"), [(5.99, False), (6.01, True)])
def test_trying_the_start_first_is_a_violation_and_verifying_needs_under_0_1_bar(seconds, passes):
    trainee = at("try-start")
    trainee.click("start")
    assert (trainee.passed, len(trainee.events("safetyViolation"))) == (STEPS[:5], 1)
    trainee.click("verify")
    assert trainee.events("stepFailed")[0]["measured"] == pytest.approx(TRAPPED)
    open_bleed(trainee)
    trainee.wait(trainee.events("vented")[0]["t"] + seconds - 14 / 240 - trainee.sim.time)
    trainee.click("verify")
    judged = trainee.events("stepPassed" if passes else "stepFailed")[-1]
    assert (judged["step"], judged["measured"]) == ("verify", pytest.approx(0.1, abs=0.001))
    assert trainee.passed == STEPS[: 5 + passes]


def test_bleeding_a_live_line_lowers_nothing_and_is_a_sequence_error():
    trainee = at("isolate")
    open_bleed(trainee)
    trainee.wait(3.0)
    assert trainee.view("line", Line).pressure == 10.0
    assert [event["reason"] for event in trainee.events("sequenceError")] == ["liveLine"]


def test_no_later_step_can_be_done_first():
    trainee = at("notify")
    assert pull(trainee, "valve", 0.53, 0.5, 1.0).angle == 0.0
    trainee.release()
    offer(trainee, "hasp", "stem", 0.015)
    trainee.release()
    for button in ("start", "verify", "complete"):
        trainee.click(button)
    attempted = [event["attempted"] for event in trainee.events("sequenceError")]
    assert attempted == ["isolate", "hasp", "try-start", "verify", "complete"]
    assert trainee.passed == trainee.events("snapped") == trainee.events("LOTO_COMPLETE") == []


def test_completion_fires_once_with_the_trace():
    trainee = at("complete")
    trainee.click("complete")
    trainee.click("complete")
    [completion] = trainee.events("LOTO_COMPLETE")
    assert [(entry["step"], entry["passed"]) for entry in completion["trace"]] == [
        (name, True) for name in STEPS
    ]
    assert trainee.sim.summary()["outcome"] == "passed"


@pytest.mark.parametrize("seed", range(14))
def test_random_hands_skip_no_step_and_make_no_bad_number(seed):
    """The hands haunt the things that matter, since a blind walk would touch nothing."""
    random, trainee = np.random.default_rng(seed), at(STEPS[seed % 7])
    names = [*trainee.sim.sampled_ids, "stem", "hasp-hole"]
    for _ in range(120):
        side = int(random.integers(2))
        hand = trainee.input.hands[side]
        goal = trainee.position(random.choice(names)) + random.normal(
            0, random.choice([0.005, 0.1]), 3
        )
        turn = random.normal(size=4)
        start = np.nan_to_num(hand.grip.position.copy(), posinf=0.0)
        orientation = tuple(turn / np.linalg.norm(turn)) if random.random() < 0.5 else about(Y, 0.0)
        trainee.follow(
            lambda share, a=start, b=goal, q=orientation: (a + (b - a) * share, q),
            random.choice([0.005, 0.1, 0.3]),
            side,
        )
        hand.squeeze, hand.trigger = random.random(2) < 0.55
        if random.random() < 0.1:
            hand.values[random.integers(len(hand.values))] = random.choice([np.nan, np.inf, 9e3])
        trainee.command(random.choice([0, 0, 0, 1, 2, 3]), int(random.integers(-1, 3)))
    assert trainee.events("grabbed")
    assert trainee.passed == STEPS[: len(trainee.passed)]
    assert len(trainee.events("LOTO_COMPLETE")) == (len(trainee.passed) == 7)
    done = len(trainee.passed)
    assert trainee.view("valve", Hinge).latched == (done >= 2)
    assert (trainee.state("hasp") == "snapped") == (done >= 3)
    assert (trainee.state("padlock") == "CLOSED") == (done >= 4)
    assert done < 6 or trainee.view("line", Line).pressure < 0.1
    state = trainee.sim.snapshot()
    for records in [*(table for _, table in state.tables.values()), *state.pools.values()]:
        for column in records.dtype.names or ():
            assert np.isfinite(records[column]).all(), column
