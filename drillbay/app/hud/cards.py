"""A drill's stack of cards: the step or the result, then its meter and the notices."""

from collections.abc import Sequence

from drillbay.app.hud.credit import credit_of
from drillbay.app.hud.meter import meter
from drillbay.app.hud.notices import Notices
from drillbay.app.hud.placement import card_stack
from drillbay.app.hud.result_card import result_card
from drillbay.app.hud.step_card import step_card
from drillbay.app.hud.team.news import news_of
from drillbay.app.hud.team.roster import Roster
from drillbay.app.hud.words import Voice
from drillbay.components.flight import Flight
from drillbay.kernels.rotation import Frame
from drillbay.sim.simulation import Simulation
from drillbay.ui.panel import Face, Panel


class Cards:
    def __init__(
        self,
        sim: Simulation,
        say: Voice,
        trainee: str,
        marks: Sequence[str],
        own: bool,
        roster: Roster | None,
    ) -> None:
        """Only a trainee's `own` have the buttons that reach the simulation."""
        self.panels: list[Panel] = []
        self.tossed = False
        """Something that was thrown is in the air."""
        self._sim, self._say, self._trainee, self._marks, self._own = sim, say, trainee, marks, own
        self._notices = Notices(sim.pack, say, news=news_of(roster))
        self._roster = roster
        self._shows: object = None
        self._stacked: tuple[Face, ...] = ()
        self._stacked_for: tuple[Frame | None, bool] = None, False

    def update(self, screen: Frame | None, bare_hands: bool) -> None:
        """`screen` is the head of a flat display."""
        progress = self._sim.progress
        shows = (
            (progress, progress.index, progress.preparing, progress.hinted, progress.redoing),
            (len(progress.answers), progress.result, bare_hands),
        )
        faces = self._stacked[:1]
        if shows != self._shows:
            self._shows = shows
            if progress.result.outcome != "incomplete":
                credit = credit_of(self._trainee, self._marks, self._own, self._roster)
                faces = (result_card(progress, self._say, credit),)
            elif progress.step:
                faces = (step_card(progress, self._say, self._own, bare_hands),)
        self._notices.update(progress, self._sim.time)
        faces += meter(self._sim, self._say) + self._notices.faces
        flights = self._sim.world.table(Flight)
        self.tossed = tossed = bool((flights["flying"] & flights["thrown"]).any())
        if (faces, (screen, tossed)) != (self._stacked, self._stacked_for):
            self._stacked, self._stacked_for = faces, (screen, tossed)
            self.panels = card_stack(self._sim.pack.scene, faces, screen, tossed)
