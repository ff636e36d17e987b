"""The autopilot in a facility: its way about, what it works, and why it is stuck."""

import json
from itertools import pairwise

import pytest

import drillbay as db
from drillbay.formats.loading import load_pack
from drillbay.kernels.vector import distance
from drillbay.sim.footing import Footing
from tests.support.facilities import (
    BOX,
    CABINET,
    LAYOUT,
    control,
    load_facility,
    preset,
    reaction,
    step,
)
from tests.support.missions import autoplay
from tests.support.odd_facilities import faults, over_a_random_layout, over_the_ids, play
from tests.support.panels import LOCKOUT, bench, mission

SAFE = {
    "id": "safe",
    "parts": [{"size": [1.0, 1.8, 0.4], "position": [0, 0.9, 0]}],
    "hotspots": [
        control("cover", "toggle", 0.3, 1.5, part="cover"),
        control("pin", "pin", 0.3, 1.3, part="pin", behind="cover"),
        control("mode", "dial", 0.0, 1.5, part="mode", states=["off", "test", "armed"]),
        control("lever", "lever", -0.3, 1.3, part="lever", activeWhen={"mode": "armed"},
                requires=[{"key": "pin", "value": True}]),
        control("valve", "dial", -0.3, 0.15, part="valve",
                requires=[{"key": "locked", "value": False}]),
        {"key": "locked", "kind": "state", "part": "valve", "default": False,
         "tool": {"category": "lockout", "effect": "attach"}},
    ],
}  # fmt: skip
SITE = LAYOUT | {
    "customEquipmentTypes": [CABINET, BOX, SAFE],
    "equipment": [
        *LAYOUT["equipment"],
        {"id": "s", "type": "safe", "position": [-3, 0, 0], "rotation": [0, 2.0, 0]},
        {"id": "near", "type": "box", "position": [1, 0, 1]},
        {"id": "far", "type": "box", "position": [7, 0, 2]},
    ],
}
SEALED = SITE | {"doors": []}
WAIT = {"soundKey": "doorbell", "cueCompletion": {"seconds": 0.1}}


def scenario(*steps, layout=SITE, **fields):
    return load_facility(*steps, layout=layout, **fields).pack


def press(target, id="press", branches=(), **config):
    return step(id, "button_press", branches, targetId=target, **config)


def pause(id, branches=()):
    return step(id, "audio_cue", branches, audio=WAIT)


def clean(*steps, **fields):
    sim, stuck = play(scenario(*steps, **fields))
    assert stuck is None
    assert (sim.progress.result.outcome, sim.progress.result.score) == ("passed", 100)
    return sim


def told(sim, type, field):
    return [event.fields[field] for event in sim.events if event.type == type]


def path(sim):
    return [(sim.pack.steps[visit.index].id, visit.outcome) for visit in sim.procedure.path]


def test_it_threads_a_maze_by_hops_that_a_trainee_could_walk():
    rooms = [{"id": f"r{n}", "min": [3 * n, 0], "max": [3 * n + 3, 12]} for n in range(4)]
    doors = [
        {"between": [f"r{n}", f"r{n + 1}"], "position": [3 * n + 3, (11, 1)[n % 2]], "width": 0.6}
        for n in range(3)
    ]
    units = [{"id": "in-the-way", "type": "cabinet", "position": [4.5, 0, 6]}]
    maze = LAYOUT | {"spaces": rooms, "doors": doors, "equipment": units}
    maze["spawn"] = {"position": [1, 0, 1]}
    pack = scenario(step("go", "location_visit", zoneId="zone-r3"), layout=maze)
    spots = [pack.scene.spawn[::2]]
    sim, _ = play(pack, each_tick=lambda sim: spots.append(tuple(sim.input.head.position[::2])))
    hops, footing = (
        [each for each in pairwise(spots) if each[0] != each[1]],
        Footing(pack.scene.floorplan),
    )
    assert sim.progress.result.outcome == "passed"
    assert len(hops) > 8
    assert all(footing.is_passable(*hop, 0.199) for hop in hops)
    assert max(distance((*start, 0.0), (*end, 0.0)) for start, end in hops) < 4.01


