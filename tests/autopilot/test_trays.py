import pytest

from drillbay.autopilot.pilot import Autopilot
from drillbay.components.fluid import Tray
from drillbay.components.pose import Pose
from drillbay.sim.simulation import Simulation
from tests.support.bench import make_pack, part, step, thing

DEPTH = 0.02


def carrying(start, end):
    """The leak has stopped before the tray is asked for, and drips nowhere near."""
    hollow = {"size": [0.3, DEPTH, 0.21], "floor": [0, 0.002 - 0.5 * DEPTH, 0]}
    objects = [
        part("tray", start, size=(0.304, DEPTH + 0.004, 0.214), tray=hollow, scenery=True),
        thing("nut", (2.5, 0, -1), scenery=True),
    ]
    steps = [step("take", "grab", "tray"), step("carry", "place", "tray", zone="stand")]
    zones = [{"id": "stand", "position": list(end), "accepts": ["tray"]}]
    leaks = [{"id": "leak", "at": "nut", "stoppedBy": "take"}]
    sim = Simulation(make_pack(objects, steps, zones=zones, leaks=leaks))
    return sim, sim.cast.rows["tray"]


def test_a_nearly_full_tray_is_carried_without_a_spill():
    sim, row = carrying((-0.4, 0.013, 0.2), (0.3, 0.013, 0.1))
    pilot, tray, volume = Autopilot(sim), sim.world.view(row, Tray), 0.3 * 0.21 * 0.7 * DEPTH
    tray.volume = volume
    while given := pilot.next():
        sim.tick(given)
    assert sim.progress.result.outcome == "passed"
    assert tray.volume == pytest.approx(volume, rel=1e-12)


def test_a_tray_goes_round_the_bench_and_not_under_it():
    sim, row = carrying((1.3, -0.887, 0), (-1.3, -0.887, 0))
    pilot = Autopilot(sim)
    while given := pilot.next():
        sim.tick(given)
        x, _, z = sim.world.view(row, Pose).position
        assert abs(x) > 0.7 or z > 0.4
    assert sim.progress.result.outcome == "passed"
