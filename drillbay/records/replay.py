"""Plays an attempt again: by simulating it, or from its samples if another solver made it."""

import json
from collections import deque
from typing import Any

import numpy as np
from numpy.typing import NDArray

from drillbay import __version__
from drillbay.components.input import TICK_RATE
from drillbay.records.attempt import Attempt, damaged
from drillbay.records.reels import Reels
from drillbay.scenario.events import Event
from drillbay.scenario.log import progress_of
from drillbay.sim.simulation import SOLVER, Simulation

_SAMPLE_ERROR = 1e-3
"""More than storing a sample rounds it by."""
_JUMP = 2.0
"""Metres between two samples that nothing travels: it was stowed, or taken through a teleport."""
_FEW_TICKS = 120
"""That are quicker to read through than to look up."""


class Resimulation:
    """Feeds the recorded inputs to a new simulation, and compares it with the record as it goes."""

    def __init__(self, attempt: Attempt, sim: Simulation, reels: Reels | None = None) -> None:
        self._reels = reels or Reels(attempt)
        self.sim = sim
        self.difference: str | None = None
        """The first way in which the replay has differed from the record."""
        self._attempt, self._inputs = attempt, attempt.team_inputs()
        self._expected = deque(attempt.events)
        self._events_seen = 0
        self._samples = attempt.samples()
        self._sample = next(self._samples, None)
        self._shown: tuple[int, NDArray[np.float64]] | None = None
        self._compare()

    @property
    def over(self) -> bool:
        return self.sim.ticks >= self._attempt.ticks

    def step(self) -> None:
        self.sim.tick(*next(self._inputs))
        self._compare()

    def leap(self, tick: int) -> None:
        """Each tick depends on the last, so it can pass over none."""
        self.step()

    def resume(self) -> None:
        """Goes on from the snapshot that its simulation has just been restored to."""
        tick = self.sim.ticks
        self._inputs, self._samples = self._reels.inputs(tick), self._reels.samples(tick)
        self._expected = deque(each for each in self._attempt.events if each[0] > tick)
        self._events_seen = len(self.sim.events)
        self._shown, self._sample = None, next(self._samples, None)

    def summary(self) -> dict[str, Any]:
        return self.sim.summary()

    def _compare(self) -> None:
        if self.difference is None:
            found = self._compare_events() or self._compare_hash()
            found = found or self._compare_sample() or self._compare_result()
            if found:
                tick = self.sim.ticks
                self.difference = f"at tick {tick} ({tick / TICK_RATE:.2f} s), {found}"

    def _compare_events(self) -> str | None:
        events, expected = self.sim.events, self._expected
        while self._events_seen < len(events):
            logged = events[self._events_seen].to_json()
            self._events_seen += 1
            if not expected:
                return f"the events differ: the replay logs {logged}, which the record lacks"
            stored = expected.popleft()[1]
            if json.loads(logged) != stored.as_dict():
                return (
                    f"the events differ: the replay logs {logged}, "
                    f"and the record has {stored.to_json()}"
                )
        if expected and (expected[0][0] <= self.sim.ticks or self.over):
            stored = expected[0][1]
            return f"the events differ: the record has {stored.to_json()}, which the replay lacks"
        return None

    def _compare_hash(self) -> str | None:
        stored = self._attempt.checkpoints.get(self.sim.ticks)
        if stored is not None and stored != (found := self.sim.state_hash()):
            return f"the state hash differs: the replay has {found}, and the record {stored}"
        if self.over and max(self._attempt.checkpoints, default=0) > self.sim.ticks:
            return "the inputs end, though the record has later state hashes"
        return None

    def _compare_sample(self) -> str | None:
        """A release with another solver shows the samples, so they must be true too."""
        while self._sample is not None and self._sample[0] <= self.sim.ticks:
            self._shown, self._sample = self._sample, next(self._samples, None)
        ended = self.over and self._attempt.result is not None
        if self._shown is None:
            return "the record has no sampled poses" if ended and self.sim.sampled_ids else None
        if ended or self._shown[0] == self.sim.ticks:
            stored, found = self._shown[1], self.sim.sample()
            if stored.shape != found.shape or not np.allclose(stored, found, 1e-6, _SAMPLE_ERROR):
                return "the sampled poses differ"
        return None

    def _compare_result(self) -> str | None:
        if not self.over or (stored := self._attempt.result) is None:
            return None
        found = json.loads(json.dumps(self.sim.summary()))
        for key in ("state_hash", "outcome", "score", "score_parts", "measures"):
            if stored.get(key) != found.get(key):
                return (
                    f"the result's {key} differs: the replay has {found.get(key)}, "
                    f"and the record {stored.get(key)}"
                )
        if stored.get("objects") != found["objects"]:
            return "the result's objects differ"
        return None


