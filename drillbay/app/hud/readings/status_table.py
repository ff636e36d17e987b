"""A monitoring screen: a row for each unit that it watches, with that unit's main readings.

The table is laid out once. A change of value makes only its own cell anew.
"""

from collections.abc import Sequence
from functools import lru_cache

from drillbay.app.hud.readings.faces import HEIGHT, SCREEN_GROUND
from drillbay.app.hud.words import Voice
from drillbay.formats.equipment.installation import Unit
from drillbay.formats.equipment.types import Hotspot
from drillbay.formats.equipment.values import FALSE, TRUE, Address, as_text
from drillbay.formats.scene import Color, Text
from drillbay.scenario.equipment.values import Values
from drillbay.ui import theme
from drillbay.ui.panel import Face
from drillbay.ui.sheet import END, Rect, Sheet, Style

_STATES = {
    TRUE: Text("Yes", "نعم"),
    FALSE: Text("No", "لا"),
    "ok": Text("OK", "سليم"),
    "warning": Text("Warning", "تحذير"),
    "failed": Text("Failed", "معطّل"),
    "low": Text("Low", "منخفض"),
}
_OF_CONTROLS = {
    ("switch", TRUE): Text("On", "تشغيل"),
    ("switch", FALSE): Text("Off", "إيقاف"),
    ("toggle", TRUE): Text("Open", "مفتوح"),
    ("toggle", FALSE): Text("Closed", "مغلق"),
}
WORDS = (*_STATES.values(), *_OF_CONTROLS.values())
_MOST_ROWS, _COLUMNS = 12, 4
_MARGIN, _HEADER, _FOOTER, _TALLEST_ROW = 3.0, 13.0, 11.0, 19.0
_NAME_SHARE = 0.22


def main_readings(unit: Unit) -> list[Hotspot]:
    """Its first lamps and figures. A unit with too few is filled up with its controls."""
    own = [each for each in unit.hotspots if not each.part]
    lamps = [each for each in own if each.kind == "led"]
    figures = [each for each in own if each.kind in ("display", "gauge", "sight_glass")]
    # A display that starts with the unit's id would only repeat the row's name.
    figures = [each for each in figures if "{id}" not in each.default]
    controls = [each for each in unit.hotspots if each.is_control]
    controls.sort(key=lambda each: bool(each.part))
    chosen: dict[str, Hotspot] = {}
    for each in (*lamps[:1], *figures[:2], *lamps[1:], *figures[2:], *controls):
        chosen.setdefault(each.key, each)
    return list(chosen.values())[:_COLUMNS]


class StatusTable:
    def __init__(self, title: str, units: Sequence[Unit], width: float, say: Voice) -> None:
        self._width, self._say = width, say
        self.cells: list[tuple[Unit, Hotspot, Rect]] = []
        sheet, inside = Sheet(width, say.rtl), Rect(0, 0, width, HEIGHT).inset(_MARGIN, _MARGIN)
        sheet.box(inside.inset(-2, -2), SCREEN_GROUND)
        heading = inside._replace(height=_HEADER - 2)
        sheet.box(heading, theme.AID, 1)
        sheet.label(title, heading.inset(2, 0), Style(7, theme.TEXT, True))
        if (more := len(units) - _MOST_ROWS) > 0:
            sheet.label(f"\u200e+{more}", heading.inset(2, 0), Style(6, theme.MUTED, align=END))
        shown = units[:_MOST_ROWS]
        height = min((inside.height - _HEADER - _FOOTER) / len(shown), _TALLEST_ROW)
        for number, unit in enumerate(shown):
            top = inside.y + _HEADER + number * height
            self._add_row(sheet, unit, Rect(inside.x, top, inside.width, 0.92 * height))
        self._footer = inside._replace(y=inside.y + inside.height - _FOOTER, height=_FOOTER)
        self.face = sheet.face(HEIGHT)

    def cell(self, unit: Unit, hotspot: Hotspot, room: Rect, values: Values) -> Face:
        text = value = values[Address(unit.id, hotspot.key)]
        color = dict(hotspot.colors).get(value, theme.EDGE) if hotspot.kind == "led" else None
        if not values.is_powered(unit.id, hotspot):
            text = ""
        elif hotspot.kind in ("gauge", "sight_glass"):
            text = f"\u200e{as_text(values.reading(unit.id, hotspot))} {hotspot.unit}".strip()
        elif hotspot.kind != "display" and value in _STATES:
            text = self._say(_OF_CONTROLS.get((hotspot.kind, value), _STATES[value]))
        return _cell(text or "—", color, theme.TEXT, room, self._width, self._say.rtl)

    def message(self, text: str) -> Face:
        """The screen's own value."""
        room = self._footer.inset(2, 0.5)
        return _cell(text, None, theme.WARN, room, self._width, self._say.rtl)

    def _add_row(self, sheet: Sheet, unit: Unit, row: Rect) -> None:
        sheet.box(row, theme.ROW, 1)
        name = row._replace(width=_NAME_SHARE * row.width).inset(2, 0)
        sheet.label(self._say(unit.name), name, Style(0.32 * row.height, theme.TEXT, True))
        readings = main_readings(unit)
        width = (1 - _NAME_SHARE) * row.width / (_COLUMNS if len(readings) > 2 else 2)
        for column, hotspot in enumerate(readings):
            x = row.x + _NAME_SHARE * row.width + column * width
            caption = Rect(x, row.y + 0.06 * row.height, width - 2.5, 0.36 * row.height)
            sheet.label(self._say(hotspot.label), caption, Style(0.23 * row.height, theme.MUTED))
            room = caption._replace(y=row.y + 0.4 * row.height, height=0.56 * row.height)
            self.cells.append((unit, hotspot, room))


@lru_cache(maxsize=1024)
def _cell(text: str, lamp: Color | None, ink: Color, room: Rect, width: float, rtl: bool) -> Face:
    """In its place on a face as large as the screen."""
    sheet, radius = Sheet(width, rtl), 0.24 * room.height
    if lamp:
        sheet.disc((room.x + radius, room.centre[1]), radius, lamp)
        room = room._replace(x=room.x + 2.7 * radius, width=room.width - 2.7 * radius)
    sheet.label(text, room, Style(0.62 * room.height, ink, True))
    return sheet.face(HEIGHT)
