"""What is timed: a scene, a pack or a recorded attempt, with an input for each tick."""

import hashlib
import os
from argparse import Namespace
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from typing import Any

from drillbay.app.bench.scenes import GENERATED, BenchScene, load_scene
from drillbay.app.bench.tenfold import TENFOLD
from drillbay.app.console import log
from drillbay.components.input import TICK_RATE, Input
from drillbay.errors import UnusableError
from drillbay.formats.loading import builtin_packs
from drillbay.formats.plugin_loading import load_plugins
from drillbay.records.attempt import SQLITE_MAGIC, Attempt, read_attempt
from drillbay.records.format import AUTOPILOT, Header
from drillbay.records.places import SUFFIX
from drillbay.records.reopening import pack_of


@dataclass(frozen=True)
class Subject:
    """What the command line names."""

    scene: BenchScene
    size: int | None = None
    """Of a generated scene."""
    attempt: Attempt | None = None

    @property
    def header(self) -> Header:
        if self.attempt:
            return self.attempt.header
        pack = self.scene.pack
        return Header(pack.id, pack.source, self.scene.seed, marks=(AUTOPILOT,))

    def identity(self) -> dict[str, Any]:
        """Equal for the same work, in any release and on any machine."""
        scene, source = self.scene, self.scene.pack.source
        digest = hashlib.sha256(repr((source.overrides, scene.seed, scene.difficulty)).encode())
        digest.update(source.text.encode(errors="replace"))
        for _, _, block in self.attempt.input_blocks if self.attempt else ():
            digest.update(block)
        kind = "attempt" if self.attempt else "pack" if self.size is None else "scene"
        return {
            "kind": kind,
            "size": self.size,
            "seed": scene.seed,
            "plugins": ", ".join(stamp.name for stamp in source.plugins) or None,
            "digest": digest.hexdigest()[:16],
        }


@dataclass(frozen=True)
class Workload:
    scene: BenchScene
    ticks: int
    inputs: Callable[[], Iterator[Input]]
    cut: bool = True
    """It ends at a time, and not with the autopilot."""
    stuck: str | None = None
    """Where and why the autopilot gave up, if it did."""


def subject_of(arguments: Namespace) -> Subject:
    name = next(iter(builtin_packs())) if arguments.scene is None else arguments.scene
    plugins = load_plugins(arguments.plugins)
    if name in GENERATED or name in builtin_packs() or not _is_attempt(Path(name)):
        _refuse_a_misspelt_scene(name)
        size = (arguments.size or GENERATED[name].usual) if name in GENERATED else None
        return Subject(load_scene(name, arguments.size, arguments.seed or 0, plugins), size)
    if arguments.size is not None or arguments.seed is not None:
        raise UnusableError(
            f"{name}: an attempt is played as it was recorded. Leave out --size and --seed."
        )
    attempt = read_attempt(Path(name))
    if attempt.header.team:
        raise UnusableError(
            f"{name}: this is a team's attempt, and only one player's can be timed. "
            f"Try `drillbay bench team:{attempt.header.pack_id}`."
        )
    header, seconds = attempt.header, attempt.ticks / TICK_RATE
    scene = BenchScene(pack_of(attempt, plugins, log), seconds, header.seed, script=attempt.inputs)
    return Subject(replace(scene, difficulty=header.difficulty), attempt=attempt)


def workload_of(scene: BenchScene, seconds: float | None = None) -> Workload:
    """`seconds` takes the place of the scene's own length, or cuts the autopilot short."""
    if scene.seconds is None:
        return _autopilot_workload(scene, None if seconds is None else round(seconds * TICK_RATE))
    ticks = round((scene.seconds if seconds is None else seconds) * TICK_RATE)
    return Workload(scene, ticks, lambda: islice(scene.inputs(), ticks))


def recorded_hash(attempt: Attempt, ticks: int) -> tuple[int, str] | None:
    """The last tick within `ticks` whose state hash the attempt holds, and that hash."""
    if attempt.result and ticks == attempt.ticks:
        return ticks, attempt.result["state_hash"]
    return max((each for each in attempt.checkpoints.items() if each[0] <= ticks), default=None)


def _autopilot_workload(scene: BenchScene, most: int | None) -> Workload:
    """It plays once beforehand, so that its planning disturbs no timed run."""
    from drillbay.autopilot.pilot import Autopilot

    sim = scene.simulation()
    pilot, rows = Autopilot(sim), list[Any]()
    while not sim.finished and len(rows) != most and (given := pilot.next()) is not None:
        sim.tick(given)
        rows.append(sim.input.values.copy())

    def inputs() -> Iterator[Input]:
        given = Input()
        for row in rows:
            given.values[:] = row
            yield given

    stuck = None if pilot.stuck is None else f'"{pilot.stuck.step}": {pilot.stuck.reason}'
    return Workload(scene, len(rows), inputs, len(rows) == most, stuck)


def _is_attempt(path: Path) -> bool:
    if path.suffix.lower() == SUFFIX:
        return True
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(len(SQLITE_MAGIC)) == SQLITE_MAGIC
    except (OSError, ValueError):  # The reader of packs says what is wrong.
        return False


def _refuse_a_misspelt_scene(name: str) -> None:
    scenes = [*GENERATED, *TENFOLD]
    near = get_close_matches(name.lower(), [*scenes, *builtin_packs()], n=1)
    if near and near[0] in scenes and name not in GENERATED and not os.path.lexists(name):
        raise UnusableError(
            f'{name}: there is no such scene, pack or file. Did you mean "{near[0]}"? '
            "`drillbay bench --list` names the scenes."
        )
