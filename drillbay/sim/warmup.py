"""Compiles every kernel, or loads it from the cache, before play begins."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from types import ModuleType
from typing import Any

from numba.core import event

from drillbay.components.input import Input
from drillbay.formats.effects import Effects
from drillbay.formats.pack import Goal, Pack, Step
from drillbay.formats.scene import Scene
from drillbay.kernels import (
    arm,
    brushing,
    cargo,
    control,
    engine,
    errand,
    fasteners,
    film,
    footing,
    leak,
    ledger,
    mount,
    observation,
    outside,
    path,
    plant,
    ratchet,
    resting,
    seep,
    sensors,
    sightline,
    touching,
    tray,
    wetting,
    wield,
)
from drillbay.kernels.jit import KERNELS
from drillbay.kernels.rotation import UPRIGHT
from drillbay.kernels.vector import ZERO
from drillbay.sim.footing import load_kernels as load_footing
from drillbay.sim.probe import Obstacles, Probe
from drillbay.sim.sightlines import Sightlines
from drillbay.sim.simulation import Simulation

OnProgress = Callable[[int, int, str], None]

_IDLE = (Step("wait", Goal("quiz")),)
_OF_A_SEQUENCE = (arm, ledger, path, sensors)


class _Reporter(event.Listener):  # type: ignore[misc]
    def __init__(self, on_progress: OnProgress | None, kernels: list[Any]) -> None:
        self._on_progress, self._kernels = on_progress, kernels

    def on_start(self, compiling: Any) -> None:
        dispatcher = compiling.data["dispatcher"]
        if self._on_progress and dispatcher in self._kernels:
            done = sum(1 for kernel in self._kernels if kernel.signatures)
            self._on_progress(done, len(self._kernels), dispatcher.py_func.__name__)

    def on_end(self, compiling: Any) -> None:
        pass


def warm_up(on_progress: OnProgress | None = None, pack: Pack | None = None) -> None:
    """Calls `on_progress(done, total, name)` before each kernel that really has to compile.

    Every system calls its kernel at the first tick, with the same types whatever the scene. So
    one tick of an empty scene meets them all, except those of a sequence, a leak, a mission or a
    plugin, which are met only if `pack` has one.
    It raises `FileProblems` for a waypoint that is out of reach.
    """
    unused = _unused(pack)
    kernels = [each for each in KERNELS if each.__module__ not in unused]
    with reporting(on_progress, kernels):
        own, plugged = None, pack and pack.plugins
        if pack and (
            pack.sequence or pack.scene.fluid or pack.mission or pack.installation.units or plugged
        ):
            # A plugin's code may count its attempts or write a log, so none of it is rehearsed.
            own = Simulation(replace(pack, plugins=(), steps=_IDLE) if plugged else pack)
        simulation = Simulation(Pack("empty", Scene(()), _IDLE))
        simulation.tick(Input())
        Probe(simulation.world, Obstacles()).clear((ZERO, UPRIGHT), (ZERO, UPRIGHT))
        if pack and pack.scene.floorplan:
            load_footing()
        if own:
            own.tick(Input())
        if own and own.pack.installation.units:
            Sightlines(own.world).warm_up()
        if own and plugged:
            own.plugins.warm_up()


def _unused(pack: Pack | None) -> set[str]:
    """The modules of the kernels that `pack` has no need of."""
    mission = pack.mission if pack else None
    effects = mission.effects if mission else Effects()
    needs: dict[tuple[ModuleType, ...], object] = {
        _OF_A_SEQUENCE: pack and pack.sequence,
        (film, leak, tray, wetting): pack and pack.scene.fluid,
        (brushing, mount, sightline): pack and pack.installation.units,
        (footing,): pack and pack.scene.floorplan,
        (observation, cargo, resting, wield): pack and pack.procedure,
        (outside,): pack and pack.plugins,
        (errand, touching): mission,
        (ratchet,): pack and any(step.goal.kind == "turn" for step in pack.steps),
        (control, plant): mission and mission.station,
        (engine,): effects.engine,
        (seep,): effects.leak or effects.drips,
        (fasteners,): effects.wire or effects.pin,
    }
    return {module.__name__ for modules, met in needs.items() if not met for module in modules}


def check_reach(on_progress: OnProgress | None, pack: Pack) -> None:
    """Raises `FileProblems` for a waypoint that is out of reach. It compiles only the planner."""
    modules = {module.__name__ for module in _OF_A_SEQUENCE}
    with reporting(on_progress, [each for each in KERNELS if each.__module__ in modules]):
        Simulation(pack)


def reporting(on_progress: OnProgress | None, kernels: list[Any]) -> AbstractContextManager[Any]:
    reporter = _Reporter(on_progress, kernels)
    listening: AbstractContextManager[Any] = event.install_listener("numba:compile", reporter)
    return listening
