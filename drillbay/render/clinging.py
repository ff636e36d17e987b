"""Liquid that clings to things: each leak's pendant drop and streak, and wet patches."""

import math

import numpy as np
from numpy.typing import NDArray

from drillbay.components.fluid import Leak, Wet
from drillbay.components.pose import Pose
from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import Frame, rotate, to_world
from drillbay.kernels.scalar import lerp
from drillbay.kernels.vector import Vec, Y, along, cross, length, mix, scale, sub, unit, vec
from drillbay.render.instances import many_axes
from drillbay.render.placement import Placement
from drillbay.sim.simulation import Simulation

COLUMNS = ("x", "y", "z", "vx", "vy", "vz", "age", "flow", "lead", "breaks", "volume")
"""Of a particle, in the order that `parcel.vert.glsl` reads them."""
_STAIN_FLOATS = 9
_NECK_PARCELS = 8
_ROOT = 0.005
"""Metres that a drop flares up into its fitting, whose lowest point may be a little to one side."""
_CREEP = 1e-3
"""m/s. A neck is drawn as a jet that is too slow to move between ticks."""
_STREAK_HALF_WIDTH, _STREAK_PATH = 0.003, 0.9  # m, and mm that light goes through it
_PATCH_DEPTH, _WIDEST_PATCH = 3e-4, 0.022  # m


class Clinging:
    def __init__(self, sim: Simulation, placement: Placement) -> None:
        """Make another when the world's version changes."""
        world, gravity = sim.world, sim.cast.scene.gravity
        self._placement = placement
        self._down = unit(gravity) if length(gravity) > 0.0 else scale(Y, -1.0)
        self._leaks = [world.view(row, Leak) for row in world.rows(Leak).tolist()]
        self._wet, self._wettable = world.table(Wet), world.rows(Wet, Pose)

    def pendants(self) -> NDArray[np.float32]:
        """Particles that together have the hanging drops' shapes: a row for each of `COLUMNS`."""
        parcels: list[tuple[float, ...]] = []
        for leak in self._leaks:
            if leak.hanging > 0.0 and leak.fitting != NONE:
                root = to_world(self._frame(leak), vec(leak.underside.tolist()))
                parcels += _pendant(root, self._down, leak.hanging, leak.swell)
        return np.array(parcels, np.float32).reshape(-1, len(COLUMNS)).T

    def stains(self) -> NDArray[np.float32]:
        """A row for each streak and patch, as `stain.vert.glsl` reads it."""
        streaks = [
            self._streak(leak) for leak in self._leaks if leak.streak > 0.0 and leak.fitting != NONE
        ]
        rows = self._wettable[self._wet["volume"][self._wettable] > 0.0]
        patches = np.zeros((len(rows), _STAIN_FLOATS), np.float32)
        turns = many_axes(self._placement.orientations[rows])
        struck = np.einsum("ni,nij->nj", self._wet["struck"][rows], turns)
        patches[:, :3] = self._placement.positions[rows] + struck
        radii = np.sqrt(self._wet["volume"][rows] / (math.pi * _PATCH_DEPTH))
        patches[:, 3] = np.clip(radii, 1e-4, _WIDEST_PATCH)
        patches[:, 7:] = 1.0, 2e3 * _PATCH_DEPTH
        return np.vstack([np.array(streaks, np.float32).reshape(-1, _STAIN_FLOATS), patches])

    def _frame(self, leak: Leak) -> Frame:
        return self._placement.frame(leak.fitting)

    def _streak(self, leak: Leak) -> tuple[float, ...]:
        """The way round a pipe or a corner stays in the ball whose diameter joins its ends."""
        frame = self._frame(leak)
        outlet = to_world(frame, vec(leak.outlet.tolist()))
        underside = to_world(frame, vec(leak.underside.tolist()))
        chord = sub(underside, outlet)
        aside = cross(chord, self._down)
        if length(aside) <= 0.05 * length(chord):
            aside = cross(self._down, rotate(frame[1], vec(leak.velocity.tolist())))
        radius = 0.55 * length(chord) + 1.5 * _STREAK_HALF_WIDTH
        band = (*scale(aside, 1.0 / max(length(aside), 1e-12)), _STREAK_HALF_WIDTH)
        return *mix(outlet, underside, 0.5), radius, *band, _STREAK_PATH * leak.streak


def _pendant(root: Vec, down: Vec, volume: float, swell: float) -> list[tuple[float, ...]]:
    """A dome that sags into a bulb, on a neck that thins as it is about to fall."""
    radius, sag = (0.75 * volume / math.pi) ** (1.0 / 3.0), swell**3
    reach = radius * lerp(0.1 + 0.8 * swell, 3.0, sag)
    creep, waist = scale(down, _CREEP), lerp(0.7, 0.24, sag)

    def length_of_neck(below: float, long: float, width: float) -> tuple[float, ...]:
        area = math.pi * (width * radius) ** 2
        return *along(root, down, below), *creep, 1.0, area * _CREEP, 0.0, 1e9, area * long

    parcels: list[tuple[float, ...]] = [
        (*along(root, down, reach), *creep, 1.0, 0.0, 0.0, 0.0, lerp(0.6, 0.85, sag) * volume)
    ]
    for index in range(_NECK_PARCELS):
        share = (index + 0.5) / _NECK_PARCELS
        width = lerp(waist, 0.9, max(1.0 - 2.0 * share, 0.0) ** 2)
        parcels.append(length_of_neck(share * reach, reach / _NECK_PARCELS, width))
        parcels.append(length_of_neck(-share * _ROOT, _ROOT / _NECK_PARCELS, 0.9 + 0.7 * share**2))
    return parcels
