"""What `check` says of a facility scenario."""

import json
import wave

import pytest

from drillbay.formats.loading import load_pack, load_source
from tests.support.command_line import drillbay
from tests.support.facilities import LAYOUT, facility_errors, load_facility, preset, reaction, step

GO = step("go", "location_visit", zoneId="zone-plant")


def press(id="s", *branches, **config):
    return step(id, "button_press", branches, **{"targetId": "a", **config})


def cue(key, **ending):
    return step("s", "audio_cue", audio={"soundKey": key, "cueCompletion": ending})


@pytest.mark.parametrize(
    ("steps", "fields", "place", "cause"),
    [
        ([press(targetId="a-braker2")], {}, "targetId", 'Did you mean "a-breaker2"?'),
        ([press(hotspotKey="powr")], {}, "hotspotKey", 'Did you mean "power"?'),
        ([press(hotspotKey="volts")], {}, "hotspotKey", "is a reading"),
        ([press(requiredState="ajar")], {}, "requiredState", 'Choose from "false", "true"'),
        ([step("s", "location_visit", zoneId="zone-plnt")], {}, "zoneId", '"zone-plant"?'),
        ([step("s", "observe")], {}, "validationType", '"observation"?'),
        ([step("s", "build_rules")], {}, "validationType", '"produce"'),
        ([step("s", "cable_action", targetId="a")], {}, "targetId", 'such as "a-port"'),
        ([step("s", "equipment_grab", targetId="a")], {}, "targetId", "cannot be carried"),
        ([step("s", "equipment_grab", equipmentType="box")], {}, "equipmentType", "toolbox"),
        ([step("s", "equipment_move", dropTargetId="a")], {}, "validationConfig", "be carried"),
        ([cue("doorbel")], {}, "soundKey", 'Did you mean "doorbell"?'),
        ([cue("org:acme/horn")], {}, "soundKey", 'Add it to "sounds"'),
        ([cue("evac-siren", kind="auto-advance-on-sound-end")], {}, "kind", "is a loop"),
        ([press("s", ("always", 2))], {}, "target", "from 1 to 1"),
        ([press("s", ("always", "End"))], {}, "target", 'or "end"'),
        ([press("s", ("time_exceeded", 1))], {}, "seconds", "missing"),
        ([GO, GO], {}, "id", "duplicate"),
        ([GO], {"spawnRoomId": "plnt"}, "spawnRoomId", '"plant"?'),
        ([GO], {"preConditions": [preset("a", "scren", 1)]}, "property", '"screen"?'),
        ([GO], {"preConditions": [preset("player", "currentZone", 1)]}, "objectId", "watched"),
        ([GO], {"toolbox": [{"equipmentType": "cabinet"}]}, "equipmentType", "on a belt"),
        ([GO], {"ticket": {"subject": "Hot", "dueDate": "25/03/2026"}}, "dueDate", "no date"),
        (
            [GO],
            {"stateReactions": [reaction(("audio", "doorbell", "play"), ("a", "on", True))]},
            "whenObjectId",
            "can only be set",
        ),
        (
            [GO],
            {"scenarioEquipment": [{"id": "a-door", "type": "box", "position": [0, 0, 0]}]},
            "id",
            'a part of "a"',
        ),
    ],
    ids=lambda given: given if isinstance(given, str) else "",
)
def test_a_mistake_gets_one_error_at_its_place(steps, fields, place, cause):
    (error,) = facility_errors(*steps, **fields)
    assert f"{place}: " in error
    assert cause in error


@pytest.mark.parametrize(
    ("first", "unreachable"),
    [
        (press("s"), []),
        (press("s", ("step_completed", "end")), [2, 3]),
        (press("s", ("always", 3)), [2]),
        (press("s", ("always", 3), ("step_failed", 2)), [2]),
        (press("s", ("step_completed", 3), ("step_failed", 2)), []),
        (press("s", ("step_completed", 3), ("step_skipped", 2)), [2]),
        (press("s", ("step_completed", 3), optional=True), []),
        (press("s", ("step_completed", 3), ("time_exceeded", 2, {"seconds": 5})), []),
    ],
)
def test_an_unreachable_step_is_named(first, unreachable):
    said = [each.message for each in load_facility(first, press("x"), press("y")).warnings]
    assert [message.partition(",")[0] for message in said] == [f"step {n}" for n in unreachable]
    assert all("is unreachable" in message for message in said)


def test_a_video_a_guide_and_resources_load_and_are_kept_by_name():
    first = GO | {
        "video": "https://vimeo.example/1",
        "resources": [{"title": "Manual", "src": "m.pdf"}],
    }
    loaded = load_facility(first, guide="Read the ticket first.")
    procedure = loaded.pack.procedure
    kept = [(r.kind, r.title.en) for r in (*procedure.references, *procedure.steps[0].references)]
    assert kept == [
        ("guide", "Read the ticket first."),
        ("video", "https://vimeo.example/1"),
        ("resource", "Manual"),
    ]
    assert not loaded.warnings


