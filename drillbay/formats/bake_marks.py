"""Tells a bake from other files by its content. It is marked at both ends, so that one which is
damaged at either is still known."""

import os
from pathlib import Path

BAKE_SUFFIX = ".bake"
FIRST_MEMBER = "drillbay-bake"
"""The name of the archive's first member, which holds the format's version."""
SEAL = b"drillbay-bake sha256 "
"""The archive's comment is this, then in hexadecimal the digest of every byte before the digest."""

_REACH = 128  # bytes from each end


def is_bake(path: Path) -> bool:
    """It never raises, and never reads from a pipe."""
    if not os.path.isfile(path):  # noqa: PTH113
        return False
    try:
        with path.open("rb") as file:
            start = file.read(_REACH)
            file.seek(max(file.seek(0, os.SEEK_END) - _REACH, 0))
            end = file.read(_REACH)
    except OSError:
        return False
    # No pack's text has a zero byte beside plain letters, and each record of an archive does.
    return b"\0" + FIRST_MEMBER.encode() in start or b"\0" + SEAL in end
