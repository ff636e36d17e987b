"""A mission's lockwire and pin."""

import math
from itertools import pairwise

import pytest

from drillbay.components.pick import Pointer
from drillbay.components.pose import Pose
from drillbay.components.visual import Visual
from drillbay.sim.simulation import Simulation
from tests.support.leaks import thing
from tests.support.missions import Technician, autoplay, goal, load_mission, phase, task

RING, HOLE, SLOT = (0.0, 1.2, -0.3), (0.3, 1.1, -0.37), (-0.3, 0.91, -0.25)
DEPTH = (0.0, 0.0, -0.03)
TABLE = thing("table", "box", [1.2, 0.9, 0.6], [0, 0.45, -0.4])
BLOCK = thing("block", "box", [0.1, 0.1, 0.1], [0.3, 1.1, -0.45])
CUTTERS = thing("cutters", "cutters", [0.16], [-0.45, 0.91, -0.2], tool=True)
ZONES = [
    {"id": id, "position": place, "radius": 0.05, "accepts": ["pin"]}
    for id, place in (("hole", HOLE), ("slot", SLOT))
]


def rig(tasks, *objects, zones=(), **fx):
    """Each task waits for the one before it."""
    world = {"objects": [TABLE, BLOCK, *objects], "zones": list(zones), "fx": fx}
    tasks = [tasks[0], *(b | {"requiresTask": a["id"]} for a, b in pairwise(tasks))]
    phases = phase("BRIEFING", *tasks, task("end", completesPhase=True))
    return load_mission(phases, world=world).pack


def wired(*tasks, **fields):
    ring = thing("wire", "torus", [0.02, 0.001], RING, **fields)
    return rig(tasks, ring, CUTTERS, wire={"object": "wire", "cutTask": "cut"})


def pinned(tasks, place=HOLE, bound=(("task", "in"), ("removeTask", "out")), **fields):
    pin = thing("pin", "pin", [0.004, 0.09], place, rotation=[math.pi / 2, 0, 0], **fields)
    fx = {"object": "pin", "depth": DEPTH, **dict(bound)}
    return rig(tasks, pin, zones=ZONES if fields.get("grabbable") else (), pin=fx)


def shown(sim, id):
    return not sim.world.view(sim.cast.rows[id], Visual).hidden


def heights(sim):
    return [sim.world.view(sim.cast.rows[f"@tail-{n}"], Pose).position[1] for n in (0, 1)]


def pin_depth(sim):
    """In mm."""
    x, y, z = sim.summary()["objects"]["pin"]["position"]
    assert (x, y) == pytest.approx(HOLE[:2])
    return round(1e3 * (HOLE[2] - z), 3)


def test_a_cut_ring_vanishes_and_two_tails_fall_freely_onto_the_table():
    hand = Technician(wired(task("cut")))
    ids = "wire", "@tail-0", "@tail-1"
    assert [shown(hand.sim, id) for id in ids] == [True, False, False]
    hand.answer("cut")
    assert [shown(hand.sim, id) for id in ids] == [False, True, True]
    hand.wait(0.2 - 1 / 240)
    assert heights(hand.sim) == pytest.approx([RING[1] - 0.5 * 9.81 * 0.2**2] * 2, abs=1e-3)
    hand.wait(0.5)
    assert heights(hand.sim) == pytest.approx([0.901] * 2)


def test_a_cut_wire_is_no_longer_pointed_at_or_touched():
    hand = Technician(wired(task("cut"), pokeable=True))
    pointer = hand.sim.world.view(hand.sim.cast.hands[1], Pointer)
    hand.click("wire")
    assert pointer.target == hand.sim.cast.rows["wire"]
    hand.answer("cut")
    before = len(hand.sim.events)
    hand.click("wire")
    assert pointer.target != hand.sim.cast.rows["wire"]
    hand.touch("wire")
    assert len(hand.sim.events) == before


def test_a_wire_that_is_pulled_off_leaves_the_hand():
    hand = Technician(wired(goal("cut", "grab", "wire"), grabbable=True))
    hand.grab("wire")
    hand.wait(1.0)
    assert (hand.done, shown(hand.sim, "wire")) == (["cut"], False)
    assert hand.object("wire")["state"] == "parked"


