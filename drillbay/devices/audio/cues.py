"""Makes each cue from ringing modes and shaped noise, so that no sound file is shipped.

A sine under an envelope that is never negative has its spectral peak at the sine's own frequency.
Each pitched cue is one such sine, with weaker, shorter and inharmonic modes that sound like metal.
"""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from drillbay.formats.scene import Cue
from drillbay.kernels.jit import Floats

RATE = 48_000
"""Samples a second."""
_ATTACK = 0.0005  # s
_FADE_SHARE = 0.2  # of a cue's length, over which its end is brought to silence
_ENGINE_TONES = ((1900, 0.3), (1906, 0.12), (3800, 0.08), (633, 0.1), (95, 0.25))
"""Whole hertz, and amplitudes: blades, a second stage that beats with them, gears and the shaft."""
_ENGINE_PEAK = 0.3
"""Low enough for the cues to be heard over it."""

_Mode = tuple[float, float, float]
"""A multiple of the cue's frequency, an amplitude, and the seconds in which it falls by 1/e."""
_Strike = tuple[float, float]
"""A time in seconds, and a strength."""


@cache
def samples(cue: Cue) -> NDArray[np.float32]:
    """One channel at `RATE`, which starts and ends at zero."""
    make, seconds, peak = _CUES[cue]
    time = np.arange(round(seconds * RATE)) / RATE
    sound = make(time) * rise(time, _ATTACK) * rise(time[::-1], _FADE_SHARE * seconds)
    return np.asarray(sound * (peak / np.abs(sound).max()), np.float32)


@cache
def engine_loop() -> NDArray[np.float32]:
    """One second of a gas turbine at full speed. Every part of it is periodic in that second."""
    time = np.arange(RATE) / RATE
    whine = sum(size * np.sin(2.0 * np.pi * hertz * time) for hertz, size in _ENGINE_TONES)
    sound = whine + 0.55 * _noise(time, 60.0, 350.0) + 0.2 * _noise(time, 500.0, 3000.0)
    return np.asarray(sound * (_ENGINE_PEAK / np.abs(sound).max()), np.float32)


def rise(time: Floats, seconds: float) -> Floats:
    return np.sin(0.5 * np.pi * np.clip(time / seconds, 0.0, 1.0)) ** 2


def _struck(time: Floats, strikes: Sequence[_Strike], decay: float) -> Floats:
    envelope = np.zeros_like(time)
    for when, strength in strikes:
        start = round(when * RATE)
        since = time[: len(time) - start]
        envelope[start:] += strength * np.exp(-since / decay)
    smoothing = np.hanning(2 + round(_ATTACK * RATE))
    return np.convolve(envelope, smoothing / smoothing.sum())[: len(time)]


def ring(time: Floats, hertz: float, modes: Sequence[_Mode], strikes: Sequence[_Strike]) -> Floats:
    sound = np.zeros_like(time)
    for ratio, amplitude, decay in modes:
        wave = np.sin(2.0 * np.pi * hertz * ratio * time)
        sound += amplitude * wave * _struck(time, strikes, decay)
    return sound


def _noise(time: Floats, low: float, high: float) -> Floats:
    """Noise with an RMS of 1 that falls away below `low` and above `high` hertz."""
    spectrum = np.fft.rfft(np.random.default_rng(round(low)).standard_normal(len(time)))
    hertz = np.fft.rfftfreq(len(time), 1.0 / RATE)
    band = hertz**3 / (hertz**3 + low**3) / (1.0 + (hertz / high) ** 3)
    noise = np.fft.irfft(spectrum * band, len(time))
    return np.asarray(noise / noise.std())


def _creak(time: Floats) -> Floats:
    """A dry stem sticks and slips, unevenly, and faster as it frees."""
    chance = np.random.default_rng(400)
    gaps = np.linspace(0.034, 0.013, 14) * chance.uniform(0.75, 1.25, 14)
    strengths = np.hanning(18)[3:-1] * chance.uniform(0.6, 1.0, 14)
    slips = list(zip((np.cumsum(gaps) - gaps[0]).tolist(), strengths.tolist(), strict=True))
    modes = ((1.0, 1.0, 0.011), (2.03, 0.5, 0.007), (3.11, 0.35, 0.005), (5.4, 0.2, 0.003))
    rasp = _noise(time, 900.0, 3500.0) * _struck(time, slips, 0.002)
    return ring(time, 400.0, modes, slips) + 0.1 * rasp


