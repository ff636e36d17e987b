"""What the buttons of cards and menus stand for."""

from enum import Enum, auto
from typing import NamedTuple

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


class Order(NamedTuple):
    """What goes to the simulation, through the player's input."""

    command: Command
    argument: int = 0
