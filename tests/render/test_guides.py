"""Highlights, snap guides, rays and the teleport arc."""

import math
from dataclasses import replace

import numpy as np
import pytest

from drillbay.components.pick import Button, Dwell
from drillbay.components.visual import Visual
from drillbay.formats.scene import GrabSpec, Material, ZoneSpec
from drillbay.kernels.rotation import UPRIGHT, about
from drillbay.kernels.vector import Y, Z
from drillbay.render.view import TeleportArc
from tests.support.studio import ABOVE, FRONT, SIZE, centre_of, mostly, pixel, thing

UNSEEN = (False, False)
CLOSE_UP = replace(FRONT, position=(0.0, 0.0, 0.4))
PAINTED = thing("part", "box", (0.3, 0.3, 0.02), Material((0.8, 0.1, 0.1)))
SEAT = ZoneSpec("seat", "snap", (0.0, 0.0, 0.0), 0.02, hold=True, bands=(0.1, 0.05))


def cyan(image):
    return (image[..., 1:].min(axis=2) > image[..., 0] + 50) & (image[..., 2] > image[..., 1])


def changed(image, before):
    return np.abs(image - before).max(axis=2) > 12


def holding(studio, zone, turn=0.0):
    part = thing("part", "box", (0.02, 0.04, 0.01), position=(-0.3, 0.0, 0.0))
    part = replace(part, grab=GrabSpec(), snaps_to=("seat",), orientation=about(Z, turn), mass=0.1)
    scene = studio(part, zones=(zone,))
    scene.take((-0.3, 0.0, 0.0))
    scene.view.hands_shown = UNSEEN
    return scene


def test_a_highlight_outlines_an_object_and_keeps_its_colour(studio):
    scene = studio(PAINTED)
    assert not cyan(scene.shoot(size=256)).any()
    scene.get("part", Visual).highlight = True
    image = scene.shoot(size=256)
    rows, columns = np.nonzero(cyan(image))
    from_centre = np.maximum(np.abs(rows - 127.5), np.abs(columns - 127.5)) / 256
    assert len(rows) > 250
    assert from_centre == pytest.approx(0.15, abs=0.012)
    assert mostly(image, 0)[128, 128]


def test_a_highlight_pulses_with_simulated_time_alone(studio):
    scene = studio(PAINTED)
    scene.run(0.01)
    scene.get("part", Visual).highlight = True
    first = scene.shoot()
    assert (scene.shoot() == first).all()
    scene.run(0.5)
    scene.get("part", Visual).highlight = True
    assert changed(scene.shoot(), first).any()


def test_what_the_hand_would_take_is_marked_until_the_hand_leaves(studio):
    scene = studio(replace(PAINTED, grab=GrabSpec()))
    plain = scene.shoot(size=256)
    for x, marked in ((0.0, True), (0.6, False)):
        scene.player.right.place(((x, 0.0, -0.3), about(Y, math.pi)))
        scene.run(0.05)
        assert changed(scene.shoot(size=256, hands_shown=UNSEEN), plain).any() == marked


def test_a_pressed_button_flashes_and_a_toggle_that_is_on_glows(studio):
    scene = studio(replace(PAINTED, button="toggle"), lighting=0.3)
    button = scene.get("part", Button)
    levels = []
    for button.on, button.pressed in ((False, 0.0), (True, 0.0), (True, 0.1), (False, 0.0)):
        levels.append(scene.shoot()[pixel(0.0, 0.0)].sum())
    off, on, pressed, off_again = levels
    assert off_again == off < on - 30 < pressed - 60


def test_dwelling_turns_an_object_greener_as_it_goes(studio):
    scene = studio(thing("part", "sphere", (0.2,), Material((0.3, 0.3, 0.3))))
    dwell = scene.get("part", Dwell)
    dwell.needed = 2.0
    greens = []
    for dwell.elapsed in (0.0, 0.5, 1.9):
        image = scene.shoot()
        greens.append((image[..., 1] - image[..., 0]).mean())
    assert greens[0] + 0.5 < greens[1] < greens[2] - 0.5


