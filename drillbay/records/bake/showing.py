"""Poses a simulation from a bake's samples and events, and never ticks it."""

import math
from collections import deque
from typing import Any

import numpy as np

from drillbay.components.input import TICK_RATE
from drillbay.components.joint import Joint
from drillbay.components.regolith import Regolith, dug_depths
from drillbay.components.vessel import Vessel
from drillbay.formats.pack import Pack
from drillbay.formats.problems import refuse
from drillbay.records.bake.axes import Numbers, turned, y_up
from drillbay.records.bake.contents import Bake
from drillbay.records.bake.samples import Samples
from drillbay.scenario.events import Event
from drillbay.scenario.progress import Progress
from drillbay.scenario.sequence.report import describe_gate, sequence_report
from drillbay.sim.simulation import Simulation

_AHEAD = 24  # ticks that are interpolated together, for little more than the cost of one


def _trench(bake: Bake, bed: int, time: float, shape: tuple[int, ...]) -> Numbers:
    """A bed's depths in pack coordinates, on a grid of `shape`, which need not be the bake's."""
    depths = bake.depths(bed, time)[::-1]
    sides = zip(depths.shape, shape, strict=True)
    return depths[
        np.ix_(*((2 * np.arange(ours) + 1) * theirs // (2 * ours) for theirs, ours in sides))
    ]


class BakeShowing:
    def __init__(self, bake: Bake, pack: Pack, sim: Simulation) -> None:
        self.sim, self._bake, self.time = sim, bake, 0.0
        self._events = deque(_events_of(bake, pack))
        # The new simulation has logged the events of its own start already.
        for event in sim.events:
            if event in self._events:
                self._events.remove(event)
        places = {name: place for place, name in enumerate(bake.bodies)}
        shared = [(at, places[name]) for at, name in enumerate(sim.sampled_ids) if name in places]
        self._ours, self._stored = np.array(shared, np.intp).reshape(-1, 2).T
        self._rows = [sim.cast.rows[sim.sampled_ids[at]] for at in self._ours]
        self._vessel = sim.cast.rows[pack.sequence.vessel] if pack.sequence else None
        self._shown, self._cut_times, self._cuts = sim.sample().copy(), bake.cuts[:, 0].copy(), 0
        self._ahead: deque[tuple[Samples, int]] = deque()
        self.show(0.0)

    @property
    def over(self) -> bool:
        return self.time >= self._bake.duration

    def step(self) -> None:
        if not self._ahead:
            ticks = self.sim.ticks + np.arange(1, _AHEAD + 1)
            states = self._bake.samples.at(np.minimum(ticks / TICK_RATE, self._bake.duration))
            self._ahead.extend((states, place) for place in range(_AHEAD))
        self._present(*self._ahead.popleft())

    def show(self, time: float) -> None:
        """Time only goes forward."""
        self._ahead.clear()
        self._present(self._bake.samples.at([time]), 0)

    def _present(self, state: Samples, at: int) -> None:
        self.time = time = float(state.time_s[at])
        world = self.sim.world
        self._shown[self._ours, :3] = y_up(state.position_m[at, self._stored])
        self._shown[self._ours, 3:7] = y_up(state.orientation[at, self._stored])
        world.table(Joint)["value"][self._rows] = state.joint_value[at, self._stored]
        due = []
        while self._events and self._events[0].t <= time:
            due.append(self._events.popleft())
        if self._vessel is not None:
            vessel = world.view(self._vessel, Vessel)
            vessel.contents, vessel.spilled = state.contents_kg[at], state.spilled_kg[at]
            vessel.sealed |= any(event.type == "sealed" for event in due)
        self._dig()
        self.sim.present(math.ceil(time * TICK_RATE - 1e-6), self._shown, due)

    def summary(self) -> dict[str, Any]:
        """As a run's, in pack coordinates. The only hash known is that of the bake's last tick."""
        record = self._bake.record
        summary = {**self.sim.summary(), "sequence": sequence_report(self.sim.events)}
        if not self.over:
            return summary | {"state_hash": None}
        state_hash = record["time_step_and_convergence_report"]["runs"][-1]["state_hash"]
        return summary | {"state_hash": state_hash, "objects": turned(record["objects"], y_up)}

    def _dig(self) -> None:
        if (cuts := int(np.searchsorted(self._cut_times, self.time, "right"))) == self._cuts:
            return
        self._cuts, world = cuts, self.sim.world
        for number, bed in enumerate(self._bake.beds):
            row = self.sim.cast.rows.get(bed["id"])
            if row is not None and world.view(row, Regolith).present:
                depths = dug_depths(world, row)
                depths[:] = _trench(self._bake, number, self.time, depths.shape)
                world.view(row, Regolith).changes += 1


def _events_of(bake: Bake, pack: Pack) -> list[Event]:
    events = [Event(each.pop("t"), each.pop("type"), each) for each in turned(bake.events, y_up)]
    try:
        Progress(pack, events)
        for gate in sequence_report(events)["failed_gates"]:
            describe_gate(gate)
    except (LookupError, AttributeError, TypeError, ValueError) as error:
        refuse(bake.name, f"this bake is damaged: an event is incomplete ({error}). Bake it again.")
    return events
