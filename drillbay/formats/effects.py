"""What a mission's `world.fx` binds. A task is named by its key, or by "" where there is none."""

from dataclasses import dataclass

from drillbay.kernels.vector import Vec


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
class WireFx:
    object: str
    cut_task: str


@dataclass(frozen=True)
class PinFx:
    object: str
    task: str
    remove_task: str
    depth: Vec
    """How far it slides in, in the world."""


@dataclass(frozen=True)
class DripsFx:
    object: str
    after_task: str
    seconds: float
    offset: Vec
    """Where they hang, in the object's frame."""


@dataclass(frozen=True)
class PressureFx:
    """When the fuel line is under pressure, and when its joint is sound."""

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
    drips: DripsFx | None = None
    pressure: PressureFx = PressureFx()
    engine: EngineFx | None = None
    xray: XrayFx | None = None
