"""Leaks, trays and the film, against closed forms and the books."""

import math
from dataclasses import replace

import numpy as np
import pytest

from drillbay.components.fluid import PARTICLES, Film, Fluid, Leak, Tray, film_grid, film_map
from drillbay.formats.problems import FileProblems
from drillbay.kernels.film import land, spare_for, spread_film
from drillbay.kernels.leak import DRIPPING, REPAIRED, STOPPED
from drillbay.kernels.particle import NECKING
from drillbay.kernels.rotation import about
from drillbay.kernels.tray import holds
from tests.support.bench import Trainee, make_pack, part, step, thing

G, FLOOR, ML = 9.81, -0.9, 1e-6
SPOT = (1.5, FLOOR, 0.3)
FITTING = thing("nut", (1.5, 0, 0), size=(0.04, 0.04, 0.04), scenery=True)
LEVEL = {"slope": [0, 0], "evaporation": 0}


def tray(position=(1.5, FLOOR + 0.025, 0.3), depth=0.05):
    hollow = {"size": [0.3, depth - 0.002, 0.21], "floor": [0, 0.002 - depth / 2, 0]}
    return part("tray", position, size=(0.304, depth, 0.214), tray=hollow, scenery=True)


def leak_pack(*objects, film=LEVEL, zone=SPOT, **leak):
    buttons = [thing(name, (0.1 * n, 0.3, 0), pokeable=True) for n, name in enumerate("abcd")]
    steps = [step(name, "poke", name) for name in "abcd"]
    stages = {"isolatedBy": "a", "stoppedBy": "b", "repairedBy": "c"}
    leaks = [{"id": "leak", "at": "nut", "dir": [0, 0, 1], "zone": "spot", **stages, **leak}]
    zones = [{"id": "spot", "position": list(zone), "accepts": ["nut"], "radius": 0.01}]
    fitting = FITTING | {"grabbable": True}
    return make_pack([fitting, *buttons, *objects], steps, leaks=leaks, zones=zones, film=film)


def books(trainee):
    return trainee.sim.summary()["fluid"]


def assert_balanced(trainee):
    terms = books(trainee)
    emitted = terms.pop("emitted_ml")
    assert sum(terms.values()) == pytest.approx(emitted, rel=1e-9)
    assert min(terms.values()) >= 0
    assert film_map(trainee.sim.world).min() >= 0


def jet(trainee):
    swarm = trainee.sim.world.swarm(PARTICLES)
    rows = np.flatnonzero(swarm["flow"] > 0)
    rows = rows[np.argsort(swarm["age"][rows])]
    names = "age", *dict(PARTICLES.columns + PARTICLES.details)
    return {name: swarm[name][rows].astype(float) for name in names}


def film_of(trainee):
    world = trainee.sim.world
    return world.view(int(world.rows(Film)[0]), Film)


def wet_places(trainee):
    """The x, z and thickness in m of each wet cell."""
    film, cells = film_of(trainee), film_map(trainee.sim.world)
    j, i = np.nonzero(cells)
    x, z = film.corner[0] + (i + 0.5) * film.cell, film.corner[2] + (j + 0.5) * film.cell
    return x, z, cells[j, i] * 1e-9


@pytest.mark.parametrize("zone", [SPOT, (1.1, FLOOR, 0.5), (1.5, FLOOR, 0.03), (2.2, FLOOR, -0.3)])
def test_the_jet_lands_within_a_centimetre_of_its_zone(zone):
    trainee = Trainee(leak_pack(zone=zone, film=LEVEL | {"size": 0.5}))
    trainee.wait(1.0)
    world = trainee.sim.world
    places = world.table(Fluid)["splash_places"][world.rows(Fluid)[0]]
    assert np.linalg.norm(places - zone, axis=1).max() < 0.01


