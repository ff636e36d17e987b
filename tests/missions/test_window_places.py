"""Where the window stands, and how rays, fingers and the mouse move it."""

import math

import numpy as np
import pytest

from drillbay.app.hud import HudAction
from drillbay.app.hud.choices import Order, Screen
from drillbay.app.hud.window.keys import Handle, Pane
from drillbay.components.input import Command
from drillbay.formats.loading import load_pack
from drillbay.kernels.rotation import to_local, to_world
from drillbay.kernels.vector import add, distance, mix, sub
from tests.support.desk import Desk
from tests.support.missions import goal, load_mission, phase, task
from tests.support.window import Operator

BOXES = phase("BRIEFING", *(task(id, "check") for id in "abc"), advance={})
TICK_A = Order(Command.TASK, 101)
SETTLED = 150  # frames


def pack_with(*phases, part=(0.0, 1.0, -0.2)):
    shape = {"type": "box", "size": [0.06] * 3}
    thing = {"id": "part", "grabbable": True, "primitive": shape, "position": list(part)}
    return load_mission(*phases or [BOXES], world={"objects": [thing]}).pack


def level_distance(person):
    x, _, z = sub(person.window.frame[0], person.head[0])
    return math.hypot(x, z)


def in_view(person, panel, side, up):
    return all(abs(x) < side and abs(y) < up for x, y in person.corners(panel))


def test_it_lets_a_glance_go_and_follows_a_turn_and_a_walk_at_95_centimetres():
    person = Operator(pack_with())
    eyes, first = person.head[0], person.window.frame
    assert level_distance(person) == pytest.approx(0.95)
    for yaw, frames in ((-25, SETTLED), (-120, 16), (0, SETTLED)):
        person.stand(add(eyes, (0.05, -0.05, 0.0)), yaw)
        person.wait(frames)
        assert person.window.frame == first
    for place, yaw in ((eyes, 170), (add(eyes, (0.8, -0.5, 0.3)), -60), (add(eyes, (0, 0, 2)), 0)):
        person.stand(place, yaw)
        person.wait(SETTLED)
        assert level_distance(person) == pytest.approx(0.95, abs=0.005)
        assert in_view(person, person.window, 1.0, 0.7)


def test_it_waits_while_a_ray_is_on_it():
    person = Operator(pack_with())
    first = person.window.frame
    person.aim(person.button(TICK_A)[0])
    ray = person.hand.aim.frame
    person.stand(person.head[0], yaw=-90)
    person.hand.place(ray)
    person.wait(SETTLED)
    assert person.window.frame == first


@pytest.mark.parametrize("bare", [False, True])
def test_a_fingertip_works_it_after_a_step_toward_it(bare):
    person = Operator(pack_with())
    first = person.window.frame
    person.stand(to_world(first, (0.0, -0.3, 0.45)), yaw=20)
    person.hand.tracked = bare
    person.wait(SETTLED)
    assert person.window.frame == first
    person.poke(TICK_A)
    person.poke(Handle.BAR)
    assert (person.done, person.window.frame) == (["a"], first)
    person.poke(Screen.PAUSE)
    assert person.hud.paused
    person.poke(Screen.NONE)
    assert not person.hud.paused


def test_a_ray_drags_it_by_the_bar_which_pins_it_until_it_is_unpinned():
    person, move = Operator(pack_with()), (0.3, -0.1, 0.1)
    eyes, bar = person.head[0], person.button(Handle.BAR)[0]
    person.drag(move)
    assert person.button(Handle.BAR)[0] == pytest.approx(add(bar, move), abs=1e-6)
    pinned = person.window.frame
    person.stand(eyes, yaw=150)
    person.wait(SETTLED)
    assert person.window.frame == pinned
    person.click(Handle.PIN)
    person.stand(eyes, yaw=150)
    person.wait(SETTLED)
    assert in_view(person, person.window, 1.0, 0.7)


def test_a_bare_hand_pinches_the_bar_and_carries_it():
    person, move = Operator(pack_with()), (0.1, -0.2, 0.15)
    person.hand.tracked = True
    bar, facing = person.button(Handle.BAR)
    tip = to_world((bar, facing), (0.0, 0.0, 0.03))
    for at, down in ((tip, False), (tip, True), (add(tip, move), True), (add(tip, move), False)):
        person.hand.place((at, facing))
        person.pull(down)
    assert distance(person.button(Handle.BAR)[0], add(bar, move)) < 0.015


