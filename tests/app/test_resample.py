"""A display's frames, turned into ticks."""

import math

import numpy as np
import pytest

from drillbay.app.clock import MOST_TICKS, TickClock
from drillbay.app.resample import Resampler
from drillbay.components.input import Command, Input
from drillbay.kernels.rotation import UPRIGHT, about, turn_between
from drillbay.kernels.vector import Y, length

RATES = (11, 60, 72, 90, 120, 144, 240, 1000)


class Feed:
    """A clock and a resampler, past the first tick, in which hands are never valid."""

    def __init__(self, first: Input) -> None:
        self.clock, self.resampler = TickClock(), Resampler()
        self.frame(-1 / 240, first)
        self.frame(0.0, first)

    def frame(self, time: float, given: Input) -> list[Input]:
        ticks = []
        for row in self.resampler.resample(given, self.clock.advance(time)):
            ticks.append(Input())
            ticks[-1].values[:] = row
        return ticks


def hand_at(x: float, orientation=UPRIGHT, **controls: float) -> Input:
    given = Input()
    given.right.place(((x, 0.0, 0.0), orientation))
    for name, value in controls.items():
        setattr(given.right, name, value)
    return given


def xs(ticks: list[Input]) -> list[float]:
    return [tick.right.grip.position[0] for tick in ticks]


@pytest.mark.parametrize("hz", RATES)
def test_steady_motion_is_sampled_at_each_ticks_own_time(hz):
    feed = Feed(hand_at(0.0))
    ticks = [t for n in range(1, hz + 1) for t in feed.frame(n / hz, hand_at(2.0 * n / hz))]
    assert xs(ticks) == pytest.approx([2.0 * n / 240 for n in range(1, 241)])


def test_blend_is_how_far_the_frame_is_past_the_last_tick():
    clock = TickClock()
    clock.advance(0.0)
    assert len(clock.advance(1 / 72).shares) == 3
    assert clock.blend == pytest.approx(1 / 3)


@pytest.mark.parametrize("time", [math.nan, -5.0, 1.0])
def test_a_display_clock_that_goes_wrong_gives_no_ticks_and_recovers(time):
    clock = TickClock()
    clock.advance(1.0)
    assert clock.advance(time).shares == []
    clock.advance(2.0)
    assert len(clock.advance(2.1).shares) == 24


def test_a_turn_takes_the_short_way_whatever_the_quaternions_sign():
    flipped = tuple(-part for part in about(Y, 0.3))
    ticks = Feed(hand_at(0.0)).frame(1 / 80, hand_at(0.0, flipped))
    angles = [length(turn_between(UPRIGHT, tick.right.grip.frame[1])) for tick in ticks]
    assert angles == pytest.approx([0.1, 0.2, 0.3], abs=1e-3)


def test_joints_are_interpolated():
    before, after = hand_at(0.0, tracked=True), hand_at(0.0, tracked=True)
    after.right.joints = 0.03
    ticks = Feed(before).frame(1 / 80, after)
    assert [tick.right.joints[10, 1] for tick in ticks] == pytest.approx([0.01, 0.02, 0.03])


def test_a_release_comes_on_the_first_tick_that_reaches_its_frame():
    feed = Feed(hand_at(0.0, squeeze=1.0))
    ticks = feed.frame(1 / 72, hand_at(1 / 72)) + feed.frame(2 / 72, hand_at(2 / 72))
    assert [tick.right.squeeze for tick in ticks] == [1, 1, 1, 0, 0, 0]  # 1/72 s is 3.33 ticks


@pytest.mark.parametrize("hz", RATES)
def test_no_press_or_command_is_lost_or_doubled(hz):
    feed, ticks = Feed(hand_at(0.0)), []
    for number in range(1, 131):
        given = hand_at(0.0, trigger=float(number % 13 == 1))
        if number in (5, 6, 40):
            given.command, given.argument = Command.ANSWER, number
        ticks += feed.frame(number / hz, given)
    assert np.count_nonzero(np.diff([0, *(tick.right.trigger for tick in ticks)]) > 0) == 10
    assert [tick.argument for tick in ticks if tick.command] == [5, 6, 40]


def test_nothing_is_interpolated_to_or_from_an_invalid_pose():
    feed = Feed(hand_at(0.5))
    losing, finding = feed.frame(1 / 80, Input()), feed.frame(2 / 80, hand_at(0.9))
    assert [tick.right.valid for tick in losing + finding] == [1, 1, 0, 0, 0, 1]
    assert xs([tick for tick in losing + finding if tick.right.valid]) == [0.5, 0.5, 0.9]


def test_a_controller_does_not_glide_into_a_bare_hand():
    ticks = Feed(hand_at(0.5)).frame(1 / 80, hand_at(0.7, tracked=True))
    assert xs(ticks) == [0.5, 0.5, 0.7]


def test_a_rig_jump_moves_the_older_frame_with_it():
    before = hand_at(0.3, tracked=True)
    before.right.joints = (0.3, 0.0, 0.0)
    # Turned a quarter to the left about the origin, and moved to x = 2, +X points along -Z.
    after, turn = hand_at(0.0, tracked=True), about(Y, math.pi / 2)
    after.rig.frame = (2.0, 0.0, 0.0), turn
    after.right.place(((2.0, 0.0, -0.33), turn))
    after.right.joints = (2.0, 0.0, -0.33)
    for tick, z in zip(Feed(before).frame(1 / 80, after), (-0.31, -0.32, -0.33), strict=True):
        assert tick.rig.frame == after.rig.frame
        assert tick.right.grip.values == pytest.approx([2.0, 0.0, z, *turn])
        assert tick.right.joints[25] == pytest.approx([2.0, 0.0, z])


def test_after_a_pause_the_hands_are_invalid_for_one_tick_and_its_command_is_kept():
    feed, asking = Feed(hand_at(0.0)), hand_at(0.2)
    asking.command = Command.RECALL
    feed.clock.stand()
    feed.resampler.skip(asking)
    ticks = feed.frame(50.0, hand_at(0.06)) + feed.frame(50 + 1 / 80, hand_at(0.06))
    assert [tick.right.valid for tick in ticks] == [False, True, True]
    assert [tick.command for tick in ticks] == [Command.RECALL, Command.NONE, Command.NONE]
    assert xs(ticks) == pytest.approx([0.06] * 3)


def test_a_stall_drops_time_and_leaves_the_hand_its_true_speed():
    ticks = Feed(hand_at(0.0)).frame(5.0, hand_at(1.0))
    assert len(ticks) == MOST_TICKS == 60
    assert [tick.right.valid for tick in ticks] == [False] + [True] * 59
    assert np.diff(xs(ticks)) * 240 == pytest.approx(0.2)


def test_a_still_hand_stays_valid_through_a_stall():
    assert all(tick.right.valid for tick in Feed(hand_at(0.1)).frame(5.0, hand_at(0.1)))
