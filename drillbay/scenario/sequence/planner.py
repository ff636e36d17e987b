"""Turns the vessel's intended motion into the arm's, on a copy of the world."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drillbay.components.body import Body
from drillbay.components.collider import SHAPES, Collider
from drillbay.components.joint import Joint
from drillbay.components.pose import Pose
from drillbay.components.sequence import PATH
from drillbay.ecs import World
from drillbay.kernels.arm import SURVEY, solve_path, survey_path
from drillbay.kernels.gjk import SIMPLEX_SHAPE
from drillbay.kernels.path import KNOT
from drillbay.kernels.rotation import Frame, relative, rotate_tensor, to_world
from drillbay.kernels.vector import Vec, mat, vec
from drillbay.kernels.vessel import combined
from drillbay.systems.joint import gather_linkages

_APART = 3  # joints between two links, from which they are checked against each other


class Parts(NamedTuple):
    """The rows of a sequence's entities."""

    arm: tuple[int, ...]
    fingers: tuple[int, int]
    vessel: int
    lid: int
    patch: int
    rack: int
    retainers: tuple[int, ...]


class Planner:
    """Each plan starts where the last one ended. The vessel keeps its present place in the hand."""

    def __init__(self, world: World, parts: Parts, gravity: Vec) -> None:
        self._world, self._parts, self._gravity = world, parts, gravity
        hand = parts.arm[-1]
        self.grasp: Frame = relative(*(world.view(r, Pose).frame for r in (hand, parts.vessel)))
        linkages, links = gather_linkages(world)
        places = [links["row"].tolist().index(row) for row in parts.arm]
        self._hand = places[-1]
        self._arm = np.array(parts.arm, np.int64), links["freedom"][places]
        joints, bodies, poses = (table.copy() for table in world.tables(Joint, Body, Pose))
        self._model = linkages[links["linkage"][self._hand]], links, joints, bodies, poses
        # Open fingers need the most room.
        joints["value"][parts.fingers[0]] = joints["low"][parts.fingers[0]]
        joints["speed"] = 0.0
        _load(bodies[hand], bodies[parts.vessel], self.grasp)
        self.survey = np.zeros(1, SURVEY)[0]

    def solve(self, knots: NDArray[np.void]) -> NDArray[np.void]:
        """The joint values at each knot. `survey` then says how near they come."""
        path = np.zeros(len(knots), PATH.dtype)
        model, scratch = self._model, np.zeros((7, 6))
        solve_path(knots, self.grasp, self._hand, *self._arm, *model, path, self.survey, scratch)
        return path

    def check(
        self, path: NDArray[np.void], carried: NDArray[np.void], touched: Collection[int]
    ) -> None:
        """Fills in the rest of `survey`. The vessel goes by `carried`, and may meet `touched`."""
        self._survey(path, carried, self._pairs(touched))

    def gap(self, a: int, b: int) -> float:
        """Between two things as they stand now, up to `kernels.arm.FAR`."""
        here = np.array([self._world.view(self._parts.vessel, Pose).frame], KNOT)
        self._survey(self.solve(here), here, np.array([[a, b]], np.int64))
        return float(self.survey["gap"])

    def _survey(
        self, path: NDArray[np.void], carried: NDArray[np.void], pairs: NDArray[np.int64]
    ) -> None:
        world = self._world
        survey_path(
            path,
            carried,
            self._parts.vessel,
            *self._arm,
            pairs,
            *self._model,
            world.table(Collider).copy(),
            world.pool(SHAPES).items,
            self.survey,
            np.zeros(SIMPLEX_SHAPE),
            self._gravity,
        )

    def _pairs(self, touched: Collection[int]) -> NDArray[np.int64]:
        world, parts = self._world, self._parts
        own = [*parts.arm, *parts.fingers, parts.vessel]
        solid = world.rows(Collider, Pose)
        mount = world.view(parts.arm[0], Joint).parent
        groups = []
        for place, row in enumerate(own):
            spared = touched if row == parts.vessel else (mount,) if place == 0 else ()
            inner = own[: max(min(place, len(parts.arm)) - _APART + 1, 0)]
            inner = own[:-1] if row == parts.vessel else inner
            others = solid[~np.isin(solid, [*own, *spared]) | np.isin(solid, inner)]
            groups.append(np.stack([np.full(len(others), row), others], axis=1))
        return np.concatenate(groups).astype(np.int64)


def _load(hand: np.void, vessel: np.void, grasp: Frame) -> None:
    """Adds the vessel to the hand's mass, as the motors will feel it."""
    inertia = rotate_tensor(grasp[1], mat(vessel["inertia"]))
    hand["mass"], hand["centre"], hand["inertia"] = combined(
        (float(hand["mass"]), vec(hand["centre"]), mat(hand["inertia"])),
        (float(vessel["mass"]), to_world(grasp, vec(vessel["centre"])), inertia),
    )
