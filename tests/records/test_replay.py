"""Reading an attempt back: verifying it, showing it under another solver, and refusing it."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from drillbay.formats.loading import load_source
from drillbay.records.attempt import read_attempt
from drillbay.records.replay import Resimulation, Showing
from drillbay.sim.simulation import Simulation
from tests.records.make_sample import SAMPLE, TODAYS, TODAYS_TEAM
from tests.support.command_line import drillbay

OTHER_SOLVER = "UPDATE facts SET value = '0' WHERE key = 'solver'"
CUT_SHORT = "DELETE FROM facts WHERE key = 'result'"


def change(path, *statements):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(";".join(statements))


def test_an_attempt_verifies_without_its_pack_file_and_is_left_unchanged(recorded):
    before = recorded.read_bytes()
    ran = drillbay("replay", recorded, "--verify", "--json")
    assert (ran.code, ran.json["verified"], ran.json["autopilot"]) == (0, True, True)
    assert ran.json["state_hash"] == read_attempt(recorded).result["state_hash"]
    assert recorded.read_bytes() == before


@pytest.mark.parametrize(
    ("statement", "said"),
    [
        (
            "UPDATE checkpoints SET state_hash = 'f00' WHERE tick = 480",
            "tick 480 (2.00 s), the state",
        ),
        ("UPDATE facts SET value = '8' WHERE key = 'seed'", "the state hash differs"),
        ("UPDATE events SET event = replace(event, 'grabbed', 'held')", "the events differ"),
        ("DELETE FROM events WHERE event LIKE '%scenarioComplete%'", "the record lacks"),
        ("""INSERT INTO events VALUES (999, 99999, '{"t":1,"type":"x"}')""", "the replay lacks"),
        (
            "UPDATE facts SET value = json_set(value, '$.score', 99) WHERE key = 'result'",
            "the result's score differs",
        ),
        (f"{CUT_SHORT}; DELETE FROM events; DELETE FROM inputs WHERE tick > 1", "the inputs end"),
        (
            "UPDATE facts SET value = replace(value, 'snapped', 'parked') WHERE key = 'result'",
            "the result's objects differ",
        ),
        ("DELETE FROM samples", "no sampled poses"),
        ("DELETE FROM samples WHERE tick > 0", "the sampled poses differ"),
        (OTHER_SOLVER, "the solver differs"),
    ],
)
def test_verify_says_what_differs(recorded, statement, said):
    change(recorded, statement)
    ran = drillbay("replay", recorded, "--verify", "--json")
    assert (ran.code, ran.json["verified"]) == (1, False)
    assert said in ran.json["error"]


def test_exported_input_warns_only_when_it_is_played_with_other_settings(recorded, tmp_path):
    header, exported, pack = read_attempt(recorded).header, tmp_path / "in", tmp_path / "pack.json"
    pack.write_text(header.source.text, encoding="utf-8")
    drillbay("export", recorded, "--format", "input", "-o", exported)
    play = ("run", pack, "--headless", "--input", exported, "--seconds", 0.1, "--seed")
    assert "warning" not in drillbay(*play, header.seed).err
    assert f"recorded with seed {header.seed}," in drillbay(*play, header.seed + 1).err


def test_another_solvers_attempt_is_reported_whole_without_a_tick(recorded, monkeypatch):
    simulated = drillbay("replay", recorded, "--headless", "--json")
    change(recorded, OTHER_SOLVER)
    monkeypatch.setattr(Resimulation, "step", None)
    shown = drillbay("replay", recorded, "--headless", "--json")
    assert (shown.code, shown.json) == (0, simulated.json)
    assert "passed ring" in shown.err


def test_another_solvers_attempt_that_was_cut_short_is_reported_from_its_samples(recorded):
    simulated = drillbay("replay", recorded, "--headless", "--json").json
    change(recorded, OTHER_SOLVER, CUT_SHORT)
    shown = drillbay("replay", recorded, "--headless", "--json").json
    assert (shown["outcome"], shown["events"]) == ("passed", simulated["events"])
    block = simulated["objects"]["block"]
    assert shown["objects"]["block"]["position"] == pytest.approx(block["position"], abs=1e-5)


def test_samples_show_what_simulating_gives(recorded):
    attempt = read_attempt(recorded)
    pack = load_source(attempt.header.source).pack
    true, shown = (kind(attempt, Simulation(pack, 7)) for kind in (Resimulation, Showing))
    while not true.over:
        true.step()
        shown.step()
        gap = np.abs(true.sim.sample() - shown.sim.sample())[:, :3].max()
        assert gap < (1e-5 if true.sim.ticks % 8 == 0 else 0.05)
        assert np.array_equal(shown.sim.input.values, true.sim.input.values)
        assert shown.sim.progress.index == true.sim.progress.index
    assert shown.over


@pytest.mark.parametrize(
    ("statement", "said"),
    [
        ("PRAGMA user_version = 4", "Upgrade drillbay"),
        ("PRAGMA application_id = 7", "another program's database"),
        ("DROP TABLE samples", "damaged"),
        ("DELETE FROM inputs WHERE tick = 121", "inputs from tick 121 are missing"),
        ("DELETE FROM inputs WHERE tick > 121", "it has inputs for 240 of"),
        ("UPDATE inputs SET data = substr(data, 1, length(data) - 3)", "damaged"),
        ("UPDATE inputs SET data = 'text'", "damaged"),
        ("UPDATE samples SET count = 1000000000", "damaged"),
        ("UPDATE events SET event = '[]'", "damaged"),
        ("""UPDATE events SET event = '{"t":NaN,"type":"x"}'""", "not a finite number"),
        ("DELETE FROM facts WHERE key = 'seed'", "'seed' is missing"),
        ("UPDATE facts SET value = '-1' WHERE key = 'seed'", "seed is out of range"),
        ("UPDATE facts SET value = '5' WHERE key = 'trainee'", "trainee has the wrong type"),
        ("UPDATE files SET content = x'7b'", "the pack inside this attempt does not load"),
        (
            f"""{OTHER_SOLVER}; UPDATE events SET event = '{{"t":1,"type":"scenarioComplete"}}'""",
            "an event is incomplete",
        ),
    ],
)
def test_a_damaged_foreign_or_newer_attempt_is_refused(recorded, statement, said):
    change(recorded, statement)
    ran = drillbay("replay", recorded, "--headless", "--json")
    assert ran.code == 2
    assert ran.json["error"].startswith(str(recorded))
    assert said in ran.json["error"]


def test_no_cut_or_flipped_byte_gets_past_as_a_fault(recorded):
    whole, random = recorded.read_bytes(), np.random.default_rng(4)
    variants = [whole[:length] for length in (0, 10, 16, 100, 1024, len(whole) // 2)]
    for place in random.integers(0, len(whole), 60):
        variants.append(whole[:place] + bytes([whole[place] ^ 0x55]) + whole[place + 1 :])
    codes = set()
    for variant in variants:
        recorded.write_bytes(variant)
        codes.add(drillbay("export", recorded, "--format", "csv", "-o", f"{recorded}.csv").code)
    assert codes == {0, 2}


def test_the_frozen_format_1_attempt_opens_whole(tmp_path):
    path = Path(shutil.copy(SAMPLE, tmp_path))
    attempt = read_attempt(path)
    assert (attempt.header.trainee, attempt.header.language) == ("ليلى", "ar")
    assert sum(1 for _ in attempt.inputs()) == attempt.ticks == attempt.result["ticks"]
    ran = drillbay("replay", path, "--headless", "--json")
    assert (ran.code, ran.json["outcome"], ran.json["autopilot"]) == (0, "passed", True)
    assert [e["step"] for e in ran.json["events"] if e["type"] == "stepPassed"] == ["place", "ring"]
    assert ran.json["objects"]["block"]["position"] == pytest.approx([-0.1, 0.02, 0.2])


def test_the_frozen_attempt_says_that_its_solver_differs(tmp_path):
    ran = drillbay("replay", shutil.copy(SAMPLE, tmp_path), "--verify")
    assert (ran.code, "the solver differs" in ran.err) == (1, True)


@pytest.mark.parametrize("attempt", [TODAYS, TODAYS_TEAM], ids=["alone", "team"])
def test_an_attempt_of_todays_solver_goes_on_verifying(attempt, tmp_path):
    ran = drillbay("replay", shutil.copy(attempt, tmp_path), "--verify")
    assert ran.code == 0, f"Raise SOLVER, then run tests.records.make_sample. {ran.err}"
