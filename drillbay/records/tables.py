"""`drillbay.read_attempt`: an attempt as tables of columns, for analysis."""

import copy
import os
from bisect import bisect_right
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from drillbay.components.input import TICK_RATE
from drillbay.errors import UnusableError
from drillbay.formats.problems import suggestion
from drillbay.records import attempt as files
from drillbay.records.blocks import BlockReader, from_steps
from drillbay.records.format import SAMPLE_WIDTH
from drillbay.records.states import unpack_state

Columns: TypeAlias = dict[str, NDArray[Any]]

_SAMPLED = ("x", "y", "z", "qx", "qy", "qz", "qw", "value")


class Attempt:
    """A recorded attempt. Reading it needs none of its plugins."""

    def __init__(self, stored: files.Attempt) -> None:
        self._stored, header = stored, stored.header
        self.result: dict[str, Any] = {
            **stored.describe(),
            "started": header.started,
            "outcome": "incomplete",
            "score": None,
            "ticks": stored.ticks,
            **copy.deepcopy(stored.result or {}),
        }
        """Whose it is and how it ended, as `drillbay run --json` gives that, without the events."""
        self._makers: dict[str, Callable[[], Columns]] = {
            "events": self._events,
            "inputs": self._inputs,
            "poses": self._poses,
        }
        self.tables: tuple[str, ...] = (*self._makers, *stored.components)

    def table(self, name: str) -> dict[str, NDArray[Any]]:
        """Columns of one length, as `pandas.DataFrame` and `polars.DataFrame` take them.

        Each table has `participant`, `condition` and `t`, so that many attempts can be joined.
        """
        if name not in self.tables:
            mend = suggestion(name, self.tables)
            raise UnusableError(f"{self._stored.path}: it has no table {name!r}.{mend}")
        columns = self._makers[name]() if name in self._makers else self._component(name)
        count = len(columns["t"])
        study = {key: _objects([self.result[key]] * count) for key in ("participant", "condition")}
        return study | {key: column for key, column in columns.items() if key not in study}

    def _events(self) -> Columns:
        events = [event.as_dict() for _, event in self._stored.events]
        columns = {}
        for key in dict.fromkeys(["t", "type", *(key for event in events for key in event)]):
            values = [event.get(key) for event in events]
            numeric = all(type(value) in (int, float, type(None)) for value in values)
            columns[key] = np.array(values, float) if numeric else _objects(copy.deepcopy(values))
        return columns

    def _inputs(self) -> Columns:
        stored = self._stored
        names = [part for name, size in stored.input_fields for part in _parts(_public(name), size)]
        seats = stored.seats
        reader = BlockReader(seats * len(names))
        values = np.empty((len(names), stored.ticks, seats))
        for tick, count, block in stored.input_blocks:
            rows = from_steps(reader.unpack(block, count)).reshape(count, seats, -1)
            values[:, tick - 1 : tick - 1 + count] = rows.transpose(2, 0, 1)
        columns = dict(zip(names, values.reshape(len(names), -1), strict=True))
        for side in ("left", "right"):
            if not columns.get(f"{side}.tracked", np.zeros(0)).any():
                columns = {k: v for k, v in columns.items() if not k.startswith(f"{side}.joints")}
        team = {"player": np.tile(np.arange(seats), stored.ticks)} if stored.header.team else {}
        return {
            "t": np.repeat(np.arange(1, stored.ticks + 1) / TICK_RATE, seats),
            **team,
            **columns,
        }

    def _poses(self) -> Columns:
        ids, samples = self._stored.sampled_ids, list(self._stored.samples())
        own = [at for at, id in enumerate(ids) if not id.startswith("@")]
        ids = tuple(ids[at] for at in own)
        values = np.array([sample[own] for _, sample in samples]).reshape(-1, SAMPLE_WIDTH)
        return {
            "t": np.repeat([tick / TICK_RATE for tick, _ in samples], len(ids)),
            "id": _objects(ids * len(samples)),
            **dict(zip(_SAMPLED, values.T, strict=True)),
        }

    def _component(self, name: str) -> Columns:
        """Only changes are stored, and each holds until the next."""
        stored, dtype = self._stored, self._stored.components[name]
        changes = [(tick, data) for tick, component, data in stored.states if component == name]
        starts = [tick for tick, _ in changes]
        states = [np.zeros(0, dtype), *(unpack_state(data, dtype) for _, data in changes)]
        ticks = np.array([tick for tick, _ in stored.samples()], np.int64)
        held = [states[bisect_right(starts, tick)] for tick in ticks]
        records = np.concatenate([states[0], *held])
        columns = {
            "t": np.repeat(ticks / TICK_RATE, np.array([len(state) for state in held], np.intp)),
            "id": _objects([stored.ids.get(row) for row in records["row"].tolist()]),
        }
        for column in dtype.names or ():
            size = int(np.prod(dtype[column].shape))
            flat = records[column].reshape(len(records), size)
            columns |= dict(zip(_parts(column, size), flat.T, strict=True))
        return columns


def read_attempt(path: str | os.PathLike[str]) -> Attempt:
    """Reads a whole attempt, complete or cut short. Raises `DrillbayError` if it is unusable."""
    return Attempt(files.read_attempt(Path(path)))


def _public(stored: str) -> str:
    """An input's field, as `Input` names it."""
    part, _, name = stored.partition(".")
    for pose in ("position", "orientation"):
        name = name.replace(f"_{pose}", f".{pose}")
    if part != "player":
        return f"{part}.grip.{name}" if name in ("position", "orientation") else f"{part}.{name}"
    return f"head.{name}" if name in ("position", "orientation", "valid") else name


def _parts(name: str, size: int) -> list[str]:
    """A column for each number of a vector."""
    if size == 1:
        return [name]
    return [f"{name}.{part}" for part in ("xyzw"[:size] if size <= 4 else range(size))]


def _objects(values: Sequence[object]) -> NDArray[Any]:
    return np.fromiter(values, object, len(values))
