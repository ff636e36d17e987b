"""Finds how much of a queue is delay that the network's jitter does not need."""

from drillbay.components.input import TICK_RATE

_SPARE = 2  # ticks
_WATCHED = TICK_RATE
_FAR = TICK_RATE // 2


class Slack:
    """A queue that runs dry is deeper afterwards, by the time that it waited. So it grows by itself
    to the jitter. What it has not needed for a second is given back, one tick in four.
    """

    def __init__(self) -> None:
        self._lowest, self._ticks, self._excess = _FAR, 0, 0

    def excess(self, depth: int) -> int:
        """How many more than one to take in this tick, from a queue that holds `depth`."""
        self._lowest, self._ticks = min(self._lowest, depth), self._ticks + 1
        if self._ticks == _WATCHED:
            self._excess = self._lowest - 1 - _SPARE
            self._lowest, self._ticks = _FAR, 0
        if depth > _FAR:
            return depth - _FAR
        if self._excess > 0 and self._ticks % 4 == 0 and depth > 1:
            self._excess -= 1
            self._lowest -= 1
            return 1
        return 0
