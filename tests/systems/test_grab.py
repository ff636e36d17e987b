import math

import numpy as np
import pytest

from drillbay.components.body import Body
from drillbay.components.grab import Grabbable, Grip
from drillbay.components.input import LEFT, RIGHT
from drillbay.components.pose import Pose
from drillbay.kernels.rotation import UPRIGHT, about, relative, rotate, turn_between
from drillbay.kernels.vector import X, Y, Z
from tests.support.bench import Trainee, make_pack, part, tracked_hand

AIR = np.array((0.0, 0.4, 0.0))
G = 9.81


def with_cube(**fields):
    return Trainee(make_pack([part("cube", AIR, **fields)]))


def grip(trainee, side=RIGHT):
    return trainee.sim.world.view(trainee.sim.cast.hands[side], Grip)


@pytest.mark.parametrize(
    ("offset", "taken"),
    [
        ((0.0, 0.0, 0.459), True),  # 0.03 to the face, 0.03 of sphere and 0.4 of reach
        ((0.0, 0.0, 0.461), False),
        ((0.059, 0.0, 0.2), True),
        ((0.061, 0.0, 0.2), False),
        ((0.0, 0.0, -0.059), True),  # touching, with the aim turned away
        ((0.0, 0.0, -0.061), False),
    ],
)
def test_a_controller_casts_a_3_cm_sphere_40_cm(offset, taken):
    trainee = with_cube()
    trainee.grab(AIR + offset)
    assert (trainee.state("cube") == "held") == taken


@pytest.mark.parametrize(("height", "taken"), [(-0.059, True), (-0.061, False)])
def test_the_cast_follows_the_ray_where_that_misses_the_grip(height, taken):
    trainee = with_cube()
    trainee.appear(AIR + (0, height - 0.03, 0.3))
    trainee.input.right.aim.position = AIR + (0, height, 0.205)
    trainee.input.right.squeeze = 1.0
    trainee.tick()
    assert (trainee.state("cube") == "held") == taken


def test_what_the_hand_touches_wins_over_what_it_aims_at():
    trainee = Trainee(make_pack([part("ahead", (0, 0.4, -0.07)), part("behind", (0, 0.4, 0.055))]))
    trainee.grab(AIR)
    assert [event["object"] for event in trainee.events("grabbed")] == ["behind"]


def test_squeeze_takes_at_0_8_and_lets_go_at_0_6():
    trainee, states = with_cube(), []
    trainee.appear(AIR)
    for squeeze in (0.79, 0.8, 0.61, 0.6):
        trainee.input.right.squeeze = squeeze
        trainee.tick()
        states.append(trainee.state("cube"))
    assert states == ["parked", "held", "held", "moving"]


def show_hand(trainee, palm, curl):
    hand = trainee.input.right
    hand.place((tuple(palm), UPRIGHT))
    hand.tracked, hand.joints = True, tracked_hand(palm, curl)
    trainee.wait(0.05)


@pytest.mark.parametrize(("gap", "taken"), [(0.064, True), (0.066, False)])
def test_a_fist_takes_what_its_8_cm_palm_overlaps_by_15_mm(gap, taken):
    trainee = with_cube()
    palm = AIR - (0, 0.03 + gap, 0)
    show_hand(trainee, palm, 0.0)
    assert trainee.state("cube") == "parked"
    show_hand(trainee, palm, 1.0)
    assert (trainee.state("cube") == "held") == taken


@pytest.mark.parametrize(("depth", "taken"), [(0.0035, True), (0.0025, False)])
def test_a_pinch_takes_what_a_12_mm_finger_overlaps_by_15_mm(depth, taken):
    trainee = with_cube()
    palm = AIR + (0, 0, 0.03 - depth) - tracked_hand(np.zeros(3), 0.0)[10]
    show_hand(trainee, palm, 0.0)
    joints = trainee.input.right.joints
    joints[5] = joints[10] + (0, 0, 0.009)
    trainee.tick()
    assert (trainee.state("cube") == "held") == taken


def test_a_tracked_hand_carries_and_drops():
    trainee = with_cube()
    show_hand(trainee, AIR + (0, 0.04, 0), 0.0)
    for x in np.linspace(0, 0.2, 40):
        show_hand(trainee, AIR + (x, 0.04, 0), 1.0)
    assert trainee.position("cube") == pytest.approx(AIR + (0.2, 0, 0), abs=1e-3)
    show_hand(trainee, AIR + (0.2, 0.04, 0), 0.0)
    assert trainee.state("cube") == "moving"


def test_strength_ramps_over_0_2_s_and_fades_after_release():
    trainee = with_cube()
    trainee.appear(AIR)
    trainee.input.right.squeeze = 1.0
    trainee.tick()
    trainee.wait(0.1)
    assert grip(trainee).strength == pytest.approx(0.5)
    trainee.wait(0.1)
    assert grip(trainee).strength == pytest.approx(1.0)
    trainee.release()
    trainee.wait(0.05)
    assert 0.2 < grip(trainee).strength < 0.8
    trainee.wait(1.0)
    assert grip(trainee).strength == 0.0


