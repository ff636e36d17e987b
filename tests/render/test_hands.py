"""The hands, and what they hold."""

import math
from dataclasses import replace

import numpy as np
import pytest

from drillbay.components.body import Body
from drillbay.components.grab import Grip
from drillbay.formats.scene import GrabSpec, HingeSpec, Shape
from drillbay.kernels.hand import FINGERTIP
from drillbay.kernels.rotation import UPRIGHT, about
from drillbay.kernels.vector import Y, Z
from drillbay.render.kernels.postures import posture
from tests.support.studio import FRONT, GREEN, SIZE, centre_of, lamp, mostly, pixel, thing

TO_THE_RIGHT = about(Y, -math.pi / 2)
UNSEEN = (False, False)
BALL = thing("ball", "sphere", (0.04,), lamp(GREEN), grab=GrabSpec(), mass=0.1)
LEVER = replace(
    BALL,
    shapes=(Shape("sphere", (0.04,), lamp(GREEN), (0.2, 0.0, 0.0)),),
    hinge=HingeSpec(axis=Z, torque=(100.0,)),
)


def drawn(image):
    return np.abs(image - image[0, 0]).max(axis=2) > 8


def ball_in(scene):
    return centre_of(mostly(scene.shoot(hands_shown=UNSEEN), 1))


@pytest.mark.parametrize("side", [0, 1])
def test_the_drawn_fingertip_is_the_one_that_presses(studio, side):
    scene = studio()
    hand = scene.player.hands[side]
    hand.place(((-FINGERTIP, 0.0, 0.0), TO_THE_RIGHT))
    hand.aim.position = (5.0, 5.0, 0.0)  # Puts the ray out of sight.
    shown = drawn(scene.shoot(replace(FRONT, position=(0.0, 0.0, 0.2))))
    last = np.flatnonzero(shown.any(axis=0))[-1]
    assert (last + 1 - SIZE / 2) * 0.2 / SIZE == pytest.approx(0.0, abs=0.002)
    assert (np.flatnonzero(shown[:, last]).mean() - SIZE / 2) * 0.2 / SIZE == pytest.approx(
        0.0, abs=0.003
    )


def test_the_left_hand_mirrors_the_right(studio):
    scene = studio()
    scene.player.left.place(((-0.2, 0.0, 0.3), UPRIGHT))
    scene.player.right.place(((0.2, 0.0, 0.3), UPRIGHT))
    shown = drawn(scene.shoot())
    assert np.count_nonzero(shown & shown[:, ::-1]) > 0.9 * np.count_nonzero(shown) > 200
    assert not drawn(scene.shoot(hands_shown=(False, True)))[:, : SIZE // 2].any()


def test_the_trigger_curls_the_index_finger_in(studio):
    scene = studio()
    scene.player.right.place(((0.0, 0.0, 0.6), TO_THE_RIGHT))
    scene.player.right.aim.position = (5.0, 5.0, 0.0)
    pointing = np.flatnonzero(drawn(scene.shoot()).any(axis=0))[-1]
    scene.player.right.trigger = 1.0
    pulling = np.flatnonzero(drawn(scene.shoot()).any(axis=0))[-1]
    assert (pointing - pulling) * 0.4 / SIZE > 0.02


def test_a_tracked_hand_covers_each_of_its_joints(studio):
    scene = studio()
    hand = scene.player.right
    hand.place(((0.0, 0.0, 0.0), TO_THE_RIGHT))
    hand.tracked, hand.joints = True, posture(1, 0.0, 0.0, 0.0)[:, ::-1] * (-1.0, 1.0, 0.0)
    shown = drawn(scene.shoot(replace(FRONT, position=(0.0, 0.0, 0.25))))
    assert all(shown[pixel(x / 0.25, y / 0.25)] for x, y, _ in hand.joints)


@pytest.mark.parametrize("tracked", [False, True])
@pytest.mark.parametrize("bad", [math.nan, math.inf, 1e300])
def test_a_pose_that_is_no_number_draws_no_hand_and_moves_nothing(studio, tracked, bad):
    scene = studio(BALL)
    scene.take((0.0, 0.0, 0.0))
    before = scene.shoot(hands_shown=UNSEEN)
    scene.player.values[:] = bad
    scene.player.right.valid, scene.player.right.tracked = True, tracked
    assert np.abs(scene.shoot() - before).max() <= 8


def test_a_held_part_moves_on_with_the_hand_since_the_last_tick(studio):
    scene = studio(BALL)
    scene.take((0.0, 0.0, 0.0))
    scene.player.right.place(((0.1, 0.05, 0.0), UPRIGHT))
    assert ball_in(scene) == pytest.approx((0.1, 0.05), abs=0.005)


def test_a_held_part_that_is_pressed_against_something_stays_where_physics_put_it(studio):
    scene = studio(BALL, thing("wall", "box", (0.1, 0.5, 0.01), position=(0.15, 0.0, 0.0)))
    scene.take((0.0, 0.0, 0.0))
    scene.carry((0.15, 0.0, 0.0))
    assert scene.get("ball", Body).impact > 0.0
    scene.player.right.place(((0.25, 0.0, 0.0), UPRIGHT))
    assert ball_in(scene) == pytest.approx((0.1 - 0.04, 0.0), abs=0.005)


@pytest.mark.parametrize("impact", [0.0, 0.1])
def test_a_held_part_keeps_up_with_a_teleport_that_the_simulation_has_not_seen(studio, impact):
    scene = studio(BALL)
    scene.take((0.0, 0.0, 0.0))
    scene.get("ball", Body).impact = impact
    scene.player.rig.position += (0.3, 0.0, 0.0)
    scene.player.right.place(((0.3, 0.0, 0.0), UPRIGHT))
    assert ball_in(scene) == pytest.approx((0.3, 0.0), abs=0.005)


def test_a_stuck_lever_keeps_the_glove_and_a_ghost_shows_the_real_hand(studio):
    scene = studio(LEVER)
    scene.take((0.2, 0.0, 0.0))
    scene.carry((0.2, 0.3, 0.0))
    world = scene.sim.world
    assert world.table(Grip)["held"][scene.sim.cast.hands[1]] == scene.sim.cast.rows["ball"]
    scene.player.right.place(((0.2, 0.32, 0.0), UPRIGHT))
    assert ball_in(scene) == pytest.approx((0.2, 0.0), abs=0.005)
    image = scene.shoot()
    glove = np.abs(image - scene.shoot(hands_shown=UNSEEN)).max(axis=2) > 8
    assert centre_of(glove[SIZE // 2 - 20 :])[1] - (SIZE // 2 - 20) / SIZE == pytest.approx(
        0.0, abs=0.03
    )
    assert centre_of(glove[: SIZE // 2 - 20])[1] == pytest.approx(0.34, abs=0.03)
