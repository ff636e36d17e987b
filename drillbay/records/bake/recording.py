"""Runs a sequence at one rate, and keeps the samples from which every tick can be found again."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from drillbay.components.body import Body
from drillbay.components.input import Input
from drillbay.components.joint import Joint
from drillbay.components.motion import Motion
from drillbay.components.pose import Pose
from drillbay.components.regolith import Regolith, dug_depths, removed_mass
from drillbay.components.vessel import Vessel
from drillbay.formats.pack import Pack
from drillbay.kernels.rotation import turn_between
from drillbay.records.bake.axes import Numbers, tensor_z_up, turned, z_up
from drillbay.records.bake.samples import Samples, apart, joined
from drillbay.sim.simulation import Simulation

_STRIDES_A_BATCH = 30


class Fidelity(NamedTuple):
    rate_hz: int = 60
    """Samples a second at least. It divides every rate of a bake."""
    position_m: float = 1e-5
    orientation_rad: float = 1e-4
    """More are kept until interpolation comes this near to every tick."""


@dataclass(frozen=True)
class Run:
    """With Z up."""

    rate: int
    result: dict[str, Any]
    """The simulation's summary."""
    ledger: dict[str, Any]
    bodies: list[str]
    samples: Samples
    beds: list[dict[str, Any]]
    cuts: Numbers
    """Rows of a time, a bed, a cell along X and along Y, and that cell's new depth."""
    masses: dict[str, dict[str, Any]]
    """Each body's `mass`, `centreOfMass` and `inertia` at the start."""


def record_run(pack: Pack, seed: int, rate: int, fidelity: Fidelity) -> Run:
    sim, nobody = Simulation(pack, seed, rate=rate), Input()
    soil = _Soil(sim)
    tape = _Tape(sim, soil, fidelity)
    masses = {name: _mass_of(sim, sim.cast.rows[name]) for name in tape.bodies}
    while sim.progress.robot_status == "running":
        logged = len(sim.events)
        sim.tick(nobody)
        tape.capture(eventful=len(sim.events) > logged)
    samples, result, ledger = tape.finish(), turned(sim.summary(), z_up), turned(sim.ledger(), z_up)
    return Run(rate, result, ledger, tape.bodies, samples, soil.beds, soil.cuts(), masses)


def _mass_of(sim: Simulation, row: int) -> dict[str, Any]:
    body = sim.world.view(row, Body)
    centre, inertia = z_up(body.centre).tolist(), tensor_z_up(body.inertia).tolist()
    return {"mass": body.mass, "centreOfMass": centre, "inertia": inertia}


class _Soil:
    def __init__(self, sim: Simulation) -> None:
        self._sim, self._rows = sim, sim.world.rows(Regolith).tolist()
        self._noted = [dug_depths(sim.world, row).copy() for row in self._rows]
        self.beds = [
            {"id": sim.cast.ids[row], "cells": list(depths.shape[::-1])}
            for row, depths in zip(self._rows, self._noted, strict=True)
        ]
        self._cuts = [np.zeros((0, 5))]
        self._changes, self._removed, self._fresh = b"", 0.0, False

    def removed(self) -> float:
        world = self._sim.world
        if (changes := world.table(Regolith)["changes"].tobytes()) != self._changes:
            self._changes, self._fresh = changes, True
            self._removed = math.fsum(removed_mass(world, row) for row in self._rows)
        return self._removed

    def note(self) -> None:
        if not self._fresh:
            return
        self._fresh = False
        for bed, (row, noted) in enumerate(zip(self._rows, self._noted, strict=True)):
            depths = dug_depths(self._sim.world, row)
            z, x = np.nonzero(depths != noted)
            columns = self._sim.time, bed, x, len(depths) - 1 - z, depths[z, x]
            self._cuts.append(np.column_stack(np.broadcast_arrays(*columns)))
            noted[:] = depths

    def cuts(self) -> Numbers:
        self.note()
        return np.concatenate(self._cuts)


