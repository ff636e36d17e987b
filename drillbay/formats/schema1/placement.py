"""The `position` and `rotation` that most things in a pack have."""

from drillbay.formats.fields import Fields, Value
from drillbay.formats.schema1.limits import ANGLE, POSITION
from drillbay.kernels.rotation import UPRIGHT, Frame, Quat, from_euler
from drillbay.kernels.vector import ZERO


def read_orientation(rotation: Value) -> Quat | None:
    angles = rotation.vector(ANGLE, None)
    if angles is None:
        return None
    # Two full turns are more than any author means, and less than most angles in degrees.
    if (largest := max(map(abs, angles))) > 12.6:
        rotation.warn(f"angles are in radians, and {largest:g} looks like degrees. 90° is 1.5708.")
    return from_euler(angles)


def read_frame(fields: Fields, default: Frame = (ZERO, UPRIGHT)) -> Frame:
    position = fields["position"].vector(POSITION, default[0])
    return position, read_orientation(fields["rotation"]) or default[1]
