"""Which pane and page the window shows, and the face that has them."""

from collections.abc import Sequence

from drillbay.app.hud import words
from drillbay.app.hud.choices import Order
from drillbay.app.hud.credit import credit_of
from drillbay.app.hud.team.duties import awaited
from drillbay.app.hud.team.news import news_of
from drillbay.app.hud.team.phrases import WAITING_FOR
from drillbay.app.hud.team.roster import Roster
from drillbay.app.hud.window import chrome, look, pages, phrases
from drillbay.app.hud.window.debrief import Debrief
from drillbay.app.hud.window.keys import Ask, Handle, Key, Pane, Read, Unfold
from drillbay.app.hud.window.look import Button
from drillbay.app.hud.window.messages import phase_count
from drillbay.app.hud.window.meter import METER_ROOM
from drillbay.app.hud.window.pages import Contents
from drillbay.app.hud.window.reference import reading, shelf
from drillbay.app.hud.window.steps import Steps, skip_question
from drillbay.app.hud.window.team import solo, together
from drillbay.app.hud.words import Voice
from drillbay.components.input import Command
from drillbay.formats.mission import Task
from drillbay.formats.scene import Color, Text
from drillbay.formats.schema2.wording import PLACEHOLDER
from drillbay.render.presence import may
from drillbay.scenario.mission.commands import SIGHTS
from drillbay.scenario.mission.progress import MissionProgress
from drillbay.sim.simulation import Simulation
from drillbay.ui import theme
from drillbay.ui.panel import Face

_LEAST_ROOM = 300.0


