"""The shape of the lunar ground: a level square, craters of every size round it, and far hills.

Parts collide with it, so it must be the same on every machine. It takes only arithmetic and square
roots, which IEEE 754 fixes to the bit, and `Random.random`, whose sequence Python promises.
Lengths are metres from the middle of the square, and heights are above it.
"""

from functools import cache
from random import Random
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Field: TypeAlias = NDArray[np.float64]
Triangles: TypeAlias = NDArray[np.int64]

LEVEL = 2.8
"""Half the side of the level square."""
HORIZON = 4000.0
EJECTA = 2.0
"""How far a crater reaches, in its radii."""
_BLEND = 1.5  # m over which the relief comes in
_MOON_RADIUS = 1_737_400.0
_CRATERS_PER_BELT = 15
_SWELLS = ((5.0, 0.07), (14.0, 0.3), (45.0, 1.1), (150.0, 4.0), (520.0, 13.0))
"""The wavelength and the height of each order of undulation."""
_MASSIFS = (
    (1500.0, -2300.0, 1250.0, 330.0),
    (2500.0, -1100.0, 1100.0, 190.0),
    (350.0, -2900.0, 900.0, 130.0),
    (-2350.0, -1650.0, 1050.0, 170.0),
    (-2800.0, 300.0, 1100.0, 260.0),
    (-700.0, 2800.0, 1050.0, 150.0),
    (900.0, 2900.0, 900.0, 90.0),
)
"""The x, z, radius and height of each."""


class Crater(NamedTuple):
    x: float
    z: float
    radius: float
    fresh: float
    """From 0, a shallow dimple, to 1, a sharp bowl a fifth as deep as it is wide."""


_LANDMARKS = (
    Crater(-3.4, -6.4, 1.9, 0.85),
    Crater(5.2, -4.6, 1.2, 0.7),
    Crater(7.5, -15.0, 5.0, 0.75),
    Crater(-6.6, 1.6, 1.6, 0.6),
    Crater(2.0, 7.5, 2.2, 0.8),
    Crater(-17.0, -24.0, 8.0, 0.6),
)
"""Near enough to be looked into, whichever way the trainee faces."""


def crater_profile(away: Field, fresh: float) -> Field:
    """Heights at `away` from a crater's centre, both in its radii. They end at `EJECTA`."""
    depth = 0.07 + 0.33 * fresh
    rim = depth * (0.1 + 0.16 * fresh)
    bowl = rim + depth * (away * away - 1.0)
    flank = np.clip(EJECTA - away, 0.0, 1.25)
    apron = rim * flank * flank * flank
    # Age rounds off the crest, where the two meet.
    rounding = depth * (0.9 - 0.65 * fresh)
    overlap = np.maximum(rounding - np.abs(bowl - apron), 0.0)
    return np.asarray(np.minimum(bowl, apron) - overlap * overlap / (4.0 * rounding))


def spot(random: Random, nearest: float, farthest: float) -> tuple[float, float]:
    """A place chosen evenly from those between two distances of the middle."""
    while True:
        x, z = (farthest * (2.0 * random.random() - 1.0) for _ in range(2))
        if nearest * nearest <= x * x + z * z <= farthest * farthest:
            return x, z


@cache
def _craters() -> tuple[Crater, ...]:
    """Each belt is twice as far out as the last, and its craters are twice as large."""
    random, craters, near = Random(11), list(_LANDMARKS), 1.5 * LEVEL
    while near < 0.5 * HORIZON:
        for _ in range(_CRATERS_PER_BELT):
            x, z = spot(random, near, 2.0 * near)
            size, fresh = random.random(), random.random()
            radius = near * (0.11 + 0.2 * size * size * size) / (1.0 + near / 1000.0)
            craters.append(Crater(x, z, radius, 0.15 + 0.75 * fresh * fresh))
        near *= 2.0
    return tuple(craters)


def _eased(share: Field) -> Field:
    share = np.clip(share, 0.0, 1.0)
    return share * share * (3.0 - 2.0 * share)


