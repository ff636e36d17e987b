"""A scenario's sound as samples, whether it is built in or an author's file."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from drillbay.devices.audio.alarms import synthesised
from drillbay.devices.audio.cues import RATE, rise
from drillbay.formats.facility.sounds import Sound
from drillbay.formats.problems import refuse
from drillbay.formats.sound_length import length_of

_MISSING = 0.1
"""Seconds by which a decoder may fall short of the headers. It drops an MP3's first frames."""
_EDGE = 0.003  # s over which the ends of a one-shot are brought to silence
_builtin = cache(synthesised)


def samples_of(sound: Sound) -> NDArray[np.float32]:
    """One channel at `RATE`, for `sound.seconds`. Raises `FileProblems`."""
    if not sound.content:
        return _builtin(sound.key, sound.seconds)
    count, rate = length_of(sound.content)
    samples = np.zeros(count, np.float32)
    found = _decode(sound, samples, rate) / rate
    if not found or found < sound.seconds - _MISSING:
        part = f"only {found:.2f} s of its {sound.seconds:.2f} s" if found else "none of it"
        refuse(sound.where, f"this file is damaged: {part} can be decoded. Export it again.")
    np.clip(np.nan_to_num(samples, copy=False), -1.0, 1.0, out=samples)
    if rate != RATE:
        from scipy.signal import resample_poly

        # The decoder's own resampler starts from rest, which would tick at each round of a loop.
        beyond = "wrap" if sound.loops else "constant"
        samples = resample_poly(samples, RATE, rate, padtype=beyond).astype(np.float32)
    if not sound.loops:
        edge = rise(np.arange(min(round(_EDGE * RATE), len(samples))) / RATE, _EDGE)
        for end in (samples, samples[::-1]):
            end[: len(edge)] *= edge
    return samples


def _decode(sound: Sound, samples: NDArray[np.float32], rate: int) -> int:
    """Returns how many it has filled. It stops there, whatever more the file holds."""
    try:
        import miniaudio
    except ImportError as error:
        refuse(sound.where, f"the sound library did not load ({error}). Reinstall miniaudio.")
    filled, floats = 0, miniaudio.SampleFormat.FLOAT32
    try:
        for block in miniaudio.stream_memory(sound.content, floats, 1, rate, 8192):
            taken = np.frombuffer(block, np.float32)[: len(samples) - filled]
            samples[filled : filled + len(taken)] = taken
            if (filled := filled + len(taken)) == len(samples):
                break
    except miniaudio.MiniaudioError:
        pass
    return filled
