"""Reads an attempt file, whether it is complete, cut short or still being written."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from drillbay.components.input import Input
from drillbay.errors import UnusableError
from drillbay.records.blocks import BlockReader, from_steps
from drillbay.records.facts import checked_result, event_in, header_in, parse, strings, typed
from drillbay.records.format import (
    APPLICATION_ID,
    ASSISTED,
    FORMAT,
    SAMPLE_WIDTH,
    SOLO_PRACTICE,
    Header,
)
from drillbay.records.input_layout import shared_columns
from drillbay.records.states import dtype_of, unpack_state
from drillbay.scenario.crew import PERSONAL_EVENTS
from drillbay.scenario.events import Event

SQLITE_MAGIC = b"SQLite format 3\0"
_WIDEST_INPUT = 65_536
_PATIENCE = 10.0  # seconds for which a writer may keep the file locked
_SINCE_FORMAT_2 = {"participant": "", "condition": "", "plugins": [], "components": {}, "rows": {}}

_Blocks: TypeAlias = Sequence[tuple[int, int, bytes]]


@dataclass(frozen=True)
class Attempt:
    path: Path
    header: Header
    ticks: int
    events: Sequence[tuple[int, Event]]
    """Each with the tick that logged it."""
    checkpoints: dict[int, str]
    """The state hash after some of the ticks."""
    result: dict[str, Any] | None
    """The simulation's summary, less its events. None if it was cut short, or still goes on."""
    sampled_ids: tuple[str, ...]
    input_fields: Sequence[tuple[str, int]]
    input_blocks: _Blocks
    sample_blocks: _Blocks
    components: dict[str, np.dtype[np.void]]
    """Those of its plugins."""
    states: Sequence[tuple[int, str, bytes]]
    ids: dict[int, str]
    """For the rows in `states`."""

    @property
    def seats(self) -> int:
        return len(self.header.team) or 1

    def describe(self) -> dict[str, object]:
        return describe_with(self.header, (event for _, event in self.events))

    def inputs(self) -> Iterator[Input]:
        """The first player's, as `team_inputs` gives them."""
        return (given[0] for given in self.team_inputs())

    def team_inputs(self, start: int = 0) -> Iterator[tuple[Input, ...]]:
        """Every seat's, for each tick after `start`. Each is written over the last.

        Fields added since it was recorded keep their defaults.
        """
        stored, ours = shared_columns(self.input_fields)
        reader = BlockReader(self.seats * sum(size for _, size in self.input_fields))
        given = tuple(Input() for _ in range(self.seats))
        for first, count, block in self.input_blocks:
            steps = reader.unpack(block, count)[max(start + 1 - first, 0) :]
            if not len(steps):
                continue
            rows = np.tile(given[0].values, (len(steps), self.seats, 1))
            rows[:, :, ours] = from_steps(steps).reshape(len(steps), self.seats, -1)[:, :, stored]
            for row in rows:
                for seat, each in enumerate(given):
                    each.values[:] = row[seat]
                yield given

    def samples(self) -> Iterator[tuple[int, NDArray[np.float64]]]:
        """A tick, and how each of `sampled_ids` was after it."""
        reader = BlockReader(1 + SAMPLE_WIDTH * len(self.sampled_ids))
        for _, count, block in self.sample_blocks:
            for row in reader.unpack(block, count):
                yield int(row[0]), from_steps(row[1:]).reshape(-1, SAMPLE_WIDTH)


def describe_with(header: Header, events: Iterable[Event]) -> dict[str, object]:
    """What the header says, with the marks that a mission's events give."""
    described = header.describe()
    events = list(events)
    if SOLO_PRACTICE in header.marks or any(event.type == "phaseStarted" for event in events):
        stood_in = any("stoodIn" in event.fields for event in events)
        described[SOLO_PRACTICE] = SOLO_PRACTICE in header.marks or stood_in
        described[ASSISTED] = any(event.type == "assistUsed" for event in events)
    return described


def away_at_the_end(events: Iterable[Event]) -> frozenset[int]:
    """The seats of those who left, and were not back for the result."""
    away = set[int]()
    for event in takewhile(lambda event: event.type != "scenarioComplete", events):
        if event.type == "playerLeft":
            away.add(event.fields.get("player", -1))
        elif event.type == "playerRejoined":
            away.discard(event.fields.get("player", -1))
    return frozenset(away)


def read_attempt(path: Path) -> Attempt:
    """Takes in and checks the whole file, so that nothing read from it later can fail."""
    _check_kind(path)
    try:
        with closing(opened(path)) as db:
            attempt = read_undecoded(path, db)
        _check_blocks(attempt)
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise UnusableError(
                f"{path}: another program keeps this attempt locked. Close it, and try again."
            ) from error
        raise damaged(path, str(error)) from error
    except KeyError as error:
        raise damaged(path, f"{error} is missing") from error
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise damaged(path, str(error)) from error
    return attempt


