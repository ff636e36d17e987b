"""Rings at snap zones, and the guides that bring a held part into its seat."""

import math

from drillbay.components.body import Body
from drillbay.components.grab import Grip
from drillbay.components.pose import Pose
from drillbay.components.snap import Snappable, SnapZone
from drillbay.components.visual import Visual
from drillbay.formats.scene import Color
from drillbay.kernels.body import SNAPPED
from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import Frame, quat, rotate
from drillbay.kernels.snap import CLOSE, NEAR
from drillbay.kernels.vector import ZERO, Vec, X, Y, along, sub, unit, vec
from drillbay.render.instances import placed, rod
from drillbay.render.objects import Objects
from drillbay.render.overlay import Overlay
from drillbay.render.palette import ALMOST, ATTENTION, GOOD, NEUTRAL, WRONG, pulse
from drillbay.render.placement import Placement
from drillbay.sim.simulation import Simulation

_AXIS_LENGTH = 0.13
"""Metres. At this length, a tolerance of 0.08 rad is a ring 2 cm across."""
_ALMOST = 3.0
"""Within this many tolerances, the angle guide is amber."""
_INK = (0.0, 0.0, 0.0, 0.55)
"""Behind a thin line, so that it reads against any background."""


class SnapGuides:
    def __init__(
        self, sim: Simulation, placement: Placement, objects: Objects, overlay: Overlay
    ) -> None:
        """Make another when the world's version changes."""
        self._placement, self._objects, self._overlay = placement, objects, overlay
        world = sim.world
        self._hands, self._held = sim.cast.hands, world.table(Grip)["held"]
        self._zones, self._parts = world.table(SnapZone), world.table(Snappable)
        self._bands, self._seats = self._parts["band"], self._parts["zone"]
        self._modes, self._wanted = world.table(Body)["mode"], world.table(Visual)["highlight"]
        self._radii = self._zones["radius"]
        self._rows = set(world.rows(SnapZone, Pose).tolist())
        self._open = self._zones["present"] * (self._zones["hold"] == 0)
        for zone in sim.cast.scene.zones:
            if not zone.visible:
                self._open[sim.cast.rows[zone.id]] = 0
        self._any_open, self._enabled = bool(self._open.any()), self._zones["enabled"]

    def add(self, viewer: Vec, time: float) -> None:
        beat = pulse(time)
        if self._any_open:
            self._mark_empty_zones()
        guided = set()
        for part in {self._held.item(hand) for hand in self._hands} - {NONE}:
            zone, band = self._seats.item(part), self._bands.item(part)
            if zone != NONE and band in (NEAR, CLOSE):
                self._guide(part, zone, band, viewer, beat)
                guided.add(zone)
        for row in self._wanted.nonzero()[0].tolist():
            if row in self._rows and row not in guided:
                self._beckon(row, viewer, beat)

    def _mark_empty_zones(self) -> None:
        empty = self._open & self._enabled & ~self._wanted
        empty[self._seats[(self._modes == SNAPPED) & (self._seats != NONE)]] = 0
        rows = empty.nonzero()[0]
        centres = self._placement.positions.take(rows, 0)
        self._overlay.level_rings(centres, self._radii[rows], (*NEUTRAL, 0.22))

    def _beckon(self, zone: int, viewer: Vec, beat: float) -> None:
        overlay, centre = self._overlay, self._placement.frame(zone)[0]
        # A part is set down in an open zone. One that takes it from the hand may hang in the air.
        facing = Y if self._open.item(zone) else unit(sub(viewer, centre))
        radius = max(self._radii.item(zone), 0.02)
        ring = overlay.ring(centre, facing, radius, 0.0022, (*ATTENTION, 0.95))
        overlay.marks.add(*ring)
        halo = radius + 0.006 + 0.008 * beat
        overlay.foremost.add(*overlay.ring(centre, facing, halo, 0.001, (*ATTENTION, 0.45)))

    def _guide(self, part: int, zone: int, band: int, viewer: Vec, beat: float) -> None:
        overlay, held = self._overlay, self._placement.frame(part)
        record = self._zones[zone]
        centre, orientation = self._placement.frame(zone)
        if not record["oriented"]:
            orientation = quat(self._parts["upright"][part].tolist())
        facing = unit(sub(viewer, centre))
        radius = max(self._radii.item(zone), 0.01)
        tint = (*ALMOST, 0.7 + 0.3 * beat) if band == NEAR else (*ATTENTION, 0.9)
        overlay.foremost.add(*overlay.ring(centre, facing, radius, 0.0012, tint))
        overlay.foremost.add(overlay.rod, rod(centre, centre, 0.0025, tint))
        if band == CLOSE:
            overlay.foremost.add(overlay.rod, rod(held[0], centre, 0.0009, tint))
            overlay.foremost.add(overlay.rod, rod(held[0], held[0], 0.0025, (*NEUTRAL, 0.9)))
            if mesh := self._objects.mesh(part, seated=True):
                overlay.ghosts.add(mesh, placed((centre, orientation), (*ATTENTION, 0.6)))
        if (tolerance := float(record["tolerance"])) < math.pi:
            error = self._parts["angle"].item(part)
            color = (
                GOOD if error <= tolerance else ALMOST if error <= _ALMOST * tolerance else WRONG
            )
            axis = vec(record["axis"].tolist())
            # With no axis named the whole orientation counts, and two axes show all of it.
            for shown in (axis,) if axis != ZERO else (Y, X):
                self._angle(held, rotate(orientation, shown), shown, tolerance, color)

    def _angle(self, held: Frame, required: Vec, axis: Vec, tolerance: float, color: Color) -> None:
        """Both axes start at the part, so that only their angle sets the needle in the ring."""
        overlay, layer, start = self._overlay, self._overlay.foremost, held[0]
        mouth = along(start, required, _AXIS_LENGTH * math.cos(tolerance))
        radius = max(_AXIS_LENGTH * math.sin(tolerance), 0.001)
        tip = along(start, rotate(held[1], axis), _AXIS_LENGTH)
        target = GOOD if color == GOOD else NEUTRAL
        if tolerance < 1.5:
            layer.add(*overlay.cone(start, mouth, radius, (*target, 0.25)))
        layer.add(*overlay.ring(mouth, required, radius, 0.0012, (*target, 1.0)))
        for instance in (
            rod(start, along(start, required, 1.15 * _AXIS_LENGTH), 0.0006, (*target, 0.9)),
            rod(start, tip, 0.002, _INK),
            rod(tip, tip, 0.0042, _INK),
            rod(start, tip, 0.0012, (*color, 1.0)),
            rod(tip, tip, 0.0034, (*color, 1.0)),
        ):
            layer.add(overlay.rod, instance)
