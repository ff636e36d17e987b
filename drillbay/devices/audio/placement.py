"""How a sound from a place reaches each of two ears."""

import math
from typing import TypeAlias

from drillbay.devices.audio.cues import RATE
from drillbay.kernels.rotation import Frame, to_local
from drillbay.kernels.vector import Vec, length

HEAD_RADIUS = 0.0875  # m
SOUND_SPEED = 343.0  # m/s
FULL_LEVEL_DISTANCE = 0.7
"""Metres, about an arm's length. Further off, a cue's amplitude falls as one over its distance."""
_FAR_EAR = 0.3
"""The far ear's share of the near ear's amplitude, for a cue straight to one side: -10 dB."""
_BEHIND = 0.75
"""The amplitude of a cue straight behind, against one straight ahead."""

Ears: TypeAlias = tuple[tuple[float, float], tuple[float, float]]
"""How a cue reaches the left ear and the right: an amplitude, and a delay in samples."""

_IN_THE_HEAD: Ears = ((0.8, 0.0), (0.8, 0.0))
SILENT: Ears = ((0.0, 0.0), (0.0, 0.0))
LONGEST_DELAY = math.ceil(RATE * HEAD_RADIUS / SOUND_SPEED * (0.5 * math.pi + 1.0))


def ears(head: Frame, position: Vec | None, floor: float = 0.0) -> Ears:
    """`floor` is the least share of its amplitude that distance leaves it."""
    if position is None:
        return _IN_THE_HEAD
    local = to_local(head, position)
    distance = length(local)
    if not math.isfinite(distance):
        return _IN_THE_HEAD
    # Inside the head there is no direction, so it fades out toward the centre.
    side, _, back = (part / max(distance, HEAD_RADIUS) for part in local)
    sine = min(abs(side), 1.0)
    level = max(FULL_LEVEL_DISTANCE / max(distance, FULL_LEVEL_DISTANCE), floor)
    level *= 1.0 - (1.0 - _BEHIND) * max(back, 0.0)
    shade = _FAR_EAR**sine
    near = level / math.sqrt(0.5 * (1.0 + shade * shade))  # the same power from every side
    delay = RATE * HEAD_RADIUS / SOUND_SPEED * (math.asin(sine) + sine)  # Woodworth's sphere
    near_ear, far_ear = (near, 0.0), (near * shade, delay)
    return (far_ear, near_ear) if side > 0.0 else (near_ear, far_ear)
