"""The names that float over the equipment nearby, and that of the control under a ray."""

import math
from itertools import islice
from typing import NamedTuple, TypeAlias

import numpy as np

from drillbay.app.hud.facility.rooms import Whereabouts
from drillbay.app.hud.words import Voice
from drillbay.components.cargo import Cargo
from drillbay.components.collider import Collider
from drillbay.components.pick import Pointer
from drillbay.components.pose import Pose
from drillbay.components.visual import Visual
from drillbay.formats.equipment.installation import Unit
from drillbay.formats.facility.layout import Space
from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import UPRIGHT, Frame, rotate, to_world
from drillbay.kernels.vector import FORWARD, ZERO, Vec, Z, mix, sub, vec
from drillbay.scenario.procedure.progress import ProcedureProgress
from drillbay.sim.simulation import Simulation
from drillbay.ui import theme, widgets
from drillbay.ui.panel import Facing, Panel

NEAR = 4.0  # m
MOST_LABELS = 8
_MOST_TRIED = 16
_IN_VIEW = math.cos(math.radians(70.0))
_STALE, _STALE_TURN = 0.3, math.radians(20.0)
"""How far the viewer goes or turns before the labels are chosen again."""
_SCALE, _ARMS_LENGTH, _LARGEST_GROWTH = 0.0009, 0.7, 3.0  # as the panels' shader has them
_UNDER_THE_FLOOR = -1.0  # m
_APART = 0.015  # rad
_Extent: TypeAlias = tuple[float, float, float, float]
"""A label's bearing, its elevation, and half its width and height, all in radians."""


class _Label(NamedTuple):
    panel: Panel
    position: Vec


class FloatingLabels:
    """They are chosen only when the viewer has moved, and each is laid out when first chosen."""

    def __init__(
        self, sim: Simulation, progress: ProcedureProgress, say: Voice, facing: Facing
    ) -> None:
        self._sim, self._progress, self._say, self._facing = sim, progress, say, facing
        self._units = [unit for unit in sim.pack.installation.units if not unit.on_belt]
        self._rows = np.array([sim.cast.rows[unit.id] for unit in self._units], np.intp)
        self._whereabouts = Whereabouts(progress.procedure.layout)
        self._eye: Vec = (math.inf, 0.0, 0.0)
        self._bearing = 0.0
        self._chosen_for: object = None
        self._nearby: list[tuple[Unit, bool, float]] = []
        self._made: dict[str, tuple[Panel, _Extent] | None] = {}
        """With `_nearby`, it lasts while the viewer only turns."""
        self._panels: list[Panel] = []

    def panels(self, head: Frame, busy: bool) -> list[Panel]:
        """In a `busy` frame they stay as they are."""
        if busy and self._chosen_for:
            return self._panels
        progress, eye = self._progress, head[0]
        space = self._whereabouts.at(eye[::2])
        state = space, progress.index, len(progress.carried)
        x, _, z = rotate(head[1], FORWARD)
        turned = abs(math.remainder(math.atan2(x, z) - self._bearing, math.tau)) > _STALE_TURN
        if moved := state != self._chosen_for or math.dist(eye, self._eye) > _STALE:
            self._chosen_for, self._eye, self._made = state, eye, {}
            self._nearby = self._look_round(space) if space else []
        if moved or turned:
            self._bearing = math.atan2(x, z)
            self._panels = self._choose()
        return self._panels

    def _look_round(self, space: Space) -> list[tuple[Unit, bool, float]]:
        """The step's own unit first, then the nearest: whether it is that one, and its bearing."""
        x, y, z = self._sim.world.table(Pose)["position"][self._rows].T
        eye, (x0, z0), (x1, z1) = self._eye, space.low, space.high
        away = np.hypot(x - eye[0], z - eye[2])
        inside = (x >= x0) & (x <= x1) & (z >= z0) & (z <= z1) & (y > _UNDER_THE_FLOOR)
        seen = np.flatnonzero(inside & (away < NEAR))
        seen = seen[np.argsort(away[seen])]
        units = [self._units[at] for at in seen.tolist()]
        bearings = np.arctan2(x[seen] - eye[0], z[seen] - eye[2]).tolist()
        goal, equipment = self._progress.goal, self._sim.equipment
        wanted = equipment.owners[goal.target][0] if equipment and goal and goal.target else None
        nearby = ((u, u is wanted, way) for u, way in zip(units, bearings, strict=True))
        return sorted(nearby, key=lambda each: not each[1])

    def _choose(self) -> list[Panel]:
        """Of those ahead, without any that would overlap."""
        ahead = (e for e in self._nearby if math.cos(e[2] - self._bearing) >= _IN_VIEW)
        taken: list[_Extent] = []
        panels: list[Panel] = []
        for unit, wanted, _ in islice(ahead, _MOST_TRIED):
            if unit.id not in self._made:
                label = self._label(unit, self._eye, wanted)
                self._made[unit.id] = (label.panel, _extent(label, self._eye)) if label else None
            if (made := self._made[unit.id]) and not any(_overlap(made[1], b) for b in taken):
                panels.append(made[0])
                taken.append(made[1])
            if len(panels) == MOST_LABELS:
                break
        return panels

    def _label(self, unit: Unit, eye: Vec, wanted: bool) -> _Label | None:
        """Over its middle or, where that is above the eyes, over the side that they are on."""
        world, row = self._sim.world, self._sim.cast.rows[unit.id]
        if unit.id in self._progress.carried or world.view(row, Visual).hidden:
            return None
        colliders, (origin, turn) = world.table(Collider), world.view(row, Pose).frame
        (x0, _, z0), (x1, top, z1) = colliders["low"][row].tolist(), colliders["high"][row].tolist()
        x, z = 0.5 * (x0 + x1), 0.5 * (z0 + z1)
        if unit.is_carried:  # Its collider's bounds follow a drop only at the next tick.
            cargo = world.view(row, Cargo)
            x, _, z = to_world((origin, turn), mix(vec(cargo.low), vec(cargo.high), 0.5))
            top = origin[1] + float(cargo.high[1])
        elif not colliders["count"].item(row):
            x, top, z = origin
        elif top > eye[1]:
            across, _, along = rotate(turn, Z)
            side = math.copysign(0.5, across * (eye[0] - x) + along * (eye[2] - z))
            x, z = x + side * across * (x1 - x0), z + side * along * (z1 - z0)
        position = x, top + 0.02, z
        color = theme.ACCENT if wanted else theme.EDGE
        # A build's rules name each item by its id.
        name = unit.id if self._progress.grade else self._say(unit.name) or unit.id
        face = widgets.tag(name, self._say.rtl, color, stem=8)
        place, follows = (sub(position, origin), row) if unit.is_carried else (position, NONE)
        return _Label(Panel(face, (place, UPRIGHT), _SCALE, follows, self._facing, 0.2), position)


