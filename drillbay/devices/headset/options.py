"""What the user can choose about a headset run."""

import math
from dataclasses import dataclass, field

from drillbay.devices.comfort import Comfort
from drillbay.errors import UnusableError

RENDER_SCALES = (0.1, 2.0)


@dataclass(frozen=True)
class HeadsetOptions:
    refresh_rate: float | None = None
    """In Hz. The nearest that the headset offers is taken. None leaves the runtime's choice."""
    render_scale: float = 1.0
    """Times the runtime's recommended width and height of an eye."""
    mirror: bool = True
    wait: bool = True
    """For a headset that is not there at the start. One that is lost later is always awaited."""
    comfort: Comfort = field(default_factory=Comfort)

    def __post_init__(self) -> None:
        low, high = RENDER_SCALES
        if not low <= self.render_scale <= high:
            raise UnusableError(
                f"The render scale is {self.render_scale:g}. Give one from {low:g} to {high:g}."
            )
        if self.refresh_rate is not None and not 0.0 < self.refresh_rate < math.inf:
            raise UnusableError(
                f"The refresh rate is {self.refresh_rate:g}. Give one in Hz, such as 72 or 90."
            )
