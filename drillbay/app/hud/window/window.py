"""The window from frame to frame. In one where nothing has changed, it makes nothing."""

import math
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from drillbay.app.hud.choices import Order
from drillbay.app.hud.team.news import news_of
from drillbay.app.hud.team.roster import Roster
from drillbay.app.hud.window import burst, chrome
from drillbay.app.hud.window.cover import Cover
from drillbay.app.hud.window.keys import Handle, Key, Pane, Read
from drillbay.app.hud.window.look import WIDTH
from drillbay.app.hud.window.meter import meter, turning
from drillbay.app.hud.window.pager import Pager
from drillbay.app.hud.window.places import RoomPlace, ScreenPlace
from drillbay.app.hud.window.toasts import Toasts
from drillbay.app.hud.words import Voice
from drillbay.components.input import Command
from drillbay.components.pick import Button
from drillbay.components.pose import Pose
from drillbay.formats.mission import Task
from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import Frame, to_local, to_world
from drillbay.kernels.vector import Vec, distance
from drillbay.scenario.mission.progress import MissionProgress
from drillbay.scenario.stage import Stage
from drillbay.sim.simulation import Simulation
from drillbay.ui import theme
from drillbay.ui.panel import ON_TOP, Panel
from drillbay.ui.pointing import Finger, Spot

_CONSIDER_SECONDS = 0.2
_GIVE_WAY_SECONDS = 0.6
"""After which it leaves a new task's things clear, though the cursor that it blocks is on it."""
_READING_SECONDS = 3.0
"""For which a spectator is shown a tab that the trainee opened."""
_DOUBLE_CLICK, _SAME_SPOT = 0.3, 12.0  # s, and units of the face
_DRAGGED = 0.02  # m
_LEAD, _LEAD_AT_HAND = 0.35, 0.004
"""Equipment that stands just where the window is does not hide it. A finger close to it does."""
_AT_HAND = 0.12  # m round the window


class _Drag(NamedTuple):
    finger: Finger
    spot: Spot
    start: Vec


