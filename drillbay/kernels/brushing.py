"""A piece that moves into a hand has not been pressed by it."""

from drillbay.kernels.collider import gap_to
from drillbay.kernels.jit import NONE, Rows, Table, kernel
from drillbay.kernels.mount import move_mounts
from drillbay.kernels.rotation import frame_of
from drillbay.kernels.vector import vec

_NEARING = 0.02  # m: within this, `pick` takes a fingertip to be still on what it touched


@kernel
def move_past_hands(
    stirring: Rows,
    count: Rows,
    hand_rows: Rows,
    mounts: Table,
    poses: Table,
    hands: Table,
    pointers: Table,
    buttons: Table,
    colliders: Table,
    shapes: Table,
    dt: float,
) -> None:
    """Moves the pieces. Or else a door that swung open into an idle hand would shut again."""
    move_mounts(stirring, count, mounts, poses, dt)
    for row in stirring[: count[0]]:
        carrier = mounts[mounts[row].parent]
        moves = mounts[row].share < 1.0 or (carrier.present and carrier.share < 1.0)
        if not (moves and buttons[row].present and colliders[row].count):
            continue
        for hand in hand_rows:
            if hands[hand].valid and pointers[hand].touching == NONE:
                tip = vec(hands[hand].tip)
                if gap_to(colliders[row], frame_of(poses[row]), shapes, tip)[0] < _NEARING:
                    pointers[hand].touching = row
