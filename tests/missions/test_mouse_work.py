"""A mission's hands-on tasks, done with a mouse."""

import pytest

from drillbay.kernels.vector import add, distance
from tests.support.desk import Desk
from tests.support.missions import goal, task
from tests.support.workbay import NUT, WIRE, bay, cut, guard, thing, turn

MISTAKES = ("proceduralError", "toolError", "criticalWarning", "safetyViolation")


def desk_at(pack, fps=30):
    """With the window out of the way."""
    desk = Desk(pack, fps)
    desk.hud.update = lambda *_: None
    return desk


def done(desk):
    assert not [event for event in desk.sim.events if event.type in MISTAKES]
    return [task.id for task in desk.sim.mission.done]


def hold_on(desk, tool, point):
    desk.take(desk.position(tool))
    desk.point(point)


@pytest.mark.parametrize("fps", [6, 60])
def test_holding_each_tool_on_its_target_cuts_undoes_and_torques(fps):
    tighten = turn("tighten", turns=0.5, dir="cw", torque=True, requiresTask="undo")
    desk = desk_at(bay(cut(), turn(requiresTask="cut"), tighten), fps)
    home = desk.position("cutters")
    hold_on(desk, "cutters", WIRE)
    desk.until(lambda: done(desk) == ["cut"])
    desk.point(home)
    desk.button(False)
    desk.settle()
    hold_on(desk, "wrench", NUT)
    desk.until(lambda: done(desk) == ["cut", "undo", "tighten"])
    assert len(desk.events("ratcheted")) == 8 + 4


def test_a_wrench_let_go_on_the_nut_stops_and_goes_on_when_it_is_held_again():
    desk = desk_at(bay(turn(turns=2)))
    hold_on(desk, "wrench", NUT)
    desk.until(lambda: desk.events("ratcheted"))
    desk.button(False)
    desk.settle()
    notches = len(desk.events("ratcheted"))
    desk.wait(1.0)
    assert (len(desk.events("ratcheted")), done(desk)) == (notches, [])
    desk.take(desk.handle("wrench"))
    desk.until(lambda: done(desk) == ["undo"])


def test_the_wrench_comes_off_the_nut_with_the_cursor():
    desk = desk_at(bay(turn(turns=5)))
    hold_on(desk, "wrench", NUT)
    desk.until(lambda: desk.events("ratcheted"))
    desk.point(add(NUT, (0.6, 0.0, 0.5)))
    desk.until(lambda: distance(desk.position("wrench"), NUT) > 0.5, seconds=2.0)


def test_a_click_inspects_a_guarded_part_and_only_a_drag_takes_it():
    hose = thing("hose", "box", [0.2, 0.03, 0.03], [0.0, 1.2, -0.1], grabbable=True)
    look = goal("look", "inspect", "hose", {"seconds": 60})
    desk = desk_at(bay(look, task("isolate", flag="safe"), objects=[hose], critical=guard("hose")))
    desk.click(hose["position"])
    desk.settle()
    assert (done(desk), desk.events("grabbed")) == (["look"], [])
    desk.button(True)
    desk.point(add(hose["position"], (0.05, 0.0, 0.0)))
    desk.until(lambda: desk.events("criticalWarning"))


def test_a_part_that_is_asked_for_can_be_taken_out_of_the_solid_that_it_is_sunk_in():
    hose = thing("hose", "box", [0.1, 0.02, 0.02], add(NUT, (-0.2, 0.0, 0.0)), grabbable=True)
    desk = desk_at(bay(goal("remove", "grab", "hose"), objects=[hose]))
    desk.click(hose["position"])
    desk.until(lambda: done(desk) == ["remove"], seconds=1.0)


@pytest.mark.parametrize(
    "places",
    [[(-1.3, 0.9, 0.0), (1.3, 1.2, 0.0), (0.0, 0.02, -0.2)], [(2.0, 1.0, 2.5), (2.4, 1.0, 2.0)]],
    ids=["wider than a bench", "behind the spawn"],
)
def test_the_first_view_has_the_work_in_it(places):
    named = zip(["wrench", "cutters", "nut"], places * 2, strict=False)
    things = [thing(id, "sphere", [0.03], at, tool=True) for id, at in named]
    desk = desk_at(bay(turn(), objects=things))
    for at in places:
        assert desk.camera.ray(desk.cursor(at)).at(distance(desk.camera.position, at)) == (
            pytest.approx(at, abs=0.02)
        )
        assert all(0.1 < share < 0.9 for share in desk.cursor(at))
