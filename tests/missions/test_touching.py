"""What fingertips, rays and tools count as, against tasks and critical rules."""

import numpy as np
import pytest

from drillbay.kernels.hand import FINGERTIP, INDEX_TIP, JOINTS
from drillbay.kernels.vector import add
from tests.support.missions import goal, task
from tests.support.workbay import NUT, WIRE, Mechanic, bay, cut, guard, thing, turn

ISOLATE = task("isolate", flag="safe")
BREAKER_AT = (0.0, 1.1, -0.36)
BREAKER = {"id": "breaker", "control": {"type": "breaker", "state": True}, "position": BREAKER_AT}
OPEN_BREAKER = goal("open", "toggle", "breaker", {"state": False}, flag="safe")
HOSE = thing("hose", "box", [0.2, 0.02, 0.02], [0.0, 0.8, 0.0], grabbable=True)
PORT = {"id": "port", "kind": "snap", "position": [0.0, 0.8, 0.0], "accepts": ["hose"]}
SEAT = goal("seat", "place", "hose", {"zone": "port"})


def finger_at(point, short=0.0):
    return add(point, (0.0, 0.0, FINGERTIP + short))


def live_nut(*tasks, difficulty="assessment", **fields):
    return Mechanic(bay(*(tasks or [ISOLATE]), critical=guard("nut"), **fields), difficulty)


def test_a_fingertip_a_centimetre_short_of_a_sunk_part_inspects_it_at_once():
    mechanic = Mechanic(bay(goal("look", "inspect", "nut", {"seconds": 60})))
    mechanic.appear(finger_at(NUT, 0.014 + 0.03))
    assert mechanic.done == []
    mechanic.appear(finger_at(NUT, 0.014 + 0.01))
    assert mechanic.done == ["look"]


def test_a_bare_index_finger_touches_too():
    mechanic = live_nut()
    mechanic.hand.tracked = True
    straight = np.outer(INDEX_TIP - np.arange(JOINTS), (0.0, 0.0, 0.02))
    mechanic.hand.joints = straight + NUT
    mechanic.appear(add(NUT, (0.0, 0.0, 0.2)))
    mechanic.wait(0.2)
    assert mechanic.progress.state == "FAILED_CRITICAL"


@pytest.mark.parametrize("pokeable", [False, True])
@pytest.mark.parametrize(
    ("difficulty", "mistake"), [("guided", "criticalWarning"), ("assessment", "criticalFailure")]
)
def test_a_poke_on_a_guarded_part_breaks_its_rule_once(pokeable, difficulty, mistake):
    nut = thing("nut", "sphere", [0.014], NUT, pokeable=pokeable)
    mechanic = live_nut(difficulty=difficulty, objects=[nut])
    mechanic.touch("nut")
    assert mechanic.mistakes == [mistake]


def test_the_same_poke_is_free_once_the_flag_is_set():
    mechanic = live_nut()
    mechanic.answer("isolate")
    mechanic.touch("nut")
    assert mechanic.mistakes == []


@pytest.mark.parametrize("pokeable", [False, True])
@pytest.mark.parametrize("at", [(0.0, 1.5, 0.0), NUT], ids=["in the open", "sunk"])
def test_clicking_on_a_guarded_part_inspects_it_and_breaks_nothing(pokeable, at):
    nut = thing("nut", "sphere", [0.014], at, pokeable=pokeable)
    mechanic = live_nut(ISOLATE, goal("look", "inspect", "nut", {"seconds": 60}), objects=[nut])
    for _ in range(2):
        mechanic.click("nut")
    assert (mechanic.done, mechanic.mistakes) == (["look"], [])


@pytest.mark.parametrize("pokeable", [False, True])
def test_reaching_straight_past_a_guarded_part_is_no_touch(pokeable):
    mechanic = live_nut(objects=[thing("nut", "sphere", [0.014], NUT, pokeable=pokeable)])
    mechanic.appear(finger_at(add(NUT, (-0.15, 0.0, 0.0))))
    mechanic.move(finger_at(add(NUT, (0.15, 0.0, 0.0))), seconds=1.0)
    mechanic.wait(0.2)
    assert mechanic.mistakes == []


def test_a_control_behind_a_guarded_part_can_be_pressed_through_it_with_a_pause():
    mechanic = live_nut(OPEN_BREAKER, objects=[BREAKER])
    mechanic.appear(finger_at(NUT, 0.1))
    mechanic.move(finger_at(NUT))
    mechanic.wait(0.3)
    mechanic.move(finger_at(BREAKER_AT))
    assert (mechanic.done, mechanic.mistakes) == (["open"], [])


def test_only_the_tool_does_a_tools_poke_and_it_may_brush_a_neighbour():
    mechanic = Mechanic(bay(cut(), turn()))
    mechanic.touch("wire")
    assert mechanic.done == []
    mechanic.bring("cutters", WIRE, reach=0.06)  # They are wide enough to lie on the nut as well.
    assert (mechanic.done, mechanic.mistakes) == (["cut"], [])


