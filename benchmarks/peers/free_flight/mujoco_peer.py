"""MuJoCo with RK4, which is the only one of its integrators that keeps a tumbling body's energy."""

import numpy as np
from numpy.typing import NDArray

from benchmarks.peers.free_flight.reference import Bricks, flown, largest_turn
from benchmarks.peers.match import Match, require
from benchmarks.peers.ours import WholeTick
from benchmarks.peers.stepped_mujoco import SteppedMujoco, words
from drillbay.app.bench.scenes import load_scene
from drillbay.components.body import Body
from drillbay.components.input import TICK_RATE
from drillbay.components.pose import Pose
from drillbay.kernels.rotation import unrotate
from drillbay.sim.simulation import Simulation

_Poses = tuple[NDArray[np.float64], NDArray[np.float64]]
_TICKS = TICK_RATE
_UNUSED = ("equality", "frictionloss", "limit", "spring", "damper", "actuation", "sensor")
_ROUNDING = 1e-9  # m: both follow a parabola exactly
_SAME_TUMBLE = 1e-2  # rad


class Mujoco(SteppedMujoco):
    def __init__(self, bricks: Bricks, sim: Simulation, contacts: bool = True) -> None:
        scene, unused = sim.pack.scene, _UNUSED if contacts else (*_UNUSED, "constraint")
        flags = " ".join(f'{stage}="disable"' for stage in unused)
        bodies = (
            f'<body><freejoint/><geom type="box" size="{words(half)}" mass="{mass!r}"/></body>'
            for half, mass in zip(bricks.half_sizes, bricks.masses.tolist(), strict=True)
        )
        super().__init__(
            f'<mujoco><option timestep="{1 / TICK_RATE!r}" integrator="RK4"'
            f' gravity="{words(np.array(scene.gravity))}">'
            f"<flag {flags}/></option><worldbody>"
            f'<geom type="plane" size="0 0 1" zaxis="0 1 0" pos="0 {scene.spawn[1]} 0"/>'
            f"{''.join(bodies)}</worldbody></mujoco>"
        )
        w_first = np.roll(bricks.orientations, 1, axis=1)
        self._start.qpos[:] = np.hstack([bricks.positions, w_first]).ravel()
        self._start.qvel[:] = np.hstack([bricks.velocities, bricks.spins]).ravel()

    def result(self) -> _Poses:
        poses = self.poses()
        return poses[:, :3], np.roll(poses[:, 3:], -1, axis=1)


def matches(size: int | None, contacts: bool = True) -> list[Match]:
    """Without `contacts`, MuJoCo looks for no collisions, and so does less than the job."""
    ours = WholeTick(load_scene("flight", size), _TICKS, _poses)
    bricks = _bricks(ours.sim)
    positions, orientations = flown(bricks, np.array(ours.sim.pack.scene.gravity), 1.0)

    def agree(own: _Poses, peer: _Poses) -> dict[str, float]:
        figures = {}
        for side, (places, turns) in (("ours", own), ("peer", peer)):
            figures[f"{side}_error_m"] = float(np.abs(places - positions).max())
            figures[f"{side}_error_rad"] = largest_turn(turns, orientations)
        on_parabolas = max(figures["ours_error_m"], figures["peer_error_m"]) < _ROUNDING
        no_worse = figures["ours_error_rad"] <= figures["peer_error_rad"] < _SAME_TUMBLE
        return require(on_parabolas and no_worse, figures)

    peer = Mujoco(bricks, ours.sim, contacts)
    return [Match(len(bricks.masses), _TICKS, ours, peer, agree, aim=10.0)]


def _poses(sim: Simulation) -> _Poses:
    poses = sim.world.table(Pose)[sim.world.rows(Body)]
    return poses["position"], poses["orientation"]


def _bricks(sim: Simulation) -> Bricks:
    bodies, (positions, orientations) = sim.world.table(Body)[sim.world.rows(Body)], _poses(sim)
    sizes = [spec.shapes[0].size for spec in sim.pack.scene.objects if spec.dynamic]
    spins = list(map(unrotate, orientations.tolist(), bodies["spin"].tolist()))
    return Bricks(
        half_sizes=0.5 * np.array(sizes),
        masses=bodies["mass"],
        inertias=np.diagonal(bodies["inertia"], axis1=1, axis2=2),
        positions=positions,
        orientations=orientations,
        velocities=bodies["velocity"],
        spins=np.array(spins),
    )
