"""One sitting at a display, or at none: opens it, plays attempt after attempt, and closes it."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

from drillbay.app.collector import clear_last_attempt, settle_memory
from drillbay.app.console import log
from drillbay.app.displays import Viewing, change_scene, open_display
from drillbay.app.interrupts import Stopper, on_interrupt
from drillbay.app.loop import FrameLoop, Stage, VirtualStage
from drillbay.app.narration import describe, narrate
from drillbay.app.outputs import check_output, replacing
from drillbay.app.playthrough import Playthrough
from drillbay.app.reply import JUDGED_AGAINST, Reply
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
    from drillbay.autopilot.pilot import Stuck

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

    def judged(self, failure: Exception | None, stuck: "Stuck | None") -> Reply:
        """The reply, failing if a record is incomplete for `failure`, or the autopilot is stuck."""
        reply = self.reply()
        if failure:
            if not isinstance(failure, DrillbayError):
                raise failure
            return reply.failing(str(failure), failure.exit_code)
        if reply.error or not stuck:
            return reply
        return Reply({**reply.data, "stuck": asdict(stuck)}, reply.text, str(stuck), JUDGED_AGAINST)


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
    plan: Plan[_Played],
    viewing: Viewing,
    teardown: ExitStack,
    seconds: float | None = None,
    loop: Callable[..., FrameLoop] = FrameLoop,
) -> Ending[_Played]:
    load_kernels(plan.pack)
    sitting = Sitting(plan, viewing, teardown, seconds, loop=loop)
    return sitting.end_after(sitting.play)


class Sitting(Generic[_Played]):
    """The devices close with `teardown`. Report the result first: SteamVR can end the process."""

    def __init__(
        self,
        plan: Plan[_Played],
        viewing: Viewing,
        teardown: ExitStack,
        seconds: float | None,
        interrupt: Callable[[], bool] | None = None,
        loop: Callable[..., FrameLoop] = FrameLoop,
    ) -> None:
        """The pack's kernels must be loaded. While `interrupt` holds, `play` returns.

        `loop` takes the arguments of `FrameLoop`.
        """
        self._plan, self._viewing, self._seconds, self._make_loop = plan, viewing, seconds, loop
        self._sim, self._stopper, self._interrupt = plan.simulation(), Stopper(), interrupt
        teardown.enter_context(on_interrupt(self._stopper.ask))
        self.display = display = open_display(viewing, lambda: self._sim)
        self._timeline = _live_figures(teardown) if viewing.overlay and display else None
        if viewing.overlay and not display:
            log("There is no overlay without a display. `drillbay bench` gives its figures.")
        self.shown = _stage_on(display, viewing, self._timeline, teardown) if display else None
        self._optics = teardown.enter_context(ExitStack())
        self._camera = self._new_camera()
        self._stage: Stage = self.shown or VirtualStage(viewing.headless_hz)

        self._stopper.patient = True
        self.playthrough = plan.begin(self._sim, None, watched=self._stage.watched)
        teardown.callback(lambda: self.playthrough.close(whole=False))
        self._loop = self._new_loop()
        settle_memory()

    @property
    def over(self) -> bool:
        """Nothing more is to be played. Headless, `seconds` ends only one pack's turn."""
        timed_out = self._stage.watched and self._loop.out_of_time
        return self._stopper.asked() or self._stage.closed or timed_out

    def play(self) -> None:
        """Plays to the end or to an interruption, through the attempts that the menus begin."""
        while (trainee := self._loop.run()) is not None:
            self.playthrough.close()
            log(result_of(self.playthrough).text)
            self._begin(self._plan.simulation(), trainee)

    def stay(self) -> None:
        """After a script's end: a display goes on showing it, and a headless picture is taken."""
        self._loop.stays = True
        if self._camera:
            self._save_picture()

    def stop(self) -> None:
        self._stopper.ask()

    def change_plan(self, plan: Plan[_Played], sim: Simulation) -> None:
        """Begins an attempt at another pack, on the same display and from the same place."""
        self.playthrough.close()
        self._plan = plan
        if self.shown and self.display:
            self.shown.forget_pack()
            change_scene(self.display, plan.pack.scene)
        self._camera = self._new_camera()
        self._begin(sim, self.playthrough.header.trainee)
        if not self.display:
            self._loop = self._new_loop()

    def end_after(self, play: Callable[[], None]) -> Ending[_Played]:
        error = None
        try:
            play()
            self.playthrough.close()
            self._save_picture()
        except PluginError:
            raise  # It stopped within a tick, with no result. The attempt is kept, cut short.
        except DrillbayError as caught:
            error = caught
            self.playthrough.close()
        if self._timeline:
            self._sim.time_systems(None)
        kind = self.display.kind if self.display else "headless"
        return Ending(self.playthrough, kind, self._stopper.asked(), error)

    def _new_loop(self) -> FrameLoop:
        asked, interrupt = self._stopper.asked, self._interrupt
        return self._make_loop(
            self._stage,
            self.playthrough,
            seconds=self._seconds,
            on_event=narrate,
            stopped=(lambda: asked() or interrupt()) if interrupt else asked,
            after_step=self._timeline.stepped if self._timeline else None,
        )

    def _new_camera(self) -> "Camera | None":
        """The last one takes with it all that the GPU holds of its pack."""
        self._optics.close()
        wanted = self._viewing.screenshot and not self.display
        return _camera(self._viewing, self._optics) if wanted else None

    def _begin(self, sim: Simulation, trainee: str) -> None:
        self._sim = sim
        self.playthrough = self._plan.begin(sim, trainee, watched=self._stage.watched)
        self._loop.load(self.playthrough)
        clear_last_attempt()

    def _save_picture(self) -> None:
        if self._camera and self._viewing.screenshot:
            image = self._camera.photograph(self._sim, self.playthrough.header)
            _save(image, self._viewing.screenshot)
        elif self.shown and self._viewing.screenshot:
            _save(self.shown.last_picture(), self._viewing.screenshot)


def _live_figures(teardown: ExitStack) -> Timeline:
    timeline = Timeline(bounded=True)
    teardown.enter_context(timeline.noting_pauses())
    return timeline


def _stage_on(
    display: Display, viewing: Viewing, timeline: Timeline | None, teardown: ExitStack
) -> "DisplayStage":
    teardown.callback(display.close)
    from drillbay.app.display_stage import DisplayStage
    from drillbay.app.hud import Switch
    from drillbay.app.motion import prefers_reduced_motion
    from drillbay.app.timing.stage import TimedStage

    on = display, viewing.samples(display), viewing.audio_device
    stage = TimedStage(*on, timeline, overlay=True) if timeline else DisplayStage(*on)
    teardown.callback(stage.close)
    stage.walks = not viewing.teleport_only
    if viewing.reduced_motion or prefers_reduced_motion():
        stage.switches.add(Switch.STILL)
    return stage


def _camera(viewing: Viewing, teardown: ExitStack) -> "Camera":
    from drillbay.app.screenshot import Camera

    camera = Camera(viewing.window, viewing.samples(), still=viewing.reduced_motion)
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
