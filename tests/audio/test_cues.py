from typing import get_args

import numpy as np
import pytest

from drillbay.devices.audio.cues import RATE, samples
from drillbay.formats.scene import Cue

REFERENCE_HERTZ = {"creak": 400, "spring": 1200, "snap": 1850, "click": 4200}


def loudness(sound, seconds):
    """The RMS of each window of that length."""
    window = round(seconds * RATE)
    return np.sqrt((sound[: len(sound) // window * window].reshape(-1, window) ** 2).mean(axis=1))


@pytest.mark.parametrize(("cue", "hertz"), REFERENCE_HERTZ.items())
def test_a_reference_cue_is_short_and_peaks_at_its_frequency(cue, hertz):
    spectrum = np.abs(np.fft.rfft(samples(cue), RATE))  # one bin a hertz
    assert spectrum.argmax() == hertz
    assert len(samples(cue)) < 0.5 * RATE


@pytest.mark.parametrize("cue", get_args(Cue))
def test_a_cue_is_audible_and_neither_clips_nor_clicks_at_its_ends(cue):
    sound = samples(cue)
    assert 0.2 < np.abs(sound).max() < 0.8
    assert np.abs(sound[:2]).max() < 0.005
    assert np.abs(sound[-RATE // 1000 :]).max() < 0.0005
    assert abs(sound.mean()) < 0.005


def test_the_creak_sticks_and_slips_many_times():
    level = loudness(samples("creak"), 1 / 400)
    slips = (level[1:] > 1.3 * level[:-1]) & (level[1:] > 0.1 * level.max())
    assert slips.sum() >= 8


def test_the_hiss_is_noise_that_dies_away_over_seconds():
    sound = samples("hiss")
    level = loudness(sound, 0.5)
    assert len(sound) >= 3 * RATE
    assert (np.diff(level) < 0).all()
    assert level[-1] < 0.05 * level[0]
    power = np.abs(np.fft.rfft(sound)) ** 2
    assert power.max() < 0.002 * power.sum()
