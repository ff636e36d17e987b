"""Plans for taking things, carrying them and putting them down."""

from collections.abc import Sequence
from itertools import chain, product

from drillbay.autopilot.figure import STROKE, Figure, Moves, StuckError, facing
from drillbay.autopilot.route import SIX_WAYS
from drillbay.autopilot.trays import is_tray, levelled, rim_points, walk_with
from drillbay.components.body import Body
from drillbay.components.grab import Grabbable
from drillbay.components.input import LEFT, RIGHT
from drillbay.components.pose import Pose, plain_frame
from drillbay.components.snap import Snappable, SnapZone
from drillbay.components.tool import Tool
from drillbay.components.touching import Touchable
from drillbay.formats.pack import Goal
from drillbay.kernels.body import SNAPPED
from drillbay.kernels.grab import RAMP_SECONDS
from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import (
    UPRIGHT,
    Frame,
    Quat,
    about,
    compose,
    multiply,
    relative,
    rotate,
    swing,
    turn_between,
    turned,
)
from drillbay.kernels.scalar import PI
from drillbay.kernels.snap import seat_of
from drillbay.kernels.vector import (
    ZERO,
    Vec,
    X,
    Y,
    Z,
    add,
    along,
    distance,
    length,
    scale,
    sub,
    unit,
    vec,
)
from drillbay.scenario.mission import states

_STEPS = (0.0, 1.0, -1.0, 2.0, -2.0)
_ALL_WAYS = sorted(
    (unit((x, y, z)) for x, y, z in product(_STEPS, repeat=3) if (x, y, z) != ZERO),
    key=lambda way: -way[1],
)
"""Directions from a zone's centre in which to look for room, upward first."""
_TRIES = 3
_ONE_HANDED = 0.8  # the share of a hand's force beyond which a weight takes both


def holders_of(figure: Figure, row: int) -> list[int]:
    return [side for side in (RIGHT, LEFT) if figure.survey.grip(side).held == row]


def free_hand(figure: Figure, point: Vec, later: Sequence[Goal]) -> Moves:
    """Leaves `figure.working` empty: the nearer hand, which may have to put a part down."""
    sides = sorted((RIGHT, LEFT), key=lambda side: distance(figure.shoulder(side), point))
    empty = [side for side in sides if figure.survey.grip(side).held == NONE]
    if not empty:
        yield from put_down(figure, sides[0], later)
    figure.working = (empty or sides)[0]


