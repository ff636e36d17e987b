"""A body as the solver holds it for one tick. One that cannot be pushed has no inverse mass.

A link answers an impulse as its whole linkage lets it. Its motion is read from the linkage before
each constraint, and what it was given is passed back afterwards.
"""

import math
from typing import TypeAlias

import numpy as np

from drillbay.kernels.body import DRIVEN, FREE, centre_of_mass
from drillbay.kernels.inline import inlined
from drillbay.kernels.jit import NONE, Floats, Record, Table, helper
from drillbay.kernels.linkage import link_motion
from drillbay.kernels.repose import taxicab
from drillbay.kernels.rotation import Quat, quat
from drillbay.kernels.vector import (
    ZERO,
    Mat,
    Vec,
    add,
    along,
    cross,
    dot,
    invert_symmetric,
    mat,
    put,
    put_mat,
    scale,
    sub,
    times,
    vec,
)

MOVER = np.dtype(
    [
        ("link", "<i8"),  # index among the links, or -1
        ("jolts", "<f8"),  # m/s: the sum of all the changes to its motion so far in this tick
        ("reach", "<f8"),  # m, at which a change of spin counts toward that
        ("colours", "<i8"),  # a mask of those that its contacts have, from kernels.bundle
        ("centre", "<f8", 3),  # m, world
        ("velocity", "<f8", 3),  # `wide.gather_motions` takes this and the next as one
        ("spin", "<f8", 3),
        ("inverse_mass", "<f8"),
        ("inverse_inertia", "<f8", (3, 3)),  # world
        # The rest is for links.
        ("mobility", "<f8", (3, 3)),  # velocity for an impulse
        ("coupling", "<f8", (3, 3)),  # velocity for an angular impulse
        ("pushed", "<f8", 3),  # N s not yet passed to the linkage
        ("twisted", "<f8", 3),  # and N m s
    ],
    align=True,
)

Motion: TypeAlias = tuple[Vec, Vec]
"""A velocity and a spin. A constraint works on a copy, which stays in registers."""

# A link gives at least this share of what it would alone, so that a contact which its joints
# cannot answer asks for no endless impulse.
_LEAST_GIVE = 1e-4


@helper
def load_body(mover: Record, body: Record, pose: Record) -> None:
    moves = body.mode in (FREE, DRIVEN)
    mover.link, mover.jolts, mover.colours = NONE, 0.0, 0
    put(mover.centre, centre_of_mass(body, pose))
    put(mover.velocity, vec(body.velocity) if moves else ZERO)
    put(mover.spin, vec(body.spin) if moves else ZERO)
    if body.mode == FREE:
        inertia, mover.inverse_mass = mat(body.inertia), 1.0 / body.mass
        inverse = _in_world(quat(pose.orientation), invert_symmetric(inertia))
        put_mat(mover.inverse_inertia, inverse)
        mover.reach = math.sqrt((inertia[0][0] + inertia[1][1] + inertia[2][2]) / body.mass)
    else:
        mover.inverse_mass = mover.reach = 0.0
        put_mat(mover.inverse_inertia, (ZERO, ZERO, ZERO))


@inlined
def _in_world(q: Quat, tensor: Mat) -> Mat:
    """As `rotation.rotate_tensor`, in half the time, by way of the rotation's matrix."""
    x, y, z, w = q
    turn = (
        scale((0.5 - y * y - z * z, x * y - z * w, x * z + y * w), 2.0),
        scale((x * y + z * w, 0.5 - x * x - z * z, y * z - x * w), 2.0),
        scale((x * z - y * w, y * z + x * w, 0.5 - x * x - y * y), 2.0),
    )
    return (
        times(turn, times(tensor, turn[0])),
        times(turn, times(tensor, turn[1])),
        times(turn, times(tensor, turn[2])),
    )


@helper
def load_link(mover: Record, index: int, link: Record, freedoms: int, body: Record) -> None:
    mover.link, mover.inverse_mass = index, 1.0 / body.mass
    put(mover.centre, vec(link.centre))
    put(mover.velocity, vec(body.velocity))
    put(mover.spin, vec(body.spin))
    put_mat(mover.mobility, _product(link.linear, link.by_push, freedoms))
    put_mat(mover.coupling, _product(link.linear, link.by_twist, freedoms))
    put_mat(mover.inverse_inertia, _product(link.angular, link.by_twist, freedoms))


