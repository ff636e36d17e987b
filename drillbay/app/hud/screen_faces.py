"""What a test console's screen shows beside its buttons. Units are millimetres."""

from collections.abc import Sequence

import numpy as np

from drillbay.app.hud.words import Voice
from drillbay.formats.scene import Color, Text
from drillbay.kernels.plant import AMPS, FAULTS, LAMPS, MISMATCH, PSI, TGT
from drillbay.ui import theme
from drillbay.ui.direction import isolate
from drillbay.ui.panel import ELEMENT_SIZE, Area, Face
from drillbay.ui.sheet import CENTRE, END, Rect, Sheet, Style, number

_READOUTS = (
    (PSI, Text("LINE PRESSURE", "ضغط الخط"), "psi"),
    (MISMATCH, Text("FLOW MISMATCH", "فرق التدفق"), "L/h"),
    (AMPS, Text("PUMP CURRENT", "تيار المضخة"), "A"),
    (TGT, Text("TGT", "حرارة الغاز"), "°C"),
)
_RED = (1.0, 0.33, 0.27)
_LAMPS: dict[str, tuple[Text, Color]] = {
    "groundPower": (Text("GND PWR", "طاقة أرضية"), theme.GOOD),
    "generator": (Text("GENERATOR", "المولّد"), theme.GOOD),
    "pump": (Text("PUMP", "المضخة"), theme.GOOD),
    "lowPressure": (Text("LOW PRESS", "ضغط منخفض"), theme.WARN),
    "leak": (Text("LEAK", "تسرّب"), _RED),
    "engine": (Text("ENG RUN", "المحرك يعمل"), theme.GOOD),
}
_FAULTS = {
    "F01": Text("Low pressure", "ضغط منخفض"),
    "F02": Text("Flow mismatch", "فرق في التدفق"),
    "F03": Text("Pump dry", "المضخة جافة"),
    "F04": Text("Bus dead", "الناقل بلا جهد"),
}
_NO_FAULT = Text("No fault codes", "لا توجد رموز أعطال")
_GLASS, _WELL, _UNLIT = (0.02, 0.035, 0.045), (0.055, 0.085, 0.1), (0.42, 0.49, 0.54)
_PHOSPHOR = (0.45, 1.0, 0.72)
_DIGITS, _CELLS = " 0123456789", 4
_FIGURE, _POINT = 0.6, 0.26  # ems wide


def glass(width: float, height: float) -> Face:
    sheet = Sheet(width)
    sheet.box(Rect(0, 0, width, height), _GLASS)
    return sheet.face(height)