def test_the_jet_is_even_thins_by_continuity_and_breaks_where_it_should():
    trainee = Trainee(leak_pack())
    trainee.wait(1.0)
    found = jet(trainee)
    places = np.stack([found[axis] for axis in "xyz"], axis=1)
    assert np.diff(found["age"]) == pytest.approx(1 / 960, abs=1e-5)
    first = np.linalg.norm(trainee.view("leak", Leak).velocity)
    assert first == pytest.approx(0.7, abs=0.05)
    # The radius of the cylinder that each parcel fills, against Bernoulli and continuity.
    lengths, fall = np.linalg.norm(np.diff(places, axis=0), axis=1), -places[1:, 1]
    radius = np.sqrt(found["volume"][1:] / (math.pi * lengths))
    expected = np.sqrt(5 * ML / (math.pi * np.sqrt(first**2 + 2 * G * fall)))
    assert radius == pytest.approx(expected, rel=0.01)
    falls = -places[:, 1]
    assert falls[found["age"] > NECKING * found["breaks"]].min() > 0.2
    assert 0.3 < falls[found["age"] > found["breaks"]].min() < 0.5
    assert falls[found["age"] < found["breaks"]].max() < 0.51


def test_a_zone_out_of_the_jets_reach_is_a_problem_in_the_pack():
    with pytest.raises(FileProblems, match=r'leaks\[0\].zone: the jet cannot reach "spot"'):
        leak_pack(zone=(3, FLOOR, 0))


def drop_times(trainee, seconds):
    leak, times = trainee.view("leak", Leak), []
    for _ in range(round(240 * seconds)):
        before = leak.swell
        trainee.tick()
        times += [trainee.sim.time] * (leak.swell < before)
    return np.diff(times)


def test_it_dies_away_to_drops_that_the_engine_doubles_then_stops_and_dries():
    trainee = Trainee(leak_pack(thing("engine", (-0.3, 0.3, 0)), engine="engine"))
    leak = trainee.view("leak", Leak)
    trainee.click("a")
    start = leak.flow
    trainee.wait(1.0)
    assert (leak.stage, leak.flow) == (DRIPPING, pytest.approx(start / math.e))
    gaps = drop_times(trainee, 15)
    assert 0.7 <= gaps.min() < gaps.max() <= 1.205
    trainee.click("engine")
    gaps = drop_times(trainee, 8)
    assert 0.35 <= gaps.min() < gaps.max() <= 0.605
    trainee.click("b")
    emitted = leak.emitted
    trainee.wait(2)
    assert (leak.stage, leak.emitted, leak.streak) == (STOPPED, emitted, 1)
    trainee.click("c")
    assert (leak.stage, leak.streak) == (REPAIRED, 0)
    assert_balanced(trainee)


def test_63_ml_raise_the_tray_by_a_millimetre_and_none_reaches_the_floor():
    trainee = Trainee(leak_pack(tray(), flow=21))
    trainee.wait(1)
    before = trainee.view("tray", Tray).level
    trainee.wait(3)
    assert trainee.view("tray", Tray).level - before == pytest.approx(0.001, rel=1e-3)
    assert trainee.sim.summary()["reached_floor_ml"] == 0


def test_a_full_tray_overflows_at_its_rim():
    trainee = Trainee(leak_pack(tray((1.5, FLOOR + 0.005, 0.3), depth=0.01), flow=200))
    trainee.wait(5)
    trainee.click("a")
    trainee.click("b")
    trainee.wait(3)
    assert trainee.view("tray", Tray).level == pytest.approx(0.008, rel=1e-3)
    assert trainee.sim.summary()["reached_floor_ml"] > 400
    assert_balanced(trainee)


@pytest.mark.parametrize("slopes", [(0, 0), (0.05, 0.1), (0.4, 0), (0.3, -0.5), (0.02, 3)])
def test_what_a_tipped_tray_holds_is_the_volume_under_its_surface(slopes):
    x, z = np.meshgrid(*((np.arange(1000) + 0.5) / 1000 * side for side in (0.3, 0.21)))
    depths = np.maximum(0.05 - abs(slopes[0]) * x - abs(slopes[1]) * z, 0)
    assert holds((0.3, 0.05, 0.21), *slopes) == pytest.approx(depths.mean() * 0.063, rel=1e-3)


