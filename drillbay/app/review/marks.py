"""The moments of an attempt that its viewer can jump to."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from drillbay.components.input import TICK_RATE
from drillbay.formats.pack import Pack
from drillbay.formats.scene import Text
from drillbay.records.mistakes import Mistake
from drillbay.records.wording import Names
from drillbay.scenario.events import Event

LEAD_IN = 3 * TICK_RATE
"""Ticks before a mistake at which a jump to it lands."""
_READING = 6 * TICK_RATE
"""Ticks after a mistake for which it is told."""
_JUST_BEGUN = TICK_RATE
"""Within so many ticks of a step's start, "back" means the step before."""


class StepEnd(NamedTuple):
    tick: int
    title: Text


class Marks:
    def __init__(
        self, pack: Pack, events: Iterable[tuple[int, Event]], mistakes: Sequence[Mistake] | None
    ) -> None:
        """`mistakes` is None where nobody has looked for any."""
        self.names, self.mistakes, self.judged = Names(pack), mistakes or (), mistakes is not None
        self.steps = [
            StepEnd(tick, self.names.step(self.names.key(event.fields)))
            for tick, event in events
            if event.type in ("stepPassed", "stepSkipped")
        ]
        self._ends = [step.tick for step in self.steps]
        self._made = [mistake.tick for mistake in self.mistakes]

    def step_at(self, tick: int) -> Text:
        """The title of the one that was next to end."""
        number = bisect_right(self._ends, tick)
        return self.steps[number].title if number < len(self.steps) else Text()

    def step_before(self, tick: int) -> int:
        number = bisect_left(self._ends, tick - _JUST_BEGUN)
        return self._ends[number - 1] if number else 0

    def step_after(self, tick: int) -> int | None:
        number = bisect_right(self._ends, tick)
        return self._ends[number] if number < len(self._ends) else None

    def told(self, tick: int, chosen: int | None) -> int | None:
        """The number of the mistake whose wording is shown. `chosen` is the last one jumped to."""
        latest = self.made_by(tick) - 1
        if chosen is not None and self._made[chosen] - LEAD_IN <= tick < self._made[chosen]:
            return chosen
        if latest < 0 or tick >= self._made[latest] + _READING:
            return None
        return chosen if chosen is not None and self._made[chosen] == self._made[latest] else latest

    def made_by(self, tick: int) -> int:
        return bisect_right(self._made, tick)

    def mistake_after(self, tick: int, chosen: int | None) -> int:
        """After the last comes the first."""
        told = self.told(tick, chosen)
        return (self.made_by(tick) if told is None else told + 1) % len(self._made)

    def mistake_before(self, tick: int, chosen: int | None) -> int:
        """One that has just been seen is seen again."""
        told = self.told(tick, chosen)
        if told is None:
            return (self.made_by(tick) - 1) % len(self._made)
        return (told - (tick < self._made[told])) % len(self._made)
