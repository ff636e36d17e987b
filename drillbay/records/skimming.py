"""Reads an attempt for its events and result, many times quicker than in full."""

import sqlite3
import zlib
from contextlib import closing, suppress
from pathlib import Path

from drillbay.errors import UnusableError
from drillbay.records.attempt import Attempt, opened, read_attempt, read_undecoded

_LARGEST_BLOCK = 1 << 24  # bytes
FAULTS = (
    *(sqlite3.Error, zlib.error, OSError, LookupError, ValueError, TypeError),
    *(AttributeError, OverflowError, RecursionError),
)
"""What reading a file that is no sound attempt can raise."""


def skim_attempt(path: Path) -> Attempt:
    """Its blocks pass their checksums and are not decoded, so it is not for replaying.

    Any doubt is left to `read_attempt`, which says what is wrong.
    """
    with suppress(*FAULTS, UnusableError), closing(opened(path)) as db:
        attempt = read_undecoded(path, db)
        ticks = attempt.result["ticks"] if attempt.result else attempt.ticks
        blocks = (*attempt.input_blocks, *attempt.sample_blocks)
        if ticks == attempt.ticks and all(_is_whole(block) for _, _, block in blocks):
            return attempt
    return read_attempt(path)


def _is_whole(block: bytes) -> bool:
    stream = zlib.decompressobj()
    stream.decompress(block, _LARGEST_BLOCK)
    return stream.eof
