"""Has the drawing's kernels ready before the first frame, and says so if they must compile."""

from drillbay.app.startup import progress_line
from drillbay.kernels.jit import KERNELS
from drillbay.render.kernels import (
    borne,
    engine,
    fittings,
    guidance,
    pools,
    sightlines,
    streams,
    teammates,
    waymarks,
)
from drillbay.render.renderer import Renderer
from drillbay.sim.simulation import Simulation
from drillbay.sim.warmup import reporting

_OF_A_LEAK = {pools.__name__, streams.__name__}


def load_drawing(renderer: Renderer, sim: Simulation) -> None:
    """`Renderer.load`, with a line of progress."""
    unused = set() if sim.pack.scene.fluid else _OF_A_LEAK
    unused = unused | (set() if sim.mission else {engine.__name__, guidance.__name__})
    unused = unused | (set() if sim.procedure else {sightlines.__name__, waymarks.__name__})
    unused = unused | (set() if sim.equipment else {borne.__name__})
    unused = unused | (set() if sim.pack.installation.units else {fittings.__name__})
    unused = unused | (set() if len(sim.team) > 1 else {teammates.__name__})
    kernels = [
        each
        for each in KERNELS
        if each.__module__.startswith("drillbay.render.") and each.__module__ not in unused
    ]
    with progress_line("the drawing") as show, reporting(show, kernels):
        renderer.load(sim)
