"""Pressure lines."""

from drillbay.ecs import Component, Flag, Float, Link


class Line(Component):
    valve = Link("the isolating hinge")
    bleed = Link("the hinge that vents it")
    supply = Float("bar with the valve at angle 0")
    falloff = Float("1/rad: the pressure is supply * exp(-falloff * angle)")
    bleed_rate = Float("1/s: the decay while it is isolated and vented")
    remaining = Float("share of the trapped pressure that has not been bled", 1.0)
    isolated = Flag("the valve is shut")
    venting = Flag("the bleed is open")
    pressure = Float("bar")
