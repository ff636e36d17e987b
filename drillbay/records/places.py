"""Where attempts are kept, and what they are called."""

import itertools
import os
import re
from datetime import datetime
from pathlib import Path

from platformdirs import user_data_path

from drillbay.errors import UnusableError

SUFFIX = ".attempt"


def attempts_folder() -> Path:
    """In `DRILLBAY_DATA`, or else in the user's data folder."""
    data = os.environ.get("DRILLBAY_DATA") or user_data_path("drillbay", appauthor=False)
    return Path(data) / "attempts"


def make_attempts_folder() -> Path:
    folder = attempts_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UnusableError(
            f"{folder}: attempts cannot be kept here: {error.strerror}. "
            "Set DRILLBAY_DATA to a folder that you can write to, or use --record."
        ) from error
    return folder


def new_attempt_path(pack_id: str) -> Path:
    """A free name in the attempts folder, which sorts by the local time."""
    name = re.sub(r"[^A-Za-z0-9]+", "-", pack_id)[:60].strip("-") or "pack"
    return free_name(make_attempts_folder() / f"{datetime.now():%Y%m%d-%H%M%S}-{name}{SUFFIX}")


def free_name(path: Path) -> Path:
    """`path`, or the first of NAME-2, NAME-3 and so on beside it that is not taken."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(name for name in itertools.chain([path], numbered) if not os.path.lexists(name))