def test_it_meets_a_chain_of_conditions_with_no_click_to_spare():
    clicked = told(clean(press("s-lever", requiredState=True)), "worked", "target")
    assert sorted(clicked) == ["s-cover", "s-lever", "s-mode", "s-mode", "s-pin"]


def test_a_state_that_was_so_from_the_start_is_left_and_come_back_to():
    sim = clean(press("a-breaker1", requiredState="on"))
    assert told(sim, "worked", "value") == ["false", "true"]


def test_of_buttons_that_share_a_key_it_presses_the_one_for_the_value():
    sim = clean(press("a", hotspotKey="selected", requiredState="gas"))
    assert told(sim, "worked", "target") == ["a-gas"]


def test_a_body_with_no_control_is_clicked():
    assert told(clean(press("far")), "worked", "target") == ["far"]


def test_it_reaches_a_reading_through_the_reactions_that_set_it():
    response = {"kind": "hotspot", "targetId": "a", "hotspotKey": "screen", "expectedState": "OK"}
    sim = clean(
        step("answer", "audio_response", audio={"soundKey": "doorbell", "response": response}),
        stateReactions=[
            reaction(("b", "ack", True), ("b", "screen", "SEEN")),
            reaction(("b", "screen", "SEEN"), ("a", "screen", "OK")),
            reaction(("a", "ack", True), ("a", "screen", "WRONG")),
        ],
    )
    assert told(sim, "worked", "target") == ["b.ack"]


def test_it_takes_a_tool_that_no_step_gave_it_and_lifts_its_own_lock():
    lock = {"toolCategory": "lockout", "targetId": "s-valve", "hotspotKey": "locked"}
    sim = clean(
        step("lock", "tool_use", **lock),
        press("s-valve", requiredState=True),
        toolbox=[{"equipmentType": "loto_padlock"}],
    )
    assert told(sim, "hotspotChanged", "key") == ["locked", "locked", "valve"]


def test_it_takes_its_only_lock_off_when_a_step_asks():
    lock = {"toolCategory": "lockout", "targetId": "s-valve", "hotspotKey": "locked"}
    sim = clean(
        step("lock", "tool_use", **lock),
        step("unlock", "tool_use", **lock, expectedState=False),
        toolbox=[{"equipmentType": "loto_padlock"}],
    )
    assert told(sim, "hotspotChanged", "value") == ["true", "false"]


@pytest.mark.parametrize(("before", "moved"), [((), "near"), (("far",), "far")])
def test_asked_to_move_anything_it_takes_what_it_carries_or_else_the_nearest(before, moved):
    taking = [step("take", "equipment_grab", targetId=id) for id in before]
    sim = clean(*taking, step("move", "equipment_move", targetPosition=[-1, 0, 2], snapRadius=0.3))
    assert told(sim, "stepPassed", "object")[-1] == moved


def test_in_triage_it_makes_the_choice_that_leads_on():
    def chose(value, target):
        return "equipment_state", target, {"objectId": "a", "property": "selected", "value": value}

    sim = clean(
        press("a", "choose", [chose("fire", 2), chose("gas", 3)], hotspotKey="selected"),
        pause("think-again", [("always", 1)]),
        pause("respond"),
    )
    assert path(sim) == [("choose", "completed"), ("respond", "completed")]


def test_when_a_timer_moves_the_step_on_it_gives_up_what_it_was_doing():
    hurry = [("time_exceeded", 2, {"seconds": 1})]
    sim, stuck = play(scenario(press("b-breaker1", "hurry", hurry), press("a-breaker2")))
    assert stuck is None
    assert path(sim) == [("hurry", "failed"), ("press", "completed")]
    assert told(sim, "worked", "target") == ["a-breaker2"]


def test_it_skips_an_optional_step_only_if_that_cannot_be_done():
    spare = [press(id, id) | {"optional": True} for id in ("b-breaker1", "a-breaker1")]
    sim = clean(*spare, layout=SEALED)
    assert path(sim) == [("b-breaker1", "skipped"), ("a-breaker1", "completed")]


