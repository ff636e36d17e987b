"""Sampling and showing a bake. The frozen one is never compared with a fresh run."""

import hashlib
import math
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from scipy.spatial.transform import Rotation, Slerp

from drillbay.components.regolith import dug_depths, removed_mass
from drillbay.records.bake.file import read_bake
from drillbay.records.bake.samples import Samples, shapes
from drillbay.records.bake.showing import BakeShowing
from drillbay.sim import simulation
from drillbay.sim.simulation import Simulation
from tests.support.bakes import FROZEN, with_record
from tests.support.command_line import drillbay


@pytest.fixture(scope="module")
def frozen():
    return read_bake(FROZEN)


def test_the_frozen_bake_has_not_changed():
    assert hashlib.sha256(FROZEN.read_bytes()).hexdigest()[:16] == "d5272f02826bdca0"


def test_another_solvers_bake_shows_whole_but_does_not_verify(tmp_path, frozen, monkeypatch):
    monkeypatch.delattr(simulation, "Director")
    solver = {"name": "drillbay", "revision": 0, "release": "0.0"}
    path = with_record(FROZEN, tmp_path / "misnamed.attempt", solver_name_and_revision=solver)
    ran = drillbay("replay", path, "--verify", "--json")
    shown = ran.json
    assert (ran.code, shown["verified"], "solver 0 is now" in ran.err) == (1, False, True)
    assert (shown["outcome"], shown["sequence"]["status"]) == ("passed", "complete")
    assert len(shown["events"]) == len(frozen.events)
    x, y, z = shown["objects"]["vial"]["position"]
    assert (x, y, z) == pytest.approx((-0.1, -0.34, -0.63), abs=0.002)  # The rack, with Y up.
    assert frozen.sample(frozen.duration)["bodies"]["vial"]["position_m"] == [x, -z, y]


def test_the_trench_is_dug_where_and_when_the_vial_passed(frozen):
    pack = frozen.pack()
    sim = Simulation(replace(pack, sequence=None))
    showing, patch = BakeShowing(frozen, pack, sim), sim.cast.rows["patch"]
    showing.show(2.5)
    assert (dug_depths(sim.world, patch).max(), sim.progress.step.id) == (0.0, "approach")
    showing.show(6.0)
    assert removed_mass(sim.world, patch) == pytest.approx(frozen.sample(6.0)["ground_removed_kg"])
    assert sim.progress.step.id == "seal"


def test_a_screenshot_shows_the_moment_that_is_asked_for(gl, tmp_path):
    picture = tmp_path / "a.png"
    ran = drillbay(
        "replay", FROZEN, "--at", 12.45, "--screenshot", picture, "--window", "160x100", "--json"
    )
    x, y, z = ran.json["objects"]["vial"]["position"]
    assert ran.json["sample"]["bodies"]["vial"]["position_m"] == [x, -z, y]
    assert ran.json["sequence"]["states"][-1] == "free_flight"
    assert np.asarray(Image.open(picture)).std() > 20


@pytest.mark.parametrize("time", ["-1e-9", "19.7334", "nan", "inf", "-inf"])
def test_a_time_outside_the_approved_interval_is_refused(time):
    ran = drillbay("replay", FROZEN, f"--at={time}", "--json")
    assert (ran.code, "outside the approved interval" in ran.json["error"]) == (2, True)


def test_both_ends_of_the_interval_are_the_stored_samples(frozen):
    for place in (0, -1):
        sample = drillbay("replay", FROZEN, "--at", frozen.samples.time_s[place], "--json").json
        found = [body["position_m"] for body in sample["sample"]["bodies"].values()]
        assert found == frozen.samples.position_m[place].tolist()


def test_an_unapproved_bake_plays_but_has_nothing_to_sample(halted):
    assert "no interval to sample" in drillbay("replay", halted[0], "--at", 0.1).err
    ran = drillbay("replay", halted[0], "--headless")
    assert (ran.code, "not approved" in ran.err, "gate clearance" in ran.out) == (0, True, True)


@pytest.mark.parametrize("sign", [1, -1])
def test_an_off_centre_body_turns_the_short_way_about_its_parabola(sign):
    turns = Rotation.from_rotvec([(0.2, 0.1, -0.3), (1.5, -1.0, 0.9)])
    offset, launch, gravity = np.array([(0.02, 0.0, -0.05), (0.3, 0.1, 0.7), (0.0, 0.0, -1.62)])

    def origins(times):
        flown = times[:, None]
        return launch * flown + gravity * flown**2 / 2 - Slerp(ends, turns)(times).apply(offset)

    ends, times = np.array([0.0, 2.0]), np.linspace(0.0, 2.0, 41)
    samples = Samples(*map(np.zeros, shapes(2, 1).values()))._replace(
        time_s=ends,
        position_m=origins(ends)[:, None],
        orientation=(turns.as_quat() * [[1], [sign]])[:, None],
        centre_of_mass_m=np.tile(offset, (2, 1, 1)),
        velocity_m_s=(launch + gravity * ends[:, None])[:, None],
    )
    found = samples.at(times)
    error = Rotation.from_quat(found.orientation[:, 0]).inv() * Slerp(ends, turns)(times)
    assert error.magnitude().max() < 1e-4
    assert math.isclose(np.abs(found.position_m[:, 0] - origins(times)).max(), 0, abs_tol=1e-5)
