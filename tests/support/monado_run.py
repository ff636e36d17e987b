"""A real `drillbay run --vr` against Monado, and the hand path that plays a pack through it."""

import json
import signal
import socket
import struct
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from drillbay.autopilot.pilot import Autopilot
from drillbay.components.input import TICK_RATE, Input
from drillbay.formats.loading import load_pack
from drillbay.formats.pack import Pack
from drillbay.sim.simulation import Simulation
from tests.support.monado import PATIENCE, Monado, until

_SETTLE_FRAMES, _MOST_FRAMES = 3, 100
_FOLLOW_THROUGH = 0.003
"""Metres. The autopilot stops the moment that it is through, which rounding could undo."""


@dataclass
class Moment:
    player: Input
    events: list[dict[str, Any]]
    dwell: bool = False
    """The run must see this one, whatever its frame rate."""


def autopilot_path(pack: Pack) -> list[Moment]:
    """What the autopilot does at each tick of a simulation of its own."""
    sim = Simulation(pack)
    pilot, path = Autopilot(sim), []
    while (given := pilot.next()) is not None:
        seen = len(sim.events)
        sim.tick(given)
        path.append(Moment(given.copy(), [event.as_dict() for event in sim.events[seen:]]))
    assert sim.finished, pilot.stuck
    for before, moment in reversed(list(pairwise(path))):
        through = any(event["type"] in ("poked", "snapped", "latched") for event in moment.events)
        for old, new in zip(before.player.hands, moment.player.hands, strict=True):
            if (old.squeeze, old.trigger) != (new.squeeze, new.trigger):
                before.dwell = moment.dwell = True
            motion = new.grip.position - old.grip.position
            if through and motion.any():
                new.grip.position += motion * _FOLLOW_THROUGH / np.linalg.norm(motion)
        moment.dwell |= bool(moment.events)
    return path


class Run:
    def __init__(self, monado: Monado, pack: str, withheld: str, flags: Sequence[str]) -> None:
        self.monado, self.pack = monado, load_pack(pack).pack
        self.attempt = monado.folder / "run.attempt"
        self._log, self._output = monado.folder / "run.log", monado.folder / "run.json"
        self._channel, theirs = socket.socketpair()
        self._channel.settimeout(PATIENCE)
        self._time: float | None = None
        command, environment = monado.client(
            *("-P", str(Path(__file__).with_name("paced_run.py")), str(theirs.fileno()), withheld),
            *("run", pack, "--vr", "--record", str(self.attempt), "--json", "--msaa", "1", *flags),
        )
        with theirs, self._log.open("wb") as log, self._output.open("wb") as output:
            self._process = subprocess.Popen(
                command, env=environment, pass_fds=[theirs.fileno()], stdout=output, stderr=log
            )

    @property
    def log(self) -> str:
        return self._log.read_text(errors="replace")

    def show(self, player: Input, frames: int = 1, curl: float = 0.0) -> float:
        """Gives the run poses in pack coordinates, and returns the seconds that the frames took."""
        moved = player.copy()
        for pose in (moved.head, moved.left.grip, moved.right.grip):
            pose.position -= self.pack.scene.spawn
        self.monado.send(moved, curl)
        return sum(self._next_frame() for _ in range(frames))

    def hold(self, player: Input, seconds: float, curl: float = 0.0) -> None:
        """For at least this much simulated time."""
        self.show(player, _SETTLE_FRAMES, curl)
        while seconds > 0.0:
            seconds -= self.show(player, curl=curl)

    def hold_until(self, player: Input, words: str, times: int = 1) -> None:
        for _ in range(_MOST_FRAMES):
            if self.log.count(words) >= times:
                return
            self.show(player)
        raise AssertionError(f"the run never said {words!r}:\n{self.log}")

    def follow(self, path: Sequence[Moment]) -> None:
        """Moves along the path, and goes on from each step only once the run has passed it."""
        ahead = 0
        for moment in path:
            ahead -= 1
            if moment.dwell or moment is path[-1]:
                self.show(moment.player, _SETTLE_FRAMES)
                ahead = 0
            elif ahead <= 0:
                ahead = int(self.show(moment.player) * TICK_RATE)
            for event in moment.events:
                if event["type"] == "stepPassed":
                    self.hold_until(moment.player, f"passed {event['step']}\n")

    def kill_monado(self) -> None:
        """Returns once the run has noticed."""
        said = self.log.count("Waiting for Monado")
        self.monado.kill()
        self._channel.sendall(b".")
        self._time = None
        until(lambda: self.log.count("Waiting for Monado") > said, "the run to miss Monado")

    def finish(self) -> dict[str, Any]:
        """Ends it as Ctrl-C does, and returns its result. Validation must have found nothing."""
        self._process.send_signal(signal.SIGINT)
        self._channel.shutdown(socket.SHUT_WR)
        assert self._process.wait(PATIENCE) == 0, self.log
        messages = self.monado.validation_messages().splitlines()
        assert any("Layer is initialized" in line for line in messages), "validation was not on"
        findings = [line for line in messages if "VALID_DEBUG" not in line]
        assert not findings, "\n".join(findings[:20])
        return json.loads(self._output.read_text())

    def abandon(self) -> None:
        self._process.kill()
        self._process.wait()
        self._channel.close()

    def _next_frame(self) -> float:
        """Lets the waiting frame run, and holds the next one."""
        if self._time is not None:
            self._channel.sendall(b".")
        told = self._channel.recv(8)
        assert told, f"the run ended:\n{self.log}{self._output.read_text()}"
        last, (self._time,) = self._time, struct.unpack("d", told)
        return 0.0 if last is None else self._time - last


@contextmanager
def run_in(monado: Monado, pack: str, *flags: str, withheld: str = "^$") -> Iterator[Run]:
    run = Run(monado, pack, withheld, flags)
    try:
        yield run
    finally:
        run.abandon()
