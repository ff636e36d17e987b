"""Inputs on the wire. They are whole steps, as in an attempt, so none can be infinite or NaN."""

import numpy as np
from numpy.typing import NDArray

from drillbay.components.input import INPUT_SIZE, Command, Input
from drillbay.formats.mission import INSTRUCTOR
from drillbay.kernels.hand import LARGEST_INPUT
from drillbay.records.blocks import BlockReader, BlockWriter, from_steps
from drillbay.team import limits
from drillbay.team.messages import Breach

Values = NDArray[np.float64]
Steps = NDArray[np.int32]

_NUMBERED = Input()
_NUMBERED.values[:] = range(INPUT_SIZE)
COMMAND, ARGUMENT = (int(_NUMBERED.player_record[name][0]) for name in ("command", "argument"))
"""Their places in `Input.values`."""

_OF_THE_HOST = frozenset({Command.LEAVE, Command.REJOIN})
_OF_AN_INSTRUCTOR = frozenset({Command.BACK, Command.FORWARD, Command.MARK})
_KNOWN = frozenset(map(float, Command))


def command_refusal(command: float, role: str) -> str | None:
    """Why a player in `role` may not give it."""
    if command not in _KNOWN:
        return "there is no such command"
    if command in _OF_THE_HOST:
        return f"no player gives the command {Command(int(command)).name.lower()}"
    if command in _OF_AN_INSTRUCTOR and role != INSTRUCTOR:
        return f"only an instructor gives the command {Command(int(command)).name.lower()}"
    return None


def pack_rows(writer: BlockWriter, rows: Steps) -> bytes:
    return bytes([len(rows)]) + writer.pack(rows)


def count_rows(payload: bytes) -> int:
    if not payload or not 0 < payload[0] <= limits.MOST_ROWS:
        raise Breach(f"a message does not hold 1 to {limits.MOST_ROWS} inputs")
    return payload[0]


def unpack_rows(reader: BlockReader, payload: bytes) -> Steps:
    try:
        return reader.unpack(payload[1:], count_rows(payload))
    except ValueError as error:
        raise Breach(f"its inputs are malformed: {error}") from None


def checked_rows(steps: Steps, role: str) -> Values:
    """A guest's inputs. Raises `Breach` for any that its own program would not send."""
    rows = from_steps(steps)
    if np.abs(rows).max() > LARGEST_INPUT:
        raise Breach(f"an input has a number beyond {LARGEST_INPUT:g}")
    for command in rows[:, COMMAND].tolist():
        if command and (refusal := command_refusal(command, role)):
            raise Breach(refusal)
    return rows
