"""Which entity plays each part of a scene description."""

from dataclasses import dataclass, field
from typing import NamedTuple

from drillbay.formats.scene import Scene, Shape


class PlayerRows(NamedTuple):
    head: int
    hands: tuple[int, int]
    """Left, then right."""


@dataclass
class Cast:
    scene: Scene
    rows: dict[str, int] = field(default_factory=dict)
    """The row of every object, zone, panel, button and line. They share one space of ids."""
    ids: dict[int, str] = field(default_factory=dict)
    models: list[tuple[Shape, ...]] = field(default_factory=list)
    """What `Visual.model` indexes. Objects with equal shapes share a model. It only grows."""
    players: list[PlayerRows] = field(default_factory=list)
    """By seat."""
    seat: int = 0
    """Of the player at this machine. Nothing in a tick may depend on it, or on what follows."""
    head: int = -1
    hands: tuple[int, int] = (-1, -1)
