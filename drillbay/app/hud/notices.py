"""Tells the trainee what just passed or went wrong, under the step card."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from typing import Any, NamedTuple, Protocol

from drillbay.app.hud import words
from drillbay.app.hud.equipment_names import EquipmentNames
from drillbay.app.hud.step_card import BODY, CORNER, MARGIN, SMALL, WIDTH
from drillbay.app.hud.words import Voice
from drillbay.formats.pack import Pack
from drillbay.formats.scene import Color, Text
from drillbay.scenario.events import Event
from drillbay.scenario.goals import AT_LEAST
from drillbay.scenario.progress import Progress
from drillbay.ui import theme, widgets
from drillbay.ui.figures import about, exact, figure, under, within
from drillbay.ui.panel import Face
from drillbay.ui.sheet import Rect, Sheet, Style

MOST_SHOWN = 2
FAILURE_SECONDS = 20.0
"""A failure also goes when its step passes."""
_ERROR_SECONDS, _PRAISE_SECONDS = 8.0, 3.0
_CHARACTERS_A_SECOND = 10.0
"""A slow reader's pace."""
_LOOK_BACK = 32
_ONLY_THE_NEWEST = {"praise", "stepFailed", "quizAnswered", "proceduralError", "blocked"}
_SETTLED_BY_A_PASS = {
    *("stepPassed", "stepFailed", "stepSkipped"),
    *("sequenceError", "toolError", "proceduralError", "blocked"),
}

COLORS: dict[widgets.Icon, Color] = {
    "tick": theme.GOOD,
    "cross": theme.BAD,
    "warning": theme.WARN,
    "info": theme.ACCENT,
}
_UNITS = {
    "distance": (words.MILLIMETRES, 1000.0, 1),
    "pressure": (words.BAR, 1.0, 3),
    "mass": (words.GRAMS, 1000.0, 1),
    "force": (words.NEWTONS, 1.0, 1),
    "rise": (words.CENTIMETRES, 100.0, 1),
}
"""What a quantity is shown in, how many of those make the log's unit, and the decimals."""


class Notice(NamedTuple):
    sign: widgets.Icon
    title: str
    body: str = ""
    figures: tuple[str, ...] = ()
    """What was measured, and what is required."""

    @property
    def is_praise(self) -> bool:
        """It has nothing to say but that all is well."""
        return self.sign == "tick" and not self.body

    @property
    def seconds(self) -> float:
        if self.figures:
            return FAILURE_SECONDS
        reading = (len(self.title) + len(self.body)) / _CHARACTERS_A_SECOND
        return _PRAISE_SECONDS if self.is_praise else max(_ERROR_SECONDS, _PRAISE_SECONDS + reading)


class TeamNews(Protocol):
    def latest(self) -> tuple[tuple[float, Notice], ...]:
        """What only a team is told, each with its time."""

    def retold(self, event: Event, notice: Notice) -> Notice | None:
        """None where it is not for this seat."""


def newest_first(*told: Iterable[tuple[float, Notice]]) -> list[tuple[float, Notice]]:
    return sorted(chain(*told), key=lambda each: -each[0])


