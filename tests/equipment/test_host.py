"""What every piece of equipment offers its host."""

import json
import subprocess
import sys

import numpy as np
import pytest

import drillbay as db
from drillbay.formats.equipment.catalogue import builtin_types
from tests.support.facilities import CABINET
from tests.support.panels import PANEL, bench, click


def test_an_id_gives_the_same_instance_until_it_is_disposed_of(opened):
    first, other = opened("a"), opened("b")
    first.command("openExhaust")
    assert opened("a") is first
    assert not other.view_model()["exhaustOpen"]
    with pytest.raises(db.DrillbayError, match="already open with another type"):
        opened("a", CABINET)
    first.dispose()
    with pytest.raises(db.DrillbayError, match="disposed of"):
        first.snapshot()
    again = opened("a")
    first.dispose()
    assert (opened("a"), again.view_model()["exhaustOpen"]) == (again, False)


def test_a_view_listener_is_called_at_once_and_at_each_settled_change(panel):
    views, events = [], []
    stop_views, stop_events = panel.subscribe_view(views.append), panel.subscribe(events.append)
    panel.command("lock")
    panel.command("openExhaust")
    panel.pick("gauge")
    assert [(v["exhaustOpen"], v["pressure"]) for v in views] == [(False, 60), (True, 0)]
    stop_events(), stop_events()
    heard = len(events)
    panel.restore({})
    stop_views()
    panel.command("openExhaust")
    assert (len(views), len(events), events[0]["type"]) == (3, heard, "blocked")


def test_a_listener_that_raises_or_cancels_does_not_disturb_the_others(panel):
    heard = []
    panel.subscribe(lambda event: stop_second(), "exhaustOpened")
    stop_second = panel.subscribe(lambda event: heard.append("second"), "exhaustOpened")
    panel.subscribe(lambda event: 1 / 0, "exhaustOpened")
    panel.subscribe(lambda event: heard.append("last"), "exhaustOpened")
    with pytest.warns(RuntimeWarning, match='"air", raised ZeroDivisionError'):
        assert panel.command("openExhaust")
    assert heard == ["last"]


def test_what_a_listener_commands_is_heard_in_order(panel):
    heard = []
    panel.subscribe(lambda event: panel.command("lock"), "exhaustOpened")
    panel.subscribe(lambda event: heard.append(event["type"]), "exhaustOpened", "panelLocked")
    panel.command("openExhaust")
    assert heard == ["exhaustOpened", "panelLocked"]


def test_listeners_that_answer_each_other_for_ever_are_cut_short(panel):
    panel.subscribe(lambda event: panel.pick("exhaust_knob"), "exhaustOpened", "exhaustClosed")
    with pytest.warns(RuntimeWarning, match="for ever"):
        panel.command("openExhaust")


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda p: p.command("openExhuast"), 'Did you mean "openExhaust"'),
        (lambda p: p.pick("guage"), 'Did you mean "gauge"'),
        (lambda p: p.set("locked", "ajar"), "no value"),
        (lambda p: p.subscribe(print, "panelLock"), 'Did you mean "panelLocked"'),
        (lambda p: p.subscribe("panelLocked"), "no listener"),
        (lambda p: p.restore("{}"), "not a snapshot"),
        (lambda p: db.Equipment.open("b", "pneumatic"), 'Did you mean "pneumatic_panel"'),
        (lambda p: db.Equipment.open("b", "absent.json"), "absent.json"),
        (lambda p: db.Equipment.open("b", {"parts": []}), "needs at least one part"),
    ],
)
def test_a_mistake_is_refused_with_its_mend(opened, call, said):
    with pytest.raises(db.DrillbayError, match=said):
        call(opened("a"))


def test_a_custom_type_keeps_its_covers_and_rules(opened, tmp_path):
    (tmp_path / "cabinet.json").write_text(json.dumps(CABINET), encoding="utf-8-sig")
    cabinet = opened("c", tmp_path / "cabinet.json")
    assert [cabinet.pick(part) for part in ("drive", "door", "drive")] == [False, True, True]
    assert [cabinet.set(*each) for each in (("locked", True), ("on", True))] == [True, False]
    assert cabinet.set("screen", 22) and cabinet.set("volts", 229.5)  # noqa: PT018
    view = cabinet.view_model()
    assert [view[key] for key in ("drive", "power", "screen", "volts")] == [
        True,
        False,
        "22",
        229.5,
    ]