@helper
def _product(motion: Floats, effect: Floats, freedoms: int) -> Mat:
    x = y = z = ZERO
    for k in range(freedoms):
        row = vec(effect[k])
        x, y = along(x, row, motion[k, 0]), along(y, row, motion[k, 1])
        z = along(z, row, motion[k, 2])
    return x, y, z


@helper
def read_linkage(mover: Record, links: Table, linkages: Table) -> None:
    if mover.link != NONE:
        link = links[mover.link]
        linkage = linkages[link.linkage]
        velocity, spin = link_motion(link, linkage, linkage.half_tick)
        put(mover.velocity, velocity)
        put(mover.spin, spin)


@helper
def tell_linkage(mover: Record, links: Table, linkages: Table) -> None:
    if mover.link != NONE:
        link, pushed, twisted = links[mover.link], vec(mover.pushed), vec(mover.twisted)
        linkage = linkages[link.linkage]
        for k in range(linkage.freedoms):
            change = dot(vec(link.by_push[k]), pushed) + dot(vec(link.by_twist[k]), twisted)
            linkage.speed[k] += change
        put(mover.pushed, ZERO)
        put(mover.twisted, ZERO)


@helper
def velocity_at(mover: Record, arm: Vec) -> Vec:
    """Of the point at `arm` from the centre of mass."""
    return add(vec(mover.velocity), cross(vec(mover.spin), arm))


@inlined
def motion_of(mover: Record) -> Motion:
    return vec(mover.velocity), vec(mover.spin)


@inlined
def set_motion(mover: Record, motion: Motion) -> None:
    shift, turn = sub(motion[0], vec(mover.velocity)), sub(motion[1], vec(mover.spin))
    mover.jolts += taxicab(shift) + taxicab(turn) * mover.reach
    put(mover.velocity, motion[0])
    put(mover.spin, motion[1])


@inlined
def struck(mover: Record, motion: Motion, impulse: Vec, turn: Vec, jointed: bool) -> Motion:
    """`motion` after an impulse and an angular one. Unless `jointed`, the mover is no link: where
    that is a constant, the code for links is left out."""
    if jointed and mover.link != NONE:
        velocity, spin = _strike_link(mover, impulse, turn)
    else:
        velocity, spin = scale(impulse, mover.inverse_mass), times(mat(mover.inverse_inertia), turn)
    return add(motion[0], velocity), add(motion[1], spin)


@helper
def strike(mover: Record, impulse: Vec, turn: Vec) -> None:
    set_motion(mover, struck(mover, motion_of(mover), impulse, turn, True))


@helper
def twist(mover: Record, impulse: Vec) -> None:
    strike(mover, ZERO, impulse)


@helper
def push(mover: Record, arm: Vec, impulse: Vec) -> None:
    strike(mover, impulse, cross(arm, impulse))


@helper
def _strike_link(mover: Record, impulse: Vec, turn: Vec) -> Motion:
    put(mover.pushed, add(vec(mover.pushed), impulse))
    put(mover.twisted, add(vec(mover.twisted), turn))
    return _link_response(mover, impulse, turn)


@helper
def _link_response(mover: Record, impulse: Vec, turn: Vec) -> tuple[Vec, Vec]:
    coupling = mat(mover.coupling)
    spin = times(mat(mover.inverse_inertia), turn)
    for axis in range(3):
        spin = along(spin, coupling[axis], impulse[axis])
    return add(times(mat(mover.mobility), impulse), times(coupling, turn)), spin


@helper
def response(mover: Record, arm: Vec, impulse: Vec) -> Vec:
    """The change in the velocity at `arm` that an impulse there would make."""
    if mover.link != NONE:
        velocity, spin = _link_response(mover, impulse, cross(arm, impulse))
        return add(velocity, cross(spin, arm))
    turn = times(mat(mover.inverse_inertia), cross(arm, impulse))
    return along(cross(turn, arm), impulse, mover.inverse_mass)


@inlined
def give(mover: Record, arm: Vec, direction: Vec, jointed: bool) -> float:
    """The inverse of the mass that a push along `direction` at `arm` meets."""
    alone: float = mover.inverse_mass
    if jointed and mover.link != NONE:
        return max(dot(response(mover, arm, direction), direction), _LEAST_GIVE * alone)
    lever = cross(arm, direction)
    return alone + dot(times(mat(mover.inverse_inertia), lever), lever)
