"""What can be held, and a hand's hold on it."""

from drillbay.components.pose import plain_frame
from drillbay.ecs import Component, Flag, Float, Floats, Link
from drillbay.kernels.rotation import UPRIGHT, Frame


class Grabbable(Component):
    enabled = Flag("false once a hinge has latched or a zone has locked it", 1)
    reach = Float("m that a controller's grab sphere is cast along its aim", 0.4)
    radius = Float("m, of that sphere", 0.03)
    max_force = Float("N from each hand", 25.0)


class Grip(Component):
    held = Link("what the hand holds")
    hover = Link("what closing the hand would take")
    strength = Float("0 to 1: ramps up after a grab, and fades after a release")
    anchor = Floats(3, "m, in the held entity's frame: where the hand's force acts")
    position = Floats(3, "m: with `orientation`, the held entity's pose in the hand's frame")
    orientation = Floats(4, "quaternion, in the hand's frame", UPRIGHT)
    offset = Floats(3, "m, world: from the hand to the anchor, when it took a hinge")
    lead = Float("rad by which the hand is ahead of the hinge that it holds")
    force = Floats(3, "N, world, that the hand gave in the last tick")

    @property
    def frame(self) -> Frame:
        """Of the held entity, in the hand's frame."""
        return plain_frame(self.position, self.orientation)