def test_a_click_on_the_bar_does_not_pin_it_and_recentring_unpins_it():
    for key, recentres, follows in (
        (Handle.BAR, 0, True),
        (Handle.PIN, 0, False),
        (Handle.PIN, 1, True),
    ):
        person = Operator(pack_with())
        person.click(key)
        if recentres:
            person.press_menu()
            person.click(HudAction.RECENTRE)
            person.press_menu()
        person.stand(person.head[0], yaw=150)
        person.wait(SETTLED)
        assert in_view(person, person.window, 1.0, 0.7) == follows


@pytest.mark.parametrize(
    ("kind", "part"), [("vr", (-0.4, 1.8, -0.5)), ("desktop", (-0.9, 1.8, -0.5))]
)
def test_it_moves_off_what_the_next_task_needs(kind, part):
    fetch = phase("DIAGNOSIS", goal("fetch", "grab", "part"))
    things = [{"id": f"other{n}", "grabbable": True, "position": [n, 0.1, 3],
               "primitive": {"type": "box", "size": [0.06] * 3}} for n in range(9)]  # fmt: skip
    things[0] |= {"id": "part", "position": list(part)}
    pack = load_mission(phase("BRIEFING", task("go")), fetch, world={"objects": things}).pack
    person = Operator(pack, kind)
    assert person.covers(part)
    person.answer("go")
    person.stand(person.head[0])
    person.wait(SETTLED)
    assert not person.covers(part)


def test_on_a_screen_it_clears_a_part_until_it_is_fetched_and_then_where_it_goes():
    part, seat = (-0.9, 1.8, -0.5), (0.9, 1.8, -0.5)
    shape = {"type": "box", "size": [0.06] * 3}
    world = {
        "objects": [{"id": "part", "grabbable": True, "primitive": shape, "position": part}],
        "zones": [{"id": "seat", "kind": "snap", "position": seat, "accepts": ["part"]}],
    }
    work = phase("DIAGNOSIS", goal("fit", "place", "part", {"zone": "seat"}))
    person = Operator(load_mission(work, world=world).pack, "desktop")
    assert (person.covers(part), person.covers(seat)) == (False, True)
    person.grab(part)
    person.carry((0.0, 1.5, -0.5))
    person.wait(SETTLED)
    assert not person.covers(seat)


def test_it_moves_off_the_part_in_hand():
    person = Operator(pack_with())
    person.grab(person.position("part"))
    person.carry(to_world(person.window.frame, (0.0, -0.25, 0.3)))
    person.wait(SETTLED)
    assert not person.covers(person.position("part"))


@pytest.mark.parametrize("kind", ["vr", "desktop"])
def test_arabic_mirrors_its_place_and_every_button(kind):
    english, arabic = (Operator(pack_with(), kind, language) for language in ("en", "ar"))
    assert english.keys == arabic.keys
    for key in english.keys:
        left, right = (to_local(each.head, each.button(key)[0]) for each in (english, arabic))
        assert left[0] / left[2] == pytest.approx(-right[0] / right[2], abs=0.01)
    assert to_local(english.head, english.window.frame[0])[0] < 0


@pytest.mark.parametrize("aspect", [4 / 3, 16 / 10, 21 / 9])
def test_on_a_screen_it_and_its_toasts_fit_side_by_side(aspect):
    many = phase("BRIEFING", *(task(f"box{n}", "check") for n in range(30)), advance={})
    person, up = Operator(pack_with(many), "desktop"), math.tan(math.radians(35))
    side = math.atan(aspect * up)
    person.hud.window.fit((-side, side, math.atan(up), -math.atan(up)))
    person.wait()
    person.click(Order(Command.ADVANCE))
    (toasts,) = person.hud.window.toast_panels
    assert in_view(person, person.window, aspect * up, up)
    assert in_view(person, toasts, aspect * up, up)
    assert max(person.corners(person.window))[0] < min(person.corners(toasts))[0] < 0.0


