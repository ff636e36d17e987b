"""The sampled motion of a run, and what lies between its samples. All is SI, with Z up."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from drillbay.records.bake.axes import Numbers


class Samples(NamedTuple):
    """Each array's first axis is time. `shapes` gives the rest, and the file keeps these names."""

    time_s: Numbers
    position_m: Numbers
    """Of each body's origin."""
    orientation: Numbers
    centre_of_mass_m: Numbers
    """In the body's own frame."""
    velocity_m_s: Numbers
    """Of the centre of mass."""
    angular_velocity_rad_s: Numbers
    joint_value: Numbers
    """rad or m, and 0 for a body that has no joint."""
    contents_kg: Numbers
    spilled_kg: Numbers
    ground_removed_kg: Numbers
    total_mass_kg: Numbers
    inertia_kg_m2: Numbers
    """The vessel's, about its centre of mass and in its own frame."""

    def take(self, places: NDArray[np.intp]) -> "Samples":
        return Samples(*(column[places] for column in self))

    def at(self, times: ArrayLike) -> "Samples":
        """`times` lie within the samples, of which there are at least two."""
        wanted, known = np.asarray(times, np.float64), self.time_s
        before = np.clip(np.searchsorted(known, wanted, "right") - 1, 0, len(known) - 2)
        start, end = self.take(before), self.take(before + 1)
        span = end.time_s - start.time_s
        share = (wanted - start.time_s) / span
        mixed = Samples(*(_mix(a, b, share) for a, b in zip(start, end, strict=True)))
        share, span = share[:, None, None], span[:, None, None]
        orientation = _slerp(start.orientation, end.orientation, share)
        centre = _hermite(start, end, share, span)
        position = centre - rotate(orientation, start.centre_of_mass_m)
        # At a sample's own time, it is that sample to the last bit.
        for stored, there in ((start, share == 0.0), (end, share == 1.0)):
            position = np.where(there, stored.position_m, position)
            orientation = np.where(there, stored.orientation, orientation)
        return mixed._replace(time_s=wanted, position_m=position, orientation=orientation)


BODY_COLUMNS, MASS_COLUMNS = Samples._fields[1:7], Samples._fields[7:]


def shapes(count: int, bodies: int) -> dict[str, tuple[int, ...]]:
    vector = (bodies, 3)
    rest = ((), vector, (bodies, 4), vector, vector, vector, (bodies,), (), (), (), (), (3, 3))
    return {name: (count, *shape) for name, shape in zip(Samples._fields, rest, strict=True)}


def joined(pieces: Sequence[Samples]) -> Samples:
    return Samples(*(np.concatenate(column) for column in zip(*pieces, strict=True)))


def rotate(orientations: Numbers, vectors: Numbers) -> Numbers:
    axis = orientations[..., :3]
    twice = 2.0 * np.cross(axis, vectors)
    return vectors + orientations[..., 3:] * twice + np.cross(axis, twice)


def apart(first: Samples, second: Samples) -> tuple[Numbers, Numbers]:
    """The metres and the radians between their poses, for each time and body."""
    near = _nearer(second.orientation, first.orientation)
    # Twice the chord is the angle within 1% up to a radian, and needs no library's arcsine.
    return _length(first.position_m - second.position_m), 2.0 * _length(first.orientation - near)


def _length(vectors: Numbers) -> Numbers:
    lengths: Numbers = np.sqrt((vectors * vectors).sum(axis=-1))
    return lengths


def _mix(start: Numbers, end: Numbers, share: Numbers) -> Numbers:
    share = share.reshape(-1, *[1] * (start.ndim - 1))
    return np.where(share == 1.0, end, start + share * (end - start))


def _hermite(start: Samples, end: Samples, share: Numbers, span: Numbers) -> Numbers:
    """Follows the point that is the centre of mass at `start`, though soil may shift that."""
    point = start.centre_of_mass_m
    first = start.position_m + rotate(start.orientation, point)
    last = end.position_m + rotate(end.orientation, point)
    shift = rotate(end.orientation, point - end.centre_of_mass_m)
    arriving = end.velocity_m_s + np.cross(end.angular_velocity_rad_s, shift)
    rest = 1.0 - share
    bend = span * share * rest * (rest * start.velocity_m_s - share * arriving)
    return first + share * share * (3.0 - 2.0 * share) * (last - first) + bend


def _nearer(orientations: Numbers, to: Numbers) -> Numbers:
    opposed = (orientations * to).sum(axis=-1, keepdims=True) < 0.0
    return np.where(opposed, -orientations, orientations)


def _slerp(start: Numbers, end: Numbers, share: Numbers) -> Numbers:
    """The shortest way, at a steady rate.

    Halving the arc needs only square roots, which every machine rounds alike, and which samples
    are kept depends on this. A sixteenth of any arc is straight to within 3e-5 rad.
    """
    end = _nearer(end, start)
    for _ in range(4):
        middle, late = _unit(start + end), share >= 0.5
        start, end = np.where(late, middle, start), np.where(late, end, middle)
        share = 2.0 * share - late
    return _unit(start + share * (end - start))


def _unit(quaternions: Numbers) -> Numbers:
    return quaternions / _length(quaternions)[..., None]
