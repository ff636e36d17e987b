"""Shows a playthrough on a headset or in a window, with its menus, sound and haptics."""

import math
from collections.abc import Callable, Sequence

import moderngl
from PIL import Image

from drillbay.app.console import log
from drillbay.app.drawing_start import load_drawing
from drillbay.app.engine_sound import EngineSound
from drillbay.app.hud import Hud, HudAction, Switch
from drillbay.app.playthrough import Playthrough
from drillbay.app.scenario_sounds import ScenarioSounds
from drillbay.app.team_status import TeamStatus
from drillbay.components.grab import Grip
from drillbay.components.input import Input
from drillbay.devices.audio import open_speaker
from drillbay.devices.display import Display, DisplayFrame
from drillbay.formats.pack import Pack
from drillbay.formats.scene import Text
from drillbay.kernels.hand import PRESS_OFF
from drillbay.kernels.jit import NONE
from drillbay.render.offscreen import picture
from drillbay.render.renderer import Renderer
from drillbay.render.view import Eye, TeleportArc, View
from drillbay.scenario.events import Event
from drillbay.ui.panel import Panel

_HEAD_SHOWN_FROM = {False: 1.3, True: 1.2}
"""Metres from a viewer, by whether it is shown now. Any nearer, the head would hide the work."""


class _Silence:
    """In place of a speaker, where nobody listens."""

    def play(self, *cue: object) -> None: ...

    def listen(self, head: object) -> None: ...

    def run_engine(self, revs: float, position: object) -> None: ...

    def play_tracks(self, tracks: object) -> None: ...

    def close(self) -> None: ...