def test_a_tray_that_is_tipped_spills_down_to_a_wedge():
    trainee = Trainee(leak_pack(tray((1.5, -0.3, -0.6)), flow=0.01))
    trainee.view("tray", Tray).volume = 1500 * ML
    trainee.grab((1.5, -0.3, -0.6))
    trainee.move((1.5, -0.3, -0.6), 6, about((0.0, 0.0, 1.0), 0.4))
    trainee.wait(3)
    wedge = 0.5 * 0.048 * 0.048 / math.tan(0.4) * 0.21
    assert trainee.view("tray", Tray).volume == pytest.approx(wedge, rel=0.03)


def test_a_tray_sloshes_at_the_period_of_its_first_mode():
    trainee = Trainee(leak_pack(tray((1.5, -0.3, -0.6)), flow=0.01))
    held, tilts = trainee.view("tray", Tray), []
    held.volume, held.level, held.tilt = 0.02 * 0.063, 0.02, (0.05, 0)
    for _ in range(720):
        trainee.tick()
        tilts.append(held.tilt[0])
    wave = math.pi / 0.3
    period = 2 * math.pi / math.sqrt(G * wave * math.tanh(wave * 0.02))
    assert 2 * np.diff(np.flatnonzero(np.diff(np.sign(tilts)))) / 240 == pytest.approx(
        period, rel=0.03
    )


def test_a_tray_that_is_swung_up_the_jet_catches_all_that_it_sweeps():
    trainee = Trainee(leak_pack(tray((1.5, -0.8, 0.02)) | {"mass": 0.05}, zone=(1.5, FLOOR, 0.021)))
    trainee.grab((1.64, -0.8, 0.02))
    trainee.wait(1)
    trainee.move((1.64, -0.15, 0.02), 0.25)
    assert trainee.position("tray")[1] > -0.2
    assert jet(trainee)["y"].min() > trainee.position("tray")[1] - 0.03


def test_a_tray_wipes_the_floor_and_is_emptied_only_away_and_after_the_repair():
    trainee = Trainee(leak_pack(tray((0.9, FLOOR + 0.025, 0.9)), flow=30))
    held = trainee.view("tray", Tray)
    trainee.wait(3)
    trainee.grab((0.9, FLOOR + 0.025, 0.9))
    trainee.move((1.5, FLOOR + 0.026, 0.3))
    trainee.release()
    trainee.wait(1)
    x, z, _ = wet_places(trainee)
    assert not ((np.abs(x - 1.5) < 0.14) & (np.abs(z - 0.3) < 0.095)).any()
    for name in "abc":
        trainee.click(name)
    trainee.wait(1)
    caught, wiped = held.volume, books(trainee)["removed_ml"]
    trainee.wait(1)
    assert (held.volume, wiped > 20) == (caught, True)
    trainee.grab((1.5, FLOOR + 0.025, 0.3))
    trainee.move((0.9, -0.5, 0.9), 3)
    trainee.wait(3)
    assert held.volume == 0
    assert books(trainee)["removed_ml"] - wiped == pytest.approx(caught / ML, rel=0.02)
    assert_balanced(trainee)


@pytest.mark.parametrize("obstacle", ["plate", "hand"])
def test_liquid_does_not_pass_through_what_it_hits(obstacle):
    plate = thing("plate", (1.5, -0.4, 0.02), size=(0.3, 0.002, 0.3), scenery=True)
    trainee = Trainee(leak_pack(*[plate] * (obstacle == "plate"), zone=(1.5, FLOOR, 0.021)))
    if obstacle == "hand":
        trainee.appear((1.5, -0.4, 0.025))
    for _ in range(20):
        trainee.wait(0.1)
        assert jet(trainee)["y"].min() > -0.4
    assert books(trainee)["clinging_ml"] == pytest.approx(2, abs=0.06)
    assert books(trainee)["floor_ml"] > 3
    assert_balanced(trainee)


