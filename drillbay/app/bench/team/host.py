"""Hosts one attempt in real time, recording it, and times each of its ticks."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from drillbay.app.bench.team import guests
from drillbay.app.bench.team.motion import restless
from drillbay.app.clock import TickClock
from drillbay.app.collector import settle_memory
from drillbay.app.team_run.hosting import HostPlan
from drillbay.app.team_run.loop import PacedStage
from drillbay.app.team_run.player import Wishes
from drillbay.components.input import Input
from drillbay.errors import DeviceError
from drillbay.formats.pack import Pack
from drillbay.records.attempt import read_attempt
from drillbay.records.format import Header
from drillbay.sim.spawns import spawns_of
from drillbay.team.greeting import Hello, Terms
from drillbay.team.invite import LOOPBACK
from drillbay.team.link import Link
from drillbay.team.roster import Roster
from drillbay.team.server import Server

_HZ = 90.0


class Case(NamedTuple):
    bare_hands: bool = False
    stalled: bool = False


def measure(
    pack: Pack, header: Header, players: int, seconds: float, case: Case, record: Path
) -> dict[str, Any]:
    terms = Terms(pack.source, header.seed, header.difficulty)
    with closing(Server(Roster(pack, players, Hello()), terms, LOOPBACK, lambda _: None)) as server:
        plan = HostPlan(server, pack, header, Wishes(seconds=seconds), record)
        spawns = spawns_of(pack, plan.begin(plan.simulation(), None, watched=True).sim.team)
        own = restless(spawns[0], 0, bare_hands=case.bare_hands)
        with _guests({"invite": server.invite.line, "spawns": spawns, **case._asdict()}) as process:
            while not plan.poll():
                if process.poll() is not None:
                    raise DeviceError("The guests' process has ended. Run `drillbay doctor`.")
                time.sleep(1 / _HZ)
            figures = _play(plan, own)
    return figures | {"simulation_us": _simulation_alone(pack, record)}


@contextmanager
def _guests(order: dict[str, object]) -> Iterator["subprocess.Popen[bytes]"]:
    command, quiet = [sys.executable, "-P", "-m", guests.__name__], subprocess.DEVNULL
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet) as process:
        assert process.stdin is not None
        try:
            process.stdin.write(json.dumps(order).encode())
            process.stdin.close()
            yield process
        finally:
            process.kill()


def _play(plan: HostPlan, own: NDArray[np.float64]) -> dict[str, Any]:
    trial = plan.begin(plan.simulation(), None, watched=True)
    stage, clock, given, times = PacedStage(_HZ), TickClock(), Input(), list[int]()
    link = plan.links[1]  # The last is the one that stalls.
    trial.sim.bind()
    settle_memory()
    with closing(trial):
        before = _meters(link)
        while not trial.over and (frame := stage.begin_frame()):
            plan.poll()
            for _ in clock.advance(frame.time).shares:
                if not trial.over:
                    given.values[:] = own[len(times) % len(own)]
                    start = time.perf_counter_ns()
                    trial.step(given)
                    times.append(time.perf_counter_ns() - start)
        after = _meters(link)
    wall, busy, ticking, up, down = (b - a for a, b in zip(before, after, strict=True))
    us = np.array(times) / 1e3
    return {
        "tick_us": {
            "median": round(float(np.median(us)), 1),
            "p99": round(float(np.percentile(us, 99)), 1),
        },
        "thread_cpu_us": round(1e6 * ticking / len(us), 1),
        "ticks_per_s": round(len(us) / wall, 1),
        "host_cpu": round(busy / wall, 3),
        "guest_up_kB_s": round(up / wall / 1e3, 1),
        "guest_down_kB_s": round(down / wall / 1e3, 1),
        "dropped": len(plan.status.away),
    }


def _meters(link: Link) -> tuple[float, ...]:
    clocks = time.perf_counter(), time.process_time(), time.thread_time()
    return *clocks, link.bytes_in, link.bytes_out


def _simulation_alone(pack: Pack, record: Path) -> float:
    """The median for the same ticks, run back to back with no network and no record."""
    attempt, times = read_attempt(record), []
    sim = attempt.header.simulation(pack)
    for given in attempt.team_inputs():
        start = time.perf_counter_ns()
        sim.tick(*given)
        times.append(time.perf_counter_ns() - start)
    return round(float(np.median(times)) / 1e3, 1)