class DisplayStage:
    def __init__(
        self, display: Display, samples: int, audio_device: str | None, *, silent: bool = False
    ) -> None:
        self.closed = self.paused = False
        self.watched = True
        self.banner: Callable[[Input], Sequence[Panel]] | None = None
        """Gives panels that lie over all others, for this viewer."""
        self.switches: set[Switch] = set()
        """How the viewer wants a facility shown. It lasts from one attempt to the next."""
        self.walks = True
        """False where a headset's left stick teleports."""
        self.team: TeamStatus | None = None
        """Of a team run. The next `load` takes it up."""
        self.make_hud: Callable[..., Hud] = Hud
        self.hushed = self.mutes_cues = False
        """For a replay that stands or hurries: no lasting sounds, and none for events."""
        self._display = display
        self._renderer = Renderer(display.gl, samples)
        self._chosen_output = audio_device
        self._output = audio_device or display.audio_device
        self.speaker = _Silence() if silent else open_speaker(self._output, log)
        self._engine, self._sounds = EngineSound(), ScenarioSounds()
        self._focused, self._refused = True, False
        self._darkening = 0.0, 0.0
        self._actor, self._head_shown = Input(), False
        self._teleport: TeleportArc | None = None
        self._last_eye: tuple[Eye, tuple[int, int]] | None = None

    @property
    def display(self) -> Display:
        return self._display

    def load(self, playthrough: Playthrough) -> None:
        header = playthrough.header
        self._playthrough, self._display.watching = playthrough, not playthrough.live
        load_drawing(self._renderer, playthrough.sim)
        self._engine.load(playthrough.sim)
        self._sounds.load(playthrough.sim)
        self._hud = self.make_hud(
            playthrough.sim,
            header.language,
            header.trainee,
            self._display.kind,
            controls=_controls(self._display, playthrough.sim.pack),
            marks=header.marks,
            spectator=not playthrough.live,
            switches=self.switches,
            walks=self.walks,
            team=self.team,
        )
        self.switches = self._hud.switches
        self._last_eye = None

    def forget_pack(self) -> None:
        """Frees all that the GPU holds of the last pack. `load` must follow."""
        self._renderer.release()
        self._renderer = Renderer(self._display.gl, self._renderer.samples)

    def begin_frame(self) -> DisplayFrame | None:
        frame = self._display.begin_frame()
        self.closed = self._display.closed
        # A headset that connects late brings its sound output with it.
        if (output := self._chosen_output or self._display.audio_device) != self._output:
            self.speaker.close()
            self._output, self.speaker = output, open_speaker(output, log)
        if frame is None:
            self._sounds.update(self.speaker, silent=True)
        return frame

    def interact(self, player: Input, frame: DisplayFrame) -> str | None:
        hud, display = self._hud, self._display
        self._teleport, self._focused = frame.teleport, frame.focused
        self._darkening = frame.vignette, frame.fade
        if self._last_eye:
            hud.fit(self._last_eye[0].fov)
        if hud.window and frame.play_area:
            hud.window.compare_play_area(frame.play_area)
        hud.now = frame.time
        action = hud.update(player, frame.typed if hud.typing else frame.shortcuts)
        self.paused, display.typing = hud.paused, hud.typing
        match action:
            case HudAction.RESTART:
                if self._playthrough.sim.procedure:  # The trainee may be rooms from its start.
                    display.recentre()
                return self._playthrough.header.trainee
            case HudAction.NEXT_TRAINEE:
                display.forget_trainee()
                self.switches &= {Switch.STILL}
                return hud.next_trainee
            case HudAction.QUIT:
                self.closed = True
            case HudAction.RECENTRE:
                display.recentre()
            case HudAction.CALIBRATE_HEIGHT:
                display.calibrate_height()
        return None

    def jumped(self) -> None:
        """The simulation is at another moment. The cards and the renderer notice that unaided."""
        self._sounds.start_anew()

    def announce(self, event: Event) -> None:
        if self.mutes_cues:
            return
        if cue := event.fields.get("cue"):
            position = event.fields.get("position")
            self.speaker.play(cue, None if position is None else tuple(position))
        elif event.type == "blocked" and event.fields.get("by") == "trainee":
            self.speaker.play("tap", None)
            self._refused = self._playthrough.live

    def end_frame(self, player: Input, blend: float, buzz: tuple[float, float]) -> None:
        for side, amplitude in enumerate(buzz):
            # The event names no hand. It is the one that pulls its trigger, or has just touched.
            if self._refused and (amplitude > 0.0 or player.hands[side].trigger > PRESS_OFF):
                self._display.vibrate(side, 1.0)
            elif amplitude > 0.0:
                self._display.vibrate(side, amplitude)
        self._refused = False
        if player.head_valid:
            self.speaker.listen(player.head.frame)
        hushed = self.paused or self.hushed
        self._engine.update(self.speaker, hushed or self._playthrough.sim.finished)
        silent = hushed or not self._focused or self._playthrough.over
        self._sounds.update(self.speaker, silent)
        self._prepare(player, blend)
        self._display.end_frame(self._draw)

    def _prepare(self, player: Input, blend: float) -> None:
        playthrough, hud = self._playthrough, self._hud
        if playthrough.live:
            view = View(player, blend, self._teleport, hud.ray_lengths)
        else:
            view = self._spectators_view(player, blend)
        view.menu_open = hud.menu_open
        view.vignette, view.fade = self._darkening
        view.discovering = Switch.DISCOVERING in hud.switches
        view.still = Switch.STILL in hud.switches
        if view.menu_open and self._display.kind == "desktop":
            view.hands_shown = (False, False)
        panels = self._panels()
        if self.banner:
            panels = [*panels, *self.banner(player)]
        self._renderer.prepare(playthrough.sim, view, panels)

    def _panels(self) -> Sequence[Panel]:
        return self._hud.panels

    def last_picture(self) -> Image.Image | None:
        """The last frame as its last eye saw it, or None if no frame was drawn."""
        return None if self._last_eye is None else picture(self._renderer, *self._last_eye)

    def close(self) -> None:
        """The display's context takes the renderer's objects with it."""
        self.speaker.close()

    def _spectators_view(self, viewer: Input, blend: float) -> View:
        """The script's hands, from the viewer's head. In a menu the viewer's own take the place of
        those that are empty, since what a hand holds is drawn with it.
        """
        sim, actor = self._playthrough.sim, self._actor
        actor.values[:] = sim.input.values
        actor.head.values[:], actor.head_valid = viewer.head.values, viewer.head_valid
        rays: list[float | None] = [None, None]
        if self.paused or (sim.team and self._hud.menu_open):
            for side, row in enumerate(sim.cast.hands):
                if sim.world.table(Grip)["held"][row] == NONE:
                    actor.hands[side].values[:] = viewer.hands[side].values
                    rays[side] = self._hud.ray_lengths[side]
        apart = math.dist(sim.input.head.frame[0], viewer.head.frame[0])
        self._head_shown = apart > _HEAD_SHOWN_FROM[self._head_shown]
        return View(actor, blend, self._teleport, (rays[0], rays[1]), watching=self._head_shown)

    def _draw(self, eyes: Sequence[Eye], framebuffer: moderngl.Framebuffer) -> None:
        self._last_eye = eyes[-1], framebuffer.viewport[2:]
        self._renderer.draw(eyes, framebuffer)


def _controls(display: Display, pack: Pack) -> Sequence[tuple[Text, Text]]:
    """A headset's are labels on its controllers."""
    if display.kind == "vr":
        return ()
    from drillbay.devices.desktop import controls_for

    return controls_for(pack)