def puddle(seconds, **film):
    trainee = Trainee(leak_pack(film=LEVEL | film))
    record, grid = film_of(trainee), film_grid(trainee.sim.world)
    land(record, grid, SPOT[0], SPOT[2], 50 * ML)
    films, spare = trainee.sim.world.table(Film)[record.row :], spare_for(grid)

    def run(seconds):
        for _ in range(round(240 * seconds)):
            spread_film(films, grid, spare, (0.0, -G, 0.0), 1 / 240)
        assert grid.min() >= 0
        return wet_places(trainee)

    return run(seconds), run, trainee


def test_a_puddle_on_a_level_floor_is_round_and_stops_spreading():
    (x, z, _), run, trainee = puddle(90)
    cell, radius = film_of(trainee).cell, math.sqrt(50 * ML / (math.pi * 4e-4))
    x, z = x - x.mean(), z - z.mean()
    sectors = (np.arctan2(z, x) // (math.pi / 8)).astype(int)
    reaches = [np.hypot(x, z)[sectors == each].max() for each in range(-8, 8)]
    assert reaches == pytest.approx([radius] * 16, abs=cell)
    assert len(run(60)[0]) == len(x)


def test_a_puddle_runs_downhill():
    (x, z, depths), _, _ = puddle(30, slope=[0.03, -0.015])
    moved = np.average(x, weights=depths) - SPOT[0], np.average(z, weights=depths) - SPOT[2]
    assert moved[0] > 0.05
    assert moved[1] / moved[0] == pytest.approx(-0.5, abs=0.1)


def test_a_puddle_evaporates_by_its_area_until_nothing_is_wet():
    (x, _, _), run, trainee = puddle(60, cells=64)
    film = film_of(trainee)
    film.evaporation = 1e-6
    run(1)
    assert film.evaporated == pytest.approx(len(x) * film.cell**2 * 1e-6, rel=0.06)
    film.evaporation = 1e-4
    assert len(run(5)[0]) == 0
    assert (film.wet.tolist(), film.evaporated) == ([0] * 4, pytest.approx(50 * ML, rel=1e-6))


def test_every_millilitre_is_booked_after_ten_minutes_with_a_full_pool_at_the_films_edge():
    plate = thing("plate", (1.5, -0.5, 0.24), size=(0.2, 0.01, 0.02), scenery=True)
    film = {"size": 0.6, "cells": 64, "centre": [1.5, 0.05]}
    pack = leak_pack(plate, tray((1.5, FLOOR + 0.005, 0.3), depth=0.01), film=film)
    small = replace(pack.scene.fluid, most_particles=100)
    trainee = Trainee(replace(pack, scene=replace(pack.scene, fluid=small)))
    trainee.wait(600)
    assert len(trainee.sim.world.swarm(PARTICLES)) >= 88
    assert film_of(trainee).beyond > 0
    assert books(trainee)["emitted_ml"] == pytest.approx(3000, rel=1e-5)
    assert [term for term, ml in books(trainee).items() if ml == 0] == ["removed_ml"]
    assert_balanced(trainee)


def test_a_particles_handle_follows_it_and_dies_with_it():
    trainee = Trainee(leak_pack())
    trainee.wait(0.5)
    swarm = trainee.sim.world.swarm(PARTICLES)
    row = int(swarm["age"].argmin())
    member, age = swarm.member(row), swarm["age"][row]
    trainee.wait(0.25)
    assert swarm.row_of(member) != row
    assert swarm["age"][swarm.row_of(member)] == pytest.approx(age + 0.25, abs=1e-4)
    trainee.wait(0.5)
    assert swarm.row_of(member) is None


def test_a_snapshot_resumes_the_liquid_exactly():
    first, second = Trainee(leak_pack()), Trainee(leak_pack())
    first.wait(1)
    second.wait(0.2)
    second.sim.restore(first.sim.snapshot())
    first.wait(0.5)
    second.wait(0.5)
    assert first.sim.state_hash() == second.sim.state_hash()


def test_what_runs_off_a_part_in_a_tray_stays_in_the_tray():
    cube = thing("cube", (1.5, FLOOR + 0.032, 0.3), scenery=True)
    hollow = tray() | {
        "primitive": None,
        "parts": [{"size": [0.3, 0.002, 0.21], "position": [0, -0.024, 0]}],
    }
    trainee = Trainee(leak_pack(hollow, cube))
    trainee.wait(5)
    assert books(trainee)["tray_ml"] > 19
    assert books(trainee)["floor_ml"] < 1


@pytest.mark.parametrize("one_object", [False, True])
def test_run_off_goes_over_what_stands_below_and_down_a_slope(one_object):
    shapes = [
        {"size": [0.06, 0.06, 0.06], "position": [0, 0.04, 0]},
        {"size": [0.5, 0.01, 0.5], "rotation": [0, 0, 0.3]},
    ]
    groups = [shapes] if one_object else [[shape] for shape in shapes]
    at = {"position": [1.5, -0.5, 0.03], "scenery": True}
    things = [{"id": f"thing-{n}", "parts": parts, **at} for n, parts in enumerate(groups)]
    trainee = Trainee(leak_pack(*things, zone=(1.5, FLOOR, 0.03)))
    trainee.wait(4)
    x, _, depths = wet_places(trainee)
    assert np.average(x, weights=depths) == pytest.approx(1.5 - 0.25 * math.cos(0.3), abs=0.03)


def test_a_puddle_flows_round_a_tray_that_stands_in_it():
    trainee = Trainee(leak_pack(tray((1.5, FLOOR + 0.025, 0.45)), flow=30))
    trainee.wait(8)
    _, z, _ = wet_places(trainee)
    assert (books(trainee)["removed_ml"], z.max() > 0.4) == (0, True)
    assert_balanced(trainee)


def test_drops_hang_under_the_outlet_of_a_long_pipe():
    pipe = thing("pipe", (1.5, 0.3, 0), "cylinder", (0.02, 1), rotation=[0, 0, math.pi / 2])
    trainee = Trainee(leak_pack(pipe, at="pipe", outlet=[0, -0.4, 0.02]))
    trainee.tick()
    assert trainee.view("leak", Leak).underside == pytest.approx((-0.02, -0.4, 0), abs=1e-3)


def test_a_finer_map_gives_the_same_puddle():
    areas = []
    for cells in (64, 256):
        trainee = Trainee(leak_pack(film=LEVEL | {"size": 0.8, "cells": cells}, flow=20))
        trainee.wait(3)
        pooled = wet_places(trainee)[2] > 2e-4  # Spatter wets a whole cell, however large.
        areas.append(pooled.sum() * film_of(trainee).cell ** 2)
    assert areas[1] == pytest.approx(areas[0], rel=0.05)


def test_a_zone_that_two_leaks_share_counts_while_either_sprays():
    leaks = [{"id": id, "at": "nut", "hazards": ["spray"]} for id in ("live", "mended")]
    leaks[1]["isolatedBy"] = "a"
    buttons = [thing(name, (0.1 * n, 0.3, 0), pokeable=True) for n, name in enumerate("ab")]
    zones = [{"id": "spray", "kind": "safety", "position": [0.5, 0.3, 0]}]
    steps = [step(name, "poke", name) for name in "ab"]
    trainee = Trainee(make_pack([FITTING, *buttons], steps, leaks=leaks, zones=zones))
    trainee.click("a")
    trainee.appear((0.5, 0.3, 0))
    assert len(trainee.events("safetyViolation")) == 1


@pytest.mark.parametrize("height", [0.01, 0.3])
def test_run_off_finds_a_way_past_what_abuts_its_nearest_edge(height):
    shelf = thing("shelf", (1.6, -0.5, 0.03), size=(0.3, 0.01, 0.4), scenery=True)
    beside = thing("beside", (1.4, -0.5, 0.03), size=(0.1, height, 0.6), scenery=True)
    trainee = Trainee(leak_pack(shelf, beside, zone=(1.5, FLOOR, 0.03)))
    trainee.wait(4)
    assert books(trainee)["floor_ml"] > 13


def test_a_drop_from_an_outlet_on_top_still_hangs_below():
    trainee = Trainee(leak_pack(outlet=[0, 0.02, 0]))
    trainee.tick()
    assert trainee.view("leak", Leak).underside[1] == pytest.approx(-0.02, abs=1e-3)
