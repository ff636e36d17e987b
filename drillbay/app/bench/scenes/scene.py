"""What a benchmark runs. `drillbay bench`, the peers and the tests share each scene."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import repeat
from typing import Any

from drillbay.app.playthrough import Idle
from drillbay.components.input import Input
from drillbay.formats.loading import load_source
from drillbay.formats.mission import Difficulty
from drillbay.formats.pack import Pack, PackSource
from drillbay.sim.simulation import Simulation


@dataclass(frozen=True)
class BenchScene:
    pack: Pack
    seconds: float | None = None
    """How long it is timed for. Without it, the autopilot plays to the end."""
    seed: int = 0
    prepare: Callable[[Simulation], None] | None = None
    """Brings a new simulation to where timing starts, such as a settled pile or a wet floor."""
    script: Callable[[], Iterator[Input]] | None = None
    """An input for each tick, without end. Without it, the trainee stands idle."""
    difficulty: Difficulty = "guided"

    def simulation(self) -> Simulation:
        sim = Simulation(self.pack, self.seed, self.difficulty)
        if self.prepare:
            self.prepare(sim)
        return sim

    def inputs(self) -> Iterator[Input]:
        return self.script() if self.script else repeat(Idle(self.pack.scene).next())


def pack_of(name: str, watched: str, **keys: Any) -> Pack:
    """A schema-1 pack whose one step waits for a poke at `watched`, so that it does not end."""
    steps = [{"instruction": "Watch.", "goal": {"type": "poke", "target": watched}}]
    text = json.dumps({"schema": 1, "id": name, **keys, "steps": steps})
    return load_source(PackSource(name, text)).pack
