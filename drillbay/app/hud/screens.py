"""Which menu or keyboard is open, and where it stands."""

from collections.abc import Hashable

from drillbay.app.hud import menus, words
from drillbay.app.hud.choices import HudAction, Microphone, NoteKey, Order, Screen, Switch
from drillbay.app.hud.controls import button_tables
from drillbay.app.hud.facility import note_entry
from drillbay.app.hud.facility import phrases as facility_phrases
from drillbay.app.hud.facility.note_entry import NoteEntry
from drillbay.app.hud.keyboard import Layout
from drillbay.app.hud.name_entry import NameEntry
from drillbay.app.hud.placement import MenuPlace
from drillbay.app.hud.team import cards, mark_entry
from drillbay.app.hud.team import phrases as team_phrases
from drillbay.app.hud.team.roster import Roster
from drillbay.app.hud.team.steering import steering
from drillbay.app.hud.window import phrases
from drillbay.app.hud.words import Voice
from drillbay.components.input import MOST_POINTS, Command
from drillbay.formats.scene import Text
from drillbay.kernels.rotation import Frame
from drillbay.render.presence import is_guided
from drillbay.scenario.drafts import CANCEL
from drillbay.sim.simulation import Simulation
from drillbay.ui.panel import Face, Panel

WRITING = (Screen.NOTE, Screen.MARK)
_UNASKED = (Screen.NONE, Screen.LOBBY, Screen.HOST_LOST, Screen.HOST_ENDED)
"""What shows while the player has opened nothing."""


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
        roster: Roster | None,
    ) -> None:
        self.screen = Screen.NONE
        self.name, self.note = NameEntry(say, trainee), NoteEntry(say)
        self._sim, self._say, self._trainee, self._switches = sim, say, trainee, switches
        self._button_map = button_tables(sim, walks)[2] if kind == "vr" else ()
        self._spectator, self._roster = spectator, roster
        self._status = roster.status if roster else None
        self._place = MenuPlace(head_locked=kind == "desktop")
        self._menu: Face | None = None
        self._points = 0
        self._resting = Screen.NONE
        self._listed: object = None
        """What the menu's rows depend on, of that which can change while a team's is open."""
        self.follow_the_run()

    def follow_the_run(self) -> None:
        """The lobby, its end and a host that is gone each close whatever else is open."""
        if not (self._roster and (status := self._status)):
            return
        listed, self._listed = self._listed, (self._roster.microphone, self._sim.finished)
        if self.screen is Screen.PAUSE and listed != self._listed:
            self.open(Screen.PAUSE)
        resting = Screen.LOBBY if status.waiting else Screen.NONE
        # A host that leaves after the end has taken nothing away.
        if (status.host_lost or 0 in status.away) and not self._sim.finished:
            resting = Screen.HOST_LOST if status.host_lost else Screen.HOST_ENDED
        if resting is not self._resting:
            self._resting = resting
            self.open(Screen.NONE)

    def open(self, screen: Screen) -> None:
        if self.screen in _UNASKED:
            self._place.forget()
        self.screen, self._menu = self._resting if screen is Screen.NONE else screen, None
        if screen is Screen.PAUSE:
            offers = [*self._company(), *self._aids(), *self._views()]
            self._menu = menus.pause_menu(self._say, self._button_map, offers, self._ends())
        elif screen is Screen.CONFIRM_RESTART:
            self._menu = menus.restart_question(self._say)
        elif screen is Screen.CONFIRM_LEAVE:
            self._menu = menus.leave_question(self._say, hosting=self._sim.seat == 0)
        elif screen is Screen.NAME:
            self.name = NameEntry(self._say, self._trainee)
        elif screen in WRITING:
            self.note.open(mark_entry.FORM if screen is Screen.MARK else note_entry.FORM)

    def write(self, key: str | Layout | NoteKey) -> list[Order]:
        """Takes a key of a note or of a mark, and gives what is to be sent."""
        said, orders = self.note.text, self.note.press(key)
        if self.screen is Screen.MARK and isinstance(key, NoteKey):
            if key is NoteKey.ADD:
                orders = [Order(Command.MARK, self._points)] if said or self._points else []
            self._points = 0
        if self._status and orders and not said:  # These cards may be newer than the seat's draft.
            return [Order(Command.TYPE, CANCEL), *orders]
        return orders

    def change_points(self, change: int) -> None:
        self._points = min(max(self._points + change, -MOST_POINTS), MOST_POINTS)

    def panels(self, head: Frame, rig: Frame) -> list[Panel]:
        return [] if self.screen is Screen.NONE else self._place.panels(self._faces(), head, rig)

    def _faces(self) -> tuple[Face, ...]:
        roster, say = self._roster, self._say
        match self.screen:
            case _ if self._menu:
                return (self._menu,)
            case Screen.NAME:
                return self.name.faces
            case Screen.MARK:
                return *self.note.faces, mark_entry.points_row(self._points, say)
            case Screen.HOST_LOST:
                return (cards.no_host(team_phrases.HOST_LOST, team_phrases.HOST_LOST_WHY, say),)
            case Screen.HOST_ENDED:
                return (cards.no_host(team_phrases.HOST_ENDED, team_phrases.HOST_ENDED_WHY, say),)
            case Screen.TEAM if roster:
                return (cards.team_card(roster.seats, steering(roster), roster.microphone, say),)
            case Screen.LOBBY if roster and self._status:
                places = roster.seats, len(self._status.seats), roster.free_roles()
                return (cards.lobby(self._sim.pack.title, *places, roster.microphone, say),)
        return self.note.faces

    @property
    def _playing(self) -> bool:
        return not self._sim.finished and self._resting is Screen.NONE

    def _company(self) -> list[tuple[Hashable, Text]]:
        if not (self._roster and self._status) or self._resting is not Screen.NONE:
            return []
        switch = team_phrases.SWITCH_MICROPHONE[self._roster.microphone]
        return [(Screen.TEAM, team_phrases.TEAM), (Microphone.SWITCH, switch)]

    def _aids(self) -> list[tuple[Hashable, Text]]:
        sim, hint, hints = self._sim, words.HINT, True
        if self._spectator or not self._playing:
            return []
        if sim.mission:
            hint, hints = phrases.learn(sim.mission.rules.hints), is_guided(sim)
        elif progress := sim.procedure:
            hints = bool(progress.open and progress.procedure.hints and sim.difficulty == "guided")
        return [*[(Order(Command.HINT), hint)] * hints, (Order(Command.RECALL), words.RECALL)]

    def _views(self) -> list[tuple[Hashable, Text]]:
        if self._sim.procedure is None:
            return []
        labels = facility_phrases.SWITCHES
        return [(switch, labels[switch][switch in self._switches]) for switch in Switch]

    def _ends(self) -> list[tuple[Hashable, Text]]:
        if self._status and self._playing:
            return [(Screen.CONFIRM_LEAVE, words.QUIT)]
        restart = Screen.CONFIRM_RESTART if self._playing else HudAction.RESTART
        again = not (self._spectator or self._roster)
        return [*[(restart, words.RESTART)] * again, (HudAction.QUIT, words.QUIT)]
