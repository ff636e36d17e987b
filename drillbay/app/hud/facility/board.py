"""Chooses a facility's panels for one frame, and lays a face out again only when it has changed."""

import math
from collections.abc import Callable, Hashable, Sequence

from drillbay.app.hud.choices import Fold, Order, Page, Switch
from drillbay.app.hud.credit import credit_of
from drillbay.app.hud.facility import banners, inventory_bar, phrases
from drillbay.app.hud.facility.build_card import BuildCard
from drillbay.app.hud.facility.handling import how_to_handle
from drillbay.app.hud.facility.labels import FloatingLabels, PointedNames
from drillbay.app.hud.facility.look import BANNER
from drillbay.app.hud.facility.places import HeadsetPlaces, Shown, WindowPlaces, WristPlace
from drillbay.app.hud.facility.result import ResultCard
from drillbay.app.hud.facility.rooms import Whereabouts
from drillbay.app.hud.facility.tablet import Directions, Standing, Tablet, countdown
from drillbay.app.hud.facility.ticket import ticket_card
from drillbay.app.hud.facility.wording import FacilityWording
from drillbay.app.hud.notices import Notices
from drillbay.app.hud.team.news import news_of
from drillbay.app.hud.team.phrases import HOLDER
from drillbay.app.hud.team.roster import Roster
from drillbay.app.hud.words import Voice
from drillbay.components.collider import Collider
from drillbay.components.input import Command, Input
from drillbay.components.pose import Pose
from drillbay.formats.facility.layout import Space
from drillbay.formats.scene import Text
from drillbay.kernels.rotation import Frame
from drillbay.kernels.vector import Vec, mix, vec
from drillbay.render.presence import carries, is_guided, left_to
from drillbay.scenario.procedure.branching import time_allowed
from drillbay.scenario.procedure.progress import ProcedureProgress
from drillbay.sim.directions import next_door, space_at, spot_of_work
from drillbay.sim.simulation import Simulation
from drillbay.ui.panel import Face, Facing, Panel
from drillbay.ui.pointing import Finger

_NARRATION_IN_A_WINDOW = 620.0


class _Kept:
    """One face, for as long as what it shows is the same."""

    def __init__(self) -> None:
        self._shows: object = None
        self.faces: tuple[Face, ...] = ()

    def __call__(self, shows: object, draw: Callable[[], Face]) -> tuple[Face, ...]:
        if shows != self._shows:
            self._shows, self.faces = shows, (draw(),)
        return self.faces


