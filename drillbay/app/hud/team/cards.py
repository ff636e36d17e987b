"""The lobby, the team's card, and the one for a lost host. Lengths are those of the menus."""

from collections.abc import Hashable
from functools import lru_cache

from drillbay.app.hud import words
from drillbay.app.hud.choices import HudAction, Microphone, Mute, Screen
from drillbay.app.hud.menus import CORNER, MARGIN, TEXT
from drillbay.app.hud.team import phrases, signs
from drillbay.app.hud.team.roster import Hearing, Seat, State, brief
from drillbay.app.hud.team.steering import Steering
from drillbay.app.hud.words import Voice
from drillbay.formats.mission import Role
from drillbay.formats.scene import Color, Text
from drillbay.ui import theme, widgets
from drillbay.ui.panel import Face
from drillbay.ui.sheet import CENTRE, END, Rect, Sheet, Style

_WIDTH = 500.0
_INNER = _WIDTH - 2 * MARGIN
_ROW, _BUTTON, _GAP, _MUTE, _STATE = 46.0, 36.0, 5.0, 92.0, 104.0
_SMALL = Style(14, theme.MUTED)
STATE_COLORS: dict[State, Color] = {
    "loading": theme.WARN,
    "ready": theme.MUTED,
    "away": theme.WARN,
    "speaking": theme.GOOD,
}


@lru_cache(maxsize=16)
def lobby(
    title: Text,
    seats: tuple[Seat, ...],
    places: int,
    free: tuple[Role, ...],
    microphone: Hearing,
    say: Voice,
) -> Face:
    sheet = Sheet(_WIDTH, say.rtl)
    y = _heading(sheet, say(phrases.LOBBY), say.fill(phrases.JOINED, len(seats), places))
    y += sheet.paragraph(say(title), Rect(MARGIN, y, _INNER, 56), Style(TEXT, bold=True))
    y += sheet.paragraph(say(phrases.STARTS_WHEN), Rect(MARGIN, y, _INNER, 44), _SMALL) + 8
    taken = {seat.number: seat for seat in seats}
    for number in range(places):
        row = Rect(MARGIN, y, _INNER, _ROW)
        if number in taken:
            _member(sheet, taken[number], row, say)
        else:
            sheet.box(row, theme.EDGE, 8, outline=1)
            sheet.disc((row.x + 20, row.centre[1]), 8, theme.EDGE, outline=1.5)
            sheet.label(say(phrases.FREE_PLACE), row.inset(38, 0), Style(TEXT, theme.MUTED))
        y += _ROW + _GAP
    y = _free_roles(sheet, free, y, say)
    return _foot(sheet, y, microphone, (HudAction.QUIT, words.QUIT), say)


@lru_cache(maxsize=16)
def team_card(
    seats: tuple[Seat, ...], steering: Steering | None, microphone: Hearing, say: Voice
) -> Face:
    sheet, here = Sheet(_WIDTH, say.rtl), sum(seat.state != "away" for seat in seats)
    y = _heading(sheet, say(phrases.TEAM), say.fill(phrases.JOINED, here, len(seats))) + 4
    for seat in seats:
        _member(sheet, seat, Rect(MARGIN, y, _INNER, _ROW), say)
        y += _ROW + _GAP
    if steering and steering.now:
        # It is as tall for every step, so that a button stays under the ray.
        sheet.label(brief(steering.now, 50), Rect(MARGIN, y, _INNER, 48), Style(15))
        y += 48
    if steering:
        cells = widgets.columns(Rect(MARGIN, y + 2, _INNER, _BUTTON), len(steering.buttons), 8)
        for (key, text), cell in zip(steering.buttons, cells, strict=True):
            if key is not None:
                widgets.button(sheet, key, say(text), cell, TEXT, theme.AID)
        y += _BUTTON + 2
    return _foot(sheet, y, microphone, (Screen.NONE, words.CLOSE), say)


