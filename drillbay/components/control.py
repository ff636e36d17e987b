"""The parts of controls and dials that move."""

from drillbay.ecs import Component, Float, Floats, Int, Link
from drillbay.kernels.rotation import UPRIGHT


class Handle(Component):
    control = Link("the toggle that it shows")
    share = Float("of the way from off to on")
    angles = Floats(2, "rad about the control's Z, when off and when on")
    lifts = Floats(2, "m along the control's Z, likewise")


class Needle(Component):
    reading = Int("index into the plant's readings")
    zero = Float("share of the scale at a reading of 0")
    gain = Float("share of the scale for each unit of the reading")
    share = Float("of the scale, as it points now")
    upright = Floats(4, "quaternion, world: its orientation at the middle of the scale", UPRIGHT)


class ScreenKey(Component):
    """A button of a console's screen, which can be on either side of it."""

    places = Floats((2, 3), "m, world: on the right, and on the left")
