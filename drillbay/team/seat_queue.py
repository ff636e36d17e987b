"""One guest's inputs, between their arrival at the host and their ticks."""

from collections import deque

import numpy as np

from drillbay.components.input import INPUT_SIZE, Command, Input
from drillbay.kernels.hand import (
    INDEX_BASE,
    INDEX_TIP,
    MIDDLE_BASE,
    PINCH_OFF,
    PINCH_ON,
    PRESS_OFF,
    PRESS_ON,
    THUMB_TIP,
)
from drillbay.kernels.vector import Vec
from drillbay.team import limits
from drillbay.team.messages import Breach
from drillbay.team.rows import ARGUMENT, COMMAND, Values
from drillbay.team.slack import Slack

_MOST_MERGED = 4  # in one tick, whose cost they add to
_FINGER_MOVED = 0.005  # m

_AT = Input()
_AT.values[:] = range(INPUT_SIZE)
_LEVELS = np.concatenate(
    [
        _AT.player_record["valid"],
        *(
            _AT.hand_records[name].ravel()
            for name in ("valid", "tracked", "squeeze", "trigger", "primary", "secondary", "menu")
        ),
        _AT.hand_records["stick"].ravel(),
    ]
).astype(np.intp)
_THRESHOLDS = np.array([-PRESS_ON, -PRESS_OFF, 0.5, np.nextafter(PRESS_OFF, 1.0), PRESS_ON])
# For each hand, the ends of its pinch and of the two fingers that make a fist.
_TIPS, _BASES = (
    _AT.hand_records["joints"][:, joints].astype(np.intp)
    for joints in ([INDEX_TIP, INDEX_TIP, MIDDLE_BASE + 4], [THUMB_TIP, INDEX_BASE, MIDDLE_BASE])
)
_PINCHES = np.array([PINCH_ON, PINCH_OFF])


def only_moves(before: Values, row: Values) -> bool:
    """`row` has no command, and since `before` nothing is pressed, released, found or lost."""
    if row[COMMAND]:
        return False
    both = np.stack([before, row])
    levels = np.searchsorted(_THRESHOLDS, both[:, _LEVELS], side="right")
    spans = np.linalg.norm(both[:, _TIPS] - both[:, _BASES], axis=-1)
    pinches = np.searchsorted(_PINCHES, spans[:, :, 0], side="right")
    same = (levels[0] == levels[1]).all() and (pinches[0] == pinches[1]).all()
    return bool(same and np.abs(spans[0] - spans[1]).max() < _FINGER_MOVED)


class SeatQueue:
    def __init__(self, spawn: Vec, *, scripted: bool) -> None:
        """A script's rows are each applied once. A person's may be merged, to keep delay short."""
        self.taken = 0
        """Rows that were applied or merged, since the player last joined."""
        self._input = Input()
        self._input.rig.position = spawn
        self._rows: deque[Values] = deque()
        self._orders: deque[Command] = deque()
        self._slack = None if scripted else Slack()

    @property
    def settled(self) -> bool:
        """The simulation knows whether its player is here."""
        return not self._orders

    def put(self, rows: Values) -> None:
        if len(self._rows) + len(rows) > limits.WINDOW:
            raise Breach("it sends inputs faster than they are played")
        self._rows.extend(rows)

    def leave(self) -> None:
        self._rows.clear()
        self._orders.append(Command.LEAVE)
        self.taken = 0

    def rejoin(self) -> None:
        self._orders.append(Command.REJOIN)

    def next(self) -> Input:
        """With nothing new, it is the last input again, less its command."""
        given, rows = self._input, self._rows
        given.values[COMMAND] = given.values[ARGUMENT] = 0.0
        if self._orders:
            rig = given.rig.frame
            given.values[:] = Input().values
            given.rig.frame, given.command = rig, self._orders.popleft()
            return given
        for _ in range(min(self._slack.excess(len(rows)), _MOST_MERGED) if self._slack else 0):
            if not only_moves(given.values, rows[0]):
                break
            rows.popleft()
            self.taken += 1
        if rows:
            given.values[:] = rows.popleft()
            self.taken += 1
        return given
