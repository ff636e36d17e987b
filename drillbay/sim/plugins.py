"""Runs a pack's plugins inside one simulation."""

import math
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from drillbay import ecs
from drillbay.components.body import Body
from drillbay.components.fluid import PARTICLES
from drillbay.components.grab import Grip
from drillbay.components.pose import Pose
from drillbay.components.vessel import Vessel
from drillbay.ecs import System
from drillbay.errors import UnusableError
from drillbay.formats.pack import Goal
from drillbay.formats.plugin import Hook, Plugged, PluginError, call
from drillbay.kernels.hand import sanitise
from drillbay.kernels.jit import NONE
from drillbay.kernels.outside import LARGEST, all_tame, notice_writes
from drillbay.sim.open_world import Insides, Moment, World
from drillbay.sim.promised import MOVING_PARTICLE_COLUMNS

States = dict[str, tuple[NDArray[np.int64], NDArray[np.void]]]
"""For each plugin's component, the rows that have it and their records."""


class Plugins:
    def __init__(self, plugged: Sequence[Plugged], insides: Insides) -> None:
        self._plugged, self._in = {each.parts.name: each for each in plugged}, insides
        self._looking = {name: self._world(name, "looking") for name in self._plugged}
        self.components = {
            name: kind for each in plugged for name, kind in each.parts.components.items()
        }
        self.drawings = [
            partial(call, name, hook, self._looking[name])
            for name, each in self._plugged.items()
            for hook in each.parts.drawings
        ]
        """Each takes a canvas."""

    def set_up(self) -> None:
        for name, each in self._plugged.items():
            world = self._world(name, "between ticks")
            for owner, kind, values, links in each.attachments:
                rows = {column: world.row(id) for column, id in links.items()}
                world.add(owner, kind, **values, **rows)
            for hook in each.parts.setups:
                call(name, hook, world)
                self._check(name, hook)

    def warm_up(self) -> None:
        """Compiles what a plugin may first need in the middle of play. Each call does nothing."""
        self.take_up_writes()
        world = World(self._in, {}, "in a tick")
        world.grab("left", world.head)
        world.release("left")
        world.snap(world.head, world.head)

    def systems(self, place: str) -> list[tuple[str, System]]:
        """Those of one stage, or the one that replaces the built-in system of that name."""
        return [
            (f"{plugin}.{name}", partial(self._system, plugin, hook, place))
            for plugin, each in self._plugged.items()
            for name, (wanted, hook) in each.parts.systems.items()
            if wanted == place
        ]

    def looking(self, plugin: str) -> World:
        return self._looking[plugin]

    def met(self, goal: Goal) -> bool:
        return bool(call(goal.plugin, lambda: bool(goal.custom.met(self._looking[goal.plugin]))))

    def measures(self) -> dict[str, float | None]:
        return {
            f"{plugin}.{name}": _measured(plugin, hook, self._looking[plugin])
            for plugin, each in self._plugged.items()
            for name, hook in each.parts.measures.items()
        }

    def states(self) -> States:
        world = self._in.world
        rows = {name: world.rows(kind) for name, kind in self.components.items()}
        return {name: (at, world.table(self.components[name])[at]) for name, at in rows.items()}

    def take_up_writes(self) -> None:
        """Makes what was written from outside take effect, and refuses what no kernel could use."""
        world = self._in.world
        tables = world.tables(Pose, Body, Grip, Vessel)
        row = notice_writes(world.rows(Pose), world.rows(Grip), *tables)
        if row != NONE:
            name = self._in.cast.ids.get(row)
            raise UnusableError(
                f"{'a hand or the head' if name is None else repr(name)} was given an unusable "
                f"value. Keep positions and speeds within {LARGEST:g}, orientations of length 1, "
                "masses and inertias above 0, and links to rows that exist. Change what a hand "
                "holds only with world.grab and world.release."
            )
        if self._in.cast.scene.fluid:
            for column in MOVING_PARTICLE_COLUMNS:
                if not all_tame(world.swarm(PARTICLES)[column]):
                    raise UnusableError(f"a particle's {column} is not within {LARGEST:g}.")

    def _world(self, plugin: str, moment: Moment) -> World:
        return World(self._in, self._plugged[plugin].settings, moment)

    def _system(
        self, plugin: str, hook: Hook, place: str, _: ecs.World, dt: float
    ) -> Callable[[], object]:
        world, given = self._world(plugin, "in a tick"), self._in.input

        def step() -> None:
            call(plugin, hook, world, dt)
            if place == "input":
                sanitise(given.values, given.values, given.player_record, given.hand_records)
            self._check(plugin, hook)

        return step

    def _check(self, plugin: str, hook: Hook) -> None:
        try:
            self.take_up_writes()
        except UnusableError as error:
            raise PluginError(f'the plugin "{plugin}" failed in {hook.__name__}: {error}') from None


def _measured(plugin: str, hook: Hook, world: World) -> float | None:
    """One that fails must not cost the trainee their result."""

    def number() -> float | None:
        value: Any = hook(world)
        return None if value is None or not math.isfinite(value) else float(value)

    try:
        return cast(float | None, call(plugin, number))
    except PluginError as error:
        warnings.warn(f"{error}. Its measure {hook.__name__} is left empty.", stacklevel=1)
        return None