class Board:
    def __init__(
        self,
        sim: Simulation,
        progress: ProcedureProgress,
        say: Voice,
        trainee: str,
        marks: Sequence[str],
        switches: set[Switch],
        *,
        vr: bool,
        own: bool,
        foot: float,
        roster: Roster | None,
    ) -> None:
        """Only a trainee's `own` has the buttons that reach the simulation."""
        self.progress = progress
        self.panels: list[Panel] = []
        self.targets: list[Panel] = []
        """Those that have buttons."""
        self.busy = False
        """It has laid out the tablet or chosen labels in this frame. A teleport makes these and the
        equipment's faces stale at once, and together they would be too much for one frame."""
        self._floating: list[Panel] = []
        self._sim, self._say, self._credit = sim, say, (trainee, marks, own, roster)
        self._inventory = sim.inventory if carries(sim) else None
        names = [say.fill(HOLDER, s.name, s.role.label) for s in roster.seats] if roster else []
        self._authors = names or [trainee]
        self._own, self._switches = own, switches
        self._guided = guided = sim.difficulty == "guided"
        procedure, layout = progress.procedure, progress.procedure.layout
        self._wording = wording = FacilityWording(sim.pack, layout, say)
        self._tablet = Tablet(progress, wording, say, guided)
        self._build = BuildCard(progress, progress.grade, say) if progress.grade else None
        self._result = ResultCard(progress, wording, say)
        self._notices = Notices(sim.pack, say, wording, banners.notice_card, news_of(roster))
        self._whereabouts = Whereabouts(layout)

        facing = Facing.VIEWER if vr else Facing.SCREEN
        labelled = layout.labels and guided and procedure.hints
        self._labels = FloatingLabels(sim, progress, say, facing) if labelled else None
        self._pointed = PointedNames(sim, say, facing)
        self._headset = HeadsetPlaces(say.rtl, sim.pack.scene.floorplan) if vr else None
        self._window, self._wrist = WindowPlaces(say.rtl, foot), WristPlace()

        self._pages = {"build": self._build.first_page if self._build else 0, "notes": 0, "path": 0}
        self._folded = self._drafting = self._dismissed = False
        self._notes_seen, self._in_use = 0, ""
        self._told_in_view: object = None
        """The narration that was up while the tablet was. Hiding that hides this too."""
        self._ended: float | None = None
        """When the scenario ended, on the display's clock."""
        self._kept = {name: _Kept() for name in ("tablet", "time", "ticket", "told", "carried")}
        self._wrist_panels: list[Panel] = []

    @property
    def takes_notes(self) -> bool:
        return self._own and self.progress.procedure.ticket is not None and not self._sim.finished

    def fit(self, fov: tuple[float, float, float, float]) -> None:
        self._window.fit(fov)

    def press(self, key: Hashable) -> Hashable | None:
        """Gives back a key that is not its own."""
        if isinstance(key, Page):
            self._pages[key.of] = key.number
        elif key is Fold.TICKET:
            self._folded = not self._folded
        elif key == Order(Command.DISMISS) and self._sim.finished:
            self._dismissed = True
        else:
            return key
        return None

    def update(
        self,
        player: Input,
        head: Frame,
        fingers: Sequence[Finger],
        now: float,
        bare_hands: bool,
        typing: bool,
        draft: str,
    ) -> None:
        """`now` is the display's time. `draft` is a note that has yet to be added."""
        self._drafting, tablet = bool(draft), self._kept["tablet"].faces
        carried = self._carried()
        shown = self._shown(self._time(now), bare_hands)
        self.busy = self._kept["tablet"].faces is not tablet
        if typing:
            shown, carried = Shown((), (), (), shown.cue, (), shown.notices, (), True), ()
        if self._headset is None:
            self.panels = self._window.panels(shown._replace(bar=carried), head)
        else:
            spots = [finger.spot.panel for finger in fingers if finger.spot]
            at_wrist = any(panel in self._wrist_panels for panel in spots)
            face = carried[0] if carried else None
            self._wrist_panels = self._wrist.panels(face, player.left, head, at_wrist)
            read, still = bool(spots) and not at_wrist, Switch.STILL in self._switches
            panels = self._headset.panels(shown, head, player.rig.frame, now, read, still)
            self.panels = panels + self._wrist_panels
        self.targets = [panel for panel in self.panels if panel.face.hits]

    def labels(self, head: Frame, on_a_panel: bool) -> list[Panel]:
        """A ray that is `on_a_panel` names nothing behind it."""
        inventory = self._inventory
        offered = inventory.offered if inventory and not on_a_panel else ""
        pointed = self._pointed.panels(self._guided and not on_a_panel, offered)
        floating = self._labels.panels(head, self.busy) if self._labels else self._floating
        self.busy, self._floating = self.busy or floating is not self._floating, floating
        return floating + pointed

    def _time(self, now: float) -> float:
        """The simulation's, but it runs on after the end so that the last words fade."""
        if not self._sim.finished:
            return self._sim.time
        self._ended = now if self._ended is None else self._ended
        return self._sim.time + now - self._ended

    def _shown(self, time: float, bare_hands: bool) -> Shown:
        progress, hidden = self.progress, Switch.HIDDEN in self._switches
        self._notices.update(progress, time)
        told, notices = self._narration(time), self._notices.faces
        ticket = () if hidden else self._ticket()
        if self._sim.finished:
            page = self._pages["path"]
            result = self._kept["tablet"](
                page, lambda: self._result.face(page, credit_of(*self._credit))
            )
            return Shown((), ticket, result, (), told, notices)
        if hidden:
            fresh = (progress.narrative, progress.narrated) != self._told_in_view
            return Shown((), (), (), (), told if fresh else (), notices)
        if told:
            self._told_in_view = progress.narrative, progress.narrated
        tablet = self._tablet_face(bare_hands) + self._countdown(time)
        return Shown(tablet, ticket, (), self._cue(time), told, notices)

    def _tablet_face(self, bare_hands: bool) -> tuple[Face, ...]:
        progress, page = self.progress, self._pages["build"]
        x, _, z = self._sim.world.table(Pose)["position"][self._sim.cast.head].tolist()
        space, glows = self._whereabouts.at((x, z)), Switch.DISCOVERING in self._switches
        shows = progress.index, progress.hinted, len(progress.carried), self._in_use, page
        return self._kept["tablet"](
            (*shows, space, glows, bare_hands, left_to(self._sim)),
            lambda: self._draw_tablet(space, glows, bare_hands),
        )

    def _draw_tablet(self, space: Space | None, glows: bool, bare_hands: bool) -> Face:
        room = self._wording.room
        if self._headset:
            self._headset.work = self._middle_of_work()
        standing = Standing(room(space.zone) if space else "", glows, bare_hands)
        if self._build:
            return self._build.face(standing, self._pages["build"])
        directions = self._directions(space, bare_hands) if self._guided else Directions()
        return self._tablet.face(standing, directions, self._own)

    def _directions(self, here: Space | None, bare_hands: bool) -> Directions:
        sim, progress, room = self._sim, self.progress, self._wording.room
        layout, spot = progress.procedure.layout, spot_of_work(sim, progress)
        there = spot and space_at(layout, spot)
        if there and there is not here and is_guided(sim):
            way = here and next_door(layout, here, there)
            between = way and way[1] is not there and room(way[1].zone)
            return Directions(room(there.zone), between or "")
        if bare_hands or not self._own:
            return Directions()
        vr = self._headset is not None
        return Directions(handling=how_to_handle(sim, progress.goal, self._say, vr))

    def _middle_of_work(self) -> Vec | None:
        sim, goal = self._sim, self.progress.goal
        if not (goal and goal.target and spot_of_work(sim, self.progress)):
            return None
        box = sim.world.view(sim.cast.rows[goal.target], Collider)
        return mix(vec(box.low), vec(box.high), 0.5) if box.count else None

    def _countdown(self, time: float) -> tuple[Face, ...]:
        step = self.progress.open
        if step is None or (allowed := time_allowed(step)) is None:
            return ()
        left = max(math.ceil(allowed - (time - self.progress.started) - 1e-6), 0)
        return self._kept["time"]((left, allowed), lambda: countdown(left, allowed, self._say))

    def _ticket(self) -> tuple[Face, ...]:
        ticket, notes = self.progress.procedure.ticket, self.progress.notes
        if ticket is None:
            return ()
        if len(notes) != self._notes_seen:
            self._notes_seen, self._pages["notes"] = len(notes), 0
        page = None if self._folded else self._pages["notes"]
        offer = phrases.GO_ON_WRITING if self._drafting else phrases.ADD_NOTE
        offer = offer if self.takes_notes else Text()
        return self._kept["ticket"](
            (len(notes), page, offer),
            lambda: ticket_card(ticket, notes, self._say, self._authors, page, offer),
        )

    def _cue(self, time: float) -> tuple[Face, ...]:
        step = self.progress.open
        if not (step and step.audio and step.audio.message):
            return ()
        phase = (time - self.progress.started) / banners.FLASH_SECONDS % 1.0
        lit = phase < 0.5 and Switch.STILL not in self._switches
        return (banners.visual_cue(step.audio, lit, self._say),)

    def _narration(self, time: float) -> tuple[Face, ...]:
        told, opacity = self.progress.narrative, self.progress.narrative_opacity(time)
        if told is None or opacity <= 0.0 or self._dismissed:
            return ()
        width = BANNER if self._headset else _NARRATION_IN_A_WINDOW
        closes = told.stop == "dismissable" and self._own
        return self._kept["told"](
            (told, opacity),
            lambda: banners.faded(banners.narration(told, width, closes, self._say), opacity),
        )

    def _carried(self) -> tuple[Face, ...]:
        inventory = self._inventory
        if inventory is None or self._sim.finished or not (slots := inventory.slots):
            return ()
        self._in_use = id = inventory.in_use
        in_use = slots.index(id) if id in slots else -1
        draw = inventory_bar.wrist_list if self._headset else inventory_bar.bar
        names = map(self._wording.equipment.unit, slots)
        return self._kept["carried"]((slots, in_use), lambda: draw([*names], in_use, self._say.rtl))