def write(folder, layout, named="site.json"):
    (folder / "site.json").write_text(json.dumps(layout, indent=1))
    scenario = {"schema": "facility", "layout": named, "steps": [GO]}
    (folder / "trial.json").write_text(json.dumps(scenario))
    return folder / "trial.json"


def test_a_problem_in_the_layout_is_placed_in_the_layouts_own_file(tmp_path):
    ran = drillbay("check", write(tmp_path, LAYOUT | {"spawn": {"space": "hal"}}), "--json")
    first = ran.json["files"][0]["problems"][0]
    assert (ran.code, "site.json:" in first["where"]) == (2, True)
    assert 'Did you mean "hall"?' in first["message"]


def test_a_misspelt_built_in_layout_gets_the_nearest(tmp_path):
    assert 'Did you mean "datacenter"?' in drillbay("check", write(tmp_path, {}, "datacentre")).err


def test_an_attempt_replays_after_its_layout_is_gone(tmp_path):
    script, attempt = tmp_path / "walk.jsonl", tmp_path / "a.attempt"
    frames = [{"t": t, "head": {"position": [x, 1.6, 0]}} for t, x in ((0, 3), (1, 5))]
    script.write_text("\n".join(map(json.dumps, frames)))
    scenario = write(tmp_path, LAYOUT)
    ran = drillbay("run", scenario, "--headless", "--input", script, "--record", attempt, "--json")
    (tmp_path / "site.json").unlink()
    again = drillbay("replay", attempt, "--verify", "--json").json
    assert (ran.json["outcome"], again["verified"]) == ("passed", True)
    assert again["pathHistory"] == ran.json["pathHistory"]


def test_a_layouts_own_files_are_found_from_its_own_folder(tmp_path):
    for folder, seconds in ((tmp_path, 1), (tmp_path / "sites", 2)):
        folder.mkdir(exist_ok=True)
        with wave.open(str(folder / "horn.wav"), "wb") as file:
            file.setparams((1, 2, 8000, 0, "NONE", ""))
            file.writeframes(bytes(16_000 * seconds))
    site = LAYOUT | {"sounds": [{"key": "org:site", "src": "horn.wav"}]}
    (tmp_path / "sites" / "a.json").write_text(json.dumps(site))
    scenario = {"schema": "facility", "layout": "sites/a.json", "steps": [GO]}
    own = {"sounds": [{"key": "org:own", "src": "horn.wav"}]}
    (tmp_path / "s.json").write_text(json.dumps(scenario | own))
    pack = load_pack(str(tmp_path / "s.json")).pack
    for sounds in (pack.procedure.sounds, load_source(pack.source).pack.procedure.sounds):
        assert (sounds["org:own"].seconds, sounds["org:site"].seconds) == (1, 2)


def test_a_step_that_asks_for_what_is_so_from_the_start_is_warned_of():
    on, off = (press(state, targetId="a-breaker1", requiredState=state) for state in ("on", "off"))
    [said] = load_facility(on).warnings
    assert 'a.breaker1 is "true" from the start' in said.message
    assert not load_facility(off, on).warnings
    assert not load_facility(press("s", ("step_failed", 2)), on).warnings
    trip = reaction(("a", "power", True), ("a-breaker1", "on", False))
    assert not load_facility(press(), on, stateReactions=[trip]).warnings


def test_a_barcode_too_long_for_a_number_is_refused_and_not_rounded():
    [said] = facility_errors(preConditions=[preset("a", "screen", 340123450000000018)])
    assert "Put it in double quotes" in said


def test_a_position_may_name_its_axes():
    box = {"id": "box", "type": "box", "position": {"x": 1, "y": 0.5, "z": 2}}
    units = load_facility(scenarioEquipment=[box]).pack.installation.by_id
    assert units["box"].frame[0] == (1, 0.5, 2)
    [said] = facility_errors(scenarioEquipment=[box | {"position": {"x": 1, "y": 2}}])
    assert "position.z: missing" in said


def test_shutting_a_cover_that_an_earlier_step_had_to_open_is_not_warned_of():
    pull = step("pull", "object_interaction", targetId="a-drive", action="grab")
    assert not load_facility(pull, press(targetId="a-door", requiredState="closed")).warnings


def test_a_cable_in_a_door_and_equipment_in_no_space_are_warned_of():
    plug = step("plug", "cable_action", targetId="a-door", action="plug")
    lost = [{"id": "lost", "type": "box", "position": [20, 0, 0]}]
    said = " ".join(map(str, load_facility(plug, scenarioEquipment=lost).warnings))
    assert '"a-door" is a toggle, and no port' in said
    assert "position: warning: it is in no space" in said


@pytest.mark.parametrize(("id", "meant"), [("pdu-A1", "pdu-1"), ("ack-B2-door", "rack-B2-door")])
def test_the_nearest_of_the_data_centres_ids_may_differ_in_any_letter(id, meant):
    [error] = facility_errors(press(targetId=id), layout="datacenter")
    assert f'Did you mean "{meant}"?' in error