def test_the_pose_in_which_it_was_taken_is_kept():
    trainee = with_cube(rotation=[0.3, 0.5, -0.2])
    authored = trainee.view("cube", Pose).frame
    trainee.grab(AIR + (0.02, 0.01, 0.03), about(X, 0.4))
    taken = relative(trainee.input.right.grip.frame, authored)
    trainee.move((0.3, 0.5, 0.1), 0.8, about(Z, 1.5))
    kept = relative(trainee.input.right.grip.frame, trainee.view("cube", Pose).frame)
    assert kept[0] == pytest.approx(taken[0], abs=1e-4)
    assert np.linalg.norm(turn_between(kept[1], taken[1])) < 1e-3


@pytest.mark.parametrize(
    ("newtons", "sides", "lifts"),
    [
        (24.5, [RIGHT], True),
        (25.5, [RIGHT], False),
        (49, [LEFT, RIGHT], True),
        (51, [LEFT, RIGHT], False),
    ],
)
def test_each_hand_lifts_25_newtons(newtons, sides, lifts):
    trainee = Trainee(
        make_pack([part("crate", (0, 0.05, 0), size=(0.3, 0.1, 0.1), mass=newtons / G)])
    )
    for side in sides:
        trainee.grab((0.1 * (2 * side - 1) * (len(sides) - 1), 0.05, 0), side=side)
    for side in sides:
        trainee.input.hands[side].grip.position[1] = 0.15
    trainee.wait(3.0)
    assert trainee.position("crate")[1] == pytest.approx(0.15 if lifts else 0.05, abs=2e-3)


def test_a_long_heavy_bar_droops_as_far_as_the_wrist_allows():
    bar = part("bar", (0, 1.0, 0), size=(1.2, 0.02, 0.02), mass=1.5)
    trainee = Trainee(make_pack([bar]))
    trainee.grab((-0.59, 1.0, 0))
    trainee.wait(6.0)
    direction = rotate(trainee.view("bar", Pose).frame[1], X)
    assert direction[1] < -0.5
    assert 1.5 * G * 0.59 * direction[0] <= 5.0 * 1.02


def test_two_hands_steer_a_bar_by_the_line_between_them():
    trainee = Trainee(make_pack([part("bar", AIR, size=(0.5, 0.03, 0.03))]))
    trainee.grab(AIR - (0.2, 0, 0), side=LEFT)
    trainee.grab(AIR + (0.2, 0, 0), side=RIGHT)
    trainee.swing(AIR, Y, 1.0, 1.0, (LEFT, RIGHT))
    trainee.wait(0.2)
    frame = trainee.view("bar", Pose).frame
    assert rotate(frame[1], X) == pytest.approx(rotate(about(Y, 1.0), X), abs=1e-3)
    assert frame[0] == pytest.approx(AIR, abs=1e-3)


def test_a_hand_over_moves_nothing():
    trainee = with_cube()
    trainee.grab(AIR)
    trainee.grab(AIR + (0.04, 0, 0), about(Z, 1.0), LEFT)
    trainee.release(RIGHT)
    trainee.move((0.5, 0.5, 0.3))
    assert trainee.position("cube") == pytest.approx(AIR, abs=1e-4)
    trainee.move(AIR + (0.04, 0.1, 0), side=LEFT)
    assert trainee.position("cube") == pytest.approx(AIR + (0, 0.1, 0), abs=1e-4)


def swing_about_shoulder(rate, t):
    turn = about(X, rate * t)
    return np.add((0, 0.9, 0), rotate(turn, (0, -0.5, 0))), turn


THROWS = {
    "steady": lambda t: (AIR + np.array((1.0, 1.5, -2.0)) * t * min(1, t / 0.1) ** 2, UPRIGHT),
    "speeding up": lambda t: (AIR + np.array((0.0, 4.0, -8.0)) * t * t, UPRIGHT),
    "arm swing": lambda t: swing_about_shoulder(14.0 * t, t),
    "wrist flick": lambda t: (AIR + (0, 2 * t * t, -t), about(X, 16.0 * t * t)),
}


