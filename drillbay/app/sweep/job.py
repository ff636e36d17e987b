"""One run of a sweep, as a worker does it, perhaps on a computer that has none of its files."""

import hashlib
import tempfile
import threading
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from drillbay import __version__
from drillbay.app.commands.run import RunPlan
from drillbay.app.loop import FrameLoop, VirtualStage
from drillbay.app.sweep.grid import Point
from drillbay.components.input import TICK_RATE
from drillbay.errors import DrillbayError
from drillbay.formats.loading import load_source
from drillbay.formats.mission import Difficulty
from drillbay.formats.overrides import path_of
from drillbay.formats.pack import PackSource
from drillbay.formats.plugin_loading import load_plugins
from drillbay.records.format import Header
from drillbay.sim.simulation import SOLVER

Row: TypeAlias = dict[str, Any]

_COUNTED = {
    "stepPassed": "steps_passed",
    "stepFailed": "steps_failed",
    "sequenceError": "sequence_errors",
    "toolError": "tool_errors",
    "safetyViolation": "safety_violations",
}
_HEADLESS_HZ = 10.0  # Any rate gives the same hash, and this one has little overhead.
_one_at_a_time = threading.Lock()
"""esper's current world belongs to the whole process, and a Dask worker may have many threads."""


class Carried(NamedTuple):
    """A file that travels with the sweep."""

    path: str
    content: bytes

    def placed_in(self, folder: Path) -> Path:
        """The original where it is at hand, since a plugin may read what lies beside it."""
        with suppress(OSError):
            if Path(self.path).read_bytes() == self.content:
                return Path(self.path)
        folder.mkdir()
        copy = folder / Path(self.path.replace("\\", "/")).name
        copy.write_bytes(self.content)
        return copy


@dataclass(frozen=True)
class Study:
    """What all the runs share."""

    source: PackSource
    plugins: tuple[Carried | str, ...]
    """Files, and the names of installed ones."""
    input: Carried | None
    autopilot: bool
    seconds: float | None
    difficulty: Difficulty
    columns: tuple[str, ...]

    def key(self, point: Point) -> str:
        """Equal for two runs that must give the same row."""
        return hashlib.sha256(repr((self._digest, *point)).encode()).hexdigest()[:24]

    @cached_property
    def _digest(self) -> str:
        source, script = self.source, self.input and self.input.content
        pack = source.text, source.overrides, [tuple(stamp) for stamp in source.plugins]
        models = [(name, hashlib.sha256(content).digest()) for name, content in source.files]
        rest = self.autopilot, self.seconds, self.difficulty, self.columns
        return hashlib.sha256(repr((edition(), pack, script, rest, *models)).encode()).hexdigest()


def edition() -> str:
    return f"drillbay {__version__} with solver {SOLVER}"


def crashed(cause: str) -> Row:
    return {"status": "crashed", "error": cause}


def play(study: Study, point: Point) -> Row:
    """Whatever goes wrong with the run is in its row."""
    try:
        with _one_at_a_time, tempfile.TemporaryDirectory(prefix="drillbay-sweep-") as folder:
            return _play(study, point, Path(folder))
    except DrillbayError as error:
        return {"status": "error", "error": str(error)}
    except (Exception, SystemExit) as error:
        return crashed(f"{type(error).__name__}: {error}")


def _play(study: Study, point: Point, folder: Path) -> Row:
    plugins = load_plugins(
        each if isinstance(each, str) else str(each.placed_in(folder / str(number)))
        for number, each in enumerate(study.plugins)
    )
    source = replace(study.source, overrides=study.source.overrides + point.overrides)
    pack = load_source(source, plugins).pack
    plan = RunPlan(
        pack,
        Header(pack.id, pack.source, point.seed, study.difficulty),
        autopilot=study.autopilot,
        input_path=study.input.placed_in(folder / "input") if study.input else None,
        idle=True,
    )
    trial = plan.begin(plan.simulation(), None, watched=False)
    FrameLoop(VirtualStage(_HEADLESS_HZ), trial, seconds=study.seconds).run()
    row = _row(trial.summary(), study.columns)
    return row | {"status": "stuck", "error": str(plan.stuck)} if plan.stuck else row


def _row(result: Mapping[str, Any], columns: tuple[str, ...]) -> Row:
    counts = Counter(event["type"] for event in result["events"])
    row = {"status": "ok", "outcome": result["outcome"], "score": result["score"]}
    row |= {"ticks": result["ticks"], "seconds": round(result["ticks"] / TICK_RATE, 4)}
    row |= {name: counts[kind] for kind, name in _COUNTED.items()}
    for key in ("score_parts", "fluid", "reached_floor_ml"):
        row |= _flat(key, result[key]) if key in result else {}
    row |= result.get("measures", {})
    for column in columns:
        row |= _flat(column, _at(result, path_of(column)))
    return row | {"state_hash": result["state_hash"]}


def _at(value: Any, path: list[str]) -> Any:
    """None where the path leads nowhere. An id may hold dots."""
    if not path:
        return value
    members = _members(value)
    for steps in range(len(path), 0, -1):
        if (key := ".".join(path[:steps])) in members:
            return _at(members[key], path[steps:])
    return None


def _flat(name: str, value: Any) -> Row:
    if not isinstance(value, Mapping | list):
        return {name: value}
    parts = (_flat(f"{name}.{key}", member) for key, member in _members(value).items())
    return {key: member for part in parts for key, member in part.items()}


def _members(value: Any) -> Mapping[str, Any]:
    if isinstance(value, list):
        return {str(index): member for index, member in enumerate(value)}
    return value if isinstance(value, Mapping) else {}