def test_cutting_beside_a_guarded_part_is_free():
    mechanic = live_nut(ISOLATE, cut())
    mechanic.bring("cutters", WIRE, reach=0.06)
    assert (mechanic.done, mechanic.mistakes) == (["cut"], [])


def test_the_wrong_tool_on_an_open_target_is_a_tool_error():
    nut = thing("nut", "sphere", [0.014], (0.0, 1.5, 0.0))
    mechanic = Mechanic(bay(turn(), objects=[nut]))
    mechanic.bring("cutters", nut["position"], reach=0.08)
    errors = [(event["object"], event["required"]) for event in mechanic.events("toolError")]
    assert (errors, mechanic.done) == ([("cutters", "wrench")], [])


def test_a_tool_on_its_target_does_its_work_as_the_task_opens():
    mechanic = Mechanic(bay(task("ready"), cut(requiresTask="ready")))
    mechanic.bring("cutters", WIRE, reach=0.06)
    assert [event["reason"] for event in mechanic.events("proceduralError")] == ["sequence"]
    mechanic.answer("ready")
    mechanic.wait()
    assert mechanic.done == ["ready", "cut"]


def test_a_look_before_its_prerequisite_neither_passes_nor_costs():
    mechanic = Mechanic(bay(task("ready"), goal("look", "inspect", "nut", requiresTask="ready")))
    mechanic.touch("nut")
    assert (mechanic.done, mechanic.mistakes) == ([], [])


@pytest.mark.parametrize("tap", [Mechanic.touch, Mechanic.click])
def test_a_part_that_is_already_in_its_zone_is_confirmed_by_a_tap(tap):
    mechanic = Mechanic(bay(SEAT, objects=[HOSE], zones=[PORT]))
    mechanic.wait(0.1)
    assert mechanic.done == []
    tap(mechanic, "hose")
    assert mechanic.done == ["seat"]


def test_a_part_that_its_slot_catches_inside_the_zone_is_placed():
    slot = PORT | {"id": "slot"}
    pack = bay(SEAT, objects=[HOSE | {"home": "slot"}], zones=[slot, PORT])
    mechanic = Mechanic(pack, "assessment")
    mechanic.grab("hose")
    mechanic.let_go()
    assert mechanic.done == ["seat"]


def test_a_control_worked_early_is_out_of_sequence_and_then_confirmed_by_a_poke():
    opening = OPEN_BREAKER | {"requiresTask": "ready"}
    mechanic = Mechanic(bay(task("ready"), opening, objects=[BREAKER]))
    mechanic.touch("breaker")
    assert (mechanic.done, mechanic.mistakes) == ([], ["proceduralError"])
    mechanic.answer("ready")
    mechanic.touch("breaker")
    assert (mechanic.done, mechanic.object("breaker")["state"]) == (["ready", "open"], "off")


def test_hanging_a_tag_on_a_breaker_does_not_work_it():
    hook = PORT | {"position": finger_at(BREAKER_AT)}
    tag = HOSE | {"position": [0.3, 1.1, 0.1]}
    mechanic = Mechanic(bay(SEAT, objects=[BREAKER, tag], zones=[hook]), "assessment")
    mechanic.bring("hose", hook["position"], reach=0.0)
    mechanic.let_go()
    assert (mechanic.done, mechanic.events("poked")) == (["seat"], [])
    assert mechanic.object("breaker")["state"] == "on"


def test_a_control_inside_a_guarded_pokeable_housing_can_be_worked():
    housing = thing("nut", "sphere", [0.08], BREAKER_AT, pokeable=True)
    mechanic = live_nut(OPEN_BREAKER, objects=[BREAKER, housing])
    mechanic.touch("breaker")
    assert (mechanic.done, mechanic.mistakes) == (["open"], [])


def test_cutters_in_the_middle_of_a_wide_ring_cut_it():
    ring = thing("wire", "torus", [0.06, 0.001], (0.0, 1.5, 0.0))
    mechanic = Mechanic(bay(cut(), objects=[ring]))
    mechanic.bring("cutters", ring["position"], reach=-0.055)  # Their jaw is toward +Z.
    assert mechanic.done == ["cut"]


def test_putting_a_tool_back_early_is_no_attempt_at_the_task_that_stows_it():
    wrench = thing("wrench", "box", [0.03, 0.01, 0.2], PORT["position"], tool=True, home="port")
    stow = goal("stow", "place", "wrench", {"zone": "port"}, requiresTask="undo")
    mechanic = Mechanic(bay(turn(), stow, objects=[wrench], zones=[PORT | {"accepts": ["wrench"]}]))
    mechanic.grab("wrench")
    mechanic.let_go()
    assert (mechanic.object("wrench")["state"], mechanic.mistakes) == ("snapped", [])
