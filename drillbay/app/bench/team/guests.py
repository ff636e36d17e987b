"""The guests, as a process of their own. They send and read as real ones do, and simulate nothing.

Its standard input has one JSON object, since the invite must not show in a list of processes.
"""

import json
import sys
import threading
import time

from drillbay.app.bench.team.motion import restless
from drillbay.components.input import INPUT_SIZE, TICK_RATE, Input
from drillbay.kernels.vector import Vec
from drillbay.team.client import Client
from drillbay.team.follower import read_beginning
from drillbay.team.greeting import Hello
from drillbay.team.invite import Invite
from drillbay.team.messages import Kind
from drillbay.team.rows import unpack_rows
from drillbay.team.sender import Sender
from drillbay.team.stream import Moment

_FRAME = 1 / 90  # s


class _Guest(Client):
    def __init__(self, invite: Invite, spawns: list[Vec], *, bare_hands: bool) -> None:
        super().__init__(invite, Hello(played_by="person"))
        self._rows = restless(spawns[self.seat], self.seat, bare_hands=bare_hands)
        self._seats, self._sender, self._given = len(spawns), Sender(self.send), Input()
        self._moment: Moment | None = None
        self._began, self._ticks, self._taken = 0.0, 0, 0
        Sender(lambda message: None).put(self._given, 0)  # Its kernel loads now.
        self.send(Kind.READY.saying(played_by="person"))

    @property
    def playing(self) -> bool:
        return self._moment is not None

    def frame(self) -> None:
        while message := self.take():
            if message[0] == Kind.BEGIN:
                self._moment = Moment.read(read_beginning(message[1])[2], self._seats)
                self._began = time.perf_counter()
            elif message[0] == Kind.TICKS and self._moment:
                last = unpack_rows(self._moment.reader, message[1])[-1]
                self._taken = int(last[self._seats * INPUT_SIZE + self.seat])
        while self._moment and self._ticks < (time.perf_counter() - self._began) * TICK_RATE:
            self._given.values[:] = self._rows[self._ticks % len(self._rows)]
            self._sender.put(self._given, self._taken)
            self._ticks += 1

    def stall(self) -> None:
        """For good, it neither reads nor answers, and its socket stays open."""
        self._network.call(threading.Event().wait)


def main() -> None:
    order = json.load(sys.stdin)
    invite, spawns = Invite.parse(order["invite"]), order["spawns"]
    assert invite is not None
    guests = [_Guest(invite, spawns, bare_hands=order["bare_hands"]) for _ in spawns[1:]]
    to_stall = order["stalled"]
    while any(guest.ended is None for guest in guests):
        for guest in guests:
            guest.frame()
        if to_stall and guests[-1].playing:
            guests.pop().stall()
            to_stall = False
        time.sleep(_FRAME)


if __name__ == "__main__":
    main()
