"""The two panes that end a mission: its result, and a review of what went wrong."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from drillbay.app.hud import words
from drillbay.app.hud.choices import HudAction, Screen
from drillbay.app.hud.credit import Credit
from drillbay.app.hud.notices import Notice
from drillbay.app.hud.team.news import News
from drillbay.app.hud.window import look, pages, phrases, rows
from drillbay.app.hud.window.chrome import minutes
from drillbay.app.hud.window.look import BODY, GAP, INNER, MARGIN, SMALL, WIDTH, Button
from drillbay.app.hud.window.messages import Messages, option_name, option_of
from drillbay.app.hud.window.pages import Contents
from drillbay.app.hud.window.rows import Row
from drillbay.app.hud.words import Voice
from drillbay.formats.scene import Text
from drillbay.records.format import ASSISTED
from drillbay.scenario.events import Event
from drillbay.scenario.mission.progress import MissionProgress
from drillbay.scenario.mission.score import unmet_conditions
from drillbay.ui import theme, widgets
from drillbay.ui.direction import isolate
from drillbay.ui.figures import exact, under
from drillbay.ui.panel import Face
from drillbay.ui.sheet import END, Rect, Sheet, Style

_TOLD_AGAIN = ("toolError", "safetyViolation", "sequenceError", "stepFailed")


class Debrief:
    def __init__(
        self,
        progress: MissionProgress,
        events: Sequence[Event],
        say: Voice,
        credit: Credit,
        news: News | None,
    ) -> None:
        self._news = news
        self._progress, self._say, self._messages = progress, say, Messages(progress, say)
        found = Counter(notice for event in events for notice in self._mistakes(event))
        self.mistakes = found.total()
        restart = Button(HudAction.RESTART, say(words.RESTART))
        next_trainee = Button(Screen.NAME, say(words.NEXT_TRAINEE), theme.ACCENT)
        buttons = (*(restart, next_trainee) * credit.again, Button(HudAction.QUIT, say(words.QUIT)))
        shown = dict.fromkeys([*credit.marks, *[ASSISTED] * progress.assisted])
        blocks = [
            *(rows.drawn(row, say.rtl) for row in self._reasons()),
            self._categories(),
            self._facts(credit),
        ]
        self.result = Contents([self._outcome(), *self._marks(list(shown))], blocks, buttons)
        self.review = self._review(found, buttons)

    def _outcome(self) -> Face:
        sheet, say, result = Sheet(WIDTH, self._say.rtl), self._say, self._progress.result
        pack, passed = self._progress.pack, result.outcome == "passed"
        color, corner = theme.GOOD if passed else theme.BAD, WIDTH - MARGIN - 190
        widgets.icon(sheet, "tick" if passed else "cross", (MARGIN + 36, 50), 33, color)
        room = Rect(MARGIN + 86, 0, corner - MARGIN - 90, 66)
        sheet.label(say(words.OUTCOMES[result.outcome]), room, Style(42, color, bold=True))
        title = pages.clipped(say(pack.title), room.width, Style(SMALL), say.rtl, 2)
        below = sheet.paragraph(title, room._replace(y=64), Style(SMALL, theme.MUTED))
        score = exact(under(result.score or 0.0, pack.scoring.pass_mark, 1))
        sheet.label(score, Rect(corner, -12, 186, 88), Style(56, bold=True, align=END))
        needed = say.fill(words.PASS_MARK, exact(pack.scoring.pass_mark))
        sheet.paragraph(needed, Rect(corner, 64, 186, 34), Style(SMALL, theme.MUTED, align=END))
        return look.block(sheet, 78 + max(below, 28))

    def _marks(self, marks: list[str]) -> list[Face]:
        if not marks:
            return []
        sheet, names = Sheet(WIDTH, self._say.rtl), words.MARKS | phrases.MARKS
        shown = "  ·  ".join(isolate(self._say(names.get(mark, Text(mark)))) for mark in marks)
        band = Rect(MARGIN, 0, INNER, 38)
        sheet.box(band, theme.WARN, 10)
        sheet.label(shown, band.inset(12, 0), look.centred(SMALL, theme.INK))
        return [look.block(sheet, band.height + GAP)]

    def _reasons(self) -> Iterator[Row]:
        progress, say = self._progress, self._say
        if rule := progress.failure:
            label = ((say(rule.label), theme.BAD),)
            yield Row("cross", theme.BAD, say(phrases.CRITICAL_FAILURE), details=label)
        elif unmet := unmet_conditions(progress):
            lacking = tuple((say(phrases.CONDITIONS[flag]), theme.BAD) for flag in unmet)
            yield Row("cross", theme.BAD, say(phrases.UNMET), details=lacking)
        if stub := next((phase for phase in progress.mission.phases if phase.stub), None):
            boundary = ((say.fill(phrases.BOUNDARY, stub.title), theme.MUTED),)
            yield Row("info", theme.ACCENT, say(phrases.PARTIAL), details=boundary)

    def _categories(self) -> Face:
        sheet, say, parts = Sheet(WIDTH, self._say.rtl), self._say, self._progress.result.parts
        for index, (name, value) in enumerate(parts):
            line = Rect(MARGIN + 4, index // 2 * 60, INNER - 8, 40)
            cell = widgets.columns(line, 2, 28)[index % 2]
            figures = 122.0 if value is None else 60.0
            label = say(phrases.CATEGORIES[name])
            sheet.label(label, cell._replace(width=cell.width - figures - 4), Style(SMALL + 2))
            track = Rect(cell.x, cell.y + 40, cell.width, 8)
            sheet.box(track, theme.RAISED, 4)
            room = cell._replace(x=cell.x + cell.width - figures, width=figures)
            if value is None:
                sheet.label(say(phrases.NOT_ASSESSED), room, Style(19, theme.MUTED, align=END))
                continue
            sheet.label(exact(under(value, 100, 0)), room, Style(BODY, bold=True, align=END))
            if value > 0:
                color = theme.GOOD if value >= self._progress.pack.scoring.pass_mark else theme.WARN
                sheet.box(track._replace(width=track.width * value / 100), color, 4)
        return look.block(sheet, (len(parts) + 1) // 2 * 60 + 2 * GAP)

    def _facts(self, credit: Credit) -> Face:
        sheet, say, progress = Sheet(WIDTH, self._say.rtl), self._say, self._progress
        facts = [
            (credit.heading, credit.names),
            (words.TIME_TAKEN, minutes(round(progress.started))),
        ]
        if (spilled := progress.result.reached_floor_ml) is not None:
            facts.append((words.REACHED_FLOOR, words.millilitres(say, spilled)))
        band = Rect(MARGIN, 0, INNER, 80)
        sheet.box(band, theme.ROW, 12)
        cells = widgets.columns(band.inset(16, 6), len(facts), 10)
        for (name, value), cell in zip(facts, cells, strict=True):
            sheet.label(say(name), cell._replace(height=32), Style(SMALL, theme.MUTED))
            sheet.label(value, cell._replace(y=35, height=40), Style(BODY + 1, bold=True))
        return look.block(sheet, band.height + GAP)

    def _review(self, found: Counter[Notice], buttons: tuple[Button, ...]) -> Contents:
        say, headings = self._say, dict[Face, Face]()
        none = Row("tick", theme.GOOD, say(phrases.NO_MISTAKES))
        blocks = [] if found else [rows.drawn(none, say.rtl)]
        for notice, count in found.items():
            color = theme.BAD if notice.sign == "cross" else theme.WARN
            times = ((say.fill(phrases.TIMES, count), color),) * (count > 1)
            title = rows.drawn(Row(notice.sign, color, notice.title, tags=times), say.rtl)
            # Copies, since two mistakes may have the same words under different titles.
            lines = pages.prose(notice.body, Style(SMALL + 1), say.rtl, rows.TEXT_START)
            body = [replace(block) for block in lines]
            blocks += [title, *body]
            headings |= dict.fromkeys(body, title)
        return Contents([], blocks, buttons, headings)

    def _mistakes(self, event: Event) -> Iterator[Notice]:
        progress, say, fields = self._progress, self._say, event.fields
        task = progress.task_of(event)
        match event.type:
            case "answered" if task and not fields["correct"]:
                pick = option_of(task, fields["option"])
                right = next(option for option in task.options if option.right)
                lines = (
                    say.fill(phrases.YOU_CHOSE, option_name(pick, say)),
                    say(pick.feedback),
                    say.fill(words.ANSWER_WAS, option_name(right, say)),
                )
                yield Notice("cross", say(task.label), "\n".join(filter(None, lines)))
            case "proceduralError" if task and fields["reason"] == "sequence":
                first = say.fill(phrases.FIRST, progress.tasks[fields["first"]].label)
                yield Notice("warning", say.fill(phrases.OUT_OF_ORDER, task.label), first)
            case "criticalWarning":
                rule = progress.rule_of(event)
                yield Notice("cross", say(phrases.CRITICAL_WARNING), say(rule.label))
            case "criticalFailure":
                rule = progress.rule_of(event)
                yield Notice("cross", say(phrases.CRITICAL_FAILURE), say(rule.label))
            case "phaseCompleted":
                for id in fields["skipped"]:
                    skipped = progress.tasks[f"{fields['phase']}:{id}"]
                    yield Notice("warning", say.fill(phrases.SKIPPED, skipped.label))
            case "hintUsed" if task:
                yield Notice("info", say.fill(phrases.PAID_LEARN, task.label))
            case "instructorMark" if self._news and fields["delta"] < 0:
                yield self._news.notice(event)
            case kind if kind in _TOLD_AGAIN and (notice := self._messages.notice(event)):
                yield notice