class ScreenFaces:
    """All of one size, about one middle. Only `digits` is for calling during play."""

    def __init__(self, size: tuple[float, float], title: Text, head: float, say: Voice) -> None:
        """`head` is the highest pressure, which settles whether it has room for a decimal."""
        self._say, (self._width, self._height) = say, size
        self._gap = 0.025 * min(size)
        self._tens = [10 if head < 900.0 else 1, 10, 10, 1]
        """Counts of each readout's last digit to one of its units."""
        self._glyphs = np.zeros((len(_READOUTS) * _CELLS, len(_DIGITS), ELEMENT_SIZE), np.float32)
        self._cells = np.arange(len(self._glyphs))
        sheet = self._sheet()
        heading = self._cell(0.0, 0.15, 0, 1)
        room = heading._replace(width=0.56 * heading.width)
        sheet.label(say(title), room, Style(0.62 * room.height, bold=True))
        for index, (_, name, unit) in enumerate(_READOUTS[:3]):
            tile = self._cell(0.15, 0.57, index, 3)
            sheet.box(tile, _WELL, self._gap / 2)
            x, y, wide, tall = tile.inset(0.04 * tile.width, 0.03 * tile.height)
            small = Style(min(0.17 * tall, 0.17 * wide), theme.MUTED, False, CENTRE)
            sheet.label(say(name), Rect(x, y, wide, 0.28 * tall), small._replace(bold=True))
            self._add_digits(sheet, index, Rect(tile.x, y + 0.26 * tall, tile.width, 0.52 * tall))
            sheet.label(unit, Rect(x, y + 0.73 * tall, wide, 0.27 * tall), small)
        _, name, unit = _READOUTS[3]
        x, y, wide, tall = heading
        room = Rect(x + 0.58 * wide, y, 0.25 * wide, tall)
        sheet.label(
            f"{say(name)} {isolate(unit)}",
            room,
            Style(min(0.45 * tall, 0.05 * wide), theme.MUTED, align=END),
        )
        self._add_digits(sheet, 3, Rect(x + 0.83 * wide, y + 0.1 * tall, 0.17 * wide, 0.8 * tall))
        self.fixed = sheet.face(self._height)
        self.lamps = [(self._lamp(at, False), self._lamp(at, True)) for at in range(len(LAMPS))]
        self.faults = [self._faults(bits) for bits in range(1 << len(FAULTS))]
        """For each set of them."""

    def figures(self, shown: Sequence[float]) -> str:
        """Four characters for each readout, without its decimal point."""
        counts = (
            (min(round(shown[reading] * tens), 9999), 2 if tens > 1 else 1)
            for (reading, _, _), tens in zip(_READOUTS, self._tens, strict=True)
        )
        return "".join([str(count).zfill(least).rjust(_CELLS) for count, least in counts])

    def digits(self, figures: str) -> Face:
        """It picks ready glyphs, and always as many, so that no other face has to move."""
        elements = self._glyphs[self._cells, list(map(_DIGITS.index, figures))]
        return Face(elements, self.fixed.bounds, texts=(figures,))

    def _sheet(self) -> Sheet:
        sheet = Sheet(self._width, self._say.rtl)
        sheet.leading = 1.3 if self._say.rtl else 1.1
        return sheet

    def _cell(self, top: float, bottom: float, index: int, count: int) -> Rect:
        """One of `count` in the row between two shares of the height."""
        gap = self._gap
        wide, tall = (self._width - gap) / count, self._height - gap
        return Rect(gap + index * wide, gap + top * tall, wide - gap, (bottom - top) * tall - gap)

    def _add_digits(self, sheet: Sheet, readout: int, room: Rect) -> None:
        """Figures run from left to right in either language."""
        point = _POINT if self._tens[readout] > 1 else 0.0
        # The first cell is seldom used, so the others are centred without it.
        ems = (_CELLS + 1) * _FIGURE + point
        size = min(room.height, room.width / ems)
        x, y = room.centre
        middle = self._width / 2 - x if sheet.mirrored else x - self._width / 2
        left = middle - 0.5 * ems * size
        up, style = self._height / 2 - y, Style(size, _PHOSPHOR, True, CENTRE)
        for cell in range(_CELLS):
            start = left + (cell * _FIGURE + point * (cell == _CELLS - 1)) * size
            area = Area(start, up, start + 1.02 * _FIGURE * size, up)
            for index, digit in enumerate(_DIGITS[1:], 1):
                [self._glyphs[readout * _CELLS + cell, index]] = number(digit, area, style).elements
        if point:
            across = left + ((_CELLS - 1) * _FIGURE + 0.5 * point) * size
            across = self._width / 2 + (-across if sheet.mirrored else across)
            sheet.disc((across, y + 0.26 * size), 0.08 * size, _PHOSPHOR)

    def _lamp(self, index: int, lit: bool) -> Face:
        sheet, (name, color), top = self._sheet(), _LAMPS[LAMPS[index]], 0.57 + 0.145 * (index // 3)
        room = self._cell(top, top + 0.145, index % 3, 3)
        sheet.box(room, color if lit else _WELL, self._gap / 2)
        size = min(0.55 * room.height, 0.15 * room.width)
        style = Style(size, theme.INK if lit else _UNLIT, True, CENTRE)
        sheet.label(self._say(name), room.inset(0.04 * room.width, 0.0), style)
        return sheet.face(self._height)

    def _faults(self, bits: int) -> Face:
        sheet, room, say = self._sheet(), self._cell(0.86, 1.0, 0, 1), self._say
        codes = [code for index, code in enumerate(FAULTS) if bits >> index & 1]
        text = "  ·  ".join(f"{isolate(code)} {say(_FAULTS[code])}" for code in codes)
        style = Style(0.62 * room.height, theme.WARN if codes else _UNLIT, bool(codes))
        sheet.label(text or say(_NO_FAULT), room, style)
        return sheet.face(self._height)
