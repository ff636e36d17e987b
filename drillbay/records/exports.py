"""An attempt as an input file, or as a table of its events."""

import csv
import json
import re
from collections.abc import Mapping
from typing import TextIO

from drillbay.formats.input_file import write_input
from drillbay.formats.pack import Pack
from drillbay.formats.scene import Text
from drillbay.records.attempt import Attempt
from drillbay.records.format import Header

_EVENT_COLUMNS = ("step", "object", "quantity", "measured", "required", "tolerance", "unit")
# A cell can also begin after a semicolon or a tab, where a spreadsheet takes that as the separator.
# Excel reads the full-width signs as the plain ones.
_FORMULA_START = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[-=+@－＝＋＠])""")


def export_input(attempt: Attempt, stream: TextIO) -> None:
    """The first line says whose attempt it was, and with what settings it plays back the same."""
    stream.write(json.dumps({"t": 0, "attempt": attempt.describe()}) + "\n")
    write_input(stream, attempt.inputs())


def export_csv(attempt: Attempt, pack: Pack | None, stream: TextIO) -> None:
    """A row for each event. Open `stream` with no translation of line ends."""
    header, result = attempt.header, attempt.result or {}
    titles = _titles(pack) if pack else {}
    in_phases = bool(pack and pack.mission)
    whole = {
        **dict.fromkeys(("player", "role") if header.team else ()),
        **attempt.describe(),
        "overrides": " ".join(header.source.overrides),
        "plugins": " ".join(stamp.name for stamp in header.source.plugins),
        "started": header.started,
        "outcome": result.get("outcome", "incomplete"),
        "score": result.get("score"),
        **result.get("measures", {}),
    }
    # Without this mark Excel takes the file for the system's code page, and garbles Arabic.
    stream.write("\N{BYTE ORDER MARK}")
    writer = csv.writer(stream)
    writer.writerow(
        map(spreadsheet_cell, ["t", "type", *_EVENT_COLUMNS, "step_title", "details", *whole])
    )
    for _, event in attempt.events:
        details = dict(event.fields)
        named = [details.pop(column, None) for column in _EVENT_COLUMNS]
        found = titles.get(
            (str(event.fields.get("phase")) if in_phases else "", str(event.fields.get("step")))
        )
        title = found.get(header.language) if found else None
        shared = whole | _doer(header, details.pop("player", None)) if header.team else whole
        row = [round(event.t, 4), event.type, *named, title, details or None, *shared.values()]
        writer.writerow(map(spreadsheet_cell, row))


def _doer(header: Header, seat: object) -> dict[str, object]:
    """In a team, a row names whoever caused its event, and not the host."""
    if not isinstance(seat, int) or not 0 <= seat < len(header.team):
        return {"trainee": "", "participant": ""}
    member, participant = header.team[seat], header.participant_in(seat)
    return {"player": seat, "role": member.role, "trainee": member.name, "participant": participant}


def _titles(pack: Pack) -> dict[tuple[str, str], Text]:
    """By phase and step, since a mission may use a task's id again."""
    if pack.mission:
        return {(task.phase, task.id): task.label for task in pack.mission.tasks}
    return {("", step.id): step.title for step in pack.steps}


def spreadsheet_cell(value: object) -> object:
    """Text stays text, and is never taken for a formula."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, Mapping | list):
        value = json.dumps(value, ensure_ascii=False)
    return _FORMULA_START.sub(r"\1'", value) if isinstance(value, str) else value
