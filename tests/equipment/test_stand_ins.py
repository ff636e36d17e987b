"""glTF models in the place of a type's own shapes."""

import json

import numpy as np
import pytest

import drillbay as db
from drillbay.formats.equipment.catalogue import builtin_types
from tests.support.command_line import drillbay
from tests.support.panels import PANEL, bench, click, work, write_stand_in


def span(mesh):
    return np.ptp(mesh.positions, axis=0).tolist()


@pytest.mark.parametrize(
    "written", [{}, {"spell": str.upper}, {"key": "ObjectID"}, {"baked": True}], ids=str
)
def test_a_model_with_the_part_ids_stands_in(opened, tmp_path, written):
    panel = opened("a")
    panel.command("openExhaust")
    panel.load_model(write_stand_in(tmp_path / "own.glb", **written))
    meshes = panel.meshes()
    [knob] = meshes["exhaust_knob"]
    assert span(knob) == pytest.approx([0.02, 0.08, 0.02], abs=1e-4)
    assert knob.positions.mean(axis=0) == pytest.approx([-0.1, 0.05, 0.04], abs=1e-4)
    body, *others = meshes["panel_hitbox"]
    assert span(body) == pytest.approx([0.4, 0.3, 0.02], abs=1e-4)
    assert {mesh.name for mesh in others} == {"exhaust_knob", "gauge"}


def test_a_variant_is_loaded_by_name_and_an_unknown_one_gives_the_default(opened, tmp_path):
    write_stand_in(tmp_path / "small.glb")
    text = builtin_types()["pneumatic_panel"].read_text("utf-8")
    own = text.replace('"commands"', '"variants": {"small": "small.glb"}, "commands"')
    (tmp_path / "type.json").write_text(own, "utf-8")
    panel = opened("a", tmp_path / "type.json")
    widths = {
        panel.load_model(n): span(panel.meshes()["panel_hitbox"][0])[0] for n in ("small", "x")
    }
    assert widths == pytest.approx({"small": 0.4, "default": 0.62})


def test_a_missing_part_is_named_and_the_model_is_kept(opened, tmp_path):
    panel, path = opened("a"), write_stand_in(tmp_path / "own.glb", without="ghost_lock")
    with pytest.raises(db.DrillbayError, match='no node for "ghost_lock"'):
        panel.load_model(path)
    assert panel.meshes() == {}
    with pytest.raises(db.DrillbayError, match=r'equipment\[0\].model: .*no node for "ghost_lock"'):
        bench(panel={"model": str(path)})
    with pytest.warns(UserWarning, match="so it has the default"):
        bench(panel={"model": "compact"})


def test_a_trainee_works_a_stand_in_where_its_own_parts_are(tmp_path):
    steps = work("exhaust_knob", value=True), work("lock", value=True), work("gauge")
    model = {"model": str(write_stand_in(tmp_path / "own.glb"))}
    sim = db.Simulation(bench(*steps, panel=model))
    assert sim.world.get("air-ghost_lock", db.Pose).position == pytest.approx([-0.1, 0.42, -0.26])
    for part in ("exhaust_knob", "ghost_lock", "gauge"):
        click(sim, f"air-{part}")
    assert sim.result()["score"] == 100


def test_an_attempt_keeps_the_stand_in(tmp_path):
    model, pack = write_stand_in(tmp_path / "own.glb"), tmp_path / "pack.json"
    equipment = [PANEL | {"model": "own.glb"}]
    pack.write_text(json.dumps({"schema": 1, "equipment": equipment, "steps": [work("gauge")]}))
    attempt = tmp_path / "a.drill"
    assert drillbay("run", pack, "--headless", "--seconds", 0.1, "--record", attempt).code == 0
    model.unlink()
    assert drillbay("replay", attempt, "--verify", "--headless").code == 0
