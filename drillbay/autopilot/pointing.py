"""Plans for pressing buttons and looking at things."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from drillbay.autopilot.figure import Figure, Moves, StuckError, facing
from drillbay.autopilot.handling import free_hand
from drillbay.autopilot.route import SIX_WAYS
from drillbay.components.input import TICK_RATE
from drillbay.components.mount import Mount
from drillbay.components.pick import Button, Dwell, Pointer
from drillbay.components.touching import Touchable
from drillbay.formats.pack import Goal
from drillbay.kernels.hand import FINGERTIP
from drillbay.kernels.rotation import Frame, rotate
from drillbay.kernels.shapes import support
from drillbay.kernels.vector import Vec, Z, add, along, dot, scale, sub, unit
from drillbay.scenario.progress import Progress

_STANDOFF = 0.05  # m from a button at which the finger lines up
_DISTANCES, _CLEAR_OF_DOORS = (0.45, 0.15, 1.0), (0.9, 0.45, 0.15)  # m from what a ray is on
_TAP_TRIES = 3
_SETTLING_SECONDS = 30.0


def press(figure: Figure, row: int, later: Sequence[Goal]) -> Moves:
    """With the fingertip where that is safe, and otherwise with the ray."""
    yield from free_hand(figure, figure.survey.middle(row), later)
    survey, side = figure.survey, figure.working
    button, shape = survey.world.view(row, Button), survey.shapes(row)[0]
    figure.focus = middle = shape[1][0]
    careful = survey.careful(side, row, press=True)
    toward_body = unit(sub(figure.shoulder(side), middle))
    faces = [rotate(shape[1][1], way) for way in SIX_WAYS]
    faces.sort(
        key=lambda way: dot(sub(support(shape, way), middle), way) - 0.01 * dot(way, toward_body)
    )
    for way in (face for face in faces if dot(face, toward_body) > -0.2):
        surface = dot(sub(support(shape, way), middle), way) + shape[3]
        aim = facing(scale(way, -1.0))
        ready = along(middle, way, surface + FINGERTIP + _STANDOFF), aim
        pressed = along(middle, way, surface + FINGERTIP - 0.002), aim
        if careful.clear(ready, pressed):
            yield from figure.wait(1.0, lambda: not button.pressed)
            yield from figure.travel(side, [ready])
            yield from figure.glide(side, pressed, lambda: button.pressed)
            done = button.pressed > 0.0
            yield from figure.glide(side, ready)
            if done:
                return
            break

    yield from _click(figure, side, row)


def work_part(figure: Figure, row: int, later: Sequence[Goal]) -> Moves:
    """Clicks on equipment with the ray, which keeps a fingertip out of the way of what moves."""
    survey = figure.survey
    shares = survey.world.table(Mount)["share"]
    mounts = survey.world.rows(Mount)
    yield from figure.wait(_SETTLING_SECONDS, lambda: (shares[mounts] >= 1.0).all())
    yield from free_hand(figure, survey.middle(row), later)
    yield from _click(figure, figure.working, row, distances=_CLEAR_OF_DOORS)
    yield


def tap(figure: Figure, row: int) -> Moves:
    """Touches a mission's part or, where that would be a mistake, clicks on it with the ray."""
    yield from free_hand(figure, figure.survey.middle(row), ())
    if way := _finger_way(figure, row):
        yield from _touch(figure, way)
    else:
        yield from _click(figure, figure.working, row, _TAP_TRIES)


def _finger_way(figure: Figure, row: int) -> tuple[Frame, Frame] | None:
    """Where a hand lines up, and where its fingertip is on a thing that a mission watches."""
    survey, side = figure.survey, figure.working
    if survey.is_guarded(row) or not survey.world.view(row, Touchable).present:
        return None
    middle, careful = survey.middle(row), survey.careful(side, row, press=True)
    for way in (unit(sub(figure.shoulder(side), middle)), *SIX_WAYS):
        aim = facing(scale(way, -1.0))
        ready, on = ((along(middle, way, FINGERTIP + by), aim) for by in (2.0 * _STANDOFF, 0.0))
        if careful.clear(ready, on):
            return ready, on
    return None


def _touch(figure: Figure, way: tuple[Frame, Frame]) -> Moves:
    yield from figure.travel(figure.working, [way[0]])
    for end in reversed(way):
        yield from figure.glide(figure.working, end)


def _click(
    figure: Figure,
    side: int,
    row: int,
    tries: int | None = None,
    distances: Sequence[float] = _DISTANCES,
) -> Moves:
    survey = figure.survey
    button = survey.world.view(row, Button)
    pointer = survey.world.view(survey.cast.hands[side], Pointer)
    for viewpoint in islice(_viewpoints(figure, side, row, distances), tries):
        yield from figure.travel(side, [viewpoint])
        for _ in figure.wait(0.4, lambda: pointer.target == row and not button.pressed):
            _aim(figure, side, row)
            yield
        if pointer.target == row:
            figure.input.hands[side].trigger = 1.0
            yield from figure.wait(0.1)
            figure.input.hands[side].trigger = 0.0
            return
    raise StuckError(f'"{survey.name(row)}" cannot be touched or pointed at from any side')


def inspect(figure: Figure, row: int, progress: Progress, later: Sequence[Goal]) -> Moves:
    """With the eyes. Where they cannot see it, a mission takes a finger, and any pack a ray."""
    survey = figure.survey
    dwell = survey.world.view(row, Dwell)
    if not dwell.present:
        raise StuckError(f'"{survey.name(row)}" has no shape that could be looked at')
    seconds, goal = dwell.needed, progress.goal

    def done() -> bool:
        return progress.goal is not goal

    def watch(follow: Callable[[], None]) -> Moves:
        for tick, _ in enumerate(figure.wait(2.0 * seconds + 2.0, done)):
            if tick > TICK_RATE and dwell.elapsed == 0.0:
                return
            follow()
            yield

    def look() -> None:
        figure.focus = survey.middle(row)

    yield from watch(look)
    if not done():
        yield from free_hand(figure, survey.middle(row), later)
    if not done() and (way := _finger_way(figure, row)):
        yield from _touch(figure, way)
    side = figure.working
    for viewpoint in _viewpoints(figure, side, row):
        if done():
            return
        yield from figure.travel(side, [viewpoint], until=done)
        yield from watch(lambda: _aim(figure, side, row))
    if not done():
        raise StuckError(f'"{survey.name(row)}" cannot be seen from any side')


def _viewpoints(
    figure: Figure, side: int, row: int, distances: Sequence[float] = _DISTANCES
) -> Iterator[Frame]:
    """Safe places from which a hand aims at the thing."""
    middle = figure.survey.middle(row)
    front = rotate(figure.survey.frame(row)[1], Z)
    ways: list[Vec] = [unit(sub(figure.shoulder(side), middle)), front, *SIX_WAYS]
    ways += [unit(add(way, SIX_WAYS[0])) for way in SIX_WAYS[1:5]]
    for apart in distances:
        for way in ways:
            frame = along(middle, way, apart), facing(scale(way, -1.0))
            if next(figure.survey.probes(side)).clear(frame, frame):
                yield frame


def _aim(figure: Figure, side: int, row: int) -> None:
    """Keeps a hand's ray on a thing that may be moving."""
    position = figure.hands[side][0]
    figure.focus = figure.survey.middle(row)
    figure.put(side, (position, facing(sub(figure.focus, position))))
