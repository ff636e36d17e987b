"""Takes each seat's command in a tick, and carries out those that every kind of pack has."""

from collections.abc import Callable, Sequence

from drillbay.components.hand import Hand
from drillbay.components.input import MOST_POINTS, Command, Input
from drillbay.scenario.drafts import Drafts
from drillbay.scenario.log import Log
from drillbay.scenario.stage import Stage


class Orders:
    def __init__(self, stage: Stage, log: Log, players: Sequence[Input]) -> None:
        self._stage, self._log = stage, log
        self._seats = [(s, p, p.player_record["command"]) for s, p in enumerate(players)]
        self.drafts = Drafts(stage.world, len(players))

    def obey(self, carry_out: Callable[[int, float, int], None]) -> None:
        """`carry_out` takes the seat, the command and the argument of any other."""
        for seat, player, command in self._seats:
            if command[0]:
                with self._log.by(seat):
                    if not self._obey(seat, command[0], player.argument):
                        carry_out(seat, command[0], player.argument)

    def _obey(self, seat: int, command: float, argument: int) -> bool:
        log, progress = self._log, self._log.progress
        crew, running = progress.crew, progress.result.outcome == "incomplete"
        if command == Command.TYPE:
            ticket = progress.pack.procedure and progress.pack.procedure.ticket
            if ticket or crew.instructs(seat):
                self.drafts.type(seat, argument)
        elif command == Command.MARK:
            if crew.instructs(seat) and running and abs(argument) <= MOST_POINTS:
                self._mark(argument, self.drafts.take(seat))
        elif command == Command.LEAVE:
            if crew.team and seat not in crew.away:
                self._leave(seat)
        elif command == Command.REJOIN:
            if seat in crew.away:
                log.write("playerRejoined", cue="tap")
        else:
            return False
        return True

    def _mark(self, delta: int, note: str) -> None:
        if delta or note:
            place = self._log.progress.place
            self._log.write("instructorMark", **place, delta=delta, note=note, cue="tap")

    def _leave(self, seat: int) -> None:
        """A hand that has only lost its tracking would keep its hold for a while."""
        for row in self._stage.cast.players[seat].hands:
            self._stage.world.view(row, Hand).closed = False
        self.drafts.take(seat)
        self._log.write("playerLeft", cue="tap")
