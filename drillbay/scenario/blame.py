"""Whose doing a kernel's report is, in a team."""

from collections.abc import Callable, Iterator

from drillbay.components.collider import Collider
from drillbay.components.grab import Grip
from drillbay.components.pick import Pointer
from drillbay.kernels import events as kinds
from drillbay.kernels.vector import across, distance, dot, length, mix, sub, vec
from drillbay.scenario.crew import Crew
from drillbay.scenario.stage import Stage

_BY_OTHER = (kinds.TOUCHED, kinds.TURNED, kinds.RATCHETED, kinds.SEALED, kinds.UNSEALED)
"""The reports whose `other` is the tool or the lid that was in the hand."""


def cause_of(
    stage: Stage,
    crew: Crew,
    report: tuple[int, int, int],
    may_look: Callable[[int], bool] = lambda seat: True,
) -> int | None:
    """A seat. Of several who look at one thing, one who `may_look` is taken."""
    if not crew.team:
        return None
    kind, subject, other = report
    if kind == kinds.DWELT_ON:
        seats = [seat for _, seat in sorted(_looks(stage, subject))]
        return next(filter(may_look, seats), seats[0] if seats else None)
    for row in (other, subject):
        if row in stage.hands:
            return stage.seat_of(row)
    return handler(stage, crew, stage.name(other if kind in _BY_OTHER else subject))


def handler(stage: Stage, crew: Crew, name: str) -> int | None:
    """The seat that holds a thing, the latest of several, or else the last that had it."""
    if (last := crew.handled.get(name)) is None:
        return None
    held, row = stage.world.table(Grip)["held"], stage.cast.rows.get(name)
    holders = [stage.seat_of(hand) for hand in stage.hands if held[hand] == row]
    return last if last in holders or not holders else holders[0]


def _looks(stage: Stage, row: int) -> Iterator[tuple[float, int]]:
    """Each ray or gaze that meets the ball round a thing: its miss of the middle, and its seat."""
    box = stage.world.view(row, Collider)
    low, high = vec(box.low), vec(box.high)
    for seat, player in enumerate(stage.cast.players):
        for source in (player.head, *player.hands):
            pointer = stage.world.view(source, Pointer)
            way, direction = sub(mix(low, high, 0.5), vec(pointer.origin)), vec(pointer.direction)
            miss, radius = length(across(way, direction)), 0.5 * distance(low, high) + pointer.width
            if pointer.valid and miss <= radius and dot(way, direction) > -radius:
                yield miss, seat
