"""A team in one process, with no network."""

import random
from collections import deque

from drillbay.autopilot.teamwork import TeamPilot
from drillbay.components.hand import Head
from drillbay.components.input import TICK_RATE, Command, Input
from drillbay.components.pose import Pose
from drillbay.formats.team import Member
from drillbay.sim.simulation import Simulation


def team_of(*roles, played_by="person"):
    return tuple(Member(f"Player {n + 1}", role, played_by) for n, role in enumerate(roles))


class _Seat:
    """The team's simulation, for a helper that gives one input a tick."""

    def __init__(self, sim, inputs):
        self.shared, self._inputs, self.after_tick = sim, inputs, lambda: None

    def __getattr__(self, name):
        return getattr(self.shared, name)

    def tick(self, given):
        self.shared.tick(*self._inputs)
        self.after_tick()


def seat_people(kind, pack, *roles, difficulty="guided"):
    """A `Technician` or a `Visitor` for each role. While one acts, the others keep still."""
    sim = Simulation(pack, difficulty=difficulty, team=team_of(*roles))
    people = [kind(pack, difficulty) for _ in roles]
    for person, rows in zip(people, sim.cast.players, strict=True):
        person.sim = _Seat(sim, [each.input for each in people])
        person.input.rig.position = sim.world.view(rows.head, Head).rig_position
        person.input.head.position = sim.world.view(rows.head, Pose).position
    return people


def write(person, text, command, argument=0):
    for order in (*((Command.TYPE, byte) for byte in text.encode()), (command, argument)):
        person.input.command, person.input.argument = order
        person.sim.tick(person.input)
    person.input.command = Command.NONE


class _Guest:
    """An autopilot with its own simulation, which is `delay()` ticks from the host each way."""

    def __init__(self, sim, delay):
        self.sim, self.pilot, self._delay = sim, TeamPilot(sim), delay
        self._up, self._down, self._pending = deque(), deque(), 0
        self.last = Input()

    def give(self, now):
        """Whether the input that the host now takes, `last`, is a new one."""
        while self._down and self._down[0][0] <= now:
            _, inputs, used = self._down.popleft()
            self.sim.tick(*inputs)
            self._pending -= used
        if (given := self.pilot.next(self._pending)) is not None:
            self._up.append((now + self._delay(), given.copy()))
            self._pending += 1
        self.last = self.last.copy()
        self.last.command = Command.NONE
        if arrived := bool(self._up and self._up[0][0] <= now):
            self.last = self._up.popleft()[1]
        return arrived

    def take(self, now, inputs, used):
        self._down.append((now + self._delay(), inputs, used))


def play_together(pack, roles, *, delay=0.0, jitter=0.0, seconds=600, difficulty="guided", seed=0):
    """The host's simulation, once autopilots in these roles have finished or are stuck."""
    team, dice = team_of(*roles, played_by="autopilot"), random.Random(seed)
    sims = [Simulation(pack, 0, difficulty, team=team, seat=seat) for seat in range(len(team))]
    host, pilot, own = sims[0], TeamPilot(sims[0]), Input()
    guests = [
        _Guest(sim, lambda: TICK_RATE * (delay + dice.uniform(-jitter, jitter))) for sim in sims[1:]
    ]
    pilots = [pilot, *(guest.pilot for guest in guests)]
    for now in range(seconds * TICK_RATE):
        own = (pilot.next() or own).copy()
        used = [guest.give(now) for guest in guests]
        inputs = (own, *(guest.last for guest in guests))
        host.tick(*inputs)
        for guest, was_used in zip(guests, used, strict=True):
            guest.take(now, inputs, was_used)
        own = own.copy()
        own.command = Command.NONE
        if host.finished or any(each.stuck for each in pilots):
            break
    assert [each.stuck for each in pilots if each.stuck] == []
    return host
