"""The work that every side is given, and the one measure by which all are judged."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeAlias

import mujoco
import numpy as np
from numpy.typing import NDArray

from benchmarks.peers.match import Match, Side, require
from benchmarks.peers.ours import WholeTick
from benchmarks.peers.stepped_mujoco import words
from drillbay.app.bench.scenes import load_scene
from drillbay.components.body import Body
from drillbay.components.collider import SHAPES, Collider
from drillbay.components.pose import Pose
from drillbay.kernels.body import FREE
from drillbay.kernels.shapes import BOX
from drillbay.sim.simulation import Simulation

Poses: TypeAlias = NDArray[np.float64]
"""For each body, a position and a quaternion with w first."""

TICKS = 120
SETTLING_TICKS = 240
"""That a peer gets from our settled poses before it is timed, to find its own rest."""
_TOSS, _RISING_TICKS = 0.5, 12  # m/s, for a rise of 13 mm
_SAME_RISE = 0.002  # m: a first-order step misses the parabola by 1 mm
_SAME_DEPTH = 1e-6  # m
_SAME_HEIGHT = 0.15  # share by which the mean heights may differ
_MOST_DRIFT = {"resting": 0.002, "pile": 0.02}  # m between the sides, for the median body


class Piece(NamedTuple):
    is_box: bool
    size: tuple[float, ...]
    """m: a box's half extents, or a capsule's radius and the half length of its axis, along Y."""
    mass: float
    rounding: float
    """m by which drillbay rounds a box's edges. The peers' are sharp, which is faster for them."""


@dataclass(frozen=True)
class Work:
    case: str
    pieces: list[Piece]
    start: Poses
    friction: float
    restitution: float
    gravity: tuple[float, ...]
    planes: list[tuple[NDArray[np.float64], NDArray[np.float64]]]
    """A point and the normal of the bench's top, and of the inside of each wall."""

    def mjcf(self, options: str = "") -> str:
        planes = "".join(
            f'<geom type="plane" size="0 0 1" pos="{words(point)}" zaxis="{words(normal)}"/>'
            for point, normal in self.planes
        )
        bodies = "".join(
            f'<body><freejoint/><geom size="{words(piece.size)}" mass="{piece.mass}" '
            + ('type="box"' if piece.is_box else 'type="capsule" zaxis="0 1 0"')
            + "/></body>"
            for piece in self.pieces
        )
        return (
            f'<mujoco><option timestep="{1 / 240}" gravity="{words(self.gravity)}" {options}/>'
            f'<size memory="{16 + len(self.pieces) // 2}M"/>'
            f'<default><geom friction="{self.friction}"/></default>'
            f"<worldbody>{planes}{bodies}</worldbody></mujoco>"
        )


class Outcome(NamedTuple):
    poses: Poses
    rise: float
    """m that the bodies had risen on average, shortly after they were then tossed."""
    landed: Poses


class Engine(ABC):
    """Settled bodies look alike even if nothing steps them, so each side tosses them too."""

    @abstractmethod
    def reset(self) -> None: ...

    @abstractmethod
    def run(self, ticks: int) -> None: ...

    @abstractmethod
    def poses(self) -> Poses: ...

    @abstractmethod
    def toss(self, speed: float) -> None:
        """Gives every body this upward velocity."""

    def result(self) -> Outcome:
        poses = self.poses()
        self.toss(_TOSS)
        self.run(_RISING_TICKS)
        rise = float(np.mean(self.poses()[:, 1] - poses[:, 1]))
        self.run(TICKS)
        return Outcome(poses, rise, self.poses())


class _Ours(Engine):
    def __init__(self, case: str, size: int | None) -> None:
        self._tick = WholeTick(load_scene(case, size), TICKS, _awake_poses)
        self.sim = self._tick.sim

    def reset(self) -> None:
        self._tick.reset()

    def run(self, ticks: int) -> None:
        self._tick.run(ticks)

    def poses(self) -> Poses:
        return _awake_poses(self.sim)

    def toss(self, speed: float) -> None:
        self.sim.world.table(Body)["velocity"][_rows(self.sim)] = 0.0, speed, 0.0


