"""Keeps a session going: waits for the runtime and the headset, and rebuilds after a loss."""

import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any

import xr

from drillbay.components.input import Input
from drillbay.devices.display import Draw
from drillbay.devices.headset import advice, background
from drillbay.devices.headset.advice import HeadsetError
from drillbay.devices.headset.calls import code_of
from drillbay.devices.headset.graphics import Graphics
from drillbay.devices.headset.options import HeadsetOptions
from drillbay.devices.headset.runtime import Runtime, explain
from drillbay.devices.headset.session import Session
from drillbay.devices.window import GL_VERSION, Window

RETRY_SECONDS = 1.0
MOST_BARREN_SESSIONS = 5
"""Sessions in a row that fail before one whole frame. More would only loop for ever."""
_GONE = (
    xr.FormFactorUnavailableError,
    xr.InstanceLostError,
    xr.SessionLostError,
    xr.SessionLossPending,
)


class Link:
    """Its methods raise DeviceError for what waiting cannot mend, and nothing of pyopenxr's."""

    def __init__(self, options: HeadsetOptions, log: Callable[[str], None]) -> None:
        self._options, self._log = options, log
        self.audio_device: str | None = None
        self.exiting = False
        self.graphics: Graphics | None = None
        self._name = "the OpenXR runtime"
        self._opening: Future[Runtime] | None = None
        self._runtime: Runtime | None = None
        self._session: Session | None = None
        self._retry_at = 0.0
        self._answered = self._has_shown = False
        self._barren = 0
        self._awaited = ""

    def open(self) -> Graphics:
        """Makes the window, after asking what OpenGL the headset needs if it is there yet."""
        self._opening = background.in_background(Runtime)
        wait([self._opening], background.ANSWER_SECONDS)
        runtime = self._find_headset()
        if runtime is None and not self._options.wait:
            silent = self._opening is not None and not self._answered
            raise advice.no_answer() if silent else advice.no_headset(_sentence(self._name))
        window = Window(
            "drillbay",
            (960, 600),
            visible=self._options.mirror,
            vsync=False,
            version=max(GL_VERSION, runtime.least_gl) if runtime else GL_VERSION,
        )
        try:
            self.graphics = Graphics(window)
        except BaseException:
            window.close()
            raise
        self._log(f"OpenGL renderer: {self.graphics.renderer}.")
        if runtime is not None:
            self._start_session(runtime)
        return self.graphics

    def begin_frame(self, player: Input) -> Session | None:
        """The session whose frame has begun, or None if there is none to be had now."""
        if self._session is None and (runtime := self._find_headset()) is not None:
            self._start_session(runtime)
        session = self._session
        if session is None:
            return None
        try:
            session.handle_events()
            self.exiting = session.exiting
            if not session.running:
                if not session.exiting:
                    self._await(f"Waiting for {self._name} to show the drill. Put the headset on.")
                return None
            session.begin_frame(player)
        except xr.XrException as error:
            self._lose(error)
            return None
        self._awaited = ""
        return session

    def end_frame(self, draw: Draw) -> None:
        if self._session is not None:
            try:
                self._session.end_frame(draw)
                self._barren, self._has_shown = 0, True
            except xr.XrException as error:
                self._lose(error)

    def vibrate(self, side: int, amplitude: float) -> None:
        if self._session is not None:
            self._session.vibrate(side, amplitude)

    def close(self) -> None:
        """Returns within a few seconds, whatever the runtime does."""
        graphics, session, runtime, opening = (
            self.graphics,
            self._session,
            self._runtime,
            self._opening,
        )
        self.graphics = self._session = self._runtime = self._opening = None

        def tear_down() -> None:
            if graphics is not None and session is not None:
                graphics.window.make_current()
                session.leave()
                session.close()
                graphics.window.let_go()
            if runtime is not None:
                runtime.close()
            if opening is not None and opening.exception() is None:
                opening.result().close()

        # Only a call on another thread can be given up on. The context goes with it for good.
        if graphics is not None:
            graphics.window.let_go()
        teardown = background.in_background(tear_down)
        if wait([teardown], background.TEARDOWN_SECONDS).not_done:
            self._log(f"{_sentence(self._name)} did not close in time, and is left as it is.")
            if session is not None:
                return  # that thread may still be using the window
        if graphics is not None:
            graphics.window.close()

    def _find_headset(self) -> Runtime | None:
        """One step toward a runtime that has a headset. It never waits."""
        if time.monotonic() < self._retry_at:
            return None
        try:
            if self._runtime is None:
                self._opening = self._opening or background.in_background(Runtime)
                if not self._opening.done():
                    self._await_runtime()
                    return None
                opening, self._opening = self._opening, None
                self._runtime = opening.result()
                self._name, self._answered = self._runtime.name, True
            if self._runtime.find_headset():
                return self._runtime
            self._await_headset()
        except xr.XrException as error:
            refusal = isinstance(error, xr.FormFactorUnsupportedError)
            if refusal or not (self._answered or isinstance(error, _GONE)):
                raise explain(error) from None
            self._replace_runtime()
            self._await_runtime()
        self._retry_at = time.monotonic() + RETRY_SECONDS
        return None

    def _start_session(self, runtime: Runtime) -> None:
        graphics = self.graphics
        assert graphics is not None
        major, minor = runtime.least_gl
        if graphics.gl.version_code < 100 * major + 10 * minor:
            raise HeadsetError(
                f"{self._name} needs OpenGL {major}.{minor}, which {graphics.renderer} lacks.",
                f"Update the graphics driver. {advice.USE_DISCRETE_GPU}",
            )
        try:
            self._session = Session(runtime, graphics, self._options, self._log)
        except xr.XrException as error:
            wrong_gpu = isinstance(error, xr.GraphicsDeviceInvalidError)
            if wrong_gpu or not (self._has_shown or isinstance(error, _GONE)):
                raise HeadsetError(
                    f"{self._name} refused a session on {graphics.renderer} ({code_of(error)}).",
                    f"Python must use the GPU that drives the headset. {advice.USE_DISCRETE_GPU}",
                ) from None
            self._replace_runtime()
            self._await_runtime()
            return
        self.audio_device = runtime.audio_device()
        width, height = self._session.eye_size
        self._log(f"Headset: {runtime.headset} on {self._name}, {width} x {height} for each eye.")

    def _lose(self, error: Any) -> None:
        if self._session is not None:
            self._session.close()
            self._session = None
        self._barren += not isinstance(error, _GONE)
        if self._barren >= MOST_BARREN_SESSIONS:
            raise HeadsetError(
                f"{self._name} fails every frame ({code_of(error)}).",
                "Restart it, and update it and the graphics driver.",
            ) from None
        self._replace_runtime()
        self._log(f"The headset was lost ({code_of(error)}). The drill is paused.")
        self._await_runtime()

    def _replace_runtime(self) -> None:
        """A pulled cable leaves the instance useless too. The loader allows one at a time."""
        self._retry_at = time.monotonic() + RETRY_SECONDS
        old, self._runtime = self._runtime, None
        if old is not None:

            def reopen() -> Runtime:
                old.close()
                return Runtime()

            self._opening = background.in_background(reopen)

    def _await_runtime(self) -> None:
        if not self._awaited:
            self._await(f"Waiting for {self._name}. Start it and connect the headset.")

    def _await_headset(self) -> None:
        self._await(f"Waiting for {self._name} to find a headset. {advice.CONNECT_HEADSET}")

    def _await(self, message: str) -> None:
        if message != self._awaited and (self._options.wait or self.graphics is not None):
            self._awaited = message
            self._log(message)


def _sentence(name: str) -> str:
    return name[:1].upper() + name[1:]
