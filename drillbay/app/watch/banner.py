"""Tells an author, in the display, what became of their last save."""

import re
from collections.abc import Sequence
from time import monotonic
from typing import NamedTuple

from drillbay.app.hud.placement import MenuPlace
from drillbay.app.hud.words import Voice
from drillbay.components.input import Input
from drillbay.formats.problems import Problem
from drillbay.formats.scene import Color, Language, Text
from drillbay.ui import theme, widgets
from drillbay.ui.panel import Face, Panel
from drillbay.ui.sheet import Rect, Sheet, Style

RELOADED = Text("Reloaded", "أُعيد التحميل")
WARNED = Text("Reloaded, with warnings", "أُعيد التحميل مع تحذيرات")
BROKEN = Text(
    "The pack has errors. Its last good save is running.",
    "في الحزمة أخطاء. تعمل الآن آخر نسخة سليمة.",
)
MORE = Text("More in the terminal: {}", "المزيد في الطرفية: {}")

_GLANCE, _SKIM, _READING = 2.0, 6.0, 12.0  # s
_MOST_SHOWN = 3
_MARGIN, _INDENT, _TITLE, _BODY = 14.0, 48.0, 19.0, 16.0  # mm, before `_Layout.scale`
_FOLDERS = re.compile(r"^(?:[A-Za-z]:)?[^:]*[\\/]")


class _Layout(NamedTuple):
    scale: float
    width: float
    """Of a card with problems, in mm."""
    card_drop: float
    line_drop: float
    """From the middle of the view down to the foot of such a card, and of one line, in mm."""


# Both keep clear of the work, which is what the author has just changed. In a window, a card covers
# the list of keys. In a headset, it stands above the gaze.
_IN_A_WINDOW, _IN_A_HEADSET = _Layout(1.0, 1080.0, 415.0, 345.0), _Layout(0.85, 560.0, -70.0, -70.0)


class Banner:
    """Problems show for a while. The line which says that there are errors stays until a mend."""

    def __init__(self, language: Language, headset: bool) -> None:
        self._say, self._layout = Voice(language), _IN_A_HEADSET if headset else _IN_A_WINDOW
        self._place = MenuPlace(head_locked=not headset)
        self._faces: tuple[Face, ...] = ()
        self._afterwards: tuple[Face, ...] = ()
        self._until = 0.0

    def reloaded(self, warnings: Sequence[Problem]) -> None:
        if warnings:
            self._show(self._draw(WARNED, "warning", theme.WARN, warnings), _SKIM, ())
        else:
            self._show(self._draw(RELOADED, "tick", theme.GOOD, ()), _GLANCE, ())

    def broken(self, problems: Sequence[Problem]) -> None:
        errors = [problem for problem in problems if problem.severity == "error"]
        short = self._draw(BROKEN, "cross", theme.BAD, ())
        self._show(self._draw(BROKEN, "cross", theme.BAD, errors), _READING, (short,))

    def panels(self, viewer: Input) -> Sequence[Panel]:
        if self._faces and monotonic() > self._until:
            self._faces = self._afterwards
        if not (self._faces and viewer.head_valid):
            return ()
        return self._place.panels(self._faces, viewer.head.frame, viewer.rig.frame)

    def _show(self, face: Face, seconds: float, afterwards: tuple[Face, ...]) -> None:
        self._faces, self._afterwards, self._until = (face,), afterwards, monotonic() + seconds
        self._place.forget()

    def _draw(
        self, title: Text, sign: widgets.Icon, color: Color, problems: Sequence[Problem]
    ) -> Face:
        say, layout, k = self._say, self._layout, self._layout.scale
        margin, indent, heading = k * _MARGIN, k * _INDENT, Style(k * _TITLE, color, bold=True)
        narrow = Sheet(0, say.rtl).measure(say(title), heading) + indent + margin
        sheet = Sheet(layout.width if problems else narrow, say.rtl)
        room = Rect(indent, 0.7 * margin, sheet.width - indent - margin, 5 * heading.size)
        y = room.y + sheet.paragraph(say(title), room, heading)
        widgets.icon(sheet, sign, (0.5 * indent, 0.5 * (room.y + y)), 0.6 * heading.size, color)
        for problem in problems[:_MOST_SHOWN]:
            line = say.fill(Text("{}"), f"{_FOLDERS.sub('', problem.where)}: {problem.message}")
            y += 0.4 * margin
            y += sheet.paragraph(line, room._replace(y=y), Style(k * _BODY))
        if (more := len(problems) - _MOST_SHOWN) > 0:
            y += 0.4 * margin
            y += sheet.paragraph(
                say.fill(MORE, more), room._replace(y=y), Style(k * _BODY, theme.MUTED)
            )
        height = y + room.y
        widgets.card(sheet, height, margin, color)
        drop = layout.card_drop if problems else layout.line_drop
        return sheet.face(height, (0.5 * sheet.width, height - drop))
