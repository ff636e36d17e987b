"""What stored attempts say of themselves, read without their inputs, poses or packs."""

import glob
import hashlib
import json
import math
import os
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import date, datetime
from pathlib import Path
from typing import Any, cast

from drillbay.components.input import TICK_RATE
from drillbay.errors import UnusableError
from drillbay.formats.mission import INSTRUCTOR
from drillbay.formats.team import Member, PlayedBy, Team
from drillbay.records.attempt import away_at_the_end, damaged, opened, read_attempt
from drillbay.records.facts import checked_seat, checked_team, event_in
from drillbay.records.format import (
    APPLICATION_ID,
    ASSISTED,
    FORMAT,
    LEFT_EARLY,
    MARKS,
    PARTIAL,
    SOLO_PRACTICE,
)
from drillbay.records.places import SUFFIX
from drillbay.records.skimming import FAULTS

OUTCOMES = ("passed", "failed", "incomplete")
ALL_MARKS = (*MARKS, SOLO_PRACTICE, ASSISTED, PARTIAL, LEFT_EARLY)
_LOGGED_MARKS = {
    SOLO_PRACTICE: '"stoodIn":',
    ASSISTED: '"type":"assistUsed"',
    PARTIAL: '"type":"boundaryReached"',
}
"""What an event holds that gives each. In a note, those quotes would be escaped."""
_LOGGED = "SELECT 1 FROM events WHERE instr(event, ?) LIMIT 1"
_PRESENCE = """SELECT event FROM events
    WHERE instr(event, '"type":"player') OR instr(event, '"type":"scenarioComplete"')
    ORDER BY number"""
_LAST_TICK = "SELECT tick + count - 1 FROM inputs ORDER BY tick DESC LIMIT 1"


@dataclass(frozen=True)
class Entry:
    path: Path
    pack: str
    started: datetime
    """In this machine's time zone."""
    trainee: str
    team: Team
    participant: str
    condition: str
    difficulty: str
    overrides: tuple[str, ...]
    marks: tuple[str, ...]
    """The header's, those of a team's members, and those that its events give."""
    ticks: int
    cut_short: bool
    outcome: str
    score: float | None
    parts: Mapping[str, float | None]
    seat: int
    """Of the player who recorded it."""
    away: frozenset[int]
    """The seats of those who had left by the end."""
    digest: str
    """Equal for a file and a duplicate of it."""
    copy: bool
    """It is a guest's, or repeats one that has been read with it."""

    @property
    def seconds(self) -> float:
        return self.ticks / TICK_RATE

    @property
    def people(self) -> Team:
        """A lone trainee too, who has no role."""
        script = (cast(PlayedBy, mark) for mark in self.marks if mark in MARKS)
        return self.team or (Member(self.trainee, "", next(script, "person")),)

    @property
    def trainees(self) -> Team:
        """Those whose result it is: all but the instructors, if there is anyone else."""
        return tuple(each for each in self.people if each.role != INSTRUCTOR) or self.people

    def outcome_of(self, seat: int) -> str:
        return "incomplete" if seat in self.away else self.outcome


@dataclass(frozen=True)
class Wanted:
    """An attempt must match all that is given."""

    pack: str | None = None
    trainee: str | None = None
    """A part of any member's name, in any case."""
    outcome: str | None = None
    since: date | None = None
    until: date | None = None

    def matches(self, entry: Entry) -> bool:
        day, part = entry.started.date(), _folded(self.trainee or "")
        seats = [seat for seat, each in enumerate(entry.people) if part in _folded(each.name)]
        return (
            self.pack in (None, entry.pack)
            and (self.since or day) <= day <= (self.until or day)
            and any(self.outcome in (None, entry.outcome_of(s if part else 0)) for s in seats)
        )


def attempts_in(folder: Path) -> list[Path]:
    """By name. Folders inside it are not searched."""
    try:
        # macOS leaves a hidden twin of each file on a USB stick.
        named = (path for path in folder.iterdir() if not path.name.startswith("._"))
        return sorted(path for path in named if path.suffix.lower() == SUFFIX)
    except OSError as error:
        raise UnusableError(
            f"{folder}: it cannot be listed: {error.strerror}. Name a folder of attempts."
        ) from error


