"""The card that says what to do now. Lengths are millimetres, seen from 1.1 m."""

from drillbay.app.hud import words
from drillbay.app.hud.choices import Order, Screen
from drillbay.app.hud.team.phrases import REDO
from drillbay.app.hud.words import Voice
from drillbay.components.input import Command
from drillbay.formats.pack import Question
from drillbay.scenario.progress import Progress
from drillbay.ui import theme, widgets
from drillbay.ui.panel import Face
from drillbay.ui.sheet import CENTRE, END, Rect, Sheet, Style

WIDTH, MARGIN, CORNER = 940.0, 30.0, 22.0
INNER = WIDTH - 2 * MARGIN
BODY = 29.0
"""Its capitals are 0.70 of this, and so just over a degree high."""
SMALL = 24.0
BUTTON_HEIGHT = 54.0
_MOST_MARKS = 24


def step_card(progress: Progress, say: Voice, buttons: bool, pause: bool) -> Face:
    """Its origin is the middle of its top edge, so it grows downwards."""
    sheet, step, steps = Sheet(WIDTH, say.rtl), progress.step, progress.pack.steps
    assert step is not None
    count = say.fill(words.STEP_OF, progress.index + 1, len(steps))
    sheet.label(count, Rect(MARGIN, 16, 280, 40), Style(SMALL, theme.ACCENT, bold=True))
    pack_title = Rect(MARGIN + 290, 16, INNER - 290, 40)
    sheet.label(say(progress.pack.title), pack_title, Style(SMALL, theme.MUTED, align=END))
    _marks(sheet, progress.index, len(steps), Rect(MARGIN, 61, INNER, 8))

    y = 80.0
    y += sheet.paragraph(say(step.title), Rect(MARGIN, y, INNER, 104), Style(38, bold=True)) + 2
    y += sheet.paragraph(say(progress.instruction), Rect(MARGIN, y, INNER, 230), Style(BODY))
    if question := progress.question:
        y = _quiz(sheet, progress, question, say, y + 8)
    if progress.redoing:
        y = _hint(sheet, say(REDO), y + 14)
    if progress.hinted:
        y = _hint(sheet, say(step.hint or words.NO_HINT), y + 14)

    row = Rect(MARGIN, y + 18, INNER, BUTTON_HEIGHT)
    hint, recall, _, last = widgets.columns(row, 4, 14)
    offers_hint = buttons and bool(step.hint or not question)
    if offers_hint and progress.hinted:
        sheet.box(hint, theme.RAISED, 10, outline=2)
        sheet.label(say(words.HINT), hint, Style(25, theme.MUTED, align=CENTRE))
    elif offers_hint:
        widgets.button(sheet, Order(Command.HINT), say(words.HINT), hint, 25)
    if buttons and not question:
        widgets.button(sheet, Order(Command.RECALL), say(words.RECALL), recall, 25)
    if pause:
        widgets.button(sheet, Screen.PAUSE, say(words.PAUSE), last, 25)
    height = 24 + (row.y + row.height if offers_hint or pause else y)
    widgets.card(sheet, height, CORNER)
    return sheet.face(height, (WIDTH / 2, 0))


def _marks(sheet: Sheet, done: int, count: int, room: Rect) -> None:
    if count > _MOST_MARKS:
        sheet.box(room, theme.RAISED, 4)
        sheet.box(room._replace(width=room.width * (done + 1) / count), theme.ACCENT, 4)
        sheet.box(room._replace(width=room.width * done / count), theme.GOOD, 4)
        return
    for index, rect in enumerate(widgets.columns(room, count, 8)):
        color = theme.GOOD if index < done else theme.ACCENT if index == done else theme.RAISED
        sheet.box(rect, color, 4)


def _hint(sheet: Sheet, text: str, y: float) -> float:
    room = Rect(MARGIN + 62, y + 8, INNER - 78, 140)
    height = sheet.paragraph(text, room, Style(BODY, theme.WARN)) + 16
    sheet.box(Rect(MARGIN, y, INNER, height), theme.RAISED, 10)
    widgets.icon(sheet, "info", (MARGIN + 31, y + height / 2), 16, theme.WARN)
    return y + height


def _quiz(sheet: Sheet, progress: Progress, question: Question, say: Voice, y: float) -> float:
    count = say.fill(words.QUESTION_OF, len(progress.answers) + 1, len(progress.pack.quiz))
    y += sheet.paragraph(count, Rect(MARGIN, y, INNER, 40), Style(SMALL, theme.MUTED))
    y += sheet.paragraph(say(question.text), Rect(MARGIN, y, INNER, 140), Style(BODY, bold=True))
    across = 1 if len(question.options) <= 4 else 2
    for first in range(0, len(question.options), across):
        options = question.options[first : first + across]
        cells = widgets.columns(Rect(MARGIN, y + 10, INNER, 0), across, 10)
        rooms = [Rect(cell.x + 60, cell.y + 8, cell.width - 74, 92) for cell in cells]
        heights = [
            sheet.paragraph(say(option), room, Style(BODY))
            for option, room in zip(options, rooms, strict=False)
        ]
        height = max(*heights, BODY * sheet.leading) + 16
        for number, cell in enumerate(cells[: len(options)], first):
            rect = cell._replace(height=height)
            sheet.box(rect, theme.RAISED, 10)
            numeral = Style(BODY, theme.ACCENT, True, CENTRE)
            sheet.label(str(number + 1), rect._replace(width=60), numeral)
            sheet.hit(Order(Command.ANSWER, number), rect)
        y += height + 10
    return y
