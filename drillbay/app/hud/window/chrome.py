"""What surrounds every pane: the bar, the tabs, the views' buttons, the foot and the pill."""

from functools import lru_cache

from drillbay.app.hud.choices import Screen
from drillbay.app.hud.window import look, pages
from drillbay.app.hud.window.keys import Handle
from drillbay.app.hud.window.look import BUTTON, GAP, INNER, MARGIN, SMALL, WIDTH, Button
from drillbay.app.hud.words import Voice
from drillbay.formats.scene import Color
from drillbay.ui import theme, widgets
from drillbay.ui.panel import Area, Face
from drillbay.ui.sheet import END, START, Rect, Sheet, Style, number

_BAR, _KNOB = 64.0, 48.0
_KNOBS_START = WIDTH - 14 - 3 * _KNOB - 2 * 4
_CLOCK = Rect(_KNOBS_START - 112, 0, 100, _BAR)
_PAGER = 176.0
FOOT = BUTTON + 22


@lru_cache(maxsize=64)
def bar(title: str, pinned: bool, reached: int, phases: int, failed: bool, say: Voice) -> Face:
    """Under it runs a mark for each of the `phases`, of which `reached` are behind."""
    sheet = Sheet(WIDTH, say.rtl)
    _grip(sheet, MARGIN + 8)
    room = Rect(MARGIN + 36, 0, _CLOCK.x - MARGIN - 36, _BAR)
    sheet.label(title, room.inset(0, 12), Style(SMALL + 2, theme.ACCENT, bold=True))
    sheet.hit(Handle.BAR, Rect(6, 4, _KNOBS_START - 10, _BAR - 8))
    pause, pin, minimise = widgets.columns(Rect(_KNOBS_START, 9, 3 * _KNOB + 8, 46), 3, 4)
    for key, rect in ((Screen.PAUSE, pause), (Handle.PIN, pin), (Handle.MINIMISE, minimise)):
        sheet.box(rect, theme.ACCENT if pinned and key is Handle.PIN else theme.ROW, 12)
        sheet.hit(key, rect)
    x, y = pause.centre
    if say.together:
        for down in (-8, 0, 8):
            sheet.line((x - 9, y + down), (x + 9, y + down), 3.2, theme.TEXT)
    else:
        for across in (-5, 5):
            sheet.line((x + across, y - 7), (x + across, y + 7), 4, theme.TEXT)
    sheet.disc(pin.centre, 12, theme.INK if pinned else theme.TEXT, outline=2.6)
    sheet.disc(pin.centre, 5.5, theme.INK if pinned else theme.TEXT)
    x, y = minimise.centre
    sheet.line((x - 9, y), (x + 9, y), 3.6, theme.TEXT)
    now = theme.BAD if failed else theme.ACCENT
    for index, rect in enumerate(widgets.columns(Rect(MARGIN, _BAR, INNER, 6), phases, 5)):
        color = theme.GOOD if index < reached else now if index == reached else theme.EDGE
        sheet.box(rect, color, 3)
    return look.block(sheet, _BAR + 18)


def _grip(sheet: Sheet, x: float) -> None:
    for across in (0, 10):
        for down in (-10, 0, 10):
            sheet.disc((x + across, _BAR / 2 + down), 2.8, theme.MUTED)


def minutes(seconds: int) -> str:
    return f"{'-' * (seconds < 0)}{abs(seconds) // 60}:{abs(seconds) % 60:02}"


def clock(seconds: int, color: Color, rtl: bool) -> Face:
    """It lies over the bar or the pill, which therefore need not be drawn again each second."""
    left = WIDTH / 2 - _CLOCK.x - _CLOCK.width if rtl else _CLOCK.x - WIDTH / 2
    area = Area(left, -_BAR, left + _CLOCK.width, 0.0)
    return number(minutes(seconds), area, Style(look.BODY, color, True, START if rtl else END))


