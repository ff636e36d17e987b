"""What was measured of a body's free flight."""

from drillbay.ecs import Component, Flag, Float, Floats


class Flight(Component):
    """Heights are against gravity, and of the centre of mass. A flight's figures stay until the
    next one starts."""

    flying = Flag("nothing held or touched it in the last tick")
    time = Float("s for which it has flown")
    start_position = Floats(3, "m, world")
    start_velocity = Floats(3, "m/s, world")
    start_spin = Floats(3, "rad/s, world")
    apex_rise = Float("m: the most that it has been above the start")
    returned = Flag("it has come back down through the height of the start")
    range = Float("m, level, from the start to that crossing")
    return_time = Float("s from the start to that crossing")
    drop = Float("m below the start, at the newest moment of the flight; negative above it")
    climb = Float("m/s upward at that moment")
    thrown = Flag("it started from a hand")
    caught = Flag("a hand ended it")

    last_position = Floats(3, "m, world, at the end of the last tick, flying or not")
    last_velocity = Floats(3, "m/s, world, likewise")
    last_spin = Floats(3, "rad/s, world, likewise")
    held = Flag("it was in a hand at the end of the last tick")
    leaving = Flag("a hand let it go in the last tick, and bore its weight to the end of it")
    reach = Float("m from which a controller takes it when it is not flying")
