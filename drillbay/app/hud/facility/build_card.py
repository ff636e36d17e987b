"""The tablet of a build that is walked with its rules: each step's verdict, and each rule's."""

from collections.abc import Sequence

from drillbay.app.hud.choices import Page
from drillbay.app.hud.facility import phrases
from drillbay.app.hud.facility.look import BODY, SMALL, TABLET, TITLE, Column, pager
from drillbay.app.hud.facility.rule_words import RuleWords
from drillbay.app.hud.facility.tablet import Standing, foot
from drillbay.app.hud.words import Voice
from drillbay.formats.scene import Color
from drillbay.scenario.grading.grade import Grade, StepGrade
from drillbay.scenario.procedure.progress import ProcedureProgress
from drillbay.ui import theme, widgets
from drillbay.ui.panel import Face
from drillbay.ui.sheet import Style

_RULES_A_PAGE, _STEPS_LISTED = 3, 5
_VERDICTS: dict[bool, tuple[widgets.Icon, Color]] = {
    True: ("tick", theme.GOOD),
    False: ("cross", theme.BAD),
}


class BuildCard:
    def __init__(self, progress: ProcedureProgress, grade: Grade, say: Voice) -> None:
        self._progress, self._grade, self._say = progress, grade, say
        self._words = RuleWords(progress.procedure.layout, say)
        self._pages = [
            (number, first)
            for number, step in enumerate(grade.steps)
            for first in range(0, len(step.findings) or 1, _RULES_A_PAGE)
        ]
        """Each is a step's place, and that of the first rule shown."""
        failed = (at for at, (step, _) in enumerate(self._pages) if not grade.steps[step].passed)
        self.first_page = next(failed, 0)

    def face(self, standing: Standing, page: int) -> Face:
        progress, say, steps = self._progress, self._say, self._grade.steps
        column, (chosen, first) = Column(TABLET, say.rtl), self._pages[page]
        column.text(say(progress.pack.title) or progress.pack.id, Style(TITLE, bold=True))
        count = say.fill(phrases.STEPS_PASSED, sum(step.passed for step in steps), len(steps))
        marked = say.fill(phrases.MARKED, len(progress.failing))
        column.chips([(count, _VERDICTS[self._grade.passed][1]), (marked, theme.MUTED)])
        self._list(column, steps, chosen)
        column.y += 6
        if len(self._pages) > 1:
            turns = Page("build", page - 1), Page("build", page + 1)
            pager(column.sheet, column.row(28), page, len(self._pages), turns)
        column.rule()
        step = steps[chosen]
        column.text(say(step.step.description), Style(SMALL), 84)
        column.text(self._words.step(step), Style(SMALL, theme.MUTED))
        for at in range(first, min(first + _RULES_A_PAGE, len(step.findings))):
            rule, finding = step.step.rules[at], step.findings[at]
            text = self._words.rule(rule, finding)
            column.signed(*_VERDICTS[finding.passed], text, Style(SMALL + 1), 96)
        return foot(column, say, standing, progress.procedure.references)

    def _list(self, column: Column, steps: Sequence[StepGrade], chosen: int) -> None:
        start = max(0, min(chosen - _STEPS_LISTED // 2, len(steps) - _STEPS_LISTED))
        for number, step in enumerate(steps[start : start + _STEPS_LISTED], start):
            row, (sign, color) = column.row(30).inset(0, 1), _VERDICTS[step.passed]
            column.sheet.box(row, theme.AID if number == chosen else theme.RECESSED, 6)
            widgets.icon(column.sheet, sign, (row.x + 16, row.centre[1]), 9, color)
            title = self._say(step.step.title) or step.step.id
            room = row._replace(x=row.x + 32, width=row.width - 38)
            column.sheet.label(title, room, Style(BODY, bold=number == chosen))
            column.sheet.hit(Page("build", self._pages.index((number, 0))), row)
