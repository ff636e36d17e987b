"""Plans for scooping regolith into a vessel, and for closing it with its lid."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from drillbay.autopilot.figure import STROKE, Figure, Moves, StuckError
from drillbay.autopilot.handling import (
    carry,
    hand_for,
    hand_over,
    holders_of,
    intended,
    let_go,
    pick_up,
)
from drillbay.components.grab import Grabbable
from drillbay.components.input import RIGHT
from drillbay.components.regolith import Regolith, dug_depths
from drillbay.components.vessel import Vessel
from drillbay.formats.pack import Goal
from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import (
    Frame,
    Quat,
    multiply,
    rotate,
    swing,
    to_world,
    turn_between,
)
from drillbay.kernels.scalar import PI, sin_cos
from drillbay.kernels.vector import Vec, X, Y, Z, add, along, distance, dot, length, scale, sub, vec

_DIPS = tuple(degrees * PI / 180.0 for degrees in (30.0, 45.0, 60.0))
"""Of the bore below level. A steeper one fits a smaller tray, and loses more on the way out."""
_SPARE, _BRIM = 1.4, 0.98  # times the mass asked for, and the capacity
_LANES, _MOST_STROKES = 5, 12
_INWARD = 0.6  # by which a stroke across the body is preferred, as a wrist turns that way best
_CLEAR = 0.02  # m
_PRESS = 0.01  # m by which the hand goes past a seat that needs a force


def collect(figure: Figure, row: int, mass: float, later: Sequence[Goal]) -> Moves:
    survey = figure.survey
    vessel = survey.world.view(row, Vessel)
    enough = min(_SPARE * mass, _BRIM * vessel.capacity)
    yield from pick_up(figure, row, later)
    yield from _right_it(figure, row, later)
    side, upright = figure.working, intended(figure, row)
    for _ in range(_MOST_STROKES):
        above, start, end = _stroke(figure, vessel, upright)
        figure.focus = start[0]
        yield from carry(figure, row, [above], NONE)
        for frame in (start, end):
            hand = hand_for(figure, side, frame)
            yield from figure.glide(side, hand, lambda: vessel.contents >= enough)
        # Out and upright in one move, before much can trickle away.
        x, _, z = survey.frame(row)[0]
        spots = ((x, above[0][1] + lift, z) for lift in (0.03, 0.1, 0.2))
        yield from carry(figure, row, [(spot, upright) for spot in spots], NONE)
        yield from figure.wait(0.3)
        if vessel.contents >= mass:
            return
    raise StuckError(
        f'"{survey.name(row)}" holds {vessel.contents:.4g} kg after {_MOST_STROKES} scoops, '
        f"and the step needs {mass:g} kg"
    )


def _right_it(figure: Figure, row: int, later: Sequence[Goal]) -> Moves:
    """Brings a held thing's Y upward, with the other hand's help if one wrist cannot."""
    if length(turn := _turn_to(figure, row, Y)) > STROKE:
        yield from hand_over(figure, row, scale(turn, 0.5), later)
    if length(_turn_to(figure, row, Y)) > 0.01:
        place, upright = figure.survey.frame(row)[0], _pointing(intended(figure, row), Y)
        goals = [(along(place, Y, lift), upright) for lift in (0.03, 0.1, 0.2)]
        yield from carry(figure, row, goals, NONE)


def _pointing(orientation: Quat, axis: Vec) -> Quat:
    """After the least turn that puts its Y along `axis`."""
    return multiply(swing(rotate(orientation, Y), axis), orientation)


def _turn_to(figure: Figure, row: int, axis: Vec) -> Vec:
    return turn_between(intended(figure, row), _pointing(intended(figure, row), axis))


def _stroke(figure: Figure, vessel: Vessel, upright: Quat) -> tuple[Frame, Frame, Frame]:
    """Where the vessel waits, digs in and stops, for the richest stroke that nothing blocks."""
    survey, side = figure.survey, figure.working
    beds = sorted(
        survey.world.rows(Regolith).tolist(),
        key=lambda bed: distance(survey.frame(bed)[0], figure.shoulder(side)),
    )
    for probe, dip, bed in product(survey.probes(side), _DIPS, beds):
        strokes = _strokes(figure, survey.world.view(bed, Regolith), vessel, upright, dip)
        for _, frames in sorted(strokes, key=lambda stroke: -stroke[0]):
            above, start, end = (hand_for(figure, side, frame) for frame in frames)
            if probe.clear(above, start) and probe.clear(start, end):
                return frames
    raise StuckError(f'no stroke of "{survey.name(vessel.row)}" reaches soil without a collision')


def _strokes(
    figure: Figure, bed: Regolith, vessel: Vessel, upright: Quat, dip: float
) -> Iterator[tuple[float, tuple[Frame, Frame, Frame]]]:
    """Each with its merit, which grows with the soil along it."""
    place, depths = figure.survey.frame(bed.row), dug_depths(figure.survey.world, bed.row)
    sine, cosine = sin_cos(dip)
    lip, inward = vessel.radius * cosine, scale(X, -1.0 if figure.working == RIGHT else 1.0)
    for axis, sign, lane in product((0, 2), (-1.0, 1.0), range(_LANES)):
        way, aside = (scale(X, sign), Z) if axis == 0 else (scale(Z, sign), X)
        share, half = (lane + 0.5) / _LANES, 0.5 * float(bed.size[axis])
        grid = depths if axis == 0 else depths.T
        cells = grid[int(share * len(grid))]
        middle = scale(aside, (share - 0.5) * float(bed.size[2 - axis]))
        orientation = _pointing(upright, rotate(place[1], along(scale(way, cosine), Y, -sine)))
        to_mouth = rotate(orientation, scale(Y, vessel.mouth))
        for reach, bite in product((0.7, 0.35), (2.0, 1.0, 0.5)):
            low = min(float(np.median(cells)) + bite * lip, bed.size[1] - 0.3 * vessel.radius)
            soil = float(np.maximum(low - cells, 0.0).mean()) * reach * half
            mouths = (
                add(along(middle, way, ahead * reach * half), scale(Y, height))
                for ahead, height in ((-1.0, lip + _CLEAR), (-1.0, lip - low), (1.0, lip - low))
            )
            above, start, end = ((sub(to_world(place, at), to_mouth), orientation) for at in mouths)
            if soil > 0.0:
                yield (
                    soil * (1.0 + _INWARD * dot(rotate(place[1], way), inward)),
                    (above, start, end),
                )


def seal(figure: Figure, row: int, later: Sequence[Goal]) -> Moves:
    """One hand holds the vessel and the other brings the lid, unless no hand can take that."""
    survey = figure.survey
    vessel = survey.world.view(row, Vessel)
    lid, seat = vessel.lid, vec(vessel.position)
    loose = survey.world.view(lid, Grabbable).enabled
    if loose:
        yield from pick_up(figure, lid, later)
        yield from _right_it(figure, lid, later)
    yield from pick_up(figure, row, later)
    if loose:
        yield from _right_it(figure, row, later)
        yield from pick_up(figure, lid, later)
    if vessel.sealed:
        yield from _open_empty_hands(figure)
        return

    moved, still = (lid, survey.frame(row)) if loose else (row, survey.frame(lid))
    if not holders_of(figure, moved):
        raise StuckError(f'"{survey.name(row)}" and its lid cannot both be held')
    side, axis = figure.working, rotate(still[1], Y)
    orientation, out = _pointing(intended(figure, moved), axis), scale(axis, 1 if loose else -1)
    home = to_world(still, seat) if loose else sub(still[0], rotate(orientation, seat))
    figure.focus = home
    gaps = (vessel.most_distance + share * _CLEAR for share in (1.0, 2.0, 4.0, 0.0))
    yield from carry(figure, moved, [(along(home, out, gap), orientation) for gap in gaps], NONE)
    pressed = along(home, out, -_PRESS if vessel.least_force else 0.0), orientation
    yield from figure.glide(side, hand_for(figure, side, pressed), lambda: vessel.sealed)
    yield from figure.wait(1.0, lambda: vessel.sealed)
    if not vessel.sealed:
        raise StuckError(
            f'"{survey.name(lid)}" came {vessel.seal_distance:.4f} m from its seat, '
            f"{vessel.seal_angle:.2f} rad from the axis, pressed with {vessel.seal_force:.1f} N, "
            f"and the seal needs {vessel.most_distance:g} m, {vessel.most_angle:g} rad and "
            f"{vessel.least_force:g} N"
        )
    yield from _open_empty_hands(figure)


def _open_empty_hands(figure: Figure) -> Moves:
    yield from figure.wait(0.05)
    yield from let_go(figure, *holders_of(figure, NONE))
