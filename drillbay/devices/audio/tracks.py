"""Plays a scenario's sounds, which come from no place and go on until they are stopped."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drillbay.devices.audio.cues import RATE
from drillbay.kernels.jit import kernel
from drillbay.kernels.scalar import clamp

LEVEL = 0.5
"""Low enough for a cue to be heard over an alarm."""
_GLIDE = 1.0 / (0.015 * RATE)  # of the full level in a sample, as a track stops or is joined
_PROMPT = 0.1  # s: a sound that began no longer ago is played from its start


class Track(NamedTuple):
    samples: NDArray[np.float32]
    loops: bool
    elapsed: float
    """Seconds since it began. It counts only when the track is first heard."""


@dataclass
class _Playing:
    track: Track
    place: int
    gain: float


class Tracks:
    def __init__(self) -> None:
        self.wanted: Mapping[Hashable, Track] = {}
        """Any thread may put another mapping here. A new key starts a track."""
        self._playing: dict[Hashable, _Playing] = {}
        self._stopping: list[_Playing] = []

    def clear(self) -> None:
        self._playing, self._stopping = {}, []

    def add_to(self, sums: NDArray[np.float32], frames: int) -> None:
        wanted, playing = self.wanted, self._playing
        self._stopping += [playing.pop(key) for key in list(playing) if key not in wanted]
        for key, track in wanted.items():
            if key not in playing:
                late = track.elapsed > _PROMPT
                playing[key] = _Playing(track, round(late * track.elapsed * RATE), float(not late))
        for voices, glide in ((playing.values(), _GLIDE), (self._stopping, -_GLIDE)):
            for voice in voices:
                samples, loops, _ = voice.track
                voice.gain = _add(sums, frames, samples, loops, voice.place, voice.gain, glide)
                voice.place += frames
        self._stopping = [voice for voice in self._stopping if voice.gain > 0.0]


def load_kernel() -> None:
    _add(np.zeros(1, np.float32), 0, np.zeros(1, np.float32), False, 0, 0.0, 0.0)


@kernel
def _add(
    sums: NDArray[np.float32],
    frames: int,
    samples: NDArray[np.float32],
    loops: bool,
    place: int,
    gain: float,
    glide: float,
) -> float:
    """Returns the gain that it has glided to."""
    for frame in range(frames):
        gain = clamp(gain + glide, 0.0, 1.0)
        if loops or place + frame < len(samples):
            sums[frame] += LEVEL * gain * samples[(place + frame) % len(samples)]
    return gain
