"""The leak drill, and how a result reports its spill."""

import math
import shutil
import sqlite3
from contextlib import closing

import pytest

from drillbay.app.hud import Hud, words
from drillbay.app.narration import describe
from drillbay.formats.loading import load_pack
from drillbay.records.attempt import read_attempt
from drillbay.records.replay import Showing
from drillbay.sim.simulation import Simulation
from drillbay.ui.direction import plain
from tests.support import bench
from tests.support.command_line import drillbay
from tests.support.trainee import Trainee

FLOW = 5.0  # ml/s
PLAY = ("run", "leak-response", "--headless", "--autopilot")


@pytest.fixture(scope="module")
def pack():
    return load_pack("leak-response").pack


@pytest.fixture(scope="module")
def attempt(tmp_path_factory):
    return tmp_path_factory.mktemp("leak") / "leak.attempt"


@pytest.fixture(scope="module")
def result(attempt):
    return drillbay(*PLAY, "--hz", 72, "--lang", "ar", "--record", attempt, "--json").json


def passed_at(result, step):
    passes = (event for event in result["events"] if event["type"] == "stepPassed")
    return next(event["t"] for event in passes if event["step"] == step)


def texts(hud):
    return {plain(text).replace("\u00a0", " ") for panel in hud.panels for text in panel.face.texts}


def test_the_floor_gets_the_jet_and_only_the_drops_before_the_tray(result):
    isolated, caught = passed_at(result, "isolate"), passed_at(result, "catch")
    # The jet dies away in 1 s to a tenth, and a 0.05 ml drop falls at most every 0.7 s.
    jet = FLOW * (isolated + 0.9)
    assert jet - 0.1 < result["reached_floor_ml"] < jet + 0.05 * (caught - isolated) / 0.7
    in_tray = result["fluid"]["emitted_ml"] - result["reached_floor_ml"]
    assert in_tray > 0.05 * (passed_at(result, "bleed") - caught) / 1.2
    assert result["fluid"]["tray_ml"] == 0
    assert result["events"][-1]["reached_floor_ml"] == result["reached_floor_ml"]


def test_the_state_hash_is_the_same_at_72_and_240_hz(result):
    assert drillbay(*PLAY, "--hz", 240, "--json").json["state_hash"] == result["state_hash"]


def test_the_attempt_verifies_and_its_replay_gives_the_spill_in_both_languages(result, attempt):
    ran, spill = drillbay("replay", attempt, "--verify"), f"{result['reached_floor_ml']:.1f}"
    assert ran.code == 0
    assert result["state_hash"] in ran.out
    assert f"reached the floor: {spill} ml\nما وصل إلى الأرض: {spill} مل\n" in ran.out


def test_the_summary_of_a_pack_with_no_leak_has_no_spill(result):
    assert "reached the floor" in describe(result)
    assert "floor" not in describe({k: v for k, v in result.items() if k != "reached_floor_ml"})


def test_the_card_gives_the_spill_of_an_attempt_by_another_solver(pack, result, attempt, tmp_path):
    old = shutil.copy(attempt, tmp_path / "old.attempt")
    with closing(sqlite3.connect(old)) as db:
        db.executescript("UPDATE facts SET value = '0' WHERE key = 'solver'")
    showing = Showing(read_attempt(old), Simulation(pack))
    while not showing.over:
        showing.step()
    spill = f"{result['reached_floor_ml']:.1f}"
    for language, said in (
        ("en", {"Reached the floor", f"{spill} ml"}),
        ("ar", {"ما وصل إلى الأرض", f"{spill} مل"}),
    ):
        hud = Hud(showing.sim, language, "Amal", "none", spectator=True)
        hud.update(showing.sim.input.copy())
        assert said <= texts(hud)


@pytest.mark.parametrize(("volume", "shown"), [(0.0, "0"), (0.02, "0.1"), (1234.56, "1234.6")])
def test_only_a_dry_floor_reads_as_zero(volume, shown):
    assert plain(words.millilitres(words.Voice("en"), volume)) == f"{shown}\u00a0ml"


def test_the_spray_is_labelled_until_the_line_is_isolated():
    pack = load_pack("leak-response", ("leaks.0.isolatedBy=isolate",)).pack
    trainee = Trainee(pack=pack)
    assert trainee.sees("Fuel under pressure")
    trainee.hear("stepPassed", step="isolate")
    trainee.wait(2)
    assert not trainee.sees("Fuel under pressure")


@pytest.mark.parametrize("seconds", [0.05, 0.15, 0.22, 0.28])
def test_a_hand_in_the_jet_is_a_safety_violation(pack, seconds):
    leak = pack.scene.fluid.leaks[0]
    union = next(spec for spec in pack.scene.objects if spec.id == leak.at)
    x, y, z = (
        at + out + speed * seconds
        for at, out, speed in zip(union.position, leak.outlet, leak.velocity, strict=True)
    )
    assert math.hypot(*leak.velocity) == pytest.approx(0.7, abs=0.05)
    trainee = bench.Trainee(pack)
    trainee.input.right.place(((x, y - 0.5 * 9.81 * seconds**2, z), (0, 0, 0, 1)))
    trainee.wait(0.05)
    assert "safetyViolation" in [event.type for event in trainee.sim.events]
