"""Turning a nut with a tool, by strokes of the wrist."""

import math

import pytest

from drillbay.kernels.rotation import about, from_euler, multiply, turn_between
from drillbay.kernels.vector import X, Y, Z, add, distance, length, unit
from drillbay.scenario.mission.tools import turn_by_itself, turns_done
from drillbay.scenario.stage import Stage
from tests.support.missions import task
from tests.support.workbay import NUT, Mechanic, bay, cut, guard, thing, turn

AUTHORED = from_euler((0.0, 0.0, math.pi / 2))
OPENS = {"turns": 1, "travel": 0.012, "openTask": "CORRECTIVE_ACTION:undo"}


def at_the_nut(*tasks, **fields):
    mechanic = Mechanic(bay(*(tasks or [turn()]), **fields))
    mechanic.bring("wrench", NUT)
    return mechanic


def turns(mechanic, id="undo"):
    sim = mechanic.sim
    return turns_done(Stage(sim.world, sim.cast), sim.mission.tasks[f"CORRECTIVE_ACTION:{id}"])


@pytest.mark.parametrize("pivot", [None, NUT], ids=["rolled in place", "swung round the nut"])
def test_four_quarter_strokes_with_free_returns_make_one_turn(pivot):
    mechanic = at_the_nut()
    mechanic.strokes(3, pivot=pivot)
    assert turns(mechanic) == pytest.approx(0.75, abs=1e-3)
    assert mechanic.done == []
    mechanic.strokes(1, pivot=pivot)
    assert (mechanic.done, mechanic.mistakes) == (["undo"], [])


@pytest.mark.parametrize(("dir", "sense"), [("ccw", 1), ("cw", -1)])
@pytest.mark.parametrize("axis", [X, Y, unit((1.0, -2.0, 3.0))])
def test_anticlockwise_is_right_handed_about_the_axis_and_the_other_way_does_nothing(
    axis, dir, sense
):
    mechanic = at_the_nut(turn(dir=dir), nut={"axis": list(axis)})
    mechanic.twist(-sense * 100, axis)
    assert turns(mechanic) == 0.0
    mechanic.twist(sense * 72, axis)
    assert turns(mechanic) == pytest.approx(0.2, abs=1e-3)
    expected = multiply(about(axis, sense * math.radians(72)), AUTHORED)
    assert length(turn_between(expected, tuple(mechanic.object("nut")["orientation"]))) < 1e-3


def test_holding_still_shaking_and_twisting_about_other_axes_turn_nothing():
    mechanic = at_the_nut()
    mechanic.wait(0.5)
    mechanic.strokes(20, 3.0, seconds=0.025)
    for axis in (Y, Z):
        mechanic.strokes(1, axis=axis)
    assert turns(mechanic) == 0.0


def test_the_tool_stays_on_the_nut_while_the_wrist_rolls_and_follows_a_hand_that_leaves():
    mechanic = at_the_nut()
    mechanic.twist(150)  # which takes the handle deep into the engine
    # Its end is 0.1 m from its middle, and the nut lies half its width in from there.
    assert distance(mechanic.object("wrench")["position"], NUT) == pytest.approx(0.085, abs=1e-3)
    mechanic.twist(-150)
    away = add(NUT, (0.0, 0.0, 0.4))
    mechanic.move(away)
    mechanic.wait(0.3)
    assert distance(mechanic.object("wrench")["position"], away) < 0.005
    mechanic.strokes(1)
    assert turns(mechanic) == pytest.approx(150 / 360, abs=1e-3)


def test_the_nut_backs_off_by_its_travel_and_is_torqued_home_with_a_click():
    tighten = turn("tighten", turns=0.5, dir="cw", torque=True, requiresTask="undo")
    mechanic = at_the_nut(turn(), tighten, nut=OPENS | {"torqueTask": "CORRECTIVE_ACTION:tighten"})
    mechanic.strokes(2)
    assert mechanic.object("nut")["position"] == pytest.approx(add(NUT, (0.006, 0, 0)), abs=1e-5)
    mechanic.strokes(1)
    mechanic.twist(90)
    assert mechanic.object("nut")["position"] == pytest.approx(add(NUT, (0.012, 0, 0)))
    assert not mechanic.events("torqueClick")
    mechanic.strokes(1, -90)
    mechanic.twist(-90)
    mechanic.wait(0.1)
    assert mechanic.sim.buzz(1) == 1.0
    assert mechanic.object("nut")["position"] == pytest.approx(NUT)
    assert [click["step"] for click in mechanic.events("torqueClick")] == ["tighten"]
    assert (mechanic.done, mechanic.mistakes) == (["undo", "tighten"], [])


