"""Calm bodies keep their contacts, which must still follow whatever happens to them."""

import pytest

from drillbay.components.body import Repose, Restless
from drillbay.components.pose import Pose
from drillbay.kernels.repose import UNCHANGED
from tests.support.bench import thing
from tests.support.mechanics import Rig, body

G, TOP, HALF = 9.81, 0.3, 0.03


@pytest.fixture
def rig():
    shelf = thing("shelf", (0, TOP - 0.01, 0), size=(0.2, 0.02, 0.2))
    rig = Rig([shelf, body("box", (0, TOP + HALF, 0))])
    world = rig.sim.world
    world.add(world.entity_at(rig.sim.cast.rows["box"]), Restless)
    rig.run(0.5)
    assert rig.view("box", Repose).state == rig.view("shelf", Repose).state == UNCHANGED
    return rig


@pytest.mark.parametrize("moved", ["box", "shelf"])
def test_a_calm_body_falls_when_it_or_its_shelf_is_put_aside(rig, moved):
    rig.view(moved, Pose).position[0] += 0.2
    rig.run(0.1)
    assert rig.body("box").velocity[1] == pytest.approx(-0.1 * G, abs=1e-5)


def test_a_calm_body_follows_a_shelf_that_sinks_by_a_micrometre_a_tick(rig):
    for _ in rig.ticks(4):
        rig.view("shelf", Pose).position[1] -= 1e-6
    assert rig.centre("box")[1] == pytest.approx(TOP + HALF - 960e-6, abs=1.1e-4)


def test_a_body_that_creeps_over_an_edge_falls(rig):
    rig.view("box", Pose).position[0] = 0.097
    for _ in rig.ticks(3):
        rig.view("box", Pose).position[0] += 1e-5
    assert rig.centre("box")[1] < TOP - 0.1


def test_a_kept_contact_bears_the_weight_that_the_body_now_has(rig):
    box = rig.body("box")
    box.mass *= 3
    box.inertia[:] *= 3
    rig.run(0.1)
    assert box.impact == pytest.approx(box.mass * G / 240, rel=1e-4)
