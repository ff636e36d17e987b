"""Plans for pressing buttons and looking at things."""

from collections.abc import Iterator

from drillbay.autopilot.figure import Figure, Moves, StuckError, facing
from drillbay.autopilot.route import SIX_WAYS
from drillbay.components.input import LEFT, RIGHT
from drillbay.components.pick import Button, Dwell, Pointer
from drillbay.kernels.hand import FINGERTIP
from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import Frame, rotate
from drillbay.kernels.shapes import support
from drillbay.kernels.vector import Vec, Z, add, along, distance, dot, scale, sub, unit
from drillbay.scenario.progress import Progress
from drillbay.sim.simulation import TICK_RATE

_STANDOFF = 0.05  # m from a button at which the finger lines up


def press(figure: Figure, row: int) -> Moves:
    """With the fingertip where that is safe, and otherwise with the ray."""
    survey, side = figure.survey, _pointing_hand(figure, row)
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
        if survey.grip(side).held == NONE and careful.clear(ready, pressed):
            yield from figure.wait(1.0, lambda: not button.pressed)
            yield from figure.travel(side, [ready])
            yield from figure.glide(side, pressed, lambda: button.pressed)
            done = button.pressed > 0.0
            yield from figure.glide(side, ready)
            if done:
                return
            break

    pointer = survey.world.view(survey.cast.hands[side], Pointer)
    for viewpoint in _viewpoints(figure, side, row):
        yield from figure.travel(side, [viewpoint])
        for _ in figure.wait(0.4, lambda: pointer.target == row and not button.pressed):
            yield from _track(figure, side, row)
        if pointer.target == row:
            figure.input.hands[side].trigger = 1.0
            yield from figure.wait(0.1)
            figure.input.hands[side].trigger = 0.0
            return
    raise StuckError(f'"{survey.name(row)}" cannot be touched or pointed at from any side')


def inspect(figure: Figure, row: int, progress: Progress) -> Moves:
    """With the eyes, and where they cannot see it, with a ray from nearer."""
    survey, side = figure.survey, _pointing_hand(figure, row)
    dwell = survey.world.view(row, Dwell)
    if not dwell.present:
        raise StuckError(f'"{survey.name(row)}" has no shape that could be looked at')
    seconds, index = dwell.needed, progress.index

    def done() -> bool:
        return progress.index != index

    for viewpoint in (None, *_viewpoints(figure, side, row)):
        figure.focus = survey.middle(row)
        if viewpoint:
            yield from figure.travel(side, [viewpoint], until=done)
        for tick, _ in enumerate(figure.wait(2.0 * seconds + 2.0, done)):
            if tick > TICK_RATE and dwell.elapsed == 0.0:
                break
            if viewpoint:
                yield from _track(figure, side, row)
            else:
                figure.focus = survey.middle(row)
                yield
        if done():
            return
    raise StuckError(f'"{survey.name(row)}" cannot be seen from any side')


def _pointing_hand(figure: Figure, row: int) -> int:
    """An empty one if there is one, and the nearer."""
    survey, point = figure.survey, figure.survey.middle(row)

    def cost(side: int) -> tuple[bool, bool, float]:
        held = survey.grip(side).held
        return held == row, held != NONE, distance(figure.shoulder(side), point)

    return min((RIGHT, LEFT), key=cost)


def _viewpoints(figure: Figure, side: int, row: int) -> Iterator[Frame]:
    """Safe places from which a hand aims at the thing."""
    middle = figure.survey.middle(row)
    front = rotate(figure.survey.frame(row)[1], Z)
    ways: list[Vec] = [unit(sub(figure.shoulder(side), middle)), front, *SIX_WAYS]
    ways += [unit(add(way, SIX_WAYS[0])) for way in SIX_WAYS[1:5]]
    for apart in (0.45, 0.15, 1.0):
        for way in ways:
            frame = along(middle, way, apart), facing(scale(way, -1.0))
            if next(figure.survey.probes(side)).clear(frame, frame):
                yield frame


def _track(figure: Figure, side: int, row: int) -> Moves:
    """One tick of aiming at a thing that may be moving."""
    position = figure.hands[side][0]
    figure.focus = figure.survey.middle(row)
    figure.put(side, (position, facing(sub(figure.focus, position))))
    yield
