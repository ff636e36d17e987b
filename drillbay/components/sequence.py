"""A robot's sequence: where it has got to, its planned path, and what it senses."""

import numpy as np

from drillbay.ecs import Component, Flag, Float, Floats, Int, Ints, PoolKind
from drillbay.kernels.body import MOST_JOINTS
from drillbay.kernels.sensors import TOUCH_SLOTS

PATH = PoolKind("path", np.dtype([("value", "<f8", MOST_JOINTS)], align=True))
"""The arm's joint values at each knot of the path that it follows now."""


class Sequencer(Component):
    state = Int("index into formats.sequence.STATES")
    phase = Int("how far through that state it is")
    ended = Flag("it has completed, missed or halted")
    entered = Int("the tick at which the phase began")
    path_began = Int("the tick at which the path began")
    steady = Int("ticks for which the phase's condition has held")
    goal = Floats(7, "m and quaternion, world: where the path brings the vessel")
    grasp = Floats(7, "m and quaternion: the vessel in the hand's frame, as the path was planned")
    release = Float("s into the throw's path at which the fingers open")
    close = Float("s into it at which they close")
    touch = Float("s into it at which they should meet the vessel")
    touch_speed = Float("m/s at which they did")
    before_catch = Floats(3, "N s that they had given it by then")
    open_mass = Float("kg, of the vessel just before the lid went on")
    open_moment = Float("kg m^2: the trace of its inertia then, about its own position")
    sealed_contents = Float("kg inside when the lid went on")
    stored = Floats(3, "m, world: the vessel's position when the fingers let go of it")


class Sensors(Component):
    """`pads` to `pressed` are of the last tick. The peaks count from when they were cleared."""

    pads = Floats(2, "N with which each finger presses on the vessel")
    grip = Float("N of friction that the fingers could give")
    slip = Float("m/s at most between the vessel and a finger that presses on it")
    retention = Float(
        "N of friction that the rack and its retainers could give by their own squeeze"
    )
    pressed = Float("N on the vessel from all but the fingers")
    stray = Float("peak N on the arm or the vessel from what neither was meant to touch")
    depth = Float("peak m of overlap in any contact of the arm or the vessel")
    effort = Float("peak share of its effort that one of the arm's motors gave")
    jump = Float("peak m of the vessel's move in a tick that its velocity does not explain")
    drift = Float("peak m from the parabola on which the vessel's flight began")
    touching = Ints(TOUCH_SLOTS, "rows of what touches the vessel, or -1", -1)
    news = Ints(TOUCH_SLOTS, "BEGAN or ENDED, from kernels.sensors, or 0")
    idle = Floats(TOUCH_SLOTS, "s since that touch last bore a load")
    speed = Floats(TOUCH_SLOTS, "m/s at which they met")
    impulse = Floats(TOUCH_SLOTS, "N s along the normal, since they met")


class Ledger(Component):
    """Energy is of every moving body, and momentum of the vessel alone.

    A momentum is N s, then N m s about the world's origin.
    """

    opened = Flag("it has taken the first state")
    first_energy = Float("J, kinetic and potential")
    energy = Float("J")
    motor_work = Float("J, less what the motors took back in braking")
    motor_supply = Float("J, without that")
    contact_work = Float("J; a loss is negative")
    joint_work = Float("J, by the joints' friction and limits")
    gained_energy = Float("J that came with a change of mass: soil, and the lid")
    mass = Float("kg, of the vessel")
    first_momentum = Floats(6, "momentum")
    momentum = Floats(6, "momentum")
    by_gravity = Floats(6, "impulse")
    by_fingers = Floats(6, "impulse")
    by_contacts = Floats(6, "impulse, from all but the fingers")
    gained_momentum = Floats(6, "momentum that came with a change of mass")
    position = Floats(3, "m, world: the vessel's, after the last tick")
