"""The whole of the lunar sequence, baked once."""

import hashlib
import json
import math
from dataclasses import replace

import numpy as np
import pytest

from drillbay.app.bakes import displays
from drillbay.app.loop import FrameLoop
from drillbay.components.body import Body
from drillbay.components.input import Input
from drillbay.formats.loading import builtin_packs, load_pack, load_source
from drillbay.formats.pack import PackSource
from drillbay.records.bake.convergence import convergence_report
from drillbay.records.bake.file import read_bake
from drillbay.records.bake.recording import Fidelity, record_run
from drillbay.records.bake.samples import apart, rotate
from drillbay.sim.simulation import Simulation
from tests.support.bakes import HALT
from tests.support.command_line import drillbay

CONTRACT = """source_native_sha256 derivative_native_sha256 binding_revision
simulation_parameter_sha256 solver_name_and_revision time_step_and_convergence_report
deterministic_seed sample_mass_history contact_and_grasp_events
position_orientation_velocity_samples particle_state_when_enabled collision_proxy_revision
approved_time_interval review_record"""
STATES = "approach collect seal withdraw release free_flight capture settle store complete"
GRAVITY = np.array([0.0, 0.0, -1.62])


@pytest.fixture(scope="module")
def baked(tmp_path_factory):
    path = tmp_path_factory.mktemp("bakes") / "lunar.bake"
    ran = drillbay("bake", "lunar", "-o", path, "--json", "--seed", 7)
    assert ran.code == 0, ran.err
    return path, ran.json, read_bake(path)


def event(bake, kind, **fields):
    return next(e for e in bake.events if e["type"] == kind and fields.items() <= e.items())


def test_it_completes_at_three_rates_with_the_contracts_fields(baked):
    path, printed, _ = baked
    assert [name for name in CONTRACT.split() if printed[name] is None] == []
    report = printed["time_step_and_convergence_report"]
    assert [run["rate_hz"] for run in report["runs"]] == [240, 480, 960]
    for run in (*report["runs"], printed):
        assert (run["status"], run["states"]) == ("complete", STATES.split())
        expected = {"apex_rise_m": 0.15, "range_m": 0.04, "time_s": 0.860663}
        assert run["flight"] == pytest.approx(expected, abs=0.002)
    assert report["converged"]
    assert (printed["deterministic_seed"], printed["gravity_m_s2"]) == (7, GRAVITY.tolist())
    source = hashlib.sha256(builtin_packs()["lunar"].read_bytes()).hexdigest()
    assert printed["source_native_sha256"] == source
    assert printed["particle_state_when_enabled"]["enabled"] is False
    assert path.stat().st_size < 4e6


def test_the_review_has_every_gate_and_claims_no_person(baked):
    _, printed, bake = baked
    review = printed["review_record"]
    assert (review["approved"], review["human_review"]) == (True, False)
    checks = review["automatic_checks"]
    finest = [check["gate"] for check in checks if check.get("rate_hz") == 960]
    assert finest == [e["gate"] for e in bake.events if e["type"] == "gateChecked"]
    own = {"parts_not_read_back", "display_rates_that_alter_it", "render_settings_that_alter_it"}
    assert own <= {check["gate"] for check in checks}


def test_only_gravity_and_the_throw_have_sources(baked):
    listed = {each["path"]: each for each in baked[1]["parameters"]}
    sourced = {path for path, each in listed.items() if each["source"] != "assumed"}
    assert sourced == {"gravity", "sequence.throw.apex", "sequence.throw.range"}
    assert listed["gravity"]["source"].startswith("SRC-MOON-FACTSHEET")
    assert all(each["unit"] and each["value"] is not None for each in listed.values())
    xx, yy, zz = np.diagonal(listed["objects.vial.inertia"]["value"])
    assert zz < xx == pytest.approx(yy)  # An upright tube turns most easily about Z.


def test_between_samples_the_flight_is_the_parabola_with_z_up(baked):
    bake = baked[2]
    start, end = (event(bake, "stateEntered", state=s)["t"] for s in ("free_flight", "capture"))
    times = np.linspace(start, end - 0.02, 997)
    states, vial = bake.samples.at(times), bake.bodies.index("vial")
    centres = (states.position_m + rotate(states.orientation, states.centre_of_mass_m))[:, vial]
    launch, flown = states.velocity_m_s[0, vial], (times - start)[:, None]
    assert np.abs(centres - centres[0] - launch * flown - GRAVITY * flown**2 / 2).max() < 1e-9
    assert np.abs(states.velocity_m_s[:, vial] - launch - GRAVITY * flown).max() < 1e-9
    released = event(bake, "graspRemoved")
    assert released["velocity"][2] == pytest.approx(0.697137, abs=1e-3)
    then = bake.sample(released["t"])["bodies"]
    assert then["vial"]["velocity_m_s"] == released["velocity"]
    assert then["vial"]["orientation"] == released["orientation"]
    assert then["lid"]["velocity_m_s"] == pytest.approx(released["velocity"], abs=1e-4)
    assert then["lid"]["position_m"][2] > then["vial"]["position_m"][2]


