"""Ctrl-C and SIGTERM."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_NAMES = ("SIGINT", "SIGTERM", "SIGBREAK")  # The last is Ctrl-Break, on Windows.
_ECHO = 2.0  # s: `timeout` and other launchers deliver one request twice


@contextmanager
def on_interrupt(react: Callable[[], None]) -> Iterator[None]:
    """Calls `react`, between two Python instructions, each time the process is asked to stop."""
    on_main = threading.current_thread() is threading.main_thread()
    numbers = [getattr(signal, name) for name in _NAMES if on_main and hasattr(signal, name)]
    before = {number: signal.signal(number, lambda *_: react()) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


class Stopper:
    """Raises KeyboardInterrupt, but while `patient` only notes the first request."""

    def __init__(self) -> None:
        self.patient = False
        self._first: float | None = None

    def asked(self) -> bool:
        return self._first is not None

    def ask(self) -> None:
        now = time.monotonic()
        if self._first is not None and now - self._first < _ECHO:
            return
        again, self._first = self._first is not None, now
        if again or not self.patient:
            raise KeyboardInterrupt
