"""The built-in facility scenarios: played well, and down each of their branches."""

import re
from functools import cache

import pytest

from drillbay.autopilot.pilot import Autopilot
from drillbay.formats.equipment.values import Address
from drillbay.formats.loading import load_pack
from tests.support.command_line import drillbay
from tests.support.facilities import Visitor
from tests.support.odd_facilities import play
from tests.support.packs import FACILITIES

WEST, NORTH = (-1.0, 0.0, 0.0), (0.0, 0.0, -1.0)


@cache
def built_in(name):
    return load_pack(name).pack


def played_to(name, step=None, visitor=None):
    """The autopilot plays until that step opens, or to the end."""
    visitor = visitor or Visitor(built_in(name))
    pilot = Autopilot(visitor.sim)
    while visitor.step != step and (given := pilot.next()) is not None:
        visitor.sim.tick(given)
        visitor.input.head.frame, visitor.input.rig.frame = given.head.frame, given.rig.frame
    assert (pilot.stuck, visitor.step) == (None, step)
    return visitor


def path_from(visitor, first):
    path = [(visitor.sim.pack.steps[v.index].id, v.outcome) for v in visitor.progress.path]
    start = [id for id, _ in path].index(first)
    return [id if outcome == "completed" else f"{id} {outcome}" for id, outcome in path[start:]]


@pytest.mark.parametrize("difficulty", ["guided", "assessment"])
@pytest.mark.parametrize("name", FACILITIES)
def test_the_autopilot_passes_it_with_full_marks_by_its_main_path(name, difficulty):
    pack = built_in(name)
    sim, stuck = play(pack, difficulty, seconds=120)
    assert (stuck, sim.progress.result.outcome, sim.progress.result.score) == (None, "passed", 100)
    main = [index for index, step in enumerate(pack.procedure.steps) if not step.group]
    assert [(v.index, v.outcome) for v in sim.procedure.path] == [(i, "completed") for i in main]
    held_back = [event.type for event in sim.events if event.type in ("blocked", "reactionLoop")]
    assert held_back == ["blocked" for step in pack.steps if step.goal.blocked]


def test_between_them_they_show_all_ten_validation_types():
    written = "".join(built_in(name).source.text for name in FACILITIES)
    assert len(set(re.findall(r'"validationType": "(\w+)"', written))) == 10


def test_the_lockout_leaves_the_unit_locked_open_and_its_twin_live():
    values = played_to("pdu-lockout").progress.values
    assert [values[Address("pdu-3", key)] for key in ("main", "main-locked", "load")] == [
        "false", "true", "0%",
    ]  # fmt: skip
    assert [values[Address("pdu-4", key)] for key in ("main", "load")] == ["true", "70%"]


@pytest.mark.parametrize("drive", [1, 4])
def test_a_healthy_drive_that_is_pulled_must_go_back_before_another_try(drive):
    visitor = played_to("drive-swap", "pull")
    visitor.wait(1.0)
    visitor.click(f"rack-A3-drive{drive}", NORTH)
    assert visitor.value("rack-A3", "status") == "failed"
    played_to("drive-swap", None, visitor)
    assert path_from(visitor, "pull")[:5] == [
        "pull failed", f"reseat-{drive}", "identify", "open-door", "pull",
    ]  # fmt: skip
    assert visitor.progress.result.outcome == "passed"


@pytest.mark.parametrize("wrong", ["fuel", "false-alarm"])
def test_a_wrong_declaration_sends_the_trainee_back_to_the_alarm(wrong):
    visitor = played_to("fire-evacuation", "declare")
    visitor.click(f"incident-board-{wrong}", WEST)
    assert visitor.step == "read"
    assert visitor.progress.narrative is not None
    played_to("fire-evacuation", "cut-power", visitor)
    assert path_from(visitor, "declare") == ["declare", "read", "declare"]


def test_opening_the_burning_rack_costs_marks_and_gives_another_try():
    visitor = played_to("fire-evacuation", "cut-power")
    visitor.click("rack-B4-door")
    played_to("fire-evacuation", None, visitor)
    assert path_from(visitor, "cut-power") == [
        "cut-power failed", "stand-back", "cut-power", "release", "muster",
    ]  # fmt: skip
    assert (visitor.progress.result.outcome, visitor.progress.result.score) == ("passed", 87.5)


@pytest.mark.parametrize(
    ("step", "seconds"), [("acknowledge", 30), ("cut-power", 45), ("muster", 60)]
)
def test_one_who_runs_out_of_time_must_flee_and_fails(step, seconds):
    visitor = played_to("fire-evacuation", step)
    visitor.wait(seconds + 0.1)
    played_to("fire-evacuation", None, visitor)
    assert path_from(visitor, step) == [f"{step} failed", "flee"]
    assert (visitor.progress.result.outcome, visitor.progress.sounds) == ("failed", {})


def test_a_recorded_run_replays_exactly(tmp_path):
    attempt = tmp_path / "run.attempt"
    ran = drillbay("run", "generator-start", "--headless", "--record", attempt, "--json").json
    again = drillbay("replay", attempt, "--verify", "--json")
    assert (again.code, again.json["outcome"]) == (0, "passed")
    assert again.json["state_hash"] == ran["state_hash"]
