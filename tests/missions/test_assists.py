"""TAKE, DO, the pull, the double-tap and guided placement."""

import math

import pytest

from drillbay.components.input import Command
from drillbay.kernels.hand import THUMB_TIP
from drillbay.kernels.rotation import UPRIGHT
from drillbay.kernels.vector import add
from drillbay.sim.simulation import Simulation
from tests.support.desk import Desk
from tests.support.missions import Technician, autoplay, goal, task
from tests.support.workshop import (
    CUT,
    FIT,
    ISOLATE,
    NUT,
    PICK_UP,
    PRESS,
    SEAT,
    UNTHREAD,
    guard,
    slot_position,
    workshop,
)

HAND = (0.3, 1.25, 0.3)


def at(trainee, name):
    return pytest.approx(tuple(trainee.object(name)["position"]), abs=1e-3)


def assists(trainee):
    return [(event["assist"], event["step"]) for event in trainee.events("assistUsed")]


def tap(trainee, name, times, gap=0.1):
    """From a metre away, and high enough to see over the front row."""
    down = (-math.sin(math.pi / 8), 0.0, 0.0, math.cos(math.pi / 8))
    trainee.hand.place((add(trainee.object(name)["position"], (0.0, 0.7, 0.7)), down))
    trainee.wait(0.05)
    for pull in (1.0, 0.0) * times:
        trainee.hand.trigger = pull
        trainee.wait(gap)


def test_take_brings_the_tool_to_the_hand_where_it_waits_to_be_gripped():
    trainee = Technician(workshop(UNTHREAD))
    trainee.appear(HAND)
    trainee.command(Command.TAKE)
    trainee.wait(2.0)
    assert at(trainee, "wrench") == HAND
    assert assists(trainee) == [("take", "unthread")]
    assert trainee.sim.summary()["assisted"]
    trainee.hand.squeeze = 1.0
    trainee.wait(0.1)
    assert [event["object"] for event in trainee.events("grabbed")] == ["wrench"]


def test_a_closed_hand_catches_what_it_asked_for_which_passes_a_grab():
    trainee = Technician(workshop(PICK_UP))
    trainee.hand.squeeze = 1.0
    trainee.appear(HAND)
    trainee.command(Command.TAKE)
    trainee.wait(1.2)
    assert trainee.done == ["pick_up"]


def test_on_the_desktop_take_hangs_the_part_before_the_camera_and_a_click_leaves_it_there():
    desk = Desk(workshop(FIT))
    given = desk.sim.input.copy()
    given.command = Command.TAKE
    desk.sim.tick(given)
    desk.wait(1.2)
    hanging = desk.position("hose")
    assert all(0.3 < share < 0.8 for share in desk.cursor(hanging))
    assert math.dist(hanging, desk.camera.frame[0]) < 0.7
    desk.click(hanging)
    desk.settle()
    desk.wait(0.6)
    assert desk.events("released")
    assert desk.position("hose") == pytest.approx(hanging, abs=0.005)
    desk.place("hose", "seat")
    desk.until(lambda: desk.events("stepPassed"))


def test_one_pinch_from_afar_pulls_a_part_to_the_hand():
    trainee = Technician(workshop(PRESS))
    tap(trainee, "caps", 1)
    trainee.wait(1.2)
    assert at(trainee, "caps") == trainee.hand.grip.frame[0]
    assert assists(trainee) == [("take", "press")]


@pytest.mark.parametrize(
    "step", [goal("look", "inspect", "pin"), goal("stow", "place", "pin", {"zone": "pin-slot"})]
)
def test_tapping_twice_to_inspect_or_confirm_a_part_does_not_pull_it(step):
    trainee = Technician(workshop(step))
    tap(trainee, "pin", 2)
    trainee.wait(1.0)
    assert trainee.done == [step["id"]]
    assert not assists(trainee)


def pinch(trainee, position, gaps):
    """A bare hand whose straight fingers point along -Z, and end at `position`."""
    hand = trainee.hand
    hand.place((add(position, (0.0, 0.0, 0.05)), UPRIGHT))
    hand.tracked = True
    for gap, seconds in gaps:
        for joint in range(len(hand.joints)):
            hand.joints[joint] = add(position, (0.0, 0.0, 0.02 * (-joint % 5)))
        hand.joints[THUMB_TIP] = add(position, (gap, 0.0, 0.0))
        trainee.wait(seconds)


def test_a_bare_hand_that_keeps_its_pinch_catches_the_part_that_it_pulled():
    trainee = Technician(workshop(PRESS))
    pinch(trainee, add(slot_position("caps"), (0.0, 0.0, 0.8)), [(0.05, 0.1), (0.0, 1.2)])
    assert [event["object"] for event in trainee.events("grabbed")] == ["caps"]