@cache
def _lattice() -> Field:
    random = Random(5)
    return np.array([2.0 * random.random() - 1.0 for _ in range(32 * 32)]).reshape(32, 32)


def _noise(x: Field, z: Field, wavelength: float) -> Field:
    """Smooth, and between -1 and 1. Its lattice lies askew to the square."""
    u, v = (0.8 * x + 0.6 * z) / wavelength + wavelength, (0.8 * z - 0.6 * x) / wavelength
    left, back = np.floor(u), np.floor(v)
    across, along = _eased(u - left), _eased(v - back)
    i, j, lattice = left.astype(np.int64), back.astype(np.int64), _lattice()
    a, b, c, d = (lattice[(i + di) & 31, (j + dj) & 31] for dj in (0, 1) for di in (0, 1))
    first = a + (b - a) * across
    return np.asarray(first + (c + (d - c) * across - first) * along)


def _cratered(x: Field, z: Field) -> Field:
    order = np.argsort(x)
    x, z, total = x[order], z[order], np.zeros(len(x))
    for crater in _craters():
        reach = EJECTA * crater.radius
        start, end = np.searchsorted(x, (crater.x - reach, crater.x + reach))
        near = start + np.flatnonzero(np.abs(z[start:end] - crater.z) < reach)
        if len(near):
            dx, dz = x[near] - crater.x, z[near] - crater.z
            away = np.sqrt(dx * dx + dz * dz) / crater.radius
            total[order[near]] += crater.radius * crater_profile(away, crater.fresh)
    return total


def heights(x: Field, z: Field) -> Field:
    """At any number of places, given as two flat arrays."""
    out = np.sqrt(x * x + z * z)
    total = _cratered(x, z) - out * out / (2.0 * _MOON_RADIUS)
    for wavelength, height in _SWELLS:
        # A swell counts only where the mesh is fine enough for it, and clear of the square.
        share = _eased(out / wavelength - 0.2) * _eased(2.0 - out / (6.0 * wavelength))
        if share.any():
            total += height * share * _noise(x, z, wavelength)
    if out.max() > 0.25 * HORIZON:
        ridges = 1.0 + 0.22 * _noise(x, z, 610.0) + 0.06 * _noise(x, z, 230.0)
        for centre_x, centre_z, radius, height in _MASSIFS:
            dx, dz = x - centre_x, z - centre_z
            total += height * ridges * _eased(1.0 - np.sqrt(dx * dx + dz * dz) / radius)
    dx, dz = np.maximum(np.abs(x) - LEVEL, 0.0), np.maximum(np.abs(z) - LEVEL, 0.0)
    return np.asarray(total * _eased(np.sqrt(dx * dx + dz * dz) / _BLEND))


def rings(gaps: list[float], count: int) -> Field:
    """Points on the ground, `count` to a ring, in rings that lie `gaps` outside the square."""
    even = np.arange(count // 4) / (count // 8) - 1.0
    # Close to tan(pi/4 x), which spaces the bearings evenly.
    along = even * (0.75 + 0.25 * even * even)
    one = np.ones(len(along))
    x, z = np.concatenate([one, -along, -one, along]), np.concatenate([-along, -one, along, one])
    stretch = LEVEL + np.array(gaps)[:, None] / np.sqrt(x * x + z * z)
    x, z = (stretch * x).ravel(), (stretch * z).ravel()
    return np.column_stack([x, heights(x, z), z])


def ring_triangles(rows: int, count: int) -> Triangles:
    """Joins the points of `rings`, facing up."""
    here = np.arange((rows - 1) * count)
    beside = here - here % count + (here + 1) % count
    corners = (here, here + count, beside + count, here, beside + count, beside)
    return np.column_stack(corners).reshape(-1, 3)


def spreading(start: float, end: float, growth: float) -> list[float]:
    """Gaps for `rings`, each `growth` times as far from the middle, until one passes `end`."""
    gaps = [start]
    while gaps[-1] + LEVEL < end:
        gaps.append((gaps[-1] + LEVEL) * growth - LEVEL)
    return gaps
