"""Tells an author, in the display, what became of their last save."""

import re
from collections.abc import Sequence
from time import monotonic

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

_GLANCE, _READING = 2.0, 12.0  # s
_MOST_SHOWN = 3
_WIDTH, _MARGIN, _INDENT = 720.0, 14.0, 48.0  # mm
_TITLE, _BODY = 19.0, 16.0
_WINDOW_BOTTOM, _HEADSET_BOTTOM = 320.0, -70.0
"""mm below the middle of the view: over a window's list of keys, and above a wearer's work."""
_HEADSET_SHARE = 0.65
"""Of its size in a window. The text is then a degree high."""
_FOLDERS = re.compile(r"^(?:[A-Za-z]:)?[^:]*[\\/]")


class Banner:
    """Problems show for a while. The line which says that there are errors stays until a mend."""

    def __init__(self, language: Language, headset: bool) -> None:
        self._say, self._headset = Voice(language), headset
        self._place = MenuPlace(head_locked=not headset)
        self._faces: tuple[Face, ...] = ()
        self._afterwards: tuple[Face, ...] = ()
        self._until = 0.0

    def reloaded(self, warnings: Sequence[Problem]) -> None:
        if warnings:
            self._show(self._draw(WARNED, "warning", theme.WARN, warnings), _READING, ())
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
        say, k = self._say, _HEADSET_SHARE if self._headset else 1.0
        margin, indent, heading = k * _MARGIN, k * _INDENT, Style(k * _TITLE, color, bold=True)
        narrow = Sheet(0, say.rtl).measure(say(title), heading) + indent + margin
        sheet = Sheet(k * _WIDTH if problems else narrow, say.rtl)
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
        bottom = _HEADSET_BOTTOM if self._headset else _WINDOW_BOTTOM
        return sheet.face(height, (0.5 * sheet.width, height - bottom))
