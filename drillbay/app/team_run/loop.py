"""The frame loop of a team's run, whose clock nothing stops."""

import time
from collections.abc import Callable
from typing import Any

from drillbay.app.loop import FrameLoop, Stage, VirtualStage
from drillbay.app.playthrough import Playthrough
from drillbay.app.team_run.plan import TeamPlan
from drillbay.components.input import TICK_RATE, Command, Input
from drillbay.devices.display import DisplayFrame
from drillbay.kernels.hand import sanitise

_LINGER = 4 * TICK_RATE
_SLOWEST = 30.0  # Hz, without a display: the others would feel longer frames


class PacedStage(VirtualStage):
    """No display, and frames in real time."""

    def __init__(self, hz: float) -> None:
        super().__init__(max(hz, _SLOWEST))
        self._due = 0.0

    def begin_frame(self) -> DisplayFrame | None:
        # Before Python 3.13, `monotonic` moves in steps of 16 ms on Windows.
        time.sleep(max(self._due - time.perf_counter(), 0.0))
        now = time.perf_counter()
        self._due = max(self._due + 1.0 / self._hz, now)
        return DisplayFrame(now, self._input)


class TeamLoop(FrameLoop):
    """`run` returns a name when the lobby is over. No menu begins an attempt."""

    def __init__(
        self,
        stage: Stage,
        playthrough: Playthrough,
        *,
        plan: TeamPlan,
        hz: float,
        each_frame: Callable[[], None],
        **options: Any,
    ) -> None:
        self._plan, self._each_frame = plan, each_frame
        self._viewer = Input()
        """The newest frame. The simulation gets `_player`, which stands while unfocused."""
        self._engaged = self._drawing = True
        paced = PacedStage(hz) if isinstance(stage, VirtualStage) else stage
        super().__init__(paced, playthrough, **options)

    def load(self, playthrough: Playthrough) -> None:
        super().load(playthrough)
        self._jumps = self._plan.jumps
        # What happened before is no news, and in the lobby nothing has happened yet.
        if playthrough.sim.ticks or self._plan.status.waiting:
            self._events_seen = len(playthrough.sim.events)

    def run(self) -> str | None:
        plan = self._plan
        while not (self._stopped() or self._stage.closed):
            frame = self._stage.begin_frame()
            # After the wait for the frame, so that it has the newest of the network's news.
            begins = plan.poll()
            self._each_frame()
            self._frame(frame)
            if begins:
                return plan.wishes.name
            if self._done():
                break
        return None

    def _frame(self, frame: DisplayFrame | None) -> None:
        stage, viewer = self._stage, self._viewer
        self._notice_jump()
        if frame is not None:
            sanitise(frame.input.values, viewer.values, viewer.player_record, viewer.hand_records)
            stage.interact(viewer, frame)
        self._take_viewer(frame)
        if (frame is not None) != self._drawing:  # The display's clock is not the computer's.
            self._drawing = frame is not None
            self._clock.stand()
        buzz = self._tick(self._clock.advance(frame.time if frame else time.perf_counter()))
        self._notice_jump()
        self._announce()
        if frame is not None:
            stage.end_frame(viewer, 1.0 if self._playthrough.over else self._clock.blend, buzz)

    def _take_viewer(self, frame: DisplayFrame | None) -> None:
        """Out of the headset or the window, the player stands still and keeps hold of things."""
        player, viewer = self._player, self._viewer
        engaged = frame is not None and frame.focused and not self._stage.paused
        if engaged:
            player.values[:] = viewer.values
            if not self._engaged:
                self._resampler.skip(None)
        else:
            for name in ("trigger", "stick", "primary", "secondary", "menu"):
                player.hand_records[name] = 0.0
            order = (viewer.command, viewer.argument) if frame else (Command.NONE, 0)
            player.command, player.argument = order
        self._engaged = engaged

    def _notice_jump(self) -> None:
        """A snapshot may take back events that the cards have read."""
        if self._plan.jumps != self._jumps:
            self._jumps, self._events_seen = self._plan.jumps, len(self._playthrough.sim.events)
            self._stage.load(self._playthrough)

    def _done(self) -> bool:
        if not self._plan.finished:
            return False
        lingers = self._stage.watched and self._plan.ticks_left > 0
        return not lingers or self._ticks_over >= _LINGER
