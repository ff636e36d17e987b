"""A mission's leak and drips."""

import math

import numpy as np
import pytest

from drillbay.components.fluid import PARTICLES, Film, Leak, film_map
from drillbay.components.input import Input
from drillbay.formats.effects import LEAK as LEAK_ID
from drillbay.formats.problems import FileProblems
from drillbay.sim.simulation import Simulation
from tests.support.leaks import FLOW, LEAK, NUT, SPOT, Fitter, basin, bay, thing
from tests.support.missions import autoplay, goal, load_mission, phase, task

DROP = 0.05
"""ml."""
HOSE = thing("hose", "box", [0.32, 0.02, 0.02], [-0.6, 1.0, -0.3], grabbable=True)
DRIPS = {"object": "hose", "afterTask": "undo", "seconds": 5, "offset": [-0.16, 0, 0]}


def puddle_middle(fitter):
    world = fitter.sim.world
    film, depths = world.view(world.rows(Film).item(0), Film), film_map(world).astype(float)
    cells = (np.arange(film.cells) + 0.5) * film.cell
    x, z = (depths.sum(axis) @ cells / depths.sum() for axis in (0, 1))
    return film.corner[0] + x, film.corner[2] + z


def streak(fitter):
    return fitter.sim.world.view(fitter.sim.cast.rows[LEAK_ID], Leak).streak


def test_it_sprays_then_drips_then_stops_and_is_dry_once_repaired():
    fitter = Fitter(bay())
    assert fitter.gain(2.0)["emitted"] == pytest.approx(2.0 * FLOW, abs=0.01)
    fitter.answer("shut")
    assert 0.5 * FLOW < fitter.gain(3.0)["emitted"] < FLOW
    assert 8.0 / 1.2 * DROP <= fitter.gain(8.0)["emitted"] <= 8.0 / 0.7 * DROP
    fitter.answer("vent")
    assert (fitter.gain(2.0)["emitted"], fitter.fluid["airborne"], streak(fitter)) == (0, 0, 1)
    fitter.answer("repair")
    fitter.answer("test")
    assert (fitter.gain(1.0)["emitted"], streak(fitter)) == (0, 0)


def test_unticking_the_isolation_starts_the_spray_again():
    fitter = Fitter(bay())
    fitter.answer("shut")
    fitter.wait(3.0)
    fitter.answer("shut", 0)
    assert fitter.gain(1.0)["emitted"] == pytest.approx(FLOW, abs=0.01)


def test_an_unrepaired_line_sprays_under_test_and_can_be_isolated_after_one():
    fitter = Fitter(bay())
    fitter.answer("vent")
    fitter.answer("test")
    assert fitter.gain(1.0)["emitted"] == pytest.approx(FLOW, abs=0.01)
    fitter.answer("shut")
    fitter.wait(3.0)
    assert 0.0 < fitter.gain(1.0)["emitted"] < 2.0 * DROP


def test_a_running_engine_doubles_the_jet_and_the_drops():
    switch = thing("switch", "box", [0.04] * 3, [-0.5, 1.2, -0.3], state=True)
    running, idle = Fitter(bay(switch, engine={"control": "switch"})), Fitter(bay())
    assert running.gain(1.0)["emitted"] == pytest.approx(2.0 * FLOW, abs=0.02)
    for fitter in (running, idle):
        fitter.answer("shut")
        fitter.wait(3.0)
    assert running.gain(10.0)["emitted"] == pytest.approx(2.0 * idle.gain(10.0)["emitted"], rel=0.2)


