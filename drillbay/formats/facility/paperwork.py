"""Reads what a scenario gives the trainee to read: its ticket, and what it refers to."""

from datetime import date

from drillbay.formats.facility.procedure import Reference, Ticket
from drillbay.formats.fields import Fields, Value
from drillbay.formats.problems import quoted
from drillbay.formats.scene import Text
from drillbay.formats.schema1.limits import MOST_IN_LIST

CATEGORIES = ("General", "Incident", "Maintenance", "Inspection", "Safety", "Change Request")
PRIORITIES = ("Low", "Medium", "High", "Critical")


def read_ticket(value: Value) -> Ticket | None:
    if not value.given:
        return None
    fields = value.fields()
    return Ticket(
        subject=fields["subject"].required("a short title").text(),
        description=fields["description"].text(),
        category=_any_case(fields["category"], CATEGORIES, CATEGORIES[0]),
        priority=_any_case(fields["priority"], PRIORITIES, PRIORITIES[1]),
        due=_read_date(fields["dueDate"]),
    )


def read_references(fields: Fields) -> tuple[Reference, ...]:
    """Of a step or of a whole scenario."""
    found = [
        Reference("video", *_named(fields["video"])),
        Reference("guide", *_named(fields["guide"])),
        *(Reference("resource", *_named(r)) for r in fields["resources"].one_or_more(MOST_IN_LIST)),
    ]
    return tuple(each for each in found if each.title)


def _named(value: Value) -> tuple[Text, str]:
    written = value.node.value
    if isinstance(written, float):
        return Text(f"{written:.15g}"), ""
    if not isinstance(written, dict) or written.keys() & {"en", "ar"}:
        return value.text(), ""
    fields = value.fields()
    source = fields["src"].string("") or fields["url"].string("")
    return fields["title"].text() or Text(source), source


def _any_case(value: Value, options: tuple[str, ...], usual: str) -> str:
    word = value.string("").replace("_", " ").casefold()
    return next((each for each in options if each.casefold() == word), None) or value.choice(
        options, usual
    )


def _read_date(value: Value) -> str:
    if (written := value.string(None)) is None:
        return ""
    try:
        return date.fromisoformat(written).isoformat()
    except ValueError:
        value.error(f'{quoted(written)} is no date. Give one such as "2026-03-25".')
        return ""
