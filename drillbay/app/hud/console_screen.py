"""A test console's live screen. A frame in which the plant took no sample only looks."""

import math
from collections.abc import Iterator

from drillbay.app.hud.control_panels import ControlPanels
from drillbay.app.hud.screen_faces import ScreenFaces, glass
from drillbay.app.hud.words import Voice
from drillbay.components.plant import Plant
from drillbay.components.pose import Pose
from drillbay.formats.scene import PanelSpec
from drillbay.formats.station import BUTTON_COLUMN, mirrored
from drillbay.kernels.rotation import Frame, to_world
from drillbay.sim.simulation import Simulation
from drillbay.ui.panel import MILLIMETRE, Panel

_PAUSE = 12
"""Ticks between two frames from which the second may be a lone picture, and must be up to date."""


class ConsoleScreen:
    def __init__(self, sim: Simulation, panel: PanelSpec, say: Voice) -> None:
        self._sim, self._panel = sim, panel
        self._plant = sim.world.view(int(sim.world.rows(Plant)[0]), Plant)
        column = BUTTON_COLUMN * panel.width if panel.buttons else 0.0
        size = (panel.width - column) / MILLIMETRE, panel.height / MILLIMETRE
        self._faces = ScreenFaces(size, panel.title, self._plant.head, say)
        whole = glass(panel.width / MILLIMETRE, size[1])
        self._glass = Panel(whole, self._frame(0.0))
        # Each pair is for the buttons on the right, then on the left.
        self._frames = self._frame(-0.5 * column), self._frame(0.5 * column)
        sides = panel, mirrored(panel)
        self._buttons = [ControlPanels(sim, say, keys_of=side) for side in sides]
        self._places = [self._frame(*b.centre)[0] for side in sides for b in side.buttons[:1]]
        self._prefers_left = say.rtl and sim.seat == 0  # Only the host can move them.
        self._tick = -_PAUSE
        self._sample: object = None
        self._signs: object = None
        self._work: Iterator[None] = iter(())
        self._figures = ""
        self._signals: list[Panel] = []
        self._readouts: list[Panel] = []
        self._keys: list[Panel] = []
        self._panels: list[Panel] = []

    def panels(self) -> list[Panel]:
        """The same list, until something on the screen changes."""
        left, tick = self._is_left(), self._sim.ticks
        keys = self._buttons[left].panels()
        if self._prefers_left and self._buttons[left].in_use:
            self._prefers_left = False
            return self.panels()
        # In an attempt that is only presented, events change the one sample that there is.
        sample = self._plant.samples, len(self._sim.events), left
        if sample != self._sample:
            self._sample, self._work = sample, self._read(left)
        if keys is self._keys and 0 <= tick - self._tick < _PAUSE:
            next(self._work, None)
        else:
            self._keys, self._panels = keys, self._readouts + keys
            list(self._work)
        self._tick = tick
        return self._panels

    def _is_left(self) -> bool:
        """Buttons are drawn where the simulation has them. One who only watches an attempt that
        has them on the right sees an Arabic screen mirrored, until one of them is called for.
        """
        if self._prefers_left or not self._places:
            return self._prefers_left
        row = self._sim.cast.rows[self._panel.buttons[0].id]
        position = self._sim.world.table(Pose)["position"][row].tolist()
        return math.dist(position, self._places[1]) < math.dist(position, self._places[0])

    def _read(self, left: bool) -> Iterator[None]:
        """Shows the plant's sample. It yields between steps, which take a frame each."""
        plant, faces, frame = self._plant, self._faces, self._frames[left]
        signs, figures = (plant.lamps, plant.faults, left), faces.figures(plant.shown.tolist())
        if (signs, figures) == (self._signs, self._figures):
            return
        yield
        digits = Panel(faces.digits(figures), frame)
        yield
        if signs != self._signs:
            lamps = [pair[signs[0] >> index & 1] for index, pair in enumerate(faces.lamps)]
            shown = faces.fixed, *lamps, faces.faults[signs[1]]
            self._signals = [Panel(face, frame) for face in shown]
        self._signs, self._figures = signs, figures
        self._readouts = [self._glass, *self._signals, digits]
        self._panels = self._readouts + self._keys

    def _frame(self, x: float, y: float = 0.0) -> Frame:
        panel = self._panel
        return to_world((panel.position, panel.orientation), (x, y, 0.0)), panel.orientation
