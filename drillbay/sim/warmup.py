"""Compiles every kernel, or loads it from the cache, before play begins."""

from collections.abc import Callable
from typing import Any

from numba.core import event

from drillbay.components.input import Input
from drillbay.formats.pack import Goal, Pack, Step
from drillbay.formats.scene import Scene
from drillbay.kernels.jit import KERNELS
from drillbay.kernels.rotation import UPRIGHT
from drillbay.kernels.vector import ZERO
from drillbay.sim.probe import Obstacles, Probe
from drillbay.sim.simulation import Simulation

OnProgress = Callable[[int, int, str], None]


class _Reporter(event.Listener):  # type: ignore[misc]
    def __init__(self, on_progress: OnProgress | None) -> None:
        self._on_progress = on_progress

    def on_start(self, compiling: Any) -> None:
        dispatcher = compiling.data["dispatcher"]
        if self._on_progress and dispatcher in KERNELS:
            done = sum(1 for kernel in KERNELS if kernel.signatures)
            self._on_progress(done, len(KERNELS), dispatcher.py_func.__name__)

    def on_end(self, compiling: Any) -> None:
        pass


def warm_up(on_progress: OnProgress | None = None) -> None:
    """Calls `on_progress(done, total, name)` before each kernel that really has to compile.

    Every system calls its kernel at every tick, with the same types whatever the scene holds. So
    one tick of an empty scene meets them all.
    """
    with event.install_listener("numba:compile", _Reporter(on_progress)):
        simulation = Simulation(Pack("empty", Scene(()), (Step("wait", Goal("quiz")),)))
        simulation.tick(Input())
        Probe(simulation.world, Obstacles()).clear((ZERO, UPRIGHT), (ZERO, UPRIGHT))
