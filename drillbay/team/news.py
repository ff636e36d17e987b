"""What the host's network thread tells its simulation, in the order in which it happened."""

from dataclasses import dataclass
from typing import TypeAlias

from drillbay.formats.team import Team
from drillbay.team.link import Link
from drillbay.team.rows import Values


@dataclass(frozen=True)
class Begun:
    team: Team
    links: dict[int, Link]
    """Each guest's, by seat."""


@dataclass(frozen=True)
class Rejoined:
    seat: int
    link: Link


@dataclass(frozen=True)
class Left:
    seat: int


@dataclass(frozen=True)
class Moved:
    seat: int
    rows: Values


@dataclass(frozen=True)
class Differs:
    """It asks for a snapshot."""

    seat: int


@dataclass(frozen=True)
class Done:
    """Its input file has ended."""

    seat: int


News: TypeAlias = Begun | Rejoined | Left | Moved | Differs | Done
