"""A mission through the command line: checked, played, recorded, replayed and exported."""

import csv
import json
import shutil
from pathlib import Path

import pytest

import drillbay as db
from tests.support.command_line import drillbay
from tests.support.missions import choice, goal, mission_text, phase, task
from tests.support.packs import thing

SAMPLE = Path(__file__).parent / "files" / "boost-pump.json"


def test_check_plays_every_mode_at_both_difficulties():
    ran = drillbay("check", "--play", SAMPLE, "--json")
    plays = [(p["mode"], p["difficulty"], p["score"]) for p in ran.json["files"][0]["plays"]]
    assert ran.code == 0
    assert plays == [(m, d, 100) for m in ("executive", "full") for d in ("guided", "assessment")]


def test_check_names_the_rule_that_makes_a_mission_unplayable(tmp_path):
    rule = {"id": "live", "when": "interactBeforeFlag", "flag": "safe", "targets": ["pump"]}
    text = mission_text(
        phase("BRIEFING", goal("press", "poke", "pump")),
        phase("SAFETY_SETUP", task("isolate", flag="safe")),
        world={"objects": [thing("pump", position=[0, 1.1, 0])]},
        critical=[rule],
    )
    (path := tmp_path / "pack.json").write_text(text)
    for difficulty in ("guided", "assessment"):
        ran = drillbay("check", "--play", path, "--difficulty", difficulty)
        assert ran.code == 1
        assert 'critical rule "live"' in ran.err


def test_an_attempt_keeps_its_mode_and_its_marks_and_replays_exactly(tmp_path):
    attempt, table, keyframes = (tmp_path / name for name in ("a.attempt", "a.csv", "a.jsonl"))
    settings = SAMPLE, "--headless", "--mode", "full", "--difficulty", "assessment", "--json"
    played = drillbay("run", *settings, "--autopilot", "--record", attempt).json
    assert (played["mission"]["mode"], played["solo_practice"]) == ("full", True)
    replayed = drillbay("replay", attempt, "--verify", "--headless", "--json")
    assert (replayed.code, replayed.json["state_hash"]) == (0, played["state_hash"])

    drillbay("export", attempt, "--format", "input", "-o", keyframes)
    assert (
        drillbay("run", *settings, "--input", keyframes).json["state_hash"] == played["state_hash"]
    )
    drillbay("export", attempt, "--format", "csv", "-o", table)
    rows = list(csv.DictReader(table.read_text("utf-8-sig").splitlines()))
    first = next(row for row in rows if row["type"] == "stepPassed")
    assert first["step_title"] == "Read the work order"
    assert (first["solo_practice"], first["assisted"]) == ("true", "false")


def test_a_program_chooses_a_mode_and_answers_a_task():
    keys = json.loads(mission_text(phase("BRIEFING", choice("risk")), modes={"a": {}, "b": {}}))
    sim = db.Simulation(db.load_pack(keys, overrides={"mode": "b"}))
    given = sim.standing()
    given.send("task", 101)
    sim.step(given)
    assert (sim.result()["outcome"], sim.result()["mission"]["mode"]) == ("passed", "b")
    with pytest.raises(db.DrillbayError, match="Choose from"):
        given.send("tick")


@pytest.mark.parametrize("solver_differs", [False, True])
def test_the_first_released_attempt_at_a_mission_opens_whole(solver_differs, monkeypatch, tmp_path):
    if solver_differs:
        monkeypatch.setattr("drillbay.records.replay.SOLVER", -1)
    attempt = shutil.copy(SAMPLE.with_suffix(".attempt"), tmp_path)
    shown = drillbay("replay", attempt, "--headless", "--json").json
    assert (shown["outcome"], shown["mission"]["boundary"]) == ("passed", "EVIDENCE_REVIEW")
    assert shown["objects"]["lockout-tag"]["state"] == "snapped"
    assert [event["type"] for event in shown["events"]].count("stepPassed") == 12


def test_a_plugins_goal_is_a_task_that_waits_for_its_prerequisite():
    plugin = db.Plugin("clock")

    @plugin.goal("late")
    class Late(db.Goal):
        def met(self, world):
            return world.ticks >= 5

    late = task("wait", "goal", goal={"type": "late"}, requiresTask="go")
    keys = json.loads(mission_text(phase("BRIEFING", task("go"), late)))
    sim = db.Simulation(db.load_pack(keys, plugins=plugin))
    sim.step(ticks=10)
    assert not sim.finished
    for given in sim.autopilot():
        sim.step(given)
    assert sim.result()["outcome"] == "passed"
