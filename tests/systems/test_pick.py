import numpy as np
import pytest

from drillbay.kernels.rotation import UPRIGHT
from tests.support.bench import Trainee, make_pack, step, thing, tracked_hand

AT = np.array((0.0, 0.3, 0.0))
WALL = thing("wall", AT + (0, 0, 0.1), size=(0.5, 0.5, 0.01))


def with_button(*others):
    return Trainee(make_pack([thing("button", AT, pokeable=True), *others]))


def inspecting(*objects):
    return Trainee(make_pack(objects, [step("look", "inspect", "target", seconds=2)]))


@pytest.mark.parametrize(("gap", "pokes"), [(0.007, 1), (0.009, 0)])
def test_the_fingertip_is_5_cm_along_the_aim(gap, pokes):
    trainee = with_button()
    trainee.appear(AT + (0, 0, 0.3))
    trainee.move(AT + (0, 0, 0.03 + 0.05 + gap))
    assert len(trainee.events("poked")) == pokes


def test_a_trembling_finger_presses_once_and_the_button_springs_back():
    trainee = with_button()
    trainee.follow(lambda share: (AT + (0, 0, 0.088 + 0.004 * np.sin(60 * share)), UPRIGHT), 2.0)
    assert (len(trainee.events("poked")), trainee.state("button")) == (1, "off")
    trainee.move(AT + (0, 0, 0.2))
    trainee.move(AT + (0, 0, 0.08))
    assert len(trainee.events("poked")) == 2


@pytest.mark.parametrize("beyond", [0.03, 0.1])
def test_a_finger_that_goes_through_a_button_and_back_presses_once(beyond):
    trainee = with_button()
    trainee.appear(AT + (0.1, 0.1, 0.3))
    for pokes in (1, 2):
        trainee.move(AT + (0, 0, 0.05) - np.array((0.1, 0.1, 0.25)) * (0.03 + beyond) / 0.25)
        trainee.move(AT + (0.1, 0.1, 0.3))
        assert len(trainee.events("poked")) == pokes


def test_a_tracked_index_finger_presses():
    trainee = with_button()
    palm = AT + (0, 0, 0.03) - tracked_hand(np.zeros(3), 0)[10]
    trainee.input.right.tracked, trainee.input.right.joints = True, tracked_hand(palm, 0)
    trainee.appear(palm)
    assert len(trainee.events("poked")) == 1


def test_the_ray_follows_the_aim_pose_and_not_the_grip():
    trainee = with_button()
    trainee.appear((0.5, 0.5, 0.5))
    trainee.input.right.aim.position = AT + (0, 0, 1.0)
    trainee.input.right.trigger = 1.0
    trainee.wait(1.0)
    assert len(trainee.events("poked")) == 1


def test_a_ray_does_not_press_through_a_wall():
    trainee = with_button(WALL)
    trainee.click("button")
    assert trainee.events("poked") == []


@pytest.mark.parametrize("by", ["gaze", "ray"])
def test_dwell_takes_its_seconds(by):
    trainee = inspecting(thing("target", AT))
    if by == "gaze":
        trainee.look_at(AT)
    else:
        trainee.input.right.place((AT + (0, 0, 0.5), UPRIGHT))
    trainee.wait(3.0)
    assert [event["t"] for event in trainee.events("stepPassed")] == [2.0]


@pytest.mark.parametrize(("away", "passes"), [(0.1, True), (0.5, False)])
def test_looking_away_for_more_than_a_glance_starts_the_dwell_again(away, passes):
    trainee = inspecting(thing("target", AT))
    for point, seconds in ((AT, 1.5), (AT + (1, 0, 0), away), (AT, 1.0)):
        trainee.look_at(point)
        trainee.wait(seconds)
    assert trainee.sim.finished == passes


@pytest.mark.parametrize(
    ("objects", "seen"),
    [
        ([thing("target", AT), WALL], False),
        ([thing("target", AT), thing("housing", AT, size=(0.3, 0.3, 0.3))], True),
        ([thing("target", AT, "torus", (0.1, 0.01))], True),
    ],
    ids=["behind a wall", "authored inside a housing", "the middle of a ring"],
)
def test_what_can_be_seen(objects, seen):
    trainee = inspecting(*objects)
    trainee.look_at(AT, eyes=tuple(AT + (0, 0, 0.6)))
    trainee.wait(2.1)
    assert trainee.sim.finished == seen