def test_each_eighth_of_a_turn_is_felt_and_heard():
    mechanic, buzzes = at_the_nut(), []
    for degree in range(1, 141):
        before = mechanic.sim.buzz(1)
        mechanic.twist(1.0, seconds=1 / 240)
        buzzes += [degree] * (mechanic.sim.buzz(1) > before)
    assert buzzes == [45, 90, 135]
    assert [event["cue"] for event in mechanic.events("ratcheted")] == ["click"] * 3


def test_a_nut_whose_task_waits_does_not_turn_and_says_what_comes_first():
    mechanic = at_the_nut(cut(), turn(requiresTask="cut"))
    mechanic.strokes(1, pivot=NUT)
    assert turns(mechanic) == 0.0
    errors = mechanic.events("proceduralError")
    assert [(e["reason"], e["first"]) for e in errors] == [("sequence", "CORRECTIVE_ACTION:cut")]
    assert mechanic.mistakes == ["proceduralError"]


def test_a_tool_that_is_on_the_nut_as_its_task_opens_turns_it():
    mechanic = at_the_nut(task("ready"), turn(turns=0.25, requiresTask="ready"))
    mechanic.answer("ready")
    mechanic.wait(0.05)
    mechanic.strokes(1)
    assert mechanic.done == ["ready", "undo"]


def test_a_guarded_nut_is_not_turned_in_a_guided_run():
    mechanic = at_the_nut(task("isolate", flag="safe"), turn(), critical=guard("nut"))
    mechanic.strokes(1, pivot=NUT)
    assert turns(mechanic) == 0.0
    assert set(mechanic.mistakes) == {"criticalWarning"}


def test_with_no_nut_effect_each_target_turns_about_its_own_axis():
    cap = thing("cap", "cylinder", [0.03, 0.02], [0.3, 1.32, -0.35])
    mechanic = Mechanic(
        bay(turn(turns=0.25), turn("uncap", "cap", turns=0.5), objects=[cap], nut=None)
    )
    mechanic.bring("wrench", tuple(cap["position"]))
    mechanic.twist(90, Y)
    assert (turns(mechanic), turns(mechanic, "uncap")) == (0.0, pytest.approx(0.25, abs=1e-3))


def test_a_nut_can_be_set_turning_by_itself():
    mechanic = Mechanic(bay(turn(), nut=OPENS))
    sim = mechanic.sim
    turn_by_itself(Stage(sim.world, sim.cast), sim.mission.task, 2.0)
    mechanic.wait(0.25)
    assert turns(mechanic) == pytest.approx(0.5)
    mechanic.wait(0.25)
    assert mechanic.done == ["undo"]


def test_a_snapshot_in_mid_stroke_goes_on_bit_for_bit():
    mechanic = at_the_nut()
    mechanic.twist(60)
    snapshot, given, hashes = mechanic.sim.snapshot(), mechanic.input.copy(), []
    for _ in range(2):
        mechanic.strokes(4)
        hashes.append(mechanic.sim.state_hash())
        mechanic.sim.restore(snapshot)
        mechanic.input.values[:] = given.values
    assert hashes[0] == hashes[1]


def test_a_presented_attempt_shows_the_nut_backed_off():
    mechanic = at_the_nut(nut=OPENS)
    mechanic.strokes(4)
    sim, shown = mechanic.sim, Mechanic(mechanic.sim.pack)
    shown.sim.present(sim.ticks, sim.sample(), list(sim.events)[len(shown.sim.events) :])
    assert shown.object("nut")["position"] == pytest.approx(add(NUT, (0.012, 0, 0)))
