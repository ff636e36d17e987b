"""The host's part in one attempt: it gathers each tick's inputs, and streams the ticks."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

import numpy as np

from drillbay.components.input import INPUT_SIZE, TICK_RATE, Input
from drillbay.kernels.vector import Vec
from drillbay.records.blocks import BlockWriter, to_steps
from drillbay.sim.simulation import Simulation
from drillbay.team import limits
from drillbay.team.link import Link
from drillbay.team.messages import Breach, Kind, listed
from drillbay.team.news import Differs, Done, Left, Moved, News, Rejoined
from drillbay.team.rows import pack_rows
from drillbay.team.seat_queue import SeatQueue
from drillbay.team.server import Server
from drillbay.team.stream import pack_moment, width_of


class Authority:
    def __init__(
        self, server: Server, sim: Simulation, spawns: Sequence[Vec], links: dict[int, Link]
    ) -> None:
        """`sim` has not ticked yet."""
        self.ended = False
        self._server, self._sim, self._start = server, sim, sim.snapshot()
        self._queues = {
            seat: SeatQueue(spawns[seat], scripted=member.played_by != "person")
            for seat, member in enumerate(sim.team)
            if seat
        }
        self._links: dict[int, Link] = {}
        """Of those who get the stream."""
        self._arriving, self._done = dict(links), set[int]()
        self._differing: set[int] = set()
        self._synced: dict[int, int] = {}
        """The tick of each guest's last snapshot."""
        seats = len(sim.team)
        self._writer, self._filled = BlockWriter(width_of(seats)), 0
        self._last = np.zeros(width_of(seats), np.int32)
        self._inputs = np.zeros((limits.BATCH, seats, INPUT_SIZE))
        self._taken = np.zeros((limits.BATCH, seats), np.int32)
        # Hashing and zlib let go of the GIL, so there they cost the tick nothing.
        self._worker = ThreadPoolExecutor(1, "team snapshots")
        self._heading = Kind.BEGIN.saying(team=listed(sim.team), start=self._start.digest()) + b"\n"
        self._greet()

    @property
    def others_play(self) -> bool:
        """A guest is here who has not come to the end of an input file."""
        return bool((self._links.keys() | self._arriving.keys()) - self._done)

    def hear(self, news: News) -> None:
        match news:
            case Moved(seat, rows) if seat in self._links and not self.ended:
                try:
                    self._queues[seat].put(rows)
                except Breach as breach:
                    self._server.dismiss(self._links.pop(seat), str(breach))
            case Left(seat):
                self._links.pop(seat, None)
                self._arriving.pop(seat, None)
                self._queues[seat].leave()
            case Rejoined(seat, link):
                self._arriving[seat] = link
                self._done.discard(seat)
                self._queues[seat].rejoin()
                self._greet()
            case Differs(seat):
                self._differing.add(seat)
            case Done(seat):
                self._done.add(seat)

    def tick(self, own: Input) -> None:
        sim, place = self._sim, self._filled
        sim.tick(own, *[queue.next() for queue in self._queues.values()])
        for seat, used in enumerate(sim.inputs):
            self._inputs[place, seat] = used.values
        self._taken[place, 1:] = [queue.taken for queue in self._queues.values()]
        self._filled += 1
        if self._filled == limits.BATCH:
            self._flush()
        if sim.ticks % TICK_RATE == 0 and self._links:
            self._flush()
            state = sim.snapshot()
            self._post(self._links, lambda: Kind.HASH.carrying(state.digest().encode()))
        if self._arriving:
            self._greet()
        if self._differing:
            self._resynchronise()

    def end(self) -> None:
        """Each guest gets the last state, so that even one that differs has the same result."""
        if not self.ended:
            self.ended = True
            for seat in self._links:
                self._send_moment(seat, Kind.END.carrying())
            self._greet()

    def _flush(self) -> None:
        if count := self._filled:
            steps = to_steps(self._inputs[:count]).reshape(count, -1)
            rows = np.hstack([steps, self._taken[:count]])
            self._last, self._filled = rows[-1], 0
            self._server.send_made(
                self._links.values(), lambda: Kind.TICKS.carrying(pack_rows(self._writer, rows))
            )

    def _greet(self) -> None:
        """One who is back gets a world that knows it."""
        for seat in list(self._arriving):
            if self.ended or self._queues[seat].settled:
                self._flush()
                self._links[seat] = self._arriving.pop(seat)
                self._send_moment(seat, self._heading)
                if self.ended:
                    self._send_moment(seat, Kind.END.carrying())

    def _resynchronise(self) -> None:
        self._differing &= self._links.keys()
        for seat in sorted(self._differing):
            if self._sim.ticks >= self._synced[seat] + limits.SNAPSHOT_TICKS:
                self._send_moment(seat, Kind.SNAPSHOT.carrying())

    def _send_moment(self, seat: int, heading: bytes) -> None:
        self._flush()
        self._synced[seat] = self._sim.ticks
        self._differing.discard(seat)
        taken = self._queues[seat].taken
        packed = partial(pack_moment, self._sim.snapshot(), self._start, self._last, taken)
        self._post({seat: self._links[seat]}, lambda: heading + packed())

    def _post(self, links: dict[int, Link], make: Callable[[], bytes]) -> None:
        message: Future[bytes] = self._worker.submit(make)
        self._server.send(links.values(), message)
