"""Leaks, catch trays and the film on the floor, as every pack format describes them."""

from dataclasses import dataclass

from drillbay.kernels.vector import ZERO, Vec

MILLILITRE = 1e-6
"""Cubic metres."""


@dataclass(frozen=True)
class LeakSpec:
    id: str
    at: str
    """The fitting, whose frame `outlet` and `velocity` are in."""
    outlet: Vec
    velocity: Vec
    """Of the jet as it leaves, at full flow."""
    flow: float = 5 * MILLILITRE
    """m^3/s."""
    parcel_rate: float = 960.0
    """Particles a second in the jet."""
    zone: str | None = None
    """Where the jet lands, and a tray belongs."""
    line: str | None = None
    """It sprays until this line is isolated."""
    isolated_by: str | None = None
    stopped_by: str | None = None
    repaired_by: str | None = None
    """The ids of the steps whose passing brings each stage."""
    engine: str | None = None
    """A toggle. While it is on, drops come twice as often."""
    hazards: tuple[str, ...] = ()
    """Safety zones that count only while it sprays."""


@dataclass(frozen=True)
class TraySpec:
    """The hollow of an object: a box or a cylinder that opens along its Y."""

    size: Vec
    """Width, depth and length."""
    floor: Vec = ZERO
    """The middle of its bottom, in the object's frame."""
    round: bool = False
    area: float | None = None
    """m^2 over which its volume is spread. Only a mission's catcher gives it, or is round."""


@dataclass(frozen=True)
class FilmSpec:
    centre: tuple[float, float] = (0.0, 0.0)
    size: float = 2.0
    """Of its square."""
    cells: int = 256
    """Along each side."""
    slope: tuple[float, float] = (0.01, 0.01)
    """How far the floor falls for each metre along x and z. Solids find it level."""
    thickness: float = 4e-4
    """At which surface tension holds a puddle's edge."""
    evaporation: float = 1e-7
    """m/s from every wet cell."""


@dataclass(frozen=True)
class FluidSpec:
    leaks: tuple[LeakSpec, ...]
    film: FilmSpec = FilmSpec()
    most_particles: int = 20_000
    unwetted: tuple[str, ...] = ()
    """The objects that liquid passes through."""
