"""A robot's sampling sequence: collect, seal, throw, catch and store. It is in pack coordinates."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias, get_args

from drillbay.kernels.rotation import UPRIGHT, Quat
from drillbay.kernels.vector import Vec, X

State: TypeAlias = Literal[
    "approach",
    "collect",
    "seal",
    "withdraw",
    "release",
    "free_flight",
    "capture",
    "settle",
    "store",
    "miss",
    "complete",
]
STATES: tuple[State, ...] = get_args(State)


@dataclass(frozen=True)
class Waypoint:
    """Where the arm brings the vessel to rest, in a straight line from the last one."""

    position: Vec
    orientation: Quat = UPRIGHT
    seconds: float = 1.0
    where: str = field(default="", compare=False)
    """Its place in the file, for a message."""


@dataclass(frozen=True)
class ThrowSpec:
    apex: float = 0.15
    """Metres above the release."""
    range: float = 0.04
    """Metres travelled by the return to the release height."""
    direction: Vec = X
    """Of that travel. Only its level part counts."""
    tolerance: float = 0.002
    """Metres by which the measured apex and range may differ."""
    stroke: float = 0.25
    """Seconds from rest to the release."""
    brake: float = 0.125
    """Seconds in which the gripper then stops, and in which it gathers speed for the catch."""
    where: str = field(default="", compare=False)


@dataclass(frozen=True)
class CatchSpec:
    drop: float = 0.03
    """Metres below the release at which the fingers should meet the vessel."""
    match: float = 0.85
    """The share of the vessel's velocity that the gripper has then."""
    brake: float = 0.25
    """Seconds in which it comes to rest afterwards."""
    window: float = 0.1
    """Seconds after the planned touch at which the catch is given up."""
    max_speed: float = 0.4
    """m/s between finger and vessel as they meet."""
    max_impulse: float = 0.05
    """N s that the vessel takes until it stops slipping."""
    delay: float = 0.0
    """A fault: seconds by which the fingers close late."""
    friction: float | None = None
    """A fault: the fingers' friction from the release on."""


@dataclass(frozen=True)
class SequenceSpec:
    fingers: tuple[str, str]
    """A motorised slider, which closes toward its upper limit, and its follower."""
    arm: tuple[str, ...]
    """The joints from the mount to the fingers' parent."""
    vessel: str
    """It starts between the fingers."""
    patch: str
    rack: str
    retainers: tuple[str, ...]
    """What presses on the stored vessel, to keep it in the rack."""
    sample_mass: float
    """Kilograms at least."""
    approach: tuple[Waypoint, ...]
    collect: tuple[Waypoint, ...]
    seal: tuple[Waypoint, ...]
    withdraw: tuple[Waypoint, ...]
    """The throw's stroke starts from the last of these."""
    store: tuple[Waypoint, ...]
    retreat: tuple[Waypoint, ...]
    """Where the vessel would be if the open gripper still had it."""
    throw: ThrowSpec = ThrowSpec()
    catch: CatchSpec = CatchSpec()
    clearance: float = 0.003
    """Metres that a planned path keeps from all that it is not meant to touch."""
