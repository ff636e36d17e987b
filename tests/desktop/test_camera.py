import math

import pytest

from drillbay.devices.desktop.camera import Camera
from drillbay.formats.scene import Scene
from drillbay.kernels.rotation import rotate
from drillbay.kernels.vector import FORWARD, across, length, sub


def test_it_starts_at_eye_height_over_the_spawn_looking_20_degrees_down():
    position, orientation = Camera(Scene(()), 1.6, [(0.0, 0.3, -0.2)]).frame
    assert position == pytest.approx((0.0, 0.7, 0.55))
    tilt = math.radians(20)
    expected = (0.0, -math.sin(tilt), -math.cos(tilt))
    assert rotate(orientation, FORWARD) == pytest.approx(expected, abs=1e-4)


def test_it_stands_back_only_as_far_as_shows_the_front_of_the_bench():
    x, y, z = Camera(Scene(()), 1.6, [(0.0, 0.0, 0.3)]).position
    lowest = math.radians(20) + math.atan(0.75 * math.tan(math.radians(35)))
    assert (x, y) == pytest.approx((0.0, 0.7))
    assert 0.0 < z - (0.3 + 0.7 / math.tan(lowest)) <= 0.05


def test_it_does_not_stand_back_for_what_it_could_never_show():
    assert Camera(Scene(()), 1.6, [(0.0, 0.0, 2.5)]).position == pytest.approx((0.0, 0.7, 0.55))


@pytest.mark.parametrize("aspect", [4 / 3, 1.6, 3.0])
def test_a_wide_window_sees_70_degrees_from_top_to_bottom(aspect):
    left, right, up, down = Camera(Scene(()), aspect).eye.fov
    assert math.degrees(up - down) == pytest.approx(70)
    assert math.tan(right) == pytest.approx(-math.tan(left)) == aspect * math.tan(up)


def test_a_narrow_window_still_sees_the_whole_width_of_the_work():
    narrow, usual = Camera(Scene(()), 0.5).eye.fov, Camera(Scene(()), 4 / 3).eye.fov
    assert narrow[1] == pytest.approx(usual[1])
    assert math.tan(narrow[1]) == pytest.approx(0.5 * math.tan(narrow[2]))


def test_a_right_drag_looks_that_way_and_the_aim_stays_under_the_cursor(desk):
    desk.controls.right_button(True)
    desk.controls.move((0.7, 0.6))
    desk.controls.right_button(False)
    desk.frame()
    x, y, _ = rotate(desk.camera.orientation, FORWARD)
    assert x > 0.2
    assert y < -math.sin(math.radians(25))

    target = desk.position("pump")
    desk.point(target)
    desk.settle()
    origin, orientation = desk.sim.input.right.aim.frame
    assert length(across(sub(target, origin), rotate(orientation, FORWARD))) < 0.003


def test_looking_never_turns_the_head_upside_down():
    camera = Camera(Scene(()), 1.6)
    camera.look(0.0, 5.0)
    assert rotate(camera.orientation, (0.0, 1.0, 0.0))[1] > 0.0


def test_walking_is_level_stops_inside_the_room_and_home_returns(desk):
    start = desk.camera.position
    desk.key("w", True)
    desk.key("a", True)
    desk.wait(8.0)
    low, _ = desk.sim.pack.scene.room
    assert desk.camera.position == pytest.approx((low[0] + 0.3, 0.7, low[2] + 0.3))
    desk.key("w", False)
    desk.key("a", False)
    desk.frame()
    desk.tap("home")
    desk.settle()
    assert desk.sim.input.head.position == pytest.approx(start)


def test_a_key_tapped_between_two_frames_still_takes_a_step(desk):
    start = desk.camera.position
    desk.tap("s")
    desk.frame()
    assert desk.camera.position[2] > start[2]