def test_a_toast_comes_before_the_eyes_when_the_window_is_pinned_behind():
    person = Operator(pack_with())
    person.click(Handle.PIN)
    person.click(Order(Command.ADVANCE))
    person.stand(person.head[0], yaw=180, pitch=-50)
    person.wait(20)
    assert in_view(person, person.hud.window.toast_panels[0], 0.5, 0.6)


def test_the_mouse_ticks_and_drags_without_taking_the_part_behind_and_can_fetch_it_back():
    desk = Desk(pack_with(part=(-1.0, 1.9, -0.6)))
    desk.click(desk.card_button(lambda key: key == TICK_A))
    desk.settle()
    assert [event["step"] for event in desk.events("stepPassed")] == ["a"]
    bar = desk.card_button(lambda key: key is Handle.BAR)
    there = to_world((bar, desk.camera.orientation), (0.6, -0.2, 0.0))
    desk.point(bar)
    desk.button(True)
    desk.point(there)
    desk.button(False)
    desk.settle()
    moved = desk.card_button(lambda key: key is Handle.BAR)
    assert np.abs(np.subtract(desk.pixel(moved), desk.pixel(there))).max() <= 2
    assert not desk.events("grabbed")
    desk.camera.look(1.0, 0.0)
    desk.wait(0.5)
    desk.click(desk.card_button(lambda key: key is Handle.RESTORE))
    desk.settle()
    assert all(0 < share < 1 for share in desk.cursor(desk.card_button(lambda k: k is Pane.TEAM)))


@pytest.mark.parametrize(("yaw", "pitch"), [(0, -10), (22, 0), (22, -25)])
def test_in_a_headset_a_toast_is_in_view_and_clear_of_the_window(yaw, pitch):
    person = Operator(pack_with())
    person.stand(person.head[0], yaw, pitch)
    person.click(Order(Command.ADVANCE))
    (toasts,) = person.hud.window.toast_panels
    assert in_view(person, toasts, 1.0, 0.7)
    left, bottom, right, top = (0.9 * edge * toasts.scale for edge in toasts.face.bounds)
    for corner in ((left, top), (right, top), (left, bottom), (right, bottom)):
        eye = to_local(person.window.frame, person.head[0])
        point = to_local(person.window.frame, to_world(toasts.frame, (*corner, 0.0)))
        x, y, _ = mix(eye, point, eye[2] / (eye[2] - point[2]))
        assert not person.window.face.bounds.holds(x / toasts.scale, y / toasts.scale)


def test_the_debrief_opens_before_a_trainee_who_looks_down_though_it_was_put_away():
    person = Operator(pack_with(phase("DIAGNOSIS", goal("fetch", "grab", "part"))))
    person.click(Handle.PIN)
    person.click(Handle.MINIMISE)
    person.stand(person.head[0], yaw=120, pitch=-40)
    person.grab(person.position("part"))
    assert "Passed" in person.page
    assert in_view(person, person.window, 0.5, 0.7)


def test_on_a_screen_it_leaves_the_next_part_though_the_cursor_is_on_it():
    part = (-1.0, 1.9, -0.6)
    work = phase("BRIEFING", task("a", "check"), goal("fetch", "grab", "part", requiresTask="a"))
    desk = Desk(pack_with(work, part=part))
    desk.click(desk.card_button(lambda key: key == TICK_A))
    desk.wait(2.0)
    assert desk.cursor(desk.card_button(lambda key: key is Handle.BAR))[0] > 0.5


def test_it_keeps_off_a_demonstrations_subtitle():
    part = (0.0, 1.45, -0.2)
    person = Operator(pack_with(phase("DIAGNOSIS", goal("fetch", "grab", "part")), part=part))
    person.wait(SETTLED)
    reach = 0.25 * distance(part, person.head[0])  # half of the widest, which grows with distance
    assert not any(person.covers(add(part, (x, 0.1, 0.0))) for x in (-reach, 0.0, reach))


def test_in_a_headset_it_starts_in_view_and_off_the_engines_compressor():
    person = Operator(load_pack("fuel-leak").pack)
    assert not person.covers((-0.25, 1.35, -0.45))
    assert in_view(person, person.window, 1.25, 0.9)
