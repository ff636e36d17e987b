"""The card that ends an attempt. It takes the step card's place."""

from drillbay.app.hud import words
from drillbay.app.hud.choices import HudAction, Screen
from drillbay.app.hud.credit import Credit
from drillbay.app.hud.step_card import BODY, CORNER, INNER, MARGIN, SMALL, WIDTH
from drillbay.app.hud.words import Voice
from drillbay.formats.scene import Text
from drillbay.scenario.progress import Progress
from drillbay.ui import theme, widgets
from drillbay.ui.direction import isolate
from drillbay.ui.figures import exact, under
from drillbay.ui.panel import Face
from drillbay.ui.sheet import CENTRE, END, Rect, Sheet, Style

_ERRORS = ("sequenceError", "toolError", "safetyViolation")


def result_card(progress: Progress, say: Voice, credit: Credit) -> Face:
    """Its origin is the middle of its top edge."""
    sheet, result, pack = Sheet(WIDTH, say.rtl), progress.result, progress.pack
    passed = result.outcome == "passed"
    color = theme.GOOD if passed else theme.BAD
    widgets.icon(sheet, "tick" if passed else "cross", (MARGIN + 40, 70), 40, color)
    outcome = say(words.OUTCOMES[result.outcome])
    sheet.label(outcome, Rect(MARGIN + 100, 12, 500, 80), Style(50, color, bold=True))
    sheet.label(say(pack.title), Rect(MARGIN + 100, 82, 520, 40), Style(SMALL, theme.MUTED))
    pass_mark, corner = pack.scoring.pass_mark, WIDTH - MARGIN - 240
    score = exact(under(result.score or 0.0, pass_mark, 1))
    sheet.label(score, Rect(corner, -4, 240, 106), Style(68, bold=True, align=END))
    needed = say.fill(words.PASS_MARK, exact(pass_mark))
    sheet.label(needed, Rect(corner, 82, 240, 40), Style(SMALL, theme.MUTED, align=END))

    y = 134.0
    if marks := credit.marks:
        shown = "  ·  ".join(isolate(say(words.MARKS.get(mark, Text(mark)))) for mark in marks)
        band = Rect(MARGIN, y, INNER, 40)
        sheet.box(band, theme.WARN, 10)
        sheet.label(shown, band.inset(12, 0), Style(SMALL, theme.INK, True, CENTRE))
        y += 54
    y = _facts(sheet, progress, say, credit, y) + 12
    if result.reached_floor_ml is not None:
        y = _spill(sheet, say, result.reached_floor_ml, y) + 12
    for index, (name, value) in enumerate(result.parts):
        cell = widgets.columns(Rect(MARGIN, y + index // 3 * 66, INNER, 46), 3, 32)[index % 3]
        _part(sheet, say, name, value, cell)
    if not result.parts and (failure := words.ROBOT_FAILURES.get(progress.robot_status)):
        sheet.label(say(failure), Rect(MARGIN, y + 30, INNER, 60), Style(30, align=CENTRE))
    y += 2 * 66 + 16

    restart, next_trainee, leave = widgets.columns(Rect(MARGIN, y, INNER, 62), 3, 14)
    if credit.again:
        widgets.button(sheet, HudAction.RESTART, say(words.RESTART), restart, BODY)
        widgets.button(
            sheet, Screen.NAME, say(words.NEXT_TRAINEE), next_trainee, BODY, theme.ACCENT
        )
    widgets.button(sheet, HudAction.QUIT, say(words.QUIT), leave, BODY)
    height = y + 62 + 26
    widgets.card(sheet, height, CORNER, color)
    return sheet.face(height, (WIDTH / 2, 0))


def _facts(sheet: Sheet, progress: Progress, say: Voice, credit: Credit, y: float) -> float:
    minutes, seconds = divmod(round(progress.started), 60)
    types = [event.type for event in progress.notices]
    facts = (
        (credit.heading, credit.names, 330),
        (words.TIME_TAKEN, f"{minutes}:{seconds:02}", 180),
        (words.FAILED_TRIES, str(types.count("stepFailed")), 200),
        (words.ERRORS, str(sum(map(types.count, _ERRORS))), 150),
    )
    sheet.box(Rect(MARGIN, y, INNER, 92), theme.RAISED, 10)
    x = MARGIN + 20
    for name, value, width in facts:
        sheet.label(say(name), Rect(x, y + 5, width - 20, 38), Style(SMALL, theme.MUTED))
        sheet.label(value, Rect(x, y + 39, width - 20, 48), Style(30, bold=True))
        x += width
    return y + 92


def _spill(sheet: Sheet, say: Voice, volume: float, y: float) -> float:
    band = Rect(MARGIN, y, INNER, 56)
    sheet.box(band, theme.RAISED, 10)
    name, value = widgets.columns(band.inset(20, 4), 2, 0)
    sheet.label(say(words.REACHED_FLOOR), name, Style(27))
    color = theme.WARN if volume > 0.0 else theme.GOOD
    sheet.label(words.millilitres(say, volume), value, Style(30, color, True, END))
    return y + band.height


def _part(sheet: Sheet, say: Voice, name: str, value: float | None, cell: Rect) -> None:
    half = cell._replace(width=cell.width / 2)
    far_half = half._replace(x=cell.x + half.width)
    sheet.label(say(words.PARTS.get(name, Text(name))), half, Style(27))
    bar = Rect(cell.x, cell.y + cell.height, cell.width, 8)
    sheet.box(bar, theme.RAISED, 4)
    if value is None:
        sheet.label(say(words.NOT_SCORED), far_half, Style(SMALL, theme.MUTED, align=END))
        return
    sheet.label(exact(under(value, 100, 0)), far_half, Style(27, bold=True, align=END))
    if value > 0:
        color = theme.GOOD if value >= 100 else theme.WARN
        sheet.box(bar._replace(width=bar.width * value / 100), color, 4)
