"""One OpenXR session: its states, and its frames."""

import ctypes
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import xr

from drillbay.components.input import Input
from drillbay.devices.display import Draw
from drillbay.devices.headset.calls import check, code_of
from drillbay.devices.headset.controllers import Controllers
from drillbay.devices.headset.floor import Floor
from drillbay.devices.headset.graphics import Graphics
from drillbay.devices.headset.hand_tracker import HandTracker
from drillbay.devices.headset.options import HeadsetOptions
from drillbay.devices.headset.runtime import REFRESH_RATE, Runtime
from drillbay.devices.headset.stereo import STEREO, Stereo

_State, _Event = xr.SessionState, xr.StructureType
_BLANK = Input().values
_EXIT_SECONDS = 0.5
_BUZZ_FRAMES = 2  # so that one late frame leaves no gap in a steady buzz
_PERIOD_ERROR = 0.02


class Session:
    """Any method but `close` raises pyopenxr's exceptions when the session cannot go on."""

    def __init__(
        self,
        runtime: Runtime,
        graphics: Graphics,
        options: HeadsetOptions,
        log: Callable[[str], None],
    ) -> None:
        self._runtime, self._graphics, self._options, self._log = runtime, graphics, options, log
        self.running = self.focused = self.exiting = self.origin_moved = False
        self.refresh_period = 0
        """Nanoseconds between the display's refreshes, whatever pace the runtime keeps us to."""
        self._nominal_period = 0
        self._state = _State.IDLE
        self._kinds: list[str] = []
        self._event, self._frame = xr.EventDataBuffer(), xr.FrameState()
        self._wait, self._begin = xr.FrameWaitInfo(), xr.FrameBeginInfo()
        wanted = xr.SessionCreateInfo(system_id=runtime.system, next=graphics.binding)
        with graphics:
            self._handle = handle = xr.create_session(runtime.instance, wanted)
        try:
            self._floor = Floor(runtime, handle)
            self._controllers = Controllers(runtime, handle)
            self._trackers: list[HandTracker] = []
            # Meta Link lists the extension, but refuses a tracker outside developer mode.
            with suppress(xr.FeatureUnsupportedError):
                if runtime.tracks_hands:
                    self._trackers = [HandTracker(runtime, handle, side) for side in (0, 1)]
            self._stereo = Stereo(runtime, handle, graphics, options.render_scale)
        except BaseException:
            self._destroy()
            raise

    @property
    def eye_size(self) -> tuple[int, int]:
        return self._stereo.swapchains[0].size

    @property
    def time(self) -> int:
        """When the frame will be seen, in the runtime's nanoseconds."""
        return int(self._frame.predicted_display_time)

    @property
    def period(self) -> int:
        return int(self._frame.predicted_display_period)

    @property
    def play_area(self) -> tuple[float, float] | None:
        return self._floor.play_area

    def handle_events(self) -> None:
        # `_type` is read as a number, since pyopenxr's `type` raises on one that it does not know.
        event, instance = self._event, self._runtime.instance
        while True:
            event._type, event._next = _Event.EVENT_DATA_BUFFER, None
            if check(xr.raw_functions.xrPollEvent(instance, event)) == xr.Result.EVENT_UNAVAILABLE:
                return
            if event._type == _Event.EVENT_DATA_SESSION_STATE_CHANGED:
                self._enter(_as(event, xr.EventDataSessionStateChanged).state)
            elif event._type == _Event.EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING:
                change = _as(event, xr.EventDataReferenceSpaceChangePending)
                self._floor.expect_change(change._reference_space_type, change.change_time)
            elif event._type == _Event.EVENT_DATA_INTERACTION_PROFILE_CHANGED:
                self._name_controllers()
            elif event._type == _Event.EVENT_DATA_DISPLAY_REFRESH_RATE_CHANGED_FB:
                self._ask_period()
            elif event._type == _Event.EVENT_DATA_INSTANCE_LOSS_PENDING:
                raise xr.InstanceLostError

    def begin_frame(self, player: Input) -> None:
        """Waits for the next frame, and fills `player` in the floor space."""
        check(xr.raw_functions.xrWaitFrame(self._handle, self._wait, self._frame))
        with self._graphics:
            check(xr.raw_functions.xrBeginFrame(self._handle, self._begin))
        when = self.time
        self._follow_period(self.period)
        self.origin_moved = self._floor.advance(when)
        space = self._floor.space
        player.values[:] = _BLANK
        head = self._stereo.locate(space, when)
        if head is not None:
            player.head.frame, player.head_valid = head, True
        self.focused = self._state == _State.FOCUSED and self._controllers.sync()
        if self.focused:
            for side, hand in enumerate(player.hands):
                has_controller = self._controllers.read(side, hand, space, when)
                if not has_controller and self._trackers and head is not None:
                    self._trackers[side].read(hand, head, space, when)

    def end_frame(self, draw: Draw) -> None:
        self._stereo.show(draw if self._frame.should_render else None)

    def vibrate(self, side: int, amplitude: float) -> None:
        if self.running and self.focused:
            self._controllers.vibrate(side, amplitude, _BUZZ_FRAMES * self.period)

    def leave(self) -> None:
        """Asks to stop, so that the runtime returns to its home and reports no crash."""
        deadline = time.monotonic() + _EXIT_SECONDS
        with suppress(xr.XrException):
            if self.running:
                xr.request_exit_session(self._handle)
            while self.running and time.monotonic() < deadline:
                self.handle_events()
                time.sleep(0.005)

    def close(self) -> None:
        self._stereo.forget()
        self._destroy()

    def _ask_period(self) -> None:
        self.refresh_period = self._nominal_period = 0
        if REFRESH_RATE in self._runtime.extensions:
            with suppress(xr.XrException):  # a real loss shows again at the next call
                answer = xr.get_display_refresh_rate_fb(self._handle)
                rate = getattr(answer, "value", answer)  # pyopenxr 1.1 gives a c_float.
                self._nominal_period = round(1e9 / rate) if rate >= 1.0 else 0

    def _follow_period(self, stated: int) -> None:
        """A runtime slows an application that is late by stating a multiple of the true period.

        The rate that it names can be wrong, so that counts only where the two agree.
        """
        for period in (self._nominal_period, self.refresh_period):
            times = round(stated / period) if period > 0 else 0
            if times >= 1 and abs(stated / (times * period) - 1.0) < _PERIOD_ERROR:
                self.refresh_period = period
                return
        self.refresh_period = max(stated, 0)

    def _destroy(self) -> None:
        """Its swapchains, spaces and trackers go with it."""
        with suppress(xr.XrException), self._graphics:
            xr.destroy_session(self._handle)

    def _enter(self, state: Any) -> None:
        self._state = state
        if state == _State.READY:
            with self._graphics:
                xr.begin_session(self._handle, xr.SessionBeginInfo(STEREO))
            self.running = True
            if self._options.refresh_rate is not None:
                self._request_rate(self._options.refresh_rate)
            self._ask_period()
        elif state == _State.FOCUSED:
            self._floor.ask_play_area()  # The wearer may have just drawn it.
        elif state == _State.STOPPING:
            self.running = False
            with self._graphics:
                xr.end_session(self._handle)
        elif state == _State.EXITING:
            self.running, self.exiting = False, True
        elif state == _State.LOSS_PENDING:
            raise xr.SessionLostError

    def _request_rate(self, wanted: float) -> None:
        name, rates = self._runtime.name, []
        try:
            if REFRESH_RATE in self._runtime.extensions:
                rates = list(xr.enumerate_display_refresh_rates_fb(self._handle))
            if not rates:
                self._log(f"{name} keeps its own refresh rate. Choose one in its settings.")
                return
            rate = min(rates, key=lambda offered: abs(offered - wanted))
            xr.request_display_refresh_rate_fb(self._handle, rate)
        except xr.XrException as error:  # a real loss shows again at the next call
            self._log(f"{name} keeps its own refresh rate ({code_of(error)}).")
            return
        offered = ", ".join(f"{each:.4g}" for each in rates)
        self._log(f"Refresh rate: {rate:.4g} Hz ({name} offers {offered}).")

    def _name_controllers(self) -> None:
        kinds = self._controllers.kinds()
        if kinds and kinds != self._kinds:
            self._kinds = kinds
            self._log(f"Controllers: {' and '.join(kinds)}.")


def _as(event: Any, kind: Any) -> Any:
    return ctypes.cast(ctypes.pointer(event), ctypes.POINTER(kind)).contents