def _spring(time: Floats) -> Floats:
    """The shackle rides over the pawl and drops home, and the spring shivers."""
    strikes = ((0.0, 0.4), (0.035, 1.0))
    modes = ((1.0, 1.0, 0.055), (2.76, 0.35, 0.02), (5.4, 0.15, 0.009), (0.31, 0.4, 0.01))
    shiver = 1.0 + 0.3 * np.cos(2.0 * np.pi * 31.0 * time)
    contact = _noise(time, 2000.0, 8000.0) * _struck(time, strikes, 0.002)
    return ring(time, 1200.0, modes, strikes) * shiver + 0.2 * contact


def _snap(time: Floats) -> Floats:
    strikes = ((0.0, 1.0), (0.011, 0.35))
    modes = ((1.0, 1.0, 0.02), (1.59, 0.4, 0.01), (2.83, 0.3, 0.006), (0.23, 0.45, 0.007))
    contact = _noise(time, 1500.0, 9000.0) * _struck(time, strikes, 0.0018)
    return ring(time, 1850.0, modes, strikes) + 0.35 * contact


def _click(time: Floats) -> Floats:
    """A hard seat, with the dull knock of the valve's body under it."""
    strikes = ((0.0, 1.0),)
    modes = ((1.0, 1.0, 0.013), (1.47, 0.35, 0.006), (2.09, 0.2, 0.003), (0.06, 0.35, 0.01))
    contact = _noise(time, 3000.0, 12000.0) * _struck(time, strikes, 0.001)
    return ring(time, 4200.0, modes, strikes) + 0.3 * contact


def _confirm(time: Floats) -> Floats:
    """A rising fifth, late enough not to mask the click that earned it."""
    bell = ((1.0, 1.0, 0.11), (2.0, 0.2, 0.05), (3.0, 0.06, 0.03))
    return ring(time, 660.0, bell, ((0.06, 0.8),)) + ring(time, 990.0, bell, ((0.17, 1.0),))


def _fail(time: Floats) -> Floats:
    """Two falling buzzes, with enough overtones to carry on small speakers."""
    reed = ((1.0, 1.0, 0.08), (2.0, 0.5, 0.07), (3.0, 0.5, 0.06), (5.0, 0.2, 0.04))
    return ring(time, 233.0, reed, ((0.0, 1.0),)) + ring(time, 175.0, reed, ((0.17, 1.0),))


def _tap(time: Floats) -> Floats:
    strikes = ((0.0, 1.0),)
    modes = ((1.0, 1.0, 0.008), (2.4, 0.5, 0.004), (0.42, 0.5, 0.009))
    contact = _noise(time, 800.0, 5000.0) * _struck(time, strikes, 0.0015)
    return ring(time, 720.0, modes, strikes) + 0.3 * contact


def _hiss(time: Floats) -> Floats:
    """A vent: as the pressure falls, the jet grows quieter and loses its top."""
    jet = _noise(time, 3500.0, 9000.0) * np.exp(-time / 0.9)
    breath = _noise(time, 900.0, 3500.0) * np.exp(-time / 1.5)
    return (jet + 0.5 * breath) * rise(time, 0.04)


# How each is made, its length in seconds, and its peak.
_CUES: dict[Cue, tuple[Callable[[Floats], Floats], float, float]] = {
    "creak": (_creak, 0.42, 0.55),
    "spring": (_spring, 0.32, 0.6),
    "snap": (_snap, 0.14, 0.65),
    "click": (_click, 0.09, 0.65),
    "confirm": (_confirm, 0.64, 0.3),
    "fail": (_fail, 0.54, 0.4),
    "tap": (_tap, 0.06, 0.35),
    "hiss": (_hiss, 4.8, 0.45),
}
