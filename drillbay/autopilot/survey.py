"""What the autopilot reads from the world. It never writes to it."""

import math
from collections.abc import Iterator
from dataclasses import replace

from drillbay.autopilot.route import SIX_WAYS
from drillbay.components.body import Body
from drillbay.components.collider import SHAPES, Collider
from drillbay.components.fluid import Tray
from drillbay.components.grab import Grip
from drillbay.components.hazard import Hazard
from drillbay.components.pick import Button
from drillbay.components.pose import Pose, plain_frame
from drillbay.components.snap import Snappable, SnapZone, zones_for
from drillbay.components.tool import JOBS, Tool
from drillbay.components.touching import Touchable
from drillbay.kernels.approach import AT_WORK, SHELL_MARGIN
from drillbay.kernels.body import SNAPPED
from drillbay.kernels.bounds import within
from drillbay.kernels.jit import NONE
from drillbay.kernels.job import OPEN
from drillbay.kernels.rotation import Frame, compose, rotate, to_world
from drillbay.kernels.shapes import BOX, MESH, TRIANGLE, Convex, support
from drillbay.kernels.vector import Vec, along, distance, dot, length, sub, vec
from drillbay.scenario.stage import Stage
from drillbay.sim.approach import pressed_while_holding
from drillbay.sim.probe import Obstacles, Probe

_INSET = 0.02  # m from the end of a handle
_LEAST_FREEBOARD = 0.002  # m, so that a brimming tray still gets there


def _spot_on(mesh: Convex) -> Convex:
    """A mesh need not pass through its own middle, so a spot on its largest triangle stands in."""
    triangles = mesh[4][mesh[4]["kind"] == TRIANGLE]
    largest = triangles[(triangles["core"][:, 0] * triangles["core"][:, 2]).argmax()]
    base, apex, height = largest["core"].tolist()
    frame = compose(mesh[1], plain_frame(largest["position"], largest["orientation"]))
    middle = to_world(frame, ((base + apex) / 3.0, height / 3.0, 0.0))
    half = min(base, height) / 6.0
    return BOX, (middle, frame[1]), (half, half, 0.0), 0.0, mesh[4]