def test_two_pinches_on_a_part_within_reach_are_a_double_tap_though_each_picks_it_up():
    trainee = Technician(workshop(FIT))
    pinch(trainee, slot_position("hose"), [(0.05, 0.1), (0.0, 0.1), (0.05, 0.1), (0.0, 1.2)])
    assert trainee.done == ["fit"]
    assert assists(trainee) == [("doubleTap", "fit")]


def test_a_double_tap_draws_a_rigging_pin_out_of_its_hole():
    rig = goal("rig", "place", "hose", {"zone": "seat"})
    stow = goal("stow", "place", "hose", {"zone": "hose-slot"}, requiresTask="rig")
    tasks = {"task": "SAFETY_SETUP:rig", "removeTask": "SAFETY_SETUP:stow"}
    pin = {"object": "hose", "depth": [0, 0, -0.03], **tasks}
    trainee = Technician(workshop(rig, stow, fx={"pin": pin}))
    for _ in range(2):
        tap(trainee, "hose", 2)
        trainee.wait(1.5)
    assert trainee.done == ["rig", "stow"]


def test_two_slow_taps_are_a_pull_and_no_double_tap():
    trainee = Technician(workshop(FIT))
    tap(trainee, "hose", 2, gap=0.4)
    trainee.wait(1.0)
    assert assists(trainee) == [("take", "fit")]
    assert not trainee.done


def test_do_works_a_control_as_a_finger_would_and_confirms_one_that_is_already_set():
    again = goal("again", "toggle", "breaker", {"state": False}, requiresTask="isolate")
    trainee = Technician(workshop(ISOLATE, again, PRESS))
    for _ in range(3):
        trainee.command(Command.DO)
    assert trainee.done == ["isolate", "again", "press"]
    assert [event["object"] for event in trainee.events("poked")] == ["breaker"] * 2 + ["test"]
    assert assists(trainee) == [("do", "isolate"), ("do", "again"), ("do", "press")]
    assert trainee.object("breaker")["state"] == "off"


def test_do_confirms_a_part_that_is_in_place_and_moves_none_that_is_not():
    trainee = Technician(workshop(FIT, goal("stow", "place", "pin", {"zone": "pin-slot"})))
    trainee.command(Command.DO, 1)
    trainee.command(Command.DO, 2)
    assert [event["reason"] for event in trainee.events("refused")] == ["notInPlace"]
    assert trainee.done == ["stow"]
    assert assists(trainee) == [("do", "stow")]


def test_a_double_tap_flies_the_part_into_its_seat():
    trainee = Technician(workshop(FIT))
    tap(trainee, "hose", 2)
    trainee.wait(1.0)
    assert trainee.done == ["fit"]
    assert assists(trainee) == [("doubleTap", "fit")]
    assert at(trainee, "hose") == SEAT
    assert trainee.object("hose")["state"] == "snapped"


@pytest.mark.parametrize(("step", "tool"), [(CUT, "cutters"), (UNTHREAD, "wrench")])
def test_a_double_tapped_tool_does_its_step_and_goes_back_to_its_slot(step, tool):
    trainee = Technician(workshop(step))
    tap(trainee, tool, 2)
    trainee.wait(6.0)
    assert trainee.done == [step["id"]]
    assert at(trainee, tool) == slot_position(tool)
    trainee.grab(tool)
    assert trainee.events("grabbed")


def test_the_nut_backs_off_stroke_by_stroke_under_a_double_tapped_wrench():
    trainee = Technician(workshop(UNTHREAD))
    tap(trainee, "wrench", 2)
    trainee.wait(2.0)
    assert 0.002 < trainee.object("nut")["position"][0] < 0.01
    assert not trainee.done
    trainee.wait(3.0)
    assert at(trainee, "nut") == add(NUT, (0.012, 0.0, 0.0))


@pytest.mark.parametrize("fps", [5, 20, 144])
def test_a_double_click_is_a_double_tap(fps):
    desk = Desk(workshop(FIT), fps)
    point = desk.handle("hose")
    desk.click(point)
    desk.wait(0.12)
    desk.click(point)
    desk.until(lambda: desk.events("stepPassed"))
    assert [event["assist"] for event in desk.events("assistUsed")] == ["doubleTap"]


def test_two_separate_clicks_are_no_assist():
    desk = Desk(workshop(FIT))
    for _ in range(2):
        desk.click(desk.handle("hose"))
        desk.wait(1.0)
    assert len(desk.events("grabbed")) == 2
    assert not desk.events("assistUsed")


def test_only_the_current_step_can_be_double_tapped():
    trainee = Technician(workshop(PRESS, FIT))
    tap(trainee, "hose", 2)
    trainee.wait(1.5)
    assert not trainee.done
    assert ("doubleTap", "fit") not in assists(trainee)


