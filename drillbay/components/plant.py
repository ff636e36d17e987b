"""The fuel system that a mission's gauges and console measure."""

from drillbay.ecs import Component, Flag, Float, Floats, Int, Ints
from drillbay.kernels.jit import NONE
from drillbay.kernels.plant import READINGS


class Plant(Component):
    switches = Ints(5, "rows of the selector, breaker, generator, engine and bleed, or -1", NONE)
    head = Float("psi that the pump makes in a sound line")
    leak = Float("L/h that the open joint loses at full pressure; 0 where there is none")
    boost = Float("times as much that it loses while the engine runs", 1.0)
    seed = Int("of the digits' jitter")
    scripted = Flag("the mission's tasks and flags say when the line is under pressure")
    live = Flag("ground power is on, and the line is not isolated")
    vented = Flag("the trapped pressure has been let out")
    leaking = Flag("the joint is not yet repaired")
    ticks = Int("that it has run for")
    readings = Floats(READINGS, "as kernels/plant.py lists them")
    shown = Floats(READINGS, "those at the last sample, with jitter")
    samples = Int("how many have been taken")
    lamps = Int("a bit for each annunciator that was lit at the last sample")
    faults = Int("a bit for each fault code, likewise")
