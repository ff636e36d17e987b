"""What a mission watches for fingertips and tools on."""

from drillbay.components.input import MOST_PLAYERS
from drillbay.ecs import Component, Flag, Floats, Ints

HANDS = 2 * MOST_PLAYERS


class Touchable(Component):
    """The columns with many entries have one for each hand, by seat and left first."""

    centre = Floats(3, "m, in its frame: the middle of the box round it")
    extent = Floats(3, "m, in its frame: half of that box")
    control = Flag("a fingertip presses it, so that is not reported as a touch as well")
    wanted = Flag("an open task names it")
    guarded = Flag("working on it now would break a critical rule")
    by = Ints(HANDS, "the row of the hand or the tool that is on it, or -1", -1)
    told = Ints(HANDS, "UNTOLD, SPENT or FOR_JOB, from kernels.job")
    push = Floats((HANDS, 3), "unit vector, world: the way that it came")
    depth = Floats(HANDS, "m, world: how far along `push` it had got when it last advanced")
    still = Floats(HANDS, "s since then")