class Pager:
    def __init__(
        self,
        sim: Simulation,
        progress: MissionProgress,
        say: Voice,
        whose: tuple[str, Sequence[str], bool],
        roster: Roster | None,
    ) -> None:
        """`whose` is the trainee, the marks, and whether the debrief may offer another attempt."""
        self._sim, self._progress, self._say = sim, progress, say
        self._whose, self._roster = whose, roster
        self._steps = Steps(sim, progress, say, roster)
        self._has_placeholders = bool(PLACEHOLDER.search(progress.pack.source.text))
        self.pane, self.minimised, self._page = Pane.STEPS, False, 0
        self.tab: int | None = None
        """The one that is being read, in the Reference pane."""
        self.meter_top: float | None = None
        """How far down the face the meter of a turn belongs, if it does."""
        self.phase, self._task, self._unfolded = progress.phase, progress.task, progress.task
        self._closer: Task | None = None
        self._sought = False
        self._height = 0.0
        self._debrief: Debrief | None = None
        for tab in progress.mission.tabs:
            reading(tab, say)  # so that no frame waits for a long text

    @property
    def team(self) -> object:
        """It changes with all that the open pane shows of the players."""
        roster = self._roster
        return (roster.seats, roster.microphone) if roster and self.pane is Pane.TEAM else None

    def press(self, key: Key) -> None:
        match key:
            case Pane():
                self.pane, self.tab, self._page, self._closer = key, None, 0, None
            case Ask(number):
                self.press(Pane.SKIP_QUESTION)
                self._closer = self._progress.phase.tasks[number - 1]
            case Read(tab):
                self.pane, self.tab, self._page = Pane.REFERENCE, tab, 0
            case Unfold(number):
                self._unfolded, self._sought = self._progress.phase.tasks[number - 1], True
            case Handle.EARLIER_PAGE | Handle.LATER_PAGE:
                self._page += 1 if key is Handle.LATER_PAGE else -1
            case Handle.MINIMISE | Handle.RESTORE:
                self.minimised = key is Handle.MINIMISE

    def catch_up(self) -> None:
        """Whoever is reading is left to read, whatever has happened to the phase."""
        progress = self._progress
        if self._debrief is None and self._sim.finished:
            roster = self._roster
            whose = credit_of(*self._whose, roster), news_of(roster)
            self._debrief = Debrief(progress, self._sim.events, self._say, *whose)
            self.minimised = False
            self.press(Pane.RESULT)
        moved_on = progress.phase is not self.phase
        if self.pane is Pane.SKIP_QUESTION and (moved_on or not progress.left_undone):
            self.press(Pane.STEPS)
        if moved_on or progress.task is not self._task:
            self.phase, self._task, self._unfolded = progress.phase, progress.task, progress.task
            self._page = 0 if self.pane is Pane.STEPS else self._page

    def pill(self) -> Face:
        progress, say = self._progress, self._say
        if self._debrief:
            text = f"{say(phrases.DEBRIEF)}: {say(words.OUTCOMES[progress.result.outcome])}"
        elif (task := progress.task) and self._roster and not may(self._sim, task.permit):
            text = say.fill(WAITING_FOR, awaited(self._roster, task.permit), task.label)
        else:
            text = say.fill(phrases.NEXT, task.label) if task else say(phrases.NEXT_PHASE)
        return chrome.pill(text, say.rtl)

    def face(self, pinned: bool, engine_on: bool, turning: Task | None) -> Face:
        if self.minimised:
            pill = self.pill()
            self.meter_top = look.GAP - pill.bounds.bottom
            return pill
        contents = self._contents(turning)
        head = [*self._top(pinned, engine_on), look.space(look.GAP / 2), *contents.head]
        taken = pages.height_of(head) + chrome.FOOT
        dealt = pages.paged(contents, max(look.TALLEST - taken, _LEAST_ROOM))
        if self._sought:
            rows = contents.headings.values()
            self._page = next((n for n, p in enumerate(dealt) if any(r in p for r in rows)), 0)
        self._page, self._sought = max(0, min(self._page, len(dealt) - 1)), False
        blocks = head + dealt[self._page]
        has_meter = METER_ROOM in blocks
        self.meter_top = pages.height_of(blocks[: blocks.index(METER_ROOM)]) if has_meter else None
        # The foot stays where it is from page to page, and when a question replaces the steps.
        least = self._height if self.pane is Pane.SKIP_QUESTION else 0.0
        self._height = max(least, taken + max(map(pages.height_of, dealt)))
        foot = chrome.foot(contents.buttons, self._page, len(dealt), self._say.rtl)
        return pages.joined(look.glass(self._height), blocks, foot)

    def _contents(self, turning: Task | None) -> Contents:
        progress, say = self._progress, self._say
        if self._debrief:
            return self._debrief.review if self.pane is Pane.REVIEW else self._debrief.result
        match self.pane:
            case Pane.SKIP_QUESTION:
                return skip_question(progress, say, self._closer)
            case Pane.REFERENCE if self.tab is not None:
                return reading(progress.mission.tabs[self.tab], say)
            case Pane.REFERENCE:
                return shelf(progress, say, self._has_placeholders)
            case Pane.TEAM if self._roster:
                return together(progress, self._roster)
            case Pane.TEAM:
                return solo(progress, say, self._whose[0])
        return self._steps.contents(self._unfolded, turning)

    def _top(self, pinned: bool, engine_on: bool) -> list[Face]:
        progress, say, played = self._progress, self._say, self._progress.mission.played
        reached = played.index(progress.phase)
        switches: tuple[Button, ...] = ()
        if self._debrief:
            title, reached = say(phrases.DEBRIEF), reached + (progress.failure is None)
            review = say.fill(phrases.REVIEW, self._debrief.mistakes)
            panes = {Pane.RESULT: say(phrases.RESULT), Pane.REVIEW: review}
        else:
            title, switches = phase_count(progress, progress.phase.id, say), self._views(engine_on)
            panes = {pane: say(text) for pane, text in _PANES.items()}
        shown = self.pane if self.pane in panes else Pane.STEPS
        tabs = tuple(Button(p, text, _lit(p is shown, theme.TEXT)) for p, text in panes.items())
        return [
            chrome.bar(title, pinned, reached, len(played), bool(progress.failure), say),
            chrome.tabs(tabs, say.rtl),
            *([chrome.switches(switches, say.rtl)] if switches else []),
        ]

    def _views(self, engine_on: bool) -> tuple[Button, ...]:
        effects, now, say = self._progress.mission.effects, self._progress.sight, self._say
        xray, row = effects.xray, []
        sights = {"xray": phrases.XRAY} if xray and (xray.hide or xray.path) else {}
        sights |= {"cutaway": phrases.CUTAWAY} if xray and xray.show else {}
        for number, sight in enumerate(SIGHTS):
            if sight in sights:
                key = Order(Command.VIEW, 0 if sight == now else number)
                row.append(Button(key, say(sights[sight]), _lit(sight == now, theme.ACCENT)))
        if effects.engine and effects.engine.control:
            lamp = _lit(engine_on, theme.WARN)
            row.append(Button(Order(Command.ENGINE), say(phrases.ENGINE), lamp))
        return tuple(row)


_PANES: dict[Pane, Text] = {
    Pane.STEPS: phrases.STEPS,
    Pane.REFERENCE: phrases.REFERENCE,
    Pane.TEAM: phrases.TEAM,
}


def _lit(on: bool, color: Color) -> Color:
    return color if on else theme.RAISED
