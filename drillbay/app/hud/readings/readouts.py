"""The panels of one unit's readings, each as a function of the values."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from drillbay.app.hud.dial_faces import needle_face
from drillbay.app.hud.readings.faces import HEIGHT, gauge_face, level_face, text_face
from drillbay.app.hud.readings.status_table import StatusTable
from drillbay.app.hud.words import Voice
from drillbay.formats.equipment.installation import Unit
from drillbay.formats.equipment.values import Address
from drillbay.formats.scene import Text
from drillbay.kernels.rotation import UPRIGHT, about, compose
from drillbay.kernels.vector import ZERO, Z
from drillbay.render.seats import Seat, seats_of
from drillbay.scenario.equipment.values import Values
from drillbay.sim.simulation import Simulation
from drillbay.ui.dial import RADIUS, SWEEP
from drillbay.ui.panel import Face, Panel

_PROUD, _LEAD = 0.0002, 0.001  # m: of a face before its case, and as `Panel.lead`
_PRINTED, _DARK = 0.85, 0.12
"""The brightness of what gives no light, and of a gauge with no power."""
_LARGEST_LETTERS = 0.05  # m
_DIAL_SHARE = 0.94
"""Of its case's diameter."""
VERDICTS = {
    "live": Text("live", "مكهرب"),
    "dead": Text("dead", "بلا جهد"),
    "ok": Text("ok", "سليم"),
}
"""What a tool reads is a value, which has no language. These are shown in the trainee's."""


class Readout(NamedTuple):
    row: int
    """Of the object that it is on."""
    size: float
    """Metres: about the height of its lettering, which says how far off it is worth drawing."""
    reads: tuple[Address, ...]
    panels: Callable[[Values], list[Panel]]

    @classmethod
    def constant(cls, row: int, size: float, panel: Panel) -> "Readout":
        return cls(row, size, (), lambda _: [panel])


def readouts_of(unit: Unit, sim: Simulation, say: Voice) -> Iterator[Readout]:
    for seat in seats_of(unit):
        if (kind := seat.hotspot.kind) == "led":
            continue
        face, units = _Face(unit, seat, sim, say), sim.pack.installation.by_id
        watched = [units[id] for id in unit.monitored if id in units]
        if kind == "screen" and watched:
            yield from face.table(StatusTable(say(unit.name), watched, face.width, say))
        else:
            yield face.readout(
                {"gauge": face.gauge, "sight_glass": face.level}.get(kind, face.text)
            )


class _Face:
    def __init__(self, unit: Unit, seat: Seat, sim: Simulation, say: Voice) -> None:
        self._unit, self._hotspot, self._say = unit.id, seat.hotspot, say
        self._address = Address(unit.id, seat.hotspot.key)
        self._of_a_tool = bool(unit.tool_category)
        self._row = sim.cast.rows[unit.id + seat.suffix]
        width, self._height, depth = seat.hotspot.size
        self.width = HEIGHT * width / self._height
        self._frame = compose(seat.frame, ((0.0, 0.0, 0.5 * depth + _PROUD), UPRIGHT))

    def readout(self, panels: Callable[[Values], list[Panel]], *reads: Address) -> Readout:
        hotspot, unit = self._hotspot, self._unit
        keys = hotspot.power, *(key for key, _ in hotspot.visible_when)
        reads = (*(reads or (self._address,)), *(Address(unit, key) for key in keys if key))

        def shown(values: Values) -> list[Panel]:
            return panels(values) if values.hold(unit, hotspot.visible_when) else []

        return Readout(self._row, min(0.4 * self._height, _LARGEST_LETTERS), reads, shown)

    def text(self, values: Values) -> list[Panel]:
        hotspot, rtl = self._hotspot, self._say.rtl
        if not values.is_powered(self._unit, hotspot):
            return []
        text = values[self._address]
        if self._of_a_tool and text in VERDICTS:
            text = self._say(VERDICTS[text])
        face = text_face(text, self.width, hotspot.kind == "screen", rtl)
        return [self._panel(face)]

    def level(self, values: Values) -> list[Panel]:
        return [self._panel(level_face(self._share(values), self.width), _PRINTED)]

    def gauge(self, values: Values) -> list[Panel]:
        hotspot, say = self._hotspot, self._say
        dial = gauge_face(say(hotspot.label), hotspot.unit, hotspot.range, None, say.rtl)
        scale = 0.5 * _DIAL_SHARE * min(hotspot.size[:2]) / RADIUS
        brightness = 1.0 if values.is_powered(self._unit, hotspot) else _DARK
        turned = compose(self._frame, (ZERO, about(Z, (0.5 - self._share(values)) * SWEEP)))
        return [
            Panel(face, frame, scale, self._row, lead=_LEAD, brightness=brightness)
            for face, frame in ((dial, self._frame), (needle_face(), turned))
        ]

    def table(self, table: StatusTable) -> Iterator[Readout]:
        def lit(face: Callable[[Values], Face], values: Values) -> list[Panel]:
            powered = values.is_powered(self._unit, self._hotspot)
            return [self._panel(face(values))] if powered else []

        yield self.readout(partial(lit, lambda _: table.face))
        yield self.readout(partial(lit, lambda values: table.message(values[self._address])))
        for unit, hotspot, room in table.cells:
            reads = (Address(unit.id, key) for key in (hotspot.key, hotspot.power) if key)
            yield self.readout(partial(lit, partial(table.cell, unit, hotspot, room)), *reads)

    def _share(self, values: Values) -> float:
        low, high = self._hotspot.range
        return (values.reading(self._unit, self._hotspot) - low) / (high - low)

    def _panel(self, face: Face, brightness: float = 1.0) -> Panel:
        scale = self._height / HEIGHT
        return Panel(face, self._frame, scale, self._row, lead=_LEAD, brightness=brightness)
