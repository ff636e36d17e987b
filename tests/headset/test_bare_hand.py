import math

import numpy as np
import pytest

from drillbay.components.input import LEFT, RIGHT, Input
from drillbay.devices.headset.bare_hand import BareHand
from drillbay.kernels.hand import INDEX_TIP, THUMB_TIP
from drillbay.kernels.rotation import UPRIGHT, about, angle_between, rotate
from drillbay.kernels.vector import FORWARD, X, Y

HEAD = ((0.0, 1.6, 0.0), UPRIGHT)
PALM_DOWN, PALM_TO_FACE = UPRIGHT, about(X, math.radians(-110))


def seen(bare, side, at, palm=PALM_DOWN, gap=0.05, seconds=0.0):
    hand = Input().hands[side]
    hand.joints = np.tile(at, (26, 1))
    hand.joints[[THUMB_TIP, INDEX_TIP], 0] += (-gap / 2, gap / 2)
    bare.complete(hand, (at, palm), HEAD, seconds)
    return hand


@pytest.mark.parametrize(("side", "thumbward", "grip_x"), [(LEFT, 1, -1), (RIGHT, -1, 1)])
def test_the_grip_has_openxrs_axes(side, thumbward, grip_x):
    """-Z runs from little finger to thumb. +X leaves the left palm, and enters the right."""
    turn = seen(BareHand(side), side, (0.0, 1.2, -0.4)).grip.frame[1]
    assert rotate(turn, FORWARD) == pytest.approx((thumbward, 0, 0))
    assert rotate(turn, X) == pytest.approx((0, grip_x, 0))


def test_an_arm_held_straight_ahead_aims_ahead_whatever_the_wrist_and_fingers_do():
    for palm, gap in ((PALM_DOWN, 0.05), (about(Y, 0.7), 0.0)):
        hand = seen(BareHand(RIGHT), RIGHT, (0.17, 1.4, -0.5), palm, gap)
        assert hand.aim.orientation == pytest.approx(UPRIGHT, abs=1e-9)


def test_tremor_is_damped_but_a_real_move_is_followed():
    bare, tremor = BareHand(RIGHT), 0.003

    def error(x, frame):
        aim = seen(bare, RIGHT, (x, 1.4, -0.5), seconds=frame / 72).aim.frame[1]
        return angle_between(rotate(aim, FORWARD), FORWARD)

    errors = [error(0.17 + tremor * (-1) ** frame, frame) for frame in range(40)]
    assert max(errors[20:]) < 0.25 * math.atan2(tremor, 0.6)
    errors = [error(0.47, frame) for frame in range(40, 58)]
    assert errors[-1] == pytest.approx(math.atan2(0.3, 0.6), rel=0.02)


def test_a_left_pinch_begun_with_the_palm_to_the_face_is_the_menu_button():
    at, bare = (-0.05, 1.45, -0.35), BareHand(LEFT)
    moves = [(PALM_TO_FACE, 0.05), (PALM_TO_FACE, 0.005), (PALM_DOWN, 0.05)]
    moves += [(PALM_DOWN, 0.005), (PALM_TO_FACE, 0.005)]
    pressed = [seen(bare, LEFT, at, palm, gap).menu for palm, gap in moves]
    assert pressed == [False, True, False, False, False]
    assert not seen(BareHand(RIGHT), RIGHT, at, PALM_TO_FACE, 0.005).menu
