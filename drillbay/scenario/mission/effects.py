"""Sets a mission's leak, drips, wire and pin as its tasks and flags have them."""

import math

from drillbay.components.body import Body
from drillbay.components.collider import Collider
from drillbay.components.fasteners import Pin, Severed, Tail
from drillbay.components.fluid import Drain, Leak
from drillbay.components.grab import Grabbable
from drillbay.components.pose import Pose
from drillbay.components.visual import Visual
from drillbay.formats.effects import DRIPS, LEAK, PinFx, WireFx
from drillbay.kernels.body import PARKED
from drillbay.kernels.leak import DRIPPING, REPAIRED, SPRAYING, STOPPED
from drillbay.kernels.vector import ZERO, along
from drillbay.scenario.mission.fuel_line import is_repaired, line_state
from drillbay.scenario.mission.progress import MissionProgress
from drillbay.scenario.stage import Stage

_STAGES = {"live": SPRAYING, "isolated": DRIPPING, "vented": STOPPED}


def arm_effects(stage: Stage, progress: MissionProgress) -> None:
    effects = progress.mission.effects
    if effects.leak:
        leak = stage.view(LEAK, Leak)
        leak.ordered = REPAIRED if is_repaired(progress) else _STAGES[line_state(progress)]
    if effects.drips and effects.drips.after_task:
        task = progress.tasks[effects.drips.after_task]
        stage.view(DRIPS, Drain).start = progress.done.get(task, math.inf)
    if effects.wire:
        _arm_wire(stage, progress, effects.wire)
    if effects.pin:
        _arm_pin(stage, progress, effects.pin)


def _arm_wire(stage: Stage, progress: MissionProgress, wire: WireFx) -> None:
    cut, world = progress.is_done(wire.cut_task), stage.world
    for row in world.rows(Tail).tolist():
        visual, tail = world.view(row, Visual), world.view(row, Tail)
        if cut and visual.hidden:
            pose, tail.age = world.view(row, Pose), 0.0
            pose.position = pose.last_position = tail.end
            pose.orientation = pose.last_orientation = tail.end_orientation
        visual.hide(not cut)
    gone = cut and not _is_wanted_again(progress, wire)
    if gone != stage.view(wire.object, Visual).hidden:
        _set_gone(stage, wire.object, gone)


def _is_wanted_again(progress: MissionProgress, wire: WireFx) -> bool:
    """A task that needs the wire after the cut, as fitting a new one does, brings it back."""
    cut = progress.tasks[wire.cut_task]
    later = (task for task in progress.done if task.index > cut.index)
    needed = progress.task and not (progress.task.optional and progress.task.index < cut.index)
    tasks = *later, *([progress.task] if progress.task and needed else ())
    return any(wire.object in (task.goal.target, task.goal.tool) for task in tasks)


def _set_gone(stage: Stage, name: str, gone: bool) -> None:
    world, row = stage.world, stage.cast.rows[name]
    stage.view(name, Visual).hide(gone)
    if (thing := stage.view(name, Grabbable)).present:
        thing.enabled = not gone
    if (body := stage.view(name, Body)).present and gone:
        body.mode, body.velocity, body.spin = PARKED, ZERO, ZERO
        body.handled = False
    if not stage.view(name, Severed).present:
        return
    if gone:
        world.table(Severed)[row] = world.table(Collider)[row]
        world.remove(world.entity_at(row), Collider)
    else:
        world.add(world.entity_at(row), Collider)
        world.table(Collider)[row] = world.table(Severed)[row]


def _arm_pin(stage: Stage, progress: MissionProgress, fx: PinFx) -> None:
    bound = [task.key for task in progress.done if task.key in (fx.task, fx.remove_task)]
    wanted, pin = bound[-1] == fx.task if bound else fx.starts_in, stage.view(fx.object, Pin)
    if wanted != pin.wanted and not stage.view(fx.object, Body).present:
        pose = stage.view(fx.object, Pose)
        pose.position = pose.last_position = along(fx.mouth, fx.depth, wanted)
    pin.wanted = wanted
