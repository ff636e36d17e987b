"""Gives entities their colliders. Equal shapes are stored once."""

import numpy as np

from drillbay.components.body import Repose
from drillbay.components.collider import SHAPES, Collider
from drillbay.ecs import Entity, World
from drillbay.kernels.bounds import shape_bounds
from drillbay.kernels.rotation import Frame, compose
from drillbay.sim.polyhedra import Polyhedron
from drillbay.sim.solids import Solid


class Colliders:
    def __init__(self, world: World) -> None:
        self._world = world
        self._runs: dict[tuple[Solid, ...], int] = {}
        self._parts: dict[Polyhedron, int] = {}

    def add(self, entity: Entity, frame: Frame, solids: tuple[Solid, ...]) -> Collider:
        if solids not in self._runs:
            records = [(*solid[:-1], *self._stored(solid.polyhedron)) for solid in solids]
            self._runs[solids] = self._world.pool(SHAPES).extend(records)
        collider = self._world.add(entity, Collider, first=self._runs[solids], count=len(solids))
        self._world.add(entity, Repose)
        collider.radius = max(solid.reach for solid in solids)
        collider.thickness = min(solid.thickness for solid in solids)
        corners = np.array(
            [
                shape_bounds(
                    (s.kind, compose(frame, (s.position, s.orientation)), s.core, s.skin, None)
                )
                for s in solids
            ]
        )
        collider.low, collider.high = corners[:, 0].min(axis=0), corners[:, 1].max(axis=0)
        return collider

    def _stored(self, polyhedron: Polyhedron | None) -> tuple[int, int]:
        """Where its parts start in the pool, and how many they are."""
        if polyhedron is None:
            return 0, 0
        if polyhedron not in self._parts:
            self._parts[polyhedron] = self._world.pool(SHAPES).extend(polyhedron.parts)
        return self._parts[polyhedron], len(polyhedron.parts)
