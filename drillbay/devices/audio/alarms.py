"""Makes a scenario's built-in sounds. Each loop ends in silence, or on a whole number of waves."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from drillbay.devices.audio.cues import RATE, ring, rise
from drillbay.kernels.jit import Floats

_PEAK = 0.7
_EDGE = 0.006  # s in which a tone starts or stops


def synthesised(key: str, seconds: float) -> NDArray[np.float32]:
    sound = _MAKERS[key](np.arange(round(seconds * RATE)) / RATE)
    return np.asarray(sound * (_PEAK / np.abs(sound).max()), np.float32)


def _tone(cycles: Floats, overtones: Iterable[tuple[int, float]]) -> Floats:
    sound = np.zeros_like(cycles)
    for multiple, size in overtones:
        sound += size * np.sin(2.0 * np.pi * multiple * cycles)
    return sound


def _gate(time: Floats, starts: Iterable[float], seconds: float, edge: float = _EDGE) -> Floats:
    pulses = [rise(time - start, edge) * rise(start + seconds - time, edge) for start in starts]
    return np.asarray(np.sum(pulses, axis=0))


def _fire_alarm(time: Floats) -> Floats:
    """ISO 8201: three tones of 0.5 s, 0.5 s apart, and then 1.5 s of silence. A 520 Hz square."""
    square = ((n, 1.0 / n) for n in (1, 3, 5, 7))
    return _tone(520.0 * time, square) * _gate(time, (0.0, 1.0, 2.0), 0.5)


def _siren(time: Floats) -> Floats:
    """It wails from 500 Hz to 1200 Hz and back, once in each round."""
    seconds = len(time) / RATE
    turn = 2.0 * np.pi / seconds
    cycles = round(850.0 * seconds) * time / seconds - 350.0 * np.sin(turn * time) / turn
    return _tone(cycles, ((1, 1.0), (2, 0.3), (3, 0.25), (5, 0.08)))


def _horn(time: Floats) -> Floats:
    """Two reeds a minor third apart, in a blast of 2 s."""
    reed = [(n, 1.0 / n) for n in range(1, 11)]
    chord = _tone(220.0 * time, reed) + 0.7 * _tone(262.0 * time, reed)
    return chord * _gate(time, (0.0,), 2.0, edge=0.04)


def _telephone(time: Floats) -> Floats:
    """A clapper goes between two gongs 20 times a second, for 2 s."""
    gong = ((1.0, 1.0, 0.16), (2.32, 0.5, 0.1), (3.87, 0.2, 0.05))
    low, high = ([(0.05 * n + late, 1.0) for n in range(40)] for late in (0.0, 0.025))
    return _faded(time, ring(time, 1040.0, gong, low) + 0.8 * ring(time, 1310.0, gong, high))


def _doorbell(time: Floats) -> Floats:
    """Two bars, a falling major third apart."""
    bar = ((1.0, 1.0, 0.4), (2.76, 0.25, 0.12), (5.4, 0.08, 0.04))
    return _faded(
        time, ring(time, 659.0, bar, ((0.0, 1.0),)) + ring(time, 523.0, bar, ((0.5, 1.0),))
    )


def _timer(time: Floats) -> Floats:
    """Two groups of four beeps."""
    beeps = (group + 0.14 * n for group in (0.0, 0.95) for n in range(4))
    return _tone(2048.0 * time, ((1, 1.0), (2, 0.1))) * _gate(time, beeps, 0.08)


def _faded(time: Floats, sound: Floats) -> Floats:
    return sound * rise(time[::-1], 0.3)


_MAKERS: dict[str, Callable[[Floats], Floats]] = {
    "fire-alarm-t3": _fire_alarm,
    "evac-siren": _siren,
    "industrial-horn": _horn,
    "telephone-ring": _telephone,
    "doorbell": _doorbell,
    "timer-expiry": _timer,
}