@pytest.mark.parametrize(
    ("changes", "shows"),
    [({}, True), ({"visible": False}, False), ({"hold": True}, False), ({"kind": "safety"}, False)],
)
def test_only_an_open_visible_snap_zone_has_a_faint_ring(studio, changes, shows):
    zone = replace(ZoneSpec("tray", "snap", (0.0, 0.0, 0.0), 0.3), **changes)
    image = studio(zones=(zone,)).shoot(ABOVE)
    rows, columns = np.nonzero(changed(image, image[0, 0]))
    assert bool(len(rows)) == shows
    assert np.hypot(rows - 63.5, columns - 63.5) / SIZE == pytest.approx(0.3, abs=0.015)


def test_a_highlighted_zone_has_a_ring_round_it(studio):
    scene = studio(zones=(replace(SEAT, position=(0.1, 0.0, 0.0)),))
    scene.get("seat", Visual).highlight = True
    assert centre_of(cyan(scene.shoot(CLOSE_UP))) == pytest.approx((0.1 / 0.4, 0.0), abs=0.01)


def test_the_bands_show_nothing_then_a_mark_then_the_part_in_its_seat(studio):
    scene = holding(studio, replace(SEAT, radius=0.01, orientation=about(Z, math.pi / 2)))
    seen = []
    for distance in (0.11, 0.09, 0.045):
        scene.carry((-distance, 0.0, 0.0))
        image = scene.shoot(CLOSE_UP)
        shown = changed(image, image[0, 0])
        # The seat lays the part on its side, so only its ghost reaches 17 mm to the right.
        seen.append((shown[pixel(0.0, 0.0)], shown[pixel(0.017 / 0.4, 0.0)]))
    assert seen == [(False, False), (True, False), (True, True)]


@pytest.mark.parametrize(("turn", "channel"), [(0.07, 1), (0.09, 0), (0.6, 0)])
def test_the_angle_guide_is_green_only_inside_the_tolerance(studio, turn, channel):
    zone = replace(SEAT, orientation=UPRIGHT, axis=Y, tolerance=0.08)
    scene = holding(studio, zone, turn)
    scene.carry((-0.08, 0.0, 0.0))
    tip = pixel((-0.08 - 0.13 * math.sin(turn)) / 0.4, 0.13 * math.cos(turn) / 0.4)
    color = scene.shoot(CLOSE_UP)[tip]
    assert color.argmax() == channel
    assert color.max() - color.min() > 100


def test_the_angle_guide_shows_through_the_hand(studio):
    scene = holding(studio, replace(SEAT, orientation=UPRIGHT, axis=Y, tolerance=0.08))
    scene.carry((-0.08, 0.0, 0.0))
    bare = mostly(scene.shoot(CLOSE_UP, size=256), 1)
    gloved = mostly(scene.shoot(CLOSE_UP, size=256, hands_shown=(True, True)), 1)
    assert np.count_nonzero(bare & gloved) > 0.8 * np.count_nonzero(bare) > 50


def test_a_ray_reaches_a_button_or_a_card_and_is_a_stub_otherwise(studio):
    button = thing("button", "box", (0.02, 0.1, 0.1), position=(0.16, 0.0, 0.0), button="button")
    scene = studio(button)
    eye = replace(FRONT, position=(0.0, 0.0, 0.5))

    def ray_end(y, **view):
        scene.player.right.place(((-0.3, y, 0.0), about(Y, -math.pi / 2)))
        scene.run(0.02)
        columns = np.nonzero(cyan(scene.shoot(eye, size=256, **view)))[1]
        return (columns.max() / 256 - 0.5) * 0.5 if len(columns) else None

    assert ray_end(0.0) == pytest.approx(0.15, abs=0.01)
    assert ray_end(0.15) is None
    assert ray_end(0.15, ray_lengths=(None, 0.35)) == pytest.approx(0.05, abs=0.01)


def test_the_teleport_ring_marks_the_landing_and_is_red_where_it_is_refused(studio):
    scene = studio()
    points = ((0.1, 0.3, 0.0), (0.1, 0.0, 0.0))
    allowed = scene.shoot(ABOVE, teleport=TeleportArc(points, True))
    refused = scene.shoot(ABOVE, teleport=TeleportArc(points, False))
    assert centre_of(cyan(allowed)) == pytest.approx((0.1, 0.0), abs=0.01)
    assert mostly(refused, 0).any()
    assert not cyan(refused).any()
