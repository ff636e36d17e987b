"""The scenes that `bench` knows: any pack, and those that it generates from a size and a seed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from drillbay.app.bench.scenes import crowds, liquid, room, solids
from drillbay.app.bench.scenes.scene import BenchScene
from drillbay.app.bench.scenes.tour import tour
from drillbay.errors import UnusableError
from drillbay.formats.loading import load_pack, load_source
from drillbay.formats.plugin import PluginParts

__all__ = ["GENERATED", "BenchScene", "load_scene"]


class Generated(NamedTuple):
    make: Callable[[int, int], BenchScene]
    counts: str
    """What its size is a number of."""
    usual: int
    greatest: int
    least: int = 1


GENERATED = {
    # Solids
    "bodies": Generated(solids.bodies, "bodies", 200, 4000),
    "resting": Generated(solids.resting, "bodies", 200, 4000),
    "pile": Generated(solids.pile, "bodies", 200, 4000),
    # Liquid
    "leak": Generated(liquid.leak, "particles", 10_000, 1_000_000),
    "film": Generated(liquid.film, "cells along a side", 256, 2048, 8),
    # Crowds of things that do not touch
    "flight": Generated(crowds.flight, "bodies", 1000, 4000),
    "interaction": Generated(crowds.interaction, "parts and as many zones", 1000, 1600, 16),
    "asleep": Generated(crowds.asleep, "sleeping bodies", 1000, 4000),
    "static": Generated(crowds.static, "fixed objects", 1000, 4000),
    # A full room
    "room": Generated(room.room, "particles", 10_000, 1_000_000),
}


def load_scene(
    name: str, size: int | None = None, seed: int = 0, plugins: Sequence[PluginParts] = ()
) -> BenchScene:
    if name not in GENERATED:
        if size is not None:
            raise UnusableError(f"--size is only for the scenes {', '.join(GENERATED)}.")
        pack = load_pack(name, (), plugins).pack
        return BenchScene(pack, seed=seed) if pack.steps else tour(pack, seed)
    scene = GENERATED[name]
    if size is not None and not scene.least <= size <= scene.greatest:
        raise UnusableError(
            f"--size {size} is out of range. The scene {name} takes {scene.least} to "
            f"{scene.greatest} {scene.counts}."
        )
    made = scene.make(size or scene.usual, seed)
    if not plugins:
        return made
    # A scene may be more than its source says, so only the plugins are taken from that.
    plugged = load_source(made.pack.source, plugins).pack
    return replace(made, pack=replace(made.pack, source=plugged.source, plugins=plugged.plugins))
