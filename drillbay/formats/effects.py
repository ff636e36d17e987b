"""What a mission's `world.fx` binds. A task is named by its key, or by "" where there is none."""

from dataclasses import dataclass

from drillbay.formats.scene import Shape
from drillbay.kernels.rotation import Frame
from drillbay.kernels.vector import ZERO, Vec

LEAK, DRIPS = "@leak", "@drips"
"""The ids of their entities."""


@dataclass(frozen=True)
class NutFx:
    object: str
    axis: Vec
    """A unit vector in the world."""
    turns: float
    travel: float
    """Metres along `axis` that it backs off in those turns."""
    open_task: str
    torque_task: str


@dataclass(frozen=True)
class TailFx:
    """One of the pieces that fall from a wire when it is cut."""

    shape: Shape
    start: Frame
    end: Frame


@dataclass(frozen=True)
class WireFx:
    object: str
    cut_task: str
    tails: tuple[TailFx, ...] = ()


@dataclass(frozen=True)
class PinFx:
    object: str
    task: str
    remove_task: str
    depth: Vec
    """How far it slides in, in the world."""
    mouth: Vec = ZERO
    """Its position before it slides in."""
    zone: str = ""
    """That seats it there."""
    starts_in: bool = False


@dataclass(frozen=True)
class LeakFx:
    at: str
    outlet: Vec
    jet: Vec
    drop: Vec
    """In the world: where the jet leaves, its velocity, and that of the drops."""
    zone: str = ""


@dataclass(frozen=True)
class DripsFx:
    object: str
    after_task: str
    seconds: float
    offset: Vec
    """Where they hang, in the object's frame."""


@dataclass(frozen=True)
class PressureFx:
    """When the fuel line is under pressure, and when its joint is sound.

    It differs from the default in any pack that has a leak or says something of the pressure.
    """

    value: float = 0.72
    """What a gauge shows while it is, from 0 to 1."""
    isolated_flag: str = ""
    stop_task: str = ""
    repaired_task: str = ""
    pressurised_task: str = ""


@dataclass(frozen=True)
class EngineFx:
    control: str
    asset: str
    speed: float


@dataclass(frozen=True)
class XrayFx:
    show: str
    """The cutaway's asset."""
    hide: str
    """The asset that the cutaway replaces, and that X-ray makes glassy."""
    path: tuple[Vec, ...]


@dataclass(frozen=True)
class Effects:
    nut: NutFx | None = None
    wire: WireFx | None = None
    pin: PinFx | None = None
    leak: LeakFx | None = None
    drips: DripsFx | None = None
    pressure: PressureFx = PressureFx()
    engine: EngineFx | None = None
    xray: XrayFx | None = None
