"""Chooses and opens a display. Each is imported only once it is wanted."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Literal

from drillbay.app.console import log
from drillbay.app.probes import is_software
from drillbay.devices.comfort import Comfort
from drillbay.devices.display import Display
from drillbay.errors import DeviceError
from drillbay.formats.scene import Scene
from drillbay.sim.simulation import Simulation

_USUAL_MSAA, _HEADLESS_HZ = 4, 90.0


@dataclass(frozen=True)
class Viewing:
    """The display flags of `run`, `replay` and `bench`."""

    display: Literal["vr", "desktop", "headless"] | None = "headless"
    hz: float | None = None
    render_scale: float = 1.0
    msaa: int | None = None
    mirror: bool = True
    audio_device: str | None = None
    window: tuple[int, int] = (1280, 800)
    screenshot: Path | None = None
    overlay: bool = False
    reduced_motion: bool = False
    teleport_only: bool = False
    smooth_turn: bool = False
    vignette: bool = True

    @property
    def headless_hz(self) -> float:
        return self.hz or _HEADLESS_HZ

    def samples(self, display: Display | None = None) -> int:
        """MSAA for a display, or with none for a still picture."""
        if self.msaa is None and display and is_software(name := display.gl.info["GL_RENDERER"]):
            log(f"{name} draws with no GPU, so frames will be slow. MSAA is off, unless --msaa.")
            return 1
        return self.msaa or _USUAL_MSAA

    @staticmethod
    def of(arguments: Namespace) -> "Viewing":
        given = vars(arguments)
        return Viewing(**{f.name: given[f.name] for f in fields(Viewing) if f.name in given})


def open_display(
    viewing: Viewing, current: Callable[[], Simulation], *, wait: bool = True
) -> Display | None:
    """None is headless. A named display is the only one tried, and may be waited for."""
    if viewing.display == "headless":
        return None
    if viewing.display == "vr":
        return _headset(viewing, current, wait=wait)
    if viewing.display == "desktop":
        return _desktop(viewing, current)
    try:
        display = _headset(viewing, current, wait=False)
        log("Using the headset, since one is connected.")
        return display
    except DeviceError as error:
        log(f"Not using a headset. {error}")
    try:
        display = _desktop(viewing, current)
        log("Using a window, since there is no headset.")
        return display
    except DeviceError as error:
        log(f"Not using a window. {error}")
    log("Running headless, since there is neither a headset nor a window.")
    return None


def change_scene(display: Display, scene: Scene) -> None:
    """A window follows the simulation that it is given. A headset has to be told."""
    if display.kind == "vr":
        from drillbay.devices.headset import Headset

        if isinstance(display, Headset):
            display.change_scene(scene)


def _headset(viewing: Viewing, current: Callable[[], Simulation], *, wait: bool) -> Display:
    from drillbay.devices.headset import Headset, HeadsetOptions

    options = HeadsetOptions(
        refresh_rate=viewing.hz,
        render_scale=viewing.render_scale,
        mirror=viewing.mirror,
        wait=wait,
        comfort=Comfort(viewing.teleport_only, viewing.smooth_turn, viewing.vignette),
    )
    return Headset(current().pack.scene, options, log)


def _desktop(viewing: Viewing, current: Callable[[], Simulation]) -> Display:
    from drillbay.devices.desktop import Desktop

    return Desktop(current, viewing.window)
