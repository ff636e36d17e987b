import math

import numpy as np
import pytest

from drillbay.autopilot.pilot import Autopilot
from drillbay.components.grab import Grip
from drillbay.formats.loading import load_pack
from drillbay.kernels.rotation import turn_between
from drillbay.sim.simulation import Simulation
from tests.support.bench import make_pack, part, step, thing

MISTAKES = {"sequenceError", "toolError", "safetyViolation", "stepFailed", "hintUsed", "recalled"}


def play(pack):
    """Also holds the autopilot to what a person can do."""
    sim = Simulation(pack)
    pilot, last, taken = Autopilot(sim), None, [None, None]
    while given := pilot.next():
        sim.tick(given)
        for side, hand in enumerate(given.hands):
            holds = sim.world.view(sim.cast.hands[side], Grip).held >= 0
            taken[side] = (taken[side] or hand.grip.frame[1]) if holds else None
            if holds and sim.ticks % 10 == 0:
                assert math.hypot(*turn_between(taken[side], hand.grip.frame[1])) < math.radians(
                    151
                )
            if last:
                assert math.dist(hand.grip.position, last[side]) * 240 < 3.0
        last = [hand.grip.frame[0] for hand in given.hands]
        assert sim.time < 600
    return sim, pilot.stuck


def assert_plays_cleanly(pack):
    sim, stuck = play(pack)
    assert stuck is None
    assert [event.as_dict() for event in sim.events if event.type in MISTAKES] == []
    assert sim.progress.result.outcome == "passed"


def zone(name, position, radius=0.05, kind="snap", **fields):
    return {"id": name, "kind": kind, "position": list(position), "radius": radius, **fields}


def fitting(*others, at=(0.4, 0.1, 0), zones=(), cap=None, **seat):
    objects = [cap or part("cap", (-0.4, 0.03, 0)), *others]
    zones = [zone("seat", at, accepts=["cap"], **seat), *zones]
    return make_pack(objects, [step("fit", "place", "cap", zone="seat")], zones=zones)


def lever(length, torque):
    bar = {"type": "box", "size": [length, 0.02, 0.02], "position": [length / 2, 0, 0]}
    hinge = {"axis": [0, 0, 1], "limits": [-2, 0], "torque": [torque]}
    spec = {"id": "lever", "position": [0, 0.6, 0], "parts": [bar], "hinge": hinge}
    return make_pack([spec], [step("turn", "rotate", "lever", angle=-1.2, tolerance=0.02)])


def slab(name, position, size):
    return thing(name, position, size=size)


CUPBOARD = [
    slab("top", (0.4, 0.25, 0), (0.3, 0.02, 0.3)),
    slab("left", (0.25, 0.12, 0), (0.02, 0.24, 0.3)),
    slab("right", (0.55, 0.12, 0), (0.02, 0.24, 0.3)),
    slab("front", (0.4, 0.12, 0.15), (0.3, 0.24, 0.02)),
]
PLAYABLE = {
    "over a wall": lambda: fitting(slab("wall", (0, 0.25, 0), (0.05, 0.5, 0.8))),
    "round a hazard": lambda: fitting(zones=[zone("hot", (0, 0.1, 0), 0.25, "safety")]),
    "into a cupboard from behind": lambda: fitting(*CUPBOARD),
    "into a solid": lambda: fitting(slab("pump", (0.4, 0.15, 0), (0.3, 0.3, 0.3))),
    "into the bench": lambda: fitting(at=(0.4, -0.1, 0), radius=0.03),
    "upside down": lambda: fitting(rotation=[math.pi, 0, 0], tolerance=0.05, hold=True),
    "past another socket": lambda: fitting(zones=[zone("trap", (0, 0.08, 0), 0.1, hold=True)]),
    "with both hands": lambda: fitting(cap=part("cap", (-0.4, 0.03, 0), mass=4)),
    "far across the room": lambda: fitting(at=(2.5, 0.9, 1.5)),
    "a ring off its shaft": lambda: fitting(
        thing("shaft", (-0.4, 0.2, 0), "cylinder", (0.02, 0.4), rotation=[math.pi / 2, 0, 0]),
        cap=part("cap", (-0.4, 0.2, 0), "torus", (0.04, 0.012)),
    ),
    "a button in a hazard": lambda: make_pack(
        [thing("stop", (0, 0.1, 0))],
        [step("press", "poke", "stop")],
        zones=[zone("hot", (0, 0.1, 0), 0.2, "safety")],
    ),
    "a look behind a screen": lambda: make_pack(
        [thing("seal", (0, 0.1, -0.2)), slab("screen", (0, 0.4, 0), (0.8, 0.8, 0.02))],
        [step("look", "inspect", "seal", seconds=1), step("again", "inspect", "seal", seconds=1)],
    ),
    "three tools and two hands": lambda: make_pack(
        [part(name, (x, 0.03, 0), tool=True) for name, x in (("a", -0.3), ("b", 0), ("c", 0.3))],
        [step(f"s{n}", "grab", name, fields={"tool": name}) for n, name in enumerate("abcabc")],
    ),
    "a stiff lever": lambda: lever(0.3, 12.0),
    "a tiny knob": lambda: lever(0.03, 0.1),
}


