"""Turns one person's packets, which come unevenly, into samples at the sound output's pace.

Its only clock is the count of samples read, and all its times are in samples.
"""

from collections import deque

import numpy as np

from drillbay.devices.audio.opus import FRAME, SAMPLE_BYTES, Decoder
from drillbay.team.voice.packet import Packet

MOST_PACKETS = 25
"""Half a second. Past it the oldest gives way."""
MOST_CONCEALED = 5
"""Frames in a row that are guessed, after which the person has stopped talking."""
_FIRST_JITTER, _MOST_JITTER = 5 * FRAME, 10 * FRAME
_MARGIN = FRAME
"""Arrivals are seen only once in a block of the mixer's."""
_CALMING = FRAME / 200
"""For each packet, so the wait shortens by 5 ms in a second of steady speech."""
_MOST_DRIFT = 0.002
"""Between two sound cards' clocks. Lateness that grows more slowly is not jitter."""
_WINDOW = 50
"""Frames. Packets that were spare for all that time only add delay."""
_FADE = np.linspace(1.0, 0.0, FRAME)


class JitterBuffer:
    """One thread may call `put` while another calls the rest."""

    def __init__(self) -> None:
        self._decoder = Decoder()
        self._arrived: deque[Packet] = deque(maxlen=MOST_PACKETS)
        self._queue: deque[tuple[Packet, int]] = deque(maxlen=MOST_PACKETS)
        """Each with the time at which it came."""
        self._now = 0
        self._newest: tuple[Packet, int] | None = None
        self._lateness, self._jitter = 0.0, float(_FIRST_JITTER)
        self._played: int | None = None
        """The last packet's number, or None between one stretch of speech and the next."""
        self._concealed = 0
        self._depth = 0.0
        """The packets worth keeping in hand, in this stretch."""
        self._spares: list[int] = []
        self._unread = b""

    def put(self, packet: Packet) -> None:
        self._arrived.append(packet)

    def clear(self) -> None:
        self._arrived.clear()
        self._queue.clear()
        self._played, self._newest, self._unread = None, None, b""

    def read(self, count: int) -> bytes | None:
        """The next `count` 16-bit samples, or None for silence."""
        while self._arrived:
            self._admit(self._arrived.popleft())
        samples, size = self._unread, count * SAMPLE_BYTES
        while len(samples) < size and (frame := self._next_frame()):
            samples += frame
        self._now += count
        self._unread = samples[size:]
        return samples[:size].ljust(size, b"\0") if samples else None

    def _admit(self, packet: Packet) -> None:
        if self._newest:
            newest, came = self._newest
            frames = packet.frames_after(newest.number)
            if frames > 0:
                self._measure(self._now - came - frames * FRAME * (1.0 + _MOST_DRIFT))
            elif self._queue or self._played is not None:
                return  # In silence any number is taken, since its sender may have begun anew.
        self._newest = packet, self._now
        self._queue.append(self._newest)

    def _measure(self, later: float) -> None:
        """`later` is how much longer this packet took to come than the one before."""
        self._lateness = max(self._lateness + later, 0.0)
        if self._lateness > MOST_PACKETS * FRAME:  # No wait would have covered that.
            self._lateness = 0.0
        self._lateness = min(self._lateness, _MOST_JITTER)
        self._jitter = max(self._jitter - _CALMING, self._lateness)

    def _next_frame(self) -> bytes | None:
        queue, wait = self._queue, self._jitter + _MARGIN
        if self._played is None:
            if not queue or max(self._now - queue[0][1], (len(queue) - 1) * FRAME) < wait:
                return None
            self._decoder.reset()
            self._depth, self._spares = 0.0, []
        elif not queue or self._is_missing(queue[0][0].frames_after(self._played) - 1):
            return self._conceal()
        self._depth = max(self._depth, wait / FRAME + 1.0)
        self._catch_up()
        packet, _ = queue.popleft()
        self._played, self._concealed = packet.number, 0
        return self._decoder.decode(packet.coded)

    def _is_missing(self, gap: int) -> bool:
        """Whether a frame should be guessed before the next packet. With a backlog, none is."""
        return self._concealed < gap and len(self._queue) <= self._depth + 1.0

    def _conceal(self) -> bytes:
        """A packet that was only late still plays afterwards, which is how the delay grows."""
        frame = self._decoder.decode(b"")
        self._concealed += 1
        if self._concealed < MOST_CONCEALED:
            return frame
        self._played = None
        return (np.frombuffer(frame, np.int16) * _FADE).astype(np.int16).tobytes()

    def _catch_up(self) -> None:
        """After a stall, or with a sender whose clock is fast."""
        self._spares.append(int(len(self._queue) - self._depth))
        if len(self._spares) == _WINDOW:
            for _ in range(min(self._spares)):
                self._queue.popleft()
            self._spares = []
