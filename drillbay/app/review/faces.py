"""Draws the transport bar, in pixels of a window 800 high. In Arabic too, time runs rightward."""

import math
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple

from drillbay.app.hud import words
from drillbay.app.hud.words import Voice
from drillbay.app.review import phrases
from drillbay.app.review.marks import Marks
from drillbay.app.review.transport import Act
from drillbay.components.input import TICK_RATE
from drillbay.formats.scene import Color, Text
from drillbay.records.mistakes import Kind
from drillbay.records.wording import fine_clock
from drillbay.ui import theme, widgets
from drillbay.ui.panel import Area, Face
from drillbay.ui.sheet import CENTRE, Point, Rect, Sheet, Style, number

HEIGHT, GAP, TEXT = 92.0, 4.0, 16.0
TRACK = "track"
"""The key of the scrub track. A mistake's mark has its number as its key."""
_MARGIN, _BUTTON, _ROW = 10.0, 40.0, Rect(0, 50, 0, 34)
_TRACK_MARGIN, _TRACK_Y, _MARK_Y, _MARK = 20.0, 34.0, 14.0, 8.0
_CLOCK, _SPEED, _COUNT, _TRAINEE = 140.0, 52.0, 108.0, 120.0
_CAPTION, _NOTE = 340.0, 640.0
_SIGNS: dict[Kind, tuple[widgets.Icon, Color]] = {
    "safety": ("warning", theme.BAD),
    "failure": ("cross", theme.BAD),
    "error": ("warning", theme.WARN),
}


class Buttons(NamedTuple):
    """All that the buttons depend on."""

    playing: bool
    speed: float


def clock(tick: int) -> str:
    return fine_clock(tick / TICK_RATE)


class BarFaces:
    """Each has its origin in the middle of the bar's lower edge."""

    def __init__(self, say: Voice, width: float, marks: Marks, length: int, going: Text) -> None:
        """`going` labels the button that moves the viewer. Without words, there is none."""
        self._say, self._width, self._marks, self._going = say, width, marks, going
        self._length, self._span = max(length, 1), width - 2 * _TRACK_MARGIN
        self._origin = width / 2, HEIGHT
        self._track, self._pins = self._draw_track()
        self._bars: dict[Buttons, Face] = {}

    def across(self, tick: int) -> float:
        return self._span * (tick / self._length - 0.5)

    def tick_at(self, across: float) -> int:
        return round(self._length * min(max(across / self._span + 0.5, 0.0), 1.0))

    def bar(self, buttons: Buttons) -> tuple[Face, Face]:
        """The ground with all the buttons, and then the marks, which never change."""
        if buttons not in self._bars:
            self._bars[buttons] = self._draw_bar(buttons)
        return self._bars[buttons], self._track

    def clock(self, tick: int) -> Face:
        left, foot = _MARGIN + 3 * (_BUTTON + GAP) - self._width / 2, HEIGHT - _ROW.y - _ROW.height
        area = Area(left + GAP, foot, left + _CLOCK - GAP, foot + _ROW.height)
        return number(f"{clock(tick)} / {clock(self._length)[:-2]}", area, Style(TEXT, bold=True))

    def knob(self, across: int, exact: int) -> Face:
        """With the track filled up to it, and paler as far as `exact`."""
        sheet, start = self._sheet(), (_TRACK_MARGIN, _TRACK_Y)
        place = self._width / 2 + across, _TRACK_Y
        sheet.line(start, (self._width / 2 + exact, _TRACK_Y), 6, theme.EDGE)
        sheet.line(start, place, 6, theme.ACCENT)
        sheet.disc(place, 9, theme.INK)
        sheet.disc(place, 7, theme.WHITE)
        return sheet.face(HEIGHT, self._origin)

    def _sheet(self) -> Sheet:
        return Sheet(self._width, self._say.rtl, mirrored=False)

    def _draw_track(self) -> tuple[Face, list[tuple[Hashable, Rect]]]:
        """Marks that would lie on one another are drawn once."""
        sheet, middle = self._sheet(), self._width / 2
        for x in {round(middle + self.across(step.tick)) for step in self._marks.steps}:
            sheet.box(Rect(x - 0.75, _TRACK_Y + 4, 1.5, 7), theme.MUTED)
        pins, last = list[tuple[Hashable, Rect]](), -_MARK
        for index, mistake in enumerate(self._marks.mistakes):
            if (at := middle + self.across(mistake.tick)) >= last + _MARK:
                sign, color = _SIGNS[mistake.kind]
                widgets.icon(sheet, sign, (at, _MARK_Y), _MARK, color)
                pins.append((index, Rect(at - _MARK - 2, _MARK_Y - _MARK - 3, 2 * _MARK + 4, 21)))
                last = at
        return sheet.face(HEIGHT, self._origin), pins

    def _draw_bar(self, buttons: Buttons) -> Face:
        sheet, say, count = self._sheet(), self._say, len(self._marks.mistakes)
        widgets.card(sheet, HEIGHT, 10)
        for key, rect in reversed(self._pins):  # A later mark lies over an earlier one.
            sheet.hit(key, rect)
        ends = (_TRACK_MARGIN, _TRACK_Y), (self._width - _TRACK_MARGIN, _TRACK_Y)
        sheet.line(*ends, 6, theme.RAISED)
        sheet.hit(TRACK, Rect(GAP, GAP, self._width - 2 * GAP, _ROW.y - GAP - 2))

        back, play, ahead = _row(_MARGIN, _BUTTON, _BUTTON, _BUTTON)
        for act, rect, way in ((Act.STEP_BACK, back, -1), (Act.STEP_AHEAD, ahead, 1)):
            x, y = _key(sheet, act, rect)
            _arrow(sheet, (x - 2 * way, y), way, theme.TEXT)
            sheet.box(Rect(x + 6.5 * way - 1.25, y - 7, 2.5, 14), theme.TEXT, 1)
        x, y = _key(sheet, Act.PLAY, play, theme.ACCENT)
        for side in (-6.0, 2.0) if buttons.playing else ():
            sheet.box(Rect(x + side, y - 8, 4.5, 16), theme.INK, 1)
        if not buttons.playing:
            _arrow(sheet, (x + 1, y), 1, theme.INK, 17)

        slower, speed, faster = _row(ahead.x + _BUTTON + GAP + _CLOCK, _BUTTON, _SPEED, _BUTTON)
        for act, rect in ((Act.SLOWER, slower), (Act.FASTER, faster)):
            x, y = _key(sheet, act, rect)
            sheet.line((x - 6, y), (x + 6, y), 2.5, theme.TEXT)
            if act is Act.FASTER:
                sheet.line((x, y - 6), (x, y + 6), 2.5, theme.TEXT)
        times = f"{buttons.speed:g}" if buttons.speed >= 1.0 else f"1/{1 / buttons.speed:g}"
        color = theme.TEXT if buttons.speed == 1.0 else theme.ACCENT
        sheet.label(say.fill(Text("{}"), f"{times}\u00d7"), speed, Style(TEXT, color, True, CENTRE))
        sheet.hit(Act.USUAL_SPEED, speed)

        trainee = _ROW._replace(x=self._width - _MARGIN - _TRAINEE, width=_TRAINEE)
        if self._going:
            widgets.button(sheet, Act.TRAINEE, say(self._going), trainee, TEXT)
        left = trainee.x - 2 * _BUTTON - _COUNT - 2 * GAP - 1.5 * _MARGIN
        earlier, total, later = _row(left, _BUTTON, _COUNT, _BUTTON)
        said = say.fill(phrases.MISTAKES, count) if count else say(phrases.NO_MISTAKES)
        if self._marks.judged:
            color = theme.WARN if count else theme.MUTED
            sheet.label(said, total, Style(TEXT, color, True, CENTRE))
        if count:
            _arrow(sheet, _key(sheet, Act.MISTAKE_BACK, earlier), -1, theme.WARN)
            _arrow(sheet, _key(sheet, Act.MISTAKE_AHEAD, later), 1, theme.WARN)
        return sheet.face(HEIGHT, self._origin)


