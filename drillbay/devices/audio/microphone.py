"""Holds a capture device open on a thread of its own, from `start` until `stop` and no longer."""

import threading
from collections.abc import Callable, Generator, Sequence
from typing import Any

from drillbay.devices.audio.cues import RATE
from drillbay.devices.audio.hardware import (
    BACKENDS,
    MICROPHONE_MEND,
    Device,
    beside,
    choose,
    find_microphones,
)

# A period is the delay. The rest are room for a callback that waits for the GIL.
_PERIOD_MS, _PERIODS = 20, 5
_CLOSE_SECONDS = 1.0


class Microphone:
    """`start` and `stop` return at once and never raise. It never opens again by itself once it
    has failed, since by then its user has been told that it is off.
    """

    def __init__(
        self,
        device: str | None,
        output: Callable[[], str | None],
        log: Callable[[str], None],
        backends: Sequence[str] = BACKENDS,
        check_seconds: float = 2.0,
    ) -> None:
        """With no `device`, it takes the one beside the sound output that `output` names."""
        self._wanted, self._output = (device or "").strip(), output
        self._log, self._backends, self._check_seconds = log, backends, check_seconds
        self._said: set[str] = set()
        self._blocks = 0
        self._stopped = threading.Event()
        self._stopped.set()
        self._thread: threading.Thread | None = None

    @property
    def on(self) -> bool:
        """It is open, or about to be."""
        return not self._stopped.is_set()

    def start(self, hear: Callable[[bytes], None]) -> None:
        """`hear` is given 16-bit samples of one channel, on the device's thread."""
        self.stop()
        self._stopped = threading.Event()
        turn = hear, self._stopped, self._thread
        self._thread = threading.Thread(target=self._run, args=turn, name="microphone", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()

    def close(self) -> None:
        """Stops, and waits for the device to close."""
        self.stop()
        if self._thread:
            self._thread.join(_CLOSE_SECONDS)  # A driver that hangs must not hang the exit.

    def _run(
        self,
        hear: Callable[[bytes], None],
        stopped: threading.Event,
        last: threading.Thread | None,
    ) -> None:
        """Every miniaudio call is made here: COM ties a Windows device to its opening thread."""
        if last:
            last.join(_CLOSE_SECONDS)  # Some devices open only once at a time.
        problem = None
        try:
            while not (problem or stopped.is_set()):
                problem = self._listen(hear, stopped)
        except Exception as error:  # Whatever a driver does, the drill goes on.
            problem = f"The microphone would not open ({error}). {MICROPHONE_MEND}"
        try:
            if problem and problem not in self._said and not stopped.is_set():
                self._said.add(problem)
                self._log(problem)
        finally:
            stopped.set()

    def _listen(self, hear: Callable[[bytes], None], stopped: threading.Event) -> str | None:
        """Returns what went wrong, or None once it is stopped or a headset brings its own."""
        if not (found := find_microphones(self._backends)):
            return f"No microphone was found. {MICROPHONE_MEND}"
        chosen = self._choice(found)
        if self._wanted and chosen is None:
            names = ", ".join(f'"{microphone.name}"' for microphone in found)
            return f'No microphone matches "{self._wanted}" among {names}, so none is open.'
        if stopped.is_set():
            return None
        with _open(found[0].backend, chosen) as device:
            feed = self._feed(hear, stopped)
            next(feed)
            device.start(feed)
            seen = -1
            while not stopped.wait(self._check_seconds):
                # Not every backend reports an unplugged device. Some only stop giving sound.
                if not device.running or self._blocks == seen:
                    return f"The microphone stopped, and is now off. {MICROPHONE_MEND}"
                seen = self._blocks
                if self._choice(find_microphones(self._backends)) not in (chosen, None):
                    break
        return None

    def _choice(self, found: Sequence[Device]) -> Device | None:
        if self._wanted:
            return choose(found, self._wanted)
        return beside(found, output) if (output := self._output()) else None

    def _feed(
        self, hear: Callable[[bytes], None], stopped: threading.Event
    ) -> Generator[None, Any, None]:
        while True:
            samples = yield
            self._blocks += 1
            if not stopped.is_set():
                hear(bytes(samples))


def _open(backend: str, microphone: Device | None) -> Any:
    import miniaudio

    return miniaudio.CaptureDevice(
        miniaudio.SampleFormat.SIGNED16,
        nchannels=1,
        sample_rate=RATE,
        buffersize_msec=_PERIOD_MS,
        callback_periods=_PERIODS,
        device_id=microphone.handle() if microphone else None,
        backends=[miniaudio.Backend[backend]],
        app_name="drillbay",
    )
