"""A test console's live screen. A frame in which the plant took no sample only looks."""

import math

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
        self._prefers_left = say.rtl
        self._sample: object = None
        self._signs: object = None
        self._figures, self._digits = "", self._glass
        self._signals: list[Panel] = []
        self._keys: list[Panel] = []
        self._panels: list[Panel] = []

    def panels(self) -> list[Panel]:
        """The same list, until something on the screen changes."""
        left = self._is_left()
        keys = self._buttons[left].panels()
        if self._prefers_left and self._buttons[left].in_use:
            self._prefers_left = False
            return self.panels()
        sample = self._plant.shown.tobytes(), self._plant.lamps, self._plant.faults, left
        changed = sample != self._sample and self._read(left)
        self._sample = sample
        if changed or keys is not self._keys:
            self._keys, self._panels = keys, [self._glass, *self._signals, self._digits, *keys]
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

    def _read(self, left: bool) -> bool:
        """True if the screen looks different."""
        plant, faces, frame = self._plant, self._faces, self._frames[left]
        signs, figures = (plant.lamps, plant.faults, left), faces.figures(plant.shown.tolist())
        if (signs, figures) == (self._signs, self._figures):
            return False
        if signs != self._signs:
            lamps = [pair[signs[0] >> index & 1] for index, pair in enumerate(faces.lamps)]
            shown = faces.fixed, *lamps, faces.faults[signs[1]]
            self._signals = [Panel(face, frame) for face in shown]
        self._signs, self._figures = signs, figures
        self._digits = Panel(faces.digits(figures), frame)
        return True

    def _frame(self, x: float, y: float = 0.0) -> Frame:
        panel = self._panel
        return to_world((panel.position, panel.orientation), (x, y, 0.0)), panel.orientation
