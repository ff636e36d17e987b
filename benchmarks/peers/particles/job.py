"""The work, our side of it, and what counts as agreement."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.peers.match import Match, Side, require
from benchmarks.peers.one_system import OneSystem
from drillbay.app.bench.scenes.liquid import mist
from drillbay.components.fluid import PARTICLES, Film, Tray
from drillbay.components.pose import Pose
from drillbay.ecs import World
from drillbay.kernels.spray import OLDEST
from drillbay.sim.simulation import DT
from drillbay.systems.fluid import particles

COLUMNS = ("x", "y", "z", "vx", "vy", "vz", "age", "volume", "slot")
"""What a peer keeps of each particle. `slot` tells them apart."""
_TICKS = 24
_EXTRA = 1.05  # A tenth land in a round, so that the mean count is the size.

Columns = dict[str, NDArray[Any]]


class Setting(NamedTuple):
    """Seconds, m/s^2 along y, and metres. The tray is upright."""

    dt: float
    gravity: float
    oldest: float
    floor: float
    bottom: float
    rim: float
    tray_x: float
    tray_z: float
    half_x: float
    half_z: float


class Outcome(NamedTuple):
    alive: Columns
    on_floor: float
    in_tray: float
    """m^3."""


def match(size: int | None, peer: Callable[[Columns, Setting], Side], aim: float) -> list[Match]:
    size = size or 100_000
    sim = mist(round(_EXTRA * size), 0).simulation()
    world, row = sim.world, int(sim.world.rows(Tray)[0])
    tray, floor = world.view(row, Tray), world.table(Film)["corner"][world.rows(Film)[0], 1]
    x, bottom, z = (world.view(row, Pose).position + tray.floor).tolist()
    width, depth, long = tray.size.tolist()
    setting = Setting(
        DT,
        sim.pack.scene.gravity[1],
        OLDEST,
        float(floor),
        bottom,
        bottom + depth,
        x,
        z,
        width / 2,
        long / 2,
    )
    theirs = peer(_outcome(world).alive, setting)
    return [Match(size, _TICKS, OneSystem(sim, particles, _outcome), theirs, _agree, aim)]


def _outcome(world: World) -> Outcome:
    alive = {name: world.swarm(PARTICLES)[name].copy() for name in COLUMNS}
    return Outcome(alive, world.table(Film)["landed"].sum(), world.table(Tray)["volume"].sum())


def _agree(ours: Outcome, theirs: Outcome) -> dict[str, float]:
    mine, other = ours.alive["slot"], theirs.alive["slot"]
    _, here, there = np.intersect1d(mine, other, return_indices=True)
    apart = [np.abs(ours.alive[axis][here] - theirs.alive[axis][there]) for axis in "xyz"]
    figures = {
        "survivors": len(mine),
        "removed_by_one_side": len(mine) + len(other) - 2 * len(here),
        "position_error_m": float(np.max(apart, initial=0.0)),
        "floor_ml": 1e6 * ours.on_floor,
        "tray_ml": 1e6 * ours.in_tray,
        "volume_error_ml": 1e6
        * max(abs(ours.on_floor - theirs.on_floor), abs(ours.in_tray - theirs.in_tray)),
    }
    # The least droplet is 5e-4 ml, and float32 rounds a place by 1e-7 m at each tick.
    same = figures["removed_by_one_side"] == 0 and figures["volume_error_ml"] < 1e-9
    return require(same and figures["position_error_m"] < 1e-5, figures)
