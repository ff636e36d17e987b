"""The ticks as guests get them, and the moments from which a guest can take them up.

A tick is a row: every seat's input, and then for each seat how many of its rows have been taken.
"""

import struct
from dataclasses import dataclass

import numpy as np

from drillbay.components.input import INPUT_SIZE
from drillbay.ecs import WorldState
from drillbay.records.blocks import BlockReader, BlockWriter
from drillbay.team import snapshot
from drillbay.team.messages import Breach
from drillbay.team.rows import Steps, pack_rows, unpack_rows

_HEADING = struct.Struct("<QI32sI")


def width_of(seats: int) -> int:
    return seats * (INPUT_SIZE + 1)


def pack_moment(state: WorldState, start: WorldState, last: Steps, taken: int) -> bytes:
    """`last` is the row of the state's own tick, and `taken` is for the guest who gets this."""
    block = pack_rows(BlockWriter(len(last)), last[np.newaxis])
    heading = _HEADING.pack(state.tick, taken, state.digest().encode(), len(block))
    return heading + block + snapshot.encode(state, start)


@dataclass(frozen=True)
class Moment:
    tick: int
    taken: int
    state_hash: str
    last: Steps
    reader: BlockReader
    """For the ticks that follow."""
    packed_state: bytes

    @staticmethod
    def read(payload: bytes, seats: int) -> "Moment":
        if len(payload) < _HEADING.size:
            raise Breach("a snapshot is cut short")
        tick, taken, digest, size = _HEADING.unpack_from(payload)
        reader, end = BlockReader(width_of(seats)), _HEADING.size + size
        last = unpack_rows(reader, payload[_HEADING.size : end])[-1]
        return Moment(tick, taken, digest.decode(errors="replace"), last, reader, payload[end:])
