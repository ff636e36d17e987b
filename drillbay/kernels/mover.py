"""A body as the solver holds it for one tick. One that cannot be pushed has no inverse mass.

A link answers an impulse as its whole linkage lets it. Its motion is read from the linkage before
each constraint, and what it was given is passed back afterwards.
"""

import numpy as np

from drillbay.kernels.body import DRIVEN, FREE, centre_of_mass
from drillbay.kernels.jit import NONE, Floats, Record, Table, helper
from drillbay.kernels.linkage import link_motion
from drillbay.kernels.rotation import quat, rotate_tensor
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
    times,
    vec,
)

MOVER = np.dtype(
    [
        ("link", "<i8"),  # index among the links, or -1
        ("centre", "<f8", 3),  # m, world
        ("velocity", "<f8", 3),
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

# A link gives at least this share of what it would alone, so that a contact which its joints
# cannot answer asks for no endless impulse.
_LEAST_GIVE = 1e-4


@helper
def load_body(mover: Record, body: Record, pose: Record) -> None:
    moves = body.mode in (FREE, DRIVEN)
    mover.link = NONE
    put(mover.centre, centre_of_mass(body, pose))
    put(mover.velocity, vec(body.velocity) if moves else ZERO)
    put(mover.spin, vec(body.spin) if moves else ZERO)
    mover.inverse_mass = 0.0
    put_mat(mover.inverse_inertia, (ZERO, ZERO, ZERO))
    if body.mode == FREE:
        mover.inverse_mass = 1.0 / body.mass
        inverse = invert_symmetric(mat(body.inertia))
        put_mat(mover.inverse_inertia, rotate_tensor(quat(pose.orientation), inverse))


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


@helper
def twist(mover: Record, impulse: Vec) -> None:
    if mover.link == NONE:
        put(mover.spin, add(vec(mover.spin), times(mat(mover.inverse_inertia), impulse)))
    else:
        _strike_link(mover, ZERO, impulse)


@helper
def push(mover: Record, arm: Vec, impulse: Vec) -> None:
    turn = cross(arm, impulse)
    if mover.link == NONE:
        put(mover.velocity, along(vec(mover.velocity), impulse, mover.inverse_mass))
        put(mover.spin, add(vec(mover.spin), times(mat(mover.inverse_inertia), turn)))
    else:
        _strike_link(mover, impulse, turn)


@helper
def _strike_link(mover: Record, impulse: Vec, turn: Vec) -> None:
    velocity, spin = _link_response(mover, impulse, turn)
    put(mover.velocity, add(vec(mover.velocity), velocity))
    put(mover.spin, add(vec(mover.spin), spin))
    put(mover.pushed, add(vec(mover.pushed), impulse))
    put(mover.twisted, add(vec(mover.twisted), turn))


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


@helper
def give(mover: Record, arm: Vec, direction: Vec) -> float:
    """The inverse of the mass that a push along `direction` at `arm` meets."""
    least: float = _LEAST_GIVE * mover.inverse_mass
    return max(dot(response(mover, arm, direction), direction), least)
