"""What kernels report. They append to an array, which the scenario reads after them."""

from typing import TypeAlias

from drillbay.kernels.jit import Rows, Table, helper

Events: TypeAlias = tuple[Table, Rows]
"""The records, and a one-element array that counts those in use."""

GRABBED = 1  # by the hand `other`
RELEASED = 2  # by the hand `other`
SNAPPED_IN = 3  # to the zone `other`
MISALIGNED = 4  # held inside the zone `other`, and turned too far to snap
REFUSED = 5  # brought to the zone `other`, which is not enabled
STARTED_TURNING = 6
LATCHED = 7
POKED = 8  # by the hand `other`, with its fingertip or its ray
POINTED_AT = 9  # the hand `other` clicked on something that is no button
DWELT_ON = 10
TRESPASSED = 11  # a hand, or a thing held, is in the hazard `other`
RECALLED = 12
VENTED = 13  # the bleed of the line `other` was opened
SEALED = 14  # by the lid `other`
FLEW = 15  # a flight that started from a hand has ended
UNSEALED = 16  # the lid `other` has stayed at its seat without sealing it
TOUCHED = 17  # by the fingertip of the hand `other`, or by the held tool `other`
TURNED = 18  # the tool `other` has given it all the turns that were asked for
RATCHETED = 19  # the tool `other` has given it another eighth of a turn


@helper
def emit(events: Events, kind: int, subject: int, other: int) -> None:
    records, count = events
    if count[0] < len(records):
        event = records[count[0]]
        event.kind, event.subject, event.other = kind, subject, other
        count[0] += 1
