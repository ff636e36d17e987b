"""Cutting a bed with a vessel's mouth, against the volume that the mouth sweeps."""

import math

import numpy as np
import pytest

from drillbay.components.input import Input
from drillbay.components.regolith import Regolith, dug_depths, removed_mass
from drillbay.components.vessel import Vessel
from drillbay.kernels.rotation import about
from drillbay.sim.simulation import Simulation
from tests.support.bench import make_pack
from tests.support.sampling import (
    BED,
    BORE,
    DENSITY,
    MOUTH,
    PICKUP,
    START,
    SURFACE,
    core,
    imbalance,
    lid,
    sampler,
    vial,
)


def coast(rate, speed, dip=0.0, spin=0.0):
    """A weightless vial, too heavy to slow, crosses the bed along +x with its mouth half under."""
    place = (-0.2 - MOUTH * math.cos(dip), SURFACE + MOUTH * math.sin(dip), 0.0)
    motion = {"velocity": [speed, 0, 0], "spin": [0, spin, 0], "dynamic": True}
    heavy = vial(place, rotation=[0, 0, -math.pi / 2 - dip], **motion) | {"mass": 1000}
    sim = Simulation(make_pack([BED, heavy, lid((0, 1, 0))], gravity=0), rate=rate)
    for _ in range(round(0.4 / speed * rate)):
        sim.tick(Input())
    assert imbalance(sim) < 1e-12
    return removed_mass(sim.world, sim.cast.rows["bed"])


def test_a_corer_takes_the_cylinder_that_it_sweeps():
    trainee = sampler()
    core(trainee, 0.03)
    swept = DENSITY * math.pi * BORE**2 * 0.03
    assert trainee.view("vial", Vessel).contents == pytest.approx(PICKUP * swept, rel=0.05)
    assert trainee.view("vial", Vessel).spilled == pytest.approx((1 - PICKUP) * swept, rel=0.05)
    assert imbalance(trainee.sim) < 1e-12


@pytest.mark.parametrize("dip", [0.0, 0.5, -0.5])
def test_a_scoop_cuts_a_groove_of_its_own_section(dip):
    groove = 0.5 * math.pi * BORE**2 * math.cos(dip) * 0.3
    assert coast(240, 0.5, dip) == pytest.approx(DENSITY * groove, rel=0.03)


def test_the_cut_depends_on_neither_the_speed_nor_the_tick_rate():
    """The vial also turns, by the same angle along the same path."""
    runs = [(240, 0.5), (480, 0.5), (960, 0.5), (240, 8.0)]
    masses = [coast(rate, speed, 0.5, spin=speed) for rate, speed in runs]
    assert masses == pytest.approx([masses[2]] * 4, rel=0.005)


def test_a_vial_that_backs_through_the_bed_cuts_nothing():
    trainee = sampler()
    trainee.grab(START)
    trainee.move((0.25, 0.4, 0.0), 0.5, about((0.0, 0.0, 1.0), -math.pi / 2))
    trainee.move((0.25, SURFACE, 0.0), 0.3)
    trainee.move((-0.25, SURFACE, 0.0), 0.5)
    assert trainee.view("bed", Regolith).changes == 0


def test_a_full_vial_spills_the_rest_and_no_cut_passes_the_bottom_of_the_bed():
    trainee = sampler()
    core(trainee, 0.07)
    trainee.move((0.0, SURFACE - 0.03, 0.0), 0.5, about((0.0, 0.0, 1.0), -math.pi / 2))
    trainee.move((0.09, SURFACE - 0.03, 0.0), 0.5)
    vessel = trainee.view("vial", Vessel)
    assert vessel.contents == pytest.approx(DENSITY * math.pi * BORE**2 * 0.078, abs=1e-15)
    assert np.max(dug_depths(trainee.sim.world, trainee.sim.cast.rows["bed"])) == 0.05
    assert imbalance(trainee.sim) < 1e-12
