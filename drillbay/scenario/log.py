"""An attempt's events. They live in the world, so its hash and its snapshots cover them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from drillbay.ecs import PoolKind, World
from drillbay.formats.mission import Difficulty
from drillbay.formats.pack import Pack
from drillbay.formats.team import Team
from drillbay.scenario.crew import PERSONAL_EVENTS
from drillbay.scenario.events import Event
from drillbay.scenario.history import History
from drillbay.scenario.mission.progress import MissionProgress
from drillbay.scenario.procedure.progress import ProcedureProgress
from drillbay.scenario.progress import Progress

_LINES = PoolKind("log", np.dtype("u1"), bound=False)
"""JSON Lines, in ASCII."""


def progress_of(
    pack: Pack, difficulty: Difficulty, events: Iterable[Event], team: Team = ()
) -> Progress:
    if pack.procedure:
        return ProcedureProgress(pack, events, team)
    if pack.mission:
        return MissionProgress(pack, difficulty, events, team)
    return Progress(pack, events, team)


class Log:
    """`events` and `progress` are the stored lines, parsed and summed up."""

    def __init__(
        self, world: World, pack: Pack, difficulty: Difficulty = "guided", team: Team = ()
    ) -> None:
        self._world, self._pack, self._difficulty, self._team = world, pack, difficulty, team
        self.player: int | None = None
        """The seat whose act is being dealt with. It is None between ticks."""
        self.now = 0.0
        """The time that new events get."""
        self.reload()

    @contextmanager
    def by(self, seat: int | None) -> Iterator[None]:
        before, self.player = self.player, seat
        try:
            yield
        finally:
            self.player = before

    def write(self, kind: str, /, **fields: Any) -> None:
        if self._team and self.player is not None and kind in PERSONAL_EVENTS:
            fields["player"] = self.player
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
        self.progress = progress_of(self._pack, self._difficulty, self.events, self._team)
