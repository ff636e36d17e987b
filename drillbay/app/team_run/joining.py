"""A guest's run: it sends its own inputs, and plays the ticks that come back."""

from dataclasses import replace
from pathlib import Path

from drillbay.app.console import log
from drillbay.app.playthrough import Playthrough, Trial
from drillbay.app.reply import Reply
from drillbay.app.sitting import Ending
from drillbay.app.team_run.plan import TeamPlan
from drillbay.app.team_run.player import Wishes
from drillbay.components.input import TICK_RATE, Input
from drillbay.errors import DeviceError
from drillbay.formats.pack import Pack
from drillbay.formats.team import roles_of
from drillbay.records.format import Header
from drillbay.sim.simulation import Simulation
from drillbay.team.client import Client
from drillbay.team.follower import Follower, read_beginning
from drillbay.team.messages import Breach, Kind, printable
from drillbay.team.roster import Seating, called
from drillbay.team.sender import Sender


class GuestTrial(Trial):
    """Its record is a copy of the host's, for as long as it has played every tick itself."""

    def __init__(
        self, plan: "GuestPlan", client: Client, follower: Follower, sim: Simulation, header: Header
    ) -> None:
        if plan.record and sim.ticks:
            log(f"warning: {plan.record} is not written, since the attempt began before you came.")
        super().__init__(sim, header, None, None if sim.ticks else plan.record, real_time=True)
        self.live, self.follower = plan.player.live, follower
        self.over = plan.ticks_left <= 0
        self._plan, self._client, self._sender = plan, client, Sender(client.send)
        self._said_done, self._differences = False, 0

    def step(self, given: Input) -> None:
        plan, follower, before = self._plan, self.follower, self.sim.ticks
        try:
            follower.play(plan.ticks_left, self._ticked)
        except Breach as breach:
            plan.give_up(self._client.explain(breach))
            return
        plan.ticks_left -= max(self.sim.ticks - before, 0)
        if follower.differences > self._differences:
            self._differences = follower.differences
            log("This computer's world differs from the host's. Asking for a snapshot.")
        self.over = follower.ended or plan.ticks_left <= 0 or bool(plan.player.stuck)
        if not (self.over or self.sim.finished):
            self._send_own(given)

    def close(self, *, whole: bool = True) -> None:
        self._check_record()
        super().close(whole=whole)

    def _ticked(self) -> None:
        self._check_record()
        self._after(ticked=True, over=False)

    def _check_record(self) -> None:
        if self._recorder and self.follower.restores:
            log(f"warning: {self.path} stops at a snapshot from the host, whose record is whole.")
            super().close(whole=False)
            self._recorder = None

    def _send_own(self, given: Input) -> None:
        player, sender, taken = self._plan.player, self._sender, self.follower.taken
        self.sim.delay = (sender.count - taken) / TICK_RATE
        # A script waits for a slow host. A person cannot.
        may_act = player.live or sender.has_room(taken)
        if may_act and (own := player.next(given, sender.count - taken)):
            sender.put(own, taken)
        else:
            sender.flush(taken)
        if player.done and taken == sender.count and not self._said_done:
            self._said_done = True
            self._client.send(Kind.DONE.carrying())


class GuestPlan(TeamPlan):
    def __init__(
        self, client: Client, pack: Pack, header: Header, wishes: Wishes, record: Path | None = None
    ) -> None:
        self.record = record
        self._client, self._roles = client, {role.id for role in roles_of(pack)}
        self._trouble: str | None = None
        self._trial: GuestTrial | None = None
        self._beginning = "", b""
        if not self._fits(seating := client.seating):
            raise DeviceError(client.explain(Breach("it gives a role that its pack lacks")))
        super().__init__(pack, header, wishes, client.seat, seating)

    @property
    def finished(self) -> bool:
        if self._trouble or not (trial := self._trial):
            return bool(self._trouble)
        abandoned = self._client.ended is not None and not trial.sim.finished
        return trial.over and (abandoned or not self._stays())

    @property
    def jumps(self) -> int:
        return self._trial.follower.restores if self._trial else 0

    def give_up(self, why: str) -> None:
        self._trouble, self.status.host_lost = self._trouble or why, True
        if showing := self._trial or self._lobby:
            showing.over = True

    def judge(self, ending: Ending[Playthrough]) -> Reply:
        reply = super().judge(ending)
        # The pack's id and its overrides are the host's text.
        reply = replace(reply, text="\n".join(map(printable, reply.text.split("\n"))))
        if self._cut_off:
            log("The host ended the attempt before it was finished.")
        return reply.failing(self._trouble, DeviceError.exit_code) if self._trouble else reply

    @property
    def _cut_off(self) -> bool:
        """The host has ended the attempt before it was finished."""
        return bool((trial := self._trial) and trial.follower.ended and not trial.sim.finished)

    def _say_ready(self) -> None:
        self._client.send(Kind.READY.saying(played_by=self.player.played_by))
        log("Loaded. Waiting for the attempt to begin.")

    def _poll(self) -> bool:
        if self._trouble:
            return False
        ended = self._client.ended  # Before the inbox, which may fill until it is set.
        try:
            self._follow_seating()
            while message := self._client.take():
                if self._hear(*message):
                    return True
        except Breach as breach:
            self.give_up(self._client.explain(breach))
        follower = self._trial.follower if self._trial else None
        if self._cut_off:
            self.status.away.add(0)  # The cards know by this that the host has ended it.
        if ended and (follower is None or (follower.idle and not follower.ended)):
            self.give_up(ended)
        return False

    def _hear(self, kind: Kind, payload: bytes) -> bool:
        if self._trial is None:
            if kind != Kind.BEGIN:
                raise Breach(f"{kind.name} came in the lobby")
            team, start_hash, moment = read_beginning(payload)
            if len(team) != len(self.status.seats) or not self._fits(Seating(team)):
                raise Breach("it begins with another team")
            self._team, self._beginning = team, (start_hash, moment)
            return True
        self._trial.follower.hear(kind, payload)
        self._trial.over = self._trial.over or self._trial.follower.ended
        return False

    def _begin_attempt(self, sim: Simulation, header: Header) -> Playthrough:
        try:
            follower = Follower(sim, *self._beginning, self._client.send)
        except Breach as breach:
            raise DeviceError(self._client.explain(breach)) from None
        self.player.begin(sim)
        self._trial = GuestTrial(self, self._client, follower, sim, header)
        return self._trial

    def _fits(self, seating: Seating) -> bool:
        return all(member.role in self._roles for member in seating.seats if member)

    def _follow_seating(self) -> None:
        before, seating = self._seating, self._client.seating
        if seating is before:
            return
        if len(seating.seats) != len(before.seats) or not self._fits(seating):
            raise Breach("its roster does not fit its pack")
        self._show(seating)
        for seat in sorted((seating.away ^ before.away) - {self.status.seat}):
            if member := seating.seats[seat]:
                log(f"{'Left' if seat in seating.away else 'Back'}: {called(member)}.")
