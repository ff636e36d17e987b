"""Reads an attempt for its events and result, many times quicker than in full."""

import sqlite3
import zlib
from contextlib import closing, suppress
from pathlib import Path

from drillbay.errors import UnusableError
from drillbay.records import attempt as files
from drillbay.records.attempt import Attempt, read_attempt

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
        attempt = files._read(path, db, files._version(path, db))
        files._check_seats(attempt)
        ticks = attempt.result["ticks"] if attempt.result else attempt.ticks
        blocks = (*attempt.input_blocks, *attempt.sample_blocks)
        if ticks == attempt.ticks and all(_is_whole(block) for _, _, block in blocks):
            return attempt
    return read_attempt(path)


def opened(path: Path) -> sqlite3.Connection:
    """In a transaction, so that a file that is being recorded is seen at one moment."""
    if not path.is_file():  # SQLite would make one, or wait on a pipe.
        raise FileNotFoundError(path)
    db = sqlite3.connect(path.absolute(), files._PATIENCE)
    db.execute("BEGIN")
    return db


def _is_whole(block: bytes) -> bool:
    stream = zlib.decompressobj()
    stream.decompress(block, _LARGEST_BLOCK)
    return stream.eof