def test_a_later_task_on_the_wire_brings_it_back():
    cut = goal("cut", "poke", "wire", {"tool": "cutters"})
    pack = wired(cut, task("work"), goal("relock", "poke", "wire"))
    sim = autoplay(pack, until=lambda sim: sim.mission.is_done("BRIEFING:cut"))
    assert not shown(sim, "wire")
    sim = autoplay(pack)
    assert sim.finished
    assert shown(sim, "wire")


def test_a_fixed_pin_slides_in_and_out_as_it_is_poked():
    hand = Technician(pinned([goal("in", "poke", "pin"), goal("out", "poke", "pin")]))
    for depth in (30.0, 0.0):
        hand.click("pin")
        hand.wait(0.5)
        assert pin_depth(hand.sim) == depth
    assert hand.done == ["in", "out"]


def test_a_pin_slides_at_an_even_pace():
    hand = Technician(pinned([task("in"), task("out")]))
    hand.answer("in")
    hand.wait(0.2 - 1 / 240)
    assert pin_depth(hand.sim) == 15.0


def test_a_pin_with_only_a_removal_starts_in():
    hand = Technician(pinned([task("out")], bound={"removeTask": "out"}))
    hand.wait(0.5)
    assert pin_depth(hand.sim) == 0.0
    hand.answer("out")
    hand.wait(0.5)
    assert pin_depth(hand.sim) == -30.0


PUT_IN = goal("in", "place", "pin", {"zone": "hole"})
WAYS = {
    "place, place": [PUT_IN, task("work"), goal("out", "place", "pin", {"zone": "slot"})],
    "place, grab": [PUT_IN, task("work"), goal("out", "grab", "pin")],
    "place, poke": [PUT_IN, task("work"), goal("out", "poke", "pin")],
    "poke after a place": [
        PUT_IN | {"id": "put"}, goal("in", "poke", "pin"), task("work"), task("out"),
    ],
    "grab before a place": [
        goal("in", "grab", "pin"), PUT_IN | {"id": "put"}, task("work"), task("out"),
    ],
}  # fmt: skip


@pytest.mark.parametrize("tasks", WAYS.values(), ids=WAYS)
def test_a_carried_pin_goes_in_at_its_hole_and_every_task_can_still_be_done(tasks):
    depths = {}

    def watch(sim):
        if "in" not in depths and sim.mission.is_done("BRIEFING:work"):
            depths["in"] = pin_depth(sim)

    sim = autoplay(pinned(tasks, SLOT, grabbable=True), until=watch)
    assert (sim.finished, depths) == (True, {"in": 30.0})
    pin = sim.summary()["objects"]["pin"]
    if pin["state"] != "held":
        assert pin["position"] == pytest.approx({"hole": HOLE, "slot": SLOT}[pin["zone"]])


def test_a_pin_that_is_taken_out_early_follows_the_hand_and_goes_in_again():
    hand = Technician(pinned([task("in"), task("out")], grabbable=True))
    hand.answer("in")
    hand.wait(0.5)
    hand.grab("pin")
    hand.move((0.3, 1.1, -0.2))
    hand.wait(0.3)
    assert hand.object("pin")["position"] == pytest.approx((0.3, 1.1, -0.2), abs=0.005)
    hand.move(HOLE)
    hand.let_go()
    hand.wait(0.5)
    assert pin_depth(hand.sim) == 30.0


def test_a_presented_attempt_shows_the_pin_in_and_the_wire_cut():
    ring, pin = (
        thing("wire", "torus", [0.02, 0.001], RING),
        thing("pin", "pin", [0.004, 0.09], HOLE),
    )
    fx = {"wire": {"object": "wire", "cutTask": "do"}, "pin": {"object": "pin", "task": "do"}}
    hand = Technician(pack := rig([task("do")], ring, pin, **fx))
    hand.answer("do")
    hand.wait(1.0)
    sim = Simulation(pack)
    sim.present(hand.sim.ticks, hand.sim.sample(), list(hand.sim.events[len(sim.events) :]))
    assert (shown(sim, "wire"), pin_depth(sim)) == (False, 30.0)
    assert heights(sim) == pytest.approx([0.901] * 2)
