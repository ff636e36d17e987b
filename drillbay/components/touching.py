"""What a mission watches for fingertips and tools on."""

from drillbay.ecs import Component, Flag, Floats, Ints


class Touchable(Component):
    """The columns with two entries have one for each hand, left first."""

    centre = Floats(3, "m, in its frame: the middle of the box round it")
    extent = Floats(3, "m, in its frame: half of that box")
    control = Flag("a fingertip presses it, so that is not reported as a touch as well")
    wanted = Flag("an open task names it")
    guarded = Flag("working on it now would break a critical rule")
    by = Ints(2, "the row of the hand or the tool that is on it, or -1", -1)
    told = Ints(2, "UNTOLD, SPENT or FOR_JOB, from kernels.job")
    push = Floats((2, 3), "unit vector, world: the way that it came")
    depth = Floats(2, "m, world: how far along `push` it had got when it last advanced")
    still = Floats(2, "s since then")