class Survey(Stage):
    def frame(self, row: int) -> Frame:
        return self.world.view(row, Pose).frame

    def grip(self, side: int) -> Grip:
        return self.world.view(self.cast.hands[side], Grip)

    def shapes(self, row: int) -> list[Convex]:
        """In the world, largest first."""
        collider, frame = self.world.view(row, Collider), self.frame(row)
        pool = self.world.pool(SHAPES).items
        records = pool[collider.first : collider.first + collider.count].tolist()
        shapes = [
            (
                kind,
                compose(frame, plain_frame(at, q)),
                tuple(core.tolist()),
                skin,
                pool[first:][:count],
            )
            for kind, _, at, q, core, skin, first, count in records
        ]
        shapes = [_spot_on(shape) if shape[0] == MESH else shape for shape in shapes]
        return sorted(shapes, key=lambda shape: -(length(shape[2]) + shape[3]))

    def middle(self, row: int) -> Vec:
        """A point inside the thing: the centre of its largest shape."""
        shapes = self.shapes(row)
        return shapes[0][1][0] if shapes else self.frame(row)[0]

    def handholds(self, row: int) -> list[Vec]:
        """Points just inside the ends and sides of its shapes."""
        points = []
        for shape in self.shapes(row):
            centre, orientation = shape[1]
            for way in (rotate(orientation, local) for local in SIX_WAYS):
                extent = dot(sub(support(shape, way), centre), way) + shape[3]
                points.append(along(centre, way, extent - min(_INSET, 0.2 * extent)))
        return points

    def gentle_acceleration(self, side: int) -> float:
        """The most, in m/s^2, that keeps liquid in what the hand holds.

        It tilts the surface by a / g, and a slosh can swing three times as far.
        """
        row, gravity = self.grip(side).held, length(self.cast.scene.gravity)
        if row == NONE or gravity == 0.0 or (tray := self.world.view(row, Tray)).volume == 0.0:
            return math.inf
        width, depth, span = tray.size.tolist()
        freeboard: float = max(depth - tray.level, _LEAST_FREEBOARD)
        return gravity * freeboard / (0.5 * length((width, 0.0, span))) / 3.0

    def occupied(self, zone: int) -> bool:
        snappables, bodies = self.world.tables(Snappable, Body)
        return bool(((snappables["zone"] == zone) & (bodies["mode"] == SNAPPED)).any())

    def in_zone(self, part: int, position: Vec, zones: set[int]) -> bool:
        return any(
            distance(position, self.frame(row)[0]) < 1.5 * self.world.view(row, SnapZone).radius
            for row in zones_for(self.world, part)
            if row in zones
        )

    def probes(self, side: int, toward: int = NONE, press: bool = False) -> Iterator[Probe]:
        """For one hand and its load, from the most careful to the most desperate.

        `toward` is the thing or the zone that the hand is meant to reach, or with `press` to press.
        A hand can pass through
        solids, but looks better going round. A safety zone is entered only when nothing else works.
        """
        world, part = self.world, self.grip(side).held
        colliders = set(world.rows(Collider).tolist())
        obstacles = Obstacles(
            hazards=world.rows(Hazard).tolist(),
            buttons=self._untouchable(part) - {toward if press else NONE},
        )
        if part == NONE:
            yield Probe(world, replace(obstacles, walls=colliders - {toward}))
        else:
            passable = set(world.view(part, Body).passable.tolist())
            snatching = {z for z in zones_for(self.world, part) if world.view(z, SnapZone).hold}
            left = world.view(part, Snappable)
            snatching -= {toward, left.zone if left.leaving else NONE}
            obstacles = replace(obstacles, solids=colliders - passable - {part}, zones=snatching)
        load = part, self.grip(side).frame
        if around := self._round_its_targets(part) | self._shells(part):
            yield Probe(world, obstacles, *load)
            obstacles = replace(obstacles, solids=set(obstacles.solids) - around)
        yield Probe(world, obstacles, *load)
        yield Probe(world, replace(obstacles, hazards=()), *load)
        yield Probe(world, replace(obstacles, hazards=(), buttons=()), *load)

    def careful(self, side: int, toward: int = NONE, press: bool = False) -> Probe:
        """The probe that stops at nothing but what would be a mistake or a collision."""
        return list(self.probes(side, toward, press))[-3]

    def is_guarded(self, row: int) -> bool:
        return self.world.view(row, Touchable).guarded

    def _round_its_targets(self, tool: int) -> set[int]:
        """The solids that a held tool passes through, on its way to a job that is open."""
        if tool == NONE or not self.world.view(tool, Tool).present:
            return set()
        jobs, rows = self.world.pool(JOBS).used, self.world.rows(Collider)
        solids, around = self.world.table(Collider)[rows], set[int]()
        for target in jobs["target"][(jobs["tool"] == tool) & (jobs["state"] == OPEN)].tolist():
            at = self.middle(target)
            near = (solids["low"] - AT_WORK < at) & (solids["high"] + AT_WORK > at)
            around.update(rows[near.all(axis=1) & (solids["ground"] == 0)].tolist())
        return around

    def _shells(self, part: int) -> set[int]:
        """The meshes that a mission lets a held thing through: see `kernels.approach`."""
        world = self.world
        if part == NONE or not world.view(part, Touchable).present:
            return set()
        jobs, kinds = world.pool(JOBS).used, world.pool(SHAPES).items["kind"]
        placed = jobs["zone"][(jobs["target"] == part) & (jobs["zone"] != NONE)]
        used = (*jobs["target"][jobs["tool"] == part].tolist(), *placed.tolist())
        places = [(self.middle(row), SHELL_MARGIN) for row in used]
        places.append((vec(world.view(part, Body).home_position), -SHELL_MARGIN))
        return {
            solid.row
            for solid in (world.view(row, Collider) for row in world.rows(Collider).tolist())
            if MESH in kinds[solid.first : solid.first + solid.count]
            and any(within((at, at), (vec(solid.low), vec(solid.high)), by) for at, by in places)
        }

    def _untouchable(self, held: int) -> set[int]:
        """What a fingertip must keep off: buttons and, if the hand is empty, what a rule guards."""
        world = self.world
        if held != NONE and len(world.pool(JOBS)):
            return pressed_while_holding(world) - {held}
        guarded = filter(self.is_guarded, world.rows(Touchable, Collider).tolist())
        return {*world.rows(Button, Collider).tolist(), *guarded} - {held}
