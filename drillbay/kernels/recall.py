"""Sends dropped parts home: on request, and by itself when one has left the room."""

from drillbay.kernels.body import DRIVEN, LINKED, PARKED, SNAPPED, halt
from drillbay.kernels.collider import within
from drillbay.kernels.events import RECALLED, Events, emit
from drillbay.kernels.jit import NONE, Floats, Rows, Table, kernel
from drillbay.kernels.proxy import ACTIVE, HANDLED
from drillbay.kernels.rotation import frame_of, put_frame, quat
from drillbay.kernels.tree import unsigned
from drillbay.kernels.vector import vec

_BEYOND = 0.1  # m outside the room


@kernel
def recall_parts(
    active: Rows,
    tally: Rows,
    rows: Rows,
    players: Table,
    command: float,
    bodies: Table,
    poses: Table,
    corners: Floats,
    events: Events,
) -> None:
    asked, room = False, (vec(corners[0]), vec(corners[1]))
    for player in range(len(players)):
        asked = asked or players[player].command == command
    if not (asked or tally[HANDLED]):
        return
    for row in rows if asked else active[: tally[ACTIVE]]:
        body = bodies[unsigned(row)]
        if not body.handled or body.holders > 0 or body.mode in (SNAPPED, DRIVEN, LINKED):
            continue
        frame, home = frame_of(poses[row]), (vec(body.home_position), quat(body.home_orientation))
        if frame != home and (asked or not within((frame[0], frame[0]), room, _BEYOND)):
            put_frame(poses[row], home)
            halt(body, PARKED)
            emit(events, RECALLED, row, NONE)
