"""Rotary switches, breakers, valves and gauges."""

import math

import pytest

from drillbay.app.hud.instruments import InstrumentFaces
from drillbay.app.hud.words import Voice
from drillbay.components.pose import Pose
from drillbay.formats.loading import load_source
from drillbay.formats.pack import PackSource
from drillbay.sim.simulation import Simulation
from drillbay.sim.station import gauge_readings, moving_part
from tests.support.consoles import CHAPTERS, control
from tests.support.missions import (
    Technician,
    autoplay,
    both,
    goal,
    load_mission,
    mission_errors,
    phase,
)

WAIT = phase("SAFETY_SETUP", *CHAPTERS)


def trainee_at(type, fx=None, **fields):
    world = {"objects": [control("it", type, **fields)], "fx": fx}
    return Technician(load_mission(WAIT, world=world).pack)


def handle(sim):
    """Its turn about Z in degrees, and how far out it stands."""
    position, (_, _, z, w) = sim.world.view(sim.cast.rows[moving_part("it")], Pose).frame
    return math.degrees(2 * math.atan2(z, w)), position[2]


@pytest.mark.parametrize(
    ("type", "off", "on"),
    [("rotary", (45, 0), (-45, 0)), ("breaker", (0, 0.012), (0, 0)), ("valve", (0, 0), (90, 0))],
)
def test_a_finger_flips_it_a_ray_flips_it_back_and_a_presented_attempt_shows_it(type, off, on):
    trainee = trainee_at(type)
    sim = trainee.sim
    assert handle(sim) == pytest.approx(off)
    trainee.touch("it")
    assert (trainee.object("it")["state"], handle(sim)) == ("on", pytest.approx(on))
    shown = Simulation(sim.pack)
    shown.present(sim.ticks, sim.sample(), list(sim.events)[len(shown.events) :])
    assert handle(shown) == pytest.approx(on)
    trainee.click("it")
    assert handle(sim) == pytest.approx(off)
    assert sim.summary()["objects"] == {
        "it": {"position": [0, 1.2, 0], "orientation": [0, 0, 0, 1], "state": "off"}
    }


def test_a_handle_travels_and_does_not_jump():
    trainee = trainee_at("valve")
    trainee.appear((0, 1.2, 0.5))
    trainee.hand.trigger = 1.0
    trainee.wait(0.075)
    assert handle(trainee.sim)[0] == pytest.approx(45, abs=5)


def test_the_autopilot_pokes_and_toggles_controls_that_face_any_way():
    objects = [
        control("a", "rotary", (0.4, 1.0, -0.2), state=True) | {"rotation": [-1.5708, 0, 0]},
        control("b", "breaker", (-0.5, 1.5, -0.2)) | {"rotation": [0, 1.2, 0]},
        control("c", "valve", (0, 0.5, -0.4), plate=False),
    ]
    tasks = (
        goal("a", "toggle", "a", {"state": False}),
        goal("b", "poke", "b"),
        goal("c", "toggle", "c"),
    )
    summary = autoplay(
        load_mission(phase("BRIEFING", *tasks), world={"objects": objects}).pack
    ).summary()
    assert summary["outcome"] == "passed"
    assert [each["state"] for each in summary["objects"].values()] == ["off", "on", "on"]


@pytest.mark.parametrize("language", ["en", "ar"])
def test_it_shows_its_words_and_changes_them_only_when_it_is_flipped(language):
    trainee = trainee_at("rotary", on=both("run"), off=both("stop"))
    faces = InstrumentFaces(trainee.sim, Voice(language))
    [before] = faces.panels()
    assert before.face.texts == tuple(both(word)[language] for word in ("stop", "run", "it"))
    trainee.wait(0.1)
    assert faces.panels() == [before]
    trainee.touch("it")
    assert faces.panels()[0].face is not before.face
    assert InstrumentFaces(trainee_at("rotary", labels=False).sim, Voice(language)).panels() == []


def test_a_gauge_keeps_its_own_value_where_no_effect_drives_it():
    trainee = trainee_at("gauge", value=0.25)
    trainee.touch("it")
    sim = trainee.sim
    assert gauge_readings(sim.world, sim.cast, sim.pack.mission) == {"it": 0.25}
    assert handle(sim)[0] == pytest.approx(270 / 4)
    assert trainee.object("it")["state"] == "fixed"


def test_a_gauge_follows_the_line_through_the_missions_story():
    leak = {"at": "it", "pressureFlag": "energyIsolated", "stopTask": "SAFETY_SETUP:vent"}
    fx = {"pressure": 0.6, "leak": leak, "pressurisedTask": "SAFETY_SETUP:test"}
    trainee = trainee_at("gauge", fx)
    sim = trainee.sim

    def after(task, seconds):
        trainee.answer(task)
        trainee.wait(seconds)
        return gauge_readings(sim.world, sim.cast, sim.pack.mission)["it"]

    assert handle(sim)[0] == pytest.approx(-27)
    assert after("isolate", 3.0) == pytest.approx(0.6 * math.exp(-3 / 6))
    assert after("vent", 3.0) < 0.001
    assert after("test", 4.0) == pytest.approx(0.6, abs=0.01)


def test_a_control_that_is_misnamed_or_could_be_carried_off_is_refused():
    [misnamed] = mission_errors(WAIT, world={"objects": [control("it", "rotery")]})
    assert 'Did you mean "rotary"?' in misnamed
    errors = mission_errors(WAIT, world={"objects": [control("it", "valve") | {"grabbable": True}]})
    assert any("a control stays in its place" in error for error in errors)


def test_schema_1_still_loads_with_a_control_that_it_ignores():
    text = """{"schema": 1, "id": "old",
        "steps": [{"id": "s", "goal": {"type": "poke", "target": "a"}}],
        "objects": [{"id": "a", "control": {"type": "valve"}}]}"""
    loaded = load_source(PackSource("old.json", text))
    assert any('unknown key "control"' in str(warning) for warning in loaded.warnings)
