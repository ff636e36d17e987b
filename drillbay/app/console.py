"""Standard output and error, whatever they are attached to."""

import contextlib
import io
import os
import sys
from typing import TextIO


def log(message: str, end: str = "\n") -> None:
    """Writes to standard error. A drill goes on even if nobody is reading that."""
    if sys.stderr is not None:
        try:
            print(message, end=end, file=sys.stderr, flush=True)
        except OSError:
            _abandon(sys.stderr)


def say(text: str, stream: TextIO | None) -> None:
    """Prints a command's reply. A reader that has gone, as `head` does, is no failure."""
    if stream is None:
        return
    try:
        print(text, file=stream, flush=True)
    except OSError as error:
        _abandon(stream)
        # Windows reports a closed pipe as an invalid argument.
        if not isinstance(error, BrokenPipeError) and (sys.platform, error.errno) != ("win32", 22):
            raise


def tolerate_any_text() -> None:
    """What the console's encoding lacks, such as Arabic in cp1252, is printed as escapes."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def reserve_stdout() -> TextIO | None:
    """Gives the only way left to standard output, for the rest of the process.

    Drivers and OpenXR runtimes print there. That goes to standard error from now on.
    """
    try:
        reserved = os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8")
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    except (AttributeError, OSError):  # One of the two is closed, or is no file.
        return sys.stdout
    return reserved


def table(rows: list[tuple[str, ...]], right: tuple[int, ...] = ()) -> str:
    """Lines of padded columns. Those numbered in `right` are aligned right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell.rjust(width) if column in right else cell.ljust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    )


def _abandon(stream: TextIO) -> None:
    """Python flushes it again at exit, and would complain there."""
    with contextlib.suppress(OSError):
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, stream.fileno())
        os.close(nowhere)
