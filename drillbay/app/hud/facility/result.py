"""The card that ends a facility's scenario: its outcome, the path taken, and what was not met."""

from drillbay.app.hud import words
from drillbay.app.hud.choices import HudAction, Page, Screen
from drillbay.app.hud.credit import Credit
from drillbay.app.hud.facility import phrases
from drillbay.app.hud.facility.look import BODY, RESULT, SMALL, Button, Column, pager
from drillbay.app.hud.facility.wording import FacilityWording
from drillbay.app.hud.words import Voice
from drillbay.formats.scene import Color, Text
from drillbay.records.wording import clock
from drillbay.scenario.procedure.branching import unmet
from drillbay.scenario.procedure.progress import Outcome, ProcedureProgress
from drillbay.ui import theme, widgets
from drillbay.ui.direction import isolate
from drillbay.ui.figures import exact
from drillbay.ui.panel import Face
from drillbay.ui.sheet import END, Style

_VISITS_A_PAGE, _MOST_UNMET = 8, 3
_SIGNS: dict[Outcome, tuple[widgets.Icon, Color]] = {
    "completed": ("tick", theme.GOOD),
    "failed": ("cross", theme.BAD),
    "skipped": ("skip", theme.MUTED),
}


class ResultCard:
    def __init__(self, progress: ProcedureProgress, wording: FacilityWording, say: Voice) -> None:
        self._progress, self._wording, self._say = progress, wording, say

    def face(self, page: int, credit: Credit) -> Face:
        progress, say = self._progress, self._say
        column, passed = Column(RESULT, say.rtl), progress.result.outcome == "passed"
        color = theme.GOOD if passed else theme.BAD
        self._heading(column, "tick" if passed else "cross", color, credit)
        missed = unmet(progress)
        for id in missed[:_MOST_UNMET]:
            column.text(
                say.fill(phrases.UNMET, self._wording.title(id)), Style(BODY, theme.BAD), 44
            )
        if len(missed) > _MOST_UNMET:
            column.text(say.fill(phrases.MORE, len(missed) - _MOST_UNMET), Style(BODY, theme.BAD))
        column.rule()
        self._path(column, page)
        buttons = [
            Button(HudAction.RESTART, say(words.RESTART)),
            Button(Screen.NAME, say(words.NEXT_TRAINEE), theme.ACCENT),
        ]
        column.buttons([*buttons * credit.again, Button(HudAction.QUIT, say(words.QUIT))])
        return column.face(color)

    def _heading(self, column: Column, sign: widgets.Icon, color: Color, credit: Credit) -> None:
        progress, say, sheet, row = self._progress, self._say, column.sheet, column.row(50)
        widgets.icon(sheet, sign, (row.x + 18, row.centre[1]), 18, color)
        outcome = say(words.OUTCOMES[progress.result.outcome])
        sheet.label(outcome, row._replace(x=row.x + 46, width=200), Style(28, color, bold=True))
        score = say.fill(phrases.SCORE, exact(progress.result.score or 0.0))
        end = row._replace(x=row.x + 250, width=row.width - 250)
        sheet.label(score, end, Style(24, bold=True, align=END))
        column.text(say(progress.pack.title), Style(BODY, bold=True), 50)
        failures = sum(visit.outcome == "failed" for visit in progress.path)
        facts = (
            credit.names,
            f"{say(words.TIME_TAKEN)} {clock(round(progress.started))}",
            f"{say(words.ERRORS)} {progress.mistakes + failures}",
        )
        column.text(say.fill(phrases.FACTS, *facts), Style(SMALL, theme.MUTED), 44)
        shown = (isolate(say(words.MARKS.get(mark, Text(mark)))) for mark in credit.marks)
        column.text("  ·  ".join(shown), Style(SMALL, theme.WARN, bold=True), 44)

    def _path(self, column: Column, page: int) -> None:
        progress, sheet, first = self._progress, column.sheet, page * _VISITS_A_PAGE
        column.text(self._say(phrases.PATH), Style(SMALL, theme.ACCENT, bold=True))
        for visit in progress.path[first : first + _VISITS_A_PAGE]:
            row, (sign, color) = column.row(25), _SIGNS[visit.outcome]
            widgets.icon(sheet, sign, (row.x + 8, row.centre[1]), 8, color)
            number = row._replace(x=row.x + 24, width=24)
            sheet.label(str(visit.index + 1), number, Style(SMALL, theme.MUTED))
            title = self._wording.title(progress.pack.steps[visit.index].id)
            sheet.label(title, row._replace(x=row.x + 50, width=row.width - 96), Style(BODY - 1))
            took = clock(round(visit.ended - visit.started))
            sheet.label(took, row, Style(SMALL, theme.MUTED, align=END))
        if (pages := -(-len(progress.path) // _VISITS_A_PAGE)) > 1:
            # The arrows stay where they are on a last page that is short.
            column.y += 25 * max(first + _VISITS_A_PAGE - len(progress.path), 0) + 4
            turns = Page("path", page - 1), Page("path", page + 1)
            pager(sheet, column.row(28), page, pages, turns)
