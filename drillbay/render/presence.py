"""What one seat of a team is shown of the others, and of work that is theirs."""

from drillbay.formats.mission import Permit
from drillbay.kernels.vector import Vec, distance
from drillbay.sim.simulation import Simulation

_INSIDE = 0.3
"""Metres between two pairs of eyes, within which a head would fill the view or be cut open."""
_CARRYING = ("take", "move", "release", "use")


def head_in_view(sim: Simulation, seat: int, viewer: Vec) -> bool:
    given = sim.inputs[seat]
    if not given.head_valid or seat in sim.progress.crew.away:
        return False
    return distance(given.head.frame[0], viewer) > _INSIDE


def carries(sim: Simulation) -> bool:
    """Whether this seat has a facility's belt and inventory."""
    return sim.inventory is not None and sim.inventory.seat == sim.seat


def may(sim: Simulation, permit: Permit) -> bool:
    return sim.mission is None or sim.mission.acting_role(permit, sim.seat) is not None


def is_guided(sim: Simulation) -> bool:
    """False while the step that the marks and the demonstration are about is not for this seat."""
    if not sim.team:
        return True
    if mission := sim.mission:
        task = mission.demo[0] if mission.demo else mission.task
        return task is None or may(sim, task.permit)
    goal = sim.procedure.goal if sim.procedure else None
    return goal is None or goal.kind not in _CARRYING or carries(sim)
