"""What hosting and joining share: the lobby, the status, the header and the reply."""

import math
from abc import ABC, abstractmethod
from dataclasses import replace
from pathlib import Path
from typing import Any

from drillbay.app.console import log
from drillbay.app.playthrough import Playthrough, Trial
from drillbay.app.reply import Reply
from drillbay.app.sitting import Ending
from drillbay.app.team_run.player import Player, Wishes
from drillbay.app.team_status import TeamStatus
from drillbay.components.input import TICK_RATE, Input
from drillbay.formats.pack import Pack
from drillbay.formats.team import Team
from drillbay.records.format import AUTOPILOT, INPUT_FILE, SOLO_PRACTICE, Header, now
from drillbay.sim.simulation import Simulation
from drillbay.team.roster import Seating, called


class Lobby:
    """A scene that stands still, until all are there."""

    def __init__(self, sim: Simulation, header: Header, *, live: bool) -> None:
        self.sim, self.header, self.live, self.over = sim, header, live, False
        self.path: Path | None = None

    def step(self, given: Input) -> None:
        """Nothing happens."""

    def rest(self) -> None:
        """It writes nothing."""

    def close(self, *, whole: bool = True) -> None:
        """It holds nothing open."""

    def summary(self) -> dict[str, Any]:
        return self.sim.summary()


class TeamPlan(ABC):
    """A lobby, and then one attempt."""

    def __init__(
        self, pack: Pack, header: Header, wishes: Wishes, seat: int, seating: Seating
    ) -> None:
        self.pack, self.wishes = pack, wishes
        self.status = TeamStatus(list(seating.seats), seat, microphone=wishes.microphone)
        self.ticks_left = math.inf if wishes.seconds is None else round(wishes.seconds * TICK_RATE)
        self._header, self._seating = header, seating
        self._team: Team | None = None
        """Of the attempt. None in the lobby."""
        self._lobby: Lobby | None = None
        self._player: Player | None = None
        self._said_ready = False
        self._show(seating)

    @property
    def player(self) -> Player:
        assert self._player is not None
        return self._player

    def simulation(self) -> Simulation:
        team = self._team or self._seating.likely_team(self.pack)
        return self._header_for(team).simulation(self.pack, self.status.seat)

    def begin(self, sim: Simulation, trainee: str | None, *, watched: bool) -> Playthrough:
        self._player = self._player or Player(self.wishes, sim.pack.scene, watched=watched)
        self.status.waiting = self._team is None
        if self._team is None:
            header = self._header_for(tuple(filter(None, self._seating.seats)))
            self._lobby = Lobby(sim, header, live=self.player.live)
            return self._lobby
        log(f"The attempt is on, with {', '.join(map(called, self._team))}.")
        return self._begin_attempt(sim, self._header_for(self._team))

    def poll(self) -> bool:
        """Takes the network's news, once a frame. True once, when the attempt is to `begin`."""
        if not self._said_ready:  # By now, the display has loaded too.
            self._said_ready = True
            self._say_ready()
        return self._poll()

    @property
    @abstractmethod
    def finished(self) -> bool:
        """There is nothing more for this player to do or to wait for."""

    @property
    def jumps(self) -> int:
        """It rises when the simulation is put at another moment."""
        return 0

    def judge(self, ending: Ending[Playthrough]) -> Reply:
        last, sim = ending.last, ending.last.sim
        reply = ending.judged(last.failure if isinstance(last, Trial) else None, self.player.stuck)
        return replace(
            reply, data={**reply.data, "seat": sim.seat, "role": sim.team[sim.seat].role}
        )

    @abstractmethod
    def _say_ready(self) -> None: ...

    @abstractmethod
    def _poll(self) -> bool: ...

    @abstractmethod
    def _begin_attempt(self, sim: Simulation, header: Header) -> Playthrough: ...

    def _stays(self) -> bool:
        """A person looks at the result for as long as they like."""
        return self.player.live and self.wishes.seconds is None

    def _show(self, seating: Seating) -> None:
        status, self._seating = self.status, seating
        status.seats = list(seating.seats)
        status.loading, status.away = set(seating.loading), set(seating.away)
        # A place that is free again in the lobby may go to somebody else.
        status.muted -= {seat for seat, member in enumerate(seating.seats) if member is None}

    def _header_for(self, team: Team) -> Header:
        kinds = {member.played_by for member in team}
        marks: tuple[str, ...] = tuple(mark for mark in (AUTOPILOT, INPUT_FILE) if mark in kinds)
        marks += (SOLO_PRACTICE,) if self.pack.mission and len(self.status.seats) == 1 else ()
        return replace(self._header, team=team, seat=self.status.seat, marks=marks, started=now())
