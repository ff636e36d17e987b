"""The scenario's tablet: what to do now, and where."""

from collections.abc import Sequence
from typing import NamedTuple

from drillbay.app.hud import words
from drillbay.app.hud.choices import Order, Screen, Switch
from drillbay.app.hud.facility import phrases
from drillbay.app.hud.facility.look import (
    BODY,
    CORNER,
    MARGIN,
    SMALL,
    TABLET,
    TITLE,
    Button,
    Column,
)
from drillbay.app.hud.facility.wording import FacilityWording, has_title
from drillbay.app.hud.words import Voice
from drillbay.components.input import Command
from drillbay.formats.facility.procedure import ProcedureStep, Reference
from drillbay.formats.scene import Text
from drillbay.records.wording import clock
from drillbay.scenario.procedure.progress import ProcedureProgress
from drillbay.ui import theme, widgets
from drillbay.ui.panel import Face
from drillbay.ui.sheet import END, Rect, Sheet, Style

_MOST_REFERENCES = 5
_URGENT = 10  # s


class Standing(NamedTuple):
    """What any tablet shows, besides the scenario."""

    room: str
    discovering: bool
    bare_hands: bool
    """They have no menu button."""


class Directions(NamedTuple):
    """What a guided trainee is told besides the step's own words."""

    room: str = ""
    """To go to."""
    door: str = ""
    """The room before that one, behind the next door."""
    handling: str = ""


class Tablet:
    def __init__(
        self, progress: ProcedureProgress, wording: FacilityWording, say: Voice, guided: bool
    ) -> None:
        self._progress, self._wording, self._say, self._guided = progress, wording, say, guided
        self._branches = any(step.branches for step in progress.procedure.steps)

    def face(self, standing: Standing, directions: Directions, own: bool) -> Face:
        """Only a trainee's `own` has Hint and Skip."""
        progress, say = self._progress, self._say
        column, step = Column(TABLET, say.rtl), progress.open
        if step is None:
            column.text(say(progress.pack.title) or progress.pack.id, Style(TITLE, bold=True))
            column.text(say(phrases.WALK_ROUND), Style(BODY))
            return foot(column, say, standing, progress.procedure.references)
        self._heading(column, step)
        self._task(column, step)
        if directions.room:
            way = say.fill(phrases.IT_IS_IN, directions.room)
            column.text(way, Style(BODY, theme.ACCENT, bold=True))
        door = directions.door and say.fill(phrases.BY_WAY_OF, directions.door)
        column.text(door or directions.handling, Style(BODY, theme.ACCENT), 75)
        if progress.hinted:
            column.signed("info", theme.WARN, self._hint(step), Style(BODY, theme.WARN), 130)
        buttons = []
        if own and self._guided and progress.procedure.hints and not progress.hinted:
            buttons.append(Button(Order(Command.HINT), say(words.HINT)))
        if own and step.optional:
            buttons.append(Button(Order(Command.SKIP), say(phrases.SKIP)))
        references = (*step.references, *progress.procedure.references)
        return foot(column, say, standing, references, buttons)

    def _heading(self, column: Column, step: ProcedureStep) -> None:
        """Branches jump, so a scenario that has them is told no total."""
        progress, say, row = self._progress, self._say, column.row(24)
        place = progress.index + 1, len(progress.procedure.steps)
        count = say.fill(words.STEP if self._branches else words.STEP_OF, *place)
        style = Style(SMALL, theme.ACCENT, bold=True)
        taken = column.sheet.measure(count, style) + 12
        column.sheet.label(count, row, style)
        rest = row._replace(x=row.x + taken, width=row.width - taken)
        column.sheet.label(say(progress.pack.title), rest, Style(SMALL, theme.MUTED, align=END))
        chips = (say(step.group), theme.TEXT), (say(phrases.OPTIONAL) * step.optional, theme.MUTED)
        column.chips([chip for chip in chips if chip[0]])

    def _task(self, column: Column, step: ProcedureStep) -> None:
        say, written, goal = self._say, step.step, step.step.goal
        title, body = say(written.title), say(written.instruction)
        if not has_title(written, self._progress.index + 1):
            title = "" if body else self._wording.instruction(goal)
        elif not body and self._guided and goal.kind not in ("visit", "wait"):
            # In an assessment, the title may be the question that this would answer.
            body = self._wording.instruction(goal)
        column.text(title, Style(TITLE, bold=True), 96)
        column.text(body, Style(BODY), 230)

    def _hint(self, step: ProcedureStep) -> str:
        hint, goal = step.step.hint, step.step.goal
        if hint or goal.target or goal.type:
            return self._say(hint or words.NO_HINT)
        return self._wording.instruction(goal)


def foot(
    column: Column,
    say: Voice,
    standing: Standing,
    references: Sequence[Reference],
    buttons: Sequence[Button] = (),
) -> Face:
    """Ends any tablet: what it refers to, the room, and the buttons."""
    column.rule()
    quiet = Style(SMALL, theme.MUTED)
    for each in references[:_MOST_REFERENCES]:
        column.text(say.fill(phrases.REFERENCES[each.kind], _brief(say, each.title)), quiet, 44)
    if len(references) > _MOST_REFERENCES:
        column.text(say.fill(phrases.MORE, len(references) - _MOST_REFERENCES), quiet)
    if standing.room:
        column.text(say.fill(phrases.YOU_ARE_IN, standing.room), quiet, 44)
    glow = theme.ACCENT if standing.discovering else theme.RAISED
    always = [
        Button(Switch.DISCOVERING, say(phrases.HOTSPOTS), glow),
        Button(Switch.HIDDEN, say(phrases.HIDE)),
        *[Button(Screen.PAUSE, say(words.PAUSE))] * standing.bare_hands,
    ]
    for row in [buttons, always] if len(buttons) + len(always) > 4 else [[*buttons, *always]]:
        column.buttons(row)
    return column.face()


def _brief(say: Voice, title: Text) -> str:
    """A scenario's guide may be given as its whole text."""
    text = " ".join(say(title).split())
    return text if len(text) <= 80 else f"{text[:79]}…"


def countdown(left: int, allowed: float, say: Voice) -> Face:
    """A strip that hangs under the tablet. `left` is in whole seconds."""
    sheet, height = Sheet(TABLET, say.rtl), 36.0
    color = theme.BAD if left <= _URGENT else theme.WARN
    sheet.label(say(phrases.TIME_LEFT), Rect(MARGIN, 0, 90, height), Style(SMALL, theme.MUTED))
    bar = Rect(MARGIN + 94, height / 2 - 4, TABLET - 2 * MARGIN - 164, 8)
    sheet.box(bar, theme.RAISED, 4)
    if left:
        sheet.box(bar._replace(width=bar.width * left / max(allowed, left)), color, 4)
    figures = Rect(TABLET - MARGIN - 64, 0, 64, height)
    sheet.label(clock(left), figures, Style(TITLE, color, True, END))
    widgets.card(sheet, height, CORNER)
    return sheet.face(height, (TABLET / 2, 0))
