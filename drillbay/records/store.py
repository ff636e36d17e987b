"""Writes an attempt's SQLite file, one whole batch of ticks to a transaction."""

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from drillbay.components.input import INPUT_SIZE
from drillbay.ecs import WorldState
from drillbay.errors import UnusableError
from drillbay.records.blocks import BlockWriter, to_steps
from drillbay.records.format import (
    APPLICATION_ID,
    FORMAT,
    MODEL_PREFIX,
    SAMPLE_WIDTH,
    TABLES,
    Header,
)
from drillbay.records.input_layout import input_fields
from drillbay.records.states import StateWriter, layouts_of
from drillbay.scenario.events import Event
from drillbay.sim.plugins import States
from drillbay.sim.simulation import Simulation

_PATIENCE = 30.0  # seconds for which a reader may keep the file locked


@dataclass
class Batch:
    """What some ticks gave. Ticks are numbered from 1, and tick 0 is the start."""

    first_tick: int
    inputs: NDArray[np.float64]
    """By tick and seat."""
    samples: list[tuple[int, NDArray[np.float64]]] = field(default_factory=list)
    states: list[tuple[int, States]] = field(default_factory=list)
    events: list[tuple[int, Event]] = field(default_factory=list)
    checkpoints: list[WorldState] = field(default_factory=list)
    result: dict[str, Any] | None = None
    last: bool = False


class Store:
    """It keeps a rollback journal, not a write-ahead log: all that is committed is then in the one
    file, which can be copied alone after a crash, and can lie on a network drive.
    """

    def __init__(self, path: Path, header: Header, sim: Simulation, *, durable: bool) -> None:
        """With `durable`, each batch also survives a power cut, at the cost of disk syncs."""
        self._path = path
        self._inputs = BlockWriter(INPUT_SIZE * len(sim.inputs))
        self._samples = BlockWriter(1 + SAMPLE_WIDTH * len(sim.sampled_ids))
        self._states = StateWriter()
        _claim(path)
        try:
            self._db = sqlite3.connect(
                path.absolute(), _PATIENCE, isolation_level=None, check_same_thread=False
            )
            try:
                self._begin(header, sim, durable)
            except BaseException:
                self._db.close()
                raise
        except sqlite3.Error as error:
            path.unlink(missing_ok=True)
            raise _unwritable(path, str(error)) from error

    def write(self, batch: Batch) -> None:
        rows: dict[str, list[tuple[Any, ...]]] = {
            "events (tick, event) VALUES (?, ?)": [(t, e.to_json()) for t, e in batch.events],
            "checkpoints VALUES (?, ?)": [(s.tick, s.digest()) for s in batch.checkpoints],
            "states VALUES (?, ?, ?)": [
                change for moment in batch.states for change in self._states.changes(*moment)
            ],
        }
        if len(batch.inputs):
            block = self._inputs.pack(to_steps(batch.inputs.reshape(len(batch.inputs), -1)))
            rows["inputs VALUES (?, ?, ?)"] = [(batch.first_tick, len(batch.inputs), block)]
        if batch.samples:
            ticks = np.array([[tick] for tick, _ in batch.samples], np.int32)
            values = to_steps(np.array([sample.ravel() for _, sample in batch.samples]))
            block = self._samples.pack(np.hstack([ticks, values]))
            rows["samples VALUES (?, ?, ?)"] = [(batch.samples[0][0], len(ticks), block)]
        try:
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                for target, items in rows.items():
                    self._db.executemany(f"INSERT INTO {target}", items)
                if batch.result is not None:
                    self._add_facts({"result": batch.result})
        except sqlite3.Error as error:
            raise _unwritable(self._path, str(error)) from error

    def close(self) -> None:
        self._db.close()

    def _begin(self, header: Header, sim: Simulation, durable: bool) -> None:
        # A batch is a few kilobytes, and larger pages would leave more of each one empty.
        self._db.execute("PRAGMA page_size = 1024")
        # Pages are only appended, so a larger cache would hold what is never read again.
        self._db.execute("PRAGMA cache_size = 128")
        self._db.execute(f"PRAGMA synchronous = {'FULL' if durable else 'OFF'}")
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            self._db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            self._db.execute(f"PRAGMA user_version = {FORMAT}")
            for table in TABLES:
                self._db.execute(table)
            source = header.source
            name = source.name.encode(errors="replace").decode()
            self._db.execute("INSERT INTO files VALUES (?, ?)", (name, source.text.encode()))
            models = ((MODEL_PREFIX + key, content) for key, content in source.files)
            self._db.executemany("INSERT INTO files VALUES (?, ?)", models)
            self._add_facts(
                {
                    "app_version": header.app_version,
                    "solver": header.solver,
                    "started": header.started,
                    "pack_id": header.pack_id,
                    "pack_file": name,
                    "overrides": source.overrides,
                    "seed": header.seed,
                    "difficulty": header.difficulty,
                    "language": header.language,
                    "trainee": header.trainee,
                    "marks": header.marks,
                    "team": [asdict(member) for member in header.team],
                    "seat": header.seat,
                    "input_fields": input_fields(),
                    "sampled_ids": sim.sampled_ids,
                    "participant": header.participant,
                    "condition": header.condition,
                    "plugins": [stamp._asdict() for stamp in source.plugins],
                    "components": layouts_of(sim.plugins.components),
                    "rows": sim.cast.rows if sim.plugins.components else {},
                }
            )

    def _add_facts(self, facts: Mapping[str, object]) -> None:
        rows = [(key, json.dumps(value, separators=(",", ":"))) for key, value in facts.items()]
        self._db.executemany("INSERT INTO facts VALUES (?, ?)", rows)


def already_there(path: Path) -> UnusableError:
    return UnusableError(
        f"{path}: this already exists, and an attempt never overwrites anything. "
        "Give --record a new file name."
    )


def _claim(path: Path) -> None:
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        raise already_there(path) from None
    except OSError as error:
        raise _unwritable(path, error.strerror or str(error)) from error


def _unwritable(path: Path, cause: str) -> UnusableError:
    return UnusableError(
        f"{path}: the attempt cannot be written: {cause}. Free some space on that disk, or give "
        "--record a file in a folder that you can write to."
    )
