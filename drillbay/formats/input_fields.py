"""The keys of an input file's keyframe, and where each one lies in an `Input`."""

from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from drillbay.components.input import INPUT_SIZE, Command, Input

COMMANDS = {command.name.lower(): command for command in Command if command != Command.NONE}
FOLLOW_GRIP = "grip"
"""As the value of `aim`: the hand aims along its grip pose again."""


class Slot(NamedTuple):
    kind: Literal["position", "orientation", "joints", "stick", "amount", "flag", "number"]
    start: int
    stop: int


Layout: TypeAlias = "dict[str, Slot | Layout]"


class HandSlots(NamedTuple):
    position: Slot
    orientation: Slot
    aim_position: Slot
    aim_orientation: Slot
    valid: Slot
    tracked: Slot
    joints: Slot


# An input whose every number is its own index shows where each field lies.
_INDEXES = Input()
_INDEXES.values[:] = np.arange(INPUT_SIZE)


def _span(record: np.void, name: str) -> tuple[int, int]:
    indexes = np.ravel(record[name])
    return int(indexes[0]), int(indexes[-1]) + 1


def _pose(record: np.void, prefix: str = "") -> tuple[Slot, Slot]:
    return (
        Slot("position", *_span(record, f"{prefix}position")),
        Slot("orientation", *_span(record, f"{prefix}orientation")),
    )


def _hand_slots(record: np.void) -> HandSlots:
    return HandSlots(
        *_pose(record),
        *_pose(record, "aim_"),
        valid=Slot("flag", *_span(record, "valid")),
        tracked=Slot("flag", *_span(record, "tracked")),
        joints=Slot("joints", *_span(record, "joints")),
    )


def _hand_layout(hand: HandSlots, record: np.void) -> Layout:
    return {
        "position": hand.position,
        "orientation": hand.orientation,
        "aim": {"position": hand.aim_position, "orientation": hand.aim_orientation},
        "valid": hand.valid,
        "tracked": hand.tracked,
        **{name: Slot("amount", *_span(record, name)) for name in ("squeeze", "trigger")},
        "stick": Slot("stick", *_span(record, "stick")),
        **{name: Slot("flag", *_span(record, name)) for name in ("primary", "secondary", "menu")},
        "joints": hand.joints,
    }


_PLAYER = _INDEXES.player_record[0]
RIG_POSITION, RIG_ORIENTATION = _pose(_PLAYER, "rig_")
HEAD_POSITION, HEAD_ORIENTATION = _pose(_PLAYER)
HEAD_VALID = Slot("flag", *_span(_PLAYER, "valid"))
COMMAND = Slot("number", *_span(_PLAYER, "command"))
ARGUMENT = Slot("number", *_span(_PLAYER, "argument"))
HANDS = tuple(_hand_slots(record) for record in _INDEXES.hand_records)

KEYFRAME: Layout = {
    "rig": {"position": RIG_POSITION, "orientation": RIG_ORIENTATION},
    "head": {"position": HEAD_POSITION, "orientation": HEAD_ORIENTATION, "valid": HEAD_VALID},
    "left": _hand_layout(HANDS[0], _INDEXES.hand_records[0]),
    "right": _hand_layout(HANDS[1], _INDEXES.hand_records[1]),
    "argument": ARGUMENT,
}
"""All that holds from one keyframe to the next, which is every key but `t` and `command`."""