class Showing:
    """Poses a simulation from the recorded samples and events, and never ticks it."""

    def __init__(self, attempt: Attempt, sim: Simulation, reels: Reels | None = None) -> None:
        self._reels = reels or Reels(attempt)
        self.sim, header = sim, attempt.header
        self.difference: str | None = (
            f"the solver differs: drillbay {header.app_version} recorded it with solver "
            f"{header.solver}, and drillbay {__version__} has solver {SOLVER}"
        )
        try:
            progress_of(sim.pack, sim.difficulty, (event for _, event in attempt.events), sim.team)
        except (KeyError, AttributeError, TypeError) as error:
            raise damaged(attempt.path, f"an event is incomplete ({error})") from error
        self._attempt, self._inputs, self._samples = (
            attempt,
            attempt.team_inputs(),
            attempt.samples(),
        )
        self._events = deque(attempt.events)
        # The new simulation has logged the events of its own start already.
        for _ in self.sim.events:
            if self._events and self._events[0][0] == 0:
                self._events.popleft()
        places = {name: row for row, name in enumerate(attempt.sampled_ids)}
        shared = [(row, places[n]) for row, n in enumerate(self.sim.sampled_ids) if n in places]
        self._ours, self._stored = np.array(shared, np.intp).reshape(-1, 2).T
        self._shown = self.sim.sample().copy()
        self._before = self._after = next(self._samples, None)
        self._present(0)

    @property
    def over(self) -> bool:
        return self.sim.ticks >= self._attempt.ticks

    def step(self) -> None:
        self._take_inputs()
        self._present(self.sim.ticks + 1)

    def leap(self, tick: int) -> None:
        """To that later tick, or to an event on the way, since an event may move things."""
        now = self.sim.ticks
        stop = max(min(tick, self._events[0][0]) if self._events else tick, now + 1)
        if stop > now + _FEW_TICKS:
            self._wind(stop - 1)
        else:
            for _ in range(stop - now - 1):
                next(self._inputs)
        self._take_inputs()
        self._present(stop)

    def resume(self) -> None:
        """Goes on from the snapshot that its simulation has just been restored to."""
        self._events = deque(each for each in self._attempt.events if each[0] > self.sim.ticks)
        self._wind(self.sim.ticks)

    def summary(self) -> dict[str, Any]:
        """No hash is known but the stored one, which belongs to the attempt's last tick."""
        attempt, tick = self._attempt, self.sim.ticks
        return {
            **self.sim.summary(),
            "state_hash": attempt.checkpoints.get(tick),
            "events": [event.as_dict() for at, event in attempt.events if at <= tick],
            **(attempt.result if self.over and attempt.result else {}),
        }

    def _wind(self, tick: int) -> None:
        self._inputs, self._samples = self._reels.inputs(tick), self._reels.samples(tick)
        self._before = self._after = next(self._samples, None)

    def _take_inputs(self) -> None:
        sim = self.sim
        for used, acted, given in zip(sim.inputs, sim.acts, next(self._inputs), strict=True):
            used.values[:] = acted.values[:] = given.values

    def _present(self, tick: int) -> None:
        while self._after is not None and self._after[0] <= tick:
            self._before, self._after = self._after, next(self._samples, None)
        if self._before is not None:
            start, sample = self._before
            if self._after is not None and start < tick:
                share = (tick - start) / (self._after[0] - start)
                sample = _between(sample, self._after[1], share)
            self._shown[self._ours] = sample[self._stored]
        due: list[Event] = []
        while self._events and self._events[0][0] <= tick:
            due.append(self._events.popleft()[1])
        self.sim.present(tick, self._shown, due)


def _between(
    before: NDArray[np.float64], after: NDArray[np.float64], share: float
) -> NDArray[np.float64]:
    """Poses move smoothly. The value holds, since it may be a switch."""
    sample = before.copy()
    way = after[:, :3] - before[:, :3]
    sample[:, :3] += share * way * (np.abs(way).max(axis=1, keepdims=True) < _JUMP)
    start, end = before[:, 3:7], after[:, 3:7]
    nearer = np.where((start * end).sum(axis=1, keepdims=True) < 0.0, -end, end)
    turn = start + share * (nearer - start)
    sample[:, 3:7] = turn / np.maximum(np.linalg.norm(turn, axis=1, keepdims=True), 1e-9)
    return sample


def replay_of(attempt: Attempt, sim: Simulation) -> Resimulation | Showing:
    """`sim` is a new simulation of the attempt's pack, seed and difficulty."""
    return (Resimulation if attempt.header.solver == SOLVER else Showing)(attempt, sim)
