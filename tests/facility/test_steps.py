"""The validation types that need no tool, and what counts as a wrong action."""

import pytest

import drillbay
from drillbay.components.input import Command
from drillbay.components.pose import Pose
from drillbay.components.visual import Visual
from drillbay.kernels.rotation import rotate
from drillbay.kernels.vector import Z
from drillbay.sim.simulation import Simulation
from tests.support.facilities import LAYOUT, Visitor, load_facility, preset, reaction, step

STAY = step("stay", "location_visit", zoneId="zone-plant")


def visit(*steps, difficulty="guided", **fields):
    return Visitor(load_facility(*steps, **fields).pack, difficulty)


def test_a_switch_starts_in_its_current_state_and_passes_in_its_required_one():
    trainee = visit(
        step("off", "button_press", targetId="a", currentState="on", requiredState="off")
    )
    assert trainee.value("a", "power") == "true"
    trainee.click("a.power")
    summary = trainee.sim.summary()
    assert (summary["outcome"], summary["score"]) == ("passed", 100)
    assert summary["equipment"]["a"]["power"] == summary["objects"]["a.power"]["state"] == "false"


def test_a_pre_condition_wins_over_a_current_state():
    trainee = visit(
        step("s", "button_press", targetId="a", currentState="on"),
        preConditions=[preset("a", "on", False)],
    )
    assert trainee.value("a", "power") == "false"


def test_an_open_breaker_is_off():
    trainee = visit(step("s", "button_press", targetId="a-breaker2", requiredState="open"))
    trainee.click("a-breaker2")
    assert trainee.value("a", "breaker2") == "false"
    assert trainee.sim.finished


def test_a_state_that_was_so_from_the_start_passes_nothing():
    trainee = visit(step("s", "button_press", targetId="a-breaker1", requiredState="on"))
    trainee.wait(1.0)
    trainee.click("a-breaker1")
    assert trainee.step == "s"
    trainee.click("a-breaker1")
    assert trainee.progress.result.score == 100


def test_work_that_was_done_early_is_a_mistake_and_need_not_be_undone():
    first = step("first", "button_press", targetId="a-breaker1")
    trainee = visit(first, step("s", "button_press", targetId="a-breaker2", requiredState="off"))
    trainee.click("a-breaker2")
    assert [e.fields["object"] for e in trainee.events("proceduralError")] == ["a-breaker2"]
    trainee.click("a-breaker1")
    assert (trainee.progress.result.outcome, trainee.progress.result.score) == ("passed", 98)


def test_one_click_closes_one_step():
    trainee = visit(*(step(id, "button_press", targetId="a-breaker1") for id in "xy"))
    trainee.click("a-breaker1")
    assert trainee.step == "y"


def test_a_bay_is_worked_only_with_its_door_open_and_opening_that_is_no_mistake():
    trainee = visit(step("s", "object_interaction", targetId="a-drive", action="grab"))
    trainee.click("a-drive")
    assert [event.fields["because"] for event in trainee.events("blocked")] == ["door"]
    trainee.click("a-door")
    trainee.click("a-drive")
    assert trainee.progress.result.score == 100


def test_a_door_moves_smoothly_to_its_transform_and_then_costs_nothing():
    trainee = visit(STAY)
    door = trainee.sim.world.view(trainee.sim.cast.rows["a-door"], Pose)
    trainee.point("a-door")
    trainee.input.right.trigger = 1.0
    trainee.wait(0.25)
    assert door.position[1] == pytest.approx(1.1, abs=0.005)  # half of 0.2 m, in half of 0.5 s
    trainee.wait(0.3)
    assert door.position[1] == pytest.approx(1.2, abs=1e-12)
    assert not [kind for kind in trainee.sim.snapshot().pools if kind.name == "stirring mounts"]


def test_a_door_that_starts_open_is_open_before_the_first_tick():
    sim = Simulation(load_facility(preConditions=[preset("a-door", "door", "open")]).pack)
    assert sim.summary()["objects"]["a-door"]["position"][1] == pytest.approx(1.2)


@pytest.mark.parametrize(("action", "start"), [("plug", "disconnected"), ("unplug", "connected")])
def test_a_cable_is_plugged_and_unplugged(action, start):
    trainee = visit(step("s", "cable_action", targetId="a-port", action=action, currentState=start))
    trainee.click("a-port")
    assert trainee.value("a", "port") == str(action == "plug").lower()
    assert trainee.sim.finished


