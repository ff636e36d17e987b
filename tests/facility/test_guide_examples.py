"""The guide's worked examples that span steps, sounds and rooms, played by the autopilot."""

import json

import pytest

from tests.support.command_line import drillbay
from tests.support.facilities import LAYOUT, control, load_facility, preset, reaction, step
from tests.support.odd_facilities import play
from tests.support.reader import Reader

TEST_PANEL = {
    "id": "test_panel",
    "parts": [{"size": [0.6, 1.6, 0.4], "position": [0, 0.8, 0]}],
    "hotspots": [
        control("test-button", "button", -0.1, 1.3),
        control("acknowledge-button", "button", 0.1, 1.3),
    ],
}


def passed(*steps, layout="datacenter", **fields):
    loaded = load_facility(*steps, layout=layout, **fields)
    sim, stuck = play(loaded.pack)
    assert (loaded.warnings, stuck, sim.progress.result.score) == ((), None, 100)
    return sim


def story(sim, *types):
    """Each such event, and each step that passes, by what it names."""
    told = (each for each in sim.events if each.type in (*types, "stepPassed"))
    return [each.fields.get("step") or (each.type, *each.fields.values()) for each in told]


def test_a_test_button_sounds_the_alarm_and_an_acknowledgement_silences_it():
    keys = {"test-button": "play", "acknowledge-button": "stop"}
    sim = passed(
        *(step(key, "button_press", targetId="tester", hotspotKey=key) for key in keys),
        layout=LAYOUT,
        customEquipmentTypes=[TEST_PANEL],
        scenarioEquipment=[{"id": "tester", "type": "test_panel", "position": [-2, 0, -2]}],
        stateReactions=[
            reaction(("tester", key, "true"), ("audio", "fire-alarm-t3", order))
            for key, order in keys.items()
        ],
    )
    assert story(sim, "soundStarted", "soundStopped") == [
        ("soundStarted", "fire-alarm-t3"),
        "test-button",
        ("soundStopped", "fire-alarm-t3"),
        "acknowledge-button",
    ]


def test_a_siren_goes_on_past_its_acknowledgement_until_the_muster_point():
    responses = {
        "answer": {"kind": "hotspot", "targetId": "fire-panel", "hotspotKey": "acknowledge"},
        "muster": {"kind": "zone", "zoneId": "zone-muster"},
    }
    siren = {"soundKey": "evac-siren", "continueSound": True, "timeoutSeconds": 30}
    arrival = "player", "currentZone", "zone-muster"
    sim = passed(
        *(step(id, "audio_response", audio=siren | {"response": r}) for id, r in responses.items()),
        spawnRoomId="network",
        stateReactions=[
            reaction(arrival, ("audio", "evac-siren", "stop")),
            reaction(arrival, ("narrator", "__narrative", "All present.")),
        ],
    )
    assert story(sim, "soundStopped", "narrated") == [
        "answer",
        ("soundStopped", "evac-siren"),
        ("narrated", 0),
        "muster",
    ]


@pytest.mark.parametrize("from_the_belt", [False, True])
def test_a_thermal_scanner_is_carried_to_a_rack(from_the_belt):
    id = "toolbox:thermal_scanner-1" if from_the_belt else "thermal-scanner"
    stale = {"x": 3, "y": 0, "z": -0.5}
    sim = passed(
        step("take", "equipment_grab", targetId=id),
        step("go", "location_visit", zoneId="zone-data-hall"),
        step("put", "equipment_move", dropTargetId="rack-B4", targetPosition=stale, snapRadius=1.5),
        spawnRoomId="network",
        toolbox=[{"equipmentType": "thermal_scanner"}],
    )
    scanner, rack = (sim.summary()["objects"][each] for each in (id, "rack-B4"))
    assert scanner["state"] == "parked"
    assert scanner["position"][::2] == pytest.approx(rack["position"][::2], abs=1.5)


