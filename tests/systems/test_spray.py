"""Clouds of particles, whose columns are written as a plugin would write them."""

import numpy as np
import pytest

from drillbay.components.fluid import PARTICLES, Film, Fluid, Tray, Wet
from drillbay.components.input import Input
from drillbay.kernels.jit import NONE
from drillbay.kernels.particle import Particles, spawn
from drillbay.kernels.spray import OLDEST
from drillbay.sim.simulation import DT, Simulation
from drillbay.systems.fluid import particles
from tests.support.bench import make_pack, thing

FLOOR, VOLUME, DOWN = -0.9, 1e-12, (0.0, -9.81, 0.0)
SHELVES = {
    "low": ((2.0, -0.7, 0.0), (0.4, 0.002, 0.3)),
    "middle": ((2.2, -0.3, 0.1), (0.3, 0.002, 0.5)),
    "high": ((1.8, 0.2, -0.1), (0.3, 0.05, 0.3)),
    "post": ((2.4, 0.6, 0.3), (0.002, 0.4, 0.3)),
}


def cloud(count, *objects, gravity=DOWN):
    """Returns a world, its swarm and its `particle` system."""
    fitting = thing("nut", (-2, 0, 0), scenery=True)
    sim = Simulation(make_pack([fitting, *objects], leaks=[{"id": "leak", "at": "nut"}]))
    sim.tick(Input())
    swarm, draw = sim.world.swarm(PARTICLES), np.random.default_rng(count).uniform
    swarm.set_ages(2 * OLDEST)
    step = particles(gravity, sim.world, DT)
    step()
    columns = Particles(*swarm.arrays())
    for place in draw((1.5, FLOOR, -0.5), (2.5, 1.0, 0.5), (count, 3)):
        spawn(columns, tuple(place), tuple(draw(-3, 3, 3)), VOLUME, NONE)
    return sim, swarm, step


def vectors(swarm, prefix=""):
    return np.stack([swarm[prefix + axis] for axis in "xyz"], axis=1).astype(float)


def crosses(start, end, middle, size, margin):
    half = np.multiply(size, 0.5) + margin
    shares = [(middle + sign * half - start) / (end - start) for sign in (-1, 1)]
    enter, leave = np.minimum(*shares).max(axis=1), np.maximum(*shares).min(axis=1)
    return np.maximum(enter, 0) <= np.minimum(leave, 1)


@pytest.mark.parametrize("gravity", [DOWN, (3.0, -2.0, -4.0)])
@pytest.mark.parametrize("count", [1, 17, 3001])
def test_just_those_whose_move_meets_something_are_stopped(count, gravity):
    shelves = [thing(name, at, size=size, scenery=True) for name, (at, size) in SHELVES.items()]
    sim, swarm, step = cloud(count, *shelves, gravity=gravity)
    for _ in range(30):
        slots, start, velocity = swarm["slot"].copy(), vectors(swarm), vectors(swarm, "v")
        end = start + velocity * DT + np.multiply(gravity, 0.5 * DT * DT)
        step()
        must, may = (
            np.any(
                [crosses(start, end, *shelf, margin) for shelf in SHELVES.values()]
                + [end[:, 1] <= FLOOR + margin],
                axis=0,
            )
            for margin in (-1e-5, 1e-4)
        )
        stopped = ~np.isin(slots, swarm["slot"])
        assert np.all(stopped[must])
        assert np.all(may[stopped])
        _, before, after = np.intersect1d(slots, swarm["slot"], return_indices=True)
        np.testing.assert_allclose(vectors(swarm)[after], end[before], atol=1e-6)
    kept = sim.world.table(Wet)["volume"].sum() + sim.world.table(Film)["landed"].sum()
    assert kept / VOLUME == pytest.approx(count - len(swarm))


@pytest.mark.parametrize("turn", [0.0, 0.5, 1.3])
def test_a_turned_tray_catches_all_that_falls_within_its_rim(turn):
    tray = thing("tray", (2, -0.5, 0), size=(0.001,) * 3, scenery=True, rotation=[0, turn, 0])
    sim, swarm, step = cloud(2000, tray | {"tray": {"size": [0.7, 0.1, 0.3]}})
    swarm["y"][:], swarm["vx"][:], swarm["vy"][:], swarm["vz"][:] = -0.4, 0, -1, 0
    x, z = swarm["x"] - 2.0, swarm["z"].copy()
    across, along = x * np.cos(turn) - z * np.sin(turn), x * np.sin(turn) + z * np.cos(turn)
    within = np.count_nonzero((np.abs(across) <= 0.35) & (np.abs(along) <= 0.15))
    for _ in range(80):
        step()
    assert len(swarm) == 0
    assert sim.world.table(Tray)["volume"].sum() / VOLUME == pytest.approx(within)


@pytest.mark.parametrize("value", [np.nan, np.inf, -np.inf, 1e30])
@pytest.mark.parametrize("column", ["x", "y", "vy", "vz"])
def test_a_wild_value_harms_no_other_particle_and_ends_in_the_books(column, value):
    at, size = (2.0, -0.5, 0.0), (1.2, 0.002, 1.2)
    sim, swarm, step = cloud(40, thing("plate", at, size=size, scenery=True))
    swarm["y"][:], swarm["vx"][:], swarm["vy"][:], swarm["vz"][:] = -0.49, 0, -5, 0
    swarm[column][21] = value
    step()
    assert sim.world.table(Wet)["volume"].sum() / VOLUME > 38.5
    swarm.set_ages(OLDEST)
    removed = sim.world.table(Fluid)["removed"].sum()
    left = len(swarm)
    step()
    assert len(swarm) == 0
    assert sim.world.table(Fluid)["removed"].sum() - removed == pytest.approx(
        left * VOLUME, abs=VOLUME / 100
    )


def test_each_floating_particle_is_removed_in_the_tick_that_it_grows_too_old():
    _, swarm, step = cloud(50, gravity=(0.0, 0.0, 0.0))
    swarm["vx"][:] = swarm["vy"][:] = swarm["vz"][:] = 0
    ticks_left = np.arange(50) * 7 + 0.5
    swarm.set_ages(OLDEST - ticks_left * DT)
    for tick in range(1, 360):
        step()
        expected = OLDEST - (ticks_left[ticks_left > tick] - tick) * DT
        assert np.sort(swarm["age"]) == pytest.approx(np.sort(expected), abs=1e-4)


def test_a_jets_ages_stay_even_when_the_clock_is_set_back():
    sim, swarm, _ = cloud(0)
    for _ in range(round((OLDEST + 0.1) / DT)):
        sim.tick(Input())
    ages = np.sort(swarm["age"][swarm["flow"] > 0])
    assert 0 <= ages[0] < DT < 0.2 < ages[-1]
    assert np.diff(ages) == pytest.approx(1 / 960, abs=1e-5)