def test_a_visit_passes_when_the_head_is_over_the_zone():
    trainee = visit(STAY)
    trainee.stand(3.9, 0.0)
    assert not trainee.sim.finished
    trainee.stand(4.1, 0.0)
    assert [e.fields["zone"] for e in trainee.events("zoneEntered")] == ["zone-hall", "zone-plant"]
    assert trainee.sim.finished


def test_an_observation_takes_its_whole_time():
    trainee = visit(step("s", "observation", targetId="a", minDurationSeconds=2))
    trainee.wait(1.9)
    assert not trainee.sim.finished
    trainee.wait(0.2)
    assert trainee.sim.finished


def test_a_cue_ends_with_its_sound_or_its_timer():
    ending = {"kind": "auto-advance-after-seconds", "seconds": 5}
    trainee = visit(
        step("bell", "audio_cue", audio={"soundKey": "doorbell"}),
        step("siren", "audio_cue", audio={"soundKey": "evac-siren", "cueCompletion": ending}),
        STAY,
    )
    trainee.wait(10.0)
    bell = trainee.progress.procedure.sounds["doorbell"].seconds
    assert [e.t for e in trainee.events("stepPassed")] == pytest.approx([bell, bell + 5], abs=0.01)
    assert not trainee.progress.sounds


def alarm(**more):
    response = {"kind": "hotspot", "targetId": "a", "hotspotKey": "ack", "expectedState": "true"}
    return {"soundKey": "fire-alarm-t3", "response": response, **more}


@pytest.mark.parametrize("continues", [False, True])
def test_a_response_stops_its_sound_unless_that_continues(continues):
    trainee = visit(step("s", "audio_response", audio=alarm(continueSound=continues)), STAY)
    assert list(trainee.progress.sounds) == ["fire-alarm-t3"]
    trainee.click("a.ack")
    assert (trainee.step, trainee.value("a", "ack")) == ("stay", "false")
    assert bool(trainee.progress.sounds) == continues
    trainee.stand(6.0, 0.0)
    assert not trainee.progress.sounds


def test_a_response_that_times_out_fails():
    trainee = visit(step("s", "audio_response", audio=alarm(timeoutSeconds=2)))
    trainee.wait(2.1)
    (failed,) = trainee.events("stepFailed")
    assert (failed.fields["required"], failed.fields["measured"]) == (2, pytest.approx(2, abs=0.01))
    assert trainee.progress.result.outcome == "failed"


@pytest.mark.parametrize(
    ("difficulty", "enabled", "given"),
    [("guided", True, True), ("guided", False, False), ("assessment", True, False)],
)
def test_hints_are_for_practice_with_hints_enabled(difficulty, enabled, given):
    first = step("s", "button_press", targetId="a-breaker1")
    trainee = visit(first, difficulty=difficulty, settings={"hintsEnabled": enabled})
    trainee.send(Command.HINT)
    lit = trainee.sim.world.view(trainee.sim.cast.rows["a-breaker1"], Visual).highlight
    assert (trainee.progress.hinted, lit) == (given, given)


def test_temporary_equipment_is_gone_at_the_end():
    trainee = visit(STAY, scenarioEquipment=[{"id": "c", "type": "box", "position": [1, 0, 0]}])
    box = trainee.sim.world.view(trainee.sim.cast.rows["c"], Visual)
    assert not box.hidden
    trainee.stand(6.0, 0.0)
    assert box.hidden


def test_a_snapshot_restores_values_pieces_and_the_open_step():
    first = step("s", "object_interaction", targetId="a-door", requiredState="open")
    trainee = visit(first, STAY, stateReactions=[reaction(("a", "door", True), ("a", "on", True))])
    saved = trainee.sim.snapshot(), trainee.input.copy()
    trainee.click("a-door")
    end = trainee.sim.state_hash()
    trainee.sim.restore(saved[0])
    trainee.input = saved[1]
    assert (trainee.step, trainee.value("a", "power")) == ("s", "false")
    trainee.click("a-door")
    assert trainee.sim.state_hash() == end


def test_a_plugin_runs_in_a_facility():
    plugin, ticks = drillbay.Plugin("clock"), []

    @plugin.system("after_physics")
    def count(world, dt):
        ticks.append(world.ticks)

    sim = drillbay.Simulation(drillbay.load_pack(LAYOUT, plugins=[plugin]))
    for _ in range(3):
        sim.step()
    assert ticks == [0, 1, 2]


def test_the_two_states_may_stand_in_the_step_itself():
    states = {"currentState": "started", "requiredState": "stopped"}
    loaded = load_facility(step("off", "button_press", targetId="a") | states)
    assert not loaded.warnings
    trainee = Visitor(loaded.pack)
    assert (trainee.value("a", "power"), trainee.progress.goal.value) == ("true", "false")