def _row(x: float, *widths: float) -> Sequence[Rect]:
    starts = (x + sum(widths[:index]) + index * GAP for index in range(len(widths)))
    return [_ROW._replace(x=at, width=width) for at, width in zip(starts, widths, strict=True)]


def _key(sheet: Sheet, act: Act, rect: Rect, fill: Color = theme.RAISED) -> Point:
    """A button with no words. It returns the place for its sign."""
    sheet.box(rect, fill, 6)
    sheet.hit(act, rect)
    return rect.centre


def _arrow(sheet: Sheet, centre: Point, way: int, color: Color, size: float = 14) -> None:
    rect = Rect(centre[0] - size / 2, centre[1] - 0.43 * size, size, 0.86 * size)
    sheet.triangle(rect, color, 1.5, way * math.pi / 2)


def mistake_card(say: Voice, marks: Marks, index: int, who: str) -> Face:
    """Its origin is the middle of its lower edge."""
    mistake, sheet = marks.mistakes[index], Sheet(_CAPTION, say.rtl)
    (sign, color), room = _SIGNS[mistake.kind], Rect(12, 8, _CAPTION - 24, 0)
    which = say.fill(phrases.MISTAKE_OF, index + 1, len(marks.mistakes))
    about = say.fill(phrases.AT, which, clock(mistake.tick)), who
    heading = "  ·  ".join(say.fill(Text("{}"), each) for each in about if each)
    widgets.icon(sheet, sign, (room.x + 10, room.y + 12), 10, color)
    sheet.label(heading, Rect(room.x + 28, room.y, room.width - 28, 26), Style(TEXT, theme.MUTED))
    y = room.y + 26
    for text, style, lines in (
        (say(marks.names.step(mistake.step)), Style(TEXT, theme.MUTED), 2),
        (say(mistake.what), Style(TEXT + 3, color, bold=True), 2),
    ):
        height = lines * style.size * sheet.leading + 1
        y += sheet.paragraph(text, room._replace(y=y, height=height), style)
    line = TEXT * sheet.leading
    found = words.MEASURED if mistake.has_figures else phrases.DONE
    for name, value in ((found, mistake.measured), (words.REQUIRED, mistake.required)):
        if value:
            sheet.label(say(name), Rect(room.x, y, 84, line + 1), Style(TEXT, theme.MUTED))
            rect = Rect(room.x + 88, y, room.width - 88, 3 * line + 1)
            y += sheet.paragraph(say(value), rect, Style(TEXT, bold=True))
    y += sheet.paragraph(say(mistake.note), room._replace(y=y, height=4 * line + 1), Style(TEXT))
    height = y + room.y
    widgets.card(sheet, height, 10, color)
    return sheet.face(height, (_CAPTION / 2, height))


@lru_cache(maxsize=32)
def note(text: str, rtl: bool) -> Face:
    """One line, whose origin is the middle of its lower edge."""
    style = Style(TEXT, align=CENTRE)
    sheet = Sheet(min(Sheet(0, rtl).measure(text, style) + 20, _NOTE), rtl)
    sheet.label(text, Rect(8, 0, sheet.width - 16, 30), style)
    widgets.card(sheet, 30, 8)
    return sheet.face(30, (sheet.width / 2, 30))
