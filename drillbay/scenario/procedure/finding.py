"""What an act, or the state of things, is found to mean for the open step."""

from typing import Any, NamedTuple


class Finding(NamedTuple):
    """A wrong one fails a step that has a branch for that. Else it is a mistake, if it `counts`."""

    right: bool
    fields: dict[str, Any]
    counts: bool = True


MET = Finding(True, {})
