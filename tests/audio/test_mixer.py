import math
import threading

import numpy as np
import pytest

from drillbay.devices.audio.cues import RATE, samples
from drillbay.devices.audio.mixer import Mixer
from drillbay.kernels.rotation import UPRIGHT, about
from drillbay.kernels.vector import ZERO, Y

AHEAD, RIGHT, BEHIND = (0.0, 0.0, -1.0), (1.0, 0.0, 0.0), (0.0, 0.0, 1.0)


def record(mixer, blocks, frames=576):
    return np.concatenate([mixer.mix(frames).copy() for _ in range(blocks)])


def heard(position, head=(ZERO, UPRIGHT), cue="hiss"):
    mixer = Mixer()
    mixer.listen(head)
    mixer.play(cue, position)
    return record(mixer, 20).T


def rms(sound):
    return float(np.sqrt(np.mean(sound**2)))


def test_it_is_silent_before_and_after_a_cue():
    mixer = Mixer()
    assert not record(mixer, 2).any()
    mixer.play("click", RIGHT)
    assert mixer.mix(576).any()
    mixer.mix(RATE)
    assert not record(mixer, 2).any()


def test_a_cue_close_ahead_comes_out_unchanged_whatever_the_block_size():
    for frames in (1, 441, 9000):
        mixer = Mixer()
        mixer.play("click", (0.0, 0.0, -0.5))
        left, right = record(mixer, 9000 // frames, frames).T
        click = samples("click")
        np.testing.assert_allclose(left[: len(click)], click, atol=1e-6)
        np.testing.assert_array_equal(left, right)


def test_twice_the_distance_is_half_the_amplitude():
    assert rms(heard((0.0, 0.0, -2.0))) == pytest.approx(0.5 * rms(heard(AHEAD)), rel=1e-4)


@pytest.mark.parametrize("degrees", [30, 90])
def test_a_cue_to_the_right_reaches_the_left_ear_later_and_weaker(degrees):
    angle = math.radians(degrees)
    left, right = heard((math.sin(angle), 0.0, -math.cos(angle)))
    lag = np.correlate(left, right[:-64], "valid").argmax()
    woodworth = 0.0875 / 343.0 * (angle + math.sin(angle))
    assert lag == pytest.approx(woodworth * RATE, abs=0.6)
    assert rms(left) < 0.6 * rms(right)


def test_a_cue_behind_is_a_little_quieter():
    assert 0.5 < rms(heard(BEHIND)) / rms(heard(AHEAD)) < 0.9


def test_it_is_heard_from_where_the_head_is_and_the_way_it_faces():
    facing_left = ((5.0, 1.0, 0.0), about(Y, math.pi / 2))
    np.testing.assert_allclose(heard((5.0, 1.0, -1.0), facing_left), heard(RIGHT), atol=1e-5)


def test_a_sudden_turn_of_the_head_does_not_click():
    def steepest(turn):
        mixer = Mixer()
        mixer.play("fail", RIGHT)
        before = record(mixer, 2)
        mixer.listen((ZERO, about(Y, turn)))
        return np.abs(np.diff(np.concatenate([before, record(mixer, 2)]), axis=0)).max()

    assert steepest(math.pi) <= 1.05 * steepest(0.0)


@pytest.mark.parametrize("position", [None, ZERO, (math.nan, 0.0, 0.0), (math.inf, 0.0, 0.0)])
def test_a_cue_with_no_usable_direction_is_heard_alike_in_both_ears(position):
    left, right = heard(position)
    assert rms(left) > 0.01
    np.testing.assert_array_equal(left, right)


def test_a_hundred_cues_at_once_do_not_clip():
    mixer = Mixer()
    for _ in range(100):
        mixer.play("spring", (0.3, 0.0, 0.0))
    assert 0.9 < np.abs(record(mixer, 20)).max() < 1.0


def test_cues_played_from_another_thread_are_each_heard_once():
    mixer, far = Mixer(), (0.0, 0.0, -70.0)
    player = threading.Thread(target=lambda: [mixer.play("tap", far) for _ in range(20)])
    player.start()
    total = 0.0
    while player.is_alive():
        total += mixer.mix(64)[:, 0].sum(dtype=float)
    total += mixer.mix(RATE)[:, 0].sum(dtype=float)
    assert total == pytest.approx(20 * 0.01 * samples("tap").sum(dtype=float), rel=1e-3)