@pytest.mark.parametrize("name", PLAYABLE)
def test_it_plays(name):
    assert_plays_cleanly(PLAYABLE[name]())


def random_pack(seed):
    """As an author would write it: things on a loose grid, with no thought for physics."""
    random = np.random.default_rng(seed)
    cells = [(x, z) for x in (-0.55, -0.28, 0.0, 0.28, 0.55) for z in (-0.28, 0.0, 0.28)]
    places = [[x, random.uniform(0.0, 0.2), z] for x, z in random.permutation(cells).tolist()]
    sizes = {"box": 3, "cylinder": 2, "sphere": 1, "capsule": 2, "torus": 2}

    def make(maker, name, **fields):
        shape = random.choice(list(sizes))
        size = sorted(random.uniform(0.008, 0.07, sizes[shape]), reverse=True)
        turn = (random.uniform(-2, 2, 3) * random.integers(2)).tolist()
        return maker(name, places.pop(), shape, size, rotation=turn, **fields)

    bob = {"type": "oscillate", "dir": [0, 1, 0], "amp": 0.02, "speed": 4}
    objects = [make(part, f"p{n}", tool=n == 0) for n in range(3)]
    objects += [make(thing, "f0"), make(thing, "f1", animation=bob), make(thing, "f2")]
    zones = [zone(f"z{n}", places.pop(), random.uniform(0.03, 0.09)) for n in range(3)]
    zones += [zone("hot", places.pop(), 0.1, "safety")]
    buttons = [{"id": f"b{n}", "kind": "toggle", "label": "B"} for n in range(3)]
    panel = {"id": "panel", "position": places.pop(), "rotation": [-0.5, random.uniform(-1, 1), 0]}
    panel["position"][1] += 0.1
    steps = []
    for n in range(8):
        a, b = random.integers(3, size=2)
        kind, target, goal = [
            ("grab", f"p{a}", {}),
            ("place", f"p{a}", {"zone": f"z{b}"}),
            ("place", f"p{a}", {"zone": f"z{b}"}),
            ("inspect", f"{'pf'[b % 2]}{a}", {"seconds": 0.5}),
            ("poke", f"f{a}", {}),
            ("toggle", f"b{a}", {"state": bool(b)}),
        ][random.integers(6)]
        steps.append(step(f"s{n}", kind, target, **goal))
    panels = [{**panel, "width": 0.2, "height": 0.16, "buttons": buttons}]
    return make_pack(objects, steps, zones=zones, panels=panels)


@pytest.mark.parametrize("seed", [*range(12), 218, 525])
def test_it_plays_packs_that_it_has_never_seen(seed):
    assert_plays_cleanly(random_pack(seed))


@pytest.mark.parametrize(
    ("pack", "step_id", "reason"),
    [
        (lambda: fitting(cap=part("cap", (-0.4, 0.03, 0), mass=6)), "fit", "weighs 59 N"),
        (lambda: lever(0.2, 30.0), "turn", "resists with 30.0 N m"),
        (
            lambda: fitting(
                *CUPBOARD, slab("back", (0.4, 0.12, -0.15), (0.3, 0.24, 0.02)), hold=True
            ),
            "fit",
            'no way was found to carry "cap" past',
        ),
    ],
)
def test_it_says_which_step_it_could_not_do_and_why(pack, step_id, reason):
    sim, stuck = play(pack())
    assert (stuck.step, sim.finished) == (step_id, False)
    assert reason in stuck.reason


def test_it_never_writes_to_the_world():
    sim = Simulation(load_pack("loto").pack)
    pilot = Autopilot(sim)
    while not sim.finished:
        before = sim.state_hash() if sim.ticks % 20 == 0 else None
        given = pilot.next()
        assert before in (None, before and sim.state_hash())
        sim.tick(given)
