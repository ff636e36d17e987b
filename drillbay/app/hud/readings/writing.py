"""Keeps the panels of readings and markings, with no work in a frame that changes none."""

import math
from collections.abc import Sequence
from itertools import chain

import numpy as np

from drillbay.app.hud.readings.readouts import VERDICTS, Readout, readouts_of
from drillbay.app.hud.readings.status_table import WORDS
from drillbay.app.hud.words import Voice
from drillbay.components.pose import Pose
from drillbay.formats.equipment.pieces import anatomy_of
from drillbay.formats.equipment.values import Address
from drillbay.kernels.vector import Vec
from drillbay.scenario.equipment.values import Values
from drillbay.sim.simulation import Simulation
from drillbay.ui.panel import Panel
from drillbay.ui.text import warm

_LEGIBLE, _NEAREST = 500.0, 5.0
"""Lettering is drawn up to this many times its height away, plus so many metres."""
_WANDER = 1.5
"""Metres that the viewer moves before the choice is made again."""


class Writing:
    """In a facility it gives only what is near enough to make out."""

    def __init__(self, sim: Simulation, say: Voice, markings: Sequence[Readout]) -> None:
        self._sim, installation = sim, sim.pack.installation
        self._readouts = list(markings)
        for unit in installation.units:
            self._readouts += readouts_of(unit, sim, say)
        self._readers: dict[Address, list[int]] = {}
        for number, readout in enumerate(self._readouts):
            for address in readout.reads:
                self._readers.setdefault(address, []).append(number)
        to_come = {each.then.value for each in installation.reactions}
        warm([*to_come, *map(say, (*WORDS, *VERDICTS.values()))], say.rtl)
        self._rows = np.array([each.row for each in self._readouts], np.intp)
        self._reaches = np.square([_NEAREST + _LEGIBLE * each.size for each in self._readouts])
        self._on_belt = [unit.id for unit in installation.units if unit.on_belt]
        self._near = list(range(len(self._readouts)))
        self._viewer: Vec = (math.inf, 0.0, 0.0)
        self._carried = self._changes = 0
        self._each: list[list[Panel]] = []
        self._panels: list[Panel] = []
        self._read_all(sim.progress.values)
        self._gather()

    def panels(self, viewer: Vec, busy: bool = False) -> list[Panel]:
        """The same list until something in it changes. A `busy` frame does not look round anew."""
        values, procedure = self._sim.progress.values, self._sim.procedure
        if stale := values is not self._values:
            self._read_all(values)
        elif len(values.changes) != self._changes:
            readers = (self._readers.get(each, ()) for each in values.changes[self._changes :])
            for number in set(chain.from_iterable(readers)):
                self._each[number], stale = self._readouts[number].panels(values), True
            self._changes = len(values.changes)
        away = math.dist(viewer, self._viewer)
        moved = away > _WANDER and not (busy and away < math.inf)
        if procedure and (moved or len(procedure.carried) != self._carried):
            self._viewer, self._carried = viewer, len(procedure.carried)
            near = self._choose([*procedure.carried, *self._on_belt])
            self._near, stale = near, stale or near != self._near
        if stale:
            self._gather()
        return self._panels

    def _read_all(self, values: Values) -> None:
        self._values: Values = values
        self._changes = len(values.changes)
        self._each = [readout.panels(values) for readout in self._readouts]
        self._viewer = (math.inf, 0.0, 0.0)

    def _choose(self, borne: list[str]) -> list[int]:
        """What is `borne` may not yet have followed a teleport, and is near in any case."""
        sim = self._sim
        away = sim.world.table(Pose)["position"][self._rows] - self._viewer
        near = np.einsum("ij,ij->i", away, away) < self._reaches
        for unit in filter(None, map(sim.pack.installation.by_id.get, borne)):
            first = sim.cast.rows[unit.id]
            near |= (first <= self._rows) & (self._rows <= first + len(anatomy_of(unit).pieces))
        return np.flatnonzero(near).tolist()

    def _gather(self) -> None:
        self._panels = list(chain.from_iterable(map(self._each.__getitem__, self._near)))
