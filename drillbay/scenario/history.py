"""An attempt's events as a sequence, whose memory is little more than that of their text."""

from array import array
from collections.abc import Sequence
from typing import overload

import numpy as np

from drillbay.ecs import Pool
from drillbay.scenario.events import Event

KEPT = 500
"""Events that stay parsed. As objects, a busy hour's would take 5 MB and slow the collector."""


class History(Sequence[Event]):
    """It compares as a list does. All but the latest events are parsed again when asked for."""

    def __init__(self, lines: Pool) -> None:
        """`lines` holds JSON Lines, in ASCII."""
        self._lines = lines
        self._starts = array("q", [0, *(np.flatnonzero(lines.used == ord("\n")) + 1).tolist()])
        self._count = count = len(self._starts) - 1
        self._latest = [self._parsed(number) for number in range(max(0, count - KEPT), count)]

    def append(self, event: Event) -> None:
        self._lines.extend(np.frombuffer(f"{event.to_json()}\n".encode(), np.uint8))
        self._starts.append(len(self._lines))
        self._count += 1
        self._latest.append(event)
        del self._latest[:-KEPT]

    def __len__(self) -> int:
        return self._count

    @overload
    def __getitem__(self, index: int) -> Event: ...

    @overload
    def __getitem__(self, index: slice) -> list[Event]: ...

    def __getitem__(self, index: int | slice) -> Event | list[Event]:
        chosen = range(self._count)[index]
        return self._at(chosen) if isinstance(chosen, int) else list(map(self._at, chosen))

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, History | list) else NotImplemented

    def __repr__(self) -> str:
        return repr(list(self))

    def _at(self, number: int) -> Event:
        back = self._count - number
        return self._latest[-back] if back <= len(self._latest) else self._parsed(number)

    def _parsed(self, number: int) -> Event:
        line = self._lines.items[self._starts[number] : self._starts[number + 1]]
        return Event.from_json(line.tobytes().decode())
