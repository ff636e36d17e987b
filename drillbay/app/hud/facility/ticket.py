"""The ticket's panel, with the notes that have been added to it."""

from collections.abc import Sequence

from drillbay.app.hud.choices import Fold, Page, Screen
from drillbay.app.hud.facility import phrases
from drillbay.app.hud.facility.look import BODY, SMALL, TICKET, Button, Column, pager
from drillbay.app.hud.words import Voice
from drillbay.formats.facility.procedure import Ticket
from drillbay.formats.scene import Text
from drillbay.records.wording import clock
from drillbay.scenario.procedure.progress import Note
from drillbay.ui import theme
from drillbay.ui.panel import Face
from drillbay.ui.sheet import Rect, Style

_PRIORITIES = {"High": theme.WARN, "Critical": theme.BAD}
_NOTES_A_PAGE, _LETTERS_A_PAGE = 3, 240


def pages_of(notes: Sequence[Note]) -> list[list[Note]]:
    """The newest note is first on the first page."""
    pages: list[list[Note]] = []
    for note in reversed(notes):
        letters = sum(len(each.text) for each in (*pages[-1], note)) if pages else 0
        if not pages or len(pages[-1]) == _NOTES_A_PAGE or letters > _LETTERS_A_PAGE:
            pages.append([])
        pages[-1].append(note)
    return pages


def ticket_card(
    ticket: Ticket,
    notes: Sequence[Note],
    say: Voice,
    authors: Sequence[str],
    page: int | None,
    offer: Text,
) -> Face:
    """`authors` are by seat. With no `page` it is folded. `offer` opens the keyboard, if given."""
    column = Column(TICKET, say.rtl)
    sheet, row = column.sheet, column.row(26)
    sheet.label(say(phrases.TICKET), row, Style(SMALL, theme.ACCENT, bold=True))
    arrow = Rect(row.x + row.width - 18, row.centre[1] - 4, 12, 8)
    sheet.triangle(arrow, theme.MUTED, 1, 3.1416 if page is None else 0.0)
    sheet.hit(Fold.TICKET, row.inset(-6, -2))
    column.text(say(ticket.subject), Style(BODY + 1, bold=True), 80)
    if page is None:
        return column.face()
    priority = say(phrases.PRIORITIES[ticket.priority]), _PRIORITIES.get(ticket.priority)
    category = say(phrases.CATEGORIES[ticket.category])
    column.chips([(priority[0], priority[1] or theme.TEXT), (category, theme.TEXT)])
    if ticket.due:
        column.text(say.fill(phrases.DUE, ticket.due), Style(SMALL, theme.MUTED))
    column.text(say(ticket.description), Style(BODY - 1), 200)
    if pages := pages_of(notes):
        column.rule()
        for note in pages[page]:
            signed = say.fill(phrases.NOTED, clock(note.t), authors[note.player or 0])
            column.text(signed, Style(SMALL, theme.MUTED))
            column.text(note.text, Style(BODY - 1), 220)
    if len(pages) > 1:
        turns = Page("notes", page - 1), Page("notes", page + 1)
        pager(sheet, column.row(28), page, len(pages), turns)
    column.buttons([Button(Screen.NOTE, say(offer))] if offer else [])
    return column.face()
