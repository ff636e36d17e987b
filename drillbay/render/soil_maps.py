"""The pictures from which lunar soil is shaded. The sun stands still, so its shadows are in them.

Columns run towards the sun, and rows across. A texel holds the slope along each, the tangent of
the skyline's height towards the sun, and a shift of brightness, all from -1 to 1.
"""

import math
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from drillbay.formats.landscape import EJECTA, crater_profile, heights
from drillbay.kernels.vector import Vec

Texels: TypeAlias = NDArray[np.uint8]
_Grid: TypeAlias = NDArray[np.float32]

_BEARING, _ELEVATION = math.radians(56.0), math.radians(22.0)
_X, _Z = math.sin(_BEARING), math.cos(_BEARING)
SUN: Vec = (_X * math.cos(_ELEVATION), math.sin(_ELEVATION), _Z * math.cos(_ELEVATION))
"""Behind the trainee's right shoulder. From straight behind, the ground would show no relief."""
SUNWARD = np.array([(_X, _Z), (_Z, -_X)])
"""From x and z to a map's axes, and back."""
RELIEF_REACHES = (16.0, 64.0, 256.0, 1024.0, 4096.0)
"""Metres from the middle to the edge of each map of the landscape."""
_RELIEF_SIZE, _CRATER_SIZE, _GRAIN_SIZE = 448, 1024, 512
_LOOKOUTS = (1, 2, 3, 4, 6, 8, 11, 15, 20, 26, 34, 44, 56)
"""Texels towards the sun at which the skyline is sought."""


def _texels(surface: _Grid, shade: _Grid) -> Texels:
    """`surface` is heights in texels. It wraps round."""
    rows, columns = surface.shape
    wrapped = np.concatenate([surface, surface[:, : _LOOKOUTS[-1]]], axis=1)
    skyline = np.full(surface.shape, -1.0, np.float32)
    for gap in _LOOKOUTS:
        np.maximum(skyline, (wrapped[:, gap : gap + columns] - surface) / gap, out=skyline)
    along, across = (0.5 * (np.roll(surface, -1, a) - np.roll(surface, 1, a)) for a in (1, 0))
    texels = np.empty((rows, columns, 4), np.uint8)
    for index, channel in enumerate((along, across, skyline, shade)):
        texels[..., index] = np.clip(channel * 127.0 + 128.5, 1.0, 255.0)
    return texels


def _noise(random: np.random.Generator, size: int, power: float, longest: float) -> _Grid:
    """Of unit spread. Waves grow as their length to `power`, up to `longest` texels."""
    pitch = np.hypot(np.fft.fftfreq(size)[:, None], np.fft.rfftfreq(size)).astype(np.float32)
    strength = pitch**2 * (pitch**2 + longest**-2) ** (-1.0 - 0.5 * power)
    parts = random.standard_normal((*pitch.shape, 2), np.float32).view(np.complex64)[..., 0]
    waves = np.fft.irfft2(parts * strength)
    return np.asarray(waves / waves.std(), np.float32)


def _patch(
    random: np.random.Generator, size: int, reach: float
) -> tuple[tuple[NDArray[np.int64], ...], _Grid]:
    """The texels round a place chosen at random, and the distance of each from it."""
    centre = random.uniform(0.0, size, 2)
    rows, columns = (np.arange(int(c - reach), int(c + reach) + 2) for c in centre)
    away = np.hypot((rows - centre[0])[:, None], columns - centre[1])
    return ((rows % size)[:, None], columns % size), away


@cache
def relief_maps() -> Texels:
    """The landscape, once for each of `RELIEF_REACHES`."""
    maps = []
    for reach in RELIEF_REACHES:
        texel = 2.0 * reach / _RELIEF_SIZE
        # The margin keeps the far side, which `_texels` wraps round to, out of the picture.
        count = _RELIEF_SIZE + _LOOKOUTS[-1]
        rows, columns = (
            (np.arange(-1, n + 1) + 0.5) * texel - reach for n in (_RELIEF_SIZE, count)
        )
        x, z = SUNWARD @ np.reshape(np.meshgrid(columns, rows), (2, -1))
        surface = (heights(x, z) / texel).astype(np.float32).reshape(len(rows), -1)
        # Soil creeps off steep slopes, and bares what the solar wind has not yet darkened.
        steepness = np.hypot(*np.gradient(surface)).astype(np.float32)
        maps.append(_texels(surface, 0.9 * steepness)[1:-1, 1 : _RELIEF_SIZE + 1])
    return np.array(maps)


@cache
def crater_tile() -> Texels:
    """Rolling ground and its craters. Slopes do not change with size, so it serves every scale."""
    random, size = np.random.default_rng(4), _CRATER_SIZE
    surface = 0.5 * _noise(random, size, 2.35, 200.0)
    shade = 0.2 * _noise(random, size, 1.1, 260.0)
    lumps = 1.0 + 0.035 * _noise(random, size, 2.2, 30.0)
    # Where cratering has run its course, the number above a size falls as the size squared.
    for radius in 58.0 / np.sqrt(np.arange(1.0, 420.0) * 0.4 + 0.6):
        patch, away = _patch(random, size, EJECTA * radius)
        fresh = random.random() ** 2 * min(1.0, 30.0 / radius)
        away = away * lumps[patch] / radius
        surface[patch] += radius * crater_profile(away.astype(np.float64), fresh)
        shade[patch] += 0.5 * fresh * np.clip(EJECTA - away, 0.0, 1.0) ** 2
    return _texels(surface, shade)


@cache
def grain_tile() -> Texels:
    """Dust, and the clods and chips that lie in it."""
    random, size = np.random.default_rng(2), _GRAIN_SIZE
    surface = 0.24 * _noise(random, size, 1.6, 26.0)
    shade = 0.25 * _noise(random, size, 0.4, 20.0)
    lumps = 1.0 + 0.16 * _noise(random, size, 2.0, 9.0)
    for radius in 6.5 / (np.arange(1100) * 0.1 + 1.0) ** 0.36:
        patch, away = _patch(random, size, 1.4 * radius)
        mound = np.maximum(1.0 - (away * lumps[patch] / radius) ** 2, 0.0)
        surface[patch] += radius * random.uniform(0.25, 0.75) * mound
        shade[patch] += random.uniform(-0.2, 0.5) * mound
    return _texels(surface, shade)
