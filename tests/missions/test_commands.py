"""A mission through the command line: checked, played, recorded, replayed and exported."""

import csv
from pathlib import Path

from tests.support.command_line import drillbay
from tests.support.missions import goal, mission_text, phase, task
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
