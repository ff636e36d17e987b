"""The Reference pane: a list of what there is to read so far, and each thing on it."""

from drillbay.app.hud.window import pages, phrases, rows
from drillbay.app.hud.window.keys import Pane, Read
from drillbay.app.hud.window.look import BODY, SMALL, Button
from drillbay.app.hud.window.messages import floor_area
from drillbay.app.hud.window.pages import Contents
from drillbay.app.hud.window.rows import Row
from drillbay.app.hud.window.steps import document_details, short_objective
from drillbay.app.hud.words import Voice
from drillbay.formats.mission import Tab
from drillbay.formats.scene import Text
from drillbay.scenario.mission.progress import MissionProgress
from drillbay.ui import theme
from drillbay.ui.sheet import Style


def shelf(progress: MissionProgress, say: Voice, has_placeholders: bool) -> Contents:
    """The newest phase's tabs come first."""
    mission, phase, listed = progress.mission, progress.phase, []
    for each in reversed([each for each in mission.phases if each.id in progress.began]):
        source = ((say(each.title), theme.MUTED),)
        listed += [
            Row("page", theme.ACCENT, say(tab.title), Read(index), details=source)
            for index, tab in enumerate(mission.tabs)
            if tab.phase == each.id and progress.can_read(index)
        ]
    listed = [row._replace(action=say(phrases.OPEN)) for row in listed]
    for task in progress.done:
        if task.kind == "selectDocument" and task in progress.picks:
            pick, tag = progress.picks[task][-1], ((say(phrases.SELECTED), theme.GOOD),)
            details = document_details(pick, say)
            listed.insert(0, Row("tick", theme.GOOD, say(pick.label), details=details, tags=tag))

    version = Text(mission.reference_version)
    whole = short_objective(phase, say) == say(phase.objective)
    notes = (
        "" if listed else say(phrases.NOTHING_TO_READ),
        "" if whole else f"{say(phrases.OBJECTIVE)}\n{say(phase.objective)}",
        say.fill(phrases.KEEP_CLEAR, floor_area(area, say)) if (area := mission.footprint) else "",
        say(phrases.UNVERIFIED) if has_placeholders else "",
    )
    edition = say.fill(phrases.REFERENCE_VERSION, version) if version else ""
    blocks = [
        *pages.prose(edition, Style(SMALL, bold=True), say.rtl),
        *pages.prose(say(mission.disclaimer), Style(SMALL, theme.WARN), say.rtl),
        *(rows.drawn(row, say.rtl) for row in listed),
    ]
    for note in notes:
        blocks += pages.prose(note, Style(SMALL, theme.MUTED), say.rtl)
    return Contents([], blocks, (Button(Pane.STEPS, say(phrases.BACK), theme.ACCENT),))


def reading(tab: Tab, say: Voice) -> Contents:
    buttons = (
        Button(Pane.REFERENCE, say(phrases.ALL_REFERENCES)),
        Button(Pane.STEPS, say(phrases.BACK), theme.ACCENT),
    )
    body = pages.prose(say(tab.body), Style(BODY), say.rtl)
    return Contents([rows.heading(say(tab.title), "", say.rtl)], body, buttons)
