"""Controllers, tracked hands, the floor and recentring, as the runtime reports them."""

import math

import pytest

from drillbay.kernels.rotation import UPRIGHT, about, compose, relative, rotate
from drillbay.kernels.vector import FORWARD, X, Y
from tests.support.openxr import import_xr

xr = import_xr()
Kind = xr.ReferenceSpaceType

GRIP = ((0.2, 1.0, -0.3), about(X, 1.0))
AIM = ((0.2, 1.02, -0.35), UPRIGHT)
TOUCH, INDEX = "oculus/touch_controller", "valve/index_controller"
SIMPLE = "khr/simple_controller"
JOINTS = [(0.2 + 0.001 * joint, 1.1, -0.3 - 0.004 * joint) for joint in range(26)]
BUTTONS = ("squeeze", "trigger", "primary", "secondary", "menu")


def hold(runtime, side="right", grip=GRIP, **controls):
    given = {"grip/pose": grip, "aim/pose": AIM, **controls}
    runtime.controls.update({f"/user/hand/{side}/input/{k}": v for k, v in given.items()})


def flat(frame):
    return (*frame[0], *frame[1])


def test_grip_and_aim_are_kept_apart_and_each_hand_is_its_own(runtime, wearer):
    hold(runtime, thumbstick=(0.25, -0.125), **{"squeeze/value": 0.5, "trigger/value": 0.75})
    player = wearer.start().input
    right = player.right
    assert flat(right.grip.frame) == pytest.approx(flat(GRIP), abs=1e-6)
    assert flat(right.aim.frame) == pytest.approx(flat(AIM), abs=1e-6)
    assert (right.squeeze, right.trigger, *right.stick) == (0.5, 0.75, 0.25, -0.125)
    assert (right.valid, right.tracked, player.left.valid) == (True, False, False)
    assert wearer.said("Controllers: Touch.")


def test_each_profile_works_the_one_button_map(runtime, wearer):
    wearer.start()
    for profile, side, control, expected in [
        (TOUCH, "left", "x/click", {"primary"}),
        (TOUCH, "left", "y/click", {"secondary"}),
        (TOUCH, "right", "a/click", {"primary"}),
        (TOUCH, "right", "b/click", {"secondary"}),
        (TOUCH, "left", "menu/click", {"menu"}),
        (INDEX, "left", "a/click", {"primary"}),
        (INDEX, "right", "b/click", {"secondary"}),
        (INDEX, "right", "squeeze/value", {"squeeze"}),
        (INDEX, "left", "trigger/value", {"trigger"}),
        (INDEX, "left", "thumbstick/click", {"menu"}),
        (SIMPLE, "right", "select/click", {"squeeze", "trigger"}),
        (SIMPLE, "right", "menu/click", {"menu"}),
    ]:
        runtime.profile, runtime.controls = f"/interaction_profiles/{profile}", {}
        hold(runtime, side, **{control: 1.0})
        hand = getattr(wearer.frame().input, side)
        assert {name for name in BUTTONS if getattr(hand, name)} == expected, (profile, control)


def test_a_profile_that_the_runtime_refuses_leaves_the_others(runtime, wearer):
    runtime.inject("xrSuggestInteractionProfileBindings", xr.Result.ERROR_PATH_UNSUPPORTED)
    runtime.profile = f"/interaction_profiles/{INDEX}"
    hold(runtime)
    assert wearer.start().input.right.valid


def test_non_finite_controller_numbers_never_reach_the_input(runtime, wearer):
    broken = ((math.nan, 1.0, 0.0), UPRIGHT)
    hold(runtime, grip=broken, thumbstick=(math.inf, 0.0), **{"squeeze/value": math.nan})
    player = wearer.start().input
    assert not player.right.valid
    assert math.isfinite(player.values.sum())


def test_a_buzz_goes_to_its_hand_for_two_frames_and_silence_sends_nothing(runtime, wearer):
    wearer.start()
    for side, amplitude in ((0, 0.25), (1, 3.0), (1, 0.0), (0, math.nan)):
        wearer.headset.vibrate(side, amplitude)
    assert runtime.buzzes == [
        ("/user/hand/left", 0.25, 20_000_000),
        ("/user/hand/right", 1.0, 20_000_000),
    ]


