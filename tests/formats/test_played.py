"""What the loader accepts, the simulation can run to the end."""

import io
from pathlib import Path

import pytest

from drillbay.autopilot.pilot import Autopilot
from drillbay.components.input import TICK_RATE
from drillbay.formats.input_file import InputFile, write_input
from drillbay.formats.loading import load_pack
from drillbay.sim.simulation import Simulation
from tests.support.packs import load

SAMPLE = Path(__file__).parent / "files" / "schema-1.json"


def played(pack):
    sim, inputs = Simulation(pack), []
    pilot = Autopilot(sim)
    while sim.ticks < 60 * TICK_RATE and (given := pilot.next()) is not None:
        inputs.append(given.copy())
        sim.tick(given)
    return sim, inputs


def test_the_frozen_sample_is_passed_and_its_input_file_reaches_the_same_state(tmp_path):
    pack, stream = load_pack(str(SAMPLE)).pack, io.StringIO()
    first, inputs = played(pack)
    write_input(stream, inputs)
    (tmp_path / "moves.jsonl").write_text(stream.getvalue(), encoding="utf-8")
    second = Simulation(pack)
    for given in iter(InputFile(tmp_path / "moves.jsonl", pack.scene).next, None):
        second.tick(given)
    assert first.summary()["outcome"] == "passed"
    assert second.summary() == first.summary()


@pytest.mark.parametrize(("target", "seconds"), [("mist", 0.2), ("desk", 0.2), ("go", 0)])
def test_anything_that_an_inspect_goal_may_name_can_be_inspected(target, seconds):
    loaded = load(
        objects=[{"id": "mist", "position": [0.3, 0.2, 0], "parts": [{"solid": False}]}],
        panels=[{"id": "desk", "position": [-0.2, 0.2, 0], "buttons": [{"id": "go"}]}],
        goal={"type": "inspect", "target": target, "seconds": seconds},
    )
    assert played(loaded.pack)[0].finished
