"""Gathers the panels of one frame, and works their buttons."""

import math
from collections.abc import Hashable, Iterable, Sequence
from typing import Literal

from drillbay.app.hud import words
from drillbay.app.hud.cards import Cards
from drillbay.app.hud.choices import (
    HudAction,
    Microphone,
    Mute,
    NoteKey,
    Order,
    Points,
    Screen,
    Switch,
)
from drillbay.app.hud.controls import ControllerLabels, ControlStrip, button_tables, keys_of_seat
from drillbay.app.hud.facility.board import Board
from drillbay.app.hud.glyphs import warm_glyphs
from drillbay.app.hud.keyboard import Layout
from drillbay.app.hud.menu_button import MenuButton
from drillbay.app.hud.scene_writing import SceneWriting
from drillbay.app.hud.screens import WRITING, Screens
from drillbay.app.hud.team.corner import Corner
from drillbay.app.hud.team.roster import Roster
from drillbay.app.hud.team.steering import SKIPS
from drillbay.app.hud.window.window import Window
from drillbay.app.team_status import TeamStatus
from drillbay.components.grab import Grip
from drillbay.components.input import RIGHT, Command, Input
from drillbay.components.pick import Pointer
from drillbay.formats.scene import Language, Text
from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import UPRIGHT, Frame
from drillbay.sim.simulation import Simulation
from drillbay.ui.direction import plain
from drillbay.ui.panel import Panel
from drillbay.ui.pointing import Finger

_SHORTCUTS: dict[str, Hashable] = {"g": Switch.DISCOVERING, "\t": Switch.HIDDEN, "n": Screen.NOTE}