def take(figure: Figure, side: int, row: int, points: Sequence[Vec], wind: Vec = ZERO) -> Moves:
    """Grabs a thing at one of `points`, with the wrist wound back by the turn `wind`.

    It touches the thing if that is safe, and otherwise uses the grab's reach.
    """
    survey = figure.survey
    thing = survey.world.view(row, Grabbable)
    if not thing.enabled:
        raise StuckError(f'"{survey.name(row)}" is locked in place and cannot be grabbed')
    figure.focus, careful = points[0], survey.careful(side)
    natural, grasps = unit(add(sub(figure.shoulder(side), points[0]), scale(Y, 0.3))), []
    for standoff in (0.0, 0.2 * thing.reach, 0.5 * thing.reach, 0.9 * thing.reach):
        for way in (natural, *SIX_WAYS):
            for point in points:
                aim = facing(scale(way, -1.0))
                grasps.append((along(point, way, standoff), aim if standoff else turned(aim, wind)))
    safe = [grasp for grasp in grasps if careful.clear(grasp, grasp)]
    for grasp in [*safe[: len(points)], *safe[len(points) :: 1 + len(safe) // 12], grasps[0]]:
        yield from figure.travel(side, [grasp], row)
        yield from figure.wait(0.5, lambda: survey.grip(side).hover == row)
        if survey.grip(side).hover == row:
            yield from figure.squeeze(side, 1.0, RAMP_SECONDS + 0.05)
            if survey.grip(side).held == row:
                return
            yield from figure.squeeze(side, 0.0, 0.1)
    raise StuckError(
        f'no hand position takes "{survey.name(row)}": something else is grabbed first'
    )


def pick_up(figure: Figure, row: int, later: Sequence[Goal], wind: Vec = ZERO) -> Moves:
    """Leaves the part in the hand `figure.working`, just clear of where it lay."""
    survey, name = figure.survey, figure.survey.name(row)
    if holders := holders_of(figure, row):
        figure.working = holders[0]
        return
    yield from figure.wait(3.0, lambda: length(_velocity(figure, row)) < 0.01)
    yield from free_hand(figure, survey.middle(row), later)
    side = figure.working
    yield from take(figure, side, row, _points_on(figure, row), wind)
    weight = survey.world.view(row, Body).mass * length(survey.cast.scene.gravity)
    force = survey.world.view(row, Grabbable).max_force
    if weight >= 2.0 * force and any(g.kind == "place" and g.target == name for g in later):
        raise StuckError(f'"{name}" weighs {weight:.0f} N, and two hands lift {2 * force:.0f} N')
    if weight > _ONE_HANDED * force:
        yield from _with_other_hand(figure, row, ZERO, later)
        return
    start = figure.hands[side]
    lifted = along(start[0], Y, 0.04), start[1]
    if survey.careful(side).clear(start, lifted):
        yield from figure.glide(side, lifted)


def _points_on(figure: Figure, row: int) -> list[Vec]:
    rim = rim_points(figure, row) if is_tray(figure, row) else []
    return [*rim, figure.survey.middle(row), *figure.survey.handholds(row)[:6]]


def _with_other_hand(figure: Figure, row: int, wind: Vec, later: Sequence[Goal]) -> Moves:
    other = 1 - figure.working
    if figure.survey.grip(other).held != NONE:
        yield from put_down(figure, other, later)
    yield from take(figure, other, row, _points_on(figure, row), wind)


def place(figure: Figure, row: int, zone_row: int, later: Sequence[Goal]) -> Moves:
    survey = figure.survey
    body, part = survey.world.view(row, Body), survey.world.view(row, Snappable)
    zone = survey.world.view(zone_row, SnapZone)
    if not zone.enabled:
        raise StuckError(f'the zone "{survey.name(zone_row)}" is not yet open')
    goal = Goal("place", survey.name(row), survey.name(zone_row))

    def seated() -> bool:
        """A mission also takes a part that another zone has caught inside this one."""
        overlaps = survey.world.view(row, Touchable).present and states.seated(survey, goal)
        return body.mode == SNAPPED and (part.zone == zone_row or overlaps)

    def turn_left() -> Vec:
        return turn_between(intended(figure, row), _orientations(figure, row, zone_row)[0])

    for _ in range(_TRIES):
        yield from pick_up(figure, row, later, scale(turn_left(), -0.5))
        if length(turn_left()) > STROKE:
            yield from hand_over(figure, row, scale(turn_left(), 0.5), later)
        figure.focus = centre = survey.frame(zone_row)[0]
        shares = (0.85, 0.45, 0.0, 0.96) if survey.occupied(zone_row) else (0.0, 0.45, 0.85, 0.96)
        spots = dict.fromkeys(along(centre, w, s * zone.radius) for s in shares for w in _ALL_WAYS)
        goals = [
            (spot, orientation)
            for orientation in _orientations(figure, row, zone_row)
            if length(turn_between(intended(figure, row), orientation)) <= STROKE
            for spot in spots
        ]
        holders, blocked = holders_of(figure, row), None
        try:
            yield from carry(figure, row, goals, zone_row)
        except StuckError as error:
            blocked = error
            yield from feel_the_way(figure, row, goals[0])
        yield from figure.wait(1.0, seated if zone.hold else lambda: part.distance < zone.radius)
        yield from let_go(figure, *holders)
        # A guided mission takes the part from the hand, and nobody can grab it until it is home.
        yield from figure.wait(3.0, lambda: seated() or survey.world.view(row, Grabbable).enabled)
        if seated():
            return
        if blocked:
            raise blocked
    raise StuckError(
        f'"{survey.name(row)}" got no nearer to "{survey.name(zone_row)}" than '
        f"{distance(survey.frame(row)[0], survey.frame(zone_row)[0]):.3f} m, "
        f"and the zone's radius is {zone.radius:g} m"
    )


def put_down(figure: Figure, side: int, later: Sequence[Goal]) -> Moves:
    """Back where it came from, unless a later step wants it put just there."""
    survey, row = figure.survey, figure.survey.grip(side).held
    body = survey.world.view(row, Body)
    (x, y, z), lying = plain_frame(body.home_position, body.home_orientation)
    orientation, name = survey.frame(row)[1], survey.name(row)
    if survey.world.view(row, Tool).present:
        # Its work has stood it on end. Either side up, it lies flat again.
        tool = survey.world.view(row, Tool)
        lengthwise = unit(vec((tool.jaw - tool.tail).tolist()))
        over = multiply(lying, about(lengthwise, PI))
        turns = sorted((length(turn_between(orientation, q)), q) for q in (lying, over))
        orientation = turns[0][1] if turns[0][0] <= STROKE else orientation
    asked = {survey.cast.rows[g.zone] for g in later if g.kind == "place" and g.target == name}
    spots = [
        along((x, y + lift, z), way, apart)
        for apart in (0.0, 0.15, 0.3, 0.5)
        for way in (Z, X, scale(X, -1.0), scale(Z, -1.0))
        for lift in (0.005, 0.05)
    ]
    spots += [(x, y + lift, z) for lift in (0.1, 0.2, 0.4)]
    spots = [spot for spot in spots if not survey.in_zone(row, spot, asked)] or spots
    figure.working, holders = side, holders_of(figure, row)
    yield from carry(figure, row, [(spot, orientation) for spot in spots], NONE)
    yield from let_go(figure, *holders)


def let_go(figure: Figure, *sides: int) -> Moves:
    yield from figure.wait(0.1)
    for side in sides:
        figure.input.hands[side].squeeze = 0.0
    yield from figure.wait(0.15)


def carry(figure: Figure, row: int, goals: list[Frame], zone_row: int) -> Moves:
    """Takes the part to the first of `goals` that it can reach. A second hand on it goes along."""
    survey, side, other = figure.survey, figure.working, 1 - figure.working
    ends = [hand_for(figure, side, goal) for goal in goals]
    second = relative(figure.hands[side], figure.hands[other])
    walk = walk_with(figure, side, ends[0], zone_row) if is_tray(figure, row) else ()
    travel = figure.travel(side, ends, zone_row, lambda: survey.grip(side).held != row)
    for _ in chain(walk, travel):
        if survey.grip(other).held == row:
            figure.put(other, compose(figure.hands[side], second))
        yield


def feel_the_way(figure: Figure, row: int, goal: Frame) -> Moves:
    """Up, across and down, letting the part slide along what it meets, where no clear way shows."""
    side = figure.working
    start, end = figure.hands[side], hand_for(figure, side, goal)
    height = max(start[0][1], end[0][1]) + 0.25
    over = [((x, height, z), orientation) for (x, _, z), orientation in (start, end)]
    for waypoint in (*over, end):
        yield from figure.glide(side, waypoint, lambda: figure.survey.grip(side).held != row)


def hand_over(figure: Figure, row: int, turn: Vec, later: Sequence[Goal]) -> Moves:
    """Turns a part by one stroke, and passes it to the other hand for the next."""
    side = figure.working
    position, orientation = figure.survey.frame(row)[0], intended(figure, row)
    spots = (along(position, Y, lift) for lift in (0.1, 0.2, 0.4))
    yield from carry(figure, row, [(spot, turned(orientation, turn)) for spot in spots], NONE)
    if len(holders_of(figure, row)) == 1:
        yield from _with_other_hand(figure, row, scale(turn, -0.5), later)
        yield from let_go(figure, side)


def _orientations(figure: Figure, row: int, zone_row: int) -> list[Quat]:
    """That the part could go in with, the least turn first."""
    world, now = figure.survey.world, intended(figure, row)
    if is_tray(figure, row):
        now = levelled(now)
    zone = world.view(zone_row, SnapZone)
    qx, qy, qz, qw = seat_of(
        zone.record, world.view(zone_row, Pose).record, world.view(row, Snappable).record
    )[1]
    seat: Quat = (float(qx), float(qy), float(qz), float(qw))
    turn = length(turn_between(now, seat))
    if turn <= 0.9 * zone.tolerance:
        return [seat, now] if zone.oriented and turn < STROKE else [now, seat]
    x, y, z = zone.axis.tolist()
    if (x, y, z) == ZERO or turn < STROKE:
        return [seat]
    return [multiply(swing(rotate(now, (x, y, z)), rotate(seat, (x, y, z))), now), seat]


def intended(figure: Figure, row: int) -> Quat:
    """The part's orientation once nothing but the hand acts on it."""
    for side in holders_of(figure, row):
        return multiply(figure.hands[side][1], figure.survey.grip(side).frame[1])
    return figure.survey.frame(row)[1]


def hand_for(figure: Figure, side: int, part: Frame) -> Frame:
    """Where a hand must be for what it holds to be at `part`."""
    return compose(part, relative(figure.survey.grip(side).frame, (ZERO, UPRIGHT)))


def _velocity(figure: Figure, row: int) -> Vec:
    x, y, z = figure.survey.world.view(row, Body).velocity.tolist()
    return x, y, z
