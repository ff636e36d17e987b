import math

import pytest

from drillbay.kernels.rotation import to_world
from tests.support.desk import Desk


def drag(desk, name, radius, angles):
    grip = desk.take(to_world(desk.pose(name), (radius, 0.0, 0.0)))
    for angle in angles:
        desk.point(desk.round_hinge(name, grip, angle))
        desk.wait(0.15)
    desk.wait(1.0)


@pytest.mark.parametrize("fps", [3, 60])
def test_a_lever_follows_the_cursor_round_its_arc_and_back(workshop, fps):
    desk = Desk(workshop, fps)
    drag(desk, "stiff", 0.47, [0.3, 0.6, 1.0, 0.7])
    desk.button(False)
    desk.settle()
    assert desk.angle("stiff") == pytest.approx(0.7, abs=0.04)


def test_a_flick_after_a_long_hold_is_carried_through(desk):
    grip = desk.take(to_world(desk.pose("stiff"), (0.47, 0.0, 0.0)))
    desk.point(desk.round_hinge("stiff", grip, 0.2))
    desk.wait(2.0)
    desk.point(desk.round_hinge("stiff", grip, 1.3))
    desk.button(False)
    desk.settle()
    assert desk.angle("stiff") == pytest.approx(1.3, abs=0.04)


def test_a_lever_seen_exactly_edge_on_still_follows(desk):
    assert desk.position("level")[1] == pytest.approx(desk.camera.position[1])
    drag(desk, "level", 0.27, [1.2, 1.4, 1.6])
    assert desk.angle("level") == pytest.approx(1.6, abs=0.06)


def test_a_crank_goes_round_more_than_once(desk):
    drag(desk, "crank", 0.1, [0.5 * step for step in range(1, 20)])
    assert desk.angle("crank") == pytest.approx(9.5, abs=0.1)


def test_dragging_far_past_a_stop_does_not_swing_the_lever_back(desk):
    drag(desk, "stiff", 0.47, [0.5, 1.0, 1.5, 2.0, 2.5, 3.0])
    assert desk.angle("stiff") == pytest.approx(1.5)


def test_near_the_hub_it_takes_shift_for_a_second_hand(desk):
    drag(desk, "stiff", 0.25, [0.4, 0.8])  # 25 N x 0.25 m < 8 N m
    assert desk.angle("stiff") == 0.0
    desk.key("shift", True)
    desk.wait(1.5)
    assert (desk.held(0), desk.held(1)) == ("stiff", "stiff")
    assert desk.angle("stiff") == pytest.approx(0.8, abs=0.06)
    desk.key("shift", False)
    desk.wait(0.3)
    assert (desk.held(0), desk.held(1)) == (None, "stiff")


def test_a_straight_drag_well_off_the_arc_turns_the_lever(desk):
    grip = to_world(desk.pose("stiff"), (0.47, 0.0, 0.0))
    desk.take(grip)
    (x0, y0), (x1, y1) = (
        desk.cursor(grip),
        desk.cursor(desk.round_hinge("stiff", grip, math.pi / 2)),
    )
    for step in range(1, 31):
        desk.controls.move((x0 + (x1 - x0) * step / 30, y0 + (y1 + 0.1 - y0) * step / 30))
        desk.frame()
    desk.button(False)
    desk.settle()
    assert desk.angle("stiff") > 1.4
