"""Turns a display's frame times into whole ticks."""

from dataclasses import dataclass

from drillbay.components.input import TICK_RATE

MOST_TICKS = TICK_RATE // 4
"""In one frame. A quarter of a second keeps true time down to 4 fps, for software rendering."""
_ROUNDING = 1e-6  # ticks


@dataclass(frozen=True)
class Span:
    """The ticks that fall between the last frame and this one."""

    shares: list[float]
    """For each, how far it is from the last frame's time to this one's. Only the last can be 1."""
    stalled: bool = False
    """More were due than may run, and the earliest have been dropped."""


class TickClock:
    def __init__(self) -> None:
        self.blend = 0.0
        """How far the newest frame is past the last tick, in ticks."""
        self._last: float | None = None

    def stand(self) -> None:
        """The time until the next `advance` does not count."""
        self._last = None

    def advance(self, time: float) -> Span:
        last, self._last = self._last, time
        if last is None or not time > last:
            return Span([])
        elapsed = (time - last) * TICK_RATE
        owed = self.blend + min(elapsed, MOST_TICKS)
        due = int(owed + _ROUNDING)
        if owed - due < _ROUNDING:
            owed = due
        self.blend = float(owed - due)
        shares = [1.0 - (owed - tick) / elapsed for tick in range(1, due + 1)]
        return Span(shares, stalled=elapsed > MOST_TICKS + _ROUNDING)
