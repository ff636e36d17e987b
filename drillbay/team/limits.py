"""How much, how fast and for how long. `docs/team.md` lists these."""

import time

from drillbay.components.input import TICK_RATE

BEAT = 1.0
"""Seconds between pings."""
SILENT_BEATS = 20
"""After so many with no byte from the other end, it counts as lost."""
DOUBTED_BEATS = 5
"""Likewise, once somebody asks for its seat."""
HANDSHAKE = 20.0
"""Seconds from a connection's start to its secret."""
PARTING = 5.0
"""Seconds for which last messages may wait to be read."""

MOST_STRANGERS = 16
"""Connections that hold no seat. One more ends the oldest."""
LARGEST_FROM_GUEST, LARGEST_FROM_HOST = 64 << 10, 64 << 20
LARGEST_PACK = 600 << 20
"""Bytes."""
MOST_UNREAD, OVERHEAD = 2 * LARGEST_FROM_HOST, 200
"""Bytes that may wait in one place, and what a message counts for besides its own."""
MOST_QUEUED = 1024
"""Messages in one outbox, beyond what the system buffers: 17 s of ticks."""

BATCH = 4
"""Ticks in a message, either way."""
MOST_ROWS = TICK_RATE // 4
"""That one message may hold."""
WINDOW = 2 * TICK_RATE
"""Rows that a guest may have sent and not yet seen applied."""
SNAPSHOT_TICKS = 2 * TICK_RATE
"""At least, between two snapshots for one guest."""

# Each is so many a second, and then so many at once: a network that stalls delivers in a burst.
CONNECTIONS = 10, 50
FRAMES = 400, 4000
BYTES = 512 << 10, 4 << 20
ROWS = 2 * TICK_RATE, 2 * WINDOW
VOICE_PACKETS = 60, 50
COMPLAINTS = 1, 30


class Allowance:
    """A token bucket."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._left, self._at = burst, time.monotonic()

    def covers(self, amount: float = 1) -> bool:
        """If so, it is spent."""
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._at) * self._rate)
        self._at = now
        if amount > self._left:
            return False
        self._left -= amount
        return True
