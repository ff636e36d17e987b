"""The built-in columns that the Python API shows. Each is promised for good: add, never remove."""

from drillbay.components.body import Body
from drillbay.components.collider import Collider
from drillbay.components.grab import Grabbable, Grip
from drillbay.components.hand import Hand
from drillbay.components.hinge import Hinge
from drillbay.components.line import Line
from drillbay.components.pick import Button, Pointer
from drillbay.components.pose import Pose
from drillbay.components.snap import SnapZone
from drillbay.ecs import Component

COLUMNS: dict[type[Component], tuple[str, ...]] = {
    Pose: ("position", "orientation"),
    Body: ("mass", "inertia", "centre", "velocity", "spin", "holders", "impact"),
    Collider: ("low", "high", "friction", "restitution"),
    Hand: ("side", "valid", "tracked", "closed", "closing", "tip", "joints"),
    Grip: ("held", "hover", "force"),
    Pointer: ("valid", "origin", "direction", "pulled", "clicked", "target", "distance"),
    Grabbable: ("enabled", "reach", "radius", "max_force"),
    Hinge: ("angle", "speed"),
    Button: ("on",),
    SnapZone: ("enabled", "radius"),
    Line: ("pressure",),
}
MOVING_PARTICLE_COLUMNS = ("x", "y", "z", "vx", "vy", "vz")
FIXED_PARTICLE_COLUMNS = ("age", "volume")
