"""The showpiece mission: what it is made of, and its story as the autopilot plays it once."""

from typing import get_args

import pytest

from drillbay.autopilot.pilot import Autopilot
from drillbay.formats.loading import load_pack
from drillbay.formats.mission import PASS_CONDITIONS, PHASES, SAFETY_GATES, TaskKind
from drillbay.sim.simulation import Simulation

MISTAKES = {
    "criticalFailure",
    "criticalWarning",
    "hintUsed",
    "proceduralError",
    "recalled",
    "refused",
    "safetyViolation",
    "toolError",
}


@pytest.fixture(scope="module")
def pack():
    return load_pack("fuel-leak", ["mode=full"]).pack


class Story:
    """An assessment, with the fuel's ledger as each task passed, and the end to play again."""

    def __init__(self, pack):
        self.sim = sim = Simulation(pack, difficulty="assessment")
        self.fuel, self.snapshot, self.inputs = {}, None, []
        pilot = Autopilot(sim)
        while (given := pilot.next()) is not None:
            sim.tick(given)
            if self.snapshot is not None:
                self.inputs.append(sim.input.copy())
            if len(sim.mission.done) > len(self.fuel):
                self.fuel[list(sim.mission.done)[-1].id] = sim.summary()["fluid"]
                if self.snapshot is None and "seat_hose" in self.fuel:
                    self.snapshot = sim.snapshot()
        assert pilot.stuck is None, pilot.stuck


@pytest.fixture(scope="module")
def story(pack):
    return Story(pack)


def test_it_has_every_phase_every_kind_of_task_and_every_goal(pack):
    tasks = pack.mission.tasks
    assert tuple(phase.id for phase in pack.mission.played) == PHASES
    assert {task.kind for task in tasks} == set(get_args(TaskKind))
    goals = {task.goal.kind for task in tasks if task.kind == "goal"}
    assert goals == {"poke", "apply", "grab", "place", "toggle", "inspect", "turn"}


def test_neither_its_place_nor_its_length_gives_a_right_answer_away(pack):
    choices = [task.options for task in pack.mission.tasks if task.kind == "choice"]
    places = [[option.right for option in options].index(True) for options in choices]
    assert max(map(places.count, places)) <= len(choices) / 2
    for language in ("en", "ar"):
        longest = [max(each, key=lambda o: len(getattr(o.label, language))) for each in choices]
        assert sum(option.right for option in longest) <= len(choices) / 3


def test_an_assessment_is_passed_with_full_marks_and_no_mistake(story):
    progress = story.sim.mission
    assert (progress.result.outcome, progress.result.score) == ("passed", 100)
    assert [event for event in story.sim.events if event.type in MISTAKES] == []
    assert {*SAFETY_GATES, *PASS_CONDITIONS} <= set(progress.flags)
    confirmed = [e.fields["step"] for e in story.sim.events if e.fields.get("confirmed")]
    assert confirmed == ["engine_off"]


def test_the_floor_gets_the_jet_until_the_tray_takes_it(story):
    placed, isolated = story.fuel["place_tray"], story.fuel["verify_zero"]
    leaked = isolated["emitted_ml"] - placed["emitted_ml"]
    assert min(placed["floor_ml"], leaked) > 10.0
    assert isolated["tray_ml"] - placed["tray_ml"] > 0.9 * leaked


def test_the_leak_ends_at_zero_pressure_and_the_repair_holds_with_the_engine_running(story):
    emitted = {task: fuel["emitted_ml"] for task, fuel in story.fuel.items()}
    assert emitted["safety_confirm"] == emitted["cut_wire"]
    assert emitted["remove_hose"] > emitted["cut_wire"]  # The old hose drains.
    assert emitted["seat_hose"] == emitted["release"]


def test_what_the_tray_caught_is_taken_away(story):
    caught, end = story.fuel["stop_engine"]["tray_ml"], story.fuel["release"]
    assert end["tray_ml"] == 0.0
    assert end["removed_ml"] > 0.9 * caught


def test_the_rest_plays_the_same_from_a_snapshot(pack, story):
    again = Simulation(pack, difficulty="assessment")
    again.restore(story.snapshot)
    for given in story.inputs:
        again.tick(given)
    assert again.summary() == story.sim.summary()
