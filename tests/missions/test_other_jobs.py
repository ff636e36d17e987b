"""Missions written from the format's description alone, with other sizes, places and orders."""

from pathlib import Path

import pytest

from drillbay.formats.loading import load_pack
from tests.support.missions import Technician, autoplay, goal, load_mission, phase
from tests.support.packs import thing

MISTAKES = {"proceduralError", "toolError", "safetyViolation", "criticalWarning", "assistUsed"}


@pytest.mark.parametrize("difficulty", ["guided", "assessment"])
@pytest.mark.parametrize("name", ["oil-filter", "overhead-line", "console-behind"])
def test_the_autopilot_does_every_task_with_no_mistake(name, difficulty):
    pack = load_pack(str(Path(__file__).parent / "files" / f"{name}.json")).pack
    sim = autoplay(pack, difficulty)
    assert set(sim.mission.done) == set(pack.mission.tasks)
    assert not MISTAKES & {event.type for event in sim.events}
    assert (sim.progress.result.outcome, sim.progress.result.score) == ("passed", 100)


def test_one_look_inspects_only_the_nearer_of_two_things_under_it():
    objects = [thing("nut", position=[0, 1.6, -0.5]), thing("hose", position=[0.04, 1.6, -0.5])]
    looks = (goal(id, "inspect", id) for id in ("hose", "nut"))
    trainee = Technician(load_mission(phase("DIAGNOSIS", *looks), world={"objects": objects}).pack)
    trainee.input.head.position, trainee.input.head_valid = (0.005, 1.6, 0.5), True
    trainee.wait(2.1)
    assert trainee.done == ["nut"]
