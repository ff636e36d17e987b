"""The robot's sequence: its states, its gates and its books."""

import math

import numpy as np
import pytest

from drillbay.components.body import Body
from drillbay.components.input import Input
from drillbay.components.pose import Pose
from drillbay.components.regolith import removed_mass
from drillbay.formats.loading import load_pack
from drillbay.formats.problems import FileProblems
from drillbay.sim.simulation import Simulation

MOON = 1.62
TO_THE_THROW = ["approach", "collect", "seal", "withdraw", "release", "free_flight"]


def start(*overrides, rate=240):
    return Simulation(load_pack("lunar", overrides).pack, rate=rate)


def play(sim, until=lambda sim: False, each_tick=lambda sim: None):
    idle = Input()
    while sim.progress.robot_status == "running" and not until(sim):
        sim.tick(idle)
        each_tick(sim)
    return sim


def in_state(state):
    return lambda sim: sim.progress.robot_states[-1] == state


def events(sim, kind):
    return [event.as_dict() for event in sim.events if event.type == kind]


def vial(sim, kind):
    return sim.world.view(sim.cast.rows["vial"], kind)


def failures(sim):
    return {(gate["state"], gate["gate"]) for gate in sim.summary()["sequence"]["failed_gates"]}


@pytest.fixture(scope="module")
def done():
    return play(start())


def test_it_passes_through_every_state_but_the_miss(done):
    report = done.summary()["sequence"]
    assert report["states"] == [*TO_THE_THROW, "capture", "settle", "store", "complete"]
    assert (report["status"], report["failed_gates"]) == ("complete", [])
    assert {gate["state"] for gate in events(done, "gateChecked")} == set(report["states"])


def test_the_throw_is_the_planning_candidate(done):
    (release,) = events(done, "graspRemoved")
    x, up, z = release["velocity"]
    assert (up, math.hypot(x, z)) == pytest.approx((0.697137, 0.046476), abs=1e-4)
    assert release["velocity"] == pytest.approx(release["gripVelocity"], abs=1e-4)
    flight = done.summary()["sequence"]["flight"]
    expected = {"apex_rise_m": 0.15, "range_m": 0.04, "time_s": 0.860663}
    assert flight == pytest.approx(expected, abs=2e-4)


def test_nothing_touches_the_vial_until_it_is_below_its_release():
    sim = play(start(), in_state("free_flight"))
    (release,) = events(sim, "graspRemoved")
    heights = []
    play(sim, lambda sim: vial(sim, Body).impact > 0, lambda sim: heights.append(centre(sim)[1]))
    assert max(heights) - release["centre"][1] == pytest.approx(0.15, abs=1e-4)
    assert heights[-1] - release["centre"][1] == pytest.approx(-0.03, abs=0.005)
    assert {touch["other"] for touch in events(sim, "contactBegan")[-2:]} == {"finger", "thumb"}


def centre(sim):
    return vial(sim, Pose).position + vial(sim, Body).centre


def test_the_ground_lost_what_the_vial_gained_or_spilled(done):
    found = done.summary()["objects"]["vial"]
    removed = removed_mass(done.world, done.cast.rows["patch"])
    assert removed == pytest.approx(found["contents_kg"] + found["spilled_kg"], abs=1e-12)
    assert min(found["contents_kg"] - 0.025, found["spilled_kg"]) > 0
    assert vial(done, Body).mass == pytest.approx(0.03 + 0.006 + found["contents_kg"])


def test_the_rack_holds_the_vial_before_the_fingers_open(done):
    (opened,) = events(done, "graspOpened")
    first = next(gate for gate in events(done, "gateChecked") if gate["gate"] == "retention")
    assert first["t"] <= opened["t"]
    # Three springs of 0.6 N, at a friction of 0.6.
    assert first["measured"] == pytest.approx(3 * 0.6 * 0.6, rel=0.02)


def test_the_books_balance_and_their_error_halves_with_the_step(done):
    coarse, fine = done.ledger(), play(start(rate=480)).ledger()
    energy = coarse["energy_j"]
    assert energy["contacts"] < 0 < energy["motors_supplied"]
    assert abs(energy["residual"]) < 1e-3 * energy["motors_supplied"]
    assert fine["energy_j"]["residual"] / energy["residual"] == pytest.approx(0.5, abs=0.1)
    momentum = coarse["linear_momentum_n_s"]
    assert np.abs(momentum["residual"]).max() < 1e-9
    assert momentum["gravity"][1] < -0.036 * MOON * 10
    assert np.abs(coarse["angular_momentum_n_m_s"]["residual"]).max() < 1e-3


@pytest.mark.parametrize(
    ("fault", "path"),
    [("sequence.catch.delay=0.2", ["miss"]), ("sequence.catch.friction=0", ["capture", "miss"])],
)
def test_a_missed_vial_falls_to_the_ground_and_stays_there(fault, path):
    sim = play(start(fault))
    result = sim.summary()
    assert result["sequence"]["states"] == TO_THE_THROW + path
    assert (result["sequence"]["status"], result["outcome"]) == ("recovery_required", "failed")
    assert result["objects"]["vial"]["position"][1] < -0.85
    assert result["sequence"]["flight"]["apex_rise_m"] == pytest.approx(0.15, abs=1e-4)


