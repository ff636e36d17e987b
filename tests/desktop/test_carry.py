import math

import pytest

from drillbay.app.hud.choices import Screen
from drillbay.formats.loading import load_pack
from drillbay.kernels.rotation import rotate, turn_between
from drillbay.kernels.vector import Y, add, distance, mix
from tests.support.desk import Desk
from tests.support.packs import DRILLS

BARE_BENCH = (0.1, 0.0, 0.1)
PIXEL = 0.008
"""Metres of bench that one pixel covers there."""


def under_the_carried_cap(desk):
    """It hangs on the ray, 0.01 m clear of a sphere of 0.025 m, and stands 0.015 m high."""
    x, _, z = mix(BARE_BENCH, desk.camera.position, 0.035 / desk.camera.position[1])
    return x, 0.015, z


def carry_to(desk, name, point, seconds=1.0):
    desk.take(desk.handle(name))
    desk.point(point)
    desk.wait(seconds)


def test_a_part_is_carried_under_the_cursor_just_clear_of_the_surface_behind(desk):
    carry_to(desk, "cap", BARE_BENCH)
    assert desk.pixel(desk.position("cap")) == pytest.approx(desk.pixel(BARE_BENCH), abs=1)
    assert 0.02 < desk.position("cap")[1] < 0.05


def test_over_the_far_floor_a_part_stays_within_reach(desk):
    carry_to(desk, "cap", (1.5, -0.9, -1.0), 1.5)
    assert distance(desk.position("cap"), desk.camera.position) < 1.2


def test_the_wheel_moves_a_part_along_the_ray_and_does_not_wind_up(desk):
    carry_to(desk, "cap", BARE_BENCH)

    def depth_after(notches):
        desk.controls.scroll(notches)
        desk.wait(0.8)
        return distance(desk.position("cap"), desk.camera.position)

    start = depth_after(0)
    assert depth_after(-5) == pytest.approx(start - 0.1, abs=0.002)
    assert depth_after(100) < start + 0.05
    assert depth_after(-5) < start - 0.05


@pytest.mark.parametrize(("aside", "snaps"), [(0.015, True), (0.026, False)])
def test_a_zone_gives_the_depth_but_the_simulation_judges_the_distance(desk, aside, snaps):
    desk.take(desk.handle("key"))
    desk.tap("space")
    desk.key("shift", True)
    desk.tap("q", "q")
    desk.point(add(desk.position("keyhole"), (aside, 0.0, 0.0)))
    desk.wait(1.5)
    assert bool(desk.events("snapped")) == snaps
    assert distance(desk.position("key"), desk.position("keyhole")) < 0.03


def test_a_part_in_its_zone_at_the_wrong_angle_waits_for_a_fine_turn(desk):
    desk.take(desk.handle("key"))
    desk.tap("space")
    desk.point(desk.position("keyhole"))
    desk.wait(1.5)
    assert rotate(desk.pose("key")[1], Y) == pytest.approx(Y, abs=0.005)
    assert not desk.events("snapped")  # The keyhole leans by 0.1 rad.
    desk.key("shift", True)
    desk.tap("q")
    desk.until(lambda: desk.events("snapped"), 1.0)


@pytest.mark.parametrize(
    ("key", "axis"),
    [
        ("up", (1, 0, 0)),
        ("down", (-1, 0, 0)),
        ("left", (0, 1, 0)),
        ("right", (0, -1, 0)),
        ("q", (0, 0, 1)),
        ("e", (0, 0, -1)),
    ],
)
def test_a_key_turns_a_part_15_degrees_about_its_own_centre(desk, key, axis):
    carry_to(desk, "wrench", BARE_BENCH)
    position, orientation = desk.pose("wrench")
    desk.tap(key)
    desk.wait(0.5)
    turn = turn_between(orientation, desk.pose("wrench")[1])
    assert turn == pytest.approx([math.radians(15) * part for part in axis], abs=0.005)
    assert distance(desk.position("wrench"), position) < 0.002


@pytest.mark.parametrize("fps", [3, 60, 1000])
def test_letting_go_in_a_fast_sweep_drops_the_part_straight_down(workshop, fps):
    desk = Desk(workshop, fps)
    carry_to(desk, "cap", (-0.5, 0.0, 0.0))
    for step in range(1, 7):
        desk.point(mix((-0.5, 0.0, 0.3), BARE_BENCH, step / 6))
        desk.wait(0.016)
    desk.button(False)
    desk.point((2.0, 0.0, 0.0))
    desk.settle()
    desk.wait(1.0)
    assert desk.held() is None
    assert distance(desk.position("cap"), under_the_carried_cap(desk)) < PIXEL


def test_a_part_let_go_during_a_pause_is_not_flung_on_resuming(desk):
    carry_to(desk, "cap", BARE_BENCH)
    desk.tap("escape")
    desk.until(lambda: desk.paused)
    desk.button(False)
    desk.click(desk.card_button(lambda key: key is Screen.NONE))
    desk.until(lambda: desk.held() is None)
    desk.wait(1.0)
    assert distance(desk.position("cap"), under_the_carried_cap(desk)) < PIXEL


def test_a_carried_part_rides_over_buttons_and_safety_zones(desk):
    start = desk.position("cap")
    desk.take(start)
    for end in (desk.position("stop"), desk.position("hot"), (-0.4, 0.0, -0.1)):
        for step in range(1, 41):
            desk.point(mix(start, end, step / 40))
            desk.frame()
        desk.wait(0.3)
        start = end
    assert {event.type for event in desk.sim.events} == {"grabbed"}


def test_r_recalls_a_part_that_was_just_dropped_off_the_bench(desk):
    home = desk.position("cap")
    carry_to(desk, "cap", (1.5, -0.9, 0.0), 1.5)
    desk.button(False)
    desk.tap("r")
    desk.settle()
    assert distance(desk.position("cap"), home) < 0.001


def test_a_part_comes_along_on_a_walk(desk):
    carry_to(desk, "cap", BARE_BENCH)
    desk.key("s", True)
    desk.wait(2.0)
    assert desk.held() == "cap"
    assert desk.position("cap")[2] > 1.5


@pytest.mark.parametrize("seconds_a_move", [0.03, 0.2])
@pytest.mark.parametrize("name", DRILLS)
def test_a_straight_drag_does_every_placing_step(name, seconds_a_move):
    desk = Desk(load_pack(name).pack, size=(1280, 800))
    while any(step.goal.kind == "place" for step in desk.sim.pack.steps[desk.sim.progress.index :]):
        goal, index = desk.sim.progress.goal, desk.sim.progress.index
        if goal.kind != "place":
            desk.do_goal()
            continue
        start, end = desk.handle(goal.target), desk.position(goal.zone)
        desk.take(start)
        desk.tap(*desk.keys_to_line_up(goal.target, desk.spec(goal.zone)))
        for move in range(1, 9):
            desk.point(mix(start, end, move / 8))
            desk.wait(seconds_a_move)
        desk.button(False)
        desk.settle()
        assert desk.sim.progress.index == index + 1, goal