def test_with_only_a_fitting_it_follows_the_usual_flag_and_the_corrective_action():
    world = {"objects": [thing("nut", "sphere", [0.01], NUT)], "fx": {"leak": {"at": "nut"}}}
    setup = phase("SAFETY_SETUP", task("shut", flag="energyIsolated", completesPhase=True))
    repair = phase("CORRECTIVE_ACTION", task("fit"), task("look", optional=True))
    fitter = Fitter(load_mission(setup, repair, phase("QC_REVIEW", task("end")), world=world))
    fitter.wait(1.0)
    flown = 0.7 * math.sqrt(2.0 * NUT[1] / 9.81)
    assert puddle_middle(fitter) == pytest.approx((NUT[0], NUT[2] + 0.011 + flown), abs=0.015)
    fitter.answer("shut")
    fitter.wait(3.0)
    assert 0.0 < fitter.gain(1.0)["emitted"] < 2.0 * DROP
    fitter.answer("fit")
    assert fitter.gain(1.0)["emitted"] == 0.0


LAYOUTS = {
    "near": ((), SPOT, None),
    "behind": ((), (-0.2, 0.04, -0.7), None),
    "far": ((), (1.6, 0.04, 0.6), "has to leave at"),
    "in an engine": ((thing("engine", "cylinder", [0.25, 0.5], [0, 1.05, -0.5]),), SPOT, None),
    "in a ring": ((thing("ring", "torus", [0.018, 0.004], NUT),), SPOT, None),
    "over a stand's edge": (
        (thing("stand", "box", [1, 0.9, 0.5], [0, 0.45, -0.47]),), (0.0, 0.04, 0.2), None,
    ),
    "over a table": (
        (thing("table", "box", [2, 0.03, 2], [0, 0.7, -0.4]),), SPOT, '"table" stands between',
    ),
}  # fmt: skip


@pytest.mark.parametrize(("objects", "spot", "warning"), LAYOUTS.values(), ids=LAYOUTS)
def test_the_jet_and_the_drops_reach_the_zone_wherever_it_is(objects, spot, warning):
    loaded = bay(*objects, basin((-2.0, 0.04, 1.0)), spot=spot)
    assert [warning in str(each) for each in loaded.warnings] == ([True] if warning else [])
    fitter = Fitter(loaded)
    fitter.wait(1.5)
    assert puddle_middle(fitter) == pytest.approx((spot[0], spot[2]), abs=0.04)

    fitter = Fitter(bay(*objects, basin(spot), spot=spot))
    fitter.wait(1.0)
    fitter.answer("shut")
    fitter.wait(6.0)
    fitter.answer("vent")
    fitter.wait(1.0)
    assert fitter.fluid["tray"] == pytest.approx(fitter.fluid["emitted"])


def test_a_jet_that_can_clear_a_stand_leaves_it_solid_to_other_liquid():
    objects, spot, _ = LAYOUTS["over a stand's edge"]
    fitter = Fitter(bay(*objects, spot=spot))
    fitter.wait(1.0)
    over = fitter.particles["z"] < -0.22
    assert over.any()
    assert fitter.particles["y"][over].min() > 0.9


def test_the_jet_keeps_its_aim_while_the_nut_is_turned_off():
    nut = {"object": "nut", "axis": [1, 0, 0], "turns": 1, "travel": 0.012, "openTask": "undo"}
    wrench = thing("wrench", "box", [0.2, 0.01, 0.02], [-0.5, 1.0, -0.2], tool=True)
    undo = goal("undo", "turn", "nut", {"tool": "wrench", "turns": 1})
    seen = set()

    def watch(sim):
        leak = sim.world.swarm(PARTICLES)
        newest = np.flatnonzero((leak["age"] < 0.005) & (leak["y"] > 0.98) & (leak["flow"] > 0))
        seen.update(zip(leak["vx"][newest].tolist(), leak["vz"][newest].tolist(), strict=True))
        return sim.mission.is_done("BRIEFING:undo")

    sim = autoplay(bay(wrench, tasks=[undo], nut=nut).pack, until=watch)
    assert sim.summary()["objects"]["nut"]["position"][0] == pytest.approx(0.012, abs=1e-3)
    assert len(seen) == 1


