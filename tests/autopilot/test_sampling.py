"""The autopilot scoops, seals, throws and catches in packs that it was not tuned on."""

import math

import pytest

from drillbay.autopilot.pilot import Autopilot
from drillbay.sim.simulation import Simulation
from tests.support.bench import make_pack, part, step, thing
from tests.support.sampling import BED, imbalance, lid, vial

STEPS = [
    step("collect", "collect", "vial", mass=0.04),
    step("seal", "seal", "vial"),
    step("throw", "throw", "vial", rise=0.1),
    step("catch", "catch", "vial", rise=0.4),
]
FILM = {
    "id": "bed",
    "position": [0.1, 0.012, 0],
    "rotation": [0, 0.6, 0],
    "regolith": {"size": [0.08, 0.012, 0.2]},
}
LAYOUTS = {
    "a thin bed on Earth": ([FILM, vial((-0.2, 0.04, 0.1)), lid((0.3, 0.005, 0.1))], 9.81),
    "all upside down": (
        [BED, vial(rotation=[math.pi, 0, 0]), lid(rotation=[0, 0, math.pi])],
        1.62,
    ),
    "a stiff loose lid": ([BED, vial(seal={"distance": 0.002, "force": 15}), lid()], 1.62),
    "a capping station": (
        [BED, vial(seal={"distance": 0.002, "angle": 0.05, "force": 15}), lid(grabbable=False)],
        3.71,
    ),
}


def play(objects, steps, gravity):
    sim = Simulation(make_pack(objects, steps, gravity=gravity))
    pilot = Autopilot(sim)
    while given := pilot.next():
        sim.tick(given)
    return sim, pilot.stuck


@pytest.mark.parametrize("layout", LAYOUTS)
def test_it_does_the_whole_job_with_no_mistake(layout):
    objects, gravity = LAYOUTS[layout]
    sim, stuck = play(objects, STEPS, gravity)
    assert stuck is None
    assert {event.type for event in sim.progress.notices} == {"stepPassed"}
    assert sim.summary()["objects"]["vial"]["contents_kg"] >= 0.04
    assert imbalance(sim) < 1e-12


@pytest.mark.parametrize(
    ("objects", "goal", "said"),
    [
        ([part("ball", (0, 0.03, 0))], step("s", "throw", "ball", rise=3.0), "8.1 m/s"),
        ([part("ball", (0, 0.03, 0), mass=3)], step("s", "catch", "ball"), "too heavy"),
        ([vial(seal={"force": 40}), lid(grabbable=False)], STEPS[1], "40 N"),
        (
            [BED, thing("case", (0, 0.2, 0), size=(0.5, 0.2, 0.4)), vial(), lid()],
            STEPS[0],
            "no stroke",
        ),
    ],
)
def test_it_says_why_it_cannot(objects, goal, said):
    assert said in play(objects, [goal], 9.81)[1].reason
