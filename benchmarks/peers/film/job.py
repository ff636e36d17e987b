"""The work, our side of it, and what counts as agreement."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from llvmlite import binding
from numpy.typing import NDArray

from benchmarks.peers.match import Match, Side, require
from benchmarks.peers.one_system import OneSystem
from drillbay.app.bench.scenes import load_scene
from drillbay.components.fluid import Film, film_map
from drillbay.ecs import World
from drillbay.kernels.film import DRYING_STEP, NANOMETRE, rates
from drillbay.sim.simulation import DT
from drillbay.systems.fluid import films

LIBRARY_AIM = 10.0 if binding.get_host_cpu_features().get("avx512f") else 6.0
_TICKS = 250  # Long enough to dry twice.

Depths = NDArray[np.int32]


class Model(NamedTuple):
    """Depths are whole nanometres. What crosses a side in a tick is `share` of the difference
    between what stands above `edge`, and `creep` of what stands above half of it on the uphill
    side. That is the side of lower x or z."""

    edge: float
    share: float
    creep_x: float
    creep_z: float
    drying: float
    """Nanometres in a tick."""
    drying_step: float
    """They are taken off once this many are due."""


class Outcome(NamedTuple):
    depths: Depths
    beyond: float
    evaporated: float
    """Each in nanometres on one cell."""


def match(size: int | None, peer: Callable[[Depths, Model], Side], aim: float) -> list[Match]:
    """A peer is given the map with a dry rim, one cell wide."""
    sim = load_scene("film", size).simulation()
    film, start = _film(sim.world), film_map(sim.world).copy()
    _, share, creep_x, creep_z = rates(film, sim.pack.scene.gravity[1], DT)
    drying = film.evaporation * DT / NANOMETRE
    model = Model(film.thickness / NANOMETRE, share, creep_x, creep_z, drying, DRYING_STEP)

    def agree(ours: Outcome, theirs: Outcome) -> dict[str, float]:
        require(min(ours.beyond, ours.evaporated) > 0.0, {"our_run_off_m3": ours.beyond})
        figures = {
            "least_depth_nm": int(ours.depths.min()),
            "mean_change_nm": float(np.abs(ours.depths - start).mean()),
            "depth_error_nm": int(np.abs(ours.depths - theirs.depths).max()),
            "run_off_error": abs(theirs.beyond / ours.beyond - 1.0),
            "evaporation_error": abs(theirs.evaporated / ours.evaporated - 1.0),
        }
        flowing = figures["least_depth_nm"] > 0 and figures["mean_change_nm"] > 10_000
        # A flux that is rounded in another order may differ by a nanometre.
        booked = max(figures["run_off_error"], figures["evaporation_error"]) < 1e-5
        return require(flowing and booked and figures["depth_error_nm"] <= 20, figures)

    theirs = peer(np.pad(start, 1), model)
    return [Match(len(start), _TICKS, OneSystem(sim, films, _outcome), theirs, agree, aim)]


def _film(world: World) -> Film:
    return world.view(int(world.rows(Film)[0]), Film)


def _outcome(world: World) -> Outcome:
    film = _film(world)
    quantum = film.cell * film.cell * NANOMETRE
    return Outcome(film_map(world).copy(), film.beyond / quantum, film.evaporated / quantum)