@pytest.mark.parametrize("type", builtin_types())
def test_every_built_in_type_is_worked_saved_restored_and_drawn(opened, type):
    worked, other = opened("a", type), opened("a2", type)
    for part in worked.parts:
        worked.pick(part)
    other.restore(json.loads(json.dumps(worked.snapshot())))
    assert other.view_model() == worked.view_model()
    assert (worked.meshes(), worked.load_model("no such variant")) == ({}, "default")
    meshes = worked.meshes()
    assert set(worked.parts) <= set(meshes)
    assert all(m.triangles.max() < len(m.positions) for each in meshes.values() for m in each)


def test_all_but_drawing_needs_no_gl_and_compiles_nothing():
    program = """
import sys, numba.core.dispatcher as dispatcher
dispatcher.Dispatcher.compile = None
import drillbay as db
panel = db.Equipment.open("air", "pneumatic_panel")
assert panel.pick("exhaust_knob") and panel.command("lock") and panel.load_model()
panel.restore(panel.snapshot())
sys.exit("moderngl" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_a_trainee_and_a_host_work_the_same_panel_and_no_other():
    sim = db.Simulation(bench(equipment=[PANEL, PANEL | {"id": "b", "position": [1, 0.5, -0.3]}]))
    panel, heard = db.Equipment.of(sim.world, "air"), []
    assert db.Equipment.of(sim.world, "air") is panel
    panel.subscribe(heard.append, "panelLocked", "exhaustOpened", "panelSelected")
    sim.step(ticks=120)
    panel.command("openExhaust")
    for id in ("b-exhaust_knob", "air-ghost_lock"):
        click(sim, id)
    panel.set("panelHitboxEnabled", True)
    click(sim, "air-lock")
    assert [e["type"] for e in heard] == ["exhaustOpened", "panelLocked", "panelSelected"]
    assert (heard[0]["t"], panel.view_model()["isLocked"]) == (0.5, True)
    assert all(event in sim.events for event in heard)


def test_a_finger_that_puts_the_lock_on_does_not_take_it_off_again():
    sim = db.Simulation(bench())
    panel, given = db.Equipment.of(sim.world, "air"), sim.standing()
    panel.command("openExhaust")
    for depth in (*np.linspace(0.15, 0.06, 30), *[0.06] * 120, *np.linspace(0.06, 0.15, 30)):
        given.right.move_to(sim.world.get("air-lock", db.Pose).position + (0, 0, depth))
        sim.step(given)
    assert [e["type"] for e in sim.events if e["type"].startswith("panel")] == ["panelLocked"]


def test_restoring_a_simulation_tells_view_listeners_and_repeats_no_event():
    sim = db.Simulation(bench())
    panel, views, events = db.Equipment.of(sim.world, "air"), [], []
    panel.command("openExhaust")
    then = sim.snapshot()
    panel.command("lock")
    panel.subscribe_view(lambda view: views.append(view["isLocked"]))
    panel.subscribe(events.append, "exhaustOpened", "panelLocked")
    sim.restore(then)
    click(sim, "air-ghost_lock")
    assert (views, [e["type"] for e in events]) == ([True, False, True], ["panelLocked"])


def test_a_simulated_unit_s_meshes_are_where_it_stands(opened):
    sim, alone = db.Simulation(bench()), opened("a")
    placed = db.Equipment.of(sim.world, "air")
    alone.load_model()
    for each in (placed, alone):
        each.command("openExhaust")
    sim.step(ticks=120)
    [there], [here] = (each.meshes()["exhaust_knob"] for each in (placed, alone))
    assert there.positions == pytest.approx(here.positions + PANEL["position"], abs=1e-5)


def test_a_plugin_listens_and_commands_but_cannot_forge_or_write_while_looking():
    plugin, refusals = db.Plugin("host"), []

    @plugin.setup
    def begin(world):
        panel = db.Equipment.of(world, "air")
        panel.subscribe(lambda event: panel.command("lock"), "exhaustOpened")
        for name in ("panelLocked", "hotspotChanged"):
            with pytest.raises(db.DrillbayError, match="cannot name"):
                world.emit(name, object="air")
            refusals.append(name)

    @plugin.system("before_physics")
    def hint(world, dt):
        if world.ticks == 0:
            db.Equipment.of(world, "air").set("showGhostLockHint", True)

    @plugin.measure
    def locked(world):
        with pytest.raises(db.DrillbayError, match="read-only"):
            db.Equipment.of(world, "air").command("unlock")
        return db.Equipment.of(world, "air").view_model()["isLocked"]

    sim = db.Simulation(bench(plugins=[plugin]))
    click(sim, "air-exhaust_knob")
    assert (sim.result()["measures"], len(refusals)) == ({"host.locked": 1.0}, 2)
    assert next(e["t"] for e in sim.events if e["type"] == "hotspotChanged") == 1 / 240
