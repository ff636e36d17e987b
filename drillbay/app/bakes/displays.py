"""The last gate of a bake: how it is displayed must not change its physics."""

from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from drillbay.app.console import log
from drillbay.app.loop import FrameLoop, VirtualStage
from drillbay.components.input import Input
from drillbay.errors import DeviceError
from drillbay.formats.pack import Pack
from drillbay.formats.scene import Shape
from drillbay.records.bake.assembly import none_of
from drillbay.records.format import Header
from drillbay.scenario.events import Event
from drillbay.sim.simulation import Simulation

if TYPE_CHECKING:
    from drillbay.app.screenshot import Camera

_DISPLAY_RATES, _RESTYLED_RATE = (72.0, 144.0), 90.0
_PICTURE, _MSAA = (96, 64), 2
_DRAWN_STATES = ("seal", "free_flight", "settle")


class _Unattended:
    """A sequence as the frame loop drives it, to its own end whatever the steps ask."""

    def __init__(self, pack: Pack, seed: int) -> None:
        self.sim, self.header = Simulation(pack, seed), Header(pack.id, pack.source, seed)
        self.path: Path | None = None
        self.live = self.over = False
        self._nobody = Input()

    def step(self, given: Input) -> None:
        self.sim.tick(self._nobody)
        self.over = self.sim.progress.robot_status != "running"

    def rest(self) -> None:
        """It writes nothing."""

    def close(self, *, whole: bool = True) -> None:
        """It holds nothing open."""

    def summary(self) -> dict[str, Any]:
        return self.sim.summary()


def display_checks(pack: Pack, seed: int, state_hash: str) -> list[dict[str, Any]]:
    """`state_hash` is that of a run at 240 Hz that had no frames."""
    altered = sum(_played(pack, seed, hz, None) != state_hash for hz in _DISPLAY_RATES)
    with ExitStack() as teardown:
        restyled = _played(_restyled(pack), seed, _RESTYLED_RATE, _camera(teardown))
    return [
        none_of("display_rates_that_alter_it", altered) | {"display_hz": list(_DISPLAY_RATES)},
        none_of("render_settings_that_alter_it", int(restyled != state_hash)),
    ]


def _played(pack: Pack, seed: int, hz: float, camera: "Camera | None") -> str:
    run = _Unattended(pack, seed)

    def draw(event: Event) -> None:
        if camera and event.type == "stateEntered" and event.fields["state"] in _DRAWN_STATES:
            camera.photograph(run.sim, run.header)

    FrameLoop(VirtualStage(hz), run, on_event=draw).run()
    return run.sim.state_hash()


def _camera(teardown: ExitStack) -> "Camera | None":
    from drillbay.app.screenshot import Camera

    try:
        camera = Camera(_PICTURE, _MSAA)
    except DeviceError:
        log("There is no OpenGL, so other lighting and materials are tried without drawing them.")
        return None
    teardown.callback(camera.close)
    return camera


def _restyled(pack: Pack) -> Pack:
    """Shapes that were alike stay so, and others apart: the state holds each model's number."""

    def repainted(shape: Shape) -> Shape:
        old = shape.material
        new = replace(old, color=old.color[::-1], metal=old.rough, rough=old.metal)
        return replace(shape, material=new)

    objects = (replace(s, shapes=tuple(map(repainted, s.shapes))) for s in pack.scene.objects)
    lighting = 0.5 * pack.scene.lighting + 0.1
    return replace(pack, scene=replace(pack.scene, objects=tuple(objects), lighting=lighting))
