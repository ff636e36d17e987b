"""A guest's own inputs, on their way to the host."""

from collections import deque
from collections.abc import Callable

import numpy as np

from drillbay.components.input import INPUT_SIZE, Input
from drillbay.kernels.hand import sanitise
from drillbay.records.blocks import BlockWriter, to_steps
from drillbay.team import limits
from drillbay.team.messages import Kind
from drillbay.team.rows import Values, pack_rows
from drillbay.team.seat_queue import only_moves


class Sender:
    def __init__(self, send: Callable[[bytes], None]) -> None:
        self.count = 0
        """Rows that have been sent, or wait to be."""
        self._send, self._writer = send, BlockWriter(INPUT_SIZE)
        self._clean, self._last = Input(), Input().values
        self._rows: deque[Values] = deque()

    def has_room(self, taken: int) -> bool:
        """`taken` is how many rows the host is known to have taken."""
        return self.count - taken < limits.WINDOW

    def put(self, given: Input, taken: int) -> None:
        """Without room, it keeps only a row that does more than move."""
        clean = self._clean
        sanitise(given.values, clean.values, clean.player_record, clean.hand_records)
        if self.has_room(taken) or not only_moves(self._last, clean.values):
            self._last = clean.values.copy()
            self._rows.append(self._last)
            self.count += 1
        if len(self._rows) >= limits.BATCH:
            self.flush(taken)

    def flush(self, taken: int) -> None:
        room = limits.WINDOW - (self.count - len(self._rows) - taken)
        if (count := min(len(self._rows), room, limits.MOST_ROWS)) > 0:
            rows = to_steps(np.array([self._rows.popleft() for _ in range(count)]))
            self._send(Kind.ROWS.carrying(pack_rows(self._writer, rows)))
