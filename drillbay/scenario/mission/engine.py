"""Shows the engine or its cutaway, as the trainee has chosen."""

from typing import get_args

from drillbay.components.engine import Engine, Sighted, Spooled
from drillbay.components.motion import Motion
from drillbay.components.pick import Button
from drillbay.components.visual import Visual
from drillbay.kernels.engine import clip_speed
from drillbay.scenario.mission.progress import MissionProgress, Sight
from drillbay.scenario.stage import Stage


def arm_engine(stage: Stage, progress: MissionProgress) -> None:
    effects = progress.mission.effects
    if effects.xray:
        _swap(stage, progress)
    if effects.engine and not (engine := stage.view(effects.engine.control, Engine)).ticked:
        _set_going(stage, engine, stage.view(effects.engine.control, Button).on)


def _swap(stage: Stage, progress: MissionProgress) -> None:
    """The renderer draws hidden skins as glass, unless a cutaway has their place."""
    rows, sight = stage.world.rows(Sighted), progress.sight
    hidden = stage.world.table(Visual)["model"][rows] < -1
    wanted = stage.world.table(Sighted)["hidden"][rows, get_args(Sight).index(sight)] != 0
    for row in rows[hidden != wanted].tolist():
        visual = stage.world.view(row, Visual)
        visual.hide(not visual.hidden)


def _set_going(stage: Stage, engine: Engine, on: bool) -> None:
    """At the start, and in an attempt that is only presented, there is no spooling."""
    world, engine.spool = stage.world, float(on)
    for row in world.rows(Spooled, Motion).tolist():
        motion = world.view(row, Motion)
        motion.speed = clip_speed(world.view(row, Spooled).idle, engine.speed, engine.spool)
        motion.running = motion.speed > 0.0