@lru_cache(maxsize=2)
def no_host(heading: Text, why: Text, say: Voice) -> Face:
    sheet = Sheet(420, say.rtl)
    room = Rect(MARGIN, 58, sheet.width - 2 * MARGIN, 110)
    widgets.icon(sheet, "warning", (MARGIN + 14, 33), 13, theme.WARN)
    title = Rect(MARGIN + 38, 13, room.width - 38, 40)
    sheet.label(say(heading), title, Style(22, theme.WARN, bold=True))
    y = room.y + sheet.paragraph(say(why), room, Style(TEXT)) + 14
    widgets.button(sheet, HudAction.QUIT, say(words.QUIT), room._replace(y=y, height=_BUTTON), TEXT)
    widgets.card(sheet, y + _BUTTON + MARGIN, CORNER, theme.WARN)
    return sheet.face(y + _BUTTON + MARGIN)


def _heading(sheet: Sheet, title: str, count: str) -> float:
    left, right = widgets.columns(Rect(MARGIN, 13, _INNER, 40), 2, 0)
    sheet.label(title, left, Style(24, bold=True))
    sheet.label(count, right, Style(TEXT, theme.ACCENT, True, END))
    return 55.0


def _member(sheet: Sheet, seat: Seat, row: Rect, say: Voice) -> None:
    away, middle = seat.state == "away", row.centre[1]
    sheet.box(row, theme.CHOSEN if seat.own else theme.RECESSED if away else theme.ROW, 8)
    sheet.disc((row.x + 20, middle), 8, seat.role.color, outline=1.5 * away)
    state = Rect(row.x + row.width - _MUTE - _STATE - 14, row.y, _STATE, row.height)
    name = Rect(row.x + 38, row.y, state.x - row.x - 42, 27)
    sheet.label(seat.title(say), name, Style(TEXT, theme.MUTED if away else theme.TEXT, True))
    sheet.label(seat.post(say), name._replace(y=row.y + 22, height=22), _SMALL)
    if seat.state:
        text, style = say(phrases.STATES[seat.state]), Style(14, STATE_COLORS[seat.state], True)
        sheet.label(text, state, style._replace(align=END))
        if seat.state == "speaking":
            x = state.x + state.width - sheet.measure(text, style) - 14
            signs.loudspeaker(sheet, (x, middle), 8, style.color, not seat.muted)
    if not seat.own:
        rect = Rect(row.x + row.width - _MUTE - 6, row.y + 6, _MUTE, row.height - 12)
        fill = theme.WARN if seat.muted else theme.AID
        widgets.button(sheet, Mute(seat.number), say(phrases.MUTE[seat.muted]), rect, 15, fill)


def _free_roles(sheet: Sheet, free: tuple[Role, ...], y: float, say: Voice) -> float:
    if not free:
        return y
    style, pitch = Style(14, align=CENTRE), 24.0
    sheet.label(say(phrases.FREE_ROLES), Rect(MARGIN, y, _INNER, pitch), _SMALL)
    x, y = MARGIN, y + pitch
    for role in free:
        width = min(sheet.measure(say(role.label), style), _INNER - 18)
        if x + 18 + width > MARGIN + _INNER:
            x, y = MARGIN, y + pitch
        sheet.disc((x + 6, y + pitch / 2), 6, role.color)
        sheet.label(say(role.label), Rect(x + 18, y, width, pitch), style)
        x += width + 34
    return y + pitch


def _foot(
    sheet: Sheet, y: float, microphone: Hearing, way_out: tuple[Hashable, Text], say: Voice
) -> Face:
    switch, on = Rect(MARGIN, y + 10, 0.65 * _INNER, _BUTTON), microphone == "on"
    sheet.box(switch, signs.ON_AIR if on else theme.RAISED, 0.4 * TEXT)
    signs.microphone(sheet, (switch.x + 24, switch.centre[1]), 10, theme.TEXT, on)
    text = say(phrases.SWITCH_MICROPHONE[microphone])
    sheet.label(text, switch.inset(40, 0), Style(TEXT, bold=True, align=CENTRE))
    sheet.hit(Microphone.SWITCH, switch)
    rest = switch._replace(x=switch.x + switch.width + 8, width=_INNER - switch.width - 8)
    widgets.button(sheet, way_out[0], say(way_out[1]), rest, TEXT)
    height = switch.y + _BUTTON + MARGIN
    widgets.card(sheet, height, CORNER)
    return sheet.face(height)
