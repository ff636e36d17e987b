"""Which menu or keyboard is open, and where it stands."""

from collections.abc import Hashable

from drillbay.app.hud import menus, words
from drillbay.app.hud.choices import Order, Screen, Switch
from drillbay.app.hud.facility import phrases as facility_phrases
from drillbay.app.hud.facility.note_entry import NoteEntry
from drillbay.app.hud.name_entry import NameEntry
from drillbay.app.hud.placement import MenuPlace
from drillbay.app.hud.window import phrases
from drillbay.app.hud.words import Voice
from drillbay.components.input import Command
from drillbay.formats.scene import Text
from drillbay.kernels.rotation import Frame
from drillbay.sim.simulation import Simulation
from drillbay.ui.panel import Face, Panel


class Screens:
    def __init__(
        self,
        sim: Simulation,
        say: Voice,
        trainee: str,
        switches: set[Switch],
        *,
        kind: str,
        spectator: bool,
        walks: bool,
    ) -> None:
        self.screen = Screen.NONE
        self.name, self.note = NameEntry(say, trainee), NoteEntry(say)
        self._sim, self._say, self._trainee, self._switches = sim, say, trainee, switches
        self._headset, self._spectator, self._walks = kind == "vr", spectator, walks
        self._place = MenuPlace(head_locked=kind == "desktop")
        self._menu: Face | None = None

    def open(self, screen: Screen) -> None:
        if self.screen is Screen.NONE:
            self._place.forget()
        self.screen, self._menu = screen, None
        if screen is Screen.PAUSE:
            playing, facility = not self._sim.finished, self._sim.procedure is not None
            table = facility_phrases.BUTTON_MAP[self._walks] if facility else words.BUTTON_MAP
            rows = [*(self._aids() if playing and not self._spectator else ()), *self._views()]
            how = playing, self._spectator, rows
            self._menu = menus.pause_menu(self._say, table if self._headset else (), *how)
        elif screen is Screen.CONFIRM_RESTART:
            self._menu = menus.restart_question(self._say)
        elif screen is Screen.NAME:
            self.name = NameEntry(self._say, self._trainee)

    def panels(self, head: Frame, rig: Frame) -> list[Panel]:
        if self.screen is Screen.NONE:
            return []
        entry = self.note if self.screen is Screen.NOTE else self.name
        return self._place.panels((self._menu,) if self._menu else entry.faces, head, rig)

    def _aids(self) -> list[tuple[Hashable, Text]]:
        sim, hint = self._sim, words.HINT
        if sim.mission:
            hint = phrases.learn(sim.mission.rules.hints)
        elif (progress := sim.procedure) and not (
            progress.open and progress.procedure.hints and sim.difficulty == "guided"
        ):
            return [(Order(Command.RECALL), words.RECALL)]
        return [(Order(Command.HINT), hint), (Order(Command.RECALL), words.RECALL)]

    def _views(self) -> list[tuple[Hashable, Text]]:
        if self._sim.procedure is None:
            return []
        labels = facility_phrases.SWITCHES
        return [(switch, labels[switch][switch in self._switches]) for switch in Switch]
