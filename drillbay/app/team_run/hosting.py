"""The host's run: it ticks, records, and says when the attempt ends."""

from pathlib import Path

from drillbay.app.console import log
from drillbay.app.playthrough import Playthrough, Trial
from drillbay.app.team_run.plan import TeamPlan
from drillbay.app.team_run.player import Wishes
from drillbay.components.input import Command, Input
from drillbay.formats.pack import Pack
from drillbay.records.format import Header
from drillbay.records.places import new_attempt_path
from drillbay.sim.simulation import Simulation
from drillbay.sim.spawns import spawns_of
from drillbay.team.authority import Authority
from drillbay.team.link import Link
from drillbay.team.news import Begun
from drillbay.team.server import Server


class HostedTrial(Trial):
    def __init__(
        self, plan: TeamPlan, authority: Authority, sim: Simulation, header: Header, path: Path
    ) -> None:
        super().__init__(sim, header, None, path, real_time=True)
        self.authority, self.live = authority, plan.player.live
        self._plan, self._own = plan, Input()
        self._own.rig.position = sim.pack.scene.spawn
        self._end_if_due(ticked=False)

    def step(self, given: Input) -> None:
        if (taken := self._plan.player.next(given, 0)) is None:
            self._own.command, self._own.argument = Command.NONE, 0
        else:
            self._own.values[:] = taken.values
        self.authority.tick(self._own)
        self._plan.ticks_left -= 1
        self._end_if_due(ticked=True)

    def close(self, *, whole: bool = True) -> None:
        if whole:
            self.authority.end()
        super().close(whole=whole)

    def _end_if_due(self, *, ticked: bool) -> None:
        plan, player = self._plan, self._plan.player
        played_out = player.done and plan.wishes.seconds is None and not self.authority.others_play
        over = self.sim.finished or plan.ticks_left <= 0 or played_out or bool(player.stuck)
        self._after(ticked=ticked, over=over)
        if over:
            self.authority.end()


class HostPlan(TeamPlan):
    def __init__(
        self, server: Server, pack: Pack, header: Header, wishes: Wishes, record: Path | None
    ) -> None:
        super().__init__(pack, header, wishes, 0, server.seating)
        self._server, self._record = server, record
        self.links: dict[int, Link] = {}
        self._trial: HostedTrial | None = None

    @property
    def finished(self) -> bool:
        return bool(self._trial and self._trial.over and not self._stays())

    def _say_ready(self) -> None:
        self._server.ready(self.player.played_by)
        if missing := self._server.seating.seats.count(None):
            log(f"Waiting for {missing} more to join.")

    def _poll(self) -> bool:
        server = self._server
        if server.seating is not self._seating:
            self._show(server.seating)
        for _ in range(len(server.news)):
            if isinstance(news := server.news.popleft(), Begun):
                self._team, self.links = news.team, news.links
                self._show(server.seating)
                return True
            if self._trial:
                self._trial.authority.hear(news)
        return False

    def _begin_attempt(self, sim: Simulation, header: Header) -> Playthrough:
        path = self._record or new_attempt_path(self.pack.id)
        log(f"Recording to {path}")
        authority = Authority(self._server, sim, spawns_of(self.pack, sim.team), self.links)
        self.player.begin(sim)
        self._trial = HostedTrial(self, authority, sim, header, path)
        return self._trial