class Hud:
    """One attempt's cards, menus and labels. A spectator's never writes to the input."""

    def __init__(
        self,
        sim: Simulation,
        language: Language,
        trainee: str,
        kind: Literal["vr", "desktop", "none"],
        controls: Sequence[tuple[Text, Text]] = (),
        marks: Sequence[str] = (),
        spectator: bool = False,
        switches: Iterable[Switch] = (),
        walks: bool = True,
        team: TeamStatus | None = None,
    ) -> None:
        self.panels: list[Panel] = []
        """All that is to be drawn, back to front."""
        self.ray_lengths: tuple[float | None, float | None] = (None, None)
        """For each hand, the distance to the card that its ray is on."""
        self.next_trainee = trainee
        """The name that goes with `HudAction.NEXT_TRAINEE`."""
        self.now: float | None = None
        """The display's clock, if there is one. Unlike the simulation's, it goes on at the end."""
        self.switches = set(switches)
        """Those that are on."""
        self._marks, self._spectator = tuple(marks), spectator
        self._say = say = words.Voice(language, together=team is not None)
        trainee = trainee or plain(say.fill(words.NUMBERED_TRAINEE, 1))
        self._sim, self._trainee, self._kind = sim, trainee, kind

        self._roster = roster = Roster(sim, team, say, spectator) if team or sim.team else None
        controls = keys_of_seat(sim, controls)
        warm_glyphs(sim.pack, say, trainee, controls, roster is not None)

        self._writing = SceneWriting(sim, say, trainee, kind, roster, spectator)
        self._labels = ControllerLabels(say, button_tables(sim, walks)) if kind == "vr" else None
        self._strip = ControlStrip(say, controls) if kind == "desktop" and controls else None
        self._corner = Corner(roster, kind == "vr", self._foot) if roster and team else None

        self._fingers = [Finger(touches=kind == "vr") for _ in range(2)]
        self._sides = {"vr": (0, 1), "desktop": (RIGHT,), "none": ()}[kind]
        self._head: Frame = sim.pack.scene.eyes, UPRIGHT
        whose = sim, say, trainee, self.switches
        self._screens = Screens(*whose, kind=kind, spectator=spectator, walks=walks, roster=roster)
        self._menu_button = MenuButton(holds=kind == "vr" and sim.procedure is not None)
        self._bare_hands = False
        self._orders = self._writing.instruments.first_orders()
        self._cards: list[Panel] = []
        self._own = not spectator or kind == "none"
        """A screenshot shows the buttons that a trainee would have."""
        self.window = self._open_window()
        """In a mission it takes the place of the cards."""
        self._board = self._open_board()
        plain_drill = self.window is None and self._board is None
        self._stack = Cards(sim, say, trainee, marks, self._own, roster) if plain_drill else None

    @property
    def paused(self) -> bool:
        """Never while a team is playing."""
        stops = self._screens.screen in (Screen.PAUSE, Screen.CONFIRM_RESTART)
        return stops and not self._say.together

    @property
    def typing(self) -> bool:
        return self._screens.screen in (Screen.NAME, *WRITING)

    @property
    def menu_open(self) -> bool:
        return self._screens.screen is not Screen.NONE

    @property
    def _foot(self) -> float:
        return self._strip.height if self._strip else 0.0

    def fit(self, fov: tuple[float, float, float, float]) -> None:
        """Tells it where the edges of the view are."""
        for fitted in (self.window, self._board, self._corner):
            if fitted:
                fitted.fit(fov)

    def update(self, player: Input, typed: str = "") -> HudAction | None:
        """Call it once a frame, before `player` goes to the simulation: it may write to it.

        `typed` is text while `typing`, and otherwise a window's shortcuts.
        """
        # A sum is finite only if all of its terms are.
        if player.head_valid and math.isfinite(player.head.values.sum()):
            self._head = player.head.frame
        if player.left.valid or player.right.valid:
            self._bare_hands = any(hand.valid and hand.tracked for hand in player.hands)
        grips = self._sim.world.table(Grip)["held"]
        held = [grips.item(hand) for hand in self._sim.cast.hands]
        now = self._sim.time if self.now is None else self.now
        bare_hands = self._bare_hands and self._kind == "vr"
        if self._roster:
            self._roster.update()
            self._screens.follow_the_run()
        if self._stack:
            self._stack.update(None if self._kind == "vr" else self._head, bare_hands)
            self._cards = self._stack.panels
        elif (shown := self.window or self._board) and shown.progress is not self._sim.progress:
            self.window, self._board = self._open_window(), self._open_board()

        action = None
        if self._sides:
            for key in (*self._typed(typed), *self._pressed(player, held, now)):
                action = action or self._choose(key)
            if not self._spectator:
                self._write(player)
        fingers = () if self.menu_open else self._fingers
        if self.window:
            self.window.update(self._head, fingers, held, now)
            self._cards = self.window.panels
        elif self._board:
            note = self._screens.note
            self._board.update(player, self._head, fingers, now, bare_hands, self.typing, note.text)
            self._cards = self._board.panels
        if self._corner:
            self._corner.update(self._head, self.menu_open)
        self._gather(player, held)
        return action

    def _open_window(self) -> Window | None:
        """A snapshot that is restored brings a new progress, which needs a new window."""
        if (progress := self._sim.mission) is None:
            return None
        whose = self._sim, progress, self._say, self._trainee, self._marks
        flat, spectator = self._kind != "vr", self._spectator
        return Window(*whose, flat=flat, spectator=spectator, again=self._own, roster=self._roster)

    def _open_board(self) -> Board | None:
        """In a facility it takes the place of the cards."""
        if (progress := self._sim.procedure) is None:
            return None
        whose = self._sim, progress, self._say, self._trainee, self._marks, self.switches
        vr = self._kind == "vr"
        return Board(*whose, vr=vr, own=self._own, foot=self._foot, roster=self._roster)

    def _typed(self, typed: str) -> list[Hashable]:
        screen = self._screens.screen
        if screen in WRITING and self._sim.finished:
            return [Screen.NONE]
        if self.typing:
            text, enter, _ = typed.partition("\n")
            accept = NoteKey.ADD if screen in WRITING else HudAction.NEXT_TRAINEE
            return [*text, accept] if enter else [*text]
        return [
            _SHORTCUTS[key]
            for key in typed
            if key in _SHORTCUTS and self._board and not self.menu_open
        ]

    def _pressed(self, player: Input, held: list[int], now: float) -> list[Hashable]:
        keys: list[Hashable] = []
        menu = [p for p in self._screens.panels(self._head, player.rig.frame) if p.face.hits]
        cards = self._board.targets if self._board else self._cards[:1]
        cards = cards + self._corner.targets if self._corner else cards
        for side in self._sides:
            finger, reach = self._fingers[side], math.inf if menu else self._reach(side, player)
            free = held[side] == NONE or self._sim.finished
            targets = menu or (cards if free else [])
            key = finger.update(player.hands[side], targets, reach)
            if key is not None and self.window and not menu:
                key = self.window.press(key, finger)
            if key is not None and self._board and not menu:
                key = self._board.press(key)
            if key is not None:
                keys.append(key)
            if menu:
                finger.claim()
        return keys + self._menu_button.keys(player, self._screens.screen, now)

    def _reach(self, side: int, player: Input) -> float:
        """How far a hand's ray goes before something in the scene takes it."""
        if self._spectator or self._kind != "vr":
            return math.inf
        world, row = self._sim.world, self._sim.cast.hands[side]
        if player.hands[side].tracked and world.table(Grip)["hover"].item(row) != NONE:
            return -math.inf  # Its pinch is a grab.
        pointers = world.table(Pointer)
        stopped = pointers["valid"].item(row) and pointers["target"].item(row) != NONE
        return float(pointers["distance"].item(row)) if stopped else math.inf

    def _choose(self, key: Hashable) -> HudAction | None:
        screens = self._screens
        match key:
            case Screen.NOTE if not (self._board and self._board.takes_notes):
                pass
            case Screen():
                self._open(key)
            case Order():
                if not self._spectator:
                    self._orders.append(key)
                if key not in SKIPS:  # An instructor may want several.
                    self._open(Screen.NONE)
            case Mute() | Microphone() if self._roster:
                self._roster.press(key)
            case Points(change):
                screens.change_points(change)
            case Switch():
                self.switches ^= {key}
                self._open(screens.screen)
            case str() | Layout() if screens.screen is Screen.NAME:
                screens.name.press(key)
            case str() | Layout() | NoteKey():
                self._orders += screens.write(key)
                if isinstance(key, NoteKey):
                    self._open(Screen.NONE)
            case HudAction():
                if key is HudAction.NEXT_TRAINEE:
                    self.next_trainee = screens.name.name
                if key is HudAction.RECENTRE and self.window:
                    self.window.unpin()
                if key not in (HudAction.RECENTRE, HudAction.CALIBRATE_HEIGHT):
                    self._open(Screen.NONE)
                return key
        return None

    def _open(self, screen: Screen) -> None:
        self._screens.open(screen)
        for finger in self._fingers:
            finger.spot = None

    def _write(self, player: Input) -> None:
        for side in self._sides:
            self._fingers[side].hide_pull(player.hands[side])
        if self._orders and player.command == Command.NONE:
            player.command, player.argument = self._orders.pop(0)

    def _gather(self, player: Input, held: list[int]) -> None:
        writing, menu = self._writing, self._screens.panels(self._head, player.rig.frame)
        board, spots = self._board, [finger.spot for finger in self._fingers]
        labels = board.labels(self._head, on_a_panel=any(spots)) if board and not menu else []
        panels = writing.lasting(self._head, bool(board and board.busy))
        # An alarm's cue must be seen while a note is written.
        cards = [] if menu and self._screens.screen not in WRITING else self._cards
        last = self._kind != "vr" or self._stack is None
        panels += writing.fixtures.floating if last else cards + writing.fixtures.floating
        if not menu:
            panels += labels + writing.about_the_work(self._head, held)
            if self._labels:
                tossed = bool(self._stack and self._stack.tossed)
                busy = [row != NONE or tossed for row in held]
                panels += self._labels.panels(player, self._head, busy, self._sim.time)
        if last:
            panels += cards
        if self.window and not menu:
            panels += self.window.toast_panels
        if self._strip and not self.typing:
            panels += self._strip.panels(self._head)
        panels += menu + self._corner.panels if self._corner else menu
        for finger in self._fingers:
            panels += finger.marks(dot=self._kind == "vr")
        self.panels = panels
        left, right = (spot.distance if spot and spot.by_ray else None for spot in spots)
        self.ray_lengths = (left, right)
