"""The facility benchmarks do the work that they say."""

from itertools import islice

import pytest

from drillbay.app.bench.scenes import load_scene
from drillbay.app.bench.tenfold.idle_equipment import copies
from tests.support.command_line import drillbay


def test_a_layout_is_toured_through_each_of_its_spaces():
    scene = load_scene("datacenter")
    plan = scene.pack.scene.floorplan
    spots = [
        tuple(given.head.position[::2])
        for given in islice(scene.inputs(), int(240 * scene.seconds))
    ]
    assert all(any(space.area.holds(spot) for spot in set(spots)) for space in plan.spaces)


def test_copies_of_a_facility_have_all_of_its_equipment_in_places_of_their_own():
    one, two = copies(1).installation.units, copies(2).installation.units
    assert [unit.type.id for unit in two] == 2 * [unit.type.id for unit in one]
    assert len({unit.frame for unit in two}) == len(two)


def test_a_tenfold_benchmark_gives_the_ratio_of_its_two_times():
    data = drillbay("bench", "grading", "--size", 20, "--repeats", 1, "--json").json
    small, large = data["parts"]["both"]["us"]
    assert data["sizes"] == [20, 200]
    assert data["parts"]["both"]["ratio"] == pytest.approx(large / small, abs=0.01)


@pytest.mark.parametrize("flags", [("--save", "a.json"), ("--vr",), ("--size", 6000)])
def test_a_tenfold_benchmark_refuses_what_it_cannot_do(flags):
    ran = drillbay("bench", "grading", *flags)
    assert ran.code == 2
    assert "--size" in ran.err
