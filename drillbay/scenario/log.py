"""An attempt's events. They live in the world, so its hash and its snapshots cover them."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from drillbay.ecs import PoolKind, World
from drillbay.formats.mission import Difficulty
from drillbay.formats.pack import Pack
from drillbay.scenario.events import Event
from drillbay.scenario.history import History
from drillbay.scenario.mission.progress import MissionProgress
from drillbay.scenario.procedure.progress import ProcedureProgress
from drillbay.scenario.progress import Progress

_LINES = PoolKind("log", np.dtype("u1"), bound=False)
"""JSON Lines, in ASCII."""


def progress_of(pack: Pack, difficulty: Difficulty, events: Iterable[Event]) -> Progress:
    if pack.procedure:
        return ProcedureProgress(pack, events)
    return MissionProgress(pack, difficulty, events) if pack.mission else Progress(pack, events)


class Log:
    """`events` and `progress` are the stored lines, parsed and summed up."""

    def __init__(self, world: World, pack: Pack, difficulty: Difficulty = "guided") -> None:
        self._world, self._pack, self._difficulty = world, pack, difficulty
        self.now = 0.0
        """The time that new events get."""
        self.reload()

    def write(self, kind: str, /, **fields: Any) -> None:
        self.append(Event(self.now, kind, fields))

    def append(self, event: Event) -> None:
        self.events.append(event)
        self.progress.apply(event)
        if self._latest and self._latest[-1].t != event.t:
            self._latest.clear()
        self._latest.append(event)

    def latest(self) -> list[Event]:
        """Those that have the time `now`."""
        return self._latest[:] if self._latest and self._latest[-1].t == self.now else []

    def reload(self) -> None:
        self._latest: list[Event] = []
        self.events = History(self._world.pool(_LINES))
        self.progress = progress_of(self._pack, self._difficulty, self.events)
