"""Turns one `Input` a frame into one a tick."""

from collections import deque
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from drillbay.app.clock import Span
from drillbay.components.input import INPUT_SIZE, Input
from drillbay.kernels.hand import PRESS_OFF, PRESS_ON
from drillbay.kernels.rotation import UPRIGHT, Frame, compose, normalised, relative, rotate
from drillbay.kernels.vector import ZERO, X, Y, Z

_STILL = 0.005  # m: a hand that moved less during a stall has not visibly jumped


def _columns(select: Callable[[Input], object]) -> NDArray[np.intp]:
    """Where in `Input.values` the chosen fields lie."""
    numbered = Input()
    numbered.values[:] = range(INPUT_SIZE)
    return np.array(select(numbered), np.intp)


_TURNS = _columns(
    lambda i: [i.head.orientation, *(p.orientation for h in i.hands for p in (h.grip, h.aim))]
)
_HEAD = _columns(lambda i: i.head.values)
_HANDS = _columns(lambda i: [[*h.grip.values, *h.aim.values, *h.joints.flat] for h in i.hands])
_GRIP_POSITIONS = _columns(lambda i: [hand.grip.position for hand in i.hands])
_HANDS_VALID = _columns(lambda i: i.hand_records["valid"])
_COMMAND = _columns(lambda i: [i.player_record[name][0] for name in ("command", "argument")])
_BUTTONS = _columns(
    lambda i: np.concatenate(
        [i.hand_records[name] for name in ("squeeze", "trigger", "primary", "secondary", "menu")]
    )
)
_CONTROLS = np.concatenate([_BUTTONS, _columns(lambda i: i.hand_records["stick"].ravel())])


class Resampler:
    """Poses move evenly from each frame to the next. All else changes only when a tick reaches the
    frame that has the change, so a throw is released where it was let go.
    """

    def __init__(self) -> None:
        self._older, self._newer = Input(), Input()
        self._controls = np.zeros(len(_CONTROLS))
        self._waiting: deque[NDArray[np.float64]] = deque()
        """The controls of frames that no tick has taken yet."""
        self._commands: deque[NDArray[np.float64]] = deque()
        self._broken = True
        self._blind = False

    def skip(self, frame: Input | None) -> None:
        """Passes over a frame in which the clock stands, keeping only its command."""
        self._broken = True
        if frame is not None:
            self._keep_command(frame)

    def resample(self, frame: Input, span: Span) -> NDArray[np.float64]:
        """A row of `Input.values` for each tick of `span`. `frame` must be sanitised."""
        self._keep_command(frame)
        self._take(frame, span)
        controls = frame.values[_CONTROLS]
        rows = self._interpolate(span.shares)
        reached = bool(span.shares) and span.shares[-1] >= 1.0
        for number, row in enumerate(rows, 1):
            if reached and number == len(rows):
                row[:] = frame.values
                self._wait(controls)
            if self._waiting:
                self._controls = self._waiting.popleft()
            row[_CONTROLS] = self._controls
            row[_COMMAND] = self._commands.popleft() if self._commands else 0.0
            if self._blind:
                # The simulation forgets a hand's motion when it loses it, so no jump is a throw.
                row[_HANDS_VALID], self._blind = 0.0, False
        if not reached:
            self._wait(controls)
        return rows

    def _keep_command(self, frame: Input) -> None:
        if frame.values[_COMMAND[0]]:
            self._commands.append(frame.values[_COMMAND])

    def _take(self, frame: Input, span: Span) -> None:
        older, newer = self._older, self._newer = self._newer, self._older
        newer.values[:] = frame.values
        if self._broken:
            older.values[:] = frame.values
            self._broken, self._blind = False, True
        elif (rig := newer.rig.frame) != older.rig.frame:
            _carry(older, rig)
        if span.stalled:
            moved = np.abs(newer.values[_GRIP_POSITIONS] - older.values[_GRIP_POSITIONS]).max()
            self._blind = self._blind or bool(moved > _STILL)

    def _interpolate(self, shares: list[float]) -> NDArray[np.float64]:
        older, newer = self._older, self._newer
        change = newer.values.copy()
        start, end = older.values[_TURNS], change[_TURNS]
        change[_TURNS] = np.where((start * end).sum(axis=1, keepdims=True) < 0.0, -end, end)
        change -= older.values
        moving = np.zeros(INPUT_SIZE)
        moving[_HEAD] = older.head_valid and newer.head_valid
        for columns, before, after in zip(_HANDS, older.hands, newer.hands, strict=True):
            moving[columns] = before.valid and after.valid and before.tracked == after.tracked
        rows: NDArray[np.float64] = older.values + np.outer(shares, change * moving)
        turns = rows[:, _TURNS]
        rows[:, _TURNS] = turns / np.sqrt((turns * turns).sum(axis=2, keepdims=True))
        return rows

    def _wait(self, controls: NDArray[np.float64]) -> None:
        """Frames can outnumber ticks. One replaces another only if no press lies between them."""
        if self._waiting and (_pressed(self._waiting[-1]) == _pressed(controls)).all():
            self._waiting.pop()
        self._waiting.append(controls)


def _pressed(controls: NDArray[np.float64]) -> NDArray[np.bool_]:
    buttons = controls[: len(_BUTTONS)]
    return np.array([buttons > PRESS_OFF, buttons >= PRESS_ON])


def _carry(frame: Input, rig: Frame) -> None:
    """Moves a frame with its play space: a teleport or a snap turn is no motion of the hands."""
    (old_position, old_turn), (position, turn) = frame.rig.frame, rig
    from_world = relative((old_position, normalised(old_turn)), (ZERO, UPRIGHT))
    jump = compose((position, normalised(turn)), from_world)
    frame.rig.frame = rig
    frame.head.frame = compose(jump, frame.head.frame)
    for hand in frame.hands:
        hand.grip.frame = compose(jump, hand.grip.frame)
        hand.aim.frame = compose(jump, hand.aim.frame)
        if hand.tracked:
            hand.joints = hand.joints @ [rotate(jump[1], axis) for axis in (X, Y, Z)] + jump[0]
