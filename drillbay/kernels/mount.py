"""Moves the pieces of equipment."""

from drillbay.kernels.jit import Record, Rows, Table, helper, kernel
from drillbay.kernels.rotation import about, compose, frame_of, multiply, put_frame
from drillbay.kernels.vector import X, Y, Z


@kernel
def move_mounts(stirring: Rows, count: Rows, mounts: Table, poses: Table, dt: float) -> None:
    """Those that have come to rest leave the list."""
    kept = 0
    for index in range(count[0]):
        row = stirring[index]
        mount = mounts[row]
        mount.share = min(mount.share + dt / mount.seconds, 1.0) if mount.seconds > 0.0 else 1.0
        offset = travelled(mount, 0), travelled(mount, 1), travelled(mount, 2)
        turn = multiply(about(X, travelled(mount, 3)), about(Y, travelled(mount, 4)))
        rest = compose(frame_of(poses[mount.parent]), frame_of(mount))
        put_frame(
            poses[row], compose(rest, (offset, multiply(turn, about(Z, travelled(mount, 5)))))
        )
        if mount.rides or mount.awake > 0.0:
            stirring[kept] = row
            kept += 1
        mount.awake = max(mount.awake - dt, 0.0)
    count[0] = kept


@helper
def travelled(mount: Record, axis: int) -> float:
    """It starts and stops gently."""
    eased = mount["share"] * mount["share"] * (3.0 - 2.0 * mount["share"])
    return float((1.0 - eased) * mount["start"][axis] + eased * mount["end"][axis])
