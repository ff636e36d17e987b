"""A mission's catcher."""

import math

import numpy as np
import pytest

from drillbay.components.fluid import Film, Tray, film_map
from tests.support.leaks import (
    CATCHER,
    FLOW,
    SHELF,
    SPOT,
    TUB,
    Fitter,
    basin,
    bay,
    thing,
    write_tub,
)
from tests.support.missions import autoplay, goal

FILL = {"w": 0.3, "h": 0.21, "area": 0.063, "depth": 0.05}
TRAY = {"object": "basin", "zone": "spot", "radius": 0.18, "floorY": 0.004, "fill": FILL}
PLACE = goal("place", "place", "basin", {"zone": "spot"})


def level(fitter):
    """In mm."""
    return 1e3 * fitter.sim.world.view(fitter.sim.cast.rows["basin"], Tray).level


def wet_within(fitter, low, high):
    """The share of the floor's cells that are wet, between two distances from the zone."""
    world = fitter.sim.world
    film = world.view(world.rows(Film).item(0), Film)
    x, z = (film.corner[k] + (np.arange(film.cells) + 0.5) * film.cell - SPOT[k] for k in (0, 2))
    apart = np.hypot(x, z[:, None])
    return (film_map(world)[(low <= apart) & (apart < high)] > 0).mean()


FORMS = {
    "cylinder": (basin(SPOT), CATCHER, math.pi * 0.2**2),
    "box": (basin(SPOT, "box", [0.31, 0.05, 0.22]), TRAY, 0.063),
    "flat box": (basin(SPOT, "box", [0.3, 0.01, 0.21]), TRAY | {"floorY": 0}, 0.063),
    "box with a radius": (basin(SPOT, "box", [0.4, 0.08, 0.4]), CATCHER, 0.16),
    "bare": (basin(SPOT, "box", [0.306, 0.05, 0.206]), {"object": "basin", "zone": "spot"}, 0.06),
    "sphere": (basin((0.1, 0.2, -0.17), "sphere", [0.2]), CATCHER, math.pi * 0.2**2),
    "torus": (
        basin(SPOT, "torus", [0.18, 0.02], rotation=[math.pi / 2, 0, 0]), CATCHER, math.pi * 0.2**2,
    ),
    "fixed": (thing("basin", "cylinder", [0.2, 0.08], (0.1, 0.0, -0.17)), CATCHER, math.pi * 0.04),
}  # fmt: skip


@pytest.mark.parametrize(("shape", "catcher", "area"), FORMS.values(), ids=FORMS)
def test_any_primitive_catches_it_all_and_its_level_is_volume_over_area(shape, catcher, area):
    fitter = Fitter(bay(shape, catcher=catcher))
    fitter.wait(1.0)
    assert fitter.gain(2.0)["tray"] == pytest.approx(2.0 * FLOW, abs=0.02)
    assert fitter.sim.summary()["reached_floor_ml"] == 0.0
    assert level(fitter) == pytest.approx(1e-3 * fitter.fluid["tray"] / area)


@pytest.mark.parametrize(
    ("form", "area"), [({}, 0.06), ({"z_up": True}, 0.06), ({"hollow": False}, 0.314 * 0.234)]
)
def test_the_autopilot_carries_a_model_whose_hollow_is_measured_or_made(tmp_path, form, area):
    where = write_tub(tmp_path / "tub.glb", **form)
    loaded = bay(TUB, tasks=[PLACE], catcher={"object": "basin"}, **where)
    assert any("no hollow" in str(each) for each in loaded.warnings) == ("hollow" in form)
    sim = autoplay(loaded.pack, until=lambda sim: sim.mission.is_done("BRIEFING:vent"))
    tray = sim.world.view(sim.cast.rows["basin"], Tray)
    assert tray.volume > 1e-6 * FLOW
    assert tray.level == pytest.approx(tray.volume / area, rel=1e-4)


def test_it_catches_in_the_hand():
    fitter = Fitter(bay())
    fitter.grab("basin")
    fitter.move((SHELF[0], 0.4, SHELF[2]))
    fitter.move((SPOT[0], 0.4, SPOT[2] + 0.08), seconds=1.0)
    fitter.wait(1.0)
    assert fitter.object("basin")["state"] == "held"
    assert fitter.gain(1.0)["tray"] == pytest.approx(FLOW, abs=0.02)


def test_a_round_one_wipes_a_round_patch_and_empties_only_away_from_the_repair():
    fitter = Fitter(bay(floorSlope=[0, 0]))
    fitter.wait(30.0)
    fitter.carry("basin", SPOT)
    fitter.wait(4.0)
    assert (wet_within(fitter, 0.0, 0.195), wet_within(fitter, 0.215, 0.235)) == (0.0, 1.0)
    assert fitter.fluid["removed"] > 0.4 * math.pi * 200**2 / 1e3  # 0.4 mm deep
    fitter.answer("repair")
    fitter.wait(1.0)
    assert fitter.gain(0.5)["tray"] == 0.0 < fitter.fluid["tray"]
    fitter.carry("basin", SHELF)
    left = fitter.fluid["tray"]
    fitter.wait(1.0)
    assert fitter.fluid["tray"] == pytest.approx((left + 10.0) * math.exp(-0.2) - 10.0, abs=0.01)
    fitter.wait(5.0)
    assert fitter.fluid["tray"] == 0.0


def test_it_keeps_what_it_has_caught_until_the_repair():
    fitter = Fitter(bay(basin(SPOT)))
    fitter.wait(2.0)
    fitter.answer("vent")
    fitter.wait(1.0)
    caught = fitter.fluid["tray"]
    fitter.carry("basin", SHELF)
    assert fitter.fluid["tray"] == caught > FLOW


def test_it_overflows_at_its_depth():
    cup = CATCHER | {"radius": 0.03, "height": 0.004}
    fitter = Fitter(bay(basin(SPOT, size=[0.03, 0.02]), catcher=cup))
    fitter.wait(7.0)
    assert level(fitter) == pytest.approx(4.0, abs=0.25)
    assert fitter.fluid["floor"] > FLOW


@pytest.mark.parametrize("top", [0.0, 0.5])
def test_a_zone_that_would_sink_it_is_lifted_so_that_it_stands(top):
    stand = [thing("stand", "box", [0.6, top, 0.6], [SPOT[0], top / 2, SPOT[2]])] if top else []
    pack = bay(*stand, spot=(SPOT[0], top + 0.005, SPOT[2]), tasks=[PLACE]).pack
    sim = autoplay(pack, until=lambda sim: sim.mission.is_done("BRIEFING:vent"))
    assert sim.summary()["objects"]["basin"]["position"][1] == pytest.approx(top + 0.04)
    assert sim.summary()["fluid"]["tray_ml"] > FLOW


def test_a_part_that_is_dropped_in_it_lies_on_its_bottom():
    ball = thing("ball", "sphere", [0.01], [SHELF[0], 0.3, SHELF[2]], grabbable=True)
    fitter = Fitter(bay(ball))
    fitter.grab("ball")
    fitter.let_go()
    fitter.wait(1.5)
    assert fitter.object("ball")["position"][1] == pytest.approx(0.013, abs=0.002)
