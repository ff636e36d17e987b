"""Notices hands and held things in safety zones."""

from drillbay.kernels.bounds import grown, joined
from drillbay.kernels.collider import gap_to
from drillbay.kernels.events import TRESPASSED, Events, emit
from drillbay.kernels.jit import NONE, Rows, Table, kernel
from drillbay.kernels.rotation import frame_of
from drillbay.kernels.tree import NOTHING, overlap, unsigned
from drillbay.kernels.vector import distance, vec

DEBOUNCE = 1.5
"""Seconds between two reports from one zone."""


@kernel
def watch_hazards(
    rows: Rows,
    hand_rows: Rows,
    hazards: Table,
    hands: Table,
    grips: Table,
    colliders: Table,
    poses: Table,
    shapes: Table,
    events: Events,
    dt: float,
) -> None:
    at_risk = NOTHING
    for row in hand_rows:
        place, tip, held = vec(poses[row].position), vec(hands[row].tip), grips[row].held
        if hands[row].valid:
            at_risk = joined(at_risk, joined((place, place), (tip, tip)))
        if held != NONE:
            place = vec(poses[held].position)
            at_risk = joined(at_risk, grown((place, place), colliders[held].radius))
    for row in rows:
        hazard, centre = hazards[unsigned(row)], vec(poses[unsigned(row)].position)
        if hazard.quiet != 0.0:
            hazard.quiet = hazard.quiet - dt if hazard.quiet > 1.5 * dt else 0.0
        if not overlap(at_risk, grown((centre, centre), hazard.radius)):
            continue
        for hand_row in hand_rows:
            hand, held, intruder = hands[hand_row], grips[hand_row].held, NONE
            if hazard.quiet > 0.0:
                break
            nearest = min(
                distance(vec(poses[hand_row].position), centre), distance(vec(hand.tip), centre)
            )
            if hand.valid and nearest < hazard.radius:
                intruder = hand_row
            elif held != NONE:
                frame, collider = frame_of(poses[held]), colliders[held]
                near = distance(frame[0], centre) < hazard.radius + collider.radius
                if near and gap_to(collider, frame, shapes, centre)[0] < hazard.radius:
                    intruder = held
            if intruder != NONE:
                hazard.quiet, hand.buzz = DEBOUNCE, 1.0
                emit(events, TRESPASSED, intruder, row)
