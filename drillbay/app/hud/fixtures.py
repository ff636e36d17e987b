"""The writing that belongs to the scene: markings, readings and the labels of zones."""

from functools import lru_cache

from drillbay.app.hud.readings.readouts import Readout
from drillbay.app.hud.readings.writing import Writing
from drillbay.app.hud.slot_labels import slot_labels
from drillbay.app.hud.words import Voice
from drillbay.components.hazard import Hazard
from drillbay.components.line import Line
from drillbay.formats.scene import Color, GaugeSpec, Marking, ObjectSpec, ZoneSpec
from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import UPRIGHT, Frame, about, compose
from drillbay.kernels.vector import ZERO, Vec, Z, add
from drillbay.scenario.mission.lesson import labelled_slots
from drillbay.sim.simulation import Simulation
from drillbay.ui import dial, theme, widgets
from drillbay.ui.direction import isolate
from drillbay.ui.panel import Face, Facing, Panel
from drillbay.ui.sheet import CENTRE, Rect, Sheet, Style

_MARKING_LINES = 8
_NAME_LINES = 3
"""Beyond these, a marking with the trainee's name shrinks: its author cannot know the length."""


class Fixtures:
    def __init__(self, sim: Simulation, say: Voice, trainee: str, facing: Facing) -> None:
        self._sim = sim
        scene, rows = sim.pack.scene, sim.cast.rows
        # Enough to sit in a dim room, and never so much that they cannot be read.
        brightness = 0.55 + 0.35 * min(scene.lighting, 1.0)
        self.printed: list[Panel] = []
        """On surfaces."""
        self._gauges: list[_Gauge] = []
        roaming: list[Readout] = []
        owned = sim.equipment.owners if sim.equipment else {}
        for spec in (each for each in scene.objects if each.markings or each.gauge):
            mount = _Mount(spec, rows[spec.id], brightness, spec.id in owned)
            for marking in spec.markings:
                face = _marking(marking, say, trainee)
                frame = (marking.position, marking.orientation)
                printed = mount.panel(face, marking.height, frame)
                if scene.floorplan:
                    roaming.append(Readout.constant(rows[spec.id], marking.height, printed))
                else:
                    self.printed.append(printed)
            if gauge := spec.gauge:
                scale = gauge.radius / dial.RADIUS
                self.printed.append(mount.panel(dial.dial(gauge), scale))
                self._gauges.append(_Gauge(gauge, rows[gauge.line], mount))
        self._writing = Writing(sim, say, roaming) if sim.equipment else None
        slots = labelled_slots(scene) if sim.mission else []
        self._slots = slot_labels(slots, say, facing)
        self._labels = [
            (rows[zone.id] if zone.kind == "safety" else NONE, panel)
            for zone in scene.zones
            if zone not in slots and (panel := _zone_label(zone, say, facing))
        ]

    @property
    def floating(self) -> list[Panel]:
        """The zones' labels. A spray's zone has no radius, and no label, once the spray stops."""
        radii = self._sim.world.table(Hazard)["radius"]
        shown = [panel for row, panel in self._labels if row == NONE or radii.item(row) > 0.0]
        return self._slots + shown

    def readings(self, viewer: Vec, busy: bool = False) -> list[Panel]:
        """Equipment's faces, a facility's markings, and each line gauge's needle and number."""
        panels = self._writing.panels(viewer, busy) if self._writing else []
        if not self._gauges:
            return panels
        pressures = self._sim.world.table(Line)["pressure"]
        return panels + [each for g in self._gauges for each in g.show(pressures.item(g.line))]


class _Mount:
    """Puts faces on an object. One that cannot move costs nothing from frame to frame."""

    def __init__(self, spec: ObjectSpec, row: int, brightness: float, equipment: bool) -> None:
        """Any piece of `equipment` may move or be hidden."""
        moves = equipment or bool(spec.grab or spec.hinge or spec.motion or spec.button)
        self._follows = row if moves else NONE
        self._frame = (ZERO, UPRIGHT) if moves else (spec.position, spec.orientation)
        self._brightness = brightness

    def panel(
        self, face: Face, scale: float, frame: Frame | None = None, lit: bool = False
    ) -> Panel:
        frame = compose(self._frame, frame) if frame else self._frame
        return Panel(face, frame, scale, self._follows, brightness=1 if lit else self._brightness)


class _Gauge:
    def __init__(self, spec: GaugeSpec, line: int, mount: _Mount) -> None:
        self.line, self._spec, self._mount = line, spec, mount
        self._pressure: float | None = None
        self._reading: tuple[str, Color] | None = None
        self._number: list[Panel] = []
        self._panels: list[Panel] = []

    def show(self, pressure: float) -> list[Panel]:
        if pressure != self._pressure:
            spec, place, scale = self._spec, self._mount.panel, self._spec.radius / dial.RADIUS
            if (reading := dial.reading(spec, pressure)) != self._reading:
                # It is a lit display, which the room does not dim.
                self._number = [place(face, scale, lit=True) for face in dial.readout(*reading)]
            turn = about(Z, -dial.needle_angle(spec, pressure))
            self._panels = [*self._number, place(dial.needle(), scale, (ZERO, turn))]
            self._pressure, self._reading = pressure, reading
        return self._panels


@lru_cache(maxsize=2048)
def _marking(marking: Marking, say: Voice, trainee: str) -> Face:
    """In ems."""
    template = say(marking.text)
    text = template.replace("{trainee}", isolate(" ".join(trainee.split())))
    sheet = Sheet(marking.width / marking.height, say.rtl)
    sheet.leading = 1.35 if say.rtl else 1.15
    written = template.count("\n")
    height = sheet.leading * (written + (_NAME_LINES if text != template else _MARKING_LINES))
    sheet.label(text, Rect(0, 0, sheet.width, height), Style(1, marking.color, True, CENTRE))
    return sheet.face(height)


def _zone_label(zone: ZoneSpec, say: Voice, facing: Facing) -> Panel | None:
    if not zone.label or not (zone.visible if zone.kind == "safety" else zone.show_label):
        return None
    if zone.kind == "safety":
        face = widgets.tag(say(zone.label), say.rtl, theme.WARN, "warning")
        height = max(zone.label_height, zone.radius)
    else:
        face, height = widgets.tag(say(zone.label), say.rtl, theme.EDGE), zone.label_height
    frame = (add(zone.position, (0.0, height, 0.0)), UPRIGHT)
    return Panel(face, frame, 0.0008, facing=facing, lead=0.05)
