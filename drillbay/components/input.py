"""`Input`: all that one player tells the simulation in one tick.

It is one flat float64 vector, so it is copied, recorded and compared whole. `Input.head`,
`Input.left` and the rest are views of it. Every pose is in pack coordinates.
"""

from collections.abc import Callable
from enum import IntEnum
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from drillbay.errors import UnusableError
from drillbay.kernels.hand import JOINTS
from drillbay.kernels.rotation import UPRIGHT, Frame

TICK_RATE = 240
"""Ticks a second. Each takes one input."""
LEFT, RIGHT = 0, 1
MOST_PLAYERS = 8
MOST_POINTS = 10
"""That one `Command.MARK` gives or takes."""

_POSE = [("position", "<f8", 3), ("orientation", "<f8", 4)]
PLAYER_DTYPE = np.dtype(
    [
        ("rig_position", "<f8", 3),
        ("rig_orientation", "<f8", 4),
        *_POSE,  # the head's
        *((name, "<f8") for name in ("valid", "command", "argument")),
    ],
    align=True,
)
HAND_DTYPE = np.dtype(
    [
        *_POSE,  # the grip's
        ("aim_position", "<f8", 3),
        ("aim_orientation", "<f8", 4),
        *((name, "<f8") for name in ("valid", "tracked", "squeeze", "trigger")),
        ("stick", "<f8", 2),
        *((name, "<f8") for name in ("primary", "secondary", "menu")),
        ("joints", "<f8", (JOINTS, 3)),
    ],
    align=True,
)
_PLAYER_SIZE, _HAND_SIZE = PLAYER_DTYPE.itemsize // 8, HAND_DTYPE.itemsize // 8
INPUT_SIZE = _PLAYER_SIZE + 2 * _HAND_SIZE


class Command(IntEnum):
    """Something asked for in words or from a menu. It acts once for each tick that carries it."""

    NONE = 0
    HINT = 1
    """In a mission, shows the task numbered `Input.argument`, as `TAKE` numbers them."""
    RECALL = 2
    """Sends every dropped part back to its home."""
    ANSWER = 3
    """Answers the open quiz question with the option numbered `Input.argument`, from 0."""
    TAB = 4
    """Opens the mission's tab numbered `Input.argument`, from 0."""
    TASK = 5
    """Answers a task of the open phase. `Input.argument` is 100 times its number, plus the answer.

    The answer is an option's or a document's place from 0, or 1 to tick a box and 0 to clear it.
    """
    ADVANCE = 6
    """Asks for the next phase."""
    TAKE = 7
    """Fetches the item of the open phase's task `Input.argument`, from 1. 0 is the next task."""
    DO = 8
    """Works the control of that task."""
    VIEW = 9
    """Shows the equipment as it is (0), in X-ray (1) or cut away (2)."""
    ENGINE = 10
    """Works the engine's control."""
    MIRROR = 11
    """Puts the buttons of a console's screen on its left (1) or its right (0)."""
    SKIP = 12
    """Passes over a facility's open step, if that is optional."""
    TYPE = 13
    """Adds `Input.argument`, a byte of UTF-8, to the note being written.

    8 takes back its last character, and 24 all of it.
    """
    NOTE = 14
    """Adds the note that has been typed to the ticket."""
    DISMISS = 15
    """Closes the narrator's text, if the trainee may."""
    SELECT = 16
    """Makes the inventory's slot `Input.argument`, from 0, the one in use."""
    BACK = 17
    """An instructor's: opens the step before again, where the pack allows it."""
    FORWARD = 18
    """An instructor's: passes over the open step, where the pack allows it."""
    MARK = 19
    """An instructor's: adds `Input.argument` points to the score, with the note that was typed."""
    LEAVE = 20
    """The host gives this for a player whose connection is lost."""
    REJOIN = 21
    """And this once they are back."""


_Scalar = TypeVar("_Scalar", float, bool, int, Command)


class _View:
    __slots__ = ("values",)

    def __init__(self, values: NDArray[np.float64]) -> None:
        self.values = values


class _Number(Generic[_Scalar]):
    def __init__(self, dtype: np.dtype[np.void], name: str, kind: type[_Scalar]) -> None:
        self._index = _index(dtype, name)
        self._kind: Callable[[Any], _Scalar] = kind

    def __get__(self, view: _View, owner: type | None = None) -> _Scalar:
        return self._kind(view.values.item(self._index))

    def __set__(self, view: _View, value: _Scalar) -> None:
        view.values[self._index] = value