def test_a_bare_hand_is_used_until_its_controller_is_active(runtime, wearer):
    runtime.extensions.append("XR_EXT_hand_tracking")
    runtime.joints["right"] = JOINTS
    hand = wearer.start().input.right
    assert (hand.valid, hand.tracked) == (True, True)
    assert hand.joints.ravel() == pytest.approx([n for joint in JOINTS for n in joint])
    assert hand.grip.position == pytest.approx(JOINTS[0])
    hold(runtime)
    hand = wearer.frame().input.right
    assert (hand.valid, hand.tracked, hand.joints.any()) == (True, False, False)


def test_a_bare_hand_with_a_non_finite_joint_is_invalid(runtime, wearer):
    runtime.extensions.append("XR_EXT_hand_tracking")
    runtime.joints["left"] = [*JOINTS[:25], (0.0, math.nan, 0.0)]
    player = wearer.start().input
    assert not player.left.valid
    assert math.isfinite(player.values.sum())


def test_controllers_work_where_hand_tracking_is_listed_but_refused(runtime, wearer):
    runtime.extensions.append("XR_EXT_hand_tracking")
    runtime.inject("xrCreateHandTrackerEXT", xr.Result.ERROR_FEATURE_UNSUPPORTED)
    hold(runtime)
    assert wearer.start().input.right.valid


@pytest.mark.parametrize(
    ("spaces", "height"),
    [
        ([Kind.LOCAL, Kind.STAGE, Kind.LOCAL_FLOOR], 1.3),
        ([Kind.LOCAL, Kind.STAGE], 1.3),
        ([Kind.LOCAL], 1.65),  # no floor is known, so LOCAL's origin counts as standing eyes
    ],
)
def test_the_floor_is_local_floor_or_is_made_from_local(runtime, wearer, spaces, height):
    runtime.spaces = spaces
    runtime.local = ((2.0, 1.25, 1.0), UPRIGHT)
    runtime.head = ((2.1, 1.3, 1.0), UPRIGHT)
    assert wearer.start().input.head.position == pytest.approx((0.1, height, 0.0), abs=1e-6)


@pytest.mark.parametrize("native", [True, False])
def test_recentring_is_applied_once_at_its_change_time(runtime, wearer, native):
    def announce():
        for kind in (Kind.LOCAL, Kind.STAGE, Kind.LOCAL_FLOOR, Kind.LOCAL):
            runtime.post(
                xr.EventDataReferenceSpaceChangePending(
                    reference_space_type=kind, change_time=change_time
                )
            )

    if not native:
        runtime.extensions.remove("XR_EXT_local_floor")
    runtime.head = ((1.0, 1.5, 0.5), about(Y, 0.8))
    hold(runtime)
    player = wearer.start().input
    hand_in_rig = flat(relative(player.rig.frame, player.right.grip.frame))
    change_time = runtime.time + runtime.step * 3 // 2
    announce()
    assert wearer.frame().input.head.position == pytest.approx((1.0, 1.5, 0.5))

    runtime.local = runtime.head
    player = wearer.frame().input
    assert flat(player.head.frame) == pytest.approx((0.0, 1.5, 0.0, *UPRIGHT), abs=1e-6)
    # The hand has jumped exactly as the rig has, so what it holds goes with it.
    moved = flat(relative(player.rig.frame, player.right.grip.frame))
    assert moved == pytest.approx(hand_in_rig, abs=1e-6)

    announce()
    runtime.head = compose(runtime.head, ((0.3, 0.0, 0.0), UPRIGHT))
    head = wearer.frame().input.head.frame
    assert head[0] == pytest.approx((0.3, 1.5, 0.0), abs=1e-6)
    assert rotate(head[1], FORWARD) == pytest.approx(FORWARD, abs=1e-6)


def test_a_frame_makes_no_openxr_struct(runtime, wearer, monkeypatch):
    runtime.extensions.append("XR_EXT_hand_tracking")
    runtime.joints["left"] = JOINTS
    hold(runtime)
    wearer.start()
    made = []
    monkeypatch.setattr(xr.typedefs, "next_field_helper", made.append)  # every struct's __init__
    wearer.frame()
    wearer.headset.vibrate(0, 1.0)
    assert made == []
    xr.FrameState()
    assert made == [None]
