"""Pointing, pressing and looking."""

from drillbay.ecs import Component, Flag, Float, Floats, Link
from drillbay.kernels.vector import FORWARD


class Pointer(Component):
    """A hand's ray or a head's gaze."""

    valid = Flag("its pose is known")
    origin = Floats(3, "m, world")
    direction = Floats(3, "unit vector, world", FORWARD)
    width = Float("m: radius of the ray, for dwell")
    pulled = Flag("the trigger is pulled, or the fingers pinch")
    clicked = Flag("it was pulled in this tick")
    target = Link("what the ray meets")
    distance = Float("m to there, or the ray's full length")
    touching = Link("the button that the fingertip is on, or has gone through")
    entry = Floats(3, "m, world: where the fingertip pressed that button")
    push = Floats(3, "unit vector, world: the way that it was going")


class Button(Component):
    toggle = Flag("it stays as it is put; otherwise it springs back")
    on = Flag("its state")
    pressed = Float("s until it has sprung back")


class Dwell(Component):
    needed = Float("s of pointing or looking that inspect it; 0 while nobody is asked to")
    elapsed = Float("s so far")
    away = Float("s since a ray or the gaze was last on it")
