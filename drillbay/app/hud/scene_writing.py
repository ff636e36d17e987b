"""All that is written on things in the scene, or floats beside them."""

from drillbay.app.hud.callouts import HandCallouts, NameTags
from drillbay.app.hud.click_tag import ClickTag
from drillbay.app.hud.control_panels import ControlPanels
from drillbay.app.hud.fixtures import Fixtures
from drillbay.app.hud.instruments import InstrumentFaces
from drillbay.app.hud.lesson_labels import LessonLabels
from drillbay.app.hud.team.roster import Roster
from drillbay.app.hud.team.tags import HeadTags
from drillbay.app.hud.words import Voice
from drillbay.kernels.rotation import Frame
from drillbay.sim.simulation import Simulation
from drillbay.ui.panel import Facing, Panel


class SceneWriting:
    def __init__(
        self,
        sim: Simulation,
        say: Voice,
        trainee: str,
        kind: str,
        roster: Roster | None,
        spectator: bool,
    ) -> None:
        facing = Facing.VIEWER if kind == "vr" else Facing.SCREEN
        self.fixtures = Fixtures(sim, say, trainee, facing)
        self._control_panels = ControlPanels(sim, say)
        self._tags = None if sim.procedure else NameTags(sim, say, facing)
        self._callouts = HandCallouts(sim, say, facing, two_hands=kind != "desktop")
        self.instruments = InstrumentFaces(sim, say)
        self._lessons = LessonLabels(sim, say, facing) if sim.mission else None
        self._click = ClickTag(sim, say, facing) if sim.mission else None
        # A screenshot is taken by no viewer, and so shows no head of this seat's.
        self._heads = HeadTags(roster, facing, spectator and kind != "none") if roster else None

    def lasting(self, head: Frame, busy: bool) -> list[Panel]:
        """What stays while a menu is open. In a `busy` frame, readings are left as they are."""
        panels = self.fixtures.printed + self.fixtures.readings(head[0], busy)
        panels += self._control_panels.panels() + self.instruments.panels()
        return panels + self._heads.panels(head[0]) if self._heads else panels

    def about_the_work(self, head: Frame, held: list[int]) -> list[Panel]:
        panels = self._tags.panels(held) if self._tags else []
        panels += self._callouts.panels(held)
        if self._lessons:
            panels += self._lessons.panels(head)
        if self._click:
            panels += self._click.panels()
        return panels