class Notices:
    """They are timed by the simulation, so they wait through a pause and match in a replay."""

    def __init__(
        self,
        pack: Pack,
        say: Voice,
        wording: "Wording | None" = None,
        draw: Callable[[Notice, Voice], Face] | None = None,
        news: TeamNews | None = None,
    ) -> None:
        self.faces: tuple[Face, ...] = ()
        """Newest first. Each one's origin is the middle of its top edge."""
        self._wording, self._say = wording or Wording(pack, say), say
        self._draw, self._news = draw or _draw, news
        self._drawn: dict[Notice, Face] = {}
        self._seen: object = None
        self._since = self._until = 0.0

    def update(self, progress: Progress, now: float) -> None:
        news = self._news.latest() if self._news else ()
        seen = (progress, len(progress.notices), progress.result.outcome, news)
        if seen == self._seen and self._since <= now < self._until:
            return
        self._seen, self._since, self._until = seen, now, math.inf
        current: dict[Notice, None] = {}
        for began, notice in newest_first(news, self._candidates(progress)):
            if now < (end := began + notice.seconds):
                current[notice] = None
                self._until = min(self._until, end)
        # Good news never takes the place of a mistake, nor praise that of something to read.
        kept = sorted(current, key=lambda n: (n.sign == "tick", n.is_praise))[:MOST_SHOWN]
        self._drawn = {
            notice: self._drawn.get(notice) or self._draw(notice, self._say)
            for notice in current
            if notice in kept
        }
        self.faces = tuple(self._drawn.values())

    def _candidates(self, progress: Progress) -> Iterator[tuple[float, Notice]]:
        """Newest first, without those that a later one has overtaken."""
        finished = progress.result.outcome != "incomplete"
        overtaken: set[str] = set()
        for event in reversed(progress.notices[-_LOOK_BACK:]):
            if finished and event.t < progress.started:
                return
            worded = self._wording.notice(event)
            if (notice := self._news.retold(event, worded) if self._news else worded) is None:
                continue
            kind = "praise" if notice.is_praise else event.type
            if kind not in overtaken and not (finished and notice.is_praise):
                yield event.t, notice
            if kind in _ONLY_THE_NEWEST:
                overtaken.add(kind)
            if event.type == "stepPassed":
                overtaken |= _SETTLED_BY_A_PASS


class Wording:
    def __init__(self, pack: Pack, say: Voice) -> None:
        self._say = say
        self.equipment = EquipmentNames(pack.installation, say)
        self._steps = {step.id: step for step in pack.steps}
        self._titles = {
            step.id: say(step.title or step.instruction) or say.fill(words.STEP, number)
            for number, step in enumerate(pack.steps, 1)
        }
        self._questions = {question.id: question for question in pack.quiz}
        scene = pack.scene
        self._labels = {spec.id: spec.label for spec in scene.objects}
        self._labels |= {zone.id: zone.label for zone in scene.zones}
        self._labels |= {each.id: each.label for panel in scene.panels for each in panel.buttons}

    def title(self, step: str) -> str:
        return self._titles[step]

    def notice(self, event: Event) -> Notice:
        return {
            "stepPassed": self._passed,
            "stepFailed": self._failed,
            "sequenceError": self._out_of_order,
            "toolError": self._wrong_tool,
            "safetyViolation": self._unsafe,
            "quizAnswered": self._answered,
            "blocked": self._blocked,
            "reactionLoop": self._looped,
        }[event.type](event.fields)

    def _name(self, name: str) -> Text:
        return self._labels.get(name) or Text(name)

    def _passed(self, fields: Mapping[str, Any]) -> Notice:
        say, step = self._say, self._steps[fields["step"]]
        said = "\n".join(say(action.text) for action in step.on_complete if action.kind == "say")
        return Notice("tick", say.fill(words.PASSED_STEP, self._titles[step.id]), said)

    def _failed(self, fields: Mapping[str, Any]) -> Notice:
        title = self._say.fill(words.MISSED[fields["quantity"]], self._name(fields["object"]))
        if mend := words.MENDS.get(fields["quantity"]):
            return Notice("cross", title, self._say(mend))
        return Notice("cross", title, figures=_figures(fields, self._say))

    def _out_of_order(self, fields: Mapping[str, Any]) -> Notice:
        say = self._say
        title = say.fill(words.NOT_YET, self._titles[fields["step"]])
        if fields["reason"] == "liveLine":
            return Notice("warning", title, say(words.LIVE_LINE))
        later = self._titles[fields["attempted"]]
        return Notice("warning", title, say.fill(words.COMES_LATER, later))

    def _wrong_tool(self, fields: Mapping[str, Any]) -> Notice:
        title = self._say.fill(words.WRONG_TOOL, self._name(fields["object"]))
        body = self._say.fill(words.TOOL_NEEDED, self._name(fields["required"]))
        return Notice("warning", title, body)

    def _unsafe(self, fields: Mapping[str, Any]) -> Notice:
        say = self._say
        if fields["reason"] == "unprepared":
            preparation = self._steps[fields["step"]].prepare
            lines = [say(preparation.violation)] if preparation else []
        else:
            part = fields.get("object")
            what = (
                say.fill(words.PART_IN_ZONE, self._name(part)) if part else say(words.HAND_IN_ZONE)
            )
            lines = [what, say(self._labels[fields["zone"]])]
        return Notice("warning", say(words.VIOLATION), "\n".join(filter(None, lines)))

    def _blocked(self, fields: Mapping[str, Any]) -> Notice:
        return Notice("warning", *self.equipment.blocked(fields))

    def _looped(self, fields: Mapping[str, Any]) -> Notice:
        return Notice("warning", self._say(words.REACTION_LOOP), self._say(words.LOOP_STOPPED))

    def _answered(self, fields: Mapping[str, Any]) -> Notice:
        say, question = self._say, self._questions[fields["question"]]
        if fields["correct"]:
            return Notice("tick", say(words.CORRECT))
        answer = say.fill(words.ANSWER_WAS, question.options[question.answer])
        return Notice("cross", say(words.INCORRECT), answer)


