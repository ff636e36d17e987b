"""The pause menu and its questions. Lengths are millimetres, seen from arm's length."""

from collections.abc import Hashable, Sequence

from drillbay.app.hud import words
from drillbay.app.hud.choices import HudAction, Screen
from drillbay.app.hud.team import phrases as team_phrases
from drillbay.app.hud.words import Voice
from drillbay.formats.scene import Text
from drillbay.ui import theme, widgets
from drillbay.ui.panel import Face
from drillbay.ui.sheet import CENTRE, Rect, Sheet, Style

MARGIN, CORNER, TEXT = 20.0, 14.0, 17.0
_COLUMN, _MAP, _BUTTON, _GAP = 220.0, 310.0, 36.0, 7.0


def pause_menu(
    say: Voice,
    button_map: Sequence[tuple[Text, Text]],
    offers: Sequence[tuple[Hashable, Text]],
    ends: Sequence[tuple[Hashable, Text]],
) -> Face:
    """Only a headset has a `button_map`. `ends` are the ways out of the attempt."""
    headset = bool(button_map)
    rows: list[tuple[Hashable, Text]] = [(Screen.NONE, words.RESUME), *offers]
    rows.append((HudAction.RECENTRE, words.RECENTRE))
    if headset:
        rows.append((HudAction.CALIBRATE_HEIGHT, words.CALIBRATE))
    rows += ends

    sheet = Sheet(_COLUMN + 2 * MARGIN + (_MAP + MARGIN if headset else 0), say.rtl)
    widgets.icon(sheet, "menu" if say.together else "pause", (MARGIN + 13, 33), 13, theme.ACCENT)
    sheet.label(say(words.PAUSED), Rect(MARGIN + 36, 13, _COLUMN - 36, 40), Style(24, bold=True))
    top = 60.0
    for index, (key, text) in enumerate(rows):
        rect = Rect(MARGIN, top + index * (_BUTTON + _GAP), _COLUMN, _BUTTON)
        widgets.button(sheet, key, say(text), rect, TEXT, theme.RAISED if index else theme.ACCENT)
    height = len(rows) * (_BUTTON + _GAP) - _GAP
    if headset:
        x = _COLUMN + 2 * MARGIN
        heading = Rect(x + 10, 13, _MAP, 40)
        sheet.label(say(words.CONTROLS), heading, Style(TEXT, theme.MUTED, bold=True))
        table = [(say(keys), say(does)) for keys, does in button_map]
        height = max(height, widgets.key_table(sheet, table, Rect(x + 10, top, _MAP - 10, 0), 16))
        sheet.line((x - 5, top), (x - 5, top + height), 1, theme.EDGE)
    height += top + MARGIN
    widgets.card(sheet, height, CORNER)
    return sheet.face(height)


def restart_question(say: Voice) -> Face:
    return _question(say, words.RESTART_ASK, words.RESTART_WHY, (HudAction.RESTART, words.RESTART))


def leave_question(say: Voice, hosting: bool) -> Face:
    why = team_phrases.HOST_LEAVE_WHY if hosting else team_phrases.LEAVE_WHY
    return _question(say, team_phrases.LEAVE_ASK, why, (HudAction.QUIT, words.QUIT))


def _question(say: Voice, ask: Text, why: Text, yes: tuple[Hashable, Text]) -> Face:
    """Its buttons are clear of the place of the pause menu's own, so a double click is harmless."""
    sheet = Sheet(380, say.rtl)
    room = Rect(MARGIN, 14, sheet.width - 2 * MARGIN, 38)
    sheet.label(say(ask), room, Style(22, bold=True, align=CENTRE))
    sheet.label(say(why), room._replace(y=46), Style(TEXT, theme.MUTED, align=CENTRE))
    cancel, go_on = widgets.columns(room._replace(y=94, height=_BUTTON), 2, 10)
    widgets.button(sheet, Screen.PAUSE, say(words.CANCEL), cancel, TEXT)
    widgets.button(sheet, yes[0], say(yes[1]), go_on, TEXT, theme.WARN)
    height = 94 + _BUTTON + MARGIN
    widgets.card(sheet, height, CORNER)
    return sheet.face(height)
