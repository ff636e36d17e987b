import math

import numpy as np
import pytest

from drillbay.components.input import LEFT, RIGHT, Input
from drillbay.devices.locomotion import Locomotion, heading
from drillbay.devices.teleport import Ground
from drillbay.formats.loading import load_pack
from drillbay.formats.scene import GrabSpec, ObjectSpec, Scene, Shape
from drillbay.kernels.rotation import UPRIGHT, about, multiply, rotate, to_world
from drillbay.kernels.vector import FORWARD, X, Y, Z

SPAWN, ROOM = (1.0, -0.9, 2.0), ((-4.0, -0.9, -3.0), (4.0, 2.1, 3.0))
HEAD, HAND = ((0.2, 1.5, 0.1), UPRIGHT), ((0.4, 1.0, -0.2), UPRIGHT)
# A level throw at 6 m/s from 1 m up.
LANDING = (1.4, -0.9, 1.8 - 6.0 * math.sqrt(2.0 / 9.81))


def scene(*objects):
    return Scene(objects, spawn=SPAWN, room=ROOM)


def thing(position, *shape, grab=None, **details):
    return ObjectSpec("thing", (Shape(*shape, **details),), position=position, grab=grab)


def step(locomotion, stick=(0.0, 0.0), side=RIGHT, head=HEAD, hand=HAND, **buttons):
    player = Input()
    if head is not None:
        player.head.frame, player.head_valid = head, True
    if hand is not None:
        player.hands[side].place(hand)
    player.hands[side].stick = stick
    for name, value in buttons.items():
        setattr(player.hands[side], name, value)
    return player, locomotion.update(player)


def teleport(locomotion, hand=HAND):
    _, arc = step(locomotion, (0.0, 1.0), hand=hand)
    return arc, step(locomotion, hand=hand)[0]


def test_the_rig_starts_at_the_spawn_and_carries_head_and_hands():
    player, arc = step(Locomotion(scene()))
    assert (player.rig.frame, arc) == ((SPAWN, UPRIGHT), None)
    assert player.head.position == pytest.approx((1.2, 0.6, 2.1))
    assert player.right.aim.position == pytest.approx((1.4, 0.1, 1.8))
    assert not player.left.grip.position.any()


@pytest.mark.parametrize("side", [LEFT, RIGHT])
def test_stick_forward_shows_the_arc_and_letting_go_puts_the_head_over_its_end(side):
    locomotion = Locomotion(scene())
    player, arc = step(locomotion, (0.1, 0.9), side)
    assert (arc.allowed, player.rig.frame[0]) == (True, SPAWN)
    assert arc.points[0] == pytest.approx(player.hands[side].aim.position)
    assert arc.points[-1] == pytest.approx(LANDING)
    player, arc = step(locomotion, side=side)
    assert arc is None
    assert player.head.position == pytest.approx((LANDING[0], 0.6, LANDING[2]))


@pytest.mark.parametrize(
    ("obstacle", "allowed"),
    [
        (thing((1.4, -0.02, -0.9), "box", (1.4, 0.04, 0.8)), False),  # a bench top to land under
        (thing((1.4, 0.0, 1.0), "box", (2.0, 2.0, 0.01)), False),  # a thin screen on the way
        (thing((1.61, 0.0, -0.9), "cylinder", (0.1, 1.8)), False),  # a post at the shoulder
        (thing((1.63, 0.0, -0.9), "cylinder", (0.1, 1.8)), True),
        (thing((1.4, 0.7, -0.9), "sphere", (0.1,)), False),  # at the head
        (thing((1.4, 1.2, -0.9), "torus", (0.1, 0.02)), True),  # overhead
        (thing((1.4, -0.88, -0.9), "box", (1.0, 0.04, 1.0)), True),  # a mat
        (thing((1.4, 0.0, -0.9), "sphere", (0.2,), grab=GrabSpec()), True),
        (thing((1.4, 0.0, -0.9), "sphere", (0.2,), solid=False), True),
        (thing((0, 0, -0.9), "tube", (0.05, 0.1), points=((0, 0, 0), (3, 0, 0))), False),
        (thing((0, 0, -0.9), "tube", (0.05, 0.1), points=((0, 0, -1), (3, 0, 3.5))), True),
        (thing((1.0, -0.9, -0.9), "lathe", points=((0.5, 0.0), (0.1, 1.0))), False),
        (thing((0, 0, -0.9), "prism", (0.1,), points=((1, 0), (2, 0), (2, 0.5))), False),
        (thing((0.4, 0, -0.9), "capsule", (0.1, 1.8), orientation=about(Z, math.pi / 2)), False),
    ],
)
def test_a_jump_needs_a_clear_flight_and_room_to_stand(obstacle, allowed):
    arc, player = teleport(Locomotion(scene(obstacle)))
    assert arc.allowed == allowed
    assert (player.rig.frame[0] != SPAWN) == allowed


