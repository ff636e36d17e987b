"""One sitting at a display, or at none: opens it, plays attempt after attempt, and closes it."""

from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

from drillbay.app.collector import clear_last_attempt, settle_memory
from drillbay.app.console import log
from drillbay.app.displays import Viewing, open_display
from drillbay.app.interrupts import Stopper, on_interrupt
from drillbay.app.loop import FrameLoop, Stage, VirtualStage
from drillbay.app.narration import describe, narrate
from drillbay.app.outputs import check_output, replacing
from drillbay.app.playthrough import Playthrough
from drillbay.app.reply import Reply
from drillbay.app.sequences import sequence_trouble
from drillbay.app.startup import load_kernels
from drillbay.app.timing.timeline import Timeline
from drillbay.devices.display import Display
from drillbay.errors import DeviceError, DrillbayError, UnusableError
from drillbay.formats.pack import Pack
from drillbay.formats.plugin import PluginError
from drillbay.sim.simulation import Simulation

if TYPE_CHECKING:
    from PIL import Image

    from drillbay.app.display_stage import DisplayStage
    from drillbay.app.screenshot import Camera

_PICTURE_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG"}

_Played = TypeVar("_Played", bound=Playthrough)
_Begun = TypeVar("_Begun", bound=Playthrough, covariant=True)


class Plan(Protocol[_Begun]):
    """What a command wants played."""

    pack: Pack

    def simulation(self) -> Simulation: ...

    def begin(self, sim: Simulation, trainee: str | None, *, watched: bool) -> _Begun:
        """`trainee` is None for the first attempt, and for later ones is what the menu gave."""


@dataclass(frozen=True)
class Ending(Generic[_Played]):
    last: _Played
    display: str
    interrupted: bool
    error: DrillbayError | None
    """What went wrong once play had begun. The result still stands."""

    def reply(self) -> Reply:
        reply = result_of(self.last)
        reply = replace(reply, data={**reply.data, "display": self.display})
        return reply.failing(str(self.error), self.error.exit_code) if self.error else reply


def result_of(playthrough: Playthrough) -> Reply:
    path = playthrough.path and str(playthrough.path)
    data = {**playthrough.header.describe(), "attempt": path, **playthrough.summary()}
    trouble = sequence_trouble(data["sequence"]) if "sequence" in data else None
    text = describe(data, playthrough.header.language)
    return Reply(data, f"{text}\n{trouble}" if trouble else text)


def check_screenshot(path: Path | None, *in_use: Path | None) -> None:
    if path is not None:
        check_output(path, in_use)
        if path.suffix.lower() not in _PICTURE_FORMATS:
            raise UnusableError(f"{path}: a screenshot's name must end in .png or .jpg. Rename it.")


def sit(
    plan: Plan[_Played], viewing: Viewing, teardown: ExitStack, seconds: float | None = None
) -> Ending[_Played]:
    """The devices close with `teardown`. Report the result first: SteamVR can end the process."""
    load_kernels(plan.pack)
    sim = plan.simulation()
    stopper = Stopper()
    teardown.enter_context(on_interrupt(stopper.ask))
    display = open_display(viewing, lambda: sim)
    timeline = _live_figures(teardown) if viewing.overlay and display else None
    if viewing.overlay and not display:
        log("There is no overlay without a display. `drillbay bench` gives its figures.")
    shown = display and _stage_on(display, viewing, timeline, teardown)
    camera = _camera(viewing, teardown) if viewing.screenshot and not shown else None
    stage: Stage = shown or VirtualStage(viewing.headless_hz)

    stopper.patient = True
    playthrough = plan.begin(sim, None, watched=stage.watched)
    teardown.callback(lambda: playthrough.close(whole=False))
    loop = FrameLoop(
        stage,
        playthrough,
        seconds=seconds,
        on_event=narrate,
        stopped=stopper.asked,
        after_step=timeline.stepped if timeline else None,
    )
    settle_memory()
    error = None
    try:
        while (trainee := loop.run()) is not None:
            playthrough.close()
            log(result_of(playthrough).text)
            sim = plan.simulation()
            playthrough = plan.begin(sim, trainee, watched=stage.watched)
            loop.load(playthrough)
            clear_last_attempt()
        playthrough.close()
        if camera and viewing.screenshot:
            _save(camera.photograph(sim, playthrough.header), viewing.screenshot)
        elif shown and viewing.screenshot:
            _save(shown.last_picture(), viewing.screenshot)
    except PluginError:
        raise  # It stopped within a tick, so there is no result. The attempt is kept, cut short.
    except DrillbayError as caught:
        error = caught
        playthrough.close()
    if timeline:
        sim.time_systems(None)
    return Ending(playthrough, display.kind if display else "headless", stopper.asked(), error)


def _live_figures(teardown: ExitStack) -> Timeline:
    timeline = Timeline(bounded=True)
    teardown.enter_context(timeline.noting_pauses())
    return timeline


def _stage_on(
    display: Display, viewing: Viewing, timeline: Timeline | None, teardown: ExitStack
) -> "DisplayStage":
    teardown.callback(display.close)
    from drillbay.app.display_stage import DisplayStage
    from drillbay.app.timing.stage import TimedStage

    on = display, viewing.samples(display), viewing.audio_device
    stage = TimedStage(*on, timeline, overlay=True) if timeline else DisplayStage(*on)
    teardown.callback(stage.close)
    return stage


def _camera(viewing: Viewing, teardown: ExitStack) -> "Camera":
    from drillbay.app.screenshot import Camera

    camera = Camera(viewing.window, viewing.samples())
    teardown.callback(camera.close)
    return camera


def _save(image: "Image.Image | None", path: Path) -> None:
    if image is None:
        raise DeviceError(
            f"{path}: the run ended before the display showed a frame, so there is no screenshot. "
            "Put the headset on, or keep the window in view."
        )
    with replacing(path) as file:
        image.save(file, _PICTURE_FORMATS[path.suffix.lower()])
