"""Equipment in step modules and in missions."""

import pytest

import drillbay as db
from drillbay.components.visual import Visual
from tests.support.facilities import CABINET, preset, reaction
from tests.support.panels import LOCKOUT, PANEL, bench, click, mission, work

CLICKS = ("gauge", "exhaust_knob", "ghost_lock", "exhaust_knob")


def clicked(pack, *parts, difficulty="guided"):
    sim = db.Simulation(pack, difficulty=difficulty)
    for part in parts:
        click(sim, f"air-{part}")
    return sim


def told(sim, type, field):
    return [event[field] for event in sim.events if event["type"] == type]


def is_open(sim):
    return db.Equipment.of(sim.world, "air").view_model()["exhaustOpen"]


@pytest.mark.parametrize("load", [bench, mission])
def test_each_click_of_a_lockout_passes_one_step(load):
    sim = clicked(load(*LOCKOUT), *CLICKS)
    passed = told(sim, "stepPassed", "t")
    assert told(sim, "stepPassed", "step") == ["check", "vent", "lock", "try"]
    assert (len(set(passed)), told(sim, "poked", "t"), sim.finished) == (4, [], True)


def test_a_try_out_does_not_pass_if_the_control_moves():
    sim = clicked(bench(LOCKOUT[3]), "exhaust_knob")
    assert (is_open(sim), sim.finished) == (True, False)


def test_a_later_step_s_control_is_out_of_turn_and_a_gauge_never_is():
    steps = work("exhaust_knob", "vent", value=True), work("gauge"), work("lock", value=True)
    sim = clicked(bench(*steps), "gauge", "exhaust_knob", "ghost_lock")
    assert told(sim, "sequenceError", "attempted") == ["lock"]


def test_pre_conditions_reactions_and_a_preparation_act_on_a_custom_type():
    cabinet = {"id": "c", "type": "cabinet", "position": [1.5, -0.9, -1]}
    prepare = {"goal": {"type": "work", "target": "c", "property": "on", "value": "off"}}
    pack = bench(
        work("gauge") | {"prepare": prepare | {"violation": "It was live."}},
        equipment=[PANEL, cabinet],
        customEquipmentTypes=[CABINET],
        preConditions=[preset("c", "on", True)],
        stateReactions=[reaction(("air-exhaust_knob", "open", True), ("c", "on", False))],
    )
    assert told(clicked(pack, "gauge"), "safetyViolation", "reason") == ["unprepared"]
    assert told(clicked(pack, "exhaust_knob", "gauge"), "safetyViolation", "reason") == []
    [top] = (spec.shapes[0].size for spec in pack.scene.objects if spec.id == "@bench")
    assert top[::2] == pytest.approx((1.4, 0.8))


@pytest.mark.parametrize("load", [bench, mission])
def test_a_part_is_inspected_by_pointing_at_it(load):
    sim = db.Simulation(load({"id": "a", "goal": {"type": "inspect", "target": "air-gauge"}}))
    given = sim.standing()
    given.right.move_to(sim.world.get("air-gauge", db.Pose).position + (0, 0, 0.4))
    sim.step(given, 500)
    assert sim.finished


def test_a_step_on_the_whole_panel_highlights_its_body():
    on = preset("air", "panelHitboxEnabled", True)
    sim = db.Simulation(bench(work("panel_hitbox"), preConditions=[on]))
    assert sim._sim.world.view(sim.world.row("air"), Visual).highlight
    click(sim, "air-exhaust_knob")
    assert (sim.finished, is_open(sim)) == (True, False)


def test_in_a_mission_a_tap_confirms_a_control_that_is_already_right():
    world = {"preConditions": [preset("air", "exhaustOpen", True)]}
    sim = clicked(mission(*LOCKOUT[1:3], world=world), "exhaust_knob", "exhaust_knob")
    assert (told(sim, "stepPassed", "confirmed"), is_open(sim)) == ([True], True)


def test_in_a_mission_working_ahead_of_a_prerequisite_is_an_error():
    sim = clicked(mission(LOCKOUT[0], LOCKOUT[1] | {"requiresTask": "check"}), "exhaust_knob")
    assert told(sim, "proceduralError", "reason") == ["sequence"]


@pytest.mark.parametrize(
    ("difficulty", "event"), [("guided", "criticalWarning"), ("assessment", "criticalFailure")]
)
def test_a_critical_rule_on_a_unit_guards_its_controls_and_not_its_gauge(difficulty, event):
    rule = {"id": "blind", "when": "interactBeforeFlag", "flag": "read", "targets": ["air"]}
    pack = mission(LOCKOUT[0] | {"flag": "read"}, LOCKOUT[1], critical=[rule])
    sim = clicked(pack, "exhaust_knob", difficulty=difficulty)
    assert (told(sim, event, "rule"), is_open(sim)) == (["blind"], False)
    sim = clicked(pack, "gauge", "exhaust_knob", difficulty=difficulty)
    assert (told(sim, event, "rule"), is_open(sim)) == ([], True)


def test_undoing_an_isolation_takes_its_task_back():
    pack = mission(LOCKOUT[1], LOCKOUT[0], id="SAFETY_SETUP")
    assert told(clicked(pack, "exhaust_knob", "exhaust_knob"), "taskUndone", "step") == ["vent"]


def test_the_do_assist_works_equipment():
    sim = db.Simulation(mission(*LOCKOUT))
    given = sim.standing()
    given.send("do")
    sim.step(given, 4)
    assert (sim.finished, len(told(sim, "assistUsed", "object"))) == (True, 4)


@pytest.mark.parametrize(
    ("goal", "said"),
    [
        ({"target": "air-exhaust_nob"}, 'Did you mean "air-exhaust_knob"'),
        ({"target": "air-exhaust_knob", "value": "ajar"}, "no state of"),
        ({"target": "air-gauge", "value": 0}, 'no control. Name one, such as "air-exhaust_knob"'),
        ({"target": "air-lock", "value": True, "blocked": True}, "keeps its value"),
        ({"type": "toggle", "target": "air-lock"}, 'a goal of the type "work"'),
    ],
)
def test_a_goal_that_cannot_be_met_is_refused(goal, said):
    with pytest.raises(db.DrillbayError, match=said):
        bench({"goal": {"type": "work"} | goal})


def test_an_object_cannot_take_the_id_of_a_part():
    with pytest.raises(db.DrillbayError, match='duplicate id "air-lock"'):
        bench(objects=[{"id": "air-lock", "primitive": {}}])


def test_a_pack_cannot_set_a_derived_value():
    with pytest.raises(db.DrillbayError, match='property: it follows from "exhaustOpen"'):
        bench(preConditions=[preset("air", "pressure", 30)])
