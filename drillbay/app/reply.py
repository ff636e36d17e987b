"""What a command has to say."""

from dataclasses import dataclass, field, replace
from typing import Any

JUDGED_AGAINST, INTERNAL_ERROR, INTERRUPTED = 1, 70, 130
"""Exit codes. Those of an unusable file and of a device are in `drillbay.errors`."""


@dataclass(frozen=True)
class Reply:
    data: dict[str, Any] = field(default_factory=dict)
    """What `--json` prints."""
    text: str = ""
    """What is printed without it."""
    error: str | None = None
    exit_code: int = 0

    def failing(self, error: str, exit_code: int) -> "Reply":
        return replace(self, error=error, exit_code=exit_code)