@lru_cache(maxsize=64)
def tabs(row: tuple[Button, ...], rtl: bool) -> Face:
    """One that has a fill of its own is the one that shows."""
    sheet, whole = Sheet(WIDTH, rtl), Rect(MARGIN, 0, INNER, BUTTON + 2)
    sheet.box(whole, theme.ROW, 14)
    for each, rect in zip(row, widgets.columns(whole.inset(4, 4), len(row), 4), strict=True):
        shows = each.fill != theme.RAISED
        if shows:
            sheet.box(rect, each.fill, 10)
        style = look.centred(SMALL + 2, theme.INK if shows else theme.TEXT)
        sheet.label(each.text, rect.inset(8, 0), style)
        sheet.hit(each.key, rect)
    return look.block(sheet, whole.height + GAP)


@lru_cache(maxsize=32)
def switches(row: tuple[Button, ...], rtl: bool) -> Face:
    """Each has a lamp, which is lit in its fill if it has one of its own."""
    sheet = Sheet(WIDTH, rtl)
    cells = widgets.columns(Rect(MARGIN, 0, INNER, BUTTON - 8), len(row), GAP)
    for each, rect in zip(row, cells, strict=True):
        on = each.fill != theme.RAISED
        color = each.fill if on else theme.MUTED
        sheet.box(rect, each.fill if on else theme.EDGE, 21, outline=3 if on else 1.6)
        sheet.disc((rect.x + 24, rect.centre[1]), 7, color, outline=0 if on else 2)
        room = Rect(rect.x + 36, rect.y, rect.width - 52, rect.height)
        sheet.label(each.text, room, look.centred(SMALL, color))
        sheet.hit(each.key, rect)
    return look.block(sheet, BUTTON)


@lru_cache(maxsize=128)
def foot(row: tuple[Button, ...], page: int, count: int, rtl: bool) -> Face:
    sheet, room = Sheet(WIDTH, rtl), Rect(MARGIN, 4, INNER, BUTTON)
    if count > 1:
        turns = ((Handle.EARLIER_PAGE, -1, 0.0), (Handle.LATER_PAGE, 1, _PAGER - 52))
        for key, way, x in turns:
            rect, possible = room._replace(x=MARGIN + x, width=52), 0 <= page + way < count
            sheet.box(rect, theme.RAISED, 10, outline=0 if possible else 2)
            look.chevron(sheet, rect.centre, way, theme.ACCENT if possible else theme.EDGE)
            if possible:
                sheet.hit(key, rect)
        between = room._replace(x=MARGIN + 54, width=_PAGER - 108)
        sheet.label(f"{page + 1}/{count}", between, look.centred(SMALL))
        room = room._replace(x=MARGIN + _PAGER + 12, width=INNER - _PAGER - 12)
    if row:
        look.buttons(sheet, row, room)
    return look.block(sheet, FOOT)


@lru_cache(maxsize=64)
def pill(text: str, rtl: bool) -> Face:
    """The window when it is minimised. It opens again from where it was closed."""
    sheet, style = Sheet(WIDTH, rtl), Style(SMALL + 1, bold=True)
    _grip(sheet, MARGIN + 8)
    room = Rect(MARGIN + 50, 0, WIDTH - 2 * MARGIN - 50 - _KNOB, 100)
    words = pages.clipped(text, room.width, style, rtl, 2)
    lines = sum(map(len, pages.lines_of(words, room.width, style, rtl)))
    height = max(_BAR, min(lines, 2) * style.size * sheet.leading + 20)
    sheet.label(words, room._replace(y=8, height=height - 16), style)
    knob = Rect(WIDTH - 14 - _KNOB, 9, _KNOB, 46)
    sheet.box(knob, theme.ROW, 12)
    sheet.box(knob.inset(14, 14), theme.TEXT, 3, outline=2.8)
    sheet.hit(Handle.BAR, Rect(6, 4, 50, height - 8))
    sheet.hit(Handle.RESTORE, Rect(56, 4, WIDTH - 62, height - 8))
    return pages.joined(look.glass(height, theme.ACCENT), [look.block(sheet, height)])
