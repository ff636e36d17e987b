"""Tells the plant model how the mission's story stands."""

from drillbay.components.control import Handle, Needle
from drillbay.components.plant import Plant
from drillbay.components.pose import Pose
from drillbay.ecs import World
from drillbay.scenario.mission.fuel_line import is_repaired, line_state
from drillbay.scenario.mission.progress import MissionProgress
from drillbay.scenario.stage import Stage
from drillbay.systems.control import handles, needles
from drillbay.systems.plant import plants

_LONG = 1000.0  # s: every lag is over by then


def arm_station(stage: Stage, progress: MissionProgress) -> None:
    if progress.mission.station is None:
        return
    world, state = stage.world, line_state(progress)
    plant = world.view(int(world.rows(Plant)[0]), Plant)
    plant.live, plant.vented = state == "live", state == "vented"
    plant.leaking = plant.leak > 0.0 and not is_repaired(progress)
    # No tick runs it before the start, or in an attempt that is only presented.
    if plant.ticks == 0:
        plant.samples = 0
        plants(world, _LONG)()
        plant.ticks = 0
    if world.tick == plant.ticks == 0:
        _pose_at_rest(world)


def _pose_at_rest(world: World) -> None:
    for system in (handles, needles):
        system(world, _LONG)()
    poses = world.table(Pose)
    for rows in (world.rows(Handle), world.rows(Needle)):
        for column in ("position", "orientation"):
            poses[f"last_{column}"][rows] = poses[column][rows]
