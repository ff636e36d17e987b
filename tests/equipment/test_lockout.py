"""The built-in pneumatic lockout, and the manual's own examples."""

import json
import re

import drillbay as db
from drillbay.components.input import Command
from drillbay.components.visual import Visual
from drillbay.formats.loading import load_pack
from tests.support.facilities import Visitor, load_facility, step
from tests.support.panels import LOCKOUT, PANEL, bench, mission, work, write_stand_in
from tests.support.research import ROOT, python_blocks


def played(pack):
    sim = db.Simulation(pack)
    for given in sim.autopilot():
        sim.step(given)
    assert not [e for e in sim.events if e["type"].endswith("Error")]
    return sim


def test_the_autopilot_leaves_press_1_locked_out_and_press_2_running():
    sim = played(db.load_pack("pneumatic-lockout"))
    views = {
        id: db.Equipment.of(sim.world, id).view_model() for id in ("air-1", "press-1", "press-2")
    }
    assert (sim.result()["outcome"], sim.result()["score"]) == ("passed", 100)
    assert (views["air-1"]["isLocked"], views["air-1"]["pressure"]) == (True, 0)
    assert [views[id]["air"] for id in ("press-1", "press-2")] == [False, True]


def test_taking_the_lock_off_before_the_try_out_leads_back_to_it():
    pack = load_pack("pneumatic-lockout", ["steps[0].optional=true"]).pack
    visitor = Visitor(pack)
    visitor.send(Command.SKIP)
    visitor.stand(0.0, -1.5)
    visitor.click("press-1-selector")
    for part in ("gauge", "exhaust_knob", "ghost_lock", "gauge"):
        visitor.click(f"air-1-{part}")
    assert visitor.step == "try-exhaust"
    visitor.click("air-1-lock")
    visitor.click("air-1-exhaust_knob")
    assert visitor.step == "vent"


def test_the_autopilot_works_equipment_in_a_mission():
    assert played(mission(*LOCKOUT)).finished


def test_the_autopilot_works_a_stand_in_and_the_whole_panel(tmp_path):
    whole = {"whenObjectId": "air", "whenProperty": "isLocked", "whenValue": True}
    whole |= {"thenObjectId": "air", "thenProperty": "panelHitboxEnabled", "thenValue": True}
    model = {"model": str(write_stand_in(tmp_path / "own.glb"))}
    pack = bench(*LOCKOUT[:3], work("panel_hitbox"), panel=model, stateReactions=[whole])
    assert played(pack).result()["score"] == 100


def test_the_manual_s_pack_is_passed():
    [text] = re.findall(r"```json\n(.*?)```", (ROOT / "docs/equipment.md").read_text("utf-8"), re.S)
    assert played(db.load_pack(json.loads(text))).result()["score"] == 100


def test_the_manual_s_program_prints_what_its_comments_say(capsys):
    [block] = python_blocks("equipment.md")
    exec(block, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*  # (.*)", block)


def test_a_temporary_panel_stays_away_once_its_scenario_has_ended():
    check = step("check", "object_interaction", targetId="air-gauge")
    placed = PANEL | {"position": [0, 1.4, 0]}
    visitor = Visitor(load_facility(check, scenarioEquipment=[placed]).pack)
    visitor.click("air-gauge")
    visitor.click("air-exhaust_knob")
    assert (visitor.sim.finished, visitor.value("air", "exhaustOpen")) == (True, "false")
    db.Equipment.of(visitor.sim.opened(), "air").command("openExhaust")
    assert visitor.sim.world.view(visitor.sim.cast.rows["air-exhaust_knob"], Visual).hidden