def test_the_arc_ends_on_what_blocks_it():
    arc, _ = teleport(Locomotion(scene(thing((1.4, 0.0, 1.0), "box", (2.0, 2.0, 0.2)))))
    assert arc.points[-1][2] == pytest.approx(1.1)


def test_there_is_no_jump_out_of_the_room():
    arc, player = teleport(Locomotion(scene()), hand=(HAND[0], about(Y, math.pi)))
    assert (arc.allowed, player.rig.frame[0]) == (False, SPAWN)


def test_in_the_drill_one_can_stand_at_the_start_but_not_in_the_bench():
    drill = load_pack("loto").pack.scene
    ground = Ground(drill)
    assert ground.has_room_at(drill.spawn[0], drill.spawn[2] + 0.2)
    assert not ground.has_room_at(0.0, 0.0)


def test_losing_the_hand_cancels_the_jump():
    locomotion = Locomotion(scene())
    step(locomotion, (0.0, 1.0))
    assert step(locomotion, hand=None)[1] is None
    assert step(locomotion)[0].rig.frame[0] == SPAWN


def test_a_push_to_the_right_turns_45_degrees_about_the_head_once():
    locomotion, headings = Locomotion(scene()), []
    for x in (1.0, 1.0, 0.5, 1.0, 0.0, 1.0, 0.0, -1.0):
        player, _ = step(locomotion, (x, 0.0))
        assert player.head.position == pytest.approx((1.2, 0.6, 2.1))
        x, _, z = rotate(player.head.frame[1], FORWARD)
        headings.append(math.degrees(math.atan2(x, -z)))
    assert headings == pytest.approx([45, 45, 45, 45, 45, 90, 90, 45])


def test_rolling_the_stick_while_aiming_does_not_turn():
    locomotion = Locomotion(scene())
    step(locomotion, (0.0, 1.0))
    player, arc = step(locomotion, (1.0, 0.0))
    assert (player.rig.frame[1], arc.allowed) == (UPRIGHT, True)


def test_joints_turn_with_the_rig():
    locomotion = Locomotion(scene())
    step(locomotion, (1.0, 0.0))
    joints = np.random.default_rng(1).normal(size=(26, 3))
    player, _ = step(locomotion, tracked=True, joints=joints)
    expected = [to_world(player.rig.frame, tuple(joint)) for joint in joints]
    assert player.right.joints == pytest.approx(np.array(expected))


def test_a_raises_and_b_lowers_by_one_step_a_press_and_x_and_y_do_not():
    locomotion = Locomotion(scene())
    presses = [{"primary": True}, {"primary": True}, {}, {"primary": True}, {"secondary": True}]
    presses.append({"side": LEFT, "primary": True})
    heights = [step(locomotion, **press)[0].head.position[1] for press in presses]
    assert heights == pytest.approx([0.65, 0.65, 0.65, 0.70, 0.65, 0.65])


def test_calibration_waits_for_a_head_and_puts_seated_eyes_at_standing_height():
    locomotion, seated = Locomotion(scene()), ((0.0, 1.15, 0.0), UPRIGHT)
    locomotion.calibrate_height()
    assert step(locomotion, head=None)[0].rig.frame[0] == SPAWN
    assert step(locomotion, head=seated)[0].head.position[1] == pytest.approx(-0.9 + 1.6)
    step(locomotion, (0.0, 1.0), head=seated, hand=((0.0, 0.7, 0.0), UPRIGHT))
    landed = step(locomotion, head=seated)[0].head.position
    assert landed[1] == pytest.approx(-0.9 + 1.6)
    assert landed[2] < SPAWN[2] - 2.0


def test_the_next_trainee_does_not_inherit_a_seated_ones_height():
    locomotion = Locomotion(scene())
    locomotion.calibrate_height()
    step(locomotion, head=((0.0, 1.15, 0.0), UPRIGHT))
    locomotion.forget_trainee()
    head = step(locomotion, head=((0.4, 1.7, 0.2), UPRIGHT))[0].head.position
    assert head == pytest.approx((SPAWN[0], SPAWN[1] + 1.7, SPAWN[2]))


def test_recentring_returns_to_the_start_facing_the_work():
    locomotion = Locomotion(scene())
    teleport(locomotion)
    step(locomotion, (1.0, 0.0))
    locomotion.recentre()
    player, _ = step(locomotion, head=((0.7, 1.5, -0.4), multiply(about(Y, 2.0), about(X, -0.5))))
    assert player.head.position == pytest.approx((1.0, 0.6, 2.0))
    gaze = rotate(player.head.frame[1], FORWARD)
    assert gaze == pytest.approx((0.0, -math.sin(0.5), -math.cos(0.5)), abs=1e-9)


@pytest.mark.parametrize("pitch", [-100, -90, -45, 0, 60, 90])
def test_the_heading_holds_when_looking_straight_down_or_up(pitch):
    assert heading(multiply(about(Y, 1.0), about(X, math.radians(pitch)))) == pytest.approx(1.0)