def test_in_an_assessment_nothing_assists_unless_the_option_is_on():
    trainee = Technician(workshop(FIT, PRESS), "assessment")
    trainee.command(Command.TAKE, 1)
    trainee.command(Command.DO, 2)
    tap(trainee, "hose", 2)
    trainee.wait(1.0)
    assert [event["reason"] for event in trainee.events("refused")] == ["assistsOff"] * 2
    assert at(trainee, "hose") == slot_position("hose")
    assert not trainee.progress.assisted

    trainee = Technician(workshop(PRESS, assists=True), "assessment")
    trainee.command(Command.DO)
    assert trainee.done == ["press"]


def use(trainee, assist):
    if assist == "doubleTap":
        tap(trainee, "wrench", 2)
    elif assist == "pull":
        tap(trainee, "wrench", 1)
    else:
        trainee.command(Command[assist])
    trainee.wait(0.6)


@pytest.mark.parametrize(
    ("assist", "step", "guarded"),
    [
        ("TAKE", UNTHREAD, "wrench"),
        ("pull", UNTHREAD, "wrench"),
        ("doubleTap", UNTHREAD, "nut"),
        ("DO", PRESS, "test"),
    ],
)
def test_no_assist_gets_round_a_critical_rule(assist, step, guarded):
    pack = workshop(step, then=[ISOLATE], critical=guard(guarded), assists=True)
    guided, assessed = Technician(pack), Technician(pack, "assessment")
    for trainee in (guided, assessed):
        trainee.command(Command.HINT, 1)
        use(trainee, assist)
        assert not trainee.done
        assert at(trainee, "wrench") == slot_position("wrench")
    assert guided.events("criticalWarning")
    assert guided.progress.running
    assert assessed.progress.state == "FAILED_CRITICAL"


@pytest.mark.parametrize("interruption", ["recall", "grab", "phase"])
def test_an_interrupted_tool_stops_its_work_and_can_be_used_again(interruption):
    trainee = Technician(workshop(UNTHREAD | {"optional": True}))
    tap(trainee, "wrench", 2)
    trainee.wait(1.5)
    if interruption == "grab":
        trainee.grab("wrench")
        trainee.move(HAND)
        trainee.let_go()
    if interruption == "phase":
        trainee.answer("sign")
    else:
        trainee.command(Command.RECALL)
    trainee.wait()
    stopped = trainee.object("nut")["position"]
    trainee.wait(1.5)
    assert trainee.object("nut")["position"] == stopped
    assert "unthread" not in trainee.done
    assert at(trainee, "wrench") == slot_position("wrench")
    before = len(trainee.events("grabbed"))
    trainee.grab("wrench")
    assert len(trainee.events("grabbed")) == before + 1


def test_a_fetched_part_that_was_never_used_goes_home_as_its_phase_ends():
    trainee = Technician(workshop(FIT | {"optional": True}))
    trainee.appear(HAND)
    trainee.command(Command.TAKE)
    trainee.wait(1.2)
    trainee.answer("sign")
    trainee.wait(1.2)
    assert at(trainee, "hose") == slot_position("hose")


def test_a_snapshot_in_mid_flight_goes_on_bit_for_bit():
    pack = workshop(UNTHREAD)
    trainee, twin = Technician(pack), Simulation(pack)
    tap(trainee, "wrench", 2)
    twin.restore(trainee.sim.snapshot())
    for _ in range(1400):
        trainee.wait()
        twin.tick(trainee.input)
    assert trainee.done == ["unthread"]
    assert twin.state_hash() == trainee.sim.state_hash()


def carry_to(trainee, short):
    trainee.grab("hose")
    trainee.move(add(slot_position("hose"), (0.0, 0.25, 0.0)))
    trainee.move(add(SEAT, (0.0, 0.0, short)), UPRIGHT, seconds=1.0)
    trainee.wait(0.5)


def test_the_current_seat_draws_its_part_in_from_14_cm_and_marks_nothing():
    trainee = Technician(workshop(FIT))
    carry_to(trainee, 0.15)
    assert not trainee.done
    trainee.move(add(SEAT, (0.0, 0.0, 0.13)))
    trainee.wait(0.5)
    assert trainee.done == ["fit"]
    assert at(trainee, "hose") == SEAT
    assert not trainee.progress.assisted


@pytest.mark.parametrize(
    ("tasks", "difficulty"), [((FIT,), "assessment"), ((task("first"), FIT), "guided")]
)
def test_no_other_seat_attracts(tasks, difficulty):
    trainee = Technician(workshop(*tasks), difficulty)
    carry_to(trainee, 0.1)
    assert not trainee.events("snapped")


def test_the_autopilot_places_parts_under_guidance_with_no_assist():
    back = goal("back", "place", "hose", {"zone": "hose-slot"}, requiresTask="fit")
    sim = autoplay(workshop(FIT, back, PICK_UP))
    assert len(sim.mission.done) == 5
    assert not sim.mission.assisted