class Window:
    def __init__(
        self,
        sim: Simulation,
        progress: MissionProgress,
        say: Voice,
        trainee: str,
        marks: Sequence[str],
        *,
        flat: bool,
        spectator: bool,
        again: bool,
        roster: Roster | None,
    ) -> None:
        self.progress = progress
        self.panels: list[Panel] = []
        """The first has the buttons."""
        self.toast_panels: list[Panel] = []
        self._sim, self._say, self._spectator = sim, say, spectator
        self._pager = Pager(sim, progress, say, (trainee, marks, again), roster)
        self._toasts = Toasts(progress, say, news_of(roster))
        self._cover = Cover(sim)
        self._place = (ScreenPlace if flat else RoomPlace)(self._cover, say.rtl)
        engine, mode = progress.mission.effects.engine, progress.mission.mode
        self._engine = sim.cast.rows[engine.control] if engine and engine.control else NONE
        self._allowed = round(60 * mode.minutes) if mode.time_pressure and mode.minutes else None
        self._state: object = None
        self._shown: object = None
        self._toasts_shown: object = None
        self._revision = self._events_seen = self._second = -1
        self._face = self._clock_face = self._pager.pill()
        self._needed: list[int] = []
        """The next task's things, in the order in which they are wanted."""
        self._turning: Task | None = None
        self._stage = Stage(sim.world, sim.cast)
        self._now = self._considered = self._reading_until = self._phase_ended = -math.inf
        self._gives_way_at = math.inf
        self._finished_at: float | None = None
        self._at_hand = self._lost = False
        self._drag: _Drag | None = None
        self._answered: tuple[float, float, float] = (-math.inf, 0.0, 0.0)
        self._play_area: tuple[float, float] | None = None
        burst.pictures()

    def fit(self, fov: tuple[float, float, float, float]) -> None:
        """To a flat screen's field of view, as an `Eye` gives it."""
        if isinstance(self._place, ScreenPlace):
            self._place.spread = math.tan(fov[1]), math.tan(fov[2])

    def compare_play_area(self, area: tuple[float, float]) -> None:
        if area != self._play_area:
            self._play_area = area
            self._toasts.compare_play_area(area, self._sim.time)

    def unpin(self) -> None:
        if self._place.pinned:
            self._place.unpin()

    def press(self, key: Hashable, finger: Finger) -> Hashable | None:
        """Returns what is left for the simulation or the menus to do."""
        spot, place = finger.spot, self._place
        assert spot is not None
        if self._pager.phase is not self.progress.phase:
            return None  # The buttons number the tasks of a phase that has just ended.
        if self._finished_at is not None and 0.0 < self._now - self._finished_at < _DOUBLE_CLICK:
            return None  # "Quit" may have just come to be where "Finish" was.
        if isinstance(key, Order) and key.command in (Command.TASK, Command.ADVANCE):
            # An answer moves the rows, so the second click of two would answer another task.
            (then, x, y), self._answered = self._answered, (self._now, spot.x, spot.y)
            twice = self._now - then < _DOUBLE_CLICK
            return None if twice and math.hypot(spot.x - x, spot.y - y) < _SAME_SPOT else key
        if not isinstance(key, Key):
            return key
        if self._lost or (key is Handle.PIN and place.pinned):
            place.unpin()
        elif key is Handle.PIN:
            place.pinned = True
        elif key is Handle.BAR and finger.pulled:
            self._drag = _Drag(finger, spot, place.frame[0])
        self._pager.press(key)
        self._state, self._lost, self._reading_until = None, False, -math.inf
        return Order(Command.TAB, key.tab) if isinstance(key, Read) else None

    def update(self, head: Frame, fingers: Sequence[Finger], held: list[int], now: float) -> None:
        """`now` is in seconds on a clock that goes on when the simulation has ended."""
        sim, progress, place = self._sim, self.progress, self._place
        seconds, self._now, time = min(max(now - self._now, 0.0), 0.1), now, sim.time
        if progress.revision != self._revision:
            self._catch_up()
        if time >= self._reading_until > 0.0:
            self._pager.press(Pane.STEPS)
            self._state, self._reading_until = None, -math.inf
        if self._drag:
            self._carry(head, self._drag)
        engine_on = self._engine != NONE and bool(sim.world.table(Button)["on"][self._engine])
        if (state := (self._revision, place.pinned, engine_on, self._pager.team)) != self._state:
            self._state, self._face = state, self._pager.face(*state[1:3], self._turning)
            place.height = -self._face.bounds.bottom

        considers = not 0.0 <= now - self._considered < _CONSIDER_SECONDS
        if considers:
            self._consider(head, fingers, held)
        place.follow(head, seconds)
        self._show(head, time)
        self._show_toasts(head, time, considers)

    def _catch_up(self) -> None:
        sim, progress = self._sim, self.progress
        self._revision = progress.revision
        self._considered = -math.inf
        self._pager.catch_up()
        task = progress.demo[0] if progress.demo else progress.task
        names = (task.goal.tool, task.goal.target, task.goal.zone) if task else ()
        needed = [sim.cast.rows[name] for name in names if name in sim.cast.rows]
        if needed != self._needed and isinstance(self._place, ScreenPlace):
            self._gives_way_at = self._now + _GIVE_WAY_SECONDS
        self._needed, shown = needed, needed and (progress.demo or progress.rules.hints)
        work = sim.world.view(needed[-1], Pose).frame[0] if shown else None
        self._cover.show(work, opened=progress.sight != "normal")
        self._turning = turning(progress)
        if len(progress.began) > 1:
            self._phase_ended = progress.began[progress.phase.id]
        if sim.finished and self._finished_at is None:
            self._finished_at, self._drag, self._reading_until = self._now, None, -math.inf
            self._phase_ended = -math.inf if progress.failure else sim.time
            self._place.centre()
        elif self._spectator:
            self._follow_reader()

    def _follow_reader(self) -> None:
        """The log does not say when a tab was put away, but the next task done implies it."""
        events, progress = self._sim.events, self.progress
        for event in events[max(self._events_seen, len(events) - 16, 0) :]:
            task = progress.task_of(event)
            if event.type == "tabOpened" and progress.tab is not None:
                self._pager.press(Read(progress.tab))
                self._reading_until = event.t + _READING_SECONDS
            elif task and task.kind != "view" and self._reading_until > 0.0:
                self._reading_until = event.t
        self._events_seen = len(events)

    def _carry(self, head: Frame, drag: _Drag) -> None:
        finger, spot, place = drag.finger, drag.spot, self._place
        self._drag = drag if finger.pulled else None
        at = (spot.x * place.scale, spot.y * place.scale, 0.0 if spot.by_ray else spot.distance)
        origin, reach = (finger.origin, spot.distance) if spot.by_ray else (finger.tip, 0.0)
        frame = place.hold(head, origin, finger.direction, reach, at)
        held, was = to_world(frame, at), to_world((drag.start, spot.panel.frame[1]), at)
        if place.frame[0] != drag.start or distance(held, was) > _DRAGGED:
            place.frame, place.pinned = frame, True

    def _consider(self, head: Frame, fingers: Sequence[Finger], held: list[int]) -> None:
        place, self._considered = self._place, self._now
        if isinstance(place, ScreenPlace):
            self._lost = place.pinned and not self._drag and not place.in_view(head)
        else:
            free = (f for f, row in zip(fingers, held, strict=False) if f.valid and row == NONE)
            self._at_hand = any(self._is_near(finger.tip) for finger in free)
        # What is still to be fetched counts most, in case one place cannot clear it all.
        wanted = [row for row in (*self._needed, *self._needed[:1] * 2) if row not in held]
        self._cover.need(wanted + held)
        attended = self._at_hand or any(finger.spot for finger in fingers)
        if self._now >= self._gives_way_at and not any(finger.pulled for finger in fingers):
            attended, self._gives_way_at = False, math.inf
        if not place.pinned:
            place.consider(head, attended)

    def _is_near(self, tip: Vec) -> bool:
        place = self._place
        x, y, z = to_local(place.frame, tip)
        over = abs(x) < 0.5 * WIDTH * place.scale + _AT_HAND and -_AT_HAND < z < _LEAD
        return over and -place.height * place.scale - _AT_HAND < y < _AT_HAND

    def _show(self, head: Frame, time: float) -> None:
        place, pager = self._place, self._pager
        if (second := int(time)) != self._second:
            left = second if self._allowed is None else self._allowed - second
            hurry = self._allowed is not None and left < 60
            color = theme.BAD if left < 0 else theme.WARN if hurry else theme.TEXT
            self._second, self._clock_face = second, chrome.clock(left, color, self._say.rtl)
        over = 0.0 if self._finished_at is None else self._now - self._finished_at
        sparks = burst.burst(time + over - self._phase_ended)
        turned = meter(self._stage, self._turning, self._say) if self._turning else None
        lost = self._lost and head
        shown = (self._face, place.frame, self._clock_face, sparks, turned, self._at_hand, lost)
        if shown == self._shown:
            return
        self._shown, frame, scale = shown, place.frame, place.scale
        lead = _LEAD_AT_HAND if self._at_hand else _LEAD
        faces = [self._face]
        if not pager.minimised and self._finished_at is None:
            faces.append(self._clock_face)
        if isinstance(place, ScreenPlace):
            lead = ON_TOP
            if lost:
                faces, frame, turned = [pager.pill()], place.corner(head), None
        self.panels = [Panel(face, frame, scale, lead=lead, hides_guides=True) for face in faces]
        if turned and pager.meter_top is not None:
            below = to_world(frame, (0.0, -pager.meter_top * scale, 0.0)), frame[1]
            self.panels.append(Panel(turned, below, scale, lead=lead))
        if sparks:
            self.panels.append(Panel(sparks, frame, scale, lead=lead))

    def _show_toasts(self, head: Frame, time: float, considers: bool) -> None:
        toasts, place = self._toasts, self._place
        toasts.update(time)
        if (face := toasts.face) is None:
            self.toast_panels = []
            return
        last = self.toast_panels[0] if self.toast_panels else None
        fresh = last is None or last.face is not face
        shown = (head, place.frame) if isinstance(place, ScreenPlace) else None
        if fresh or considers or shown != self._toasts_shown:
            self._toasts_shown, frame = shown, place.toasts(head, -face.bounds.bottom, fresh)
            if last is None or fresh or frame != last.frame:
                self.toast_panels = [Panel(face, frame, place.scale, lead=ON_TOP)]
