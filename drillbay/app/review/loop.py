"""The frame loop of a replay that its viewer steers."""

import math
from collections.abc import Sequence
from typing import Any

from drillbay.app.display_stage import DisplayStage
from drillbay.app.hud import Switch
from drillbay.app.hud.words import Voice
from drillbay.app.loop import FrameLoop
from drillbay.app.review import phrases
from drillbay.app.review.bar import Bar
from drillbay.app.review.beams import beam
from drillbay.app.review.buttons import KEYS, ControllerButtons
from drillbay.app.review.hud import ReviewHud
from drillbay.app.review.places import HeadsetPlace, WindowPlace
from drillbay.app.review.review import Review
from drillbay.app.review.transport import Act
from drillbay.components.input import Input
from drillbay.devices.display import DisplayFrame, Roamed
from drillbay.formats.scene import Text
from drillbay.kernels.hand import sanitise
from drillbay.ui.panel import Panel

_SPARE, _LONGEST_FRAME = 0.35, 0.25
"""The share of a frame that may go on seeking or on playing fast, and the most seconds in one."""
_LINGER = 4.0  # s for which the end stays in view, if nobody seems to be there
_FASTEST_HEARD = 2.0
_FAR = 4.0  # m from the one who erred, beyond which a jump to the mistake takes the viewer along


class ReviewLoop(FrameLoop):
    def __init__(self, stage: DisplayStage, review: Review, **options: Any) -> None:
        self._review, self._transport, self._shown = review, review.transport, stage
        stage.make_hud, stage.banner = self._make_hud, self._panels
        super().__init__(stage, review, **options)
        self._display = stage.display if isinstance(stage.display, Roamed) else None
        if self._display:
            self._display.roam()
        self._headset, sim = stage.display.kind == "vr", review.sim
        place: HeadsetPlace | WindowPlace = WindowPlace(self._hud.foot)
        if self._headset:
            place = HeadsetPlace(Switch.STILL in stage.switches)
        going = phrases.PLAYER if sim.team else phrases.TRAINEE
        if sim.pack.sequence or not self._transport.marks.judged:  # A robot has no head to go to.
            going = Text()
        self.bar = Bar(self._transport, Voice(review.header.language), place, sim.team, going)
        self._buttons = ControllerButtons()
        self._last: float | None = None
        self._ended_for = 0.0
        self._seat = -1
        """Of the player that the viewer last went to."""
        self._erring: int | None = None
        """The seat whose mistake is being jumped to."""

    def _make_hud(self, *usual: Any, **named: Any) -> ReviewHud:
        self._hud = ReviewHud(*usual, **named)
        return self._hud

    def _play(self, frame: DisplayFrame) -> str | None:
        stage, viewer, transport = self._shown, self._player, self._transport
        sanitise(frame.input.values, viewer.values, viewer.player_record, viewer.hand_records)
        last, self._last = self._last, frame.time
        elapsed = 0.0 if last is None else max(frame.time - last, 0.0)
        spare = _SPARE * min(frame.period or elapsed, _LONGEST_FRAME)
        self._steer(viewer, frame)
        self._seek(spare)
        standing = stage.paused or not frame.focused
        self._review.advance(0.0 if standing else elapsed, spare, self._after_step)
        self._ended_for = self._ended_for + elapsed * (not standing) if self._review.over else 0.0
        stage.interact(viewer, frame)
        # An alarm cannot be played at another speed, and would drift from the picture.
        stage.hushed = not transport.running or transport.speed != 1.0
        stage.mutes_cues = transport.speed > _FASTEST_HEARD
        self._announce()
        self.bar.show(frame.time, stage.paused)
        stage.end_frame(viewer, transport.blend, (0.0, 0.0))
        return None

    def _stand(self, player: Input | None) -> None:
        self._last = None

    def _steer(self, viewer: Input, frame: DisplayFrame) -> None:
        transport, covered = self._transport, self._shown.paused
        acts = self._buttons.pressed(viewer) if self._headset else []
        acts += [KEYS[key] for key in frame.keys if key in KEYS]
        choices = transport.choices
        acts += self.bar.press(viewer, frame.time, covered)
        for act in () if covered else acts:
            if act is Act.HIDE:
                self.bar.toggle(viewer)
            elif act is Act.TRAINEE:
                self._go_to(self._seat + 1)
            else:
                transport.obey(act)
        if transport.choices != choices and transport.chosen is not None:
            self._erring = transport.marks.mistakes[transport.chosen].player or 0
        self._review.stays |= bool(acts) or self.bar.used

    def _seek(self, spare: float) -> None:
        """What is passed over is neither heard nor told."""
        seeker, sim = self._transport.seeker, self._review.sim
        was = sim.ticks, sim.progress
        seeker.work(spare)
        if (sim.ticks, sim.progress) != was:
            self._events_seen = len(sim.events)
            self._shown.jumped()
        if seeker.arrived and self._erring is not None:
            seat, self._erring = self._erring % len(sim.inputs), None
            head = sim.inputs[seat].head.frame[0]
            if math.dist(head[::2], self._player.head.frame[0][::2]) > _FAR:
                self._go_to(seat)

    def _go_to(self, seat: int) -> None:
        inputs = self._review.sim.inputs
        self._seat = seat % len(inputs)
        if self._display:
            self._display.go_to(inputs[self._seat])

    def _panels(self, viewer: Input) -> Sequence[Panel]:
        if not self._headset or self._shown.paused:  # In a menu the viewer has real hands.
            return self.bar.panels
        panels, eye = [*self.bar.panels], viewer.head.frame[0]
        for hand, finger, reach in zip(
            viewer.hands, self.bar.fingers, self._hud.ray_lengths, strict=True
        ):
            spot = finger.spot
            panels += beam(hand, eye, spot.distance if spot and spot.by_ray else reach)
        return panels

    def _done(self) -> bool:
        return not self._review.stays and self._ended_for >= _LINGER