def matches_with(peer: Callable[[Work], Side], size: int | None) -> list[Match]:
    found = []
    for case in ("resting", "pile"):
        ours = _Ours(case, size)
        work = _work(case, ours.sim)
        found.append(
            Match(len(work.pieces), TICKS, ours, peer(work), partial(_agree, work), 1.5, case)
        )
    return found


def _rows(sim: Simulation) -> list[int]:
    return [row for name, row in sim.cast.rows.items() if name.startswith("body-")]


def _awake_poses(sim: Simulation) -> Poses:
    asleep = np.count_nonzero(sim.world.table(Body)["mode"][_rows(sim)] != FREE)
    require(asleep == 0, {"ours_asleep": float(asleep)})
    poses = sim.world.table(Pose)[_rows(sim)]
    return np.hstack([poses["position"], np.roll(poses["orientation"], 1, axis=1)])


def _work(case: str, sim: Simulation) -> Work:
    world, pieces = sim.world, []
    shapes = world.pool(SHAPES).used
    for row in _rows(sim):
        shape = shapes[world.view(row, Collider).first]
        is_box, core, skin = shape["kind"] == BOX, shape["core"].tolist(), float(shape["skin"])
        size = tuple(half + skin for half in core) if is_box else (skin, core[1])
        pieces.append(Piece(bool(is_box), size, world.view(row, Body).mass, skin * bool(is_box)))
    planes = [(np.zeros(3), np.array([0.0, 1.0, 0.0]))]
    if case == "pile":
        walls = world.view(sim.cast.rows["bin"], Collider)
        for wall in shapes[walls.first : walls.first + walls.count]:
            middle = wall["position"] * (1.0, 0.0, 1.0)
            inward = -middle / np.linalg.norm(middle)
            planes.append((middle + inward * (wall["core"][2] + wall["skin"]), inward))
    surface, gravity = world.view(_rows(sim)[0], Collider), tuple(sim.pack.scene.gravity)
    start = _awake_poses(sim)
    return Work(case, pieces, start, surface.friction, surface.restitution, gravity, planes)


def _deepest(work: Work, poses: Poses, *, rounded: bool) -> float:
    """The greatest overlap in m, by MuJoCo's distance function. A rounded box is a smaller one,
    with its rounding taken off each distance."""
    model = mujoco.MjModel.from_xml_string(work.mjcf())
    data = mujoco.MjData(model)
    data.qpos[:] = poses.ravel()
    mujoco.mj_kinematics(model, data)
    mujoco.mj_collision(model, data)
    skins = np.array([0.0] * len(work.planes) + [rounded * p.rounding for p in work.pieces])
    model.geom_size[:] -= skins[:, None]
    depths = (
        skins[a] + skins[b] - mujoco.mj_geomDistance(model, data, a, b, 1.0, None)
        for a, b in np.unique(data.contact.geom, axis=0)
    )
    return max(0.0, float(max(depths, default=0.0)))


def _agree(work: Work, own: Outcome, peer: Outcome) -> dict[str, float]:
    """A pile is chaotic, so its bodies need only stay near the same places."""
    ours, theirs = own.poses, peer.poses
    own_depth, peer_depth = (
        _deepest(work, ours, rounded=True),
        _deepest(work, theirs, rounded=False),
    )
    drift = float(np.median(np.linalg.norm(ours[:, :3] - theirs[:, :3], axis=1)))
    heights = float(theirs[:, 1].mean() / ours[:, 1].mean())
    holds = own_depth <= peer_depth + _SAME_DEPTH and drift <= _MOST_DRIFT[work.case]
    figures = {"ours_depth_mm": 1e3 * own_depth, "peer_depth_mm": 1e3 * peer_depth}
    figures |= {"median_drift_mm": 1e3 * drift, "height_ratio": heights}
    landed = float(peer.landed[:, 1].mean() / own.landed[:, 1].mean())
    figures |= {"ours_rise_mm": 1e3 * own.rise, "peer_rise_mm": 1e3 * peer.rise}
    holds = holds and abs(own.rise - peer.rise) <= _SAME_RISE
    alike = max(abs(heights - 1.0), abs(landed - 1.0)) <= _SAME_HEIGHT
    return require(holds and alike, figures | {"landed_height_ratio": landed})
