"""Sets the scene for the open step: what works, what is watched and what is pointed out."""

from drillbay.components.fluid import Leak
from drillbay.components.hinge import Hinge
from drillbay.components.pick import Dwell
from drillbay.components.snap import SnapZone
from drillbay.components.vessel import Vessel
from drillbay.components.visual import Visual
from drillbay.formats.equipment.pieces import marked_for
from drillbay.kernels.leak import DRIPPING, REPAIRED, SPRAYING, STOPPED
from drillbay.scenario.progress import Progress
from drillbay.scenario.stage import Stage


def arm(stage: Stage, progress: Progress, guided: bool) -> None:
    _unlock(stage, progress)
    _allow_sealing(stage, progress)
    _order_leaks(stage, progress)
    step, goal = progress.step, progress.goal
    if step and step.goal.kind == "inspect":
        dwell = stage.view(step.goal.target, Dwell)
        dwell.needed = step.goal.seconds if dwell.present else 0.0
    stage.world.table(Visual)["highlight"] = 0
    if step and goal and (guided or progress.hinted):
        extras = () if progress.preparing else (*step.highlight, step.tool)
        for name in filter(None, (goal.target, goal.zone, goal.lid, *extras)):
            highlight(stage, progress, name)


def highlight(stage: Stage, progress: Progress, name: str) -> None:
    for id in marked_for(progress.pack.installation, name):
        visual = stage.view(id, Visual)
        visual.highlight = visual.present


def _allow_sealing(stage: Stage, progress: Progress) -> None:
    """A seal cannot be undone, so it waits for its step, or else for the last that collects."""
    opens: dict[str, int] = {}
    asked: dict[str, float] = {}
    for index, step in enumerate(progress.pack.steps):
        for goal in step.goals:
            if goal.kind == "collect":
                opens[goal.target] = index + 1
            elif goal.kind == "seal" and goal.target not in asked:
                opens[goal.target], asked[goal.target] = index, goal.mass
    for name, index in opens.items():
        vessel = stage.view(name, Vessel)
        vessel.sealable, vessel.least_contents = index <= progress.index, asked.get(name, 0.0)


def _order_leaks(stage: Stage, progress: Progress) -> None:
    fluid, passed = stage.cast.scene.fluid, [s.id for s in progress.pack.steps[: progress.index]]
    for leak in fluid.leaks if fluid else ():
        steps = {DRIPPING: leak.isolated_by, STOPPED: leak.stopped_by, REPAIRED: leak.repaired_by}
        reached = (name for name, step in steps.items() if step in passed)
        stage.view(leak.id, Leak).ordered = max(reached, default=SPRAYING)


def _unlock(stage: Stage, progress: Progress) -> None:
    """A hinge or zone waits for the first step that needs it if the pack is strict.

    So does a latch or a lock in any pack, since working it early could not be undone.
    """
    pack, seen = progress.pack, set()
    for index, step in enumerate(pack.steps):
        for goal in step.goals:
            name = {"rotate": goal.target, "place": goal.zone}.get(goal.kind)
            if name is None or name in seen:
                continue
            seen.add(name)
            gate: Hinge | SnapZone
            if goal.kind == "rotate":
                gate = stage.view(name, Hinge)
                final = gate.seat_tolerance >= 0.0
            else:
                gate = stage.view(name, SnapZone)
                final = gate.locks
            gate.enabled = gate.present and (index <= progress.index or not (pack.strict or final))
