"""Marks a facility step's destination and targets, and the items that fail a graded build."""

import math

import numpy as np

from drillbay.components.pick import Dwell
from drillbay.components.visual import Visual
from drillbay.formats.facility.layout import Item
from drillbay.kernels.vector import FORWARD, ZERO, Vec
from drillbay.render.kernels.waymarks import (
    MOST_OF_FAULT,
    MOST_OF_GOAL,
    MOST_OF_TARGET,
    MOST_OF_WAY,
    mark_faults,
    mark_goal,
    mark_targets,
    mark_way,
)
from drillbay.render.meshes import MeshLibrary
from drillbay.render.objects import Objects
from drillbay.render.overlay import Overlay
from drillbay.render.placement import Placement
from drillbay.render.presence import carries, own_space
from drillbay.scenario.procedure.progress import ProcedureProgress
from drillbay.sim.directions import next_door, space_at, spot_of_work
from drillbay.sim.simulation import Simulation

_MOST_FAULTS, _WANDER = 200, 2.0
"""The nearest so many are marked, and chosen again when the trainee has gone so many metres."""
_INSET = 0.3  # m from a zone's edge to its line
_SMALL_ITEM = 0.15, 0.35  # m: the height over its position, and the radius, of a decoration


class Waymarks:
    def __init__(
        self,
        sim: Simulation,
        placement: Placement,
        objects: Objects,
        overlay: Overlay,
        library: MeshLibrary,
    ) -> None:
        """Make another when the world's version changes."""
        assert sim.procedure is not None
        self._sim, self._objects, self._overlay, self._library = sim, objects, overlay, library
        self._hints = sim.difficulty == "guided" and sim.procedure.procedure.hints
        self._faults = np.array(list(map(self._fault, sim.procedure.failing)), float).reshape(-1, 4)
        self._nearest, self._chosen_at = self._faults, (math.inf, 0.0, 0.0)
        self._visuals, self._dwells = sim.world.table(Visual), sim.world.table(Dwell)
        self._tables = self._visuals, self._dwells, placement.places, objects.slots
        self._step: object = None
        self._targets = np.zeros(0, np.int64)
        self._found_for: object = None
        self._way: tuple[tuple[float, float], bool] | None = None
        """The place to make for next, and whether that gets an arrow."""
        # These compile the kernels before play begins.
        self._mark_goal((0.0, 0.0, 1.0, 1.0), True, 0.0)
        self._mark_targets(ZERO, 0.0)
        self._mark_way((0.0, 0.0), False, ZERO, FORWARD, 0.0)
        mark_faults(self._faults[:0], overlay.shapes, ZERO, 0.0, overlay.foremost.sink())

    def add(self, viewer: Vec, gaze: Vec, time: float) -> None:
        progress = self._sim.procedure
        assert progress is not None
        if len(self._faults):
            self._mark_faults(viewer, time)
        if (step := (progress, progress.index, progress.started)) != self._step:
            self._step, self._found_for = step, None
            self._take_up(progress)
        if self._hints and (news := self._news(progress)) != self._found_for:
            self._found_for = news
            self._find_way(progress)
        if self._way:
            self._mark_way(*self._way, viewer, gaze, time)
        if self._goal:
            self._mark_goal(*self._goal, time)
        if len(self._targets):
            self._mark_targets(viewer, time)

    def _take_up(self, progress: ProcedureProgress) -> None:
        visuals, dwells = self._visuals, self._dwells
        self._targets = np.flatnonzero((visuals["highlight"] != 0) | (dwells["needed"] > 0.0))
        self._goal: tuple[tuple[float, float, float, float], bool] | None = None
        goal, plan = progress.goal if self._hints else None, self._sim.pack.scene.floorplan
        if goal and goal.kind == "move":
            x, _, z = map(float, goal.position)
            self._goal = (x, z, float(goal.radius), float(goal.radius)), True
        elif goal and goal.kind == "visit" and plan:
            area = plan.zone(goal.zone).area
            sides = (0.5 * (high - low) for low, high in zip(*area, strict=True))
            wide, deep = (max(half - _INSET, 0.5 * half) for half in sides)
            self._goal = (*area.middle, wide, deep), False

    def _news(self, progress: ProcedureProgress) -> object:
        """All that changes the way is an event, but entering a room is the technician's only."""
        sim = self._sim
        return len(sim.events), None if carries(sim) else own_space(sim, progress.procedure.layout)

    def _find_way(self, progress: ProcedureProgress) -> None:
        sim, layout, goal = self._sim, progress.procedure.layout, progress.goal
        if goal is None or (spot := spot_of_work(sim, progress)) is None:
            self._way = None
            return
        here = own_space(sim, layout)
        there, arrow = space_at(layout, spot), goal.kind == "visit"
        if here is None and self._way:  # in a doorway
            return
        if here and there and (way := next_door(layout, here, there)):
            spot, arrow = way[0].position, True
        self._way = (float(spot[0]), float(spot[1])), arrow

    def _mark_way(
        self, spot: tuple[float, float], arrow: bool, viewer: Vec, gaze: Vec, time: float
    ) -> None:
        sink = self._overlay.foremost.sink(MOST_OF_WAY)
        mark_way(spot, arrow, self._overlay.shapes, viewer, gaze, time, sink)

    def _fault(self, item: Item) -> tuple[float, float, float, float]:
        (x, y, z), (height, radius) = item.position, _SMALL_ITEM
        if item.id in self._sim.pack.installation.by_id:
            mesh = self._library.table[self._objects.mesh_of(self._sim.cast.rows[item.id]).number]
            wide, height, deep = (np.abs(mesh["centre"]) + mesh["half"]).tolist()
            radius = max(math.hypot(wide, deep), radius)
        return x, y + height, z, radius

    def _mark_faults(self, viewer: Vec, time: float) -> None:
        if len(self._faults) > _MOST_FAULTS and math.dist(viewer, self._chosen_at) > _WANDER:
            away = np.square(self._faults[:, 0] - viewer[0]) + np.square(
                self._faults[:, 2] - viewer[2]
            )
            self._nearest = self._faults[np.argpartition(away, _MOST_FAULTS)[:_MOST_FAULTS]]
            self._chosen_at = viewer
        sink = self._overlay.foremost.sink(MOST_OF_FAULT * len(self._nearest))
        mark_faults(self._nearest, self._overlay.shapes, viewer, time, sink)

    def _mark_goal(
        self, goal: tuple[float, float, float, float], is_round: bool, time: float
    ) -> None:
        overlay = self._overlay
        mark_goal(goal, is_round, overlay.shapes, time, overlay.marks.sink(MOST_OF_GOAL))

    def _mark_targets(self, viewer: Vec, time: float) -> None:
        overlay, drawn = self._overlay, (*self._tables, self._library.table)
        sink = overlay.foremost.sink(MOST_OF_TARGET * len(self._targets))
        mark_targets(self._targets, *drawn, overlay.shapes, viewer, time, sink)
