"""Which room somebody is in, and in which one the open step's work is."""

from drillbay.components.pose import Pose
from drillbay.formats.facility.layout import Layout, Space
from drillbay.formats.floorplan import Spot
from drillbay.kernels.rotation import to_world
from drillbay.scenario.procedure.progress import ProcedureProgress
from drillbay.sim.simulation import Simulation

_IN_FRONT = (0.0, 0.0, 0.1)
"""m: what hangs on a wall belongs to the room that it faces."""


class Whereabouts:
    """It looks through the spaces only when the last one has been left."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._space: Space | None = None

    def at(self, spot: Spot) -> Space | None:
        """In a doorway, it is the room before."""
        if not (self._space and self._space.holds(spot)):
            self._space = space_at(self._layout, spot) or self._space
        return self._space


def space_at(layout: Layout, spot: Spot) -> Space | None:
    return next((space for space in layout.spaces if space.holds(spot)), None)


def space_of_work(sim: Simulation, progress: ProcedureProgress) -> Space | None:
    """None for a step that can be done anywhere."""
    goal, layout, plan = progress.goal, progress.procedure.layout, sim.pack.scene.floorplan
    if goal is None or plan is None:
        return None
    if goal.kind == "visit":
        return space_at(layout, plan.zone(goal.zone).area.middle)
    thing = goal.target
    if goal.kind == "move" and (not thing or thing in progress.carried):
        if not goal.zone:
            return space_at(layout, goal.position[::2])
        thing = goal.zone
    if not thing or sim.equipment is None:
        return None
    unit = sim.equipment.owners[thing][0]
    if unit.id in progress.carried or unit.on_belt:
        return None
    frame = sim.world.view(sim.cast.rows[unit.id], Pose).frame
    return space_at(layout, to_world(frame, _IN_FRONT)[::2])
