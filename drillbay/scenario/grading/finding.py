"""What one rule found, and the words that its message is made of."""

from collections.abc import Sequence
from typing import NamedTuple

SLACK = 1e-9
"""Metres, or a share, by which rounding may not decide a result."""
_MOST_NAMED = 5


class Finding(NamedTuple):
    passed: bool
    message: str
    failing: tuple[str, ...] = ()
    """The ids of the items at fault, in the layout's order."""


def listed(entries: Sequence[str]) -> str:
    more = len(entries) - _MOST_NAMED
    return ", ".join(entries[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
