"""What one seat of a team is shown of the others, and of work that is theirs."""

from drillbay.components.pose import Pose
from drillbay.formats.facility.layout import Layout, Space
from drillbay.formats.mission import TECHNICIAN, Permit
from drillbay.formats.team import OPERATOR
from drillbay.kernels.vector import Vec, distance
from drillbay.sim.directions import space_at, spot_of_work
from drillbay.sim.simulation import Simulation

_INSIDE = 0.3
"""Metres between two pairs of eyes, within which a head would fill the view or be cut open."""
_IN_THE_FIELD = ("take", "move", "release", "use", "visit")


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
    return left_to(sim) is None


def left_to(sim: Simulation) -> str | None:
    """The role that a facility's open step falls to, unless this seat is to do it.

    Anybody may work a control, but neither of a pair is sent into the other's rooms for it.
    """
    if not sim.team or (progress := sim.procedure) is None or progress.goal is None:
        return None
    if progress.goal.kind in _IN_THE_FIELD:
        return None if carries(sim) else TECHNICIAN
    layout, post, crew = progress.procedure.layout, progress.procedure.second_spawn, progress.crew
    if post is None or crew.instructs(sim.seat) or not (spot := spot_of_work(sim, progress)):
        return None
    there = space_at(layout, spot)
    if there is own_space(sim, layout):
        return None
    role = OPERATOR if there is space_at(layout, post[::2]) else TECHNICIAN
    return role if role != sim.team[sim.seat].role and role in crew.present else None


def own_space(sim: Simulation, layout: Layout) -> Space | None:
    return space_at(layout, sim.world.view(sim.cast.head, Pose).frame[0][::2])