class _Numbers:
    def __init__(self, start: int, *shape: int) -> None:
        self._span, self._shape = slice(start, start + int(np.prod(shape))), shape

    def __get__(self, view: _View, owner: type | None = None) -> NDArray[np.float64]:
        return view.values[self._span].reshape(self._shape)

    def __set__(self, view: _View, value: ArrayLike) -> None:
        view.values[self._span].reshape(self._shape)[...] = value


def _index(dtype: np.dtype[np.void], name: str) -> int:
    assert dtype.fields is not None
    return dtype.fields[name][1] // 8


class PoseInput(_View):
    """Seven numbers: a position in metres, then a quaternion."""

    __slots__ = ()
    position = _Numbers(0, 3)
    orientation = _Numbers(3, 4)

    @property
    def frame(self) -> Frame:
        x, y, z, qx, qy, qz, qw = self.values.tolist()
        return (x, y, z), (qx, qy, qz, qw)

    @frame.setter
    def frame(self, frame: Frame) -> None:
        self.values[:] = (*frame[0], *frame[1])


class HandInput(_View):
    """One controller or tracked hand. It holds things at `grip`, and points along -Z of `aim`."""

    __slots__ = ("aim", "grip")
    valid = _Number(HAND_DTYPE, "valid", bool)
    """Its poses are known."""
    tracked = _Number(HAND_DTYPE, "tracked", bool)
    """It is a bare hand: `joints` decide what it grabs and presses, in place of the buttons."""
    squeeze = _Number(HAND_DTYPE, "squeeze", float)
    trigger = _Number(HAND_DTYPE, "trigger", float)
    stick = _Numbers(_index(HAND_DTYPE, "stick"), 2)
    primary = _Number(HAND_DTYPE, "primary", bool)
    """A on the right, X on the left."""
    secondary = _Number(HAND_DTYPE, "secondary", bool)
    """B on the right, Y on the left."""
    menu = _Number(HAND_DTYPE, "menu", bool)
    joints = _Numbers(_index(HAND_DTYPE, "joints"), JOINTS, 3)
    """Positions in the order of XR_EXT_hand_tracking, and zeros unless `tracked`."""

    def __init__(self, values: NDArray[np.float64]) -> None:
        super().__init__(values)
        self.grip, self.aim = PoseInput(values[:7]), PoseInput(values[7:14])

    def place(self, frame: Frame) -> None:
        """Makes it a valid hand that grips and aims from one pose."""
        self.values[:14] = (*frame[0], *frame[1]) * 2
        self.valid = True

    def move_to(self, position: ArrayLike, orientation: ArrayLike = UPRIGHT) -> None:
        """As `place`, for programs."""
        for pose in (self.grip, self.aim):
            pose.position, pose.orientation = position, orientation
        self.valid = True


class Input(_View):
    """A new one has no valid head or hand, and its rig is at the origin."""

    __slots__ = ("hand_records", "hands", "head", "left", "player_record", "rig", "right")
    head_valid = _Number(PLAYER_DTYPE, "valid", bool)
    command = _Number(PLAYER_DTYPE, "command", Command)
    argument = _Number(PLAYER_DTYPE, "argument", int)

    def __init__(self) -> None:
        super().__init__(np.zeros(INPUT_SIZE))
        values, middle = self.values, _PLAYER_SIZE + _HAND_SIZE
        self.rig = PoseInput(values[:7])
        """Where the play space is. When it jumps, what the hands hold jumps with it."""
        self.head = PoseInput(values[7:14])
        self.left, self.right = HandInput(values[_PLAYER_SIZE:middle]), HandInput(values[middle:])
        self.hands = (self.left, self.right)
        self.player_record = values[:_PLAYER_SIZE].view(PLAYER_DTYPE)
        self.hand_records = values[_PLAYER_SIZE:].view(HAND_DTYPE)
        """With `player_record`, the same memory as kernels take it."""
        for pose in (self.rig, self.head, *(p for h in self.hands for p in (h.grip, h.aim))):
            pose.orientation = UPRIGHT

    def send(self, command: str, argument: int = 0) -> None:
        """Gives it one of an input file's commands, which acts in every tick that it is given."""
        known = {each.name.lower(): each for each in Command}
        if command not in known:
            raise UnusableError(f"there is no command {command!r}. Choose from {', '.join(known)}.")
        self.command, self.argument = known[command], argument

    def copy(self) -> "Input":
        twin = Input()
        twin.values[:] = self.values
        return twin

    def __getstate__(self) -> NDArray[np.float64]:
        return self.values

    def __setstate__(self, values: NDArray[np.float64]) -> None:
        """Its parts must be views of its own values, which a plain copy would not make them."""
        Input.__init__(self)
        self.values[:] = values