def test_the_jet_stays_at_the_joint_but_drops_go_with_a_fitting_that_is_taken():
    fitter = Fitter(bay(thing("nut", "sphere", [0.015], NUT, grabbable=True)))
    fitter.grab("nut")
    fitter.move((-0.6, 1.1, 0.0))
    fitter.wait(1.0)
    assert puddle_middle(fitter) == pytest.approx((SPOT[0], SPOT[2]), abs=0.06)
    fitter.answer("shut")
    fitter.wait(3.0)
    while not len(fitter.particles) or fitter.particles["y"].max() < 0.5:
        fitter.wait()
    assert fitter.particles["x"] == pytest.approx(-0.6, abs=0.06)


@pytest.mark.parametrize(
    ("slope", "way"),
    [(None, (1, 1)), ([-1, 0], (-1, 0)), ([0, 0, -0.02], (0, -1)), ({"x": 0.02}, (1, 0))],
)
def test_the_pool_creeps_down_the_floors_slope(slope, way):
    fitter = Fitter(bay(floorSlope=slope))
    fitter.wait(1.0)
    start = puddle_middle(fitter)
    fitter.wait(10.0)
    moved = np.subtract(puddle_middle(fitter), start)
    assert moved / np.abs(moved).max() == pytest.approx(way, abs=0.3)


def test_a_part_drips_for_its_seconds_from_wherever_it_is_carried_with_no_leak():
    fitter = Fitter(bay(HOSE, tasks=[task("undo")], leak=None, catcher=None, drips=DRIPS))
    fitter.grab("hose")
    fitter.move((0.0, 1.1, 0.0))
    assert fitter.fluid["emitted"] == 0.0
    fitter.answer("undo")
    assert fitter.gain(4.5)["emitted"] > 10 * DROP
    assert fitter.gain(0.6)["emitted"] > 0.0
    assert fitter.gain(1.0)["emitted"] == 0.0
    assert puddle_middle(fitter) == pytest.approx((-0.16, 0.0), abs=0.02)
    assert fitter.fluid["clinging"] == fitter.fluid["airborne"] == 0.0


def test_drips_with_no_task_start_when_the_part_is_taken():
    fitter = Fitter(bay(HOSE, leak=None, drips={"object": "hose"}))
    assert fitter.gain(1.0)["emitted"] == 0.0
    fitter.grab("hose")
    assert fitter.gain(1.0)["emitted"] > DROP


def test_a_snapshot_goes_on_bit_for_bit():
    wire = {"object": "ring", "cutTask": "undo"}
    ring = thing("ring", "torus", [0.02, 0.001], NUT)
    loaded = bay(HOSE, ring, basin(SPOT), tasks=[task("undo")], drips=DRIPS, wire=wire)
    fitter, twin = Fitter(loaded), Simulation(loaded.pack)
    fitter.answer("undo")
    fitter.wait(0.2)
    twin.restore(fitter.sim.snapshot())
    for sim in (fitter.sim, twin):
        for _ in range(240):
            sim.tick(Input())
    assert twin.state_hash() == fitter.sim.state_hash()


@pytest.mark.parametrize(
    ("fx", "words"),
    [
        ({"leak": {}}, "leak.at: missing"),
        ({"leak": LEAK | {"at": "nutt"}}, 'Did you mean "nut"'),
        ({"leak": LEAK | {"dir": [0, 0, 0]}}, "has no direction"),
        ({"catcher": {"object": "basin", "radius": -1}}, "catcher.radius"),
        ({"catcher": {"zone": "spot"}}, "catcher.object: missing"),
        ({"floorSlope": "north"}, "expected [x, z]"),
        ({"drips": {"object": "nut", "afterTask": "nothing"}}, 'no task "nothing"'),
        ({"wire": {"object": "none"}}, "wire.object"),
        ({"pin": {"object": "nut", "depth": 3}}, "expected [x, y, z]"),
    ],
)
def test_a_mistake_is_named(fx, words):
    with pytest.raises(FileProblems) as caught:
        bay(**fx)
    assert any(words in str(problem) for problem in caught.value.problems)