def test_the_ledger_is_turned_with_the_rest(baked):
    _, printed, bake = baked
    impulse = np.trapezoid(bake.samples.total_mass_kg, bake.samples.time_s) * GRAVITY
    assert printed["ledger"]["linear_momentum_n_s"]["gravity"] == pytest.approx(impulse, abs=1e-3)


def test_the_mass_history_and_the_trench_balance(baked):
    bake, specs = baked[2], {spec.id: spec for spec in baked[2].pack().scene.objects}
    samples, bed = bake.samples, specs["patch"].regolith
    assert samples.ground_removed_kg == pytest.approx(samples.contents_kg + samples.spilled_kg)
    whole = specs["vial"].mass + specs["lid"].mass + samples.contents_kg[-1]
    assert samples.total_mass_kg[-1] == pytest.approx(whole)
    volume = bake.depths(0, bake.duration).mean() * bed.size[0] * bed.size[2]
    assert volume * bed.density == pytest.approx(samples.ground_removed_kg[-1])


def test_numpy_alone_reads_the_file(baked):
    path, printed, bake = baked
    with np.load(path) as archive:
        assert np.array_equal(archive["position_m"], bake.samples.position_m)
        assert json.loads(archive["bake.json"]).items() <= printed.items()


def test_the_late_gripper_misses_and_its_bake_keeps_the_fall(tmp_path):
    ran = drillbay("bake", "lunar/late-close", "-o", tmp_path / "miss.bake", "--json")
    assert (ran.code, ran.json["status"], ran.json["states"][-1]) == (
        1,
        "recovery_required",
        "miss",
    )
    assert "touch_force" in ran.json["error"]
    assert ran.json["approved_time_interval"] is None
    bake = read_bake(tmp_path / "miss.bake")
    fallen = bake.samples.position_m[-1, bake.bodies.index("vial"), 2]
    assert fallen < event(bake, "graspRemoved")["centre"][2] - 0.3
    assert bake.pack().id == "lunar-late-close"


@pytest.fixture(scope="module")
def shaken():
    """A short run, with a body that tumbles and bounces and a thing that is animated."""
    text = (
        builtin_packs()["lunar"]
        .read_text("utf-8")
        .replace('"objects": [', '"objects": [' + _EXTRA, 1)
    )
    return load_source(PackSource("pack.json", text, HALT[1:])).pack


_EXTRA = """
{"id": "die", "position": [1.5, -0.8, 0], "dynamic": true, "velocity": [0.3, -1, 0.1],
 "spin": [1, 2, 0.3], "restitution": 0.7, "primitive": {"type": "box", "size": [0.03, 0.05, 0.08]}},
{"id": "fan", "position": [1.5, 0, 1], "animation": {"type": "spin", "axis": "y", "speed": 3},
 "primitive": {"type": "box", "size": [0.1, 0.01, 0.02]}},
"""


def test_the_samples_give_back_every_tick_within_the_stated_tolerance(shaken):
    run, sim = record_run(shaken, 0, 480, Fidelity()), Simulation(shaken, rate=480)
    assert len(run.samples.time_s) < run.result["ticks"]
    while sim.progress.robot_status == "running":
        sim.tick(Input())
        x, y, z, qx, qy, qz, qw, _ = sim.sample().T
        found = run.samples.at([sim.time])
        truth = found._replace(
            position_m=np.stack([x, -z, y], 1), orientation=np.stack([qx, -qz, qy, qw], 1)
        )
        metres, radians = apart(found, truth)
        assert metres.max() <= 1e-5
        assert radians.max() <= 1e-4
    spin = run.samples.angular_velocity_rad_s[-1, run.bodies.index("fan")]
    assert spin == pytest.approx([0, 0, 3], abs=1e-6)


def test_runs_that_part_ways_have_not_converged(shaken):
    run = record_run(shaken, 0, 240, Fidelity())
    assert convergence_report([run, run])["converged"]
    shifted = run.samples._replace(position_m=run.samples.position_m + (0, 0.003, 0))
    report = convergence_report([run, replace(run, samples=shifted)])
    assert (report["converged"], report["differences"][0]["exceeded"]) == (False, ["position_m"])
    assert math.isclose(report["differences"][0]["position_m"], 0.003)


def test_a_frame_loop_that_touches_the_physics_fails_the_last_gate(monkeypatch):
    pack = load_pack("lunar", HALT[1:]).pack
    state_hash = record_run(pack, 0, 240, Fidelity()).result["state_hash"]
    monkeypatch.setattr(displays, "_camera", lambda teardown: None)
    assert [c["passed"] for c in displays.display_checks(pack, 0, state_hash)] == [True, True]

    def meddle(loop):
        sim = loop._playthrough.sim
        sim.world.view(sim.cast.rows["vial"], Body).spin = (0.0, 1e-6, 0.0)

    monkeypatch.setattr(FrameLoop, "_announce", meddle)
    assert [c["passed"] for c in displays.display_checks(pack, 0, state_hash)] == [False, False]
