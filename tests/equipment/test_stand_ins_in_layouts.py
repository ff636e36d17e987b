"""A stand-in model that a scenario's layout names."""

import json

import pytest

import drillbay as db
from drillbay.formats.problems import FileProblems
from tests.support.panels import write_stand_in


def test_it_is_looked_for_beside_the_layout_and_the_error_says_so(tmp_path):
    panel = {"id": "air", "type": "pneumatic_panel", "position": [2, 1.4, 0.1], "model": "m.glb"}
    room = {"id": "a", "min": [0, 0], "max": [4, 4]}
    layout = {"schema": "facility-layout", "spaces": [room], "equipment": [panel]}
    step = {"validationType": "button_press", "validationConfig": {"targetId": "air-gauge"}}
    scenario, site = tmp_path / "pack.json", tmp_path / "site"
    scenario.write_text(
        json.dumps({"schema": "facility", "layout": "site/l.json", "steps": [step]})
    )
    site.mkdir()
    (site / "l.json").write_text(json.dumps(layout))

    write_stand_in(tmp_path / "m.glb")
    with pytest.raises(FileProblems, match=r"l\.json:1: .* from this file's folder"):
        db.load_pack(scenario)

    (tmp_path / "m.glb").rename(site / "m.glb")
    sim = db.Simulation(db.load_pack(scenario))
    assert db.Equipment.of(sim.world, "air").load_model("m.glb") == "m.glb"