@pytest.mark.parametrize(
    ("change", "failure"),
    [
        ("objects.upper-arm.joint.motor.rate=0.5", ("approach", "joint_rate")),
        ("objects.upper-arm.joint.motor.effort=6", ("release", "joint_effort")),
        ("objects.wing-near.position=[0.5,-0.5,-1.05]", ("approach", "clearance")),
        ("objects.finger.joint.motor.effort=0.1", ("approach", "grip_friction")),
        ("objects.patch.position=[0.47,-0.93,-1.05]", ("collect", "cut_depth")),
        ("sequence.sampleMass=0.05", ("collect", "sample_mass")),
        ("objects.vial.vessel.seal.force=20", ("seal", "seal_force")),
        ("objects.lid.position=[0.127,-0.25,-0.66]", ("seal", "seal_distance")),
        ("sequence.throw.tolerance=0.000001", ("free_flight", "apex_error")),
        ("objects.rack.position=[1.5,-0.85,0]", ("store", "rack_gap")),
        ("objects.rack.position=[1.5,-0.85,0]", ("store", "rack_mounted")),
        ("sequence.catch.maxSpeed=0.1", ("capture", "catch_speed")),
        ("sequence.catch.maxImpulse=0.001", ("capture", "catch_impulse")),
        ("sequence.store.3.position=[-0.1,-0.32,-0.63]", ("store", "retention")),
    ],
)
def test_a_gate_stops_what_it_guards_against(change, failure):
    sim = play(start(change))
    assert failure in failures(sim)
    expected = "recovery_required" if failure[0] == "capture" else "halted"
    assert (sim.progress.robot_status, sim.progress.result.outcome) == (expected, "failed")
    assert events(sim, "graspOpened") == []


def test_the_arms_own_push_is_not_taken_for_retention():
    away = [f"objects.detent-{n}.position=[{-0.5 - n / 10},-0.2,-0.63]" for n in (1, 2, 3)]
    sim = play(start(*away, "sequence.store.3.position=[-0.1,-0.3403,-0.63]"))
    assert vial(sim, Body).impact > 0
    assert failures(sim) == {("store", "retention")}
    assert events(sim, "graspOpened") == []


def test_fingers_with_no_friction_do_not_slow_the_vial():
    sim = play(start("sequence.catch.friction=0"), in_state("capture"))
    before, start_time = vial(sim, Body).velocity[1], sim.time
    play(sim, lambda sim: sim.time > start_time + 0.35)
    assert vial(sim, Body).velocity[1] <= before - 0.9 * MOON * 0.35


def test_steps_that_end_before_the_sequence_get_a_warning():
    (warning,) = load_pack("lunar", ["steps.store.goal.until=store"]).warnings
    assert "hide a miss" in warning.message


def test_a_pull_on_the_flying_vial_is_found():
    def attract(sim):
        vial(sim, Body).velocity[0] += 1e-7

    sim = play(play(start(), in_state("free_flight")), each_tick=attract)
    assert ("free_flight", "parabola_error") in failures(sim)


def test_a_vial_that_is_moved_without_a_force_is_found():
    sim = play(start(), in_state("capture"))
    vial(sim, Pose).position[1] += 0.005
    assert ("capture", "pose_jump") in failures(play(sim))


def test_another_throw_is_caught_too():
    changes = ("sequence.throw.apex=0.25", "sequence.throw.range=0.02", "gravity=1.4")
    report = play(start(*changes)).summary()["sequence"]
    assert report["status"] == "complete"
    expected = {"apex_rise_m": 0.25, "range_m": 0.02, "time_s": 2 * math.sqrt(2 * 0.25 / 1.4)}
    assert report["flight"] == pytest.approx(expected, abs=3e-4)


@pytest.mark.parametrize(
    "changes",
    [
        ("objects.upper-arm.mass=1.21",),
        ("objects.finger.joint.motor.effort=36", "objects.finger.joint.motor.inertia=0.01"),
    ],
)
def test_the_fingers_let_go_cleanly_within_one_tick(changes):
    sim = play(start(*changes), in_state("capture"))
    assert sim.summary()["sequence"]["flight"]["apex_rise_m"] == pytest.approx(0.15, abs=1e-4)


def test_a_snapshot_in_flight_resumes_exactly(done):
    resumed = start()
    resumed.restore(play(start(), in_state("free_flight")).snapshot())
    assert play(resumed).state_hash() == done.state_hash()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("sequence.approach.0.position=[2,0,0]", "sequence.approach[0]: unreachable"),
        ("objects.turret.joint.limits=[-0.1,0.1]", "unreachable"),
        ("sequence.throw.apex=9", "sequence.throw: unreachable"),
        ("sequence.throw.brake=0.5", "too short for the gripper"),
        ("sequence.throw.direction=[0,1,0]", "it lies along gravity"),
        ("sequence.gripper=palm", '"palm" is no gripper'),
        ("sequence.vessel=lid", 'needs "dynamic": true'),
        ("objects.vial.vessel.seal=null", "a robot has to press the lid on"),
        ("objects.vial.vessel.radius=0.03", "the bore is wider than the object"),
        ("sequence.patch=rover", "holds no soil"),
        ("sequence.store=[]", "Give waypoints"),
        ("objects.forearm.joint.motor=null", 'cannot drive "forearm"'),
        ("objects.rover.dynamic=true", "which is loose"),
        ("gravity=0", "a throw must come down"),
    ],
)
def test_a_sequence_that_cannot_work_is_refused_with_its_place(change, message):
    with pytest.raises(FileProblems) as refused:
        start(change)
    assert message in str(refused.value)
