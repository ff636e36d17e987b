"""The one frame loop: device, input, the ticks that are due, then picture, sound and haptics."""

import math
from collections.abc import Callable
from typing import Protocol

from drillbay.app.clock import Span, TickClock
from drillbay.app.playthrough import Playthrough
from drillbay.app.resample import Resampler
from drillbay.components.input import LEFT, RIGHT, TICK_RATE, Input
from drillbay.devices.display import DisplayFrame
from drillbay.kernels.hand import sanitise
from drillbay.scenario.events import Event

_LINGER = 4 * TICK_RATE
"""Ticks for which the end of something that was only watched stays in view."""


class Stage(Protocol):
    """Where a playthrough is shown: all that the loop needs of displays, menus and sound."""

    closed: bool
    paused: bool
    watched: bool
    """Somebody can see it."""

    def load(self, playthrough: Playthrough) -> None: ...

    def begin_frame(self) -> DisplayFrame | None: ...

    def interact(self, player: Input, frame: DisplayFrame) -> str | None:
        """Works the menus, which write to `player`. Names a trainee to begin a new attempt for."""

    def announce(self, event: Event) -> None: ...

    def end_frame(self, player: Input, blend: float, buzz: tuple[float, float]) -> None: ...


class VirtualStage:
    """Gives frames at `hz` on a clock of its own, as fast as they are asked for."""

    def __init__(self, hz: float) -> None:
        self.closed = self.paused = self.watched = False
        self._hz, self._frames, self._input = hz, 0, Input()

    def load(self, playthrough: Playthrough) -> None:
        """There is nothing to show it on."""

    def begin_frame(self) -> DisplayFrame | None:
        self._frames += 1
        return DisplayFrame(self._frames / self._hz, self._input)

    def interact(self, player: Input, frame: DisplayFrame) -> str | None:
        """There are no menus."""
        return None

    def announce(self, event: Event) -> None:
        """There is no speaker."""

    def end_frame(self, player: Input, blend: float, buzz: tuple[float, float]) -> None:
        """There is no picture."""


class FrameLoop:
    def __init__(
        self,
        stage: Stage,
        playthrough: Playthrough,
        *,
        seconds: float | None = None,
        on_event: Callable[[Event], None] | None = None,
        stopped: Callable[[], bool] = lambda: False,
        after_step: Callable[[], None] | None = None,
    ) -> None:
        """`seconds` counts the running clock, through the result screen and later attempts too."""
        self._stage, self._on_event, self._stopped = stage, on_event, stopped
        self._after_step = after_step
        self._left = math.inf if seconds is None else round(seconds * TICK_RATE)
        self._player, self._given = Input(), Input()
        self.load(playthrough)

    def load(self, playthrough: Playthrough) -> None:
        self._playthrough = playthrough
        self._clock, self._resampler = TickClock(), Resampler()
        self._events_seen = self._ticks_over = 0
        self.stays = False
        """It goes on showing the end of a script, as it does a person's result."""
        self._stage.load(playthrough)
        playthrough.sim.bind()  # or the first frame would be late

    @property
    def out_of_time(self) -> bool:
        return self._left == 0

    def run(self) -> str | None:
        """Plays to the end, or until a new attempt is asked for, and then returns whose it is."""
        while not (self._stopped() or self._stage.closed):
            if (frame := self._stage.begin_frame()) is None:
                self._stand(None)
                continue
            if (trainee := self._play(frame)) is not None:
                return trainee
            if self._done():
                break
        return None

    def _play(self, frame: DisplayFrame) -> str | None:
        stage, player, playthrough = self._stage, self._player, self._playthrough
        sanitise(frame.input.values, player.values, player.player_record, player.hand_records)
        trainee = stage.interact(player, frame)
        buzz = (0.0, 0.0)
        if frame.focused and not stage.paused and trainee is None:
            buzz = self._tick(self._clock.advance(frame.time))
        else:
            self._stand(player)
        self._announce()
        stage.end_frame(player, 1.0 if playthrough.over else self._clock.blend, buzz)
        return trainee

    def _stand(self, player: Input | None) -> None:
        self._clock.stand()
        self._resampler.skip(player)
        self._playthrough.rest()

    def _tick(self, span: Span) -> tuple[float, float]:
        """Runs the span's ticks, and returns each hand's strongest buzz among them."""
        playthrough, given = self._playthrough, self._given
        rows = None
        if playthrough.live and not playthrough.over:
            rows = self._resampler.resample(self._player, span)
        due = int(min(len(span.shares), self._left))
        self._left -= due
        sim, watched, left, right = playthrough.sim, self._stage.watched, 0.0, 0.0
        for number in range(due):
            if playthrough.over:
                self._ticks_over += due - number
                break
            if rows is not None:
                given.values[:] = rows[number]
            playthrough.step(given)
            if self._after_step:
                self._after_step()
            if watched:
                left, right = max(left, sim.buzz(LEFT)), max(right, sim.buzz(RIGHT))
        return left, right

    def _announce(self) -> None:
        events = self._playthrough.sim.events
        if len(events) == self._events_seen:
            return
        for event in events[self._events_seen :]:
            self._stage.announce(event)
            if self._on_event:
                self._on_event(event)
        self._events_seen = len(events)

    def _done(self) -> bool:
        playthrough = self._playthrough
        if self.out_of_time:
            return True
        if not playthrough.over or playthrough.live or self.stays:
            return False
        return not self._stage.watched or self._ticks_over >= _LINGER
