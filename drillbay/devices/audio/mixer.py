"""Adds the sounding cues together, each as two ears would hear it from where it is."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from drillbay.devices.audio import talk, tracks
from drillbay.devices.audio.cues import RATE, engine_loop, samples
from drillbay.devices.audio.placement import LONGEST_DELAY, SILENT, Ears, ears
from drillbay.formats.scene import Cue
from drillbay.kernels.jit import Table, helper, kernel
from drillbay.kernels.rotation import UPRIGHT, Frame
from drillbay.kernels.scalar import lerp
from drillbay.kernels.vector import ZERO, Vec

VOICES = 24
"""Past this many at once, the oldest gives way."""
_KNEE = 0.8
"""Above this a sample is bent toward 1, so that many cues at once do not clip."""


_VOICE = np.dtype(
    [
        ("start", "<i8"),  # the cue's first sample in the bank
        ("length", "<i8"),
        ("played", "<f8"),
        ("pitch", "<f8"),  # samples of the cue for each one that is heard
        ("loops", "<i8"),
        ("before", "<f8", (2, 2)),  # `Ears` at the block's start
        ("after", "<f8", (2, 2)),
    ],
    align=True,
)
_IDLE_PITCH = 0.15
"""Of the engine's as it starts to turn, against that at full speed."""


@dataclass
class _Voice:
    start: int
    length: int
    position: Vec | None
    heard: Ears
    played: float = 0.0


class Mixer:
    """All but `clear` may be called from any thread while another calls `mix`.

    They share only a deque and a few references, so the sound thread never waits on a lock. The sum
    is a kernel because numpy gives up the GIL at each operation on a block this long, and a busy
    frame loop then keeps it for 5 ms each time.
    """

    def __init__(self, talkers: talk.Talk | None = None) -> None:
        sounds = {cue: samples(cue) for cue in get_args(Cue)}
        lengths = [len(sound) for sound in sounds.values()]
        loop = engine_loop()
        self._bank = np.concatenate([*sounds.values(), loop, loop[:1]])
        self._engine = _Voice(sum(lengths), len(loop) + 1, None, SILENT)
        self._running: tuple[float, Vec | None] = 0.0, None
        self._spans = {cue: (sum(lengths[:n]), lengths[n]) for n, cue in enumerate(sounds)}
        self._table = np.zeros(VOICES + 1, _VOICE)
        self._head: Frame = (ZERO, UPRIGHT)
        self._waiting: deque[tuple[Cue, Vec | None]] = deque(maxlen=VOICES)
        self._voices: list[_Voice] = []
        self.tracks = tracks.Tracks()
        self._talk = talkers or talk.Talk()
        self._make_room(RATE // 10)

    def play(self, cue: Cue, position: Vec | None) -> None:
        self._waiting.append((cue, position))

    def run_engine(self, revs: float, position: Vec | None) -> None:
        """It sounds until it is given 0. `revs` is the share of its full speed."""
        self._running = revs, position

    def play_talk(self, talkers: Sequence[talk.Talker]) -> None:
        self._talk.talkers = talkers

    def listen(self, head: Frame) -> None:
        self._head = head

    def clear(self) -> None:
        """Forgets every cue. Call it only while nothing calls `mix`."""
        self._waiting.clear()
        self._voices = []
        self.tracks.clear()
        self._talk.clear()

    def mix(self, frames: int) -> NDArray[np.float32]:
        """The next `frames` rows of left and right samples. The next call writes over them."""
        if frames > len(self._block):
            self._make_room(frames)
        block, head = self._block[:frames], self._head
        while self._waiting:
            cue, position = self._waiting.popleft()
            self._voices.append(_Voice(*self._spans[cue], position, ears(head, position)))
        voices = self._voices[-VOICES:]
        for number, voice in enumerate(voices):
            before, voice.heard = voice.heard, ears(head, voice.position)
            span = voice.start, voice.length
            self._table[number] = (*span, voice.played, 1.0, False, before, voice.heard)
            voice.played += frames
        self.tracks.add_to(self._centre, frames)
        self._talk.add_to(self._sides, frames, head)
        count = len(voices) + self._hum(len(voices), frames)
        _sum(block, self._centre, self._sides, self._bank, self._table, count)
        self._voices = [voice for voice in voices if voice.played < voice.length + LONGEST_DELAY]
        return block

    def _make_room(self, frames: int) -> None:
        self._block = np.zeros((frames, 2), np.float32)
        self._centre = np.zeros(frames, np.float32)
        """What both ears hear alike. `_sum` empties it."""
        self._sides = np.zeros((frames, 2), np.float32)
        """Likewise, what has been placed already."""

    def _hum(self, number: int, frames: int) -> bool:
        """Puts the engine's voice in the table at `number`, if it is to be heard."""
        voice, (revs, position) = self._engine, self._running
        if revs <= 0.0 and voice.heard == SILENT:
            return False
        (left, early), (right, late) = ears(self._head, position)
        before, level = voice.heard, math.sqrt(revs)
        voice.heard = ((level * left, early), (level * right, late)) if level else SILENT
        span, pitch = (voice.start, voice.length), lerp(_IDLE_PITCH, 1.0, revs)
        self._table[number] = (*span, voice.played, pitch, True, before, voice.heard)
        voice.played = (voice.played + pitch * frames) % (voice.length - 1)
        return True


def load_kernel() -> None:
    """Compiles or loads the mixer's kernels, so that the sound thread never has to."""
    one, two = np.zeros(1, np.float32), np.zeros((1, 2), np.float32)
    _sum(two, one, two, one, np.zeros(1, _VOICE), 0)
    tracks.load_kernel()
    talk.load_kernel()


@kernel
def _sum(
    block: NDArray[np.float32],
    centre: NDArray[np.float32],
    sides: NDArray[np.float32],
    bank: NDArray[np.float32],
    voices: Table,
    count: int,
) -> None:
    """Gains and delays glide over the block, so that a turn of the head cannot click."""
    for frame in range(len(block)):
        share = (frame + 1) / len(block)
        for side in range(2):
            total = float(centre[frame]) + sides[frame, side]
            for number in range(count):
                voice = voices[number]
                gain = lerp(voice.before[side, 0], voice.after[side, 0], share)
                delay = lerp(voice.before[side, 1], voice.after[side, 1], share)
                place = voice.played + voice.pitch * (frame - delay)
                if voice.loops:
                    place %= voice.length - 1
                if 0.0 <= place < voice.length - 1:
                    index = voice.start + int(place)
                    total += gain * lerp(bank[index], bank[index + 1], place - int(place))
            block[frame, side], sides[frame, side] = _limited(total), 0.0
        centre[frame] = 0.0


@helper
def _limited(sample: float) -> float:
    over, room = abs(sample) - _KNEE, 1.0 - _KNEE
    return sample if over <= 0.0 else math.copysign(_KNEE + room * over / (room + over), sample)