def test_a_carton_is_checked_by_its_barcode_and_picked_from_racking_onto_a_pallet():
    places = {"pallet_racking": [0, 0, -2], "carton": [0.5, 0.9, -1.8], "pallet": [-2, 0, 1]}
    sim = passed(
        step("read", "observation", targetId="carton", hotspotKey="barcode", minDurationSeconds=1),
        step("pick", "equipment_grab", targetId="carton"),
        step("pack", "equipment_move", dropTargetId="pallet", snapRadius=0.6),
        layout=LAYOUT | {"equipment": []},
        scenarioEquipment=[{"id": id, "type": id, "position": at} for id, at in places.items()],
        preConditions=[preset("carton", "barcode", "0012345678905")],
    )
    [packed] = (e.fields for e in sim.events if e.type == "stepPassed" and "measured" in e.fields)
    assert (packed["object"], packed["measured"] <= 0.6) == ("carton", True)
    assert sim.summary()["equipment"]["carton"] == {"barcode": "0012345678905"}


def test_each_step_of_an_offshore_muster_shows_its_own_video_or_none():
    locker = {"parts": TEST_PANEL["parts"], "hotspots": [control("door", "toggle", 0.0, 1.3)]}
    places = {"jackets": [-2, 0, -2], "hatch": [2, 0, -2]}
    steps = (
        step("muster", "location_visit", zoneId="zone-plant") | {"video": "Muster"},
        step("don", "object_interaction", targetId="jackets") | {"video": "Life jackets"},
        step("board", "object_interaction", targetId="hatch"),
    )
    fields = {
        "layout": LAYOUT,
        "customEquipmentTypes": [locker | {"id": "locker"}],
        "scenarioEquipment": [
            {"id": i, "type": "locker", "position": p} for i, p in places.items()
        ],
    }
    trainee, shown = Reader(load_facility(*steps, **fields).pack), []
    for act in (
        lambda: trainee.stand(6, 0),
        lambda: trainee.work("jackets.door"),
        lambda: trainee.work("hatch.door"),
    ):
        shown.append([text for text in trainee.texts if text.startswith("Video: ")])
        act()
    assert shown == [["Video: Muster"], ["Video: Life jackets"], []]
    assert trainee.sim.progress.result.score == 100


def test_a_power_chain_and_a_sign_in_each_room_are_graded(tmp_path):
    chain = ["junction_box", "main_switchboard", "ups", "pdu", "rack_pdu"]
    units = [{"id": id, "type": id, "position": [x - 3, 0, -2]} for x, id in enumerate(chain)]
    unfed = {"id": "unfed", "type": "rack_pdu", "position": [3, 0, 2]}
    decorations = [
        {"id": "feed", "type": "connector", "points": [each["position"] for each in units]},
        {"id": "s", "type": "sign", "signType": "fire_extinguisher", "position": [-3.9, 1.5, 0]},
    ]
    path = {"primitive": "sequence", "items": [{"equipmentType": id} for id in chain]}
    signs = {"hall": "fire_extinguisher", "plant": "emergency_exit"}
    rules = [path | {"mode": mode, "style": "cable"} for mode in ("any", "each")] + [
        {"primitive": "item_count", "filter": {"signType": sign, "space": space}, "min": 1}
        for space, sign in signs.items()
    ]
    asked = {"schema": "facility", "scenarioType": "produce", "layout": "built.json"}
    files = {
        tmp_path / "rules.json": asked | {"steps": [{"buildRules": rules}]},
        tmp_path / "built.json": LAYOUT
        | {"equipment": [*units, unfed], "decorations": decorations},
    }
    for file, content in files.items():
        file.write_text(json.dumps(content))
    [graded] = drillbay("grade", *files, "--json").json["steps"]
    found = [(each["passed"], each["failing"]) for each in graded["rules"]]
    assert found == [(True, []), (False, ["unfed"]), (True, []), (False, [])]
