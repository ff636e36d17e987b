"""The autopilot on missions that it was not tuned for."""

import math
from itertools import product

import pytest

from drillbay.autopilot.pilot import Autopilot
from drillbay.components.pose import Pose
from drillbay.kernels.rotation import turn_between
from drillbay.kernels.vector import add, distance, length
from drillbay.sim.simulation import Simulation
from tests.support.missions import autoplay, goal, task
from tests.support.odd_missions import faults
from tests.support.workbay import NUT, bay, guard, thing, turn


@pytest.mark.parametrize("seed", [2, 7, 10])
def test_it_passes_a_generated_mission_with_no_mistake(seed):
    assert faults(seed) == []


def test_it_turns_in_strokes_that_a_wrist_can_make_and_puts_the_tool_back():
    slot = {"id": "slot", "kind": "snap", "position": [0.4, 1.0, 0.2], "accepts": ["wrench"]}
    sim = Simulation(bay(turn(turns=2), zones=[slot]), difficulty="assessment")
    pilot, wrists = Autopilot(sim), []
    wrench = sim.world.view(sim.cast.rows["wrench"], Pose)
    while (given := pilot.next()) is not None:
        sim.tick(given)
        if sim.ticks % 12 == 0 and distance(wrench.frame[0], NUT) < 0.09:
            wrists += [hand.grip.frame[1] for hand in given.hands if hand.squeeze]
    widest = max(length(turn_between(a, b)) for a in wrists[::3] for b in wrists[::3])
    assert math.radians(25) < widest <= math.radians(150)
    assert sim.mission.state == "COMPLETED"
    assert not sim.mission.assisted
    assert sim.summary()["objects"]["wrench"]["zone"] == "slot"


def stuck(pack):
    sim = Simulation(pack, difficulty="assessment")
    pilot = Autopilot(sim)
    while (given := pilot.next()) is not None:
        sim.tick(given)
    assert sim.mission.running
    return pilot.stuck.step, pilot.stuck.reason


def test_it_stops_short_of_a_task_that_would_break_a_rule_and_names_the_rule():
    isolate = task("isolate", flag="safe", requiresTask="undo")
    step, reason = stuck(bay(turn(), isolate, critical=guard("nut")))
    assert step == "undo"
    assert '"live"' in reason
    assert '"safe"' in reason


def test_it_says_when_a_safety_zone_covers_the_work():
    hot = {"id": "hot", "kind": "safety", "position": NUT, "radius": 0.1}
    assert "safety zone" in stuck(bay(turn(), zones=[hot]))[1]


def test_it_passes_by_an_optional_task_that_would_break_a_rule():
    isolate = task("isolate", flag="safe", requiresTask="take", optional=True)
    take = goal("take", "grab", "wrench", optional=True)
    sim = autoplay(bay(take, isolate, critical=guard("wrench")), "assessment")
    assert sim.mission.state == "COMPLETED"


def test_it_fetches_a_part_from_inside_a_casing_and_works_in_there():
    corners = list(product((-0.4, 0.4), repeat=3))
    faces = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    triangles = [triangle for a, b, c, d in faces for triangle in ((a, b, c), (a, c, d))]
    shell = {"type": "mesh", "points": corners, "triangles": triangles}
    things = [
        {"id": "engine", "parts": [shell], "position": NUT},
        thing("hose", "box", [0.1, 0.02, 0.02], add(NUT, (0.15, 0.0, 0.0)), grabbable=True),
    ]
    bin = {"id": "bin", "kind": "snap", "position": [0.8, 1.0, 0.3], "accepts": ["hose"]}
    scrap = goal("scrap", "place", "hose", {"zone": "bin"})
    sim = autoplay(bay(turn(turns=0.25), scrap, objects=things, zones=[bin]), "assessment")
    assert sim.mission.state == "COMPLETED"
