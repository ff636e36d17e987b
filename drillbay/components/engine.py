"""A mission's engine, the clips that it drives, and its cutaway."""

from drillbay.ecs import Component, Flag, Float, Ints


class Engine(Component):
    """It belongs to the toggle that runs it."""

    speed = Float("times their own speed that its clips play once it has spooled up")
    spool = Float("0 at rest to 1 at full speed, changing evenly with time")
    ticked = Flag("its system has run, which it never does in an attempt that is only presented")


class Spooled(Component):
    """The engine sets the speed of this entity's clips."""

    idle = Float("times their own speed that they play while the engine is at rest")


class Sighted(Component):
    """It is part of what the X-ray and the cutaway swap."""

    hidden = Ints(3, "whether it is hidden in the normal view, the X-ray and the cutaway")
