"""The Team pane: who holds each role."""

from drillbay.app.hud.choices import Microphone, Mute
from drillbay.app.hud.team import phrases as team_phrases
from drillbay.app.hud.team.cards import STATE_COLORS
from drillbay.app.hud.team.roster import Roster, Seat
from drillbay.app.hud.team.signs import ON_AIR
from drillbay.app.hud.team.steering import Steering, steering
from drillbay.app.hud.window import look, pages, phrases, rows
from drillbay.app.hud.window.keys import Pane
from drillbay.app.hud.window.look import BUTTON, GAP, INNER, MARGIN, SMALL, WIDTH, Button
from drillbay.app.hud.window.pages import Contents
from drillbay.app.hud.window.rows import Row
from drillbay.app.hud.words import Voice
from drillbay.formats.mission import INSTRUCTOR, QC
from drillbay.scenario.mission.progress import MissionProgress
from drillbay.ui import theme
from drillbay.ui.direction import isolate
from drillbay.ui.panel import Face
from drillbay.ui.sheet import Rect, Sheet, Style

_QUIET = Style(SMALL, theme.MUTED)


def solo(progress: MissionProgress, say: Voice, trainee: str) -> Contents:
    mode, blocks = progress.mission.mode, []
    for role in progress.mission.roles:
        tags = ((say(phrases.VIRTUAL_QC), role.color),) * (mode.virtual_qc and role.id == QC)
        row = Row("disc", role.color, say(role.label), tags=tags, action=isolate(trainee))
        blocks.append(rows.drawn(row, say.rtl))
    least, most = mode.participants
    size = phrases.PARTICIPANTS_EXACTLY if least == most else phrases.PARTICIPANTS
    notes = (
        _mode(progress, say),
        say.fill(size, least, most),
        say(phrases.VIRTUAL_QC_WHY) if mode.virtual_qc else "",
    )
    blocks += pages.prose("\n".join(notes), _QUIET, say.rtl)
    head = rows.heading(say(phrases.SOLO), say(phrases.SOLO_WHY), say.rtl)
    return Contents([head], blocks, (Button(Pane.STEPS, say(phrases.BACK), theme.ACCENT),))


def together(progress: MissionProgress, roster: Roster) -> Contents:
    say, heard = roster.say, roster.status is not None
    blocks = [rows.drawn(_member(seat, heard, say), say.rtl) for seat in roster.seats]
    held = {INSTRUCTOR, *(seat.role.id for seat in roster.seats)}
    unheld = [say(role.label) for role in progress.mission.roles if role.id not in held]
    notes = (
        _mode(progress, say),
        say.fill(team_phrases.NOT_HELD, roster.listed(unheld)) if unheld else "",
        say(phrases.VIRTUAL_QC_WHY) if progress.mission.mode.virtual_qc and QC not in held else "",
    )
    blocks += pages.prose("\n".join(filter(None, notes)), _QUIET, say.rtl)
    controls, fill = steering(roster), ON_AIR if roster.microphone == "on" else theme.RAISED
    switch = Button(Microphone.SWITCH, say(team_phrases.SWITCH_MICROPHONE[roster.microphone]), fill)
    buttons = (*(switch,) * heard, Button(Pane.STEPS, say(phrases.BACK), theme.ACCENT))
    return Contents([_controls(controls, say)] if controls else [], blocks, buttons)


def _mode(progress: MissionProgress, say: Voice) -> str:
    mode = say.fill(phrases.MODE, progress.mission.mode.label)
    return f"{mode}  ·  {isolate(say(progress.rules.label))}"


def _member(seat: Seat, heard: bool, say: Voice) -> Row:
    """The state shares the role's line, so that no row moves when someone speaks."""
    tags = [(seat.post(say), seat.role.color)]
    if seat.state:
        tags.append((say(team_phrases.STATES[seat.state]), STATE_COLORS[seat.state]))
    row = Row("disc", seat.role.color, seat.title(say), tags=tuple(tags))
    if seat.state == "away":
        row = row._replace(sign="ring", tone="quiet")
    if seat.own or not heard:
        return row
    return row._replace(key=Mute(seat.number), action=say(team_phrases.MUTE[seat.muted]))


def _controls(controls: Steering, say: Voice) -> Face:
    sheet = Sheet(WIDTH, say.rtl)
    buttons = tuple(Button(key, say(text), theme.AID) for key, text in controls.buttons)
    look.buttons(sheet, buttons, Rect(MARGIN, 0, INNER, BUTTON))
    return look.block(sheet, BUTTON + GAP)
