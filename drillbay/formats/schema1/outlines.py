"""The `points` and `holes` of lathes, prisms and tubes."""

import numpy as np

from drillbay.formats.fields import Value
from drillbay.formats.scene import Outline
from drillbay.formats.schema1.limits import MOST_HOLES, MOST_POINTS, POSITION, SIZE


def read_profile(value: Value) -> Outline:
    """A lathe's points. Like the others here, it gives none if they are unusable."""
    points = _read_points(value, 2, "radius", "y")
    if not points:
        return ()
    radii, heights = zip(*points, strict=True)
    if min(radii) < 0.0:
        value.error(f"a radius cannot be {min(radii):g}. Give 0 or more.")
    elif max(radii) < SIZE.low or max(heights) - min(heights) < SIZE.low:
        value.error("this profile turns into nothing. Give it a radius, and more than one height.")
    return points


def read_path(value: Value) -> Outline:
    """A tube's points."""
    points = _read_points(value, 2, "x", "y", "z")
    if points and np.ptp(points, axis=0).max() < SIZE.low:
        value.error("this path has no length. Move its points apart.")
    return points


def read_loop(value: Value) -> Outline:
    """A prism's outline or one of its holes, without a last point that repeats the first."""
    points = _read_points(value, 3, "x", "y")
    if not points:
        return ()
    points = points[:-1] if points[0] == points[-1] else points
    if _cross(points, points):
        value.warn("this outline crosses itself, and will be drawn wrongly. List it in order.")
    elif abs(sum(ax * by - ay * bx for (ax, ay), (bx, by) in _sides(points))) < SIZE.low**2:
        value.error("these points enclose nothing. Give at least 3 that are not in one line.")
    return points


def read_holes(value: Value, outline: Outline) -> tuple[Outline, ...]:
    holes = []
    for item in value.items(MOST_HOLES):
        if hole := read_loop(item):
            holes.append(hole)
            if outline and (_cross(hole, outline) or not _encloses(outline, *hole[0])):
                item.warn("this hole is not inside the outline, and will be drawn wrongly.")
    return tuple(holes)


def _read_points(value: Value, fewest: int, *names: str) -> Outline:
    wanted = f"a list of at least {fewest} different [{', '.join(names)}]"
    points: list[tuple[float, ...]] = []
    for item in value.required(wanted).items(MOST_POINTS):
        point = item.required("a point").numbers(POSITION, *names)
        if point is None:
            return ()
        if not points or point != points[-1]:
            points.append(point)
    if len(points) >= fewest:
        return tuple(points)
    if isinstance(value.node.value, list):
        value.error(f"too few points. Give {wanted}.")
    return ()


def _sides(loop: Outline) -> list[tuple[tuple[float, ...], tuple[float, ...]]]:
    return list(zip(loop, (*loop[1:], loop[0]), strict=True))


def _cross(one: Outline, other: Outline) -> bool:
    """Whether a side of one loop passes right through a side of the other."""

    def straddles(lines: Outline, loop: Outline) -> np.ndarray:
        start = np.array(lines)[:, None]
        along, to_point = np.roll(start, -1, axis=0) - start, np.array(loop) - start
        side = along[..., 0] * to_point[..., 1] - along[..., 1] * to_point[..., 0]
        return np.asarray(side * np.roll(side, -1, axis=1) < -1e-24)

    return bool((straddles(one, other) & straddles(other, one).T).any())


def _encloses(loop: Outline, x: float, y: float) -> bool:
    """By the even-odd rule."""
    crossings = sum(
        (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay)
        for (ax, ay), (bx, by) in _sides(loop)
    )
    return crossings % 2 == 1
