"""A guest's part in one attempt: it plays the host's ticks on a simulation of its own."""

from collections import deque
from collections.abc import Callable

from drillbay.components.input import INPUT_SIZE, TICK_RATE, Input
from drillbay.ecs import WorldState
from drillbay.errors import DrillbayError
from drillbay.formats.team import Team
from drillbay.records.blocks import from_steps
from drillbay.sim.simulation import Simulation
from drillbay.team import limits, snapshot
from drillbay.team.messages import Breach, Kind, Said
from drillbay.team.rows import Steps, count_rows, unpack_rows
from drillbay.team.slack import Slack
from drillbay.team.stream import Moment

_MOST_EXTRA = 7  # ticks played in the time of one, while catching up
_TOO_FAR = 10 * TICK_RATE
"""Ticks behind, at which a snapshot is the quicker way."""


def read_beginning(payload: bytes) -> tuple[Team, str, bytes]:
    """The team, the hash of the world as it was built, and the moment at which to start."""
    heading, _, moment = payload.partition(b"\n")
    said = Said.of(heading)
    if None in (members := said.members("team")):
        raise Breach("it begins with an empty seat")
    return tuple(filter(None, members)), said.get("start", str), moment


class Follower:
    """Whatever is wrong with the host's messages raises `Breach`."""

    def __init__(
        self, sim: Simulation, start_hash: str, moment: bytes, send: Callable[[bytes], None]
    ) -> None:
        """`sim` has not ticked yet."""
        self.taken = 0
        """How many of this seat's rows the host had taken, by the tick that `sim` is at."""
        self.restores = self.differences = 0
        """How often it has taken up a snapshot, and how often its hash was not the host's."""
        self.behind = 0
        """Ticks that have come, and are not yet played."""
        self.ended = False
        self._sim, self._start, self._send = sim, sim.snapshot(), send
        if self._start.digest() != start_hash:
            raise Breach("this computer builds the pack's scene differently")
        self._inputs = tuple(Input() for _ in sim.team)
        self._waiting: deque[tuple[Kind, bytes]] = deque()
        self._bytes_waiting = 0
        self._rows: deque[Steps] = deque()
        self._slack, self._asked = Slack(), False
        self._jump_to(moment)

    def hear(self, kind: Kind, payload: bytes) -> None:
        if kind == Kind.SNAPSHOT or (kind == Kind.END and self.behind > _TOO_FAR):
            self._jump_to(payload)
            self.ended = kind == Kind.END
            return
        if kind not in (Kind.TICKS, Kind.HASH, Kind.END):
            raise Breach(f"{kind.name} came in the middle of an attempt")
        self._waiting.append((kind, payload))
        self._bytes_waiting += len(payload) + limits.OVERHEAD
        if self._bytes_waiting > limits.MOST_UNREAD:
            raise Breach("it sends ticks faster than they can be played")
        if kind == Kind.TICKS:
            self.behind += count_rows(payload)
            if self.behind > _TOO_FAR:
                self._ask()

    def play(self, most: float, ticked: Callable[[], None]) -> None:
        """Call it once a tick of real time. It plays none, one or a few, and at most `most`."""
        due = 1 + min(self._slack.excess(self.behind), _MOST_EXTRA)
        for _ in range(int(min(due, most))):
            if not self._look_ahead():
                return
            self._set(self._inputs, row := self._rows.popleft())
            self._sim.tick(*self._inputs)
            self.taken = int(row[len(self._inputs) * INPUT_SIZE + self._sim.seat])
            self.behind -= 1
            ticked()
        self._look_ahead()

    @property
    def idle(self) -> bool:
        """It has played all that has come."""
        return not (self._rows or self._waiting)

    def _look_ahead(self) -> bool:
        """Deals with whatever lies before the next tick, and says whether there is one."""
        while self._waiting and not self._rows:
            kind, payload = self._waiting.popleft()
            self._bytes_waiting -= len(payload) + limits.OVERHEAD
            if kind == Kind.TICKS:
                self._rows.extend(unpack_rows(self._reader, payload))
            elif kind == Kind.END:
                self._jump_to(payload)
                self.ended = True
            elif not self._asked and payload != self._sim.state_hash().encode():
                self.differences += 1
                self._ask()
        return bool(self._rows)

    def _ask(self) -> None:
        """Until the snapshot comes, it plays on: a world that is nearly right beats a still one."""
        if not self._asked:
            self._asked = True
            self._send(Kind.RESYNC.carrying())

    def _jump_to(self, payload: bytes) -> None:
        sim = self._sim
        moment = Moment.read(payload, len(sim.team))
        if moment.state_hash != sim.state_hash():
            state = snapshot.decode(moment.packed_state, self._start, sim.plugins.components)
            if state.digest() != moment.state_hash:
                raise Breach("a snapshot is not the state that it claims to be")
            self._restore(state)
            self._set(sim.inputs, moment.last)
            self.restores += 1
        self._waiting.clear()
        self._rows.clear()
        self.behind = self._bytes_waiting = 0
        self.taken, self._reader, self._asked = moment.taken, moment.reader, False

    def _restore(self, state: WorldState) -> None:
        before = self._sim.snapshot()
        try:
            self._sim.restore(state)
        except DrillbayError:
            raise
        except Exception as error:  # Its log is text, which the scenario's every rule reads.
            self._sim.restore(before)
            raise Breach("a snapshot's events do not fit the pack") from error

    @staticmethod
    def _set(inputs: tuple[Input, ...], row: Steps) -> None:
        values = from_steps(row[: len(inputs) * INPUT_SIZE]).reshape(len(inputs), -1)
        for given, its in zip(inputs, values, strict=True):
            given.values[:] = its
