"""Where the open step's work is, and the way there. It is only shown, and feeds no state."""

from collections import defaultdict, deque

from drillbay.components.pose import Pose
from drillbay.formats.facility.layout import Door, Layout, Space
from drillbay.formats.floorplan import Spot
from drillbay.kernels.rotation import to_world
from drillbay.scenario.procedure.progress import ProcedureProgress
from drillbay.sim.simulation import Simulation

_IN_FRONT = (0.0, 0.0, 0.1)
"""m: what hangs on a wall belongs to the room that it faces."""


def space_at(layout: Layout, spot: Spot) -> Space | None:
    """Of two that overlap, it is the inner one."""
    holding = (space for space in layout.spaces if space.holds(spot))
    return min(holding, key=lambda space: space.rank, default=None)


def spot_of_work(sim: Simulation, progress: ProcedureProgress) -> Spot | None:
    """None for a step that can be done anywhere."""
    goal, plan = progress.goal, sim.pack.scene.floorplan
    if goal is None or plan is None:
        return None
    if goal.kind == "visit":
        return plan.zone(goal.zone).area.middle
    thing = goal.target
    if goal.kind == "move" and (not thing or thing in progress.carried):
        if not goal.zone:
            return goal.position[::2]
        thing = goal.zone
    if not thing or sim.equipment is None:
        return None
    unit = sim.equipment.owners[thing][0]
    if unit.id in progress.carried or unit.on_belt:
        return None
    piece, body = (sim.world.view(sim.cast.rows[id], Pose).frame for id in (thing, unit.id))
    return to_world((piece[0], body[1]), _IN_FRONT)[::2]


def next_door(layout: Layout, here: Space, there: Space) -> tuple[Door, Space] | None:
    """The first on a way with the fewest doors, and the space behind it."""
    leads: defaultdict[str, list[tuple[Door, str]]] = defaultdict(list)
    for door in layout.doors:
        for one, other in (door.between, door.between[::-1]):
            leads[one].append((door, other))
    pending, seen = deque([there.id]), {there.id}
    while pending:
        nearer = pending.popleft()
        for door, other in leads[nearer]:
            if other in seen:
                continue
            if other == here.id:
                return door, next(space for space in layout.spaces if space.id == nearer)
            seen.add(other)
            pending.append(other)
    return None
