"""The faces of a mission's controls and console. The simulation turns the needles."""

import numpy as np

from drillbay.app.hud.choices import Order
from drillbay.app.hud.console_screen import ConsoleScreen
from drillbay.app.hud.control_faces import control_words, engraved
from drillbay.app.hud.dial_faces import dial_face, needle_face
from drillbay.app.hud.words import Voice
from drillbay.components.input import Command
from drillbay.components.pick import Button
from drillbay.formats.control_shapes import GAUGE_FACE, GAUGE_RADIUS
from drillbay.formats.station import ConsoleSpec, ControlSpec, StationSpec
from drillbay.kernels.rotation import UPRIGHT, Frame
from drillbay.kernels.vector import ZERO
from drillbay.sim.simulation import Simulation
from drillbay.sim.station import dial_needle, moving_part
from drillbay.ui.dial import RADIUS
from drillbay.ui.panel import MILLIMETRE, Face, Panel

_PRINTED = 0.9
"""The brightness of what gives no light of its own."""


class InstrumentFaces:
    """Every face is laid out once, before the first frame."""

    def __init__(self, sim: Simulation, say: Voice) -> None:
        self._sim, self._say = sim, say
        station = (sim.pack.mission and sim.pack.mission.station) or StationSpec()
        self._still: list[Panel] = []
        self._add_console(station.console or ConsoleSpec())
        for control in station.controls:
            if control.kind == "gauge":
                self._add_gauge(control)
        worded = [each for each in station.controls if each.labels and each.kind != "gauge"]
        self._rows = np.array([sim.cast.rows[each.id] for each in worded], np.intp)
        self._words = [(self._worded(each, False), self._worded(each, True)) for each in worded]
        screen = station.screen_in(sim.pack.scene)
        self._screen = screen and ConsoleScreen(sim, screen, say)
        self._seen = b""
        self._printed = self._panels = self._still
        self._live: list[Panel] = []

    def first_orders(self) -> list[Order]:
        """For a HUD that a person works. The simulation learns the side, never the language."""
        return [Order(Command.MIRROR, 1)] if self._screen and self._say.rtl else []

    def panels(self) -> list[Panel]:
        if self._words:
            on = self._sim.world.table(Button)["on"].take(self._rows)
            if (seen := on.tobytes()) != self._seen:
                words = [pair[state] for pair, state in zip(self._words, on.tolist(), strict=True)]
                self._seen, self._printed = seen, self._still + words
                self._panels = self._printed + self._live
        if self._screen and (live := self._screen.panels()) is not self._live:
            self._live, self._panels = live, self._printed + live
        return self._panels

    def _add_console(self, console: ConsoleSpec) -> None:
        say = self._say
        for plate in console.engravings:
            self._still.append(Panel(engraved(plate, say), plate.frame, brightness=_PRINTED))
        for index, (dial, frame, radius) in enumerate(console.dials):
            face = dial_face(say(dial.name), say(dial.unit), dial.range, dial.band, say.rtl)
            self._still.append(Panel(face, frame, radius / RADIUS, brightness=_PRINTED))
            self._still.append(self._on(dial_needle(index), needle_face(), radius / RADIUS))

    def _add_gauge(self, control: ControlSpec) -> None:
        name, scale = self._say(control.label) if control.labels else "", GAUGE_RADIUS / RADIUS
        face = dial_face(name, "%", (0.0, 100.0), None, self._say.rtl)
        self._still.append(self._on(control.id, face, scale, ((0.0, 0.0, GAUGE_FACE), UPRIGHT)))
        self._still.append(self._on(moving_part(control.id), needle_face(), scale))

    def _worded(self, control: ControlSpec, on: bool) -> Panel:
        face = control_words(control, on, self._say)
        return self._on(control.id, face, MILLIMETRE, ((0.0, 0.0, 0.001), UPRIGHT))

    def _on(self, id: str, face: Face, scale: float, frame: Frame = (ZERO, UPRIGHT)) -> Panel:
        return Panel(face, frame, scale, self._sim.cast.rows[id], brightness=_PRINTED)
