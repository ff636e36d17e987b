"""Liquid that clings to things: each leak's pendant drop and streak, and wet patches."""

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from drillbay.kernels.jit import Record, helper
from drillbay.kernels.rotation import Frame, rotate, to_world
from drillbay.kernels.scalar import clamp, lerp
from drillbay.kernels.vector import ZERO, Vec, along, cross, length, mix, scale, sub, vec

Singles: TypeAlias = NDArray[np.float32]

COLUMNS = ("x", "y", "z", "vx", "vy", "vz", "age", "flow", "lead", "breaks", "volume")
"""Of a particle, in the order that `parcel.vert.glsl` reads them."""
STAIN = ("ball", 4), ("band", 4), ("depth", 1)
"""The attributes of `stain.vert.glsl`."""
_NECK_PARCELS = 8
PENDANT_PARCELS = 1 + 2 * _NECK_PARCELS
_ROOT = 0.005
"""Metres that a drop flares up into its fitting, whose lowest point may be a little to one side."""
_CREEP = 1e-3
"""m/s. A neck is drawn as a jet that is too slow to move between ticks."""
_STREAK_HALF_WIDTH, _STREAK_PATH = 0.003, 0.9  # m, and mm that light goes through it
_PATCH_DEPTH, _WIDEST_PATCH = 3e-4, 0.022  # m


@helper
def _put_parcel(parcel: Singles, place: Vec, down: Vec, flow: float, volume: float) -> None:
    parcel[0], parcel[1], parcel[2] = place
    parcel[3], parcel[4], parcel[5] = scale(down, _CREEP)
    parcel[6], parcel[7], parcel[8] = 1.0, flow, 0.0
    parcel[9], parcel[10] = 1e9 if flow > 0.0 else 0.0, volume


@helper
def _put_neck(parcel: Singles, place: Vec, down: Vec, long: float, radius: float) -> None:
    area = math.pi * radius * radius
    _put_parcel(parcel, place, down, area * _CREEP, area * long)


@helper
def put_pendant(columns: Singles, at: int, leak: Record, fitting: Frame, down: Vec) -> None:
    """A dome that sags into a bulb, on a neck that thins as it is about to fall."""
    root, volume, swell = to_world(fitting, vec(leak.underside)), leak.hanging, leak.swell
    radius, sag = (0.75 * volume / math.pi) ** (1.0 / 3.0), swell * swell * swell
    reach, waist = radius * lerp(0.1 + 0.8 * swell, 3.0, sag), lerp(0.7, 0.24, sag)
    _put_parcel(columns[:, at], along(root, down, reach), down, 0.0, lerp(0.6, 0.85, sag) * volume)
    for index in range(_NECK_PARCELS):
        share = (index + 0.5) / _NECK_PARCELS
        top = max(1.0 - 2.0 * share, 0.0)
        neck, flare = lerp(waist, 0.9, top * top) * radius, (0.9 + 0.7 * share * share) * radius
        below, above = along(root, down, share * reach), along(root, down, -share * _ROOT)
        _put_neck(columns[:, at + 1 + 2 * index], below, down, reach / _NECK_PARCELS, neck)
        _put_neck(columns[:, at + 2 + 2 * index], above, down, _ROOT / _NECK_PARCELS, flare)


@helper
def _put_stain(
    stain: Singles, centre: Vec, radius: float, aside: Vec, width: float, path: float
) -> None:
    stain[0], stain[1], stain[2] = centre
    stain[4], stain[5], stain[6] = aside
    stain[3], stain[7], stain[8] = radius, width, path


@helper
def put_streak(stain: Singles, leak: Record, fitting: Frame, down: Vec) -> None:
    """The way round a pipe or a corner stays in the ball whose diameter joins its ends."""
    outlet, underside = to_world(fitting, vec(leak.outlet)), to_world(fitting, vec(leak.underside))
    chord = sub(underside, outlet)
    aside = cross(chord, down)
    if length(aside) <= 0.05 * length(chord):
        aside = cross(down, rotate(fitting[1], vec(leak.velocity)))
    centre, radius = mix(outlet, underside, 0.5), 0.55 * length(chord) + 1.5 * _STREAK_HALF_WIDTH
    aside = scale(aside, 1.0 / max(length(aside), 1e-12))
    _put_stain(stain, centre, radius, aside, _STREAK_HALF_WIDTH, _STREAK_PATH * leak.streak)


@helper
def put_patch(stain: Singles, wet: Record, frame: Frame) -> None:
    radius = clamp(math.sqrt(wet.volume / (math.pi * _PATCH_DEPTH)), 1e-4, _WIDEST_PATCH)
    _put_stain(stain, to_world(frame, vec(wet.struck)), radius, ZERO, 1.0, 2e3 * _PATCH_DEPTH)
