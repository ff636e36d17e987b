"""Turns what a microphone hears into packets, and its silence into none."""

import math
from collections import deque

from drillbay.devices.audio.opus import FRAME, FRAME_BYTES, Encoder
from drillbay.team.voice.packet import Packet

GATE = 0.005
"""The RMS level, of full scale, at which a frame counts as speech: -46 dB."""
HANG_OVER = 15
"""Quiet frames that are still sent, for the ends of words and the gaps between them."""
MOST_WAITING = 25
"""Packets. Past half a second, speech that nobody has collected is stale."""


class Sender:
    """One thread may call `hear` while another calls `take`."""

    def __init__(self, number: int) -> None:
        self.number = number
        """The next frame's."""
        self._encoder = Encoder()
        self._unframed = b""
        self._held_back: bytes | None = None
        self._frames_left = 0
        self._packets: deque[bytes] = deque(maxlen=MOST_WAITING)

    @property
    def sending(self) -> bool:
        return self._frames_left > 0

    def hear(self, samples: bytes) -> None:
        """Any number of 16-bit samples."""
        heard = self._unframed + samples
        whole = len(heard) - len(heard) % FRAME_BYTES
        self._unframed = heard[whole:]
        for start in range(0, whole, FRAME_BYTES):
            self._gate(heard[start : start + FRAME_BYTES])
            self.number += 1

    def take(self) -> list[bytes]:
        return [self._packets.popleft() for _ in range(len(self._packets))]

    def _gate(self, frame: bytes) -> None:
        if _level(frame) >= GATE:
            self._frames_left = HANG_OVER
            if self._held_back:  # A word begins more softly than the gate can tell.
                self._send(self.number - 1, self._held_back)
        elif self._frames_left:
            self._frames_left -= 1
        else:
            self._held_back = frame
            return
        self._held_back = None
        self._send(self.number, frame)

    def _send(self, number: int, frame: bytes) -> None:
        self._packets.append(bytes(Packet(number, self._encoder.encode(frame))))


def _level(frame: bytes) -> float:
    """RMS about the mean, since cheap microphones have an offset. numpy would give up the GIL."""
    samples = memoryview(frame).cast("h").tolist()
    power = math.hypot(*samples) ** 2 / FRAME - (sum(samples) / FRAME) ** 2
    return math.sqrt(max(power, 0.0)) / 32768.0
