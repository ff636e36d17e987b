"""A host and its guests in this process, over real connections, ticked by the test.

Each is a person whose `input` the test writes. Nothing here depends on how fast the machine is.
"""

import json
import socket
import time
from contextlib import ExitStack

import numpy as np
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from drillbay.app.team_run.hosting import HostPlan
from drillbay.app.team_run.joining import GuestPlan
from drillbay.app.team_run.player import Wishes
from drillbay.components.grab import Grip
from drillbay.components.input import INPUT_SIZE, TICK_RATE, Input
from drillbay.kernels.rotation import UPRIGHT
from drillbay.records.blocks import BlockWriter, to_steps
from drillbay.records.format import Header
from drillbay.team.certificate import guest_context
from drillbay.team.client import Client
from drillbay.team.greeting import Hello, Terms
from drillbay.team.invite import LOOPBACK
from drillbay.team.messages import Kind
from drillbay.team.received_pack import load_received
from drillbay.team.roster import Roster
from drillbay.team.rows import pack_rows
from drillbay.team.server import Server

PATIENCE = 120.0


def wait_until(condition, between=lambda: None):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        between()
        time.sleep(0.002)


class Seat:
    def __init__(self, plan, line):
        self.plan, self.line, self.status, self.input = plan, line, plan.status, Input()
        self.input.head.frame, self.input.head_valid = (plan.pack.scene.eyes, UPRIGHT), True
        self.trial = plan.begin(plan.simulation(), None, watched=True)

    @property
    def sim(self):
        return self.trial.sim

    @property
    def playing(self):
        return not (self.status.waiting or self.trial.over)

    def frame(self, ticks=1):
        if self.plan.poll():
            self.trial = self.plan.begin(self.plan.simulation(), "", watched=True)
        for _ in range(ticks):
            if not self.trial.over:
                self.trial.step(self.input)
                self.input.command = 0

    def holds(self, seat):
        """What that seat's right hand holds, as this player has it."""
        sim = self.sim
        return sim.cast.ids.get(int(sim.world.table(Grip)["held"][sim.cast.players[seat].hands[1]]))


class Table(ExitStack):
    def __init__(self, pack, players, record, **wishes):
        super().__init__()
        self.log, self.record = [], record
        hello = Hello("Host", wishes.get("role"))
        terms = Terms(pack.source, 0, "guided")
        self.server = Server(Roster(pack, players, hello), terms, LOOPBACK, self.log.append)
        self.callback(self.server.close)
        self.invite, header = self.server.invite, Header(pack.id, pack.source, trainee="Host")
        plan = HostPlan(self.server, pack, header, Wishes("Host", **wishes), record)
        self.host = Seat(plan, self.server)
        self.callback(lambda: self.host.trial.close())
        self.seats = [self.host]
        """Those whom `frame` runs."""

    def join(self, name="", role=None, invite=None, record=None, **wishes):
        wishes = Wishes(name, role, **wishes)
        client = Client(invite or self.invite, wishes.hello("desktop"))
        self.callback(client.close)
        pack = load_received(client.terms.source, (), self.log.append)
        header = Header(pack.id, pack.source, trainee=name)
        self.seats.append(seat := Seat(GuestPlan(client, pack, header, wishes, record), client))
        return seat

    def intrude(self, invite=None):
        return self.enter_context(Intruder(invite or self.invite))

    def frame(self):
        """The host waits for its guests here, so that none is ever far behind."""
        slowest = min(seat.sim.ticks for seat in self.seats if seat is self.host or seat.playing)
        for seat in self.seats:
            seat.frame(0 if seat is self.host and seat.sim.ticks > slowest + TICK_RATE else 4)

    def until(self, condition):
        wait_until(condition, self.frame)

    def begin(self):
        self.until(lambda: not any(seat.status.waiting for seat in self.seats))

    def play(self, ticks):
        """Until all have seen so many more."""
        goal = self.host.sim.ticks + ticks
        self.until(lambda: all(seat.sim.ticks >= goal for seat in self.seats))

    def end(self):
        """The host ends it, and all must then agree with it."""
        self.host.trial.over = True
        self.host.trial.close()
        self.until(lambda: all(seat.trial.over for seat in self.seats))
        assert {seat.sim.state_hash() for seat in self.seats} == {self.host.sim.state_hash()}
        assert not any(seat.status.host_lost for seat in self.seats)


class Intruder:
    """A plain websocket, which says whatever the test wants."""

    def __init__(self, invite):
        self._invite, self._writer = invite, BlockWriter(INPUT_SIZE)

    def __enter__(self):
        self.socket = connect(
            "wss://drillbay/",
            sock=socket.create_connection(self._invite.address),
            ssl=guest_context(),
            open_timeout=PATIENCE,
            close_timeout=1,
            max_size=None,
            max_queue=None,
            ping_interval=None,
        ).__enter__()
        return self

    def __exit__(self, *error):
        self.socket.close()

    def send(self, *messages):
        try:
            for message in messages:
                self.socket.send(message)
        except ConnectionClosed:
            pass

    def sit(self, role=None, played_by="person"):
        hello = Hello("Eve", role, played_by).message(self._invite.secret)
        self.send(hello, Kind.READY.saying(played_by=played_by))
        while self.socket.recv(PATIENCE)[0] != Kind.SEATING:
            pass
        return self

    def rows(self, *inputs):
        steps = to_steps(np.array([given.values for given in inputs]))
        return self.steps(steps)

    def steps(self, steps):
        return Kind.ROWS.carrying(pack_rows(self._writer, steps))

    def refusal(self):
        """Reads to the connection's end, and gives what the host said of it."""
        why = None
        try:
            while True:
                if (message := self.socket.recv(PATIENCE))[0] == Kind.REFUSED:
                    why = json.loads(message[1:])["why"]
        except ConnectionClosed as closed:
            return why or (closed.rcvd and closed.rcvd.reason)