def test_a_layout_with_no_steps_is_toured(tmp_path):
    (file := tmp_path / "site.json").write_text(json.dumps(SITE))
    sim, stuck = play(load_pack(str(file)).pack, seconds=20)
    assert (stuck, told(sim, "zoneEntered", "zone")) == (None, ["zone-hall", "zone-plant"])
    assert sim.time < 20


AGAINST_THE_WALL = SITE | {
    "equipment": [
        {"id": "a", "type": "cabinet", "position": [0, 0, -2.7], "rotation": [0, 3.1416, 0]}
    ]
}
HELMET = step("hat", "equipment_grab", equipmentType="hard_hat")
UNSET = {"kind": "hotspot", "targetId": "a", "hotspotKey": "screen", "expectedState": "OK"}


@pytest.mark.parametrize(
    ("steps", "fields", "reason"),
    [
        ([step("go", "location_visit", zoneId="zone-plant")], {"layout": SEALED}, "by a door"),
        ([press("b-breaker1")], {"layout": SEALED}, 'no way to "b-breaker1"'),
        (
            [step("look", "observation", targetId="a-breaker2")],
            {"layout": AGAINST_THE_WALL},
            "turn its front to open floor",
        ),
        (
            [press("a", hotspotKey="power")],
            {"preConditions": [preset("a", "locked", True)]},
            'until a.locked is "false"',
        ),
        (
            [step("hear", "audio_response", audio={"soundKey": "doorbell", "response": UNSET})],
            {},
            "Add a reaction that sets it",
        ),
        (
            [HELMET, HELMET | {"id": "again"}],
            {"toolbox": [{"equipmentType": "hard_hat"}]},
            'Raise its "count"',
        ),
        (
            [step("move", "equipment_move", dropTargetId="a", snapRadius=0.05)],
            {},
            'Raise its "snapRadius"',
        ),
        ([], {}, 'Shorten its "seconds"'),
    ],
)
def test_when_it_is_stuck_it_says_what_to_mend(steps, fields, reason):
    _, stuck = play(scenario(*steps, **fields))
    assert reason in stuck.reason


@pytest.mark.parametrize("load", [bench, mission])
def test_it_works_equipment_in_a_pack_with_no_floor_plan(load):
    sim, stuck = play(db.Simulation(load(*LOCKOUT))._sim.pack)
    assert stuck is None
    assert told(sim, "stepPassed", "step") == ["check", "vent", "lock", "try"]


@pytest.mark.parametrize("seed", [0, 5])
def test_it_passes_generated_scenarios_in_random_layouts(seed):
    assert faults(over_a_random_layout(seed, most=5)) == []


def test_it_passes_a_generated_scenario_over_the_data_centres_awkward_places():
    ids = ["tile-hall--4.5", "patch-4-port32", "gen-2-fuel-inlet", "screen-env", "rack-B6-drive4"]
    assert faults(over_the_ids("datacenter", ids, seed=1, most=10)) == []


def test_it_hangs_a_tag_beside_its_only_padlock_and_takes_that_off_again():
    hook = {"type": "tool_use", "targetId": "s-valve", "hotspotKey": "locked"}
    sim = clean(
        step("lock", **hook, toolCategory="lockout"),
        step("tag", **hook, toolCategory="tagout"),
        step("unlock", **hook, toolCategory="lockout", expectedState="unlocked"),
        toolbox=[{"equipmentType": name} for name in ("loto_padlock", "loto_tag")],
    )
    hung = [e.fields["object"] for e in sim.events if e.type == "released" and "key" in e.fields]
    assert hung == ["toolbox:loto_padlock-1", "toolbox:loto_tag-1"]


def test_it_drops_an_item_beside_a_long_unit_that_stands_askew():
    equipment = [
        {"id": "set", "type": "diesel_generator", "position": [0, 0, 0], "rotation": [0, 0.785, 0]},
        {"id": "box", "type": "carton", "position": [3, 0, 3]},
    ]
    yard = {"id": "yard", "min": [-5, -5], "max": [5, 5]}
    layout = {"schema": "facility-layout", "spaces": [yard], "equipment": equipment}
    move = step("s", "equipment_move", dropTargetId="set", snapRadius=1.2)
    assert autoplay(load_facility(move, layout=layout).pack).progress.result.score == 100
