"""What the buttons of cards and menus stand for."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal, NamedTuple

from drillbay.components.input import Command


class HudAction(Enum):
    """What only the frame loop can do."""

    RESTART = auto()
    NEXT_TRAINEE = auto()
    QUIT = auto()
    RECENTRE = auto()
    CALIBRATE_HEIGHT = auto()


class Screen(Enum):
    """The menu that is open. A button with one of these opens it."""

    NONE = auto()
    PAUSE = auto()
    CONFIRM_RESTART = auto()
    NAME = auto()
    NOTE = auto()
    LOBBY = auto()
    TEAM = auto()
    MARK = auto()
    CONFIRM_LEAVE = auto()
    HOST_LOST = auto()
    HOST_ENDED = auto()


class Order(NamedTuple):
    """What goes to the simulation, through the player's input."""

    command: Command
    argument: int = 0


class Switch(Enum):
    """A way of seeing a facility, which the simulation never learns of."""

    HIDDEN = auto()
    """The tablet, the ticket and the visual cue are put away."""
    DISCOVERING = auto()
    STILL = auto()
    """Reduced motion."""


class NoteKey(Enum):
    ADD = auto()
    DISCARD = auto()


class Page(NamedTuple):
    """A page of the build's rules, of the ticket's notes, or of the path taken."""

    of: Literal["build", "notes", "path"]
    number: int


class Fold(Enum):
    TICKET = auto()


class Microphone(Enum):
    SWITCH = auto()


@dataclass(frozen=True)
class Mute:
    """Stops hearing another player, or hears them again."""

    seat: int


@dataclass(frozen=True)
class Points:
    """Changes what an instructor's mark will give."""

    change: int
