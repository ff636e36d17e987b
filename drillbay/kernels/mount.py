"""Moves the pieces of equipment."""

from drillbay.kernels.jit import Record, Rows, Table, helper, kernel
from drillbay.kernels.rotation import (
    Frame,
    about,
    compose,
    frame_of,
    multiply,
    put_frame,
    put_quat,
    quat,
)
from drillbay.kernels.vector import X, Y, Z, put, vec


@kernel
def move_mounts(stirring: Rows, count: Rows, mounts: Table, poses: Table, dt: float) -> None:
    """One that has come to rest stays on the list for a tick, in which its bounds are fitted."""
    kept = 0
    for index in range(count[0]):
        row = stirring[index]
        mount = mounts[row]
        base = frame_of(poses[mount.parent])
        moves = mount.share < 1.0 or base != (
            vec(mount.base_position),
            quat(mount.base_orientation),
        )
        if moves:
            lasts = mount.seconds
            mount.share = min(mount.share + dt / lasts, 1.0) if lasts > 0.0 else 1.0
            put(mount.base_position, base[0])
            put_quat(mount.base_orientation, base[1])
            put_frame(poses[row], compose(compose(base, frame_of(mount)), _displacement(mount)))
        carried = mounts[mount.parent].present and mounts[mount.parent].share < 1.0
        if moves or carried or mount.rides:
            stirring[kept] = row
            kept += 1
    count[0] = kept


@helper
def _displacement(mount: Record) -> Frame:
    offset = travelled(mount, 0), travelled(mount, 1), travelled(mount, 2)
    turn = multiply(about(X, travelled(mount, 3)), about(Y, travelled(mount, 4)))
    return offset, multiply(turn, about(Z, travelled(mount, 5)))


@helper
def travelled(mount: Record, axis: int) -> float:
    """It starts and stops gently."""
    eased = mount["share"] * mount["share"] * (3.0 - 2.0 * mount["share"])
    return float((1.0 - eased) * mount["start"][axis] + eased * mount["end"][axis])
