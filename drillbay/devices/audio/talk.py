"""Plays people's voices as they arrive, each from where that person is."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from drillbay.devices.audio.opus import SAMPLE_BYTES
from drillbay.devices.audio.placement import LONGEST_DELAY, SILENT, Ears, ears
from drillbay.kernels.jit import kernel
from drillbay.kernels.rotation import Frame
from drillbay.kernels.scalar import lerp
from drillbay.kernels.vector import Vec

FLOOR = 0.4
"""The share of its amplitude that a voice keeps at any distance, as if by radio: -8 dB."""
_FULL_SCALE = 32768.0
_KEPT = LONGEST_DELAY + 1
"""Samples of the last block that the far ear has yet to hear."""
_HUSH = bytes(_KEPT * SAMPLE_BYTES)


class Talker(Protocol):
    """The sound thread uses all of it."""

    @property
    def position(self) -> Vec | None: ...

    @property
    def muted(self) -> bool: ...

    def read(self, count: int) -> bytes | None:
        """The next `count` 16-bit samples, or None for silence."""

    def clear(self) -> None:
        """Drops what has not been read."""


class Talk:
    def __init__(self) -> None:
        self.talkers: Sequence[Talker] = ()
        """Any thread may put another sequence here."""
        self._heard: dict[Talker, tuple[Ears, bytes]] = {}

    def clear(self) -> None:
        """What was said while nothing played is stale."""
        self._heard = {}
        for talker in self.talkers:
            talker.clear()

    def add_to(self, sums: NDArray[np.float32], frames: int, head: Frame) -> None:
        last, self._heard = self._heard, {}
        for talker in self.talkers:
            if (said := talker.read(frames)) is None:
                continue
            after = SILENT if talker.muted else ears(head, talker.position, FLOOR)
            before, kept = last.get(talker, (after, _HUSH))
            samples = kept + said
            _add(sums, np.frombuffer(samples, np.int16), before, after)
            self._heard[talker] = after, samples[-len(kept) :]


def load_kernel() -> None:
    _add(np.zeros((1, 2), np.float32), np.frombuffer(_HUSH, np.int16), SILENT, SILENT)


@kernel
def _add(sums: NDArray[np.float32], samples: NDArray[np.int16], before: Ears, after: Ears) -> None:
    """Gains and delays glide over the block, as a cue's do."""
    frames = len(samples) - _KEPT
    for side in range(2):
        for frame in range(frames):
            share = (frame + 1) / frames
            gain = lerp(before[side][0], after[side][0], share) / _FULL_SCALE
            delay = lerp(before[side][1], after[side][1], share)
            newer = _KEPT + frame - int(delay)
            sample = lerp(float(samples[newer]), float(samples[newer - 1]), delay - int(delay))
            sums[frame, side] += gain * sample