def _extent(label: _Label, eye: Vec) -> _Extent:
    x, y, z = sub(label.position, eye)
    away, bounds = max(math.hypot(x, y, z), 1e-3), label.panel.face.bounds
    size = _SCALE * min(max(away / _ARMS_LENGTH, 1.0), _LARGEST_GROWTH) / away
    level = max(math.hypot(x, z), 1e-3)
    wide = bounds.right * size * away / level
    return math.atan2(x, z), math.atan2(y, level), wide, 0.5 * bounds.top * size


def _overlap(a: tuple[float, ...], b: tuple[float, ...]) -> bool:
    beside = abs(math.remainder(a[0] - b[0], math.tau)) < a[2] + b[2] + _APART
    return beside and abs(a[1] - b[1]) < a[3] + b[3] + _APART


class PointedNames:
    """Over the control that a hand points at, and over what X would take."""

    def __init__(self, sim: Simulation, say: Voice, facing: Facing) -> None:
        self._sim, self._say, self._facing = sim, say, facing
        self._pointed: object = None
        self._panels: list[Panel] = []

    def panels(self, controls: bool, offered: str) -> list[Panel]:
        sim, pointers = self._sim, self._sim.world.table(Pointer)
        valid, targets = pointers["valid"], pointers["target"]
        rows = [targets.item(hand) for hand in sim.cast.hands if controls and valid.item(hand)]
        if (rows, offered) != self._pointed:
            self._pointed = rows, offered
            names = {row: self._control(row) for row in rows}
            unit = sim.pack.installation.by_id.get(offered)
            if unit and unit.on_belt:
                names[sim.cast.rows[offered]] = self._say(unit.name)
            self._panels = [self._tag(row, name) for row, name in names.items() if name]
        return self._panels

    def _control(self, row: int) -> str:
        equipment, id = self._sim.equipment, self._sim.cast.ids.get(row, "")
        piece = equipment.owners[id][1] if equipment and id in equipment.owners else None
        return self._say(piece.hotspot.label) if piece and piece.hotspot else ""

    def _tag(self, row: int, name: str) -> Panel:
        world, colliders = self._sim.world, self._sim.world.table(Collider)
        (x0, y0, z0), (x1, y1, z1) = colliders["low"][row].tolist(), colliders["high"][row].tolist()
        # The top of a door would be out of sight, or where its unit's own label is.
        top = 0.5 * (x0 + x1), min(y1, 0.5 * (y0 + y1) + 0.5), 0.5 * (z0 + z1)
        offset = sub(top, world.view(row, Pose).frame[0]) if colliders["count"][row] else ZERO
        face = widgets.tag(name, self._say.rtl, theme.MUTED, stem=22)
        return Panel(face, (offset, UPRIGHT), _SCALE, row, self._facing, lead=0.4)