def opened(path: Path) -> sqlite3.Connection:
    """In a transaction, so that a file that is being recorded is seen at one moment."""
    if not path.is_file():  # SQLite would make one, or wait on a pipe.
        raise sqlite3.OperationalError("it is no file")
    # Not read-only, so that SQLite can undo a batch that a crash left half written.
    db = sqlite3.connect(path.absolute(), _PATIENCE)
    db.execute("BEGIN")
    return db


def read_undecoded(path: Path, db: sqlite3.Connection) -> Attempt:
    """Its blocks are not checked, and a fault in the file raises whatever it leads to."""
    attempt = _read(path, db, _version(path, db))
    _check_seats(attempt)
    return attempt


def damaged(path: Path, cause: str) -> UnusableError:
    return UnusableError(
        f"{path}: this attempt is damaged: {cause}. Copy it again from where it was recorded."
    )


def _check_kind(path: Path) -> None:
    mend = "Name a file that `drillbay run` recorded, or that `drillbay bake` made."
    try:
        if not path.is_file():
            cause = "this is not a file" if path.exists() else "there is no such file"
            raise UnusableError(f"{path}: {cause}. {mend}")
        with path.open("rb") as file:
            start = file.read(len(SQLITE_MAGIC))
    except OSError as error:
        raise UnusableError(f"{path}: it cannot be read: {error.strerror}. {mend}") from error
    if start != SQLITE_MAGIC:
        raise UnusableError(
            f"{path}: this is {'not an attempt or a bake' if start else 'empty'}. {mend}"
        )


def _version(path: Path, db: sqlite3.Connection) -> int:
    if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise UnusableError(
            f"{path}: this is another program's database, not an attempt. "
            "Name a file that `drillbay run` recorded."
        )
    version = db.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        raise UnusableError(
            f"{path}: this attempt has format {version}, and this release reads up to {FORMAT}. "
            "Upgrade drillbay to open it."
        )
    if version < 1:
        raise ValueError(f"there is no format {version}")
    return int(version)


def _read(path: Path, db: sqlite3.Connection, version: int) -> Attempt:
    facts = {key: parse(value) for key, value in db.execute("SELECT key, value FROM facts")}
    if version == 1:
        facts, states = _SINCE_FORMAT_2 | facts, []
    else:
        states = db.execute("SELECT tick, component, data FROM states ORDER BY tick").fetchall()
    files = dict(db.execute("SELECT name, content FROM files"))
    inputs = db.execute("SELECT tick, count, data FROM inputs ORDER BY tick").fetchall()
    events = db.execute("SELECT tick, event FROM events ORDER BY number")
    checkpoints = db.execute("SELECT tick, state_hash FROM checkpoints")
    return Attempt(
        path=path,
        header=header_in(facts, files),
        ticks=sum(count for _, count, _ in inputs),
        events=[(typed(tick, int, "an event's tick"), event_in(text)) for tick, text in events],
        checkpoints={tick: typed(digest, str, "a checkpoint") for tick, digest in checkpoints},
        result=checked_result(facts["result"]) if "result" in facts else None,
        sampled_ids=strings(facts, "sampled_ids"),
        input_fields=[
            (typed(name, str, "input_fields"), typed(size, int, "input_fields"))
            for name, size in facts["input_fields"]
        ],
        input_blocks=inputs,
        sample_blocks=db.execute("SELECT tick, count, data FROM samples ORDER BY tick").fetchall(),
        components={name: dtype_of(layout) for name, layout in facts["components"].items()},
        states=states,
        ids={typed(row, int, "rows"): id for id, row in facts["rows"].items()},
    )


def _check_blocks(attempt: Attempt) -> None:
    sizes = [size for _, size in attempt.input_fields]
    if min(sizes) < 1 or sum(sizes) > _WIDEST_INPUT:
        raise ValueError("input_fields has an impossible size")
    reader, expected = BlockReader(attempt.seats * sum(sizes)), 1
    for tick, count, block in attempt.input_blocks:
        if tick != expected:
            raise ValueError(f"the inputs from tick {expected} are missing")
        expected += len(reader.unpack(block, count))
    if attempt.result is not None and attempt.result["ticks"] != attempt.ticks:
        raise ValueError(f"it has inputs for {attempt.ticks} of {attempt.result['ticks']} ticks")
    last = -1
    for tick, _ in attempt.samples():
        if tick <= last:
            raise ValueError("its samples are out of order")
        last = tick
    for tick, component, data in attempt.states:
        typed(tick, int, "a state's tick")
        unpack_state(data, attempt.components[component])


def _check_seats(attempt: Attempt) -> None:
    for _, event in attempt.events if attempt.header.team else ():
        seat = event.fields.get("player", 0) if event.type in PERSONAL_EVENTS else 0
        if not 0 <= typed(seat, int, "an event's player") < attempt.seats:
            raise ValueError("an event names a player who is not in the team")