def test_a_current_state_that_an_earlier_step_leaves_is_not_how_things_start():
    door = {"type": "object_interaction", "targetId": "a-door"}
    trainee = visit(
        step("open", **door, requiredState="open"),
        step("shut", **door, currentState="open", requiredState="shut"),
    )
    assert trainee.value("a", "door") == "false"
    for _ in range(2):
        trainee.click("a-door")
    assert trainee.progress.result.score == 100


@pytest.mark.parametrize("type", ["observation", "object_interaction"])
def test_a_current_state_can_be_that_of_a_lamp(type):
    racks = LAYOUT | {"equipment": [{"id": "r", "type": "server_rack", "position": [0, 0, -2]}]}
    trainee = visit(step("see", type, targetId="r-drive2", currentState="failed"), layout=racks)
    assert [trainee.value("r", key) for key in ("drive2-status", "drive2")] == ["failed", "false"]


def test_what_the_last_step_moves_has_arrived_in_the_result():
    trainee = visit(step("s", "object_interaction", targetId="a-door"))
    trainee.point("a-door")
    trainee.input.right.trigger = 1.0
    trainee.sim.tick(trainee.input)
    assert trainee.sim.finished
    assert trainee.sim.summary()["objects"]["a-door"]["position"][1] == pytest.approx(1.2)


def siren(id):
    response = {"kind": "hotspot", "targetId": "fire-panel", "hotspotKey": "acknowledge"}
    audio = {"soundKey": "evac-siren", "continueSound": True, "response": response}
    return step(id, "audio_response", audio=audio)


def press(id):
    return step(id, "button_press", targetId="fire-panel-acknowledge", requiredState="pressed")


def any_press(id):
    return step(id, "button_press", targetId="fire-panel-acknowledge")


@pytest.mark.parametrize(("asks", "stops"), [(siren, 2), (press, 0), (any_press, 0)])
def test_a_button_that_has_latched_answers_a_second_step_with_one_press(asks, stops):
    silence = reaction(("fire-panel", "acknowledge", True), ("audio", "evac-siren", "stop"))
    stay = step("stay", "location_visit", zoneId="zone-generator-yard")
    steps = asks("first"), asks("second"), stay
    trainee = visit(*steps, layout="datacenter", stateReactions=[silence])
    front = rotate(trainee.sim.pack.installation.by_id["fire-panel"].frame[1], Z)
    for then in ("second", "stay"):
        trainee.click("fire-panel-acknowledge", front)
        assert (trainee.step, trainee.value("fire-panel", "acknowledge")) == (then, "true")
    assert len(trainee.events("soundStopped")) == stops


def test_a_panel_that_is_one_target_passes_a_step_on_its_own_id():
    trainee = visit(
        step("choose", "object_interaction", targetId="air"),
        scenarioEquipment=[{"id": "air", "type": "pneumatic_panel", "position": [2, 1.2, -2]}],
        preConditions=[preset("air", "panelHitboxEnabled", True)],
    )
    trainee.click("air")
    assert (len(trainee.events("panelSelected")), trainee.step) == (1, None)


def test_a_latched_button_sets_off_the_reaction_that_a_second_alarm_waits_on():
    response = {"kind": "hotspot", "targetId": "fire-panel", "hotspotKey": "status"}
    audio = {"soundKey": "evac-siren", "response": response | {"expectedState": "ok"}}
    ok, warning = (("fire-panel", "status", value) for value in ("ok", "warning"))
    trainee = visit(
        *(step(id, "audio_response", audio=audio) for id in ("first", "second")),
        layout="datacenter",
        preConditions=[preset(*warning)],
        stateReactions=[reaction(("fire-panel", "acknowledge", True), ok), reaction(ok, warning)],
    )
    front = rotate(trainee.sim.pack.installation.by_id["fire-panel"].frame[1], Z)
    for then in ("second", None):
        trainee.click("fire-panel-acknowledge", front)
        assert trainee.step == then


def test_a_power_button_is_let_out_by_a_second_step():
    presses = (step(id, "button_press", targetId="ups-1") for id in ("on", "off"))
    trainee = visit(*presses, layout="datacenter")
    front = rotate(trainee.sim.pack.installation.by_id["ups-1"].frame[1], Z)
    for value in ("true", "false"):
        trainee.click("ups-1.power-button", front)
        assert trainee.value("ups-1", "power-button") == value
