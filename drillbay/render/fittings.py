"""The solid parts of equipment's readings: each LED's lens, and the case behind each face."""

import math

import numpy as np

from drillbay.formats.equipment.installation import Unit
from drillbay.formats.equipment.types import Hotspot
from drillbay.formats.equipment.values import Address
from drillbay.formats.scene import Material, Shape
from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import about
from drillbay.kernels.vector import Vec, X, scale
from drillbay.render.binding import bound
from drillbay.render.kernels.fittings import FITTING, place_fittings
from drillbay.render.kernels.instance import SHAPE, TINT, WRITTEN, Rgba
from drillbay.render.kernels.palette import linear
from drillbay.render.layer import Layer
from drillbay.render.meshes import MeshLibrary
from drillbay.render.objects import Objects
from drillbay.render.placement import Placement
from drillbay.render.seats import seats_of
from drillbay.scenario.equipment.values import Values
from drillbay.sim.simulation import Simulation

_PLASTIC, _FORWARDS = Material((1.0, 1.0, 1.0), rough=0.35), about(X, 0.5 * math.pi)
_BOX = (Shape("box", (1.0, 1.0, 1.0), _PLASTIC),)
_DRUM = (Shape("cylinder", (0.5, 1.0), _PLASTIC, orientation=_FORWARDS),)
_SIDES = 10
_RIM = [(math.cos(math.tau * n / _SIDES), math.sin(math.tau * n / _SIDES)) for n in range(_SIDES)]
_RINGS = ((0.5, -0.5), (0.5, 0.25), (0.3, 0.5))
_LENS = (
    Shape(
        "mesh",
        material=_PLASTIC,
        points=(*((r * x, r * y, z) for r, z in _RINGS for x, y in _RIM), (0.0, 0.0, 0.5)),
        triangles=tuple(
            triangle
            for a, b in ((n, n - n % _SIDES + (n + 1) % _SIDES) for n in range(3 * _SIDES))
            for triangle in (
                ((a, b, b + _SIDES), (a, b + _SIDES, a + _SIDES))
                if a < 2 * _SIDES
                else ((a, b, 3 * _SIDES),)
            )
        ),
    ),
)
"""Of few triangles, since there are hundreds in a room."""
_CASE: Rgba = (0.012, 0.013, 0.016, 0.0)
_UNLIT: Rgba = (0.035, 0.04, 0.04, 0.0)
_LIT, _SHINE = 0.4, 2.2
"""Any brighter, and tone mapping would whiten amber and red."""


class Fittings:
    """Python looks at a unit only when one of its values has changed."""

    def __init__(self, library: MeshLibrary, layer: Layer) -> None:
        self._library, self._layer = library, layer
        self._fittings = np.zeros(0, FITTING)

    def load(self, sim: Simulation) -> None:
        self._sim, self._firsts, records = sim, dict[str, int](), list[tuple[object, ...]]()
        self._layer.clear()
        units, mesh = sim.pack.installation.units, self._library.mesh
        meshes = {"box": mesh(_BOX), "drum": mesh(_DRUM), "lens": mesh(_LENS)} if units else {}
        for unit in units:
            self._firsts[unit.id] = len(records)
            for hotspot, suffix, frame in seats_of(unit):
                row, (form, size) = sim.cast.rows[unit.id + suffix], _form(hotspot)
                records.append((row, meshes[form].number, True, NONE, *frame, size))
        self._fittings = np.array(records, FITTING)
        if records:
            blank = np.zeros((len(records), *SHAPE), np.float32)
            blank[:, TINT] = _CASE
            self._layer.extend(meshes["box"], blank)
        self._values: Values | None = None
        self._changes = 0

    def bind(self, placement: Placement, objects: Objects) -> None:
        """Call it again when the world's version changes."""
        seats = placement.places, objects.slots, objects.blank
        self._place = bound(place_fittings, self._fittings, *seats, self._layer.sink())

    def prepare(self) -> None:
        """After the objects have been placed."""
        if not len(self._fittings):
            return
        values, units = self._sim.progress.values, self._sim.pack.installation.by_id
        if values is not self._values:
            for unit in units.values():
                self._light(unit, values)
        elif len(values.changes) != self._changes:
            for id in {address.unit for address in values.changes[self._changes :]}:
                self._light(units[id], values)
        self._values, self._changes = values, len(values.changes)
        self._place()

    def _light(self, unit: Unit, values: Values) -> None:
        instances, tally = self._layer.sink()
        for at, (hotspot, _, _) in enumerate(seats_of(unit), self._firsts[unit.id]):
            if hotspot.visible_when:
                self._fittings["shown"][at] = values.hold(unit.id, hotspot.visible_when)
            if hotspot.kind == "led":
                color = dict(hotspot.colors).get(values[Address(unit.id, hotspot.key)])
                instances[at, TINT] = (*scale(linear(color), _LIT), _SHINE) if color else _UNLIT
                tally[WRITTEN] = True


def _form(hotspot: Hotspot) -> tuple[str, Vec]:
    width, height, depth = hotspot.size
    if hotspot.kind == "gauge":
        return "drum", (min(width, height), min(width, height), depth)
    return "lens" if hotspot.kind == "led" and width == height else "box", hotspot.size
