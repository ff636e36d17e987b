"""The Team pane: who holds each role."""

from drillbay.app.hud.window import pages, phrases, rows
from drillbay.app.hud.window.keys import Pane
from drillbay.app.hud.window.look import SMALL, Button
from drillbay.app.hud.window.pages import Contents
from drillbay.app.hud.window.rows import Row
from drillbay.app.hud.words import Voice
from drillbay.formats.mission import QC
from drillbay.scenario.mission.progress import MissionProgress
from drillbay.ui import theme
from drillbay.ui.direction import isolate
from drillbay.ui.sheet import Style


def team(progress: MissionProgress, say: Voice, trainee: str) -> Contents:
    mode, blocks = progress.mission.mode, []
    for role in progress.mission.roles:
        tags = ((say(phrases.VIRTUAL_QC), role.color),) * (mode.virtual_qc and role.id == QC)
        row = Row("disc", role.color, say(role.label), tags=tags, action=isolate(trainee))
        blocks.append(rows.drawn(row, say.rtl))
    least, most = mode.participants
    size = phrases.PARTICIPANTS_EXACTLY if least == most else phrases.PARTICIPANTS
    notes = (
        f"{say.fill(phrases.MODE, mode.label)}  ·  {isolate(say(progress.rules.label))}",
        say.fill(size, least, most),
        say(phrases.VIRTUAL_QC_WHY) if mode.virtual_qc else "",
    )
    blocks += pages.prose("\n".join(notes), Style(SMALL, theme.MUTED), say.rtl)
    head = rows.heading(say(phrases.SOLO), say(phrases.SOLO_WHY), say.rtl)
    return Contents([head], blocks, (Button(Pane.STEPS, say(phrases.BACK), theme.ACCENT),))
