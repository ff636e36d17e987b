"""Gathers the panels of one frame, and works their buttons."""

import math
import string
from collections.abc import Hashable, Sequence
from typing import Literal

from drillbay.app.hud import menus, words
from drillbay.app.hud.callouts import HandCallouts, NameTags
from drillbay.app.hud.choices import HudAction, Order, Screen
from drillbay.app.hud.click_tag import ClickTag
from drillbay.app.hud.control_panels import ControlPanels
from drillbay.app.hud.controls import ControllerLabels, ControlStrip
from drillbay.app.hud.facility.wording import FacilityWording
from drillbay.app.hud.fixtures import Fixtures
from drillbay.app.hud.instruments import InstrumentFaces
from drillbay.app.hud.lesson_labels import LessonLabels
from drillbay.app.hud.meter import meter
from drillbay.app.hud.name_entry import Layout, NameEntry
from drillbay.app.hud.notices import Notices
from drillbay.app.hud.placement import MenuPlace, card_stack
from drillbay.app.hud.result_card import result_card
from drillbay.app.hud.step_card import step_card
from drillbay.app.hud.window import phrases
from drillbay.app.hud.window.window import Window
from drillbay.components.flight import Flight
from drillbay.components.grab import Grip
from drillbay.components.input import RIGHT, Command, Input
from drillbay.components.pick import Pointer
from drillbay.formats.scene import Language, Text
from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import UPRIGHT, Frame
from drillbay.sim.simulation import Simulation
from drillbay.ui.direction import plain
from drillbay.ui.panel import Face, Facing, Panel
from drillbay.ui.pointing import Finger
from drillbay.ui.text import warm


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
    ) -> None:
        self.panels: list[Panel] = []
        """All that is to be drawn, back to front."""
        self.ray_lengths: tuple[float | None, float | None] = (None, None)
        """For each hand, the distance to the card that its ray is on."""
        self.next_trainee = trainee
        """The name that goes with `HudAction.NEXT_TRAINEE`."""
        self.now: float | None = None
        """The display's clock, if there is one. Unlike the simulation's, it goes on at the end."""
        self._marks, self._spectator = tuple(marks), spectator
        self._say = say = words.Voice(language)
        trainee = trainee or plain(say.fill(words.NUMBERED_TRAINEE, 1))
        self._sim, self._trainee, self._kind = sim, trainee, kind

        texts = [*words.own_texts(), *words.texts_in((sim.pack, tuple(controls)))]
        if sim.mission:
            texts += [*words.texts_in(vars(phrases)), Text(string.ascii_letters + string.digits)]
        keys = " ".join(key for layout in Layout for row in layout.value for key in row)
        warm([*map(say, texts), trainee, keys, string.punctuation + "°±·—…"], say.rtl)

        facing = Facing.VIEWER if kind == "vr" else Facing.SCREEN
        self._fixtures = Fixtures(sim, say, trainee, facing)
        self._control_panels = ControlPanels(sim, say)
        self._tags = NameTags(sim, say, facing)
        self._callouts = HandCallouts(sim, say, facing, two_hands=kind != "desktop")
        self._instruments = InstrumentFaces(sim, say)
        self._lessons = LessonLabels(sim, say, facing) if sim.mission else None
        self._click = ClickTag(sim, say, facing) if sim.mission else None
        procedure = sim.pack.procedure
        wording = FacilityWording(sim.pack, procedure.layout, say) if procedure else None
        self._notices = Notices(sim.pack, say, wording)
        self._labels = ControllerLabels(say) if kind == "vr" else None
        self._strip = ControlStrip(say, controls) if kind == "desktop" and controls else None

        self._fingers = [Finger(touches=kind == "vr") for _ in range(2)]
        self._sides = {"vr": (0, 1), "desktop": (RIGHT,), "none": ()}[kind]
        self._head: Frame = sim.pack.scene.eyes, UPRIGHT
        self._menu_place = MenuPlace(head_locked=kind == "desktop")
        self._screen = Screen.NONE
        self._menu: Face | None = None
        self._entry = NameEntry(say, trainee)
        self._menu_down = self._bare_hands = False
        self._orders = self._instruments.first_orders()
        self._card_shows: object = None
        self._stacked: tuple[Face, ...] = ()
        self._stacked_for: tuple[Frame | None, bool] = None, False
        self._tossed = False
        self._cards: list[Panel] = []
        self._own = not spectator or kind == "none"
        """A screenshot shows the buttons that a trainee would have."""
        self.window = self._open_window()
        """In a mission it takes the place of the cards."""

    @property
    def paused(self) -> bool:
        return self._screen in (Screen.PAUSE, Screen.CONFIRM_RESTART)

    @property
    def typing(self) -> bool:
        return self._screen is Screen.NAME

    @property
    def menu_open(self) -> bool:
        return self._screen is not Screen.NONE

    def update(self, player: Input, typed: str = "") -> HudAction | None:
        """Call it once a frame, before `player` goes to the simulation: it may write to it."""
        # A sum is finite only if all of its terms are.
        if player.head_valid and math.isfinite(player.head.values.sum()):
            self._head = player.head.frame
        if player.left.valid or player.right.valid:
            self._bare_hands = any(hand.valid and hand.tracked for hand in player.hands)
        grips = self._sim.world.table(Grip)["held"]
        held = [grips.item(hand) for hand in self._sim.cast.hands]
        if self.window is None:
            self._update_cards()
        elif self.window.progress is not self._sim.progress:
            self.window = self._open_window()

        action = None
        if self._sides:
            for key in self._pressed(player, held, typed):
                action = action or self._choose(key)
            if not self._spectator:
                self._write(player)
        if self.window:
            fingers = () if self.menu_open else self._fingers
            now = self._sim.time if self.now is None else self.now
            self.window.update(self._head, fingers, held, now)
            self._cards = self.window.panels
        self._gather(player, held)
        return action

    def _open_window(self) -> Window | None:
        """A snapshot that is restored brings a new progress, which needs a new window."""
        if (progress := self._sim.mission) is None:
            return None
        whose = (self._say, self._trainee, self._marks)
        flat, spectator = self._kind != "vr", self._spectator
        return Window(self._sim, progress, *whose, flat=flat, spectator=spectator, again=self._own)

    def _update_cards(self) -> None:
        progress = self._sim.progress
        shows = (
            (progress, progress.index, progress.preparing, progress.hinted),
            (len(progress.answers), progress.result, self._bare_hands),
        )
        faces = self._stacked[:1]
        if shows != self._card_shows:
            self._card_shows = shows
            own = self._own
            if progress.result.outcome != "incomplete":
                faces = (result_card(progress, self._say, self._trainee, self._marks, own),)
            elif progress.step:
                pause = self._bare_hands and self._kind == "vr"
                faces = (step_card(progress, self._say, own, pause),)
        self._notices.update(progress, self._sim.time)
        faces += meter(self._sim, self._say) + self._notices.faces
        screen = None if self._kind == "vr" else self._head
        flights = self._sim.world.table(Flight)
        self._tossed = tossed = bool((flights["flying"] & flights["thrown"]).any())
        if (faces, (screen, tossed)) != (self._stacked, self._stacked_for):
            self._stacked, self._stacked_for = faces, (screen, tossed)
            self._cards = card_stack(self._sim.pack.scene, faces, screen, tossed)

    def _pressed(self, player: Input, held: list[int], typed: str) -> list[Hashable]:
        keys: list[Hashable] = []
        if self.typing:
            text, enter, _ = typed.partition("\n")
            keys += [*text, HudAction.NEXT_TRAINEE] if enter else text
        menu = self._menu_panels(player)[:1]
        for side in self._sides:
            finger, reach = self._fingers[side], math.inf if menu else self._reach(side, player)
            free = held[side] == NONE or self._sim.finished
            targets = menu or (self._cards[:1] if free else [])
            key = finger.update(player.hands[side], targets, reach)
            if key is not None and self.window and not menu:
                key = self.window.press(key, finger)
            if key is not None:
                keys.append(key)
            if menu:
                finger.claim()
        menu_down = player.left.menu or player.right.menu
        if menu_down and not self._menu_down:
            keys.append(Screen.PAUSE if self._screen is Screen.NONE else Screen.NONE)
        self._menu_down = menu_down
        return keys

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
        match key:
            case Screen():
                self._open(key)
            case Order():
                if not self._spectator:
                    self._orders.append(key)
                self._open(Screen.NONE)
            case str() | Layout():
                self._entry.press(key)
            case HudAction():
                if key is HudAction.NEXT_TRAINEE:
                    self.next_trainee = self._entry.name
                if key is HudAction.RECENTRE and self.window:
                    self.window.unpin()
                if key not in (HudAction.RECENTRE, HudAction.CALIBRATE_HEIGHT):
                    self._open(Screen.NONE)
                return key
        return None

    def _open(self, screen: Screen) -> None:
        if self._screen is Screen.NONE:
            self._menu_place.forget()
        self._screen, self._menu = screen, None
        if screen is Screen.PAUSE:
            headset, playing = self._kind == "vr", not self._sim.finished
            mission = self._sim.mission
            hint = phrases.learn(mission.rules.hints) if mission else words.HINT
            self._menu = menus.pause_menu(self._say, headset, playing, self._spectator, hint)
        elif screen is Screen.CONFIRM_RESTART:
            self._menu = menus.restart_question(self._say)
        elif screen is Screen.NAME:
            self._entry = NameEntry(self._say, self._trainee)
        for finger in self._fingers:
            finger.spot = None

    def _write(self, player: Input) -> None:
        for side in self._sides:
            self._fingers[side].hide_pull(player.hands[side])
        if self._orders and player.command == Command.NONE:
            player.command, player.argument = self._orders.pop(0)

    def _menu_panels(self, player: Input) -> list[Panel]:
        faces = self._entry.faces if self.typing else (self._menu,) if self._menu else ()
        return self._menu_place.panels(faces, self._head, player.rig.frame) if faces else []

    def _gather(self, player: Input, held: list[int]) -> None:
        fixtures, menu = self._fixtures, self._menu_panels(player)
        panels = fixtures.printed + fixtures.readings(self._head[0]) + self._control_panels.panels()
        panels += self._instruments.panels()
        cards, last = [] if menu else self._cards, bool(self._kind != "vr" or self.window)
        panels += fixtures.floating if last else cards + fixtures.floating
        spots = [finger.spot for finger in self._fingers]
        if not menu:
            panels += self._tags.panels(held) + self._callouts.panels(held)
            if self._lessons:
                panels += self._lessons.panels(self._head)
            if self._click:
                panels += self._click.panels()
            if self._labels:
                busy = [row != NONE or self._tossed for row in held]
                panels += self._labels.panels(player, self._head, busy, self._sim.time)
        if last:
            panels += cards
        if self.window and not menu:
            panels += self.window.toast_panels
        if self._strip and not self.typing:
            panels += self._strip.panels(self._head)
        panels += menu
        for finger in self._fingers:
            panels += finger.marks(dot=self._kind == "vr")
        self.panels = panels
        left, right = (spot.distance if spot and spot.by_ray else None for spot in spots)
        self.ray_lengths = (left, right)