def gathered(given: Path) -> list[Path] | None:
    """What a folder or a pattern stands for, which no shell on Windows expands. None for a file."""
    if os.path.isdir(given):  # noqa: PTH112 - Path.is_dir raises for a name that is too long.
        return attempts_in(given)
    if os.path.lexists(given) or not {"*", "?"} & set(str(given)):
        return None
    return sorted(map(Path, glob.glob(str(given).replace("[", "[[]"))))  # noqa: PTH207


def read_entries(paths: Iterable[Path]) -> tuple[list[Entry], dict[Path, str]]:
    """Oldest first, and why each of the others cannot be read."""
    entries, refused, seen = [], {}, set[str]()
    for path in paths:
        try:
            entries.append(noting_repeats(read_entry(path), seen))
        except UnusableError as error:
            refused[path] = str(error)
    return sorted(entries, key=lambda entry: entry.started), refused


def noting_repeats(entry: Entry, seen: set[str]) -> Entry:
    """`seen` has the digests so far, and gains this one."""
    repeats = entry.digest in seen
    seen.add(entry.digest)
    return replace(entry, copy=True) if repeats else entry


def read_entry(path: Path) -> Entry:
    try:
        return _read(path)
    except FAULTS as error:
        read_attempt(path)  # It tells a foreign, newer or locked file from a damaged one.
        raise damaged(path, str(error)) from error


def _read(path: Path) -> Entry:
    with closing(opened(path)) as db:
        kind, version = (
            db.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("application_id", "user_version")
        )
        if kind != APPLICATION_ID or not 1 <= version <= FORMAT:
            raise ValueError("its format is unknown")
        stored = dict(db.execute("SELECT key, value FROM facts"))
        (ticks,) = db.execute(_LAST_TICK).fetchone() or (0,)
        logged = [m for m, sign in _LOGGED_MARKS.items() if db.execute(_LOGGED, [sign]).fetchone()]
        presence = [event_in(text) for (text,) in db.execute(_PRESENCE)]

    def fact(key: str, absent: str | None = None) -> Any:
        return json.loads(stored[key] if absent is None else stored.get(key, absent))

    result = fact("result", "{}")
    team = checked_team(fact("team", "[]"))
    seat = checked_seat(fact("seat", "0"), team)
    away = away_at_the_end(presence)
    logged += [LEFT_EARLY] * any(m.role != INSTRUCTOR for s, m in enumerate(team) if s in away)
    scripted = (member.played_by for member in team if member.played_by != "person")
    if (outcome := result["outcome"] if result else "incomplete") not in OUTCOMES:
        raise ValueError("the result's outcome is unknown")
    return Entry(
        path=path,
        pack=_text(fact("pack_id")),
        started=datetime.fromisoformat(fact("started")).astimezone(),
        trainee=_text(fact("trainee")),
        team=team,
        participant=_text(fact("participant", '""')),
        condition=_text(fact("condition", '""')),
        difficulty=_text(fact("difficulty")),
        overrides=tuple(map(_text, fact("overrides"))),
        marks=tuple(dict.fromkeys(map(_text, (*fact("marks"), *scripted, *logged)))),
        ticks=int(ticks),
        cut_short=not result,
        outcome=outcome,
        score=_score(result.get("score")),
        parts={name: _score(part) for name, part in result.get("score_parts", {}).items()},
        seat=seat,
        away=away,
        digest=hashlib.sha256(repr((sorted(stored.items()), ticks)).encode()).hexdigest(),
        copy=seat > 0,
    )


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("a name in it is not text")
    return value


def _score(value: float | None) -> float | None:
    if value is not None and not (math.isfinite(value) and 0 <= value <= 100):
        raise ValueError("a score in it is out of range")
    return value


def _folded(name: str) -> str:
    """Without case, accents, Arabic vowel signs or a hamza's seat, which people type unevenly."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(each for each in letters if not unicodedata.combining(each))
