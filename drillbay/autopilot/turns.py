"""Which of a team's autopilots does what comes next. Each of them reaches the same answer."""

from collections.abc import Sequence

from drillbay.components.grab import Grip
from drillbay.components.pose import Pose
from drillbay.formats.mission import TECHNICIAN, Task
from drillbay.formats.team import OPERATOR
from drillbay.kernels.jit import NONE
from drillbay.scenario.crew import Crew
from drillbay.scenario.mission.progress import MissionProgress
from drillbay.scenario.procedure.progress import ProcedureProgress
from drillbay.sim.simulation import Simulation

_INSPECTORS_SECONDS = 3.0
"""After which a task that the virtual inspector has not done is anybody's again."""


def whose_turn(sim: Simulation) -> int | None:
    """The seat of one of them, or None if it is left to a person, or to somebody who is away."""
    if mission := sim.mission:
        task = task_to_do(mission)
        if task and mission.is_virtual(task) and sim.time - mission.started < _INSPECTORS_SECONDS:
            return None
        return doer_of(mission, task)
    if procedure := sim.procedure:
        return _in_a_facility(sim, procedure)
    if sim.progress.redoing:  # It has no plan for undoing a goal.
        return None
    # They take the shared steps in turn, and one who has something in hand goes on with it.
    crew, held = sim.progress.crew, sim.world.table(Grip)["held"]
    pilots = _pilots(crew, _trainees(crew, range(len(crew.team))))
    busy = [s for s in pilots if any(held[hand] != NONE for hand in sim.cast.players[s].hands)]
    return (busy or pilots)[sim.progress.index % len(busy or pilots)] if pilots else None


def task_to_do(progress: MissionProgress) -> Task | None:
    """The next, but for an optional one that only those who are away may do."""
    task, crew = progress.task, progress.crew
    here = (seat for seat in range(len(crew.team)) if seat not in crew.away)
    if not (task and task.optional and crew.away):
        return task
    if any(progress.acting_role(task.permit, seat) for seat in here):
        return task
    required = (each for each in progress.open if not each.optional)
    return min(required, key=lambda each: each.completes_phase, default=None)


def doer_of(progress: MissionProgress, task: Task | None) -> int | None:
    """With no task, who asks for the next phase. What is open to all falls to the technician."""
    permit, crew = task.permit if task else progress.phase.leaving, progress.crew
    able = [seat for seat in range(len(crew.team)) if progress.acting_role(permit, seat)]
    pilots = _pilots(crew, _trainees(crew, able))
    return min(pilots, key=lambda seat: crew.team[seat].role != TECHNICIAN, default=None)


def _in_a_facility(sim: Simulation, progress: ProcedureProgress) -> int | None:
    """The operator reads and works what is in the room that they are in."""
    assert sim.inventory is not None
    goal, crew, plan = progress.goal, progress.crew, sim.pack.scene.floorplan
    field = [sim.inventory.seat]
    if goal and plan and goal.kind in ("work", "inspect") and goal.target in sim.cast.rows:

        def room_of(row: int) -> object:
            return plan.zone_at(sim.world.view(row, Pose).frame[0][::2])

        room, heads = room_of(sim.cast.rows[goal.target]), [p.head for p in sim.cast.players]
        there = [seat for seat, head in enumerate(heads) if room_of(head) == room]
        field += [seat for seat in there if crew.team[seat].role == OPERATOR]
        field.sort(key=lambda seat: seat not in there)
    return next(iter(_pilots(crew, field)), None)


def _trainees(crew: Crew, seats: Sequence[int]) -> Sequence[int]:
    """An instructor steps in only where nobody else can."""
    others = [seat for seat in seats if not (crew.instructs(seat) or seat in crew.away)]
    return others or seats


def _pilots(crew: Crew, seats: Sequence[int]) -> list[int]:
    return [s for s in seats if crew.team[s].played_by == "autopilot" and s not in crew.away]