@pytest.mark.parametrize("frames", [17, 18, 19])
@pytest.mark.parametrize("name", THROWS)
def test_a_throw_sampled_at_72_hz_leaves_at_its_true_velocity(name, frames):
    path, offset = THROWS[name], (0.0, 0.0, -0.1)

    def centre(t):
        position, turn = path(t)
        return position + rotate(turn, offset)

    trainee = Trainee(make_pack([part("rod", centre(0), size=(0.03, 0.03, 0.22), mass=0.2)]))
    trainee.grab(path(0)[0])
    for tick in range(1, math.ceil(frames * 240 / 72) + 1):
        frame, share = divmod(tick * 72 / 240, 1)
        (p, q), (next_p, next_q) = path(frame / 72), path((frame + 1) / 72)
        turn = np.add(q, np.subtract(next_q, q) * share)
        trainee.input.right.place((p + (next_p - p) * share, turn / np.linalg.norm(turn)))
        trainee.input.right.squeeze = float(frame < frames)
        trainee.tick()
    true = (centre(frames / 72 + 1e-6) - centre(frames / 72 - 1e-6)) / 2e-6
    left_at = trainee.velocity("rod")
    assert trainee.state("rod") == "moving"
    assert np.linalg.norm(left_at - true) < 0.03 * np.linalg.norm(true)


@pytest.mark.parametrize(("speed", "seconds"), [(3.0, 0.11), (5.0, 0.25)])
def test_a_part_that_lagged_at_the_start_leaves_no_faster_than_the_hand(speed, seconds):
    trainee = with_cube(mass=0.5)
    trainee.grab(AIR)
    trainee.follow(lambda share: (AIR + (speed * seconds * share, 0, 0), UPRIGHT), seconds)
    trainee.release()
    assert np.linalg.norm(trainee.velocity("cube")) == pytest.approx(speed, rel=0.03)


def test_a_dropped_part_falls_from_the_time_of_its_release_event():
    trainee = with_cube()
    trainee.grab(AIR)
    trainee.release()
    trainee.wait(0.2)
    assert trainee.sim.time - trainee.events("released")[0]["t"] == pytest.approx(0.2)
    assert trainee.position("cube")[1] == pytest.approx(0.4 - 0.5 * G * 0.2**2, abs=1e-4)


def test_the_fading_grip_never_slows_what_was_thrown():
    trainee = with_cube()
    trainee.grab(AIR)
    trainee.follow(lambda share: (AIR + (0.3 * share, 0, 0), UPRIGHT), 0.3)
    trainee.release()
    trainee.wait(0.15)
    assert trainee.velocity("cube")[0] == pytest.approx(1.0, abs=2e-3)


def test_a_held_part_keeps_up_through_a_teleport_and_a_snap_turn():
    trainee = with_cube()
    trainee.grab(AIR + (0, 0, 0.02))
    spawn, turn = np.array(trainee.sim.pack.scene.spawn), about(Y, math.pi / 4)

    def carried(point):
        return spawn + (1.5, 0, 1.0) + rotate(turn, tuple(point - spawn))

    trainee.input.rig.frame = carried(spawn), turn
    trainee.input.right.place((carried(AIR + (0, 0, 0.02)), turn))
    trainee.tick()
    assert trainee.position("cube") == pytest.approx(carried(AIR), abs=1e-4)
    trainee.release()
    assert np.linalg.norm(trainee.velocity("cube")[[0, 2]]) < 0.01


@pytest.mark.parametrize("fault", ["invalid", math.nan, math.inf, 1e300, "zero quaternion", "jump"])
@pytest.mark.parametrize("seconds", [0.01, 0.3, 2.0])
def test_bad_tracking_flings_nothing(fault, seconds):
    trainee = Trainee(make_pack([part("cube", (0, 0.1, 0))]))
    trainee.grab((0, 0.1, 0))
    hand = trainee.input.right
    if fault == "invalid":
        hand.place(((0.0, 0.5, 0.0), UPRIGHT))
        hand.valid, hand.squeeze = False, 0.0
    elif fault == "zero quaternion":
        hand.grip.orientation = 0.0
    else:
        hand.grip.position = (3.0, 1.0, 0.0) if fault == "jump" else (fault, 0.1, fault)
    trainee.wait(seconds)
    hand.place(((0.0, 0.1, 0.0), UPRIGHT))
    hand.squeeze = 0.0
    trainee.wait(1.5)
    assert trainee.position("cube") == pytest.approx((0, 0.03, 0), abs=2e-3)


def test_a_brief_loss_of_tracking_keeps_the_hold():
    trainee = with_cube()
    trainee.grab(AIR)
    trainee.input.right.valid = False
    trainee.wait(0.5)
    trainee.appear(AIR + (0.2, 0, 0))
    trainee.wait(0.5)
    assert trainee.position("cube") == pytest.approx(AIR + (0.2, 0, 0), abs=1e-3)


@pytest.mark.parametrize("removed", [Grabbable, Body, None])
def test_a_held_thing_can_be_deleted_or_lose_a_component(removed):
    trainee = with_cube()
    trainee.grab(AIR)
    world = trainee.sim.world
    cube = world.entity_at(trainee.sim.cast.rows["cube"])
    world.remove(cube, removed) if removed else world.delete(cube)
    trainee.wait(1.0)
    assert grip(trainee).held == -1
    assert ("cube" in trainee.sim.summary()["objects"]) == (removed is not None)
