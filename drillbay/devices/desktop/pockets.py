"""What a mouse does with a facility's belt, inventory and tools."""

from drillbay.components.cargo import Borne, Cargo, Porter, Wield
from drillbay.components.input import RIGHT
from drillbay.components.pick import Button
from drillbay.devices.desktop.camera import Ray
from drillbay.devices.desktop.sight import first_among, grabbable_under, is_roomy, resting_place
from drillbay.kernels.cargo import HUNG, IN_HAND, ON_BELT
from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import Frame, to_world
from drillbay.kernels.vector import Vec, add
from drillbay.sim.simulation import Simulation

_SHOWING: tuple[Vec, ...] = ((0.22, -0.2, -0.34), (0.16, -0.17, -0.22), (0.15, -0.2, -0.13))
"""Places for a hand with something in it, in the head's frame, from which that can be read."""
_BEHIND: Vec = (0.0, 0.0, 0.15)
_TO_THE_TOOL: Vec = (0.0, 0.09, -0.07)
_TOOL_ROOM, _HAND_ROOM = 0.16, 0.06  # m


def idle_grip(sim: Simulation, head: Frame) -> Vec:
    """Where the hand touches nothing, so that only the cursor says what is taken or used."""
    in_use = sim.world.view(sim.cast.head, Porter).in_use
    if in_use != NONE and sim.world.view(in_use, Cargo).place == IN_HAND:
        for offset in _SHOWING:
            grip, tool = to_world(head, offset), to_world(head, add(offset, _TO_THE_TOOL))
            if is_roomy(sim, tool, _TOOL_ROOM, False) and is_roomy(sim, grip, _HAND_ROOM, True):
                return grip
        return out_of_sight(head)
    grip = resting_place(sim, head)
    return grip if is_roomy(sim, grip, _HAND_ROOM, True) else out_of_sight(head)


def out_of_sight(head: Frame) -> Vec:
    return to_world(head, _BEHIND)


def click_takes(sim: Simulation) -> bool:
    """Whether a click stands for X: with no tool, on what is too big to drag."""
    thing = _offered(sim)
    return bool(thing and thing.heavy and not _has_a_tool(sim))


def is_on_the_belt(sim: Simulation) -> bool:
    """The simulation takes an item there at a click."""
    thing = _offered(sim)
    return bool(thing and thing.place == ON_BELT)


def draggable_under(sim: Simulation, ray: Ray) -> tuple[int, Vec] | None:
    found = grabbable_under(sim, ray)
    return None if found and sim.inventory and sim.world.view(found[0], Cargo).heavy else found


def needs_a_drag(sim: Simulation, row: int) -> bool:
    """A click uses the tool on it, or may be meant for the breaker that it locks."""
    return bool(sim.inventory) and (_has_a_tool(sim) or sim.world.view(row, Cargo).place == HUNG)


def is_on_own_control(sim: Simulation, ray: Ray) -> bool:
    """Of the thing in use, through which the right hand's ray passes."""
    world = sim.world
    if not (sim.inventory and sim.inventory.in_use):
        return False
    rows = world.rows(Borne)
    own = rows[world.table(Borne)["unit"][rows] == world.view(sim.cast.head, Porter).in_use]
    met = first_among(sim, ray, own)
    return met != NONE and world.view(met, Button).present


def _offered(sim: Simulation) -> Cargo | None:
    offered = sim.inventory and sim.inventory.offered
    return sim.world.view(sim.cast.rows[offered], Cargo) if offered else None


def _has_a_tool(sim: Simulation) -> bool:
    return sim.world.view(sim.cast.hands[RIGHT], Wield).tool != NONE
