"""Reads an attempt's inputs and samples from any tick on, and unpacks nothing earlier."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from drillbay.components.input import Input
from drillbay.records.attempt import Attempt
from drillbay.records.blocks import BlockReader, BlockWriter
from drillbay.records.format import SAMPLE_WIDTH

_Block: TypeAlias = tuple[int, int, bytes]


class _Reel:
    """A block holds differences from the row before it, so each such row is kept."""

    def __init__(self, blocks: Sequence[_Block], width: int) -> None:
        self._blocks, self._width, self._firsts = blocks, width, [block[0] for block in blocks]
        self._last_rows: list[bytes] = []

    def onwards(self, tick: int) -> Sequence[_Block]:
        """From the block that has `tick`, after a block that is only the row before."""
        if len(self._last_rows) != len(self._blocks):
            reader = BlockReader(self._width)
            rows = (reader.unpack(data, count)[-1:] for _, count, data in self._blocks)
            self._last_rows = [BlockWriter(self._width).pack(row) for row in rows]
        if (number := bisect_right(self._firsts, tick) - 1) < 1:
            return self._blocks
        return [(self._firsts[number] - 1, 1, self._last_rows[number - 1]), *self._blocks[number:]]


class Reels:
    """Each table is indexed when it is first asked for, which takes a pass through it."""

    def __init__(self, attempt: Attempt) -> None:
        self._attempt, width = attempt, sum(size for _, size in attempt.input_fields)
        self._inputs = _Reel(attempt.input_blocks, attempt.seats * width)
        self._samples = _Reel(attempt.sample_blocks, 1 + SAMPLE_WIDTH * len(attempt.sampled_ids))

    def inputs(self, start: int) -> Iterator[tuple[Input, ...]]:
        """For each tick after `start`."""
        return replace(self._attempt, input_blocks=self._inputs.onwards(start + 1)).team_inputs(
            start
        )

    def samples(self, start: int) -> Iterator[tuple[int, NDArray[np.float64]]]:
        """From one at or before `start`."""
        return replace(self._attempt, sample_blocks=self._samples.onwards(start)).samples()
