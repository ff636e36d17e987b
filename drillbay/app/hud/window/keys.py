"""What the window's own buttons stand for. Its others are `Order`s and the menus' choices."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias


class Pane(Enum):
    """What the window shows. A button with one of these shows it."""

    STEPS = auto()
    SKIP_QUESTION = auto()
    REFERENCE = auto()
    TEAM = auto()
    RESULT = auto()
    REVIEW = auto()


class Handle(Enum):
    BAR = auto()
    PIN = auto()
    MINIMISE = auto()
    RESTORE = auto()
    EARLIER_PAGE = auto()
    LATER_PAGE = auto()


@dataclass(frozen=True)
class Read:
    """Opens one of the mission's tabs."""

    tab: int


@dataclass(frozen=True)
class Unfold:
    """Shows the options of the open phase's task with this number."""

    number: int


@dataclass(frozen=True)
class Ask:
    """Asks before the confirmation with this number ends the phase, and so skips tasks."""

    number: int


Key: TypeAlias = Pane | Handle | Read | Unfold | Ask
