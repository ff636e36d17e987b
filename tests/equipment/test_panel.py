"""The pneumatic panel's rules, events and snapshots, alone and in a simulation alike."""

import json
from pathlib import Path

import pytest

import drillbay as db

FILES = Path(__file__).parent / "files"
EVENTS = (
    *("exhaustOpened", "exhaustClosed", "exhaustCloseBlockedByLock"),
    *("panelLocked", "panelUnlocked", "panelSelected", "pressureChecked"),
)
SAVED = dict.fromkeys(("exhaustOpen", "isLocked", "showGhostLockHint", "panelHitboxEnabled"), False)


def listen(panel):
    heard = []
    panel.subscribe(lambda event: heard.append(event["type"]), *EVENTS)
    return heard


def visible(panel):
    return {mesh.name for mesh in panel.meshes()["panel_hitbox"]}


def test_it_starts_closed_and_unlocked_at_60_psi(panel):
    view = SAVED | {"pressure": 60, "subComponentsInteractive": True}
    assert json.dumps(panel.view_model(), sort_keys=True) == json.dumps(view, sort_keys=True)
    assert json.dumps(panel.snapshot()) == json.dumps({"version": 2} | SAVED)
    assert set(panel.parts) == {"exhaust_knob", "lock", "ghost_lock", "gauge", "panel_hitbox"}
    assert (panel.id, panel.interface_version) == ("air", 1)


def test_the_pressure_follows_the_exhaust(panel):
    heard = listen(panel)
    assert (panel.command("openExhaust"), panel.view_model()["pressure"]) == (True, 0)
    assert panel.command("openExhaust")
    assert (panel.command("closeExhaust"), panel.view_model()["pressure"]) == (True, 60)
    assert heard == ["exhaustOpened", "exhaustClosed"]
    with pytest.raises(db.DrillbayError, match='follows from "exhaustOpen"'):
        panel.set("pressure", 30)


def test_the_lock_goes_on_only_over_an_open_exhaust_and_then_holds_it(panel):
    heard = listen(panel)
    order = ("lock", "openExhaust", "lock", "closeExhaust", "unlock", "closeExhaust")
    assert [panel.command(name) for name in order] == [False, True, True, False, True, True]
    assert heard == [
        *("exhaustOpened", "panelLocked", "exhaustCloseBlockedByLock"),
        *("panelUnlocked", "exhaustClosed"),
    ]


def test_a_lock_over_a_closed_exhaust_holds_it_too_and_still_comes_off(panel):
    panel.restore({"isLocked": True})
    heard = listen(panel)
    assert [panel.pick(p) for p in ("exhaust_knob", "lock", "exhaust_knob")] == [False, True, True]
    assert heard == ["panelUnlocked", "exhaustOpened"]


def test_the_ghost_lock_is_picked_unseen_and_shows_with_the_hint(panel):
    panel.load_model()
    panel.set("showGhostLockHint", True)
    assert (visible(panel), panel.pick("ghost_lock")) == ({"", "exhaust_knob", "gauge"}, False)
    panel.pick("exhaust_knob")
    assert "ghost_lock" in visible(panel)
    panel.set("showGhostLockHint", False)
    assert "ghost_lock" not in visible(panel)
    assert [panel.pick(p) for p in ("lock", "ghost_lock", "ghost_lock")] == [False, True, False]
    panel.set("showGhostLockHint", True)
    assert visible(panel) == {"", "exhaust_knob", "gauge", "lock"}


def test_picking_the_gauge_is_a_check_that_changes_nothing(panel):
    heard, before = listen(panel), panel.view_model()
    assert panel.pick("gauge")
    assert (heard, panel.view_model()) == (["pressureChecked"], before)


def test_in_whole_panel_mode_it_is_one_target(panel):
    heard = listen(panel)
    assert not panel.pick("panel_hitbox")
    panel.set("panelHitboxEnabled", True)
    assert panel.command("openExhaust")
    assert [part for part in panel.parts if panel.pick(part)] == ["panel_hitbox"]
    assert heard == ["exhaustOpened", "panelSelected"]
    assert panel.view_model()["subComponentsInteractive"] is False


@pytest.mark.parametrize(
    ("version", "on"),
    [
        (1, {"exhaustOpen", "isLocked"}),
        (2, {"exhaustOpen", "showGhostLockHint", "panelHitboxEnabled"}),
    ],
)
def test_a_stored_snapshot_of_each_version_restores_in_silence(panel, version, on):
    panel.set("panelHitboxEnabled", version == 1)
    heard = listen(panel)
    panel.restore(json.loads((FILES / f"panel-{version}.json").read_bytes()))
    assert panel.snapshot() == {"version": 2} | SAVED | dict.fromkeys(on, True)
    view = panel.view_model()
    assert (view["pressure"], view["subComponentsInteractive"], heard) == (0, version == 1, [])


def test_restoring_takes_any_version_and_defaults_what_is_absent(panel):
    assert all(map(panel.command, ("openExhaust", "lock")))
    panel.restore({"version": 99, "pressure": 5, "isLocked": None, "later": [1]})
    assert (panel.snapshot(), panel.view_model()["pressure"]) == ({"version": 2} | SAVED, 60)


@pytest.mark.parametrize("bad", ["ajar", [True], float("nan")])
def test_a_snapshot_with_an_impossible_value_changes_nothing(panel, bad):
    with pytest.raises(db.DrillbayError, match="isLocked"):
        panel.restore({"exhaustOpen": True, "isLocked": bad})
    assert panel.snapshot() == {"version": 2} | SAVED
