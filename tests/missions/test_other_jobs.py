"""Missions written from the format's description alone, with other sizes, places and orders."""

from pathlib import Path

import pytest

from drillbay.formats.loading import load_pack
from tests.support.missions import autoplay

MISTAKES = {"proceduralError", "toolError", "safetyViolation", "criticalWarning", "assistUsed"}


@pytest.mark.parametrize("difficulty", ["guided", "assessment"])
@pytest.mark.parametrize("name", ["oil-filter", "overhead-line", "console-behind"])
def test_the_autopilot_does_every_task_with_no_mistake(name, difficulty):
    pack = load_pack(str(Path(__file__).parent / "files" / f"{name}.json")).pack
    sim = autoplay(pack, difficulty)
    assert set(sim.mission.done) == set(pack.mission.tasks)
    assert not MISTAKES & {event.type for event in sim.events}
    assert (sim.progress.result.outcome, sim.progress.result.score) == ("passed", 100)