def _figures(fields: Mapping[str, Any], say: Voice) -> tuple[str, str]:
    """Angles are in degrees for the trainee, and in radians as the pack and the log have them."""
    measured, required = fields["measured"], fields["required"]

    def angle(degrees: str, radians: str) -> str:
        return f"{say.fill(Text('{}'), degrees)}  ({say.fill(words.RADIANS, radians)})"

    match fields["quantity"]:
        case "angle":
            given = (measured, required, fields["tolerance"])
            rad = [figure(value, 3) for value in about(given[0], given[1], given[2], 3)]
            a, b, c = map(math.degrees, given)
            deg = [f"{figure(value, 1)}°" for value in about(a, b, c, 1)]
            return angle(deg[0], rad[0]), angle(f"{deg[1]} ± {deg[2]}", f"{rad[1]} ± {rad[2]}")
        case "alignment":
            rad = [figure(value, 3) for value in within(measured, required, 3)]
            degrees = within(math.degrees(measured), math.degrees(required), 1)
            deg = [f"{figure(value, 1)}°" for value in degrees]
            limit = f"{say.fill(words.AT_MOST, deg[1])}  ({say.fill(words.RADIANS, rad[1])})"
            return angle(deg[0], rad[0]), limit
    unit, factor, decimals = _UNITS[fields["quantity"]]
    bound = words.AT_LEAST if fields["quantity"] in AT_LEAST else words.UNDER
    shown = figure(under(measured * factor, required * factor, decimals), decimals)
    return say.fill(unit, shown), say.fill(bound, say.fill(unit, exact(required * factor)))


def _draw(notice: Notice, say: Voice) -> Face:
    sheet, color, start = Sheet(WIDTH, say.rtl), COLORS[notice.sign], MARGIN + 62
    room, y = WIDTH - start - MARGIN, 14.0
    y += sheet.paragraph(notice.title, Rect(start, y, room, 96), Style(30, color, bold=True))
    y += sheet.paragraph(notice.body, Rect(start, y, room, 140), Style(BODY))
    for name, value in zip((words.MEASURED, words.REQUIRED), notice.figures, strict=False):
        row = Rect(start, y, 140, BODY * sheet.leading)
        sheet.label(say(name), row, Style(SMALL, theme.MUTED))
        sheet.label(value, row._replace(x=start + 140, width=room - 140), Style(BODY, bold=True))
        y += row.height
    height = y + 14
    widgets.icon(sheet, notice.sign, (MARGIN + 20, height / 2), 21, color)
    widgets.card(sheet, height, CORNER, color)
    return sheet.face(height, (WIDTH / 2, 0))
