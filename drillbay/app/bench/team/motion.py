"""A player who never keeps still, which is what costs most to send."""

import numpy as np
from numpy.typing import NDArray

from drillbay.components.input import TICK_RATE, Input
from drillbay.kernels.hand import JOINTS
from drillbay.kernels.vector import Vec

_FRAME_RATE, _SECONDS = 90, 4
_SWAY, _TREMOR = 0.1, 0.0002  # m, and parts of a unit quaternion


def restless(spawn: Vec, seed: int, *, bare_hands: bool) -> NDArray[np.float64]:
    """A row for each tick of a loop. Every pose sways, and has a tracker's noise in each frame."""
    still, moving = Input(), Input()
    moving.values[:] = 0.0
    still.rig.position, still.head.position = spawn, np.add(spawn, (0.0, 1.6, 0.0))
    still.head_valid, moving.head.values[:] = True, 1.0
    for side, (hand, its) in enumerate(zip(still.hands, moving.hands, strict=True)):
        hand.move_to(place := np.add(spawn, (0.4 * side - 0.2, 1.2, 0.1)))
        its.grip.values[:] = its.aim.values[:] = 1.0
        if bare_hands:
            hand.tracked, its.joints = True, 1.0
            hand.joints = place + np.outer(np.arange(JOINTS), (0.0, 0.0, -0.01))
    random, columns = np.random.default_rng(seed), np.flatnonzero(moving.values)
    frames, ticks = (np.arange(rate * _SECONDS) / rate for rate in (_FRAME_RATE, TICK_RATE))
    rows = np.tile(still.values, (len(ticks), 1))
    for column in columns:
        sway = _SWAY * np.sin(np.pi * frames + random.uniform(0.0, 2 * np.pi))
        noisy = sway + random.normal(0.0, _TREMOR, len(frames))
        rows[:, column] += np.interp(ticks, frames, noisy, period=_SECONDS)
    return rows