class _Tape:
    """It holds every tick for half a second, and then thins them."""

    def __init__(self, sim: Simulation, soil: _Soil, fidelity: Fidelity) -> None:
        assert sim.pack.sequence
        self._sim, self._soil, self._fidelity, world = sim, soil, fidelity, sim.world
        self._rows = np.union1d(world.rows(Body), world.rows(Motion))
        self.bodies = [sim.cast.ids[row] for row in self._rows.tolist()]
        self._vessel = self.bodies.index(sim.pack.sequence.vessel)
        self._stride = sim.rate // fidelity.rate_hz
        size = _STRIDES_A_BATCH * self._stride + 1
        shape = size, len(self._rows)
        self._poses, self._bodies = (np.zeros(shape, t.dtype) for t in world.tables(Pose, Body))
        self._joints, self._soils = np.zeros(shape), np.zeros((size, 3))
        self._kept = np.zeros(size, bool)
        self._pieces: list[Samples] = []
        self._count = 0
        self.capture(eventful=False)

    def capture(self, *, eventful: bool) -> None:
        """An event keeps its own tick and the one before, so that no sample's span hides a blow."""
        at = self._count
        self._copy(at)
        self._kept[at] = eventful or at % self._stride == 0
        self._kept[at - 1] |= eventful
        if self._kept[at]:
            self._soil.note()
        self._count += 1
        if self._count == len(self._kept):
            self._thin()
            self._copy(0)
            self._count = 1

    def finish(self) -> Samples:
        if self._count > 1:
            self._thin()
        return joined(self._pieces)

    def _copy(self, at: int) -> None:
        world, rows = self._sim.world, self._rows
        world.table(Pose).take(rows, out=self._poses[at], mode="clip")
        world.table(Body).take(rows, out=self._bodies[at], mode="clip")
        self._joints[at] = world.table(Joint)["value"][rows]
        vessel = world.table(Vessel)[rows[self._vessel]]
        self._soils[at] = vessel["contents"], vessel["spilled"], self._soil.removed()

    def _thin(self) -> None:
        ticks, fidelity = self._ticks(), self._fidelity
        kept = self._kept[: self._count].copy()
        kept[[0, -1]] = True
        while True:
            places = np.flatnonzero(kept)
            metres, radians = apart(ticks.take(places).at(ticks.time_s), ticks)
            wrong = (metres > fidelity.position_m) | (radians > fidelity.orientation_rad)
            spans = np.unique(np.searchsorted(places, np.flatnonzero(wrong.any(axis=1))))
            if not len(spans):
                break
            kept[(places[spans - 1] + places[spans]) // 2] = True
        self._pieces.append(ticks.take(places[1:] if self._pieces else places))

    def _ticks(self) -> Samples:
        sim, count = self._sim, self._count
        poses, bodies, soils = self._poses[:count], self._bodies[:count], self._soils[:count]
        for column in np.flatnonzero(bodies["present"][0] == 0):
            _give_speeds(bodies[:, column], poses[:, column], sim.rate)
        vessel = bodies[:, self._vessel]
        return Samples(
            time_s=np.arange(sim.ticks - count + 1, sim.ticks + 1) / sim.rate,
            position_m=z_up(poses["position"]),
            orientation=z_up(poses["orientation"]),
            centre_of_mass_m=z_up(bodies["centre"]),
            velocity_m_s=z_up(bodies["velocity"]),
            angular_velocity_rad_s=z_up(bodies["spin"]),
            joint_value=self._joints[:count],
            contents_kg=soils[:, 0],
            spilled_kg=soils[:, 1],
            ground_removed_kg=soils[:, 2],
            total_mass_kg=vessel["mass"],
            inertia_kg_m2=tensor_z_up(vessel["inertia"]),
        )


def _give_speeds(bodies: NDArray[np.void], poses: NDArray[np.void], rate: int) -> None:
    """An animated object is no body, so its speeds are those of its last tick."""
    bodies["velocity"] = (poses["position"] - poses["last_position"]) * rate
    turns = map(turn_between, poses["last_orientation"].tolist(), poses["orientation"].tolist())
    bodies["spin"] = np.array(list(turns)) * rate
