"""What a plugin declares, and what a pack asks of it. `drillbay.Plugin` fills it in."""

import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from drillbay.ecs import Component
from drillbay.errors import UnusableError

STAGES = ("input", "before_physics", "after_physics")
REPLACEABLE = ("grab", "motion", "snap", "recall", "hazard", "line")

Setting: TypeAlias = bool | int | float | str
Hook: TypeAlias = Callable[..., Any]

_OURS = Path(__file__).resolve().parents[1]


class PluginError(UnusableError):
    """A plugin's own code has failed, perhaps in the middle of a tick."""


class PluginStamp(NamedTuple):
    """How an attempt names a plugin that it needs."""

    name: str
    version: str
    digest: str
    """Of the file that made it, or "" if there is none."""


@dataclass
class PluginParts:
    stamp: PluginStamp
    settings: dict[str, Setting]
    """With their defaults."""
    components: dict[str, type[Component]] = field(default_factory=dict)
    systems: dict[str, tuple[str, Hook]] = field(default_factory=dict)
    """By name, each with its stage or the built-in system that it replaces."""
    goals: dict[str, type] = field(default_factory=dict)
    measures: dict[str, Hook] = field(default_factory=dict)
    setups: list[Hook] = field(default_factory=list)
    drawings: list[Hook] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.stamp.name

    @property
    def replaced(self) -> list[str]:
        return [place for place, _ in self.systems.values() if place in REPLACEABLE]


class Attachment(NamedTuple):
    """A plugin's component, as a pack gives it to an object or a zone."""

    owner: str
    kind: type[Component]
    values: Mapping[str, Any]
    links: Mapping[str, str]
    """The id that each `Link` column points to."""


@dataclass(frozen=True)
class Plugged:
    """A plugin as one pack uses it."""

    parts: PluginParts
    settings: Mapping[str, Setting]
    attachments: tuple[Attachment, ...]


def failure(plugin: str, error: BaseException) -> PluginError:
    """Names the last line outside drillbay and its libraries that `error` came through."""
    frames = traceback.extract_tb(error.__traceback__)
    outside = [
        frame
        for frame in frames
        if not (frame.filename.startswith("<") or Path(frame.filename).is_relative_to(_OURS))
    ]
    place = ""
    if isinstance(error, SyntaxError):
        place = f"{error.filename}:{error.lineno}: "
    elif outside:
        line = [frame for frame in outside if frame.filename == outside[0].filename][-1]
        place = f"{line.filename}:{line.lineno}: "
    return PluginError(f'{place}the plugin "{plugin}" failed: {type(error).__name__}: {error}')


def call(plugin: str, hook: Hook, *arguments: object) -> Any:
    try:
        return hook(*arguments)
    except (Exception, SystemExit) as error:
        raise failure(plugin, error) from error
