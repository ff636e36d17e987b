"""The finished runs of a sweep, kept beside its table so that it can be resumed."""

import json
import os
from contextlib import suppress
from pathlib import Path

from drillbay.app.sweep.job import Row
from drillbay.errors import UnusableError

FORMAT = 1
_MARK = "drillbay_sweep"
_FRESH = {"fresh": True}


class Journal:
    """JSON Lines, which only grow: `{"drillbay_sweep": 1}`, then a `key` and a `row` on each.

    A line `{"fresh": true}` sets aside all the runs before it.
    """

    def __init__(self, table: Path, fresh: bool = False) -> None:
        self.path = table.with_name(f"{table.name}.runs")
        self.rows: dict[str, Row] = {}
        try:
            lines = self.path.read_bytes().splitlines() if self.path.exists() else []
        except OSError as error:
            raise UnusableError(f"{self.path}: it cannot be read: {error.strerror}.") from error
        self.begun = bool(lines)
        if lines:
            self._check(lines[0])
        for line in lines[1:]:
            # A line that a crash cut short stands for no run.
            with suppress(ValueError, TypeError, KeyError, RecursionError):
                entry = json.loads(line)
                if entry == _FRESH:
                    self.rows.clear()
                elif isinstance(entry["row"]["status"], str):
                    self.rows[entry["key"]] = entry["row"]
        self._fresh = fresh
        if fresh:
            self.rows.clear()

    def begin(self) -> None:
        """The empty line ends one that a crash may have left open."""
        self._append("" if self.begun else json.dumps({_MARK: FORMAT}))
        if self._fresh:
            self._append(json.dumps(_FRESH))

    def add(self, key: str, row: Row) -> None:
        self._append(json.dumps({"key": key, "row": row}))

    def _append(self, line: str) -> None:
        try:
            with self.path.open("ab") as file:
                file.write(f"{line}\n".encode())
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise UnusableError(
                f"{self.path}: it cannot be written: {error.strerror}. Free some space, and run "
                "the same command again."
            ) from error

    def _check(self, line: bytes) -> None:
        try:
            version = json.loads(line)[_MARK]
        except (ValueError, TypeError, KeyError, RecursionError):
            version = None
        if not isinstance(version, int) or version < 1:
            raise UnusableError(
                f"{self.path}: this is not a sweep's list of runs. Move it, or give -o a new name."
            )
        if version > FORMAT:
            raise UnusableError(
                f"{self.path}: it has format {version}, and this release reads up to {FORMAT}. "
                "Upgrade drillbay, or give -o a new name."
            )
