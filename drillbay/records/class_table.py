"""Stored attempts as plain values, and as a class's spreadsheet."""

import csv
from collections.abc import Sequence
from dataclasses import asdict
from datetime import UTC
from typing import Any, TextIO

from drillbay.formats.mission import CATEGORIES
from drillbay.formats.pack import SCORE_PARTS
from drillbay.records.exports import spreadsheet_cell
from drillbay.records.shelf import ALL_MARKS, Entry

_PARTS = tuple(dict.fromkeys((*SCORE_PARTS, *CATEGORIES)))
_RESULT = ("outcome", "score", *(f"score_{part}" for part in _PARTS))
_COLUMNS = (
    *("trainee", "role", "played_by", "team_size", "pack", "started", "seconds"),
    *(*_RESULT, "difficulty", *ALL_MARKS),
    *("cut_short", "copy", "overrides", "participant", "condition", "path"),
)


def described(entry: Entry) -> dict[str, Any]:
    """As `--json` prints it."""
    return {
        "path": str(entry.path),
        "pack": entry.pack,
        "trainee": entry.trainee,
        "team": [asdict(member) for member in entry.team],
        "participant": entry.participant,
        "condition": entry.condition,
        "started": entry.started.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "seconds": round(entry.seconds, 2),
        "difficulty": entry.difficulty,
        "overrides": list(entry.overrides),
        "outcome": entry.outcome,
        "score": entry.score,
        "score_parts": dict(entry.parts),
        "cut_short": entry.cut_short,
        "copy": entry.copy,
        **{mark: mark in entry.marks for mark in ALL_MARKS},
    }


def write_class(entries: Sequence[Entry], stream: TextIO) -> int:
    """A row for each person of each attempt. Open `stream` with no translation of line ends."""
    stream.write("\N{BYTE ORDER MARK}")  # Without it, Excel garbles Arabic.
    writer = csv.writer(stream)
    writer.writerow(_COLUMNS)
    for entry in entries:
        shared = described(entry) | {f"score_{part}": entry.parts.get(part) for part in _PARTS}
        shared |= {"team_size": len(entry.people), "overrides": " ".join(entry.overrides)}
        for seat, member in enumerate(entry.people):
            row = shared | {"trainee": member.name, **asdict(member)}
            if seat != entry.seat:
                row["participant"] = ""
            if member not in entry.trainees:
                row |= dict.fromkeys(_RESULT)
            elif seat in entry.away:
                row |= dict.fromkeys(_RESULT) | {"outcome": entry.outcome_of(seat)}
            writer.writerow(spreadsheet_cell(row[column]) for column in _COLUMNS)
    return sum(len(entry.people) for entry in entries)
