"""Scooping, tossing and catching with the mouse and keys."""

import pytest

from drillbay.components.flight import Flight
from drillbay.devices.desktop import CONTROLS, controls_for
from drillbay.formats.loading import load_pack
from drillbay.kernels.rotation import rotate
from drillbay.kernels.vector import Y
from tests.support.bench import make_pack, part, step
from tests.support.desk import Desk
from tests.support.sampling import SEAT, lid, vial


def ball_desk(fps=60):
    ball = part("ball", (0.0, 0.03, 0.0), home="cup")
    cup = {"id": "cup", "position": [0.0, 0.03, 0.0]}
    steps = [step("catch", "catch", "ball", rise=0.25)]
    return Desk(make_pack([ball], steps, zones=[cup], gravity=1.62), fps)


def texts(desk):
    plain = {ord(mark): None for mark in "\u2066\u2067\u2068\u2069"} | {0xA0: " "}
    return [text.translate(plain) for panel in desk.hud.panels for text in panel.face.texts]


@pytest.mark.parametrize("fps", [20, 144, 500])
def test_a_toss_rises_as_far_at_any_frame_rate_and_is_caught(fps):
    desk = ball_desk(fps)
    desk.toss("ball")
    flight = desk.sim.world.view(desk.sim.cast.rows["ball"], Flight)
    assert flight.apex_rise == pytest.approx(1.2 * 0.25, rel=0.01)
    assert desk.sim.finished


def test_a_catch_that_is_tried_too_late_misses_and_the_card_says_what_to_do():
    desk = ball_desk()
    desk.take(desk.handle("ball"))
    desk.point((0.0, 0.3, -0.1))
    desk.wait(1.0)
    desk.tap("t")
    flight = desk.sim.world.view(desk.sim.cast.rows["ball"], Flight)
    desk.until(lambda: flight.flying and flight.drop > 0.15)
    desk.tap("t")
    desk.until(lambda: desk.events("stepFailed"))
    desk.button(False)
    desk.settle()
    assert "ball: not caught" in texts(desk)
    assert any("throw again" in text for text in texts(desk))
    desk.tap("r")
    desk.settle()
    desk.toss("ball")
    assert desk.sim.finished


def test_f_tips_a_vial_to_scoop_and_the_card_counts_the_grams():
    desk = Desk(load_pack("lunar-hands").pack)
    desk.take(desk.handle("vial"))
    desk.key("f", True)
    desk.point(desk.position("soil"))
    desk.wait(1.0)
    assert rotate(desk.pose("vial")[1], Y)[1] == pytest.approx(-0.5, abs=0.01)
    desk.key("f", False)
    desk.wait(1.0)
    assert rotate(desk.pose("vial")[1], Y) == pytest.approx(Y, abs=0.01)
    grams = 1000 * desk.sim.summary()["objects"]["vial"]["contents_kg"]
    assert grams > 1
    assert f"{grams:.0f} g of 25 g" in texts(desk)


def test_a_vial_that_is_dragged_to_a_fixed_lid_is_given_the_depth_of_its_seat():
    objects = [vial((-0.2, 0.04, 0.0)), lid((0.2, 0.3, 0.1), grabbable=False)]
    desk = Desk(make_pack(objects, [step("seal", "seal", "vial")]))
    desk.take(desk.handle("vial"))
    desk.point((0.2, 0.3 - SEAT - 0.005, 0.1))
    desk.wait(2.0)
    assert desk.sim.finished


def test_the_extra_keys_are_listed_only_where_a_pack_needs_them(workshop):
    assert controls_for(workshop) == CONTROLS
    extra = controls_for(load_pack("lunar-hands").pack)[len(CONTROLS) :]
    assert [keys.en for keys, _ in extra] == ["Hold F", "T"]
